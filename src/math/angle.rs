//! Angles on a circle. Every result is in (-π, π].

use std::f32::consts::PI;

/// Rounds an angle in [-π, π] to `f32`. Both ends name one direction, and +π stands for it.
#[inline]
pub(super) fn round_angle(angle: f64) -> f32 {
    if angle as f32 == -PI { PI } else { angle as f32 }
}

fn wrap_wide(angle: f64) -> f64 {
    if (angle as f32).abs() <= PI {
        return angle;
    }
    // Sine and cosine reduce by the true 2π, where `%` would lose a little on every turn.
    libm::atan2(libm::sin(angle), libm::cos(angle))
}

fn short_way(from: f32, to: f32) -> f64 {
    let (from, to) = (f64::from(from), f64::from(to));
    // Wrapping first keeps a small angle beside a huge one, but would blur an exact half turn.
    let is_direct = ((to - from) as f32).abs() <= PI;
    let turn = if is_direct { to - from } else { wrap_wide(wrap_wide(to) - wrap_wide(from)) };
    if round_angle(turn) == PI { turn.abs() } else { turn }
}

/// The same direction as `angle`, in (-π, π].
///
/// ```
/// use std::f32::consts::PI;
///
/// assert_eq!(game_math_lab::math::wrap_angle(-PI), PI);
/// ```
#[must_use]
pub fn wrap_angle(angle: f32) -> f32 {
    round_angle(wrap_wide(f64::from(angle)))
}

/// The shortest turn that leads from `from` to `to`. Half a turn is +π.
///
/// ```
/// let turn = game_math_lab::math::angle_difference(359f32.to_radians(), 1f32.to_radians());
/// assert!((turn.to_degrees() - 2.0).abs() < 1e-4);
/// ```
#[must_use]
pub fn angle_difference(from: f32, to: f32) -> f32 {
    round_angle(short_way(from, to))
}

/// The angle `t` of the short way from `from` to `to`.
///
/// ```
/// let middle = game_math_lab::math::lerp_angle(350f32.to_radians(), 10f32.to_radians(), 0.5);
/// assert!(middle.abs() < 1e-6);
/// ```
#[must_use]
pub fn lerp_angle(from: f32, to: f32, t: f32) -> f32 {
    if t == 1.0 {
        return wrap_angle(to);
    }
    round_angle(wrap_wide(wrap_wide(f64::from(from)) + short_way(from, to) * f64::from(t)))
}

/// Turns `from` the short way toward `to` by at most `max_turn`, and stops exactly there.
/// A negative `max_turn` does not turn it.
///
/// ```
/// assert_eq!(game_math_lab::math::turn_toward(0.0, -1.0, 0.25), -0.25);
/// ```
#[must_use]
pub fn turn_toward(from: f32, to: f32, max_turn: f32) -> f32 {
    let (turn, limit) = (short_way(from, to), f64::from(max_turn).clamp(0.0, f64::INFINITY));
    if turn.abs() <= limit {
        return wrap_angle(to);
    }
    round_angle(wrap_wide(wrap_wide(f64::from(from)) + limit * turn.signum()))
}
