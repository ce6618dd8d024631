//! Three more dot products: diffuse light, projection and reflection.

use game_math_lab::math::Vec2;
use serde::Serialize;

use super::{EPSILON, Params, TINY, bearing};
use crate::experiments::kit::Law;
use crate::plot::point;

#[derive(Serialize)]
pub struct Surface {
    diffuse: f32,
    projection: Vec2,
    reflection: Vec2,
}

pub fn measure(params: &Params) -> (Surface, [Law; 3]) {
    let Params { normal, to_light, velocity, axis, .. } = *params;
    let facing_light = normal.as_vec2().dot(to_light.as_vec2());
    let surface = Surface {
        diffuse: if facing_light > 0.0 { facing_light } else { 0.0 },
        projection: velocity.project_onto_or_zero(axis),
        reflection: velocity.reflect(normal),
    };

    let mut lit = Law::new("diffuse light is the cosine of the angle to the light, or none");
    let cosine = libm::cos(bearing(point(normal.as_vec2()), point(to_light.as_vec2())));
    // Each direction's length is within two epsilons of 1, and their product rounds by one more.
    lit.within(f64::from(surface.diffuse) - cosine.max(0.0), 5.0 * EPSILON, || "the light".into());

    let angle = |vector: Vec2| bearing([1.0, 0.0], point(vector));
    let speed = libm::hypot(velocity.x.into(), velocity.y.into());
    let polar_law = |name, got: Vec2, length: f64, angle: f64| {
        let (mut law, (sin, cos), [x, y]) = (Law::new(name), libm::sincos(angle), point(got));
        let error = libm::hypot(x - length * cos, y - length * sin);
        law.within(error, EPSILON * speed + TINY, || format!("{got:?}"));
        law
    };
    let share = if axis == Vec2::ZERO { 0.0 } else { libm::cos(angle(velocity) - angle(axis)) };
    let projected = polar_law(
        "a projection is the speed times the cosine, along the axis",
        surface.projection,
        speed * share,
        angle(axis),
    );
    let reflected = polar_law(
        "a reflection keeps the speed and mirrors the angle",
        surface.reflection,
        -speed,
        2.0 * angle(normal.as_vec2()) - angle(velocity),
    );
    (surface, [lit, projected, reflected])
}
