//! What the guard perceives of one target. Dot and cross products are checked against `f64` angles.

use std::f64::consts::PI;

use approx::relative_ne;
use game_math_lab::math::{Dir2, Side, Vec2, VisionCone, YAxis};
use serde::Serialize;

use super::Params;
use super::angles::{bearing, turned, wide_offset};
use crate::experiments::kit::{EPSILON, Law, TINY};
use crate::plot::point;
use crate::sim::portable::AngleUnits;

/// A target this near the line of sight is on neither side.
pub const STRAIGHT_WITHIN: f32 = 1e-4;
/// Radians past the edge that may still be seen: the cone's 3e-7, and the half angle's rounding.
const EDGE_WIDTH: f64 = 5e-7;

#[derive(Serialize)]
pub struct Percept {
    pub in_front: bool,
    #[serde(serialize_with = "side_name")]
    pub side: Side,
    pub seen: bool,
    pub sensed: bool,
    pub noticed: bool,
}

fn side_name<S: serde::Serializer>(side: &Side, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(match side {
        Side::Left => "left",
        Side::Straight => "straight",
        Side::Right => "right",
    })
}

#[derive(Serialize)]
pub struct Backstab {
    facings_agree: bool,
    possible: bool,
}

pub struct GuardLaws {
    pub cone: Law,
    pub sense: Law,
    pub sides: Law,
}

impl GuardLaws {
    pub fn new() -> Self {
        Self {
            cone: Law::where_it_applies("the cone agrees with the acos and atan2 forms"),
            sense: Law::where_it_applies("the all-round sense goes by distance alone"),
            sides: Law::new("front, left and right agree with the bearing"),
        }
    }
}

pub struct Guard<'a> {
    params: &'a Params,
    facing: Dir2,
    sight: VisionCone,
    sense: VisionCone,
    cosine: f32,
}

fn cone(eye: Vec2, facing: Dir2, half_angle_deg: f64, range: f32) -> VisionCone {
    VisionCone::new(eye, facing, half_angle_deg.deg_to_rad() as f32, range)
        .expect("the parameter ranges are finite and not negative")
}

/// Whether `inside` is an acceptable answer for this angle and half angle, allowing for rounding.
fn fits_angle(inside: bool, angle: f64, half_angle_deg: f64) -> bool {
    let beyond = angle.abs() - half_angle_deg.deg_to_rad();
    if inside { beyond <= EDGE_WIDTH } else { beyond > 0.0 }
}

/// Whether `distance` is at most `limit`; `None` within the rounding of `f64`.
fn is_within(distance: f64, limit: f64) -> Option<bool> {
    relative_ne!(distance, limit, epsilon = 0.0, max_relative = 1e-14).then_some(distance < limit)
}

impl<'a> Guard<'a> {
    pub fn new(params: &'a Params, facing: Dir2) -> Self {
        Self {
            params,
            facing,
            sight: cone(params.position, facing, params.half_angle_deg, params.range),
            sense: cone(params.position, facing, 180.0, params.sense_radius),
            cosine: libm::cos(params.half_angle_deg.deg_to_rad()) as f32,
        }
    }

    pub fn perceive(&self, target: Vec2, laws: &mut GuardLaws) -> Percept {
        let (facing, offset) = (self.facing, target - self.params.position);
        let (seen, sensed) = (self.sight.sees(target), self.sense.sees(target));
        let percept = Percept {
            in_front: facing.as_vec2().dot(offset) > 0.0,
            side: facing.side(offset, STRAIGHT_WITHIN, YAxis::Down),
            seen,
            sensed,
            noticed: seen || sensed,
        };
        self.check(target, &percept, laws);
        percept
    }

    fn check(&self, target: Vec2, percept: &Percept, laws: &mut GuardLaws) {
        let Self {
            params: &Params { position, half_angle_deg, range, sense_radius, .. },
            facing,
            ..
        } = *self;
        let ([fx, fy], [x, y]) = (point(facing.as_vec2()), wide_offset(position, target));
        let (distance, angle) = (libm::hypot(x, y), bearing([fx, fy], [x, y]));
        let case = |answer: String| {
            format!("{target:?}, {distance} px away at {}°, {answer}", angle.rad_to_deg())
        };

        let seen = percept.seen;
        let held = match (is_within(distance, range.into()), is_within(distance, 1e-4)) {
            (Some(false), _) => Some(!seen),
            (Some(true), Some(true)) => Some(seen),
            (Some(true), Some(false)) => {
                let cosine = (fx * x + fy * y) / (distance * libm::hypot(fx, fy));
                let angles = [angle, libm::acos(cosine.clamp(-1.0, 1.0))];
                Some(angles.iter().all(|&angle| fits_angle(seen, angle, half_angle_deg)))
            }
            _ => None,
        };
        if let Some(held) = held {
            laws.cone.require(held, || case(format!("seen: {seen}")));
        }
        if let Some(near) = is_within(distance, sense_radius.into()) {
            laws.sense.require(percept.sensed == near, || case(format!("sensed: {}", !near)));
        }

        // The offset and the products with it are rounded to f32.
        let (blur, edge) = (2.0 * (EPSILON * distance + TINY), f64::from(STRAIGHT_WITHIN));
        let (sin, cos) = libm::sincos(angle);
        let (ahead, rightward) = (distance * cos, distance * sin);
        let front_fits = if percept.in_front { ahead > -blur } else { ahead < blur };
        let side_fits = match percept.side {
            Side::Left => rightward < blur - edge,
            Side::Straight => rightward.abs() <= edge + blur,
            Side::Right => rightward > edge - blur,
        };
        laws.sides.require(front_fits && side_fits, || {
            case(format!("in front: {}, side: {:?}", percept.in_front, percept.side))
        });
    }

    /// Probed from the origin, where a target can be put on the boundary to the last bit.
    pub fn boundary_law(&self) -> Law {
        let Self { params: &Params { position, half_angle_deg, range, .. }, facing, .. } = *self;
        let mut law = Law::new("the eye, the edges and the range itself count as seen");
        law.require(self.sight.sees(position), || "the eye is not seen".into());
        let edges = cone(Vec2::ZERO, facing, half_angle_deg, 2.0);
        for degrees in [-half_angle_deg, half_angle_deg] {
            let seen = edges.sees(turned(facing, degrees.deg_to_rad()));
            law.require(seen, || format!("the edge at {degrees}° is not seen"));
        }
        let ahead = cone(Vec2::ZERO, Dir2::X, half_angle_deg, range);
        for (distance, want) in [(range, true), (range.next_up(), false)] {
            let seen = ahead.sees(Vec2::X * distance);
            law.require(seen == want, || format!("{distance} px ahead, seen: {seen}"));
        }
        law
    }

    /// Two facings agree when one lies in a cone around the other.
    pub fn backstab(&self, target_in_front: bool) -> (Backstab, Law) {
        let Self { params: &Params { target_facing, backstab_tolerance_deg, .. }, facing, .. } =
            *self;
        let mut law = Law::new("a backstab agrees with the angle between the facings");
        let tolerance = cone(Vec2::ZERO, facing, backstab_tolerance_deg, 2.0);
        let [facings_agree, _turned_round] = [target_facing, -target_facing].map(|theirs| {
            let agree = tolerance.sees(theirs.as_vec2());
            let angle = bearing(point(facing.as_vec2()), point(theirs.as_vec2()));
            law.require(fits_angle(agree, angle, backstab_tolerance_deg), || {
                format!("facings {}° apart agree: {agree}", angle.rad_to_deg())
            });
            agree
        });
        (Backstab { facings_agree, possible: facings_agree && target_in_front }, law)
    }

    fn raw_facing_accepts(&self, offset: Vec2) -> bool {
        let raw_facing = self.facing * self.params.raw_facing_length;
        raw_facing.dot(offset) >= self.cosine * offset.length()
    }

    /// The control: the cone's test with a facing that is not of length 1.
    pub fn raw_facing_sees(&self, target: Vec2) -> bool {
        let offset = target - self.params.position;
        offset.length() <= self.params.range && self.raw_facing_accepts(offset)
    }

    /// The half angle that the control really has, by bisection; `None` if it is blind.
    pub fn raw_facing_half_angle_deg(&self) -> Option<f32> {
        let accepts = |angle| self.raw_facing_accepts(turned(self.facing, angle));
        let (mut inside, mut outside) = (0.0, PI);
        for _ in 0..32 {
            let middle = f64::midpoint(inside, outside);
            *(if accepts(middle) { &mut inside } else { &mut outside }) = middle;
        }
        accepts(inside).then_some(inside.rad_to_deg() as f32)
    }
}
