//! `--lab`, which every command on chapters takes.

use std::path::PathBuf;

use super::terminal;
use crate::lab::{Folder, Lab};
use crate::text::shell_words;

#[derive(clap::Args)]
pub struct LabChoice {
    /// The folder that holds chapters/ [default: the nearest from here upward, else the built-in lab]
    #[arg(long, value_name = "DIR")]
    pub lab: Option<PathBuf>,
}

impl LabChoice {
    pub fn load(&self) -> anyhow::Result<Lab> {
        let folder = Folder::find(self.lab.as_deref())?;
        if matches!(folder, Folder::BuiltIn) {
            terminal::tell("note", "no chapters/ here or above, so this is the built-in lab");
        }
        Lab::load(folder)
    }

    /// What a suggested command needs at its end to reach the same lab.
    pub fn flag(&self) -> String {
        self.lab
            .iter()
            .map(|root| format!(" --lab {}", shell_words(&[root.to_string_lossy()])))
            .collect()
    }
}
