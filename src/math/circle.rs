use super::exact_points::clearance;
use super::{Aabb2, Vec2};

/// A disc: a circle and all inside it. Its tests are exact, and one with a negative radius is empty.
///
/// ```
/// use game_math_lab::math::{Circle, Vec2};
///
/// let (a, b) = (Circle::new(Vec2::ZERO, 2.0), Circle::new(Vec2::new(3.0, 4.0), 3.0));
/// assert!(!a.overlaps(b)); // they only touch
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// The distance from the middle to the border.
    pub radius: f32,
}

impl Circle {
    /// The disc of `radius` about `center`.
    #[must_use]
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }

    /// Whether `point` is inside or on the border.
    #[must_use]
    pub fn contains(self, point: Vec2) -> bool {
        self.radius >= 0.0 && clearance(self.center, point, self.radius, 0.0) <= 0.0
    }

    /// Whether the discs overlap. Touching is not overlap.
    #[must_use]
    pub fn overlaps(self, other: Self) -> bool {
        self.radius >= 0.0
            && other.radius >= 0.0
            && clearance(self.center, other.center, self.radius, other.radius) < 0.0
    }

    /// Whether the disc overlaps the box. Touching is not overlap.
    #[must_use]
    pub fn overlaps_aabb(self, aabb: Aabb2) -> bool {
        let (min, max) = (aabb.min(), aabb.max());
        let nearest =
            Vec2::new(self.center.x.max(min.x).min(max.x), self.center.y.max(min.y).min(max.y));
        // A disc of radius 0 has no inside of its own, but may lie inside the box.
        self.overlaps(Self::new(nearest, 0.0))
            || (self.radius == 0.0 && aabb.overlaps(Aabb2::from_corners(self.center, self.center)))
    }
}
