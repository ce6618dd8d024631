//! Asking an engine's math the stored questions and grading its answers, and the lab's own answers.

mod adapter;
mod cases;
mod diagnose;
mod eval;
mod grade;
mod judge;
mod known;
mod operations;
mod protocol;

pub use adapter::Exchange;
pub use cases::Suite;
pub use eval::{calculate, reply_to};
pub use judge::Examination;
pub use known::Known;
pub use operations::{OPERATIONS, Operation};
