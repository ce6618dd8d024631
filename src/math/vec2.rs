use super::angle::round_angle;
use super::exact::product;
use super::{approx_eq, lerp};

/// A point or an offset in the plane.
///
/// ```
/// use game_math_lab::math::{Dir2, Vec2};
///
/// let velocity = Vec2::new(3.0, 2.0);
/// let slope = Dir2::new(Vec2::new(1.0, 1.0))?;
/// assert_eq!(velocity.project_onto(slope), Vec2::new(2.5, 2.5));
/// assert_eq!(velocity.reject_from(slope), Vec2::new(0.5, -0.5));
/// # Ok::<(), game_math_lab::math::DirError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vec2 {
    /// The first component.
    pub x: f32,
    /// The second component.
    pub y: f32,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// One unit along +X.
    pub const X: Self = Self::new(1.0, 0.0);
    /// One unit along +Y.
    pub const Y: Self = Self::new(0.0, 1.0);

    /// The vector with these components.
    #[must_use]
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The vector with the components `[x, y]`.
    #[must_use]
    #[inline]
    pub const fn from_array([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }

    /// The components as `[x, y]`.
    #[must_use]
    #[inline]
    pub const fn to_array(self) -> [f32; 2] {
        [self.x, self.y]
    }

    /// Whether no component is infinite or NaN.
    #[must_use]
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The dot product: positive when the two point the same way.
    #[must_use]
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The 2D cross product: positive when `other` lies a positive turn from `self`.
    #[must_use]
    #[inline]
    #[doc(alias = "cross")]
    pub fn perp_dot(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// This vector turned a quarter turn from +X toward +Y.
    #[must_use]
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The squared length. It overflows past a length of 1.8e19 and underflows below 1.1e-19.
    #[must_use]
    #[inline]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// The length, also where its square is too large or too small for an `f32`.
    #[must_use]
    #[inline]
    pub fn length(self) -> f32 {
        let squared = self.length_squared();
        if squared.is_normal() { squared.sqrt() } else { self.wide_dot(self).sqrt() as f32 }
    }

    /// The distance between two points.
    #[must_use]
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// [`lerp`] of each component.
    #[must_use]
    #[inline]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self::new(lerp(self.x, other.x, t), lerp(self.y, other.y, t))
    }

    /// The part of this vector along an axis of any length, or zero for a zero axis.
    #[must_use]
    pub fn project_onto_or_zero(self, axis: Self) -> Self {
        if axis == Self::ZERO {
            return Self::ZERO;
        }
        let scale = self.wide_dot(axis) / axis.wide_dot(axis);
        Self::narrow(axis.wide().map(|component| component * scale))
    }

    /// This vector turned by `angle` radians from +X toward +Y.
    #[must_use]
    #[inline]
    pub fn rotate_by(self, angle: f32) -> Self {
        let ((sin, cos), [x, y]) = (libm::sincos(f64::from(angle)), self.wide());
        Self::narrow([x * cos - y * sin, x * sin + y * cos])
    }

    /// The turn from this vector to `other`, in (-π, π]; `None` if either is zero.
    ///
    /// Its absolute value is the unsigned angle.
    ///
    /// ```
    /// use game_math_lab::math::Vec2;
    ///
    /// let aim = Vec2::new(2.0, 3.0);
    /// assert_eq!(aim.angle_to(aim), Some(0.0)); // acos of the dot product gives NaN
    /// assert_eq!((-Vec2::X).angle_to(Vec2::X), Some(std::f32::consts::PI));
    /// ```
    #[must_use]
    #[inline]
    pub fn angle_to(self, other: Self) -> Option<f32> {
        (self != Self::ZERO && other != Self::ZERO)
            .then(|| round_angle(libm::atan2(self.wide_cross(other), self.wide_dot(other))))
    }

    /// Whether [`approx_eq`] holds for each component.
    #[must_use]
    pub fn approx_eq(self, other: Self, abs: f32, rel: f32) -> bool {
        approx_eq(self.x, other.x, abs, rel) && approx_eq(self.y, other.y, abs, rel)
    }

    #[inline]
    pub(super) fn wide(self) -> [f64; 2] {
        [f64::from(self.x), f64::from(self.y)]
    }

    #[inline]
    pub(super) fn narrow([x, y]: [f64; 2]) -> Self {
        Self::new(x as f32, y as f32)
    }

    #[inline]
    pub(super) fn wide_dot(self, other: Self) -> f64 {
        product(self.x, other.x) + product(self.y, other.y)
    }

    #[inline]
    pub(super) fn wide_cross(self, other: Self) -> f64 {
        product(self.x, other.y) - product(self.y, other.x)
    }

    pub(super) fn wide_distance(self, other: Self) -> f64 {
        let ([ax, ay], [bx, by]) = (self.wide(), other.wide());
        libm::hypot(bx - ax, by - ay)
    }
}
