use super::Vec3;

/// A box in space with sides along the axes. Casts need its corners to be finite.
///
/// ```
/// use game_math_lab::math::{Aabb3, Vec3};
///
/// let room = Aabb3::from_corners(Vec3::new(4.0, 3.0, 2.0), Vec3::ZERO);
/// assert_eq!(room.center(), Vec3::new(2.0, 1.5, 1.0));
/// assert!(room.contains(Vec3::X)); // on an edge
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb3 {
    min: Vec3,
    max: Vec3,
}

impl Aabb3 {
    /// The box between two opposite corners, in either order.
    #[must_use]
    #[inline]
    pub fn from_corners(a: Vec3, b: Vec3) -> Self {
        // Not `min` and `max`, whose choice between two zeros differs by CPU.
        let sorted = |a: f32, b: f32| if b < a { (b, a) } else { (a, b) };
        let (x, y, z) = (sorted(a.x, b.x), sorted(a.y, b.y), sorted(a.z, b.z));
        Self { min: Vec3::new(x.0, y.0, z.0), max: Vec3::new(x.1, y.1, z.1) }
    }

    /// The corner with the smallest coordinates.
    #[must_use]
    pub const fn min(self) -> Vec3 {
        self.min
    }

    /// The corner with the largest coordinates.
    #[must_use]
    pub const fn max(self) -> Vec3 {
        self.max
    }

    /// The middle.
    #[must_use]
    pub fn center(self) -> Vec3 {
        self.min.lerp(self.max, 0.5)
    }

    /// The length of the sides along each axis.
    #[must_use]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Whether `point` is inside or on the surface.
    #[must_use]
    pub fn contains(self, point: Vec3) -> bool {
        (self.min.x..=self.max.x).contains(&point.x)
            && (self.min.y..=self.max.y).contains(&point.y)
            && (self.min.z..=self.max.z).contains(&point.z)
    }
}
