//! Angles in `f64`, which the laws take as their reference and the figures draw.

use game_math_lab::math::{Dir2, Vec2};

use super::Params;
use crate::plot::{Point, point};
use crate::sim::portable::AngleUnits;

pub fn oblique(direction: Dir2) -> Dir2 {
    Dir2::new(turned(direction, 2.0)).expect("a turned direction is not zero")
}

/// The turn from one vector to another in `f64`, clockwise on the screen: the laws' reference.
pub fn bearing([ax, ay]: [f64; 2], [bx, by]: [f64; 2]) -> f64 {
    libm::atan2(ax * by - ay * bx, ax * bx + ay * by)
}

/// `to - from` in `f64`.
pub fn wide_offset(from: Vec2, to: Vec2) -> [f64; 2] {
    [f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y)]
}

/// The points of an arc around the guard, to each side of its facing.
pub fn arc(params: &Params, half_angle_deg: f64, radius: f32) -> impl Iterator<Item = Point> {
    (-24..=24).map(move |step| {
        let angle = half_angle_deg.deg_to_rad() * f64::from(step) / 24.0;
        point(params.position + turned(params.facing, angle) * radius)
    })
}

/// Turned clockwise on the screen by an angle that is not rounded to `f32` first.
pub fn turned(direction: Dir2, angle: f64) -> Vec2 {
    let ((sin, cos), [x, y]) = (libm::sincos(angle), point(direction.as_vec2()));
    Vec2::new((x * cos - y * sin) as f32, (x * sin + y * cos) as f32)
}
