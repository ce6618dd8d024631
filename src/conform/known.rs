//! The list of wrong answers that a user has accepted.

use super::cases::{Case, Suite};
use super::operations::{OPERATIONS, Operation};
use crate::diagnostic::suggestion;
use crate::text::shorten;

/// Names of cases, and of operations whose every case is accepted.
#[derive(Default)]
pub struct Known {
    names: std::collections::BTreeSet<String>,
    /// The suite that the list says it was made for.
    pub suite: Option<u8>,
}

impl Known {
    /// Reads one name per line; `#` starts a comment. An error comes with its line number.
    pub fn parse(text: &str, latest: &Suite) -> Result<Self, (usize, String)> {
        let mut known = Self::default();
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            let name = line.split('#').next().unwrap_or_default().trim();
            if let Some(suite) = suite_named_by(line) {
                // Two lists that were joined need the questions of both.
                known.suite = known.suite.max(Some(suite.map_err(|message| (number, message))?));
            } else if !name.is_empty() && known.names.insert(name.to_owned()) {
                check(name, latest).map_err(|message| (number, message))?;
            }
        }
        Ok(known)
    }

    /// The text of a list with these names.
    pub fn text(suite: &Suite, names: impl IntoIterator<Item = String>) -> String {
        let lines = [format!("# suite {}", suite.number)].into_iter().chain(names);
        lines.map(|line| line + "\n").collect()
    }

    /// A listed name that `suite` asks nothing about.
    pub fn name_outside(&self, suite: &Suite) -> Option<&str> {
        let is_asked = |name: &str| {
            let name =
                name.split_once('/').filter(|it| it.1 == Case::SEARCH).map_or(name, |it| it.0);
            suite.cases.iter().any(|case| case.operation.name == name || case.full_name() == name)
        };
        self.names.iter().map(String::as_str).find(|name| !is_asked(name))
    }

    pub fn lists(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn accepts(&self, case: &Case) -> bool {
        self.lists(case.operation.name) || self.lists(&case.full_name())
    }
}

/// The number on a line such as `# suite 2`. It is a comment so that every other line stays a name.
fn suite_named_by(line: &str) -> Option<Result<u8, String>> {
    let words = line.trim().trim_start_matches('#').split('#').next()?.trim().to_lowercase();
    let digits = words.strip_prefix("suite")?.trim_start_matches([' ', '\t', ':', '=']);
    let (number, latest): (u8, _) = (digits.parse().ok()?, Suite::LATEST);
    Some(Some(number).filter(|it| (Suite::FIRST..=latest).contains(it)).ok_or_else(|| {
        format!("this release has suites 1 to {latest}, not {number}; correct the number, or upgrade game-math-lab")
    }))
}

fn check(name: &str, suite: &Suite) -> Result<(), String> {
    let answer_text = shorten(name, 60);
    if name.contains(|letter: char| letter.is_whitespace() || ",;\"".contains(letter)) {
        return Err(format!(
            "`{answer_text}` is not one name; write one per line, with a `#` before any comment"
        ));
    }
    let operation = name.split('/').next().unwrap_or_default();
    if Operation::named(operation).is_none() {
        let names = OPERATIONS.iter().map(|operation| operation.name);
        return Err(format!(
            "`{answer_text}` names no operation; {}",
            suggestion(operation, names)
        ));
    }
    let cases = || suite.cases.iter().filter(|case| case.operation.name == operation);
    match name.split_once('/') {
        Some((_, own)) if own != Case::SEARCH && !cases().any(|case| case.name == own) => {
            Err(format!(
                "`{answer_text}` names no case; {}",
                suggestion(own, cases().map(|case| &case.name))
            ))
        }
        _ => Ok(()),
    }
}
