//! Left, right and clockwise, which all swap when y points down.

use std::cmp::Ordering;

use super::Vec2;
use super::exact_points::cross_of_differences;

/// Which way +Y points for the viewer. +X always points right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum YAxis {
    /// As in mathematics: a positive cross product is a turn to the left.
    Up,
    /// As on a screen: a positive cross product is a turn to the right.
    Down,
}

/// Where something lies for someone facing a direction: see [`Dir2::side`](super::Dir2::side).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// To the left.
    Left,
    /// On the line of sight, ahead or behind.
    Straight,
    /// To the right.
    Right,
}

/// Which way three points turn for the viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Winding {
    /// In the direction that a clock's hands turn.
    Clockwise,
    /// On one line.
    Collinear,
    /// In the opposite direction.
    CounterClockwise,
}

/// The exact sign of `cross(b - a, c - a)`, with no rounding and no epsilon.
///
/// Points that are not finite give `Equal`.
///
/// ```
/// use game_math_lab::math::{Vec2, orientation};
///
/// assert!(orientation(Vec2::ZERO, Vec2::X, Vec2::new(1e30, 1e-30)).is_gt());
/// ```
#[must_use]
pub fn orientation(a: Vec2, b: Vec2, c: Vec2) -> Ordering {
    let area = cross_of_differences(a, b, a, c);
    if area.is_finite() && area != 0.0 { area.total_cmp(&0.0) } else { Ordering::Equal }
}

/// Which way the path from `a` through `b` to `c` turns, exactly.
///
/// ```
/// use game_math_lab::math::{Vec2, Winding, YAxis, winding};
///
/// assert_eq!(winding(Vec2::ZERO, Vec2::X, Vec2::Y, YAxis::Down), Winding::Clockwise);
/// ```
#[must_use]
pub fn winding(a: Vec2, b: Vec2, c: Vec2, y_axis: YAxis) -> Winding {
    match (orientation(a, b, c), y_axis) {
        (Ordering::Equal, _) => Winding::Collinear,
        (Ordering::Greater, YAxis::Up) | (Ordering::Less, YAxis::Down) => Winding::CounterClockwise,
        _ => Winding::Clockwise,
    }
}
