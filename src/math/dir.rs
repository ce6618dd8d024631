//! Vectors that are guaranteed to have length 1.

use std::fmt;
use std::ops::{Div, Mul, Neg};

use super::angle::round_angle;
use super::{Side, Vec2, Vec3, YAxis};

/// Why a vector has no direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum DirError {
    /// Every component is zero.
    Zero,
    /// A component is infinite or NaN.
    NotFinite,
}

impl fmt::Display for DirError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Zero => "a zero vector has no direction",
            Self::NotFinite => "a vector that is not finite has no direction",
        })
    }
}

impl std::error::Error for DirError {}

/// A direction in the plane: a vector of length 1.
///
/// ```
/// use game_math_lab::math::{Dir2, DirError, Vec2};
///
/// assert_eq!(Dir2::new(Vec2::new(3e20, 0.0)), Ok(Dir2::X));
/// assert_eq!(Dir2::new(Vec2::ZERO), Err(DirError::Zero));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(into = "Vec2"))]
pub struct Dir2(Vec2);

/// A direction in space: a vector of length 1.
///
/// ```
/// use game_math_lab::math::{Dir3, Vec3};
///
/// assert_eq!(Dir3::new(Vec3::new(0.0, 0.0, 1e-40)), Ok(Dir3::Z));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(into = "Vec3"))]
pub struct Dir3(Vec3);

/// Divides by the largest component, so that the squared length is a normal float again.
#[cold]
fn rescaled<V: Div<f32, Output = V>>(vector: V, components: &[f32]) -> Result<V, DirError> {
    if !components.iter().all(|component| component.is_finite()) {
        return Err(DirError::NotFinite);
    }
    let largest = components.iter().fold(0.0, |largest, component| component.abs().max(largest));
    if largest == 0.0 { Err(DirError::Zero) } else { Ok(vector / largest) }
}

macro_rules! direction {
    ($direction:ident, $vector:ident, $as_vector:ident) => {
        impl $direction {
            /// Along +X.
            pub const X: Self = Self($vector::X);
            /// Along +Y.
            pub const Y: Self = Self($vector::Y);

            /// The direction of `vector`, however tiny or huge it is.
            ///
            /// # Errors
            ///
            /// If `vector` is zero or not finite.
            #[inline]
            pub fn new(vector: $vector) -> Result<Self, DirError> {
                let squared = vector.length_squared();
                if squared.is_normal() {
                    return Ok(Self(vector / squared.sqrt()));
                }
                let vector = rescaled(vector, &vector.to_array())?;
                Ok(Self(vector / vector.length()))
            }

            /// As [`Self::new`], but a vector that already has length 1 keeps its bits. Normalising
            /// twice can move the last bit, and a restored game would drift.
            #[inline]
            pub(super) fn restore(vector: $vector) -> Result<Self, DirError> {
                let is_unit = (vector.length_squared() - 1.0).abs() <= 4.0 * f32::EPSILON;
                if is_unit { Ok(Self(vector)) } else { Self::new(vector) }
            }

            /// The unit vector.
            #[must_use]
            #[inline]
            pub const fn $as_vector(self) -> $vector {
                self.0
            }
        }

        impl TryFrom<$vector> for $direction {
            type Error = DirError;
            fn try_from(vector: $vector) -> Result<Self, DirError> {
                Self::new(vector)
            }
        }

        /// Reads a vector as [`Self::new`] does, but a saved direction comes back bit for bit.
        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $direction {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Self::restore($vector::deserialize(from)?).map_err(serde::de::Error::custom)
            }
        }

        impl From<$direction> for $vector {
            #[inline]
            fn from(direction: $direction) -> Self {
                direction.0
            }
        }

        impl Neg for $direction {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl Mul<f32> for $direction {
            type Output = $vector;
            #[inline]
            fn mul(self, length: f32) -> $vector {
                self.0 * length
            }
        }
    };
}

direction!(Dir2, Vec2, as_vec2);
direction!(Dir3, Vec3, as_vec3);

impl Dir3 {
    /// Along +Z.
    pub const Z: Self = Self(Vec3::Z);
}

impl Dir2 {
    /// The direction `angle` radians from +X toward +Y; `None` if the angle is not finite.
    #[must_use]
    pub fn from_angle(angle: f32) -> Option<Self> {
        angle.is_finite().then(|| Self(Vec2::X.rotate_by(angle)))
    }

    /// The angle from +X, in (-π, π].
    #[must_use]
    pub fn to_angle(self) -> f32 {
        let [x, y] = self.0.wide();
        round_angle(libm::atan2(y, x))
    }

    /// The direction to the right of someone who faces this way, as the viewer sees it.
    #[must_use]
    pub fn right(self, y_axis: YAxis) -> Self {
        match y_axis {
            YAxis::Up => Self(-self.0.perp()),
            YAxis::Down => Self(self.0.perp()),
        }
    }

    /// Which side `offset` lies on. Within `dead_zone` of the line of sight, in the offset's
    /// units, it is [`Side::Straight`], ahead or behind.
    ///
    /// ```
    /// use game_math_lab::math::{Dir2, Side, Vec2, YAxis};
    ///
    /// assert_eq!(Dir2::X.side(Vec2::Y, 1e-4, YAxis::Up), Side::Left);
    /// assert_eq!(Dir2::X.side(Vec2::Y, 1e-4, YAxis::Down), Side::Right);
    /// ```
    #[must_use]
    pub fn side(self, offset: Vec2, dead_zone: f32, y_axis: YAxis) -> Side {
        let rightward = self.right(y_axis).0.wide_dot(offset);
        if rightward > f64::from(dead_zone) {
            Side::Right
        } else if rightward < -f64::from(dead_zone) {
            Side::Left
        } else {
            Side::Straight
        }
    }
}
