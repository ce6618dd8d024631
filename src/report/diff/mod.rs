//! What `diff` found: as a screen of text, as JSON and as a figure.

mod drift;
mod json;
mod table;
mod text;

pub use drift::Drift;

use crate::compare::FileComparison;
use crate::verdict::Exit;

pub struct DiffReport {
    pub names: [String; 2],
    /// No number was allowed to differ.
    pub exact: bool,
    pub found: Found,
}

pub enum Found {
    Files(FileComparison),
    Folders(Folders),
}

pub struct Folders {
    /// By path within the folders, with `/` between its parts.
    pub files: Vec<(String, Pairing)>,
    pub summary_left_out: bool,
    /// Files that are not JSON by name.
    pub others: usize,
}

pub enum Pairing {
    OnlyIn(usize),
    Both(FileComparison),
}

impl Pairing {
    fn comparison(&self) -> Option<&FileComparison> {
        if let Self::Both(found) = self { Some(found) } else { None }
    }

    pub fn differs(&self) -> bool {
        self.comparison().is_none_or(FileComparison::differs)
    }
}

impl DiffReport {
    fn comparisons(&self) -> Vec<&FileComparison> {
        match &self.found {
            Found::Files(found) => vec![found],
            Found::Folders(folders) => {
                folders.files.iter().filter_map(|(_, pairing)| pairing.comparison()).collect()
            }
        }
    }

    fn differs(&self) -> bool {
        match &self.found {
            Found::Files(found) => found.differs(),
            Found::Folders(folders) => folders.files.iter().any(|(_, pairing)| pairing.differs()),
        }
    }

    /// Why there is no verdict; empty if there is one.
    pub fn errors(&self) -> Vec<String> {
        let mut errors = Vec::new();
        match &self.found {
            Found::Files(found) => errors.extend(error_of(found, "the traces")),
            Found::Folders(folders) => {
                errors.extend(folders.files.iter().filter_map(|(name, pairing)| {
                    error_of(pairing.comparison()?, &format!("the two {name}"))
                }))
            }
        }
        let comparisons = self.comparisons();
        if errors.is_empty() && !self.differs() && !comparisons.iter().any(|found| found.agrees()) {
            errors.push(if comparisons.is_empty() {
                "nothing was compared: neither folder has a .json or .jsonl file".to_owned()
            } else {
                "nothing was compared: every value is ignored; ignore less".to_owned()
            });
        }
        errors
    }

    pub fn exit(&self) -> Exit {
        match (self.errors().is_empty(), self.differs()) {
            (false, _) => Exit::CouldNotRun,
            (true, true) => Exit::Failed,
            (true, false) => Exit::Passed,
        }
    }

    /// The rules that matched nothing in any file.
    pub fn unused_rules(&self) -> Vec<String> {
        let lists: Option<Vec<&[String]>> =
            self.comparisons().into_iter().map(FileComparison::unused_rules).collect();
        let lists = lists.unwrap_or_default();
        let everywhere = |rule: &&String| lists.iter().all(|list| list.contains(rule));
        lists.first().into_iter().copied().flatten().filter(everywhere).cloned().collect()
    }
}

fn error_of(found: &FileComparison, subject: &str) -> Option<String> {
    found.error().map(ToString::to_string).or_else(|| {
        (found.lacks_overlap() && !found.differs())
            .then(|| format!("nothing was compared: {subject} have no key in common; check --key"))
    })
}
