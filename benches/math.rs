//! The public math beside glam and parry, in one run: `cargo bench --bench math`.

// The peers use std's trigonometry, as games do.
#![allow(clippy::disallowed_methods, clippy::print_stdout, clippy::unwrap_used)]

use std::hint::black_box;
use std::time::Instant;

use game_math_lab::math::{
    self, Aabb3, DepthRange, Dir2, Dir3, Mat4, Quat, Ray3, Sphere, Vec2, Vec3, VisionCone,
};
use glam::EulerRot;
use glam::camera::rh::{proj, view};
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::math::Vector;
use parry3d_f64::query::{Ray, RayCast};
use parry3d_f64::shape::{Ball, HalfSpace, Triangle};

const TARGETS: usize = 100_000;
const OPERANDS: usize = 1024;

/// Nanoseconds an item: the best of many rounds, which is the one least disturbed.
fn time(items: usize, mut work: impl FnMut()) -> f64 {
    let round = |_| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64()
    };
    (0..300).map(round).fold(f64::INFINITY, f64::min) * 1e9 / items as f64
}

fn time_each<T: Copy, R: Copy>(inputs: &[T], operation: impl Fn(T) -> R) -> f64 {
    let mut outputs = vec![operation(inputs[0]); inputs.len()];
    time(inputs.len(), || {
        outputs
            .iter_mut()
            .zip(black_box(inputs))
            .for_each(|(output, input)| *output = operation(*input));
        black_box(&mut outputs);
    })
}

/// The loop as a game has it, which acts on each target that passes and so cannot be vectorised.
fn time_collecting<T: Copy>(
    inputs: &[T],
    found: &mut Vec<usize>,
    passes: impl Fn(T) -> bool,
) -> f64 {
    time(inputs.len(), || {
        found.clear();
        for (index, input) in black_box(inputs).iter().enumerate() {
            if passes(*input) {
                found.push(index);
            }
        }
        black_box(&found);
    })
}

/// Seeded numbers from -1 to 1.
fn numbers() -> impl FnMut() -> f32 {
    let mut state = 1_u64;
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 40) as f32 / (1 << 23) as f32 - 1.0
    }
}

fn vision_cone() {
    let mut next = numbers();
    let ours: Vec<_> = (0..TARGETS).map(|_| Vec2::new(next(), next()) * 100.0).collect();
    let theirs: Vec<_> = ours.iter().map(|target| glam::Vec2::new(target.x, target.y)).collect();
    let (eye, facing, half_angle, range) =
        black_box((glam::vec2(3.0, -4.0), glam::vec2(0.6, 0.8), 0.8_f32, 80.0_f32));
    let direction = Dir2::new(Vec2::new(facing.x, facing.y)).unwrap();
    let (cone, cosine) = (
        VisionCone::new(Vec2::new(eye.x, eye.y), direction, half_angle, range).unwrap(),
        half_angle.cos(),
    );

    let mut seen = vec![false; TARGETS];
    let slice = time(TARGETS, || cone.sees_each(black_box(&ours), black_box(&mut seen)));
    assert!(ours.iter().zip(&seen).all(|(target, seen)| cone.sees(*target) == *seen));
    let in_range = |offset: glam::Vec2| offset.length_squared() <= range * range;
    let usual = |target: glam::Vec2| {
        in_range(target - eye) && facing.dot((target - eye).normalize()) >= cosine
    };
    assert!(
        theirs.iter().zip(&seen).filter(|(target, seen)| usual(**target) != **seen).count() < 3
    );
    let mut found = Vec::with_capacity(TARGETS);
    let peer = time_collecting(&theirs, &mut found, usual);
    let then_collected = time(TARGETS, || {
        cone.sees_each(black_box(&ours), &mut seen);
        // Every index is written, and kept only if it was seen: no branch to mispredict.
        found.resize(TARGETS, 0);
        let kept = seen.iter().enumerate().fold(0, |kept, (index, &seen)| {
            found[kept] = index;
            kept + usize::from(seen)
        });
        black_box(&found[..kept]);
    });

    println!(
        "A vision cone against {TARGETS} targets, half of them in range\n{:44}{:>8}  times as fast",
        "", "ns"
    );
    let by_angle = |target: glam::Vec2| {
        in_range(target - eye) && facing.dot((target - eye).normalize()).acos() <= half_angle
    };
    let branch_free = |target: glam::Vec2| {
        in_range(target - eye) & (facing.dot(target - eye) >= cosine * (target - eye).length())
    };
    for (name, nanoseconds) in [
        ("glam: range test, normalise, dot; indices", peer),
        ("VisionCone::sees_each; then indices", then_collected),
        ("glam: range test, normalise, dot", time_each(&theirs, usual)),
        ("glam: range test, normalise, acos", time_each(&theirs, by_angle)),
        ("glam: branch-free", time_each(&theirs, branch_free)),
        ("VisionCone::sees_each", slice),
        ("range alone, glam length", time_each(&theirs, |target| (target - eye).length() <= range)),
        ("range alone, glam length_squared", time_each(&theirs, |target| in_range(target - eye))),
    ] {
        println!("{name:44}{nanoseconds:8.2}  {:.1}", peer / nanoseconds);
    }
}

fn row<T: Copy, U: Copy, R: Copy, S: Copy>(
    name: &str,
    ours: &[T],
    operation: impl Fn(T, T) -> R,
    theirs: &[U],
    peer: impl Fn(U, U) -> S,
) {
    fn pairs<T: Copy>(items: &[T]) -> Vec<(T, T)> {
        items.iter().copied().zip(items.iter().copied().rev()).collect()
    }
    let (ours, theirs) = (
        time_each(&pairs(ours), |(a, b)| operation(a, b)),
        time_each(&pairs(theirs), |(a, b)| peer(a, b)),
    );
    println!("{name:28}{ours:8.2}{theirs:8.2}{:14.1}", ours / theirs);
}

fn heading(title: &str, peer: &str) {
    println!("\n{title:28}{:>8}{peer:>8}  times as long", "ours");
}

fn everyday_operations() {
    let mut next = numbers();
    let v3: Vec<_> = (0..OPERANDS).map(|_| Vec3::new(next(), next(), next())).collect();
    let v2: Vec<_> = v3.iter().map(|v| Vec2::new(v.x, v.y)).collect();
    let q: Vec<_> =
        v3.iter().map(|v| Quat::from_axis_angle(Dir3::new(*v).unwrap(), 3.0 * next())).collect();
    let m: Vec<_> =
        v3.iter().zip(&q).map(|(v, q)| Mat4::from_translation(*v) * Mat4::from_quat(*q)).collect();
    let g2: Vec<_> = v2.iter().map(|v| glam::Vec2::from_array(v.to_array())).collect();
    let g3: Vec<_> = v3.iter().map(|v| glam::Vec3::from_array(v.to_array())).collect();
    let gq: Vec<_> = q.iter().map(|q| glam::Quat::from_array(q.to_array())).collect();
    let gm: Vec<_> = m.iter().map(|m| glam::Mat4::from_cols_array(&m.to_cols_array())).collect();
    let (point, their_point) = black_box((v3[0], g3[0]));

    heading("Everyday operations, ns", "glam");
    row("vec2 dot", &v2, Vec2::dot, &g2, glam::Vec2::dot);
    row("vec3 cross", &v3, Vec3::cross, &g3, glam::Vec3::cross);
    row("vec2 length", &v2, |a, _| a.length(), &g2, |a, _| a.length());
    row("vec3 normalise, checked", &v3, |a, _| Dir3::new(a), &g3, |a, _| a.try_normalize());
    row("vec2 lerp", &v2, |a, b| a.lerp(b, 0.3), &g2, |a, b| a.lerp(b, 0.3));
    row("vec2 signed angle", &v2, Vec2::angle_to, &g2, glam::Vec2::angle_to);
    row(
        "vec2 rotate by angle",
        &v2,
        |a, b| a.rotate_by(b.x),
        &g2,
        |a, b| glam::Vec2::from_angle(b.x).rotate(a),
    );
    row("mat4 product", &m, |a, b| a * b, &gm, |a, b| a * b);
    row(
        "mat4 transform point",
        &m,
        |a, _| a.transform_point3(point),
        &gm,
        |a, _| a.transform_point3(their_point),
    );
    row("mat4 inverse", &m, |a, _| a.try_inverse(), &gm, |a, _| a.inverse());
    let lens = Mat4::perspective(1.0, 1.5, 0.1, 100.0, DepthRange::ZeroToOne).unwrap();
    let cameras = v3.iter().map(|&eye| lens * Mat4::look_at(eye, point * 2.0, Vec3::Y).unwrap());
    let random = v3.iter().map(|_| Mat4::from_cols_array(&std::array::from_fn(|_| next())));
    for (name, m) in [
        ("  of random entries", random.collect::<Vec<_>>()),
        ("  of a view and projection", cameras.collect()),
    ] {
        let gm: Vec<_> =
            m.iter().map(|m| glam::Mat4::from_cols_array(&m.to_cols_array())).collect();
        row(name, &m, |a, _| a.try_inverse(), &gm, |a, _| a.inverse());
    }
    row("quat product", &q, |a, b| a * b, &gq, |a, b| a * b);
    row("quat rotate", &q, |a, _| a * point, &gq, |a, _| a * their_point);
    row("quat slerp", &q, |a, b| a.slerp(b, 0.3), &gq, |a, b| a.slerp(b, 0.3));
}

fn cameras_and_conversions() {
    let mut next = numbers();
    let v: Vec<_> = (0..OPERANDS).map(|_| Vec3::new(next(), next(), next())).collect();
    let q: Vec<_> = v.iter().map(|v| Quat::from_euler(3.0 * v.x, 3.0 * v.y, 3.0 * v.z)).collect();
    let parts: Vec<_> =
        v.iter().zip(&q).map(|(&v, &q)| (v, q, Vec3::new(next(), next(), next()))).collect();
    let m: Vec<_> = parts.iter().map(|&(v, q, scale)| Mat4::compose(v, q, scale)).collect();
    let axes: Vec<_> = q.iter().map(|&q| [q * Vec3::X, q * Vec3::Y, q * Vec3::Z]).collect();
    let their_vector = |v: Vec3| glam::Vec3::from_array(v.to_array());
    let gv: Vec<_> = v.iter().copied().map(their_vector).collect();
    let gq: Vec<_> = q.iter().map(|q| glam::Quat::from_array(q.to_array())).collect();
    let g_parts: Vec<_> = (0..OPERANDS).map(|i| (gv[i], gq[i], their_vector(parts[i].2))).collect();
    let gm: Vec<_> = m.iter().map(|m| glam::Mat4::from_cols_array(&m.to_cols_array())).collect();
    let g_axes: Vec<_> = gq.iter().copied().map(glam::Mat3::from_quat).collect();
    let (up, their_up) = black_box((Vec3::Y, glam::Vec3::Y));

    heading("Cameras and conversions, ns", "glam");
    row("vec3 angle", &v, Vec3::angle_between, &gv, glam::Vec3::angle_between);
    row("mat4 determinant", &m, |a, _| a.determinant(), &gm, |a, _| a.determinant());
    row(
        "mat4 look at",
        &v,
        |a, b| Mat4::look_at(a, b, up),
        &gv,
        |a, b| view::look_at_mat4(a, b, their_up),
    );
    row(
        "mat4 perspective",
        &v,
        |a, _| Mat4::perspective(1.5 + a.x, 1.5 + a.y, 1.5 + a.z, 100.0, DepthRange::ZeroToOne),
        &gv,
        |a, _| proj::directx::perspective(1.5 + a.x, 1.5 + a.y, 1.5 + a.z, 100.0),
    );
    row(
        "mat4 compose",
        &parts,
        |(v, q, scale), _| Mat4::compose(v, q, scale),
        &g_parts,
        |(v, q, scale), _| glam::Mat4::from_scale_rotation_translation(scale, q, v),
    );
    row("mat4 decompose", &m, |a, _| a.decompose(), &gm, |a, _| a.to_scale_rotation_translation());
    row(
        "quat from columns",
        &axes,
        |a, _| Quat::from_mat3(a),
        &g_axes,
        |a, _| glam::Quat::from_mat3(&a),
    );
    row(
        "quat from Euler angles",
        &v,
        |a, _| Quat::from_euler(a.x, a.y, a.z),
        &gv,
        |a, _| glam::Quat::from_euler(EulerRot::ZYX, a.z, a.y, a.x),
    );
    row("quat to Euler angles", &q, |a, _| a.to_euler(), &gq, |a, _| a.to_euler(EulerRot::ZYX));
}

/// Rays from all around toward shapes near the origin, so that hits and misses are mixed.
fn casts() {
    let mut next = numbers();
    let mut point = || Vec3::new(next(), next(), next());
    let rays = (0..OPERANDS).map(|_| point() * 3.0).collect::<Vec<_>>();
    let rays: Vec<_> =
        rays.iter().map(|&from| Ray3::new(from, Dir3::new(point() - from).unwrap())).collect();
    let wide = |v: Vec3| Vector::from(v.to_array().map(f64::from));
    let theirs: Vec<_> =
        rays.iter().map(|ray| Ray::new(wide(ray.origin()), wide(ray.direction().into()))).collect();
    let corners @ [a, b, c] = black_box([
        Vec3::new(-0.9, -0.6, -0.5),
        Vec3::new(0.7, 0.4, 0.6),
        Vec3::new(-0.8, 0.9, 0.1),
    ]);
    let (center, offset, radius) = black_box((Vec3::ZERO, 0.0, 0.7));
    let (sphere, aabb) = (Sphere::new(center, radius), Aabb3::from_corners(a, b));

    heading("Ray casts, ns", "parry");
    cast_row(
        "plane",
        &rays,
        |ray| ray.cast_plane(a, offset),
        &theirs,
        HalfSpace::new(wide(a).normalize()),
    );
    cast_row("sphere", &rays, |ray| ray.cast_sphere(sphere), &theirs, Ball::new(radius.into()));
    cast_row(
        "triangle",
        &rays,
        |ray| ray.cast_triangle(corners),
        &theirs,
        Triangle::new(wide(a), wide(b), wide(c)),
    );
    cast_row("box", &rays, |ray| ray.cast_aabb(aabb), &theirs, Aabb::new(wide(a), wide(b)));
}

fn cast_row(
    name: &str,
    ours: &[Ray3],
    cast: impl Fn(Ray3) -> Option<f32>,
    theirs: &[Ray],
    shape: impl RayCast,
) {
    // A half-space that is not solid is a plane.
    let peer = |ray: Ray| shape.cast_local_ray(&ray, f64::MAX, name != "plane");
    assert!(ours.iter().zip(theirs).all(|(&a, &b)| cast(a).is_some() == peer(b).is_some()));
    row(name, ours, |ray, _| cast(ray), theirs, |ray, _| peer(ray));
}

fn scalar_functions() {
    let mut next = numbers();
    let x: Vec<_> = (0..OPERANDS).map(|_| next()).collect();
    heading("Scalar functions, ns", "std");
    row("sin", &x, |a, _| math::sin(3.0 * a), &x, |a, _| (3.0 * a).sin());
    row("acos", &x, |a, _| math::acos(a), &x, |a, _| a.acos());
    row("atan2", &x, math::atan2, &x, f32::atan2);
    row("exp", &x, |a, _| math::exp(a), &x, |a, _| a.exp());
    row("pow", &x, |a, b| math::pow(a.abs(), b), &x, |a, b| a.abs().powf(b));
}

fn main() {
    vision_cone();
    everyday_operations();
    cameras_and_conversions();
    casts();
    scalar_functions();
}
