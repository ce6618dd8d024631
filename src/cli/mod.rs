//! One file a command: arguments in, exit code out.

mod conform;
mod diff;
mod eval;
mod terminal;

use clap::Parser;

use crate::verdict::Exit;

#[derive(Parser)]
#[command(version, about)]
enum Command {
    Diff(diff::Args),
    Conform(conform::Args),
    Eval(eval::Args),
}

pub fn main() -> Exit {
    let ended = match Command::parse() {
        Command::Diff(args) => diff::run(&args),
        Command::Conform(args) => conform::run(&args),
        Command::Eval(args) => eval::run(&args),
    };
    ended.unwrap_or_else(|error| {
        terminal::tell("error", &format!("{error:#}"));
        Exit::CouldNotRun
    })
}
