use super::exact::{product, sum_of_products};
use super::exact_points::{cross_of_differences, dot_of_differences};
use super::{Aabb2, Vec2, orientation};

/// The straight line between two points, ends included. They may be the same point.
///
/// ```
/// use game_math_lab::math::{Segment2, Vec2};
///
/// let floor = Segment2::new(Vec2::ZERO, Vec2::X);
/// assert_eq!(floor.intersection(Segment2::new(Vec2::ZERO, Vec2::Y)), Some(Vec2::ZERO));
/// assert_eq!(floor.distance_to_point(Vec2::new(4.0, 4.0)), 5.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Segment2 {
    /// One end.
    pub start: Vec2,
    /// The other end.
    pub end: Vec2,
}

impl Segment2 {
    /// The segment from `start` to `end`.
    #[must_use]
    pub const fn new(start: Vec2, end: Vec2) -> Self {
        Self { start, end }
    }

    /// Whether `point` lies exactly on the segment.
    #[must_use]
    pub fn contains(self, point: Vec2) -> bool {
        Aabb2::from_corners(self.start, self.end).contains(point)
            && orientation(self.start, self.end, point).is_eq()
    }

    /// A point that the segments share, or `None`. Whether they meet is decided exactly.
    ///
    /// Segments that run along each other give an end of the shared stretch.
    #[must_use]
    pub fn intersection(self, other: Self) -> Option<Vec2> {
        if self.straddles(other) && other.straddles(self) {
            return Some(self.crossing(other));
        }
        self.ends_against(other)
            .into_iter()
            .find(|(end, line)| line.contains(*end))
            .map(|hit| hit.0)
    }

    /// The distance from `point` to the nearest point of the segment.
    #[must_use]
    pub fn distance_to_point(self, point: Vec2) -> f32 {
        let Self { start, end } = self;
        (if dot_of_differences(start, end, start, point) <= 0.0 {
            start.wide_distance(point)
        } else if dot_of_differences(start, end, end, point) >= 0.0 {
            end.wide_distance(point)
        } else {
            cross_of_differences(start, end, start, point).abs() / start.wide_distance(end)
        }) as f32
    }

    /// The distance between the nearest points of the two segments; 0 if they meet.
    #[must_use]
    pub fn distance(self, other: Self) -> f32 {
        if self.intersection(other).is_some() {
            return 0.0;
        }
        let gaps = self.ends_against(other).map(|(end, line)| line.distance_to_point(end));
        gaps.into_iter().fold(f32::INFINITY, f32::min)
    }

    fn ends_against(self, other: Self) -> [(Vec2, Self); 4] {
        [(self.start, other), (self.end, other), (other.start, self), (other.end, self)]
    }

    /// Whether this segment's ends lie strictly on opposite sides of the line through `other`.
    fn straddles(self, other: Self) -> bool {
        let side = |end| orientation(other.start, other.end, end);
        side(self.start).is_ne() && side(self.start) == side(self.end).reverse()
    }

    /// Cramer's rule, multiplied out so that the point is rounded once and stays on a level line.
    fn crossing(self, other: Self) -> Vec2 {
        let (a, b, c, d) = (self.start, self.end, other.start, other.end);
        let (p, q) = (product(a.x, b.y), -product(a.y, b.x));
        let (r, s) = (product(c.x, d.y), -product(c.y, d.x));
        let divisor = cross_of_differences(a, b, c, d);
        Vec2::narrow([0, 1].map(|axis| {
            let [a, b, c, d] = [a, b, c, d].map(|point| point.wide()[axis]);
            sum_of_products([(p, c), (q, c), (p, -d), (q, -d), (r, b), (s, b), (r, -a), (s, -a)])
                / divisor
        }))
    }
}
