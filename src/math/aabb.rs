use super::{Dir2, Vec2};

/// A box with sides along the axes.
///
/// ```
/// use game_math_lab::math::{Aabb2, Vec2};
///
/// let tile = Aabb2::from_min_size(Vec2::ZERO, Vec2::new(1.0, 1.0));
/// assert!(!tile.overlaps(tile.translated(Vec2::X))); // neighbours only touch
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb2 {
    min: Vec2,
    max: Vec2,
}

/// Where a moving box first meets another: see [`Aabb2::sweep`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepHit {
    /// The share of the move made before contact, from 0 to 1.
    pub time: f32,
    /// The outward normal of the face that was hit.
    pub normal: Dir2,
}

impl Aabb2 {
    /// The box between two opposite corners, in either order.
    #[must_use]
    pub fn from_corners(a: Vec2, b: Vec2) -> Self {
        // Not `min` and `max`, whose choice between two zeros differs by CPU.
        let sorted = |a: f32, b: f32| if b < a { (b, a) } else { (a, b) };
        let ((left, right), (low, high)) = (sorted(a.x, b.x), sorted(a.y, b.y));
        Self { min: Vec2::new(left, low), max: Vec2::new(right, high) }
    }

    /// The box from `min` to `min + size`. With y down, `min` is the top-left corner.
    #[must_use]
    pub fn from_min_size(min: Vec2, size: Vec2) -> Self {
        Self::from_corners(min, min + size)
    }

    /// The corner with the smallest coordinates.
    #[must_use]
    pub const fn min(self) -> Vec2 {
        self.min
    }

    /// The corner with the largest coordinates.
    #[must_use]
    pub const fn max(self) -> Vec2 {
        self.max
    }

    /// The four corners, in order around the box from [`min`](Self::min).
    #[must_use]
    pub const fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    /// This box moved by `offset`.
    #[must_use]
    pub fn translated(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Whether `point` is inside or on the border.
    #[must_use]
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// Whether the boxes overlap. Touching is not overlap.
    #[must_use]
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }

    /// Where this box first meets `obstacle` as it moves by `delta`, at any speed.
    ///
    /// Sliding along a face, brushing a corner and leaving are no hit; arriving exactly at the end
    /// of the move is one. Boxes that already overlap hit at time 0, with the normal of the
    /// shortest way out. Corner against corner, the normal is along x.
    ///
    /// ```
    /// use game_math_lab::math::{Aabb2, Dir2, Vec2};
    ///
    /// let bullet = Aabb2::from_corners(Vec2::ZERO, Vec2::new(1.0, 1.0));
    /// let wall = bullet.translated(Vec2::new(26.0, 0.0));
    /// let hit = bullet.sweep(Vec2::new(100.0, 0.0), wall).unwrap();
    /// assert_eq!((hit.time, hit.normal), (0.25, -Dir2::X));
    /// ```
    #[must_use]
    pub fn sweep(self, delta: Vec2, obstacle: Self) -> Option<SweepHit> {
        // On each axis the boxes overlap while the distance moved is between `near` and `far`.
        let [x, y] = [(0, Dir2::X), (1, Dir2::Y)].map(|(index, axis)| {
            let near = obstacle.min.wide()[index] - self.max.wide()[index];
            let far = obstacle.max.wide()[index] - self.min.wide()[index];
            (near, far, delta.wide()[index], axis)
        });
        if self.overlaps(obstacle) {
            let ways_out = [x, y].map(|(near, far, _, axis)| [(-near, -axis), (far, axis)]);
            let shortest = ways_out.as_flattened().iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
            return Some(SweepHit { time: 0.0, normal: shortest.1 });
        }
        let (mut enter, mut leave, mut normal) = (f64::NEG_INFINITY, f64::INFINITY, Dir2::X);
        for (near, far, step, axis) in [x, y] {
            let (from, until, face) = if step > 0.0 {
                (near / step, far / step, -axis)
            } else if step < 0.0 {
                (far / step, near / step, axis)
            } else if near < 0.0 && far > 0.0 {
                continue;
            } else {
                return None;
            };
            if from > enter {
                (enter, normal) = (from, face);
            }
            // Two boxes with no thickness on this axis still meet as one passes through the other.
            leave = leave.min(if near == far && from > 0.0 { until.next_up() } else { until });
        }
        (enter < leave && (0.0..=1.0).contains(&enter))
            .then_some(SweepHit { time: enter.abs() as f32, normal })
    }
}
