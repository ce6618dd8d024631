//! The report on one screen, however much differs.

use super::table::{sentence, table};
use super::{DiffReport, Folders, Found, Pairing};
use crate::compare::{Comparison, FileComparison, Finding, Place, TraceComparison};
use crate::text::{counted, log_line, shorten};
use crate::verdict::Exit;

/// The most rows of a table.
const ROWS: usize = 10;
const SIDES: [&str; 2] = ["A", "B"];

impl DiffReport {
    /// Empty if an error came before anything was found. `next` is the command to try.
    pub fn to_text(&self, next: Option<&str>) -> String {
        let verdict = match self.exit() {
            Exit::Passed if self.has_inexact() => "agree within tolerance",
            Exit::Passed => "agree",
            _ if self.differs() => "differ",
            _ => return String::new(),
        };
        let [a, b] = &self.names;
        let mut lines = vec![format!("A ({a}) and B ({b}) {verdict}")];
        match &self.found {
            Found::Files(FileComparison::Documents(found)) => lines.extend(documents(found)),
            Found::Files(FileComparison::Traces(found)) => lines.extend(traces(found, self.exact)),
            Found::Files(FileComparison::Unreadable(_)) => {}
            Found::Folders(found) => lines.extend(folders(found)),
        }
        lines.extend(next.map(|next| format!("next: {next}")));
        lines.iter().map(|line| log_line(line) + "\n").collect()
    }

    fn has_inexact(&self) -> bool {
        self.comparisons().into_iter().any(|found| match found {
            FileComparison::Documents(found) => found.worst.is_some(),
            FileComparison::Traces(found) => found.first_inexact.is_some(),
            FileComparison::Unreadable(_) => false,
        })
    }
}

fn entry(heading: &str, text: impl std::fmt::Display) -> String {
    format!("{heading:<11} {text}")
}

/// `1 of 20 records differs`.
fn share(count: u64, of: u64, noun: &str) -> String {
    match count {
        0 => format!("{} compared", counted(of, noun)),
        1 => format!("1 of {} differs", counted(of, noun)),
        _ => format!("{count} of {} differ", counted(of, noun)),
    }
}

fn documents(found: &Comparison) -> Vec<String> {
    let mut lines = Vec::new();
    if found.count > 0 {
        lines.extend(table(&found.differences, found.count, ROWS));
    }
    lines.push(entry("in all", share(found.count, found.compared, "value")));
    if let Some(first) = found.tolerated.first() {
        let count = counted(found.tolerated_count, "value");
        lines.push(entry("tolerated", format!("{count}, first {}", sentence(first))));
    }
    // With one candidate, the worst is already on the screen.
    let candidates = if found.count > 0 { found.count } else { found.tolerated_count };
    lines.extend(
        found.worst.iter().filter(|_| candidates > 1).map(|worst| entry("worst", sentence(worst))),
    );
    lines
}

fn place(place: &Place) -> String {
    let lines = match place.lines {
        [Some(a), Some(b)] if a == b => format!("line {a}"),
        [Some(a), Some(b)] => format!("line {a} of A, {b} of B"),
        [Some(a), None] => format!("line {a} of A"),
        [None, b] => format!("line {} of B", b.unwrap_or_default()),
    };
    format!("{} ({lines})", shorten(&place.label, 100))
}

/// Its place, and what is wrong there in a few words.
fn headline(finding: &Finding) -> String {
    let what = match (finding.only_in(), finding.count) {
        (Some(side), _) => format!("missing from {}", SIDES[1 - side]),
        (None, 1) => "1 field differs".to_owned(),
        (None, count) => format!("{count} fields differ"),
    };
    format!("{}: {what}", place(&finding.place))
}

/// Its place and its first difference.
fn example(finding: &Finding) -> String {
    let Some(first) = finding.differences.first() else { return headline(finding) };
    let more =
        if finding.count > 1 { format!(", and {} more", finding.count - 1) } else { String::new() };
    format!("{}: {}{more}", place(&finding.place), sentence(first))
}

fn traces(found: &TraceComparison, exact: bool) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(bad) = &found.first_bad {
        let none = || "none: they differ from the start".to_owned();
        lines.push(entry("last good", found.last_good.as_ref().map_or_else(none, place)));
        lines.push(entry("first bad", headline(bad)));
        if bad.count > 0 {
            lines.extend(table(&bad.differences, bad.count, ROWS));
        }
    }
    lines.extend(
        found
            .first_inexact
            .iter()
            .filter(|_| !exact)
            .map(|first| entry("first bit", example(first))),
    );
    lines.extend(cuts(found).map(|cut| entry("cut off", cut)));
    lines.push(entry("in all", totals(found)));
    lines.extend(found.worst.iter().map(|worst| entry("worst", example(worst))));
    if found.first_bad.is_some() && found.broken.is_none() {
        let again = found.agree_again.as_ref().map(place);
        let again = again.map(|from| format!("they agree again from {from} to the end"));
        lines.push(entry("afterwards", again.as_deref().unwrap_or("they still differ at the end")));
    }
    lines
}

fn cuts(found: &TraceComparison) -> impl Iterator<Item = String> {
    SIDES.into_iter().zip(found.cut_off).filter_map(|(side, line)| {
        Some(format!(
            "the last line of {side}, line {}, is cut off; did its program finish?",
            line?
        ))
    })
}

fn totals(found: &TraceComparison) -> String {
    let mut text = share(found.differing, found.records, "record");
    if found.broken.is_some() {
        text += " before the error";
    }
    for (counts, what) in [(found.unpaired, "only in"), (found.superseded, "superseded in")] {
        for (count, side) in counts.into_iter().zip(SIDES).filter(|(count, _)| *count > 0) {
            text += &format!(", {count} {what} {side}");
        }
    }
    text
}

fn folders(found: &Folders) -> Vec<String> {
    let differing: Vec<_> = found.files.iter().filter(|(_, pairing)| pairing.differs()).collect();
    let row = |(name, pairing): &&(String, Pairing)| format!("  {name}: {}", in_brief(pairing));
    let mut lines: Vec<String> = differing.iter().take(ROWS).map(row).collect();
    if differing.len() > ROWS {
        lines.push(format!("  and {} more", differing.len() - ROWS));
    }
    lines.push(entry("in all", share(differing.len() as u64, found.files.len() as u64, "file")));
    if found.summary_left_out {
        lines.push(entry("left out", "summary.json, the lab's account of a run"));
    }
    if found.others > 0 {
        let others = counted(found.others, "file");
        lines.push(entry("left out", format!("{others} not named .json or .jsonl")));
    }
    lines
}

fn in_brief(pairing: &Pairing) -> String {
    match pairing {
        Pairing::OnlyIn(side) => format!("missing from {}", SIDES[1 - side]),
        Pairing::Both(FileComparison::Documents(found)) => {
            let first = found.differences.first().map(sentence).unwrap_or_default();
            format!("{first}; {}", share(found.count, found.compared, "value"))
        }
        Pairing::Both(FileComparison::Traces(found)) => {
            let parts = found.first_bad.iter().map(example).chain(cuts(found));
            parts.chain([totals(found)]).collect::<Vec<_>>().join("; ")
        }
        Pairing::Both(FileComparison::Unreadable(error)) => error.to_string(),
    }
}
