//! Curves through and between points.

use super::Vec2;

fn blend(a: [f64; 2], b: [f64; 2], t: f64) -> [f64; 2] {
    [0, 1].map(|axis| a[axis] * (1.0 - t) + b[axis] * t)
}

/// De Casteljau's construction, which is exact at both ends.
fn bezier([a, b, c, d]: [[f64; 2]; 4], t: f32) -> Vec2 {
    let t = f64::from(t);
    let (ab, bc, cd) = (blend(a, b, t), blend(b, c, t), blend(c, d, t));
    Vec2::narrow(blend(blend(ab, bc, t), blend(bc, cd, t), t))
}

/// The point at `t`, from 0 to 1, on the curve from the first point to the last that is pulled
/// toward the two between.
///
/// ```
/// use game_math_lab::math::{Vec2, cubic_bezier};
///
/// let arch = [Vec2::ZERO, Vec2::Y, Vec2::new(1.0, 1.0), Vec2::X];
/// assert_eq!(cubic_bezier(arch, 0.5), Vec2::new(0.5, 0.75));
/// ```
#[must_use]
pub fn cubic_bezier(points: [Vec2; 4], t: f32) -> Vec2 {
    bezier(points.map(Vec2::wide), t)
}

/// The point at `t`, from 0 to 1, on the centripetal Catmull-Rom curve from the second point to
/// the third. The outer two shape it, and any of the four may be repeated.
///
/// ```
/// use game_math_lab::math::{Vec2, catmull_rom};
///
/// assert_eq!(catmull_rom([Vec2::ZERO, Vec2::ZERO, Vec2::X, Vec2::X], 0.5), Vec2::new(0.5, 0.0));
/// ```
#[must_use]
pub fn catmull_rom([before, start, end, after]: [Vec2; 4], t: f32) -> Vec2 {
    let span = start.wide_distance(end).sqrt();
    // The Bézier handle at `near`. As a neighbour closes in on it, the handle shrinks to nothing.
    let handle = |outer: Vec2, near: Vec2, far: Vec2| {
        let lead = outer.wide_distance(near).sqrt();
        let (outer, near, far) = (outer.wide(), near.wide(), far.wide());
        if lead == 0.0 {
            return near;
        }
        [0, 1].map(|axis| {
            let (onward, inbound) = (far[axis] - near[axis], near[axis] - outer[axis]);
            near[axis]
                + (lead * lead * onward + span * span * inbound) / (3.0 * lead * (lead + span))
        })
    };
    bezier([start.wide(), handle(before, start, end), handle(after, end, start), end.wide()], t)
}
