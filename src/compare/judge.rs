//! Judging two lines of traces.

use super::Comparison;
use super::rules::Rules;
use super::tolerance::Tolerance;
use super::walk::Walk;
use crate::json::{ParseError, parse};

/// Which of the two lines is not JSON, and why.
pub type Unreadable = (usize, ParseError);

pub struct Judge<'t> {
    pub rules: Rules<'t>,
}

impl<'t> Judge<'t> {
    pub fn new(tolerance: &'t Tolerance) -> Self {
        Self { rules: Rules::new(tolerance) }
    }

    pub fn in_full(&mut self, texts: [&[u8]; 2]) -> Result<Comparison, Unreadable> {
        let read = |side: usize| parse(texts[side]).map_err(|error| (side, error));
        let (a, b) = (read(0)?, read(1)?);
        Ok(Walk::new(&self.rules, &mut |_| ()).run(&a, &b))
    }
}
