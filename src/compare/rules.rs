//! Which rule governs a value.

use std::cell::Cell;

use super::number::Bounds;
use super::pattern::{self, Selector, Step};
use super::tolerance::Tolerance;

/// What holds at a path and below it.
#[derive(Clone, Debug)]
pub struct Rule {
    pub text: String,
    selectors: Vec<Selector>,
    /// `None` ignores.
    pub bounds: Option<Bounds>,
}

impl Rule {
    pub fn new(text: &str, bounds: Option<Bounds>) -> Result<Self, String> {
        Ok(Self { text: text.to_owned(), selectors: pattern::parse(text)?, bounds })
    }

    /// How deep its last name or index is, and how many it has.
    fn reach(&self) -> (usize, usize) {
        let last = self.selectors.iter().rposition(|selector| *selector != Selector::Any);
        (last.map_or(0, |last| last + 1), self.rank().0)
    }

    /// Among patterns of one length, the one with fewest stars wins, and then an ignore.
    fn rank(&self) -> (usize, bool) {
        let literal = self.selectors.iter().filter(|selector| **selector != Selector::Any);
        (literal.count(), self.bounds.is_none())
    }
}

/// The rules as they stand at one value.
pub struct Scope {
    /// `None` where values are ignored.
    pub bounds: Option<Bounds>,
    /// The rules that match so far and reach further down.
    pending: Vec<usize>,
    depth: usize,
    /// That of the rule in force.
    reach: (usize, usize),
}

impl Scope {
    pub fn has_rules_below(&self) -> bool {
        !self.pending.is_empty()
    }
}

/// A tolerance at work, which remembers the rules that have matched.
pub struct Rules<'t> {
    pub tolerance: &'t Tolerance,
    used: Vec<Cell<bool>>,
    pub match_used: Cell<bool>,
}

impl<'t> Rules<'t> {
    pub fn new(tolerance: &'t Tolerance) -> Self {
        let used = vec![Cell::new(false); tolerance.rules.len()];
        Self { tolerance, used, match_used: Cell::new(tolerance.match_field.is_none()) }
    }

    pub fn root(&self) -> Scope {
        let pending = (0..self.used.len()).collect();
        Scope { bounds: Some(self.tolerance.bounds), pending, depth: 0, reach: (0, 0) }
    }

    /// The scope one step down. A rule that ends here is longer than any met before, so it wins,
    /// unless it is longer only by stars.
    pub fn enter(&self, outer: &Scope, step: Step) -> Scope {
        let mut scope = Scope { pending: Vec::new(), depth: outer.depth + 1, ..*outer };
        let mut best = None;
        for &index in &outer.pending {
            let rule = &self.tolerance.rules[index];
            if !rule.selectors[outer.depth].matches(step) {
                continue;
            }
            if rule.selectors.len() > scope.depth {
                scope.pending.push(index);
                continue;
            }
            self.used[index].set(true);
            if Some(rule.rank()) >= best && rule.reach() >= outer.reach {
                (best, scope.bounds, scope.reach) = (Some(rule.rank()), rule.bounds, rule.reach());
            }
        }
        scope
    }

    pub fn all_used(&self) -> bool {
        self.match_used.get() && self.used.iter().all(Cell::get)
    }

    pub fn unused(&self) -> Vec<String> {
        let rules = self.tolerance.rules.iter().zip(&self.used);
        let patterns = rules.filter(|(_, used)| !used.get()).map(|(rule, _)| rule.text.clone());
        let idle = self.tolerance.match_field.as_ref().filter(|_| !self.match_used.get());
        patterns.chain(idle.map(|field| format!("match {field}"))).collect()
    }
}
