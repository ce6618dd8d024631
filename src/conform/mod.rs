//! Sends the stored questions to an engine and grades its answers. Also answers them for `eval`.

mod adapter;
mod cases;
mod diagnose;
mod eval;
mod grade;
mod known;
mod operations;
mod protocol;
mod quantity;
mod space;
mod verdicts;
mod wording;

pub use adapter::Exchange;
pub use cases::Suite;
pub use eval::{calculate, reply_to};
pub use known::Known;
pub use operations::{OPERATIONS, Operation};
pub use verdicts::Examination;
