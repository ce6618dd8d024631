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

    /// The matrix with these entries, a column at a time.
    #[must_use]
    #[inline]
    pub const fn from_cols_array(&[a, b, c, d]: &[f32; 4]) -> Self {
        Self { x_axis: Vec2::new(a, b), y_axis: Vec2::new(c, d) }
    }

    /// The entries, a column at a time.
    #[must_use]
    #[inline]
    pub const fn to_cols_array(self) -> [f32; 4] {
        [self.x_axis.x, self.x_axis.y, self.y_axis.x, self.y_axis.y]
    }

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

    /// The inverse; `None` if the matrix is exactly singular or an entry would not be finite.
    ///
    /// There is no threshold, so a small scale is not mistaken for a singular matrix.
    ///
    /// ```
    /// use game_math_lab::math::{Mat2, Vec2};
    ///
    /// let tiny = Mat2 { x_axis: Vec2::X * 1e-30, y_axis: Vec2::Y * 1e-30 };
    /// assert_eq!(tiny.determinant(), 0.0); // it underflows
    /// assert!(tiny.try_inverse().is_some());
    /// ```
    #[must_use]
    #[inline]
    pub fn try_inverse(self) -> Option<Self> {
        let determinant = self.x_axis.wide_cross(self.y_axis);
        let ([a, b], [c, d]) = (self.x_axis.wide(), self.y_axis.wide());
        let column = |x: f64, y: f64| Vec2::narrow([x / determinant, y / determinant]);
        let (x_axis, y_axis) = (column(d, -b), column(-c, a));
        (x_axis.is_finite() && y_axis.is_finite()).then_some(Self { x_axis, y_axis })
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
