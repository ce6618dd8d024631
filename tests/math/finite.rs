//! Finite input never gives NaN, from zero to the largest float.

use game_math_lab::math::{
    Aabb3, Circle, Dir2, Dir3, Mat4, Quat, Ray2, Ray3, Segment2, Sphere, Vec3, catmull_rom,
    cubic_bezier, damp, inverse_lerp, lerp, move_toward, smoothstep,
};
use proptest::array::uniform;

use crate::sample::{aabb, extreme, for_all, near, quat, v2, v3};

#[track_caller]
fn numbers(results: impl IntoIterator<Item = f32>) {
    assert!(!results.into_iter().any(f32::is_nan));
}

#[test]
fn scalars() {
    for_all(extreme(), |[a, b, c, d]| {
        numbers([lerp(a, b, c), smoothstep(a, b, c), damp(a, b, c, d), move_toward(a, b, c)]);
        numbers(inverse_lerp(a, b, c));
    });
}

#[test]
fn vectors_and_curves() {
    for_all(extreme(), |[a, b, c, d, e, f, g, h, t]| {
        let points @ [p, q, ..] = [v2(a, b), v2(c, d), v2(e, f), v2(g, h)];
        let axis = Dir2::new(q).unwrap_or(Dir2::X);
        let results = [
            p.normalize_or_zero_within(1e-6),
            p.project_onto(axis),
            p.reject_from(axis),
            p.project_onto_or_zero(q),
            p.reflect(axis),
            p.rotate_by(t),
            cubic_bezier(points, t),
            catmull_rom(points, t),
        ];
        numbers(results.into_iter().flat_map(|result| result.to_array()));
        numbers(p.angle_to(q).into_iter().chain([p.distance(q), axis.to_angle()]));
        let (p, q) = (v3(a, b, c), v3(d, e, f));
        let axis = Dir3::new(q).unwrap_or(Dir3::X);
        let results =
            [p.project_onto_or_zero(q), p.project_onto(axis), p.reject_from(axis), p.reflect(axis)];
        numbers(results.into_iter().flat_map(|result| result.to_array()).chain(p.angle_between(q)));
    });
}

#[test]
fn rotations_and_matrices() {
    for_all(
        (extreme(), extreme(), extreme(), extreme()),
        |(first, second, [x, y, z, t], entries)| {
            let (a, b, vector) = (quat(first), quat(second), v3(x, y, z));
            let axis = Dir3::new(vector).unwrap_or(Dir3::X);
            let arc = Quat::from_rotation_arc(vector, v3(a.x, a.y, a.z)).unwrap_or(Quat::IDENTITY);
            for turn in [
                a.slerp(b, t),
                a.nlerp(b, t),
                a.normalize_or_identity(),
                arc,
                Quat::from_euler(x, y, z),
                Quat::from_mat3([vector, v3(a.x, a.y, a.z), v3(b.x, b.y, b.z)]),
                Quat::from_axis_angle(axis, t),
            ] {
                near(turn.length(), 1.0, 3e-7);
            }
            numbers((a * vector).to_array().into_iter().chain([a.angle_between(b)]));
            numbers(
                a.to_euler().into_iter().chain([Mat4::from_cols_array(&entries).determinant()]),
            );
            let model = Mat4::compose(vector, a, v3(b.x, b.y, b.z));
            numbers(model.to_cols_array());
            numbers(model.decompose().iter().flat_map(|(_, turn, _)| turn.to_array()));
            let inverse = Mat4::from_cols_array(&entries).try_inverse();
            numbers(inverse.iter().flat_map(Mat4::to_cols_array));
        },
    );
}

#[test]
fn queries() {
    for_all(extreme(), |[a, b, c, d, e, f, g, h, x, y]| {
        let (first, second) =
            (Segment2::new(v2(a, b), v2(c, d)), Segment2::new(v2(e, f), v2(g, h)));
        numbers([first.distance(second), first.distance_to_point(v2(x, y))]);
        assert!(first.intersection(second).is_none_or(|point| point.is_finite()));
        let hit = aabb(a, b, c, d).sweep(v2(x, y), aabb(e, f, g, h));
        assert!(hit.is_none_or(|hit| (0.0..=1.0).contains(&hit.time)));
        if let Ok(ray) = Ray2::along(v2(a, b), v2(c, d)) {
            let casts =
                [ray.cast_aabb(aabb(e, f, g, h)), ray.cast_circle(Circle::new(v2(e, f), g))];
            assert!(casts.into_iter().flatten().all(|distance| distance >= 0.0));
            numbers(ray.point_at(x).to_array());
        }
    });
}

#[test]
fn queries_in_space() {
    for_all((uniform(extreme()), extreme()), |(points, [size])| {
        let [origin, heading, a, b, c] = points.map(Vec3::from);
        if let Ok(ray) = Ray3::along(origin, heading) {
            let casts = [
                ray.cast_plane(a, size),
                ray.cast_sphere(Sphere::new(a, size)),
                ray.cast_triangle([a, b, c]),
                ray.cast_aabb(Aabb3::from_corners(a, b)),
            ];
            assert!(casts.into_iter().flatten().all(|distance| distance >= 0.0));
            numbers(ray.point_at(size).to_array());
        }
    });
}
