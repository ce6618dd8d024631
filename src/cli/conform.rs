use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::ensure;

use super::reports::{Destinations, deliver, withdraw_reports};
use super::terminal;
use crate::conform::{Examination, Exchange, Known, Suite};
use crate::diagnostic::Mistake;
use crate::input::read_settings_file;
use crate::lab::refuse_lab_folders;
use crate::output::Output;
use crate::report::{Report, console};
use crate::verdict::Exit;

const REQUESTS: &str = "requests.jsonl";
const REPLIES: &str = "replies.jsonl";
const FIRST_REQUEST: &[u8] = br#"{"id":1,"op":""#;
const FAILING_CASES: &str = "failing-cases.txt";

/// Grade an engine in any language, through a small adapter
#[derive(clap::Args)]
#[command(after_help = r#"The adapter reads one request per line and writes one reply per line:
  {"id":7,"op":"vec2.normalize","args":[3,4],"bits":[1077936128,1082130432]}
  {"id":7,"result":[0.6,0.8]}   or "result":null, or "unsupported":true
`game-math-lab eval --help` lists the operations.

Examples:
  game-math-lab conform --strict -- game-math-lab eval
  game-math-lab conform --out report -- godot3-server -s adapter.gd "{requests}" "{replies}""#)]
pub struct Args {
    /// Write report.html, summary.json, the requests, the replies and failing-cases.txt here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Accept the failures that this file names, one case or operation per line
    #[arg(long, value_name = "FILE")]
    known: Option<PathBuf>,
    /// Fail on the edge inputs (traps) too, which are otherwise only reported
    #[arg(long)]
    strict: bool,
    /// Ask only this suite's questions; 1 is the first release's [default: that of --known, or else the latest]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(i64::from(Suite::FIRST)..=i64::from(Suite::LATEST)))]
    suite: Option<u8>,
    /// Also write the verdicts as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Stop the adapter if it has not ended after this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    timeout: Duration,
    /// The adapter; "{requests}" and "{replies}", in quotes for PowerShell, become files to use in place of stdin and stdout
    #[arg(last = true, required = true)]
    command: Vec<String>,
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= 1e6);
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds above 0 and up to 1000000")
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (started, suite) = (Instant::now(), Suite::built_in()?);
    let mut output = args.out.as_deref().map(Output::at);
    withdraw_reports(output.as_ref(), args.junit.as_deref())?;
    args.junit.iter().chain(&args.out).try_for_each(|path| refuse_lab_folders(path, None))?;
    let known = args.known.as_deref().map(|path| read_known(path, &suite)).transpose()?;
    let suite = choose_suite(suite, args, known.as_ref());
    output.iter_mut().try_for_each(|output| prepare(output, args))?;

    let exchange = Exchange::with(&args.command, &suite.cases, args.timeout);
    // The old replies stay until now, because an adapter may be replaying them.
    output.iter().try_for_each(|output| output.withdraw(REPLIES))?;
    let exchange = exchange?;
    let (replies, known) = (&exchange.replies.by_case, &known.unwrap_or_default());
    let examination = Examination { suite: &suite, replies, known, strict: args.strict };
    let mut verdicts = examination.verdicts();
    let adapter_failure = exchange.verdict(&suite.cases, output.is_some());
    let logs = if adapter_failure.is_some() { &exchange.logs[..] } else { &[] };
    let chose_no_suite = args.suite.is_none() && args.known.is_none();
    let is_news =
        chose_no_suite && adapter_failure.is_none() && examination.fails_only_later_suites();
    verdicts.extend(adapter_failure);
    verdicts.iter().for_each(|verdict| terminal::print(&console::verdict(verdict)));
    if is_news {
        terminal::tell(
            "note",
            "every failing case is new since release 0.1.0; --suite 1 asks only that release's questions",
        );
    }

    if let Some(output) = &output {
        output.write(REQUESTS, exchange.requests.as_bytes())?;
        output.write(REPLIES, exchange.text.as_bytes())?;
        output.write(FAILING_CASES, examination.failing_cases().as_bytes())?;
        logs.iter()
            .try_for_each(|(stream, log)| output.write(&log_name(stream), log.as_bytes()))?;
    }
    let report = Report { command: "conform", subjects: "operations", verdicts: &verdicts };
    let (output, junit) = (output.as_ref(), args.junit.as_deref());
    deliver(&report, &Destinations { output, junit, root: Path::new(".") }, started)
}

fn read_known(path: &Path, suite: &Suite) -> anyhow::Result<Known> {
    let name = path.display().to_string();
    let text = read_settings_file(path, &name)?;
    Known::parse(&text, suite)
        .map_err(|(line, message)| Mistake::in_file(&name, Some(line as u64), message).into())
}

/// A list of known failures holds a job to the questions that it was made for.
fn choose_suite(latest: Suite, args: &Args, known: Option<&Known>) -> Suite {
    let (Some(known), Some(path), None) = (known, &args.known, args.suite) else {
        return latest.earlier(args.suite.unwrap_or(Suite::LATEST));
    };
    let (suite, newest) = (latest.earlier(known.suite.unwrap_or(Suite::FIRST)), Suite::LATEST);
    let (path, number) = (path.display(), suite.number);
    let remedy = format!("to ask suite {newest} too, add the line `# suite {newest}`");
    if let Some(name) = known.name_outside(&suite) {
        let message = format!("{path} is for suite {number}, so {name} is not asked; {remedy}");
        terminal::tell("warning", &message);
    } else if known.suite.is_none() {
        terminal::tell(
            "note",
            &format!("{path} names no suite, so only suite 1 is asked; {remedy}"),
        );
    }
    suite
}

/// Refuses files that are in the way, and removes the previous run's.
fn prepare(output: &mut Output, args: &Args) -> anyhow::Result<()> {
    let known = args.known.as_ref().and_then(|path| path.canonicalize().ok());
    // Otherwise each run would accept whatever the one before it found.
    ensure!(
        known.is_none() || known != output.path(FAILING_CASES).canonicalize().ok(),
        "--known is the {FAILING_CASES} that --out replaces on every run; copy it to another name"
    );
    // The first release kept no ledger. It always wrote these three files together.
    let files = [REQUESTS, REPLIES, FAILING_CASES];
    let mut start = [0; FIRST_REQUEST.len()];
    let is_read = output.path(REQUESTS).is_file()
        && File::open(output.path(REQUESTS))
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok();
    if is_read
        && start == FIRST_REQUEST
        && files.iter().all(|name| output.path(name).is_file() && !output.is_in_ledger(name))
    {
        files.iter().for_each(|name| output.adopt(name));
    }
    output.prepare(&[Output::SUMMARY, Output::REPORT, REQUESTS, REPLIES, FAILING_CASES])?;
    let logs = ["stdout", "stderr"].map(log_name);
    [REQUESTS, FAILING_CASES]
        .into_iter()
        .chain(logs.iter().map(String::as_str))
        .try_for_each(|name| output.withdraw(name))
}

fn log_name(stream: &str) -> String {
    format!("adapter.{stream}.log")
}
