//! The fast way to judge two lines: as two earlier lines of the same shapes were judged.

use std::collections::BTreeMap;

use super::difference::{Comparison, Difference, Severity, names_a_checksum};
use super::judge::{Lines, Unreadable, Watcher};
use super::label::{self, naming_fields};
use super::number::{Bounds, Gap, measure};
use super::pattern::spell;
use super::rules::Rules;
use super::walk::{Leaf, Walk, between_scalars};
use crate::json::{Shape, Token, Value};

pub struct Plan {
    shapes: [Shape; 2],
    checks: Vec<Check>,
    /// The slots of each line that may have paired the items of arrays, and so must not change.
    ids: [Vec<usize>; 2],
    /// The slot of the first line that tells the time.
    clock: Option<usize>,
    compared: u64,
    /// Differences of structure, which all lines of these shapes have.
    mismatches: u64,
}

/// Two scalars to judge.
struct Check {
    slots: [usize; 2],
    bounds: Bounds,
    path: String,
    checksum: bool,
}

impl Plan {
    /// Learns from the walk itself which scalars pair up and under what bounds.
    pub fn learn(texts: [&[u8]; 2], rules: &Rules, key: &[String]) -> Result<Self, Unreadable> {
        let learn = |side: usize| Shape::learn(texts[side]).map_err(|error| (side, error));
        let ((a, a_shape), (b, b_shape)) = (learn(0)?, learn(1)?);
        let slots = [&a, &b].map(slots_by_address);
        let slot = |side: usize, scalar: &Value| slots[side][&std::ptr::from_ref(scalar)];
        let (mut checks, mut differing) = (Vec::new(), 0);
        let mut note = |leaf: Leaf| {
            let path = spell(leaf.path);
            let slots = [0, 1].map(|side| slot(side, leaf.values[side]));
            checks.push(Check {
                slots,
                bounds: leaf.bounds,
                checksum: names_a_checksum(&path),
                path,
            });
            differing += u64::from(leaf.severity.is_some_and(|severity| severity.beyond_bounds));
        };
        let found = Walk::new(rules, &mut note).run(&a, &b);
        let ids = [(0, &a), (1, &b)].map(|(side, record)| {
            let field = rules.tolerance.match_field.as_deref();
            let ids = field.map(|field| ids_in(record, field)).unwrap_or_default();
            ids.into_iter().map(|id| slot(side, id)).collect()
        });
        Ok(Self {
            shapes: [a_shape, b_shape],
            checks,
            ids,
            clock: naming_fields(&a, key).first().map(|(_, tick)| slot(0, tick)),
            compared: found.compared,
            mismatches: found.count - differing,
        })
    }

    pub fn fits(&mut self, texts: [&[u8]; 2]) -> bool {
        (0..2).all(|side| {
            let (shape, line) = (&mut self.shapes[side], texts[side]);
            shape.fit(line) && self.ids[side].iter().all(|&slot| shape.is_unchanged(slot, line))
        })
    }

    /// Counts and ranks what differs in lines that fit, and lists nothing.
    pub fn judge(&self, lines: &Lines, watcher: &mut Option<Watcher>) -> Comparison {
        let [a, b] = lines.texts;
        let mut found =
            Comparison { compared: self.compared, count: self.mismatches, ..Comparison::default() };
        let time = watcher.as_ref().map(|_| self.time(lines)).unwrap_or_default();
        let (mut worst, mut worst_severity) = (None, None);
        for check in &self.checks {
            let Some((gap, severity)) = check.judge(self.tokens(check), lines.texts) else {
                continue;
            };
            found.count += u64::from(severity.beyond_bounds);
            found.tolerated_count += u64::from(!severity.beyond_bounds);
            if severity.exceeds(worst_severity) {
                (worst, worst_severity) = (Some((check, gap)), Some(severity));
            }
            if let Some(watcher) = watcher {
                watcher(time, &check.path, severity);
            }
        }
        found.worst = worst.zip(worst_severity).map(|((check, gap), severity)| {
            let ([x, y], path) = (self.tokens(check), check.path.clone());
            Difference { path, a: x.value(a), b: y.value(b), gap, bounds: check.bounds, severity }
        });
        found
    }

    #[inline]
    fn tokens(&self, check: &Check) -> [Token; 2] {
        [self.shapes[0].token(check.slots[0]), self.shapes[1].token(check.slots[1])]
    }

    fn time(&self, lines: &Lines) -> f64 {
        let tick = self.clock.and_then(|slot| self.shapes[0].token(slot).value(lines.texts[0]));
        label::time(tick.as_ref(), lines.number)
    }
}

impl Check {
    #[inline]
    fn judge(&self, [x, y]: [Token; 2], [a, b]: [&[u8]; 2]) -> Option<(Option<Gap>, Severity)> {
        if x.text(a) == y.text(b) {
            return None;
        }
        if x.is_plain_number
            && y.is_plain_number
            && let (Ok(x), Ok(y)) = (str::from_utf8(x.text(a)), str::from_utf8(y.text(b)))
        {
            let gap = measure(x, y, self.bounds.f32)?;
            return Some((Some(gap), Severity::of(&gap, &self.bounds, || self.checksum)));
        }
        match (x.value(a), y.value(b)) {
            (Some(x), Some(y)) => between_scalars(&x, &y, &self.bounds, || self.checksum),
            _ => Some((None, Severity::UNMEASURED)),
        }
    }
}

fn slots_by_address(record: &Value) -> BTreeMap<*const Value, usize> {
    record.scalars().into_iter().map(std::ptr::from_ref).zip(0..).collect()
}

/// The value of `field` in every item of an array that has one, at any depth.
fn ids_in<'v>(value: &'v Value, field: &str) -> Vec<&'v Value> {
    let items = value.as_array().unwrap_or(&[]);
    let own = items.iter().filter_map(|item| super::walk::id_of(item, field));
    let members = items.iter().chain(value.entries().map(|(_, member)| member));
    own.chain(members.flat_map(|member| ids_in(member, field))).collect()
}
