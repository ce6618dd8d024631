use super::exact::sum_of_products;
use super::wide::{cross, norm};
use super::{approx_eq, lerp};

/// A point or an offset in right-handed space.
///
/// ```
/// use game_math_lab::math::Vec3;
///
/// assert_eq!(Vec3::X.cross(Vec3::Y), Vec3::Z);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vec3 {
    /// The first component.
    pub x: f32,
    /// The second component.
    pub y: f32,
    /// The third component.
    pub z: f32,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// One unit along +X.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// One unit along +Y.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// One unit along +Z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// The vector with these components.
    #[must_use]
    #[inline]
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// The vector with the components `[x, y, z]`.
    #[must_use]
    #[inline]
    pub const fn from_array([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }

    /// The components as `[x, y, z]`.
    #[must_use]
    #[inline]
    pub const fn to_array(self) -> [f32; 3] {
        [self.x, self.y, self.z]
    }

    /// Whether no component is infinite or NaN.
    #[must_use]
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }

    /// The dot product, summed from x to z.
    #[must_use]
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The cross product: at right angles to both, by the right-hand rule.
    #[must_use]
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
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
        Self::new(lerp(self.x, other.x, t), lerp(self.y, other.y, t), lerp(self.z, other.z, t))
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

    /// The angle between the two, in [0, π]; `None` if either is zero.
    ///
    /// ```
    /// use game_math_lab::math::Vec3;
    ///
    /// let almost_x = Vec3::new(1.0, 1e-5, 0.0);
    /// assert_eq!(Vec3::X.angle_between(almost_x), Some(1e-5)); // acos of the dot product gives 0
    /// ```
    #[must_use]
    #[inline]
    pub fn angle_between(self, other: Self) -> Option<f32> {
        (self != Self::ZERO && other != Self::ZERO).then(|| {
            libm::atan2(norm(cross(self.wide(), other.wide())), self.wide_dot(other)) as f32
        })
    }

    /// Whether [`approx_eq`] holds for each component.
    #[must_use]
    pub fn approx_eq(self, other: Self, abs: f32, rel: f32) -> bool {
        self.to_array().into_iter().zip(other.to_array()).all(|(a, b)| approx_eq(a, b, abs, rel))
    }

    #[inline]
    pub(super) fn wide(self) -> [f64; 3] {
        [f64::from(self.x), f64::from(self.y), f64::from(self.z)]
    }

    #[inline]
    pub(super) fn narrow([x, y, z]: [f64; 3]) -> Self {
        Self::new(x as f32, y as f32, z as f32)
    }

    #[inline]
    pub(super) fn wide_dot(self, other: Self) -> f64 {
        let ([ax, ay, az], [bx, by, bz]) = (self.wide(), other.wide());
        sum_of_products([(ax, bx), (ay, by), (az, bz)])
    }
}
