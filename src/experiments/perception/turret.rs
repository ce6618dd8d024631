//! A turret that turns a fixed step per tick toward the side that its target is on.

use game_math_lab::math::{Dir2, Side, Vec2, YAxis};
use serde::Serialize;

use super::Params;
use super::angles::{bearing, turned};
use super::guard::STRAIGHT_WITHIN;
use crate::experiments::kit::{Law, Recorder};
use crate::plot::{Figure, Panel, point};
use crate::sim::portable::AngleUnits;

#[derive(Serialize)]
pub struct Aim {
    ticks_to_aim: Option<u32>,
    error_deg: f32,
    reversals: u32,
}

#[derive(Serialize)]
struct Tick {
    turned_deg: f64,
    two_state_turned_deg: f64,
}

struct Turret {
    start: Dir2,
    step_deg: f64,
    /// The sine of the angle within which the target is straight ahead. The control has none.
    dead_zone: Option<f32>,
    /// Clockwise steps in all. Counting them keeps rounding from building up in the facing.
    steps: i32,
    last_step: i32,
    reversals: u32,
}

impl Turret {
    fn new(params: &Params, dead_zone: Option<f32>) -> Self {
        let (start, step_deg) = (params.facing, params.turn_deg_per_tick);
        Self { start, step_deg, dead_zone, steps: 0, last_step: 0, reversals: 0 }
    }

    fn turned_deg(&self) -> f64 {
        f64::from(self.steps) * self.step_deg
    }

    fn facing(&self) -> Vec2 {
        turned(self.start, self.turned_deg().deg_to_rad())
    }

    fn is_aimed(&self, target: Vec2) -> bool {
        self.dead_zone.is_some_and(|dead_zone| {
            let facing = Dir2::new(self.facing()).expect("a turned direction is not zero");
            // Dead behind is on neither side too.
            facing.as_vec2().dot(target) > 0.0
                && facing.side(target, dead_zone, YAxis::Down) == Side::Straight
        })
    }

    fn turn(&mut self, target: Vec2) {
        let step = if self.facing().perp_dot(target) >= 0.0 { 1 } else { -1 };
        self.reversals += u32::from(step == -self.last_step);
        (self.steps, self.last_step) = (self.steps + step, step);
    }
}

/// Runs the turret. Also returns the reversals of the control, which knows only left and right.
pub fn track(params: &Params, record: &mut Recorder) -> (Aim, u32, Law) {
    let target = Dir2::new(params.target - params.position).unwrap_or(params.facing).as_vec2();
    let step = params.turn_deg_per_tick.deg_to_rad();
    // A dead zone narrower than one step can be jumped over for ever.
    let mut turret = Turret::new(params, Some(libm::sin(step / 2.0) as f32 + STRAIGHT_WITHIN));
    let mut control = Turret::new(params, None);
    let mut ticks_to_aim = turret.is_aimed(target).then_some(0);
    let [mut steady, mut jittery] = [(); 2].map(|()| record.curve());
    for tick in 1..=params.ticks {
        if ticks_to_aim.is_none() {
            turret.turn(target);
            ticks_to_aim = turret.is_aimed(target).then_some(tick);
        }
        control.turn(target);
        let (turned_deg, two_state_turned_deg) = (turret.turned_deg(), control.turned_deg());
        record.tick(tick, &Tick { turned_deg, two_state_turned_deg });
        steady.push(tick, turned_deg);
        jittery.push(tick, two_state_turned_deg);
    }

    let [start, error] =
        [params.facing.as_vec2(), turret.facing()].map(|from| bearing(point(from), point(target)));
    let mut law = Law::new("the turret turns the short way, to within half a step, and stays");
    law.require(turret.reversals == 0, || format!("it reverses {} times", turret.reversals));
    // At the largest step, 90°, the 1e-4 in the dead zone is worth √2 times as many radians.
    let bound = (start.abs() - f64::from(params.ticks) * step).max(step / 2.0) + 1.5e-4;
    law.within(error, bound, || "its last aim, in radians,".into());

    record.figure("turret", || {
        let panel = Panel::new("tick", "turned clockwise (degrees)")
            .line("left, right or straight", steady)
            .as_right()
            .line("left or right", jittery)
            .as_control()
            .rule_y("target", start.rad_to_deg());
        Figure::new("A turret with no straight state never rests", [panel])
    });
    let error_deg = error.rad_to_deg() as f32;
    (Aim { ticks_to_aim, error_deg, reversals: turret.reversals }, control.reversals, law)
}
