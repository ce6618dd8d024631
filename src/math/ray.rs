use std::array::from_fn;

use super::exact::{product, sum_of_products};
use super::exact_points::{clearance, cross_of_differences, dot_of_differences};
use super::{Aabb2, Circle, Dir2, DirError, Vec2};

/// A half-line. Its casts return the distance to the first point hit, which is 0 if the ray starts
/// inside the shape. A ray that only grazes a shape hits it.
///
/// ```
/// use game_math_lab::math::{Aabb2, Dir2, Ray2, Vec2};
///
/// let tile = Aabb2::from_corners(Vec2::ZERO, Vec2::new(1.0, 1.0));
/// let along_the_face = Ray2::new(Vec2::new(-1.0, 0.0), Dir2::X);
/// assert_eq!(along_the_face.cast_aabb(tile), Some(1.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Ray2 {
    origin: Vec2,
    /// Finite and not zero, of any length.
    pub(super) heading: Vec2,
}

impl Ray2 {
    /// The ray from `origin` in `direction`.
    #[must_use]
    pub const fn new(origin: Vec2, direction: Dir2) -> Self {
        Self { origin, heading: direction.as_vec2() }
    }

    /// The ray from `origin` along an offset of any length.
    ///
    /// The offset is not rounded to a [`Dir2`], so a ray aimed exactly at a corner hits it.
    ///
    /// # Errors
    ///
    /// If `offset` is zero or not finite.
    pub fn along(origin: Vec2, offset: Vec2) -> Result<Self, DirError> {
        Dir2::new(offset).map(|_| Self { origin, heading: offset })
    }

    /// Where the ray starts.
    #[must_use]
    pub const fn origin(self) -> Vec2 {
        self.origin
    }

    /// Which way the ray points.
    #[must_use]
    pub fn direction(self) -> Dir2 {
        Dir2::restore(self.heading).unwrap_or(Dir2::X)
    }

    /// The point `distance` from the origin.
    #[must_use]
    pub fn point_at(self, distance: f32) -> Vec2 {
        let steps = f64::from(distance) / self.step_length();
        let ([x, y], [dx, dy]) = (self.origin.wide(), self.heading.wide());
        Vec2::narrow([x + dx * steps, y + dy * steps])
    }

    /// The distance to the box, or `None` for a miss.
    #[must_use]
    pub fn cast_aabb(self, aabb: Aabb2) -> Option<f32> {
        // The line misses exactly when all four corners lie on one side of it.
        let sides = aabb.corners().map(|corner| self.sideways(corner));
        if !(sides.iter().any(|&side| side <= 0.0) && sides.iter().any(|&side| side >= 0.0)) {
            return None;
        }
        let mut enter = 0.0;
        for axis in 0..2 {
            let (origin, step) = (self.origin.wide()[axis], self.heading.wide()[axis]);
            // Dividing by a zero step would give 0 × ∞ along a face; the sides have settled it.
            if step == 0.0 {
                continue;
            }
            let [a, b] = [aabb.min(), aabb.max()].map(|face| (face.wide()[axis] - origin) / step);
            if a.max(b) < 0.0 {
                return None;
            }
            enter = a.min(b).max(enter);
        }
        Some((enter.abs() * self.step_length()) as f32)
    }

    /// The distance to the disc, or `None` for a miss.
    #[must_use]
    pub fn cast_circle(self, circle: Circle) -> Option<f32> {
        if circle.contains(self.origin) {
            return Some(0.0);
        }
        let ahead = dot_of_differences(Vec2::ZERO, self.heading, self.origin, circle.center);
        let discriminant = self.discriminant(circle);
        (circle.radius >= 0.0 && ahead > 0.0 && discriminant >= 0.0).then(|| {
            // The nearer root, in the form that cancels neither near the border nor far from it.
            let half_chord = discriminant.sqrt();
            let outside = clearance(self.origin, circle.center, circle.radius, 0.0);
            (outside / (ahead + half_chord) * self.step_length()) as f32
        })
    }

    /// `(radius × |heading|)² - sideways(center)²`, multiplied out so that grazing is exact.
    fn discriminant(self, Circle { center, radius }: Circle) -> f64 {
        let Self { origin, heading: Vec2 { x, y } } = self;
        let aside = [(x, center.y), (-y, center.x), (-x, origin.y), (y, origin.x)]
            .map(|(a, b)| product(a, b));
        let reach = [product(radius, x), product(radius, y)];
        sum_of_products::<18>(from_fn(|term| match term {
            0..16 => (-aside[term / 4], aside[term % 4]),
            _ => (reach[term % 2], reach[term % 2]),
        }))
    }

    fn sideways(self, point: Vec2) -> f64 {
        cross_of_differences(Vec2::ZERO, self.heading, self.origin, point)
    }

    fn step_length(self) -> f64 {
        self.heading.wide_dot(self.heading).sqrt()
    }
}
