use std::ops::Mul;

use super::{Dir2, Mat2, Vec2, YAxis};

/// Where something stands in the plane and which way it faces. Its local +X is forward.
///
/// `parent * child` places `child`, which is given in the parent's coordinates, in the world.
///
/// ```
/// use game_math_lab::math::{Dir2, Transform2, Vec2};
///
/// let ship = Transform2::new(Vec2::new(10.0, 5.0), Dir2::Y);
/// let muzzle = Vec2::new(2.0, 0.0);
/// assert_eq!(ship.to_world(muzzle), Vec2::new(10.0, 7.0));
/// assert_eq!(ship.to_local(Vec2::new(10.0, 7.0)), muzzle);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Transform2 {
    /// The local origin, in the world.
    pub position: Vec2,
    /// The local +X axis, in the world.
    pub forward: Dir2,
}

impl Transform2 {
    /// A transform that rotates first and then moves to `position`.
    #[must_use]
    pub const fn new(position: Vec2, forward: Dir2) -> Self {
        Self { position, forward }
    }

    /// The direction to its right, as the viewer sees it.
    #[must_use]
    pub fn right(self, y_axis: YAxis) -> Dir2 {
        self.forward.right(y_axis)
    }

    /// The rotation alone, which is what moves a direction.
    #[must_use]
    #[inline]
    pub fn rotation(self) -> Mat2 {
        let x_axis = self.forward.as_vec2();
        Mat2 { x_axis, y_axis: x_axis.perp() }
    }

    /// A local point in world coordinates.
    #[must_use]
    #[inline]
    pub fn to_world(self, local: Vec2) -> Vec2 {
        self.rotation() * local + self.position
    }

    /// A world point in local coordinates.
    #[must_use]
    #[inline]
    pub fn to_local(self, world: Vec2) -> Vec2 {
        self.rotation().transpose() * (world - self.position)
    }

    /// The transform that undoes this one: where the world stands, in local coordinates.
    ///
    /// ```
    /// use game_math_lab::math::{Dir2, Transform2, Vec2};
    ///
    /// let ship = Transform2::new(Vec2::new(10.0, 5.0), Dir2::Y);
    /// let turret = Transform2::new(Vec2::new(2.0, 0.0), Dir2::Y);
    /// assert_eq!(ship * turret, Transform2::new(Vec2::new(10.0, 7.0), -Dir2::X));
    /// assert_eq!(ship.inverse() * (ship * turret), turret);
    /// ```
    #[must_use]
    #[inline]
    pub fn inverse(self) -> Self {
        Self::turned(self.to_local(Vec2::ZERO), self.rotation().transpose().x_axis)
    }

    /// `forward` has length 1 up to rounding, which must not add up over a chain of transforms.
    #[inline]
    fn turned(position: Vec2, forward: Vec2) -> Self {
        Self::new(position, Dir2::restore(forward).unwrap_or(Dir2::X))
    }
}

impl Mul for Transform2 {
    type Output = Self;
    #[inline]
    fn mul(self, first: Self) -> Self {
        Self::turned(self.to_world(first.position), self.rotation() * first.forward.as_vec2())
    }
}
