//! One file per format: verdicts in, text out. No format judges anything.

pub mod annotations;
pub mod columns;
pub mod console;
pub mod diff;
pub mod html;
pub mod junit;
pub mod lesson;
pub mod summary;

use crate::verdict::{Totals, Verdict};

/// Everything that one command judged.
pub struct Report<'a> {
    /// `run` or `conform`.
    pub command: &'static str,
    /// What a verdict is about, in the plural: `chapters` or `operations`.
    pub subjects: &'static str,
    pub verdicts: &'a [Verdict],
}

impl Report<'_> {
    pub fn totals(&self) -> Totals {
        Totals::of(self.verdicts)
    }
}
