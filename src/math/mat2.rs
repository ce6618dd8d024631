use std::ops::Mul;

use super::Vec2;

/// A 2×2 matrix. Its columns are where the X and Y axes end up.
///
/// ```
/// use game_math_lab::math::{Mat2, Vec2};
///
/// let turn = Mat2::from_angle(0.5);
/// assert_eq!(turn * Vec2::X, turn.x_axis);
/// assert!((turn.transpose() * turn.x_axis).approx_eq(Vec2::X, 1e-6, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mat2 {
    /// The first column.
    pub x_axis: Vec2,
    /// The second column.
    pub y_axis: Vec2,
}

impl Mat2 {
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self { x_axis: Vec2::X, y_axis: Vec2::Y };

    /// A rotation by `angle` radians from +X toward +Y.
    #[must_use]
    pub fn from_angle(angle: f32) -> Self {
        let x_axis = Vec2::X.rotate_by(angle);
        Self { x_axis, y_axis: x_axis.perp() }
    }

    /// Rows and columns swapped. For a rotation this is the inverse.
    #[must_use]
    #[inline]
    pub fn transpose(self) -> Self {
        Self {
            x_axis: Vec2::new(self.x_axis.x, self.y_axis.x),
            y_axis: Vec2::new(self.x_axis.y, self.y_axis.y),
        }
    }

    /// The factor by which areas grow; negative for a mirror image.
    #[must_use]
    #[inline]
    pub fn determinant(self) -> f32 {
        self.x_axis.perp_dot(self.y_axis)
    }
}

impl Mul<Vec2> for Mat2 {
    type Output = Vec2;
    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        self.x_axis * vector.x + self.y_axis * vector.y
    }
}

impl Mul for Mat2 {
    type Output = Self;
    #[inline]
    fn mul(self, first: Self) -> Self {
        Self { x_axis: self * first.x_axis, y_axis: self * first.y_axis }
    }
}
