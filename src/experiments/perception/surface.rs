//! Three more dot products: diffuse light, projection and reflection.

use game_math_lab::math::{Dir2, Vec2};
use serde::Serialize;

use super::Params;
use super::angles::{bearing, oblique};
use crate::experiments::kit::{EPSILON, Law, TINY};
use crate::plot::point;

#[derive(Serialize)]
pub struct Surface {
    diffuse: f32,
    projection: Vec2,
    reflection: Vec2,
}

pub fn measure(params: &Params) -> (Surface, [Law; 3]) {
    let mut laws = [
        Law::new("diffuse light is the cosine of the angle to the light, or none"),
        Law::new("a projection is the speed times the cosine, along the axis"),
        Law::new("a reflection keeps the speed and mirrors the angle"),
    ];
    // One of these two faces away from the light, and they test the terms that are zero for a
    // normal along an axis.
    for normal in [oblique(params.normal), -oblique(params.normal)] {
        measure_with(params, normal, &mut laws);
    }
    (measure_with(params, params.normal, &mut laws), laws)
}

fn measure_with(
    params: &Params,
    normal: Dir2,
    [lit, projected, reflected]: &mut [Law; 3],
) -> Surface {
    let Params { to_light, velocity, axis, .. } = *params;
    let facing_light = normal.as_vec2().dot(to_light.as_vec2());
    let surface = Surface {
        diffuse: if facing_light > 0.0 { facing_light } else { 0.0 },
        projection: velocity.project_onto_or_zero(axis),
        reflection: velocity.reflect(normal),
    };

    let cosine = libm::cos(bearing(point(normal.as_vec2()), point(to_light.as_vec2())));
    // Each direction's length is within two epsilons of 1, and their product rounds by one more.
    lit.near(surface.diffuse, cosine.max(0.0), 5.0 * EPSILON, || {
        format!("the light on {normal:?}")
    });

    let angle = |vector: Vec2| bearing([1.0, 0.0], point(vector));
    let speed = libm::hypot(velocity.x.into(), velocity.y.into());
    let check_polar = |law: &mut Law, got: Vec2, length: f64, angle: f64| {
        let ((sin, cos), [x, y]) = (libm::sincos(angle), point(got));
        let error = libm::hypot(x - length * cos, y - length * sin);
        law.within(error, EPSILON * speed + TINY, || format!("{got:?}"));
    };
    let share = if axis == Vec2::ZERO { 0.0 } else { libm::cos(angle(velocity) - angle(axis)) };
    check_polar(projected, surface.projection, speed * share, angle(axis));
    let mirrored = 2.0 * angle(normal.as_vec2()) - angle(velocity);
    check_polar(reflected, surface.reflection, -speed, mirrored);
    surface
}
