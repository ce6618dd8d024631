use super::moment::Moment;
use super::{Dir2, Vec2};

/// A box with sides along the axes. Sweeps and casts need its corners to be finite.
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SweepHit {
    /// The fraction of the move made before contact, from 0 to 1.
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

    /// The middle.
    #[must_use]
    pub fn center(self) -> Vec2 {
        self.min.lerp(self.max, 0.5)
    }

    /// The width and the height.
    #[must_use]
    pub fn size(self) -> Vec2 {
        self.max - self.min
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

    /// Whether the boxes overlap. Touching is not overlap, but a flat box through another is.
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
    /// Sliding along a face, brushing a corner and moving away do not count as hits. Arriving exactly
    /// at the end of the move does. Boxes that already overlap hit at time 0, with the normal of the
    /// shortest way out. Corner against corner, the normal is along x.
    ///
    /// Moving by `delta * time` rounds, and can end slightly inside the obstacle. Stop a small gap
    /// short, or snap to the face that was hit.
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
        if self.overlaps(obstacle) {
            return Some(SweepHit { time: 0.0, normal: self.way_out(obstacle) });
        }
        let x = Passage::along(0, self, delta, obstacle)?;
        let y = Passage::along(1, self, delta, obstacle)?;
        let (enter, normal) = match (x, y) {
            (Passage::Throughout, Passage::Throughout) => return None,
            (Passage::Between { enter, face, .. }, Passage::Throughout)
            | (Passage::Throughout, Passage::Between { enter, face, .. }) => (enter, face),
            (
                Passage::Between { enter: enter_x, leave: leave_x, face: face_x },
                Passage::Between { enter: enter_y, leave: leave_y, face: face_y },
            ) => {
                if !(enter_x.is_before(leave_y) && enter_y.is_before(leave_x)) {
                    return None;
                }
                if enter_x.is_before(enter_y) { (enter_y, face_y) } else { (enter_x, face_x) }
            }
        };
        let time = enter.time();
        (time >= 0.0 && !Moment::END.is_before(enter))
            .then_some(SweepHit { time: time.abs() as f32, normal })
    }

    /// The direction in which this box gets clear of `other` soonest.
    fn way_out(self, other: Self) -> Dir2 {
        let gap = |high: f32, low: f32| Moment { start: low.into(), face: high.into(), speed: 1.0 };
        let ways = [
            (gap(self.max.x, other.min.x), -Dir2::X),
            (gap(other.max.x, self.min.x), Dir2::X),
            (gap(self.max.y, other.min.y), -Dir2::Y),
            (gap(other.max.y, self.min.y), Dir2::Y),
        ];
        ways.into_iter()
            .fold(ways[0], |best, way| if way.0.is_before(best.0) { way } else { best })
            .1
    }
}

/// When a moving box and an obstacle overlap as seen along one axis.
#[derive(Clone, Copy)]
enum Passage {
    Throughout,
    Between { enter: Moment, leave: Moment, face: Dir2 },
}

impl Passage {
    /// `None` if they do not overlap on this axis at any time after the start.
    fn along(axis: usize, moving: Aabb2, delta: Vec2, obstacle: Aabb2) -> Option<Self> {
        let [back, front, near, far, step] =
            [moving.min, moving.max, obstacle.min, obstacle.max, delta].map(|v| v.wide()[axis]);
        let forward = [Dir2::X, Dir2::Y][axis];
        if step == 0.0 {
            return (near < front && back < far).then_some(Self::Throughout);
        }
        // Mirror a backward move, so that one formula serves both.
        let ([back, front, near, far, speed], face) = if step.is_sign_positive() {
            ([back, front, near, far, step], -forward)
        } else {
            ([-front, -back, -far, -near, -step], forward)
        };
        (back < far).then_some(Self::Between {
            enter: Moment { start: front, face: near, speed },
            leave: Moment { start: back, face: far, speed },
            face,
        })
    }
}
