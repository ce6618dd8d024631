//! The `game-math-lab` command. A module imports only those above it: see docs/architecture.md.

mod text;

mod sim;

mod json;

mod compare;

mod plot;

mod verdict;

mod experiments;

mod conform;

mod cli;

fn main() -> std::process::ExitCode {
    std::process::ExitCode::from(cli::main() as u8)
}
