//! Targets all around the guard, counted and drawn.

use game_math_lab::math::{Side, Vec2};
use serde::Serialize;

use super::angles::{arc, turned};
use super::guard::{Guard, GuardLaws};
use super::{Params, shapes};
use crate::experiments::kit::{Law, Recorder};
use crate::plot::{Curve, Figure, Panel, point};
use crate::sim::random::Random;

/// π(3 - √5): steps of this angle fill a disc evenly, as a sunflower's seeds do.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
const DOTS_DRAWN: u32 = 1000;

#[derive(Default, Serialize)]
pub struct Counts {
    samples: u32,
    in_front: u32,
    left: u32,
    straight: u32,
    right: u32,
    seen: u32,
    sensed: u32,
    noticed: u32,
    in_triangle: u32,
}

/// Counts what the guard notices. Also returns how many targets the raw facing gets wrong.
pub fn count(
    params: &Params,
    guard: &Guard,
    laws: &mut GuardLaws,
    containment: &mut Law,
    record: &mut Recorder,
) -> (Counts, u32) {
    let (mut counts, mut wrong) = (Counts { samples: params.samples, ..Counts::default() }, 0);
    let (mut dots, stride) =
        ([(); 4].map(|()| record.curve()), params.samples.div_ceil(DOTS_DRAWN));
    let mut thinning = Random::new(0, 0);
    for index in 0..params.samples {
        let target = sunflower(params, index);
        let percept = guard.perceive(target, laws);
        let is_wrong = guard.raw_facing_sees(target) != percept.seen;
        for (count, holds) in [
            (&mut counts.in_front, percept.in_front),
            (&mut counts.left, percept.side == Side::Left),
            (&mut counts.straight, percept.side == Side::Straight),
            (&mut counts.right, percept.side == Side::Right),
            (&mut counts.seen, percept.seen),
            (&mut counts.sensed, percept.sensed),
            (&mut counts.noticed, percept.noticed),
            (&mut counts.in_triangle, shapes::in_triangle(params, target, containment)),
            (&mut wrong, is_wrong),
        ] {
            *count += u32::from(holds);
        }
        // Every nth point of a sunflower would fall on a few spiral arms.
        if thinning.below(stride) == 0 {
            let group = [percept.seen, percept.sensed, is_wrong].iter().position(|&is| is);
            dots[group.unwrap_or(3)].push(target.x, target.y);
        }
    }
    record.figure("crowd", || figure(params, dots));
    (counts, wrong)
}

fn sunflower(params: &Params, index: u32) -> Vec2 {
    let share = (f64::from(index) + 0.5) / f64::from(params.samples);
    let radius = 1.25 * f64::from(params.range.max(params.sense_radius)) * share.sqrt();
    params.position + turned(params.facing, GOLDEN_ANGLE * f64::from(index)) * radius as f32
}

fn figure(params: &Params, [seen, sensed, wrong, unnoticed]: [Curve; 4]) -> Figure {
    let eye = point(params.position);
    let cone = arc(params, params.half_angle_deg, params.range).chain([eye]);
    let panel = Panel::new("x (px)", "y, down (px)")
        .y_down()
        .equal_aspect()
        .scenery("cone and all-round sense", [cone])
        .scenery("", [arc(params, 180.0, params.sense_radius)])
        .dots("seen", seen)
        .as_right()
        .dots("only sensed", sensed)
        .dots("seen by the raw facing", wrong)
        .as_control()
        .dots("unnoticed", unnoticed)
        .as_background()
        .handles(super::local::guard_handles(params));
    Figure::new("What the guard notices", [panel])
}
