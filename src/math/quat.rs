use std::array::from_fn;
use std::ops::{Mul, Neg};

use super::exact::sum_of_products;
use super::wide::{cross, norm, unit};
use super::{Dir3, Vec3};

/// A rotation in space. `a * b` applies `b` first, and `q * vector` rotates a vector.
///
/// Every multiple of a quaternion, `-q` included, is the same rotation, so one that has drifted
/// from length 1 still rotates without scaling. The zero quaternion acts as [`Quat::IDENTITY`],
/// except in the product of two quaternions, which is plain arithmetic.
///
/// ```
/// use game_math_lab::math::{Dir3, Quat, Vec3};
///
/// let quarter = Quat::from_axis_angle(Dir3::Z, std::f32::consts::FRAC_PI_2);
/// assert!((quarter * Vec3::X).approx_eq(Vec3::Y, 1e-6, 0.0));
/// assert_eq!(quarter.angle_between(-quarter), 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Quat {
    /// The axis's x times the sine of half the angle.
    pub x: f32,
    /// The axis's y times the sine of half the angle.
    pub y: f32,
    /// The axis's z times the sine of half the angle.
    pub z: f32,
    /// The cosine of half the angle.
    pub w: f32,
}

type Wide = [f64; 4];

impl Quat {
    /// No rotation.
    pub const IDENTITY: Self = Self::from_xyzw(0.0, 0.0, 0.0, 1.0);

    /// The quaternion with these components, as given.
    #[must_use]
    #[inline]
    pub const fn from_xyzw(x: f32, y: f32, z: f32, w: f32) -> Self {
        Self { x, y, z, w }
    }

    /// The quaternion with the components `[x, y, z, w]`, as given.
    #[must_use]
    #[inline]
    pub const fn from_array([x, y, z, w]: [f32; 4]) -> Self {
        Self { x, y, z, w }
    }

    /// The components as `[x, y, z, w]`.
    #[must_use]
    #[inline]
    pub const fn to_array(self) -> [f32; 4] {
        [self.x, self.y, self.z, self.w]
    }

    /// A turn of `angle` radians about `axis`, by the right-hand rule.
    #[must_use]
    pub fn from_axis_angle(axis: Dir3, angle: f32) -> Self {
        let (sin, cos) = libm::sincos(f64::from(angle) / 2.0);
        let [x, y, z] = axis.as_vec3().wide();
        Self::narrow([x * sin, y * sin, z * sin, cos])
    }

    /// The shortest rotation that points `from` along `to`; `None` if either has no direction.
    ///
    /// Opposite vectors give a half turn about an axis at right angles to them.
    ///
    /// ```
    /// use game_math_lab::math::{Quat, Vec3};
    ///
    /// let flip = Quat::from_rotation_arc(Vec3::Y, -Vec3::Y).unwrap();
    /// assert_eq!(flip * Vec3::Y, -Vec3::Y);
    /// ```
    #[must_use]
    pub fn from_rotation_arc(from: Vec3, to: Vec3) -> Option<Self> {
        Dir3::new(from).and(Dir3::new(to)).ok()?;
        let axis = cross(from.wide(), to.wide());
        let (sine, cosine) = (norm(axis), from.wide_dot(to));
        let lengths = norm(from.wide()) * norm(to.wide());
        let ([x, y, z], w) = if cosine >= 0.0 {
            (axis, lengths + cosine)
        } else if sine > 0.0 {
            // The same w, in a form that does not cancel when the two are nearly opposite.
            (axis, sine * sine / (lengths - cosine))
        } else {
            let across = if from.x.abs() > from.y.abs() { Vec3::Y } else { Vec3::X };
            (cross(from.wide(), across.wide()), 0.0)
        };
        Some(Self::narrow(unit([x, y, z, w])))
    }

    /// The dot product, summed from x to w. It is negative when `-other` is the nearer of the two
    /// quaternions for that rotation.
    #[must_use]
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z + self.w * other.w
    }

    /// The length, which is 1 until rounding makes it drift.
    #[must_use]
    pub fn length(self) -> f32 {
        norm(self.to_array().map(f64::from)) as f32
    }

    /// The same rotation at length 1; the identity for the zero quaternion.
    #[must_use]
    pub fn normalize_or_identity(self) -> Self {
        Self::narrow(unit(self.wide()))
    }

    /// The opposite rotation.
    #[must_use]
    #[inline]
    pub fn conjugate(self) -> Self {
        Self::from_xyzw(-self.x, -self.y, -self.z, self.w)
    }

    /// The angle of the shortest rotation between the two, in [0, π].
    #[must_use]
    pub fn angle_between(self, other: Self) -> f32 {
        // The parts of conjugate(a) × b. Their arctangent keeps the small angles that acos loses.
        let ([ax, ay, az, aw], [bx, by, bz, bw]) = (self.wide(), other.wide());
        let sine = norm([
            sum_of_products([(aw, bx), (-ax, bw), (-ay, bz), (az, by)]),
            sum_of_products([(aw, by), (-ay, bw), (-az, bx), (ax, bz)]),
            sum_of_products([(aw, bz), (-az, bw), (-ax, by), (ay, bx)]),
        ]);
        (2.0 * libm::atan2(sine, self.wide_dot(other).abs())) as f32
    }

    /// The rotation `t` of the short way to `other`, at constant angular speed.
    #[must_use]
    #[inline]
    pub fn slerp(self, other: Self, t: f32) -> Self {
        let (a, b) = self.short_arc(other);
        let chord = norm::<4>(from_fn(|i| a[i] - b[i]));
        if chord == 0.0 {
            return Self::narrow(a);
        }
        let (arc, t) = (2.0 * libm::asin(chord / 2.0), f64::from(t));
        // Turning a toward its tangent stays a unit quaternion for any t.
        let cosine = libm::cos(arc);
        let tangent: Wide = unit(from_fn(|i| b[i] - a[i] * cosine));
        let (sin, cos) = libm::sincos(arc * t);
        Self::narrow(if t == 1.0 { b } else { from_fn(|i| a[i] * cos + tangent[i] * sin) })
    }

    /// The path of [`slerp`](Self::slerp) without trigonometry. It turns faster in the middle of the
    /// blend than at its ends.
    #[must_use]
    pub fn nlerp(self, other: Self, t: f32) -> Self {
        let (a, b) = self.short_arc(other);
        Self::narrow(unit(from_fn(|i| a[i] + (b[i] - a[i]) * f64::from(t))))
    }

    #[inline]
    fn short_arc(self, other: Self) -> (Wide, Wide) {
        let other = if self.wide_dot(other) < 0.0 { -other } else { other };
        (unit(self.wide()), unit(other.wide()))
    }

    #[inline]
    fn wide_dot(self, other: Self) -> f64 {
        let (a, b) = (self.wide(), other.wide());
        sum_of_products::<4>(from_fn(|i| (a[i], b[i])))
    }

    #[inline]
    pub(super) fn wide(self) -> Wide {
        let components = self.to_array();
        if components == [0.0; 4] { [0.0, 0.0, 0.0, 1.0] } else { components.map(f64::from) }
    }

    #[inline]
    pub(super) fn narrow([x, y, z, w]: Wide) -> Self {
        Self::from_xyzw(x as f32, y as f32, z as f32, w as f32)
    }
}

impl Neg for Quat {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::from_xyzw(-self.x, -self.y, -self.z, -self.w)
    }
}

impl Mul for Quat {
    type Output = Self;
    #[inline]
    fn mul(self, first: Self) -> Self {
        let (a, b) = (self, first);
        Self::from_xyzw(
            a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
            a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
            a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
        )
    }
}

impl Mul<Vec3> for Quat {
    type Output = Vec3;
    #[inline]
    fn mul(self, vector: Vec3) -> Vec3 {
        let ([x, y, z, w], vector) = (self.wide(), vector.wide());
        let once = cross([x, y, z], vector);
        let twice = cross([x, y, z], once);
        let scale = 2.0 / (x * x + y * y + z * z + w * w);
        Vec3::narrow(from_fn(|i| vector[i] + scale * (w * once[i] + twice[i])))
    }
}
