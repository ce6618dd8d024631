//! Comparing JSON documents and traces, within a tolerance.

mod by_key;
mod by_line;
mod decimal;
mod difference;
mod index;
mod judge;
mod label;
mod number;
mod outcome;
mod pattern;
mod rules;
mod tally;
mod tolerance;
mod trace;
mod walk;

pub use difference::{Comparison, Difference};
pub use number::short_beside;
pub use outcome::{Finding, Place, TraceComparison};
pub use tolerance::Tolerance;
pub use trace::{TraceOptions, traces, traces_until_broken};
pub use walk::{documents, subset};
