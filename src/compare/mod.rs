//! Comparing JSON documents and traces, within a tolerance.

mod by_key;
mod by_line;
mod decimal;
mod difference;
mod files;
mod folder;
mod index;
mod judge;
mod label;
mod number;
mod outcome;
mod pattern;
mod plan;
mod rules;
mod skim;
mod tally;
#[cfg(test)]
mod tests;
mod tolerance;
mod trace;
mod walk;

pub use difference::{Comparison, Difference, Severity};
pub use files::{FileComparison, files};
pub use folder::{Listing, is_named_as_trace};
pub use judge::Watcher;
pub use label::CLOCKS;
pub use number::short_beside;
pub use outcome::{Finding, Place, TraceComparison};
pub use tolerance::Tolerance;
pub use trace::{TraceOptions, traces, traces_until_broken};
pub use walk::{documents, subset};
