//! The only place that starts a child: no shell, a timeout, bounded output and nothing left running.

// WASI starts no programs, and so needs little of this.
#![cfg_attr(not(any(unix, windows)), allow(dead_code))]

mod scratch;
mod template;
#[cfg(any(unix, windows))]
mod tree;
#[cfg(any(unix, windows))]
mod watch;

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

pub use scratch::Scratch;
pub use template::Template;

/// The most that a child may print on stdout.
const MAX_STDOUT_MIB: u64 = 256;

pub struct Program {
    /// The program and its arguments. A relative path with a slash starts from `folder`.
    pub words: Vec<String>,
    /// Where it runs; our own folder if `None`.
    pub folder: Option<PathBuf>,
    pub env: Vec<(String, String)>,
    /// A file to read as stdin, which is otherwise empty.
    pub stdin: Option<PathBuf>,
    pub timeout: Duration,
}

#[derive(Default)]
pub struct Ended {
    /// `None` if it exited with code 0.
    pub trouble: Option<Trouble>,
    /// Empty after a flood.
    pub stdout: Vec<u8>,
    /// The last lines, as the child wrote them: not yet safe to print.
    pub stderr: Vec<String>,
}

#[derive(Debug)]
pub enum Trouble {
    NotStarted { program: String, cause: std::io::Error },
    Exited(std::process::ExitStatus),
    TimedOut(Duration),
    Flooded,
}

impl fmt::Display for Trouble {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotStarted { program, cause } => write!(
                formatter,
                "could not start `{program}`: {cause}; install it, or give its path (no shell is used, so each argument is its own word)"
            ),
            Self::Exited(status) => match status.code() {
                Some(code) => write!(formatter, "exited with code {code}"),
                None => write!(formatter, "crashed ({status})"),
            },
            Self::TimedOut(limit) => {
                write!(formatter, "timed out after {} s and was stopped", limit.as_secs_f64())
            }
            Self::Flooded => write!(
                formatter,
                "printed more than the limit of {MAX_STDOUT_MIB} MiB on stdout and was stopped"
            ),
        }
    }
}

impl Program {
    /// Fails only when the lab itself cannot go on: Ctrl-C, or no room for the output.
    pub fn run(&self) -> anyhow::Result<Ended> {
        #[cfg(any(unix, windows))]
        return watch::run(self);
        #[cfg(not(any(unix, windows)))]
        anyhow::bail!("this platform cannot start programs");
    }
}
