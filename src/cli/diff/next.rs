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
        Found::Files(FileComparison::Documents(found))
            if are_shuffled(&found.differences, tolerance) =>
        {
            vec!["--match", "id"]
        }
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
    let only_unpaired = found.differing == found.unpaired[0] + found.unpaired[1];
    let out_of_step = bad.differences.iter().any(|field| Some(field.path.as_str()) == clock)
        || found.unpaired != [0; 2] && !only_unpaired;
    let drifts = found.worst.iter().flat_map(|worst| &worst.differences).any(Difference::drifts);
    match clock {
        Some(clock) if out_of_step && tolerance.key.is_empty() => vec!["--key", clock],
        _ if only_unpaired && found.cut_off == [None; 2] => vec!["--overlap"],
        _ if are_shuffled(&bad.differences, tolerance) => vec!["--match", "id"],
        _ if drifts && args.plot.is_none() => vec!["--plot", "drift.svg"],
        _ => vec!["--json"],
    }
}

/// Items with different ids were paired by position.
fn are_shuffled(differences: &[Difference], tolerance: &Tolerance) -> bool {
    tolerance.match_field.is_none() && differences.iter().any(|field| field.path.ends_with("].id"))
}
