use super::Vec3;
use super::exact_space::{Offset, clearance};

/// A ball: a sphere and all inside it. Its tests are exact, and one with a negative radius is empty.
///
/// ```
/// use game_math_lab::math::{Sphere, Vec3};
///
/// assert!(Sphere::new(Vec3::ZERO, 3.0).contains(Vec3::new(1.0, 2.0, 2.0))); // on the surface
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sphere {
    /// The middle.
    pub center: Vec3,
    /// The distance from the middle to the surface.
    pub radius: f32,
}

impl Sphere {
    /// The ball of `radius` about `center`.
    #[must_use]
    pub const fn new(center: Vec3, radius: f32) -> Self {
        Self { center, radius }
    }

    /// Whether `point` is inside or on the surface.
    #[must_use]
    pub fn contains(self, point: Vec3) -> bool {
        self.radius >= 0.0 && clearance(Offset(self.center, point), self.radius) <= 0.0
    }
}
