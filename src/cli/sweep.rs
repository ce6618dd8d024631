use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::lab_choice::LabChoice;
use super::terminal;
use crate::lab::Output;
use crate::lab::sweep::{Condition, Grid, Sweep};
use crate::text::{counted, one_line, shorten};
use crate::verdict::Exit;

/// Try a chapter over a grid of parameters, and write sweep.csv and sweep.svg
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  game-math-lab sweep movement acceleration=1000..2000:100 friction=1200,1500 --where 'stop_distance<=16'"
)]
pub struct Args {
    /// A number (3, CH03) or a name
    chapter: String,
    /// NAME=FROM..TO:STEP, ends included, or NAME=A,B,C
    #[arg(value_name = "NAME=VALUES", required = true)]
    axes: Vec<String>,
    /// Keep only the rows that meet this goal: a column, one of <= < >= > == !=, and a value
    #[arg(long = "where", value_name = "COND")]
    conditions: Vec<Condition>,
    /// Where the table and the figure go
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// How many points run at once [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    lab: LabChoice,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let lab = args.lab.load()?;
    let chapter = lab.select_one(&args.chapter)?;
    let sweep = Sweep {
        folder: &lab.folder,
        chapter,
        grid: Grid::parse(chapter, &args.axes)?,
        conditions: &args.conditions,
    };
    let (output, points) = (Output::open(&args.out, Some(&lab.folder))?, sweep.grid.len());
    let bar = terminal::progress_bar(points as u64, "{pos}/{len} runs");
    let swept = sweep.run(args.jobs, &output, |done| bar.inc(done as u64))?;
    bar.finish_and_clear();

    if swept.kept > 0 {
        terminal::print(&aligned(&swept.preview));
    }
    if let Some(unshown @ 1..) = (swept.kept + 1).checked_sub(swept.preview.len()) {
        terminal::print(&format!("  and {}\n", counted(unshown, "more row")));
    }
    let [table, figure] = [Sweep::TABLE, Sweep::FIGURE].map(|name| output.path(name));
    let wrote = format!("wrote {} and {}", table.display(), figure.display());
    terminal::print(&format!(
        "{}\nSWEEP runs={points} kept={} failed={}\n",
        one_line(&wrote),
        swept.kept,
        swept.failed
    ));
    swept.problems.iter().for_each(|problem| terminal::tell("error", problem));
    if swept.failed > 0 {
        let next = format!("game-math-lab try {} NAME=VALUE{}", chapter.number, args.lab.flag());
        terminal::tell(
            "note",
            &format!("{} failed; to look at one: {next}", counted(swept.failed, "run")),
        );
    } else if swept.kept == 0 {
        terminal::tell(
            "note",
            "no run meets the goal; the figure shows which way to widen the grid",
        );
    }
    Ok(match swept.failed {
        0 => Exit::Passed,
        _ if swept.refused == points => Exit::CouldNotRun,
        _ => Exit::Failed,
    })
}

/// Indented, so that no value starts a line.
fn aligned(rows: &[Vec<String>]) -> String {
    let shown = |cell: &String| shorten(cell, 32).into_owned();
    let width = |column: usize| {
        rows.iter().map(|row| shown(&row[column]).chars().count()).max().unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .enumerate()
            .map(|(column, cell)| format!("{:1$}", shown(cell), width(column)));
        format!("  | {}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}
