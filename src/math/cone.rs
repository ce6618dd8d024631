use std::fmt;

use super::{Dir2, Vec2};

/// Why [`VisionCone::try_new`] made no cone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ConeError {
    /// A coordinate of the eye is infinite or NaN.
    Eye,
    /// The half angle is negative or NaN.
    HalfAngle,
    /// The range is negative or NaN.
    Range,
}

impl fmt::Display for ConeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Eye => "the eye of a vision cone must be finite",
            Self::HalfAngle => "the half angle of a vision cone must be 0 or more",
            Self::Range => "the range of a vision cone must be 0 or more",
        })
    }
}

impl std::error::Error for ConeError {}

/// What an eye can see: everything within a range and within a half angle of its facing.
///
/// Exactly at the range or on the edge counts as seen, and so does a target at the eye itself
/// (a squared distance under 1e-8).
///
/// ```
/// use game_math_lab::math::{Dir2, Vec2, VisionCone};
///
/// let guard = VisionCone::new(Vec2::new(100.0, 0.0), Dir2::X, 0.8, 50.0).unwrap();
/// let mut seen = [false; 2];
/// guard.sees_each(&[Vec2::new(120.0, 5.0), Vec2::new(95.0, 0.0)], &mut seen);
/// assert_eq!(seen, [true, false]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct VisionCone {
    /// As given, because the half angle cannot be worked out again from `edge`.
    #[cfg(feature = "serde")]
    pub(super) arguments: (Vec2, Dir2, f32, f32),
    eye: [f64; 2],
    facing: [f64; 2],
    range_squared: f64,
    /// cos × |cos| of the half angle, times the facing's squared length.
    edge: f64,
}

impl PartialEq for VisionCone {
    fn eq(&self, other: &Self) -> bool {
        let outline = |cone: &Self| (cone.eye, cone.facing, cone.range_squared, cone.edge);
        outline(self) == outline(other)
    }
}

/// Radians added to the half angle, to make up for rounding the angle and the facing to `f32`.
const EDGE_ALLOWANCE: f64 = 3e-7;
const AT_THE_EYE_SQUARED: f64 = 1e-8;
/// How many targets are tested again in `f64` when `f32` cannot decide one of them.
const BATCH: usize = 128;

impl VisionCone {
    /// [`try_new`](Self::try_new), without the reason for a failure.
    #[must_use]
    pub fn new(eye: Vec2, facing: Dir2, half_angle: f32, range: f32) -> Option<Self> {
        Self::try_new(eye, facing, half_angle, range).ok()
    }

    /// A cone that reaches `half_angle` radians to each side; π or more sees all round.
    ///
    /// # Errors
    ///
    /// If `eye` is not finite, or `half_angle` or `range` is negative or NaN.
    ///
    /// ```
    /// use game_math_lab::math::{ConeError, Dir2, Vec2, VisionCone};
    ///
    /// assert_eq!(VisionCone::try_new(Vec2::ZERO, Dir2::X, 0.8, -1.0), Err(ConeError::Range));
    /// ```
    pub fn try_new(
        eye: Vec2,
        facing: Dir2,
        half_angle: f32,
        range: f32,
    ) -> Result<Self, ConeError> {
        eye.is_finite().then_some(()).ok_or(ConeError::Eye)?;
        (half_angle >= 0.0).then_some(()).ok_or(ConeError::HalfAngle)?;
        (range >= 0.0).then_some(()).ok_or(ConeError::Range)?;
        let ahead = facing.as_vec2();
        let half = f64::from(half_angle) + EDGE_ALLOWANCE;
        let cosine = if half < std::f64::consts::PI { libm::cos(half) } else { -2.0 };
        Ok(Self {
            #[cfg(feature = "serde")]
            arguments: (eye, facing, half_angle, range),
            eye: eye.wide(),
            facing: ahead.wide(),
            range_squared: f64::from(range) * f64::from(range),
            edge: cosine * cosine.abs() * ahead.wide_dot(ahead),
        })
    }

    /// Whether `target` is seen.
    #[must_use]
    #[inline]
    pub fn sees(&self, target: Vec2) -> bool {
        let (x, y) = (f64::from(target.x) - self.eye[0], f64::from(target.y) - self.eye[1]);
        let distance_squared = x * x + y * y;
        let ahead = self.facing[0] * x + self.facing[1] * y;
        // ahead ≥ cosine × distance, with both sides squared and their signs kept: no square root.
        let within_angle = ahead * ahead.abs() >= self.edge * distance_squared;
        (distance_squared <= self.range_squared)
            & ((distance_squared < AT_THE_EYE_SQUARED) | within_angle)
    }

    /// [`sees`](Self::sees) for a crowd: sets `seen[i]` for each `targets[i]`.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn sees_each(&self, targets: &[Vec2], seen: &mut [bool]) {
        assert_eq!(targets.len(), seen.len(), "`seen` needs one place for each target");
        for (targets, seen) in targets.chunks(BATCH).zip(seen.chunks_mut(BATCH)) {
            if !self.settle_in_f32(targets, seen) {
                seen.iter_mut().zip(targets).for_each(|(seen, &target)| *seen = self.sees(target));
            }
        }
    }

    /// Answers in `f32`, which fits twice the targets in a register. False if any of them is so
    /// close to the cone's outline, or so far out, that rounding may have decided.
    fn settle_in_f32(&self, targets: &[Vec2], seen: &mut [bool]) -> bool {
        let eye = Vec2::new(self.eye[0] as f32, self.eye[1] as f32);
        // Scaled down, so that nothing overflows before the squared distance does.
        let facing = Vec2::new(self.facing[0] as f32, self.facing[1] as f32) * 0.25;
        let edge = self.edge as f32 * 0.0625;
        let range_squared = (self.range_squared as f32).min(f32::MAX);
        let mut is_settled = true;
        for (seen, &target) in seen.iter_mut().zip(targets) {
            let offset = target - eye;
            let (distance_squared, ahead) = (offset.dot(offset), facing.dot(offset));
            let within_angle = ahead * ahead.abs() - edge * distance_squared;
            let within_range = range_squared - distance_squared;
            let slack = if within_angle < within_range { within_angle } else { within_range };
            *seen = slack > 0.0;
            // Rounding moves the slack by under 3e-7 of the squared distance. The constant term
            // is more than the slack of any target at the eye.
            is_settled &= slack.abs() > 1e-6 * distance_squared + 2e-8;
        }
        is_settled
    }
}
