use std::array::from_fn;

use super::exact::{is_reliable, product, sum_of_products};
use super::exact_points::{cross_of_differences, dot_of_differences};
use super::exact_space::{
    Offset, clearance, cross_magnitude, cross_terms, cross_with_offset, dot_with_offset, volume,
};
use super::moment::Moment;
use super::wide::{cross, dot, norm};
use super::{Aabb3, Dir3, DirError, Sphere, Vec2, Vec3, triangle_contains};

/// A half-line in space. Its casts return the distance to the first point hit, which is 0 if the
/// ray starts inside the shape or on it. A ray that only grazes a shape hits it.
///
/// Hit or miss is decided exactly, with no epsilon. So a tiny triangle is hit like a large one,
/// and no ray slips between two triangles that share an edge.
///
/// ```
/// use game_math_lab::math::{Dir3, Ray3, Sphere, Vec3};
///
/// let down = Ray3::new(Vec3::new(0.0, 5.0, 0.0), -Dir3::Y);
/// assert_eq!(down.cast_plane(Vec3::Y, 2.0), Some(3.0));
/// assert_eq!(down.cast_sphere(Sphere::new(Vec3::X, 1.0)), Some(5.0)); // it grazes
/// assert_eq!(down.cast_triangle([Vec3::X, -Vec3::X, Vec3::Z]), Some(5.0)); // on an edge
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Ray3 {
    origin: Vec3,
    /// Finite and not zero, of any length.
    pub(super) heading: Vec3,
}

impl Ray3 {
    /// The ray from `origin` in `direction`.
    #[must_use]
    pub const fn new(origin: Vec3, direction: Dir3) -> Self {
        Self { origin, heading: direction.as_vec3() }
    }

    /// The ray from `origin` along an offset of any length.
    ///
    /// The offset is not rounded to a [`Dir3`], so a ray aimed exactly at a corner hits it.
    ///
    /// # Errors
    ///
    /// If `offset` is zero or not finite.
    pub fn along(origin: Vec3, offset: Vec3) -> Result<Self, DirError> {
        Dir3::new(offset).map(|_| Self { origin, heading: offset })
    }

    /// Where the ray starts.
    #[must_use]
    pub const fn origin(self) -> Vec3 {
        self.origin
    }

    /// Which way the ray points.
    #[must_use]
    pub fn direction(self) -> Dir3 {
        Dir3::restore(self.heading).unwrap_or(Dir3::X)
    }

    /// The point `distance` from the origin.
    #[must_use]
    pub fn point_at(self, distance: f32) -> Vec3 {
        let (origin, heading) = (self.origin.wide(), self.heading.wide());
        let steps = f64::from(distance) / norm(heading);
        Vec3::narrow(from_fn(|axis| origin[axis] + heading[axis] * steps))
    }

    /// The distance to the plane of the points `p` with `normal.dot(p) == offset`, from either
    /// side. `None` for a miss or a zero normal.
    ///
    /// The normal may have any length. At length 1, `offset` is how far the plane lies from
    /// (0, 0, 0) along it.
    #[must_use]
    #[inline]
    pub fn cast_plane(self, normal: Vec3, offset: f32) -> Option<f32> {
        let ([nx, ny, nz], [x, y, z]) = (normal.wide(), self.origin.wide());
        let gap = sum_of_products([(offset.into(), 1.0), (-nx, x), (-ny, y), (-nz, z)]);
        if gap == 0.0 {
            return (normal != Vec3::ZERO).then_some(0.0);
        }
        self.distance(gap / normal.wide_dot(self.heading))
    }

    /// The distance to the ball, or `None` for a miss.
    #[must_use]
    #[inline]
    pub fn cast_sphere(self, sphere: Sphere) -> Option<f32> {
        let to_center = Offset(self.origin, sphere.center);
        let discriminant = self.discriminant(to_center, sphere.radius);
        if !(sphere.radius >= 0.0 && discriminant >= 0.0) {
            return None;
        }
        let outside = clearance(to_center, sphere.radius);
        if outside <= 0.0 {
            return Some(0.0);
        }
        let ahead = dot_with_offset(self.heading, to_center);
        // The nearer root, in the form that cancels neither near the surface nor far from it.
        if ahead > 0.0 { self.distance(outside / (ahead + discriminant.sqrt())) } else { None }
    }

    /// The distance to either face of the triangle, or `None` for a miss.
    ///
    /// A ray in the triangle's plane hits its edge. A triangle with no area is hit as the segment
    /// or the point that it has become.
    #[must_use]
    #[inline]
    pub fn cast_triangle(self, triangle: [Vec3; 3]) -> Option<f32> {
        let [a, b, c] = triangle;
        let (heading, to) = (Offset::of(self.heading), |corner| Offset(self.origin, corner));
        // The line passes through the triangle exactly when it passes all edges on the same side.
        let past_ab = volume(heading, to(a), Offset(a, b));
        let past_bc = volume(heading, to(b), Offset(b, c));
        if past_ab * past_bc < 0.0 {
            return None;
        }
        let past_ca = volume(heading, to(c), Offset(c, a));
        if (past_ab + past_bc) * past_ca < 0.0 {
            return None;
        }
        let approach = past_ab + past_bc + past_ca;
        if approach == 0.0 {
            return self.cast_edge_on(triangle);
        }
        self.distance(volume(to(a), Offset(a, b), Offset(a, c)) / approach)
    }

    /// The distance to the box, or `None` for a miss.
    #[must_use]
    #[inline]
    pub fn cast_aabb(self, aabb: Aabb3) -> Option<f32> {
        let [origin, heading, min, max] =
            [self.origin.wide(), self.heading.wide(), aabb.min().wide(), aabb.max().wide()];
        let (mut enter, mut leave) = (Moment::START, None::<Moment>);
        for axis in 0..3 {
            let (start, step) = (origin[axis], heading[axis]);
            // Mirror a backward step, so that one formula serves both.
            let [start, near, far, speed] = if step < 0.0 {
                [-start, -max[axis], -min[axis], -step]
            } else {
                [start, min[axis], max[axis], step]
            };
            if start > far || (speed == 0.0 && start < near) {
                return None;
            }
            if speed > 0.0 {
                let [near, far] = [near, far].map(|face| Moment { start, face, speed });
                enter = if enter.is_before(near) { near } else { enter };
                leave = leave.filter(|leave| leave.is_before(far)).or(Some(far));
            }
        }
        if leave?.is_before(enter) { None } else { self.distance(enter.time()) }
    }

    /// The length of `steps` headings; `None` if that is behind the origin or never reached.
    #[inline]
    fn distance(self, steps: f64) -> Option<f32> {
        let is_ahead = (0.0..f64::INFINITY).contains(&steps);
        is_ahead.then(|| (steps.abs() * norm(self.heading.wide())) as f32)
    }

    /// `(radius × |heading|)² - |heading × to_center|²`: not negative if the line meets the sphere.
    #[inline]
    fn discriminant(self, to_center: Offset, radius: f32) -> f64 {
        let (heading, offset) = (self.heading.wide(), to_center.rounded());
        let reach = product(radius, radius) * dot(heading, heading);
        let (aside, bound) = (cross(heading, offset), cross_magnitude(heading, offset));
        let estimate = reach - dot(aside, aside);
        // An error e in `aside` moves its square by e × (2 × aside + e), and e < 1e-15 × bound.
        let lever = from_fn(|axis| aside[axis].abs() + 1e-15 * bound[axis]);
        if is_reliable(estimate, reach + dot(lever, bound)) {
            estimate
        } else {
            self.discriminant_multiplied_out(to_center, radius)
        }
    }

    #[cold]
    fn discriminant_multiplied_out(self, to_center: Offset, radius: f32) -> f64 {
        let aside = cross_terms(self.heading, to_center);
        let reach = self.heading.to_array().map(|step| product(radius, step));
        sum_of_products::<51>(from_fn(|term| match term {
            0..48 => (-aside[term / 16][term / 4 % 4], aside[term / 16][term % 4]),
            _ => (reach[term % 3], reach[term % 3]),
        }))
    }

    /// The cast at a triangle that lies in one plane with the ray, which makes it a 2D problem.
    #[cold]
    fn cast_edge_on(self, triangle: [Vec3; 3]) -> Option<f32> {
        // Dropping a coordinate is exact. It merges no points if the plane's normal has a part
        // along that axis. If the corners are all on the ray's line, any plane through it serves.
        let spans = triangle.map(|corner| Offset(self.origin, corner));
        let dropped =
            (spans.into_iter().chain([Vec3::X, Vec3::Y].map(Offset::of))).find_map(|span| {
                cross_with_offset(self.heading, span).iter().position(|&n| n != 0.0)
            })?;
        let flatten = |point: Vec3| {
            Vec2::new(point.to_array()[(dropped + 1) % 3], point.to_array()[(dropped + 2) % 3])
        };
        let (origin, heading) = (flatten(self.origin), flatten(self.heading));
        let corners @ [a, b, c] = triangle.map(flatten);
        if triangle_contains(corners, origin) {
            return Some(0.0);
        }
        let side = |corner| cross_of_differences(Vec2::ZERO, heading, origin, corner);
        let to_edge = |(from, to)| {
            self.distance(if side(from) == 0.0 {
                dot_of_differences(Vec2::ZERO, heading, origin, from) / heading.wide_dot(heading)
            } else if side(from) * side(to) < 0.0 {
                cross_of_differences(origin, from, from, to) / (side(to) - side(from))
            } else {
                return None;
            })
        };
        [(a, b), (b, c), (c, a)].into_iter().filter_map(to_edge).reduce(f32::min)
    }
}
