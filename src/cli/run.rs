use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::lab_choice::LabChoice;
use super::reports::{Destinations, deliver};
use super::terminal;
use crate::lab::{self, Output, Strictness};
use crate::report::{Report, console};
use crate::verdict::{Exit, Verdict};

/// Run chapters, write their results and figures, and judge them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  game-math-lab run --out out\n  game-math-lab run 1-5 movement --lab . --exact --junit out/junit.xml"
)]
pub struct Args {
    /// Numbers (3, CH03), ranges (1-5) or names [default: all]
    #[arg(value_name = "CHAPTER")]
    chapters: Vec<String>,
    /// Where results, figures, summary.json and report.html go
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// Fail a golden that is matched only within tolerance
    #[arg(long)]
    exact: bool,
    /// How many chapters run at once [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Run each chapter N times, and fail it if the runs disagree
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZeroU32,
    /// Also write the verdicts as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    lab: LabChoice,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let started = Instant::now();
    let withdraw = || Output::withdraw_reports(Some(&args.out), args.junit.as_deref());
    // The lab's mistakes are the error to show, whether or not the old reports would go.
    let lab = args.lab.load().inspect_err(|_| _ = withdraw())?;
    let chapters = lab.select(&args.chapters).inspect_err(|_| _ = withdraw())?;
    args.junit.iter().try_for_each(|path| lab::refuse_lab_folders(path, Some(&lab.folder)))?;
    // Opening reads the old summary, which says what to clear away.
    let output = Output::open(&args.out, Some(&lab.folder))?;
    withdraw()?;
    let mut orphans = Vec::new();
    if args.chapters.is_empty() {
        output.forget_all_but(&lab.chapters)?;
        orphans = lab::orphan_verdicts(&lab)?;
    }

    let (mut verdicts, mut orphans, flag) =
        (Vec::new(), orphans.into_iter().peekable(), args.lab.flag());
    let mut announce =
        |verdict: Verdict| terminal::print(&console::verdict(verdicts.push_mut(verdict), &flag));
    let strictness = Strictness { exact: args.exact, runs: args.repeat.get() };
    let judge = |index: usize| {
        Ok((chapters[index].number, lab::judge(&lab.folder, chapters[index], strictness, &output)?))
    };
    lab::in_order(chapters.len(), args.jobs, judge, |(number, verdict)| {
        while let Some((_, orphan)) = orphans.next_if(|orphan| orphan.0 < number) {
            announce(orphan);
        }
        announce(verdict);
        Ok(())
    })?;
    orphans.for_each(|(_, orphan)| announce(orphan));

    let report = Report { command: "run", subjects: "chapters", verdicts: &verdicts };
    let root = lab.folder.root().unwrap_or(Path::new("."));
    let exit = deliver(
        &report,
        &Destinations { output: Some(&output), junit: args.junit.as_deref(), root },
        started,
    )?;
    if exit == Exit::CouldNotRun {
        terminal::tell(
            "error",
            "every chapter was skipped, so nothing was judged; remove a `skip`, or see: game-math-lab list",
        );
    }
    Ok(exit)
}
