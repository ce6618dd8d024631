use std::f32::consts::PI;

use game_math_lab::math::{Dir2, Dir3, Vec2, Vec3};
use glam::DVec2;

use crate::sample::{
    SCALES, d2, d3, dir, everyday, extreme, for_all, near, near_each, rounded, v2, v3,
};

#[test]
fn plane_arithmetic_agrees_with_glam() {
    for_all(everyday(), |[ax, ay, bx, by, t]| {
        let (a, b, share) = (v2(ax, ay), v2(bx, by), f64::from(t));
        let (p, q, axis) = (d2(a), d2(b), dir(bx, by));
        let mut walked = a;
        walked += b;
        walked -= b * t;
        walked *= 3.0;
        walked /= 4.0;
        for (got, want) in [
            (a + b, p + q),
            (a - b, p - q),
            (-a, -p),
            (t * a, p * share),
            (a * t / 4.0, p * share / 4.0),
            (walked, (p + q - q * share) * 0.75),
            (a.perp(), p.perp()),
            (a.lerp(b, t), p.lerp(q, share)),
            (a.project_onto(axis), p.project_onto(q)),
            (a.reject_from(axis), p.reject_from(q)),
            (a.reflect(axis), p.reflect(q.normalize())),
            (a.rotate_by(t), DVec2::from_angle(share).rotate(p)),
            (a.normalize_or_zero_within(1e-6), p.normalize()),
        ] {
            near_each(got.to_array(), want.to_array(), 1e-5);
        }
        near(a.dot(b), p.dot(q), 2e-5);
        near(a.perp_dot(b), p.perp_dot(q), 2e-5);
        near(a.length_squared(), p.length_squared(), 2e-5);
        near(a.distance(b), p.distance(q), 4e-6);
    });
}

#[test]
fn space_arithmetic_agrees_with_glam() {
    for_all(everyday(), |[ax, ay, az, bx, by, bz, t]| {
        let (a, b) = (v3(ax, ay, az), v3(bx, by, bz));
        let (p, q, axis) = (d3(a), d3(b), Dir3::new(b).unwrap());
        let mut walked = a;
        walked += b;
        walked *= 3.0;
        walked -= a;
        walked /= 4.0;
        for (got, want) in [
            (walked, ((p + q) * 3.0 - p) / 4.0),
            (a.project_onto(axis), p.project_onto(q)),
            (a.reject_from(axis), p.reject_from(q)),
            (a.reflect(axis), p.reflect(q.normalize())),
            (a.normalize_or_zero_within(0.0), p.normalize()),
            (-a + b / 4.0 - 2.0 * a, -p + q / 4.0 - 2.0 * p),
            (a.cross(b), p.cross(q)),
            (a.lerp(b, t), p.lerp(q, t.into())),
        ] {
            near_each(got.to_array(), want.to_array(), 2e-5);
        }
        near(a.dot(b), p.dot(q), 3e-5);
        near(a.length_squared(), p.length_squared(), 4e-5);
        near(a.distance(b), p.distance(q), 5e-6);
    });
}

#[test]
fn the_angle_in_space_agrees_with_glam_at_any_scale() {
    for_all((everyday(), everyday()), |(a, b)| {
        let (a, b) = (Vec3::from(a), Vec3::from(b));
        for scale in SCALES {
            rounded((a * scale).angle_between(b * scale).unwrap(), d3(a).angle_between(d3(b)));
        }
        assert_eq!([a.angle_between(a), a.angle_between(-a)], [Some(0.0), Some(PI)]);
        assert_eq!([a.angle_between(Vec3::ZERO), Vec3::ZERO.angle_between(a)], [None; 2]);
    });
}

#[test]
fn lengths_survive_squares_that_do_not_fit() {
    assert_eq!(v2(3e19, 4e19).length_squared(), f32::INFINITY);
    for_all(extreme(), |[x, y, z]| {
        rounded(v2(x, y).length(), d2(v2(x, y)).length());
        rounded(v3(x, y, z).length(), d3(v3(x, y, z)).length());
    });
}

#[test]
fn projection_takes_an_axis_of_any_length() {
    let (vector, axis) = (v3(5.0, -2.0, 9.0), v3(0.0, 1e-25, -1e-28));
    assert!(!(axis * (vector.dot(axis) / axis.length_squared())).is_finite());
    near_each(vector.project_onto_or_zero(axis).to_array(), [0.0, -2.008998, 0.002008998], 3e-7);
    for_all(everyday(), |[ax, ay, az, bx, by, bz]| {
        let (a, b, c, d) = (v3(ax, ay, az), v3(bx, by, bz), v2(ax, ay), v2(bx, by));
        for scale in SCALES {
            let want = d3(a).project_onto(d3(b)).to_array();
            near_each(a.project_onto_or_zero(b * scale).to_array(), want, 1e-6);
            let want = d2(c).project_onto(d2(d)).to_array();
            near_each(c.project_onto_or_zero(d * scale).to_array(), want, 1e-6);
        }
    });
    assert_eq!(vector.project_onto_or_zero(Vec3::ZERO), Vec3::ZERO);
    assert_eq!(Vec2::X.project_onto_or_zero(Vec2::ZERO), Vec2::ZERO);
    // The large terms of the dot product cancel and leave only the small one.
    assert_eq!(v3(1e30, 3.0, -1e30).project_onto_or_zero(v3(1.0, 1.0, 1.0)), v3(1.0, 1.0, 1.0));
}

#[test]
fn projection_survives_a_dot_product_that_overflows() {
    let huge = v2(3e38, 3e38);
    assert_eq!(huge.dot(dir(1.0, 1.0).as_vec2()), f32::INFINITY);
    assert_eq!(huge.project_onto(dir(1.0, 1.0)), huge);
    assert_eq!(huge.reflect(Dir2::Y), v2(3e38, -3e38));
    let huge = v3(3e38, 3e38, 0.0);
    assert_eq!(huge.project_onto(Dir3::new(v3(1.0, 1.0, 0.0)).unwrap()), huge);
    assert_eq!(huge.reflect(Dir3::Y), v3(3e38, -3e38, 0.0));
}

#[test]
fn a_vector_within_the_dead_zone_normalises_to_zero() {
    for still in [Vec2::ZERO, v2(1e-6, 0.0), v2(f32::NAN, 1.0), v2(1.0, f32::INFINITY)] {
        assert_eq!(still.normalize_or_zero_within(1e-6), Vec2::ZERO);
    }
    assert_eq!(v2(1e-6f32.next_up(), 0.0).normalize_or_zero_within(1e-6), Vec2::X);
    assert_eq!(v2(0.0, f32::MAX).normalize_or_zero_within(1e-6), Vec2::Y);
    for still in [Vec3::ZERO, v3(1.0, 2.0, 2.0), v3(f32::NAN, 9.0, 0.0), Vec3::Z * f32::INFINITY] {
        assert_eq!(still.normalize_or_zero_within(3.0), Vec3::ZERO);
    }
    assert_eq!(v3(0.0, 0.0, 1e-45).normalize_or_zero_within(0.0), Vec3::Z);
    assert_eq!(Vec3::ZERO.normalize_or_zero_within(-1.0), Vec3::ZERO);
}

#[test]
fn every_component_counts_for_finite_and_close() {
    assert!(Vec2::X.is_finite() && Vec2::X.approx_eq(v2(1.5, 0.5), 0.5, 0.0));
    assert!(Vec3::X.is_finite() && Vec3::X.approx_eq(v3(2.0, 0.0, 0.0), 0.0, 0.5));
    for bad in [v2(f32::NAN, 0.0), v2(0.0, f32::INFINITY)] {
        assert!(!bad.is_finite() && !bad.approx_eq(Vec2::ZERO, 0.5, 0.5));
    }
    for bad in [v3(f32::NAN, 0.0, 0.0), v3(0.0, f32::INFINITY, 0.0), v3(0.0, 0.0, f32::NAN)] {
        assert!(!bad.is_finite() && !bad.approx_eq(Vec3::ZERO, 0.5, 0.5));
    }
}
