use game_math_lab::math::{Aabb3, Dir3, DirError, Ray3, Sphere, Vec3};
use glam::I64Vec3;
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::math::{Pose, Vector};
use parry3d_f64::query::{Ray, RayCast};
use parry3d_f64::shape::{Ball, HalfSpace, Triangle};
use proptest::array::uniform;

use crate::sample::{SCALES, d3, everyday, for_all, grid, near_each, power, rounded, v3};

fn parry(vector: Vec3) -> Vector {
    d3(vector).to_array().into()
}

fn whole(point: I64Vec3) -> Vec3 {
    Vec3::from(point.as_vec3().to_array())
}

#[track_caller]
fn same_cast(got: Option<f32>, want: Option<f64>) {
    assert_eq!(got.is_some(), want.is_some(), "want {want:?}, got {got:?}");
    rounded(got.unwrap_or(0.0), want.unwrap_or(0.0));
}

#[test]
fn casts_agree_with_parry_at_any_scale() {
    for_all((uniform(everyday()), everyday()), |(points, [size])| {
        let [origin, aim, a, b, c] = points.map(Vec3::from);
        // Toward the middle of the scene, so that hits are as common as misses.
        let heading = aim * 0.3 - origin;
        let theirs = Ray::new(parry(origin), parry(heading).normalize());
        let cast = |shape: &dyn RayCast, at: Vector, solid| {
            shape.cast_ray(&Pose::from_translation(at), &theirs, f64::MAX, solid)
        };
        let their_box = Aabb::new(parry(a).min(parry(b)), parry(a).max(parry(b)));
        let on_plane = parry(a) * f64::from(size) / parry(a).length_squared();
        let wanted = [
            cast(&their_box, Vector::ZERO, true),
            cast(&Ball::new(size.abs().into()), parry(a), true),
            cast(&Triangle::new(parry(a), parry(b), parry(c)), Vector::ZERO, true),
            cast(&HalfSpace::new(parry(a).normalize()), on_plane, false),
        ];
        for (s, stride) in SCALES.into_iter().zip(SCALES.into_iter().rev()) {
            let ours = Ray3::along(origin * s, heading * stride).unwrap();
            let casts = [
                ours.cast_aabb(Aabb3::from_corners(a * s, b * s)),
                ours.cast_sphere(Sphere::new(a * s, size.abs() * s)),
                ours.cast_triangle([a * s, b * s, c * s]),
                ours.cast_plane(a, size * s),
            ];
            for (got, want) in casts.into_iter().zip(wanted) {
                same_cast(got.map(|distance| distance / s), want);
            }
            let point = ours.point_at(size * s) / s;
            near_each(point.to_array(), theirs.point_at(size.into()).to_array(), 1e-6);
        }
    });
}

/// The distance to the convex hull of `corners`, in integers. The ray is inside when it is within
/// the corners' span along every one of `axes`, which must include the normals of the hull.
fn cast_hull(
    origin: I64Vec3,
    step: I64Vec3,
    corners: &[I64Vec3],
    axes: impl IntoIterator<Item = I64Vec3>,
) -> Option<f64> {
    // Equal fractions of small integers divide to equal floats, and unequal ones stay apart.
    let (mut enter, mut leave) = (0.0, f64::INFINITY);
    for axis in axes {
        let span = corners.iter().map(|&corner| (corner - origin).dot(axis));
        let (low, high, speed) = (span.clone().min()?, span.max()?, step.dot(axis));
        if speed != 0 {
            let [a, b] = [low, high].map(|end| end as f64 / speed as f64);
            (enter, leave) = (a.min(b).max(enter), a.max(b).min(leave));
        } else if low > 0 || high < 0 {
            return None;
        }
    }
    (enter <= leave).then(|| enter * step.as_dvec3().length())
}

#[test]
fn grazing_edge_on_and_collapsed_shapes_agree_with_integers() {
    for_all((uniform(grid()), grid(), 0..3), |(points, [p, q, r, s], shape)| {
        let [free, aim, a, b, c] = points.map(|point| glam::IVec3::from(point).as_i64vec3());
        let mix = |p: i32, q: i32| (b - a) * i64::from(p) + (c - a) * i64::from(q);
        let c = if shape == 0 { a + mix(p / 2, 0) } else { c };
        let (edges, world) = ([b - a, c - b, a - c], I64Vec3::AXES);
        let normal = edges[0].cross(edges[1]);
        let across = [normal, world[0], world[1], world[2]].map(|n| edges.map(|e| e.cross(n)));
        let axes = [&[normal], &world[..], across.as_flattened()].concat();
        let rays = [
            (free, aim),
            (free, a - free),
            (free, a + b - free * 2),
            (a + mix(p, q), mix(r, s)),
            (a + mix(p, q), mix(-p, s)),
            (a + mix(p, 0), mix(r, 0)),
        ];
        for (origin, step) in rays {
            let Ok(ray) = Ray3::along(whole(origin), whole(step)) else { continue };
            let triangle = [a, b, c];
            let to_triangle = cast_hull(origin, step, &triangle, axes.clone());
            same_cast(ray.cast_triangle(triangle.map(whole)), to_triangle);
            let to_box = cast_hull(origin, step, &[a, b], world);
            same_cast(ray.cast_aabb(Aabb3::from_corners(whole(a), whole(b))), to_box);
            let to_plane = cast_hull(origin, step, &[a], [b]).filter(|_| b != I64Vec3::ZERO);
            same_cast(ray.cast_plane(whole(b), a.dot(b) as f32), to_plane);

            let (offset, reach) = (a - origin, i64::from(p * p));
            let passes = offset.dot(step) > 0
                && offset.cross(step).length_squared() <= reach * step.length_squared();
            let is_inside = p >= 0 && offset.length_squared() <= reach;
            let ball = Sphere::new(whole(a), p as f32);
            assert_eq!(ball.contains(whole(origin)), is_inside);
            assert_eq!(ray.cast_sphere(ball).is_some(), is_inside || (p >= 0 && passes));
        }
    });
}

#[test]
fn a_tiny_triangle_is_hit() {
    let ray = Ray3::new(v3(5e-5, 5e-5, -1.0), Dir3::Z);
    let triangle = [Vec3::ZERO, Vec3::X * 2e-4, Vec3::Y * 2e-4];
    assert!(triangle[1].cross(triangle[2]).length() < f32::EPSILON);
    assert_eq!(ray.cast_triangle(triangle), Some(1.0));
}

#[test]
fn a_miss_by_less_than_f64_can_hold_is_a_miss() {
    // Each shape ends at y = 0, far from the ray's start.
    let (far, corner) = (power(60), v3(1.0, 0.0, 1.0));
    let casts = |y| {
        let ray = Ray3::along(v3(-far, y, -far), corner).unwrap();
        [
            ray.cast_sphere(Sphere::new(-Vec3::Y, 1.0)),
            ray.cast_triangle([Vec3::X, -Vec3::Y, Vec3::Z]),
            ray.cast_aabb(Aabb3::from_corners(-Vec3::Y, corner)),
        ]
    };
    assert_eq!(casts(0.0), [Some(far * std::f32::consts::SQRT_2); 3]);
    assert_eq!(casts(1e-30), [None; 3]);
    let past_an_edge = |x| {
        let ray = Ray3::along(v3(-far, 0.0, -far), corner).unwrap();
        ray.cast_aabb(Aabb3::from_corners(v3(x, -1.0, -1.0), v3(1.0, 1.0, 0.0))).is_some()
    };
    assert_eq!([past_an_edge(0.0), past_an_edge(1e-30)], [true, false]);
    let grazing_start = Ray3::new(v3(1e-30, 0.0, 0.0), -Dir3::X);
    assert_eq!(grazing_start.cast_sphere(Sphere::new(-Vec3::X, 1.0)), Some(1e-30));
}

#[test]
fn no_ray_slips_between_two_triangles() {
    for_all((everyday(), everyday(), 0.1f32..0.9), |([x, y, _], [a, b, c, d], t)| {
        let [p, q, r, s] = [v3(-9.1, -9.3, a), v3(9.7, -9.2, b), v3(9.4, 9.9, c), v3(-9.8, 9.5, d)];
        let origin = v3(x, y, 100.0);
        let ray = Ray3::along(origin, p.lerp(r, t) - origin).unwrap();
        assert!(ray.cast_triangle([p, q, r]).or(ray.cast_triangle([p, r, s])).is_some());
    });
}

#[test]
fn a_box_agrees_with_parry() {
    for_all(uniform(grid()), |points| {
        let [a, b, point] = points.map(|point| Vec3::from(point.map(|number| number as f32)));
        let (ours, theirs) = (Aabb3::from_corners(a, b), Aabb::from_points([parry(a), parry(b)]));
        assert_eq!(
            [ours.min(), ours.max(), ours.center(), ours.size()].map(parry),
            [theirs.mins, theirs.maxs, theirs.center(), theirs.extents()]
        );
        assert_eq!(ours.contains(point), theirs.contains_local_point(parry(point)));
    });
}

#[test]
fn a_ray_needs_a_direction() {
    assert_eq!(Ray3::along(Vec3::X, Vec3::ZERO).map(Ray3::origin), Err(DirError::Zero));
    assert_eq!(Ray3::along(Vec3::X, Vec3::Y).map(Ray3::origin), Ok(Vec3::X));
}

#[test]
fn a_ray_gives_back_its_direction() {
    for_all(everyday(), |offset| {
        let (offset, direction) = (Vec3::from(offset), Dir3::new(offset.into()).unwrap());
        assert_eq!(Ray3::new(Vec3::X, direction).direction(), direction);
        for scale in SCALES {
            let got = Ray3::along(Vec3::X, offset * scale).unwrap().direction().as_vec3();
            near_each(got.to_array(), d3(offset).normalize().to_array(), 2e-7);
        }
    });
}
