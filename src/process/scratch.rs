//! Fresh paths for one run of a child, so that no earlier file can be taken for its output.

use std::path::PathBuf;

use anyhow::Context;
use tempfile::TempDir;

/// Deleted when dropped.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> anyhow::Result<Self> {
        anyhow::ensure!(cfg!(any(unix, windows)), "this platform cannot start programs");
        let folder = tempfile::Builder::new().prefix("game-math-lab-").tempdir();
        folder.map(Self).context("cannot make a temporary folder; set TMPDIR to a writable one")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The text without this folder's random name, which must not reach a report.
    pub fn hide_in(&self, text: &str) -> String {
        text.replace(&*self.0.path().to_string_lossy(), "<temp>")
    }
}
