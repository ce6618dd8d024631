//! Replacements for the functions of std whose last bits differ by platform.
//!
//! Each is computed in `f64` by the pinned `libm` and rounded once. Zeros, infinities and inputs
//! outside the domain give what std gives.

/// The sign and payload of a NaN differ by CPU, so every NaN becomes this one.
const NAN: f32 = f32::from_bits(0x7fc0_0000);

#[inline]
fn narrow(value: f64) -> f32 {
    if value.is_nan() { NAN } else { value as f32 }
}

/// The sine of `angle` radians, with the same bits on every platform. It is accurate at any size.
///
/// ```
/// assert_eq!(game_math_lab::math::sin(1e10), -0.48750603);
/// ```
#[must_use]
#[inline]
pub fn sin(angle: f32) -> f32 {
    narrow(libm::sin(angle.into()))
}

/// The cosine of `angle` radians, with the same bits on every platform. It is accurate at any size.
#[must_use]
#[inline]
pub fn cos(angle: f32) -> f32 {
    narrow(libm::cos(angle.into()))
}

/// The angle in [0, π] that has this cosine, with the same bits on every platform.
///
/// NaN outside -1 to 1, where the dot product of two unit vectors can land. For the angle between
/// vectors, use [`Vec2::angle_to`](super::Vec2::angle_to) or
/// [`Vec3::angle_between`](super::Vec3::angle_between).
#[must_use]
#[inline]
pub fn acos(cosine: f32) -> f32 {
    narrow(libm::acos(cosine.into()))
}

/// The angle of the point (`x`, `y`) from +X, in [-π, π], with the same bits on every platform.
///
/// ```
/// assert_eq!(game_math_lab::math::atan2(1.0, 0.0), std::f32::consts::FRAC_PI_2);
/// ```
#[must_use]
#[inline]
pub fn atan2(y: f32, x: f32) -> f32 {
    narrow(libm::atan2(y.into(), x.into()))
}

/// The square root, with the same bits on every platform. NaN for a negative number.
#[must_use]
#[inline]
pub fn sqrt(value: f32) -> f32 {
    if value >= 0.0 { value.sqrt() } else { NAN }
}

/// e to the power of `exponent`, with the same bits on every platform.
#[must_use]
#[inline]
pub fn exp(exponent: f32) -> f32 {
    narrow(libm::exp(exponent.into()))
}

/// `base` to the power of `exponent`, with the same bits on every platform.
///
/// NaN for a negative base, unless the exponent is a whole number.
///
/// ```
/// assert_eq!(game_math_lab::math::pow(-2.0, 3.0), -8.0);
/// ```
#[must_use]
#[inline]
pub fn pow(base: f32, exponent: f32) -> f32 {
    narrow(libm::pow(base.into(), exponent.into()))
}
