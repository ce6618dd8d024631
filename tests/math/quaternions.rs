use std::f32::consts::PI;

use game_math_lab::math::{Dir3, Quat, Vec3};
use glam::DQuat;

use crate::sample::{
    SCALES, d3, dq, everyday, extreme, for_all, near, near_each, quat, rounded, v3,
};

#[track_caller]
fn same_rotation(got: Quat, want: DQuat) {
    let want = if dq(got).dot(want) < 0.0 { -want } else { want };
    near_each(got.to_array(), want.to_array(), 3e-7);
}

#[test]
fn rotations_agree_with_glam_at_any_length() {
    for_all((everyday(), everyday(), everyday(), 0f32..1.0), |(first, second, [x, y, z], t)| {
        let (p, q, vector) =
            (dq(quat(first)).normalize(), dq(quat(second)).normalize(), v3(x, y, z));
        for scale in SCALES {
            let [a, b] = [first, second].map(|parts| quat(parts.map(|part| part * scale)));
            rounded(a.length(), dq(a).length());
            near_each(a.normalize_or_identity().to_array(), p.to_array(), 6e-8);
            near_each((a * vector).to_array(), (p * d3(vector)).to_array(), 1e-6);
            near(a.angle_between(b), p.angle_between(q), 3e-7);
            same_rotation(a.slerp(b, t), p.slerp(q, t.into()));
            same_rotation(a.nlerp(b, t), p.lerp(q, t.into()));
        }
        let (a, b) = (quat(first).normalize_or_identity(), quat(second).normalize_or_identity());
        near_each((a * b).to_array(), (p * q).to_array(), 3e-7);
        assert_eq!([dq(a.conjugate()), dq(-a)], [dq(a).conjugate(), -dq(a)]);
    });
}

#[test]
fn constructors_agree_with_glam() {
    for_all(everyday(), |[a, b, c, d, e, f]| {
        let (from, to) = (v3(a, b, c), v3(d, e, f));
        let want = DQuat::from_axis_angle(d3(from).normalize(), d.into());
        near_each(
            Quat::from_axis_angle(Dir3::new(from).unwrap(), d).to_array(),
            want.to_array(),
            2e-7,
        );
        let want = DQuat::from_rotation_arc(d3(from).normalize(), d3(to).normalize());
        for scale in SCALES {
            same_rotation(Quat::from_rotation_arc(from * scale, to * scale).unwrap(), want);
        }
    });
    assert_eq!(Quat::from_rotation_arc(Vec3::ZERO, Vec3::X), None);
    assert_eq!(Quat::from_rotation_arc(Vec3::X, v3(f32::NAN, 0.0, 0.0)), None);
}

#[test]
fn small_angles_are_not_lost() {
    let quarter = quat([0.0, 0.0, 0.70710677, 0.70710677]);
    let dot: f32 = quarter.to_array().iter().map(|part| part * part).sum();
    near((2.0 * dot.acos()).to_degrees(), 0.04, 0.001);
    assert_eq!(quarter.angle_between(quarter), 0.0);
    for_all(extreme(), |parts| {
        let turn = quat(parts);
        assert_eq!([turn.angle_between(turn), turn.angle_between(-turn)], [0.0; 2]);
    });
    for axis in [Dir3::X, Dir3::Y, Dir3::Z] {
        for angle in [1e-30, 1e-8, 1e-3, PI] {
            rounded(Quat::IDENTITY.angle_between(Quat::from_axis_angle(axis, angle)), angle.into());
        }
    }
}

#[test]
fn slerp_between_equal_rotations_stays_put() {
    let arc = Quat::IDENTITY.w.acos();
    assert!(((0.5 * arc).sin() / arc.sin()).is_nan());
    assert_eq!(Quat::IDENTITY.slerp(Quat::IDENTITY, 0.5), Quat::IDENTITY);
    for_all((extreme(), 0f32..1.0), |(parts, t)| {
        let turn = quat(parts);
        assert_eq!([turn.slerp(turn, t), turn.slerp(-turn, t)], [turn.normalize_or_identity(); 2]);
    });
    for angle in [1e-30, 1e-6, 1e-2] {
        let end = Quat::from_axis_angle(Dir3::X, angle);
        rounded(Quat::IDENTITY.slerp(end, 0.25).x, (f64::from(angle) / 8.0).sin());
    }
}

#[test]
fn slerp_has_exact_ends_and_goes_on_past_them() {
    let about_z = |angle| Quat::from_axis_angle(Dir3::Z, angle);
    same_rotation(about_z(0.5).slerp(about_z(1.0), 4.0), DQuat::from_rotation_z(2.5));
    let (start, end) = (quat([0.5; 4]), Quat::IDENTITY);
    assert_eq!([start.slerp(end, 0.0), start.slerp(end, 1.0)], [start, end]);
    // Both ways are equally short for half a turn, and the sign as given decides.
    same_rotation(
        end.slerp(quat([0.0, 0.0, 1.0, 0.0]), 0.5),
        DQuat::from_rotation_z(f64::from(PI) / 2.0),
    );
}

#[test]
fn opposite_vectors_give_a_half_turn() {
    let (up, down) = (Vec3::Y, -Vec3::Y);
    assert_eq!((up.cross(down), 1.0 + up.dot(down)), (Vec3::ZERO, 0.0));
    assert_eq!(Quat::from_rotation_arc(up, down).unwrap() * up, down);
    for_all(extreme(), |[x, y, z]| {
        let from = v3(x, y, z);
        if let Ok(unit) = Dir3::new(from) {
            let flip = Quat::from_rotation_arc(from, -from).unwrap();
            assert_eq!(flip.w, 0.0);
            near(flip.length(), 1.0, 2e-7);
            near_each((flip * unit.as_vec3()).to_array(), (-d3(from).normalize()).to_array(), 5e-7);
            assert_eq!(Quat::from_rotation_arc(from, from), Some(Quat::IDENTITY));
        }
    });
    for gap in [1e-30, 1e-10, 1e-4] {
        let nearly = Quat::from_rotation_arc(Vec3::X, v3(-1.0, 0.0, gap)).unwrap();
        assert_eq!(nearly.y, -1.0);
        rounded(nearly.w, f64::from(gap) / 2.0);
    }
}

#[test]
fn the_zero_quaternion_does_not_rotate() {
    let zero = quat([0.0; 4]);
    assert_eq!(
        (zero.length(), zero.normalize_or_identity(), zero * Vec3::X),
        (0.0, Quat::IDENTITY, Vec3::X)
    );
}

#[test]
fn the_dot_product_and_the_assigning_product_agree_with_glam() {
    for_all((everyday(), everyday()), |(first, second)| {
        let (mut a, b) = (quat(first), quat(second));
        near(a.dot(b), dq(a).dot(dq(b)), 4e-5);
        let want = dq(a) * dq(b);
        a *= b;
        near_each(a.to_array(), want.to_array(), 4e-5);
    });
}
