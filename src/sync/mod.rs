//! Driving a user's game to find a desync, and shrinking it: see docs/sync.md.

mod check;
mod confirm;
mod coverage;
pub mod demo;
mod description;
mod edits;
mod evidence;
mod finding;
mod generate;
mod idle_inputs;
mod inputs;
mod plan;
mod replay;
mod rig;
mod rules;
mod run;
mod script;
mod search;
mod session;
mod shrink;
mod states;
mod story;
#[cfg(test)]
mod tests;
mod verdicts;

pub use evidence::{Destination, REPLAY};
pub use plan::{MOST_TICKS, SEED_LIMIT};
pub use replay::Replay;
pub use rig::Setup;
pub use run::{Game, NotStarted};
pub use search::Matches;
