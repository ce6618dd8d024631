//! Watching a child until it ends, times out or floods, or the user presses Ctrl-C.

use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Context;
use tempfile::SpooledTempFile;

use super::tree::Tree;
use super::{Ended, MAX_STDOUT_MIB, Program, Trouble};
use crate::text::shorten;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// How long the lab waits for things to wind down once they have been told to.
const GRACE: Duration = Duration::from_secs(2);
const STDERR_BYTES: usize = 16 << 10;
const STDERR_LINES: usize = 12;

struct Captured {
    stdout: SpooledTempFile,
    stdout_bytes: u64,
    spool_error: Option<io::Error>,
    stderr: Vec<u8>,
}

impl Captured {
    fn flooded(&self) -> bool {
        self.stdout_bytes > MAX_STDOUT_MIB << 20
    }

    fn take_stdout(&mut self, bytes: &[u8]) {
        self.stdout_bytes += bytes.len() as u64;
        if !self.flooded() && self.spool_error.is_none() {
            self.spool_error = self.stdout.write_all(bytes).err();
        }
    }

    fn take_stderr(&mut self, bytes: &[u8]) {
        self.stderr.extend(bytes);
        self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_BYTES));
    }
}

fn lock(captured: &Mutex<Captured>) -> MutexGuard<'_, Captured> {
    captured.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn run(program: &Program) -> anyhow::Result<Ended> {
    catch_ctrl_c()?;
    let mut tree = match Tree::spawn(command_for(program)?) {
        Ok(tree) => tree,
        Err(cause) => {
            let trouble = Trouble::NotStarted { program: program.words[0].clone(), cause };
            return Ok(Ended { trouble: Some(trouble), ..Ended::default() });
        }
    };
    let stdout = SpooledTempFile::new(1 << 20);
    let captured = Arc::new(Mutex::new(Captured {
        stdout,
        stdout_bytes: 0,
        spool_error: None,
        stderr: Vec::new(),
    }));
    let readers = [
        drain(tree.child.stdout().take(), &captured, Captured::take_stdout)?,
        drain(tree.child.stderr().take(), &captured, Captured::take_stderr)?,
    ];

    let started = Instant::now();
    let trouble = loop {
        catch_ctrl_c()?;
        if let Some(status) = tree.try_wait()? {
            break (!status.success()).then_some(Trouble::Exited(status));
        } else if lock(&captured).flooded() {
            break Some(Trouble::Flooded);
        } else if started.elapsed() >= program.timeout {
            break Some(Trouble::TimedOut(program.timeout));
        }
        pause(started);
    };
    // Ending the tree closes the pipes. Should a process survive that, it is not waited for.
    drop(tree);
    let ended = Instant::now();
    while !readers.iter().all(JoinHandle::is_finished) && ended.elapsed() < GRACE {
        pause(ended);
    }
    collect(&mut lock(&captured), trouble)
        .context("cannot keep the program's output; set TMPDIR to a folder with room")
}

/// Short at first, so that quick programs are not kept waiting.
fn pause(since: Instant) {
    thread::sleep(
        (since.elapsed() / 16).clamp(Duration::from_micros(100), Duration::from_millis(10)),
    );
}

fn command_for(program: &Program) -> anyhow::Result<Command> {
    let (name, arguments) = program.words.split_first().context("the command is empty")?;
    // Platforms disagree on which folder a relative program path starts from.
    let mut command = match &program.folder {
        Some(folder) if name.contains(std::path::is_separator) => {
            Command::new(std::path::absolute(folder.join(name))?)
        }
        _ => Command::new(Path::new(name)),
    };
    let stdin = match &program.stdin {
        Some(path) => std::fs::File::open(path)?.into(),
        None => Stdio::null(),
    };
    command.args(arguments).envs(program.env.iter().cloned());
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    if let Some(folder) = &program.folder {
        command.current_dir(folder);
    }
    Ok(command)
}

/// A child in its own process group never sees the terminal's Ctrl-C, so the lab passes it on.
fn catch_ctrl_c() -> anyhow::Result<()> {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        // Without a handler the lab still works, and only this clean-up is lost.
        let _ = ctrlc::set_handler(|| {
            INTERRUPTED.store(true, Ordering::Relaxed);
            // The command normally returns long before; a built-in experiment would not notice.
            thread::sleep(GRACE);
            std::process::exit(2);
        });
    });
    anyhow::ensure!(
        !INTERRUPTED.load(Ordering::Relaxed),
        "interrupted; every program started was stopped"
    );
    Ok(())
}

fn drain(
    pipe: Option<impl Read + Send + 'static>,
    captured: &Arc<Mutex<Captured>>,
    take: fn(&mut Captured, &[u8]),
) -> anyhow::Result<JoinHandle<()>> {
    let (mut pipe, captured) = (pipe.context("the program has no pipe")?, Arc::clone(captured));
    let reader = thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) => take(&mut lock(&captured), &buffer[..length]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    });
    Ok(reader?)
}

fn collect(captured: &mut Captured, trouble: Option<Trouble>) -> io::Result<Ended> {
    let stderr = String::from_utf8_lossy(&captured.stderr);
    let lines = stderr.lines().filter(|line| !line.trim().is_empty()).rev().take(STDERR_LINES);
    let mut stderr: Vec<String> = lines.map(|line| shorten(line.trim_end(), 300).into()).collect();
    stderr.reverse();
    if captured.flooded() {
        return Ok(Ended { trouble: Some(Trouble::Flooded), stdout: Vec::new(), stderr });
    }
    captured.spool_error.take().map_or(Ok(()), Err)?;
    let mut stdout = Vec::with_capacity(captured.stdout_bytes as usize);
    captured.stdout.rewind()?;
    captured.stdout.read_to_end(&mut stdout)?;
    Ok(Ended { trouble, stdout, stderr })
}
