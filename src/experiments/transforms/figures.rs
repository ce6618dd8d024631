//! The body in the plane, the chain from two sides, and the normal on its surface.

use game_math_lab::math::{Vec2, Vec3};

use super::Params;
use super::plane::{Plane, body_size};
use super::space::Chain;
use crate::plot::{Curve, Figure, Panel, point};

pub fn plane(params: &Params, plane: &Plane, placed: Curve, misplaced: Curve) -> Figure {
    let reach = 1.4 * body_size(params.local_point);
    let arrow = |along: Vec2| [[point(params.position), point(params.position + along * reach)]];
    let panel = Panel::new("world x (units)", "world y (units)")
        .equal_aspect()
        .areas("rotate, then move", [placed])
        .areas("control: move, then rotate", [misplaced])
        .arrows("forward", arrow(plane.rotation.x_axis))
        .arrows("right", arrow(plane.right.as_vec2()))
        .dots("local point", [point(plane.world_point)])
        .dots("target", [point(params.target)])
        .dots("world origin", [[0.0; 2]]);
    Figure::new("Moving first swings the body around the world's origin", [panel])
}

pub fn chain(chain: &Chain) -> Figure {
    let view = |label: &str, upward: fn(Vec3) -> f32| {
        let place = |at: Vec3| point(Vec2::new(at.x, upward(at)));
        let origins = || chain.origins.iter().copied().map(place);
        let last = chain.origins[chain.origins.len() - 1];
        Panel::new("world x (units)", label)
            .equal_aspect()
            .line("parent to child", origins())
            .dots("origins", origins())
            .arrows("child direction", [[place(last), place(last + chain.direction)]])
            .dots("child point", [place(chain.point)])
    };
    Figure::new(
        "The chain, from above the plane and from its edge",
        [view("world y (units)", |at| at.y), view("world z (units)", |at| at.z)],
    )
}

/// A cut through the surface, in the plane that holds both normals.
pub fn normal(error_deg: f32) -> Figure {
    let naive = Vec2::Y.rotate_by(-error_deg.to_radians());
    let panel = Panel::new("along the surface (units)", "out of the surface (units)")
        .equal_aspect()
        .scenery("surface", [[[-1.5, 0.0], [1.5, 0.0], [1.5, -0.15], [-1.5, -0.15]]])
        .arrows("by the inverse transpose", [[[0.0; 2], [0.0, 1.0]]])
        .arrows(
            format!("control: as a direction, {error_deg:.1}° off"),
            [[[0.0; 2], point(naive)]],
        );
    Figure::new("A normal after the chain's scales", [panel])
}
