//! The command most likely to tell more about a difference.

use std::path::PathBuf;

use super::Args;
use crate::compare::{Difference, FileComparison, Tolerance, TraceComparison};
use crate::report::diff::{DiffReport, Found, Pairing};
use crate::text::shell_words;
use crate::verdict::Exit;

pub fn command(args: &Args, report: &DiffReport, tolerance: &Tolerance) -> Option<String> {
    if report.exit() != Exit::Failed {
        return None;
    }
    let mut paths = [args.a.clone(), args.b.clone()];
    let more = match &report.found {
        Found::Files(FileComparison::Traces(found)) => for_traces(args, found, tolerance),
        Found::Files(_) => vec!["--json"],
        Found::Folders(folders) => {
            let telling = |(_, pairing): &&(String, Pairing)| matches!(pairing, Pairing::Both(found) if found.differs());
            let first = folders.files.iter().find(telling);
            first.inspect(|(name, _)| paths.iter_mut().for_each(|path| path.push(name)));
            if first.is_some() { vec![] } else { vec!["--json"] }
        }
    };
    let mut words = vec!["game-math-lab".to_owned(), "diff".to_owned()];
    words.extend(paths.map(|path: PathBuf| path.display().to_string()));
    words.extend(args.judging_flags());
    words.extend(more.into_iter().map(str::to_owned));
    Some(shell_words(&words))
}

fn for_traces<'f>(args: &Args, found: &'f TraceComparison, tolerance: &Tolerance) -> Vec<&'f str> {
    let Some(bad) = &found.first_bad else { return vec!["--json"] };
    let clock = bad.place.clock.as_deref();
    let out_of_step = bad.differences.iter().any(|field| Some(field.path.as_str()) == clock);
    let only_unpaired = found.differing == found.unpaired[0] + found.unpaired[1];
    let drifts = found.worst.iter().flat_map(|worst| &worst.differences).any(Difference::drifts);
    match clock {
        Some(clock) if out_of_step && tolerance.key.is_empty() => vec!["--key", clock],
        _ if only_unpaired && found.cut_off == [None; 2] => vec!["--overlap"],
        _ if drifts && args.plot.is_none() => vec!["--plot", "drift.svg"],
        _ => vec!["--json"],
    }
}
