use std::f32::consts::PI;
use std::f64::consts::TAU;

use game_math_lab::math::{Vec2, angle_difference, lerp_angle, turn_toward, wrap_angle};

use crate::sample::{SCALES, d2, everyday, extreme, for_all, near, rounded, v2};

fn wrapped(angle: f64) -> f64 {
    angle - TAU * (angle / TAU).round()
}

#[test]
fn angles_go_the_short_way() {
    for_all(everyday(), |[from, to, t]| {
        let (start, turn) = (f64::from(from), wrapped(f64::from(to) - f64::from(from)));
        rounded(wrap_angle(from * 64.0), wrapped(start * 64.0));
        rounded(angle_difference(from, to), turn);
        rounded(lerp_angle(from, to, t), wrapped(start + turn * f64::from(t)));
        let limit = f64::from(t.abs() / 4.0);
        rounded(turn_toward(from, to, t.abs() / 4.0), wrapped(start + turn.clamp(-limit, limit)));
    });
}

#[test]
fn every_angle_is_in_range_and_ends_are_exact() {
    for_all(extreme(), |[from, to, t]| {
        let (start, end) = (wrap_angle(from), wrap_angle(to));
        for angle in
            [start, angle_difference(from, to), lerp_angle(from, to, t), turn_toward(from, to, t)]
        {
            assert!(-PI < angle && angle <= PI, "{angle}");
        }
        near(start.sin(), f64::from(from).sin(), 3e-7);
        assert_eq!([wrap_angle(start), lerp_angle(from, to, 0.0)], [start; 2]);
        assert_eq!([lerp_angle(from, to, 1.0), turn_toward(from, to, 4.0)], [end; 2]);
    });
}

#[test]
fn half_a_turn_is_positive() {
    assert_eq!([wrap_angle(-PI), wrap_angle(PI), wrap_angle(3.0 * PI)], [PI; 3]);
    assert_eq!(wrap_angle((-PI).next_up()), (-PI).next_up());
    assert!(wrap_angle(PI.next_up()) < -3.0);
    for to in [PI, -PI] {
        assert_eq!([angle_difference(0.0, to), angle_difference(to, 0.0)], [PI; 2]);
        assert_eq!([angle_difference(to, 2.0 * to), angle_difference(2.0 * to, to)], [PI; 2]);
        assert_eq!([lerp_angle(0.0, to, 0.5), turn_toward(0.0, to, 1.0)], [PI / 2.0, 1.0]);
    }

    let (back, ahead) = (v2(-1.0, 0.0), Vec2::X);
    assert_eq!(back.perp_dot(ahead).atan2(back.dot(ahead)), -PI);
    assert_eq!(back.angle_to(ahead), Some(PI));
    for_all(extreme(), |[x, y]| {
        assert_eq!(v2(x, y).angle_to(v2(-x, -y)), (v2(x, y) != Vec2::ZERO).then_some(PI));
    });
}

#[test]
fn a_vector_makes_no_angle_with_itself() {
    let aim = v2(2.0, 3.0);
    let unit = aim / aim.length();
    assert!(unit.dot(unit).acos().is_nan());
    assert_eq!(aim.angle_to(aim), Some(0.0));
    for_all(extreme(), |[x, y]| {
        assert_eq!(v2(x, y).angle_to(v2(x, y)), (v2(x, y) != Vec2::ZERO).then_some(0.0));
    });
    assert_eq!([aim.angle_to(Vec2::ZERO), Vec2::ZERO.angle_to(aim)], [None; 2]);
}

#[test]
fn angles_between_vectors_agree_with_glam_at_any_length() {
    for_all(everyday(), |[ax, ay, bx, by]| {
        let (a, b) = (v2(ax, ay), v2(bx, by));
        for scale in SCALES {
            near((a * scale).angle_to(b * scale).unwrap(), d2(a).angle_to(d2(b)), 2e-7);
        }
    });
    assert_eq!(Vec2::X.angle_to(v2(1.0, -1e-30)), Some(-1e-30));
}

#[test]
fn a_negative_rate_is_no_turn() {
    assert_eq!(turn_toward(0.5, 1.0, -0.25), 0.5);
}
