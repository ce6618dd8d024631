//! Exact tests on triangles and polygons, whose corners may run either way round.

use std::cmp::Ordering;

use super::{Segment2, Vec2, orientation};

fn edges(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// The side of its edges on which a convex polygon lies; `None` if it has no finite area.
fn inward(polygon: &[Vec2]) -> Option<Ordering> {
    if !polygon.iter().all(|corner| corner.is_finite()) {
        return None;
    }
    let first = *polygon.first()?;
    edges(polygon).map(|(a, b)| orientation(a, b, first)).find(|side| side.is_ne())
}

/// Whether `point` is inside the triangle or on its border.
///
/// ```
/// use game_math_lab::math::{Vec2, triangle_contains};
///
/// assert!(triangle_contains([Vec2::ZERO, Vec2::X, Vec2::Y], Vec2::new(0.5, 0.5)));
/// ```
#[must_use]
pub fn triangle_contains(triangle: [Vec2; 3], point: Vec2) -> bool {
    match inward(&triangle) {
        Some(side) => {
            point.is_finite()
                && edges(&triangle).all(|(a, b)| orientation(a, b, point) != side.reverse())
        }
        None => edges(&triangle).any(|(a, b)| Segment2::new(a, b).contains(point)),
    }
}

/// Whether `point` is inside the polygon or on its border. The polygon may have dents.
///
/// Where it crosses itself, the even-odd rule applies: an area that it circles twice is outside.
///
/// ```
/// use game_math_lab::math::{Vec2, polygon_contains};
///
/// let arrow = [Vec2::ZERO, Vec2::new(4.0, -2.0), Vec2::new(2.0, 0.0), Vec2::new(4.0, 2.0)];
/// assert!(polygon_contains(&arrow, Vec2::X)); // level with two corners
/// assert!(!polygon_contains(&arrow, Vec2::new(3.0, 0.0))); // in the dent
/// ```
#[must_use]
pub fn polygon_contains(polygon: &[Vec2], point: Vec2) -> bool {
    let mut is_inside = false;
    for (a, b) in edges(polygon) {
        // A corner that is level with the point counts as below it, so the line from the point
        // toward +X crosses both of that corner's edges, one, or none, as if it ran just above.
        if (a.y > point.y) != (b.y > point.y) {
            let side = orientation(a, b, point);
            if side.is_eq() {
                return point.is_finite();
            }
            is_inside ^= side.is_gt() == (b.y > a.y);
        } else if (a.y == point.y || b.y == point.y) && Segment2::new(a, b).contains(point) {
            return true;
        }
    }
    is_inside
}

/// Whether the polygon has an area and no dent. A star is not convex, though it turns one way.
///
/// The time grows with the square of the number of corners.
///
/// ```
/// use game_math_lab::math::{Vec2, is_convex};
///
/// assert!(is_convex(&[Vec2::ZERO, Vec2::X, Vec2::Y]));
/// assert!(!is_convex(&[Vec2::ZERO, Vec2::X, Vec2::new(0.2, 0.2), Vec2::Y]));
/// ```
#[must_use]
pub fn is_convex(polygon: &[Vec2]) -> bool {
    inward(polygon).is_some_and(|side| {
        edges(polygon)
            .all(|(a, b)| polygon.iter().all(|&corner| orientation(a, b, corner) != side.reverse()))
    })
}

/// Whether two convex polygons overlap, by separating axes.
///
/// Touching is not overlap, and a polygon with no area overlaps nothing.
///
/// ```
/// use game_math_lab::math::{Vec2, convex_overlap};
///
/// let (lower, upper) = ([Vec2::ZERO, Vec2::X, Vec2::Y], [Vec2::X, Vec2::new(1.0, 1.0), Vec2::Y]);
/// assert!(!convex_overlap(&lower, &upper)); // they share an edge
/// ```
#[must_use]
pub fn convex_overlap(a: &[Vec2], b: &[Vec2]) -> bool {
    let reaches_past_every_edge = |polygon: &[Vec2], other: &[Vec2]| {
        inward(polygon).is_some_and(|side| {
            edges(polygon)
                .filter(|(from, to)| from != to)
                .all(|(from, to)| other.iter().any(|&corner| orientation(from, to, corner) == side))
        })
    };
    reaches_past_every_edge(a, b) && reaches_past_every_edge(b, a)
}
