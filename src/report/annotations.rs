//! GitHub Actions workflow commands, which put each failure on its file in a pull request.

use super::Report;
use crate::text::one_line;

/// GitHub shows few annotations for a step, so no verdict may use them all.
const PER_VERDICT: usize = 3;

/// `folder` leads from the checkout to the folder that failures name their files from.
pub fn render(report: &Report, folder: &str) -> String {
    let mut lines = String::new();
    for verdict in report.verdicts {
        for failure in verdict.failures.iter().take(PER_VERDICT) {
            let mut properties = Vec::new();
            properties.extend(
                failure
                    .file
                    .iter()
                    .map(|file| format!("file={}", property(&format!("{folder}{file}")))),
            );
            properties.extend(failure.line.map(|line| format!("line={line}")));
            properties
                .push(format!("title={}", property(&format!("{} {}", verdict.id, verdict.title))));
            let next = verdict.next.iter().map(ToString::to_string);
            let message =
                [failure.to_string()].into_iter().chain(failure.stderr.clone()).chain(next);
            let message: Vec<_> = message.map(|line| data(&line)).collect();
            lines += &format!("::error {}::{}\n", properties.join(","), message.join("%0A"));
        }
    }
    lines
}

/// A mistake whose message starts with `file.toml:line: `. `locate` names a file from the checkout.
pub fn mistake(message: &str, locate: impl Fn(&str) -> String) -> Option<String> {
    let (stem, rest) = message.split_once(".toml:")?;
    let (line, problem) = rest.split_once(": ")?;
    let (file, line) = (property(&locate(&format!("{stem}.toml"))), line.parse::<u64>().ok()?);
    Some(format!("::error file={file},line={line}::{}\n", data(problem)))
}

fn data(text: &str) -> String {
    one_line(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
