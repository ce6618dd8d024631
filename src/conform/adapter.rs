//! Running a user's adapter once on every request, and judging the exchange itself.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail};

use super::cases::{Case, Category, Suite};
use super::protocol::{Replies, Reply, requests};
use crate::command_line::CommandLine;
use crate::input::decode_bytes;
use crate::process::{self, Adapter, ExitProblem, Scratch};
use crate::text::counted;
use crate::verdict::{Failure, FailureKind, Next, Verdict};

const MAX_REPLIES_MIB: u64 = 256;

pub struct Exchange {
    pub requests: String,
    /// All that the adapter wrote where replies go.
    pub text: String,
    pub replies: Replies,
    /// Why the adapter did not end well.
    problem: Option<String>,
    /// The last lines of each stream. Those of stdout only if the replies went to a file.
    stdout: Vec<String>,
    stderr: Vec<String>,
    /// The name and text of each stream.
    pub logs: [(&'static str, String); 2],
    command: Vec<String>,
}

impl Exchange {
    /// Fails only if the adapter cannot be started at all.
    pub fn with(command: &[String], cases: &[Case], timeout: Duration) -> anyhow::Result<Self> {
        let (scratch, requests) = (Scratch::new()?, requests(cases));
        let path = |name| Adapter::file(&scratch, name);
        fs::write(path("requests"), &requests)
            .context("cannot write the requests to a temporary file")?;
        let adapter = Adapter { words: command.to_vec(), ..Adapter::default() };
        let mut finished = process::run(&adapter.launch(&scratch, timeout))?;
        let problem = match &finished.problem {
            Some(problem @ ExitProblem::NotStarted { .. }) => bail!("{problem}"),
            Some(problem @ ExitProblem::TimedOut(_)) => {
                Some(format!("{problem}; quit at the end of the requests, or raise --timeout"))
            }
            problem => problem.as_ref().map(ToString::to_string),
        };
        let uses_file = adapter.replies_to_a_file();
        let replies = if uses_file {
            read_replies(&path("replies"))
        } else {
            Ok(finished.stdout.read_all()?.unwrap_or_default())
        };
        let (bytes, problem) = match replies {
            Ok(bytes) => (bytes, problem),
            Err(unread) => (Vec::new(), problem.or(Some(unread))),
        };
        let text = String::from_utf8_lossy(&decode_bytes(&bytes)).into_owned();
        let hidden = scratch.hidden().with(Path::new("."), ".");
        let text = hidden.hide_in(&text);
        Ok(Self {
            requests,
            replies: Replies::read(&text, cases),
            text,
            problem,
            stdout: if uses_file { finished.stdout.last_lines(&hidden) } else { Vec::new() },
            stderr: finished.stderr.last_lines(&hidden),
            logs: [
                ("stdout", finished.stdout.log(&hidden)),
                ("stderr", finished.stderr.log(&hidden)),
            ],
            command: command.to_vec(),
        })
    }

    /// A failed verdict on the adapter, if anything but its answers was wrong.
    pub fn verdict(&self, cases: &[Case], files_kept: bool) -> Option<Verdict> {
        let strays = self.replies.strays.as_ref().map(|(count, first)| {
            format!(
                "{} to no request; {first}; copy each request's `id` as a number",
                counted(count, "answer")
            )
        });
        let problems = [
            (FailureKind::Program, self.problem.clone()),
            (FailureKind::Replies, self.unanswered(cases)),
            (FailureKind::Replies, strays),
            (FailureKind::Replies, self.supports_nothing(cases)),
            (FailureKind::Replies, self.predates_the_suite(cases)),
        ];
        let mut failures: Vec<_> = (problems.into_iter())
            .filter_map(|(kind, message)| Some(Failure::message(kind, "", message?)))
            .collect();
        let last = failures.last_mut()?;
        (last.stdout, last.stderr) = (self.stdout.clone(), self.stderr.clone());
        let next = if files_kept {
            Next::new(
                "compare replies.jsonl in the --out folder with the protocol",
                "conform --help",
            )
        } else {
            let command = CommandLine::new("conform --out conform-out --").words(&self.command);
            Next::new("to keep the requests and replies", command)
        };
        Some(Verdict { id: "adapter".to_owned(), failures, next: Some(next), ..Verdict::default() })
    }

    fn unanswered(&self, cases: &[Case]) -> Option<String> {
        let numbered = cases.iter().zip(&self.replies.by_case).zip(1..);
        let mut missing = numbered.filter(|((_, reply), _)| **reply == Reply::Missing);
        let ((case, _), id) = missing.next()?;
        let (count, total, name) = (missing.count() + 1, cases.len(), case.full_name());
        let clue = &self.replies.clue;
        Some(format!(
            "missing for {count} of {total} requests; the first unanswered is id {id}, {name}{clue}"
        ))
    }

    /// Advice for an adapter that knows the first suite and mishandles every operation added since.
    fn predates_the_suite(&self, cases: &[Case]) -> Option<String> {
        let all = cases.iter().zip(&self.replies.by_case);
        let ordinary = all.filter(|(case, _)| case.category == Category::Ordinary);
        let (old, new): (Vec<_>, Vec<_>) = ordinary.partition(|it| it.0.suite == Suite::FIRST);
        let is_lost = |&(_, reply): &(&Case, &Reply)| {
            matches!(reply, Reply::Missing | Reply::Malformed(_) | Reply::Answer(None))
        };
        let knows_the_old =
            !old.iter().all(is_lost) && old.iter().all(|it| *it.1 != Reply::Missing);
        let first = new.first()?.0.operation.name;
        (knows_the_old && new.iter().all(is_lost)).then(|| {
            format!(
                "no answer to any operation that suite 2 adds, such as {first}; reply `\"unsupported\":true` to an unknown operation, or use --suite 1"
            )
        })
    }

    fn supports_nothing(&self, cases: &[Case]) -> Option<String> {
        let mut all = cases.iter().zip(&self.replies.by_case);
        all.all(|(case, reply)| case.category != Category::Ordinary || *reply == Reply::Unsupported)
            .then(|| {
                "every operation is unsupported, so nothing was judged; answer at least one"
                    .to_owned()
            })
    }
}

fn read_replies(path: &Path) -> Result<Vec<u8>, String> {
    let (mut bytes, limit) = (Vec::new(), MAX_REPLIES_MIB << 20);
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
        read.map_err(|error| format!("wrote {{replies}}, but it cannot be read: {error}"))?;
    }
    match bytes.len() as u64 {
        0 => Err(Adapter::WROTE_NO_FILE.to_owned()),
        size if size > limit => {
            Err(format!("wrote more than the limit of {MAX_REPLIES_MIB} MiB to {{replies}}"))
        }
        _ => Ok(bytes),
    }
}
