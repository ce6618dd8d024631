//! Between quaternions, Euler angles and matrices.

use std::f32::consts::{FRAC_PI_2, PI};

use game_math_lab::math::{Mat4, Quat, Vec3};
use glam::{DMat3, DMat4, DQuat, EulerRot};
use proptest::prelude::*;

use crate::sample::{SCALES, d3, dq, everyday, for_all, grid, near, near_each, quat, rounded, v3};

/// Any rotation, with quarter turns, half turns and their neighbours made likely.
fn rotations() -> impl Strategy<Value = Quat> {
    let nudged = (grid::<4>(), everyday::<4>(), 1..40).prop_map(|(whole, noise, digits)| {
        let size = 0.5f32.powi(digits);
        std::array::from_fn(|i| (whole[i] / 2) as f32 + noise[i] * size)
    });
    let exact = grid().prop_map(|whole| whole.map(|number| (number / 2) as f32));
    prop_oneof![everyday(), exact, nudged].prop_map(|parts| quat(parts).normalize_or_identity())
}

#[track_caller]
fn same_rotation(got: DQuat, want: DQuat, bound: f64) {
    let want = want.normalize();
    assert!((got - want).length().min((got + want).length()) <= bound, "want {want}, got {got}");
}

fn from_euler(angles: [f32; 3]) -> DQuat {
    let [x, y, z] = angles.map(f64::from);
    DQuat::from_euler(EulerRot::ZYX, z, y, x)
}

#[test]
fn euler_angles_agree_with_glam() {
    for_all(everyday(), |angles @ [x, y, z]| {
        let ours = Quat::from_euler(x, y, z);
        near_each(ours.to_array(), from_euler(angles).to_array(), 4e-8);
        let (z, y, x) = dq(ours).normalize().to_euler(EulerRot::ZYX);
        near_each(ours.to_euler(), [x, y, z], 2e-7);
    });
}

#[test]
fn euler_angles_keep_the_rotation_at_gimbal_lock_and_near_it() {
    let locked = (everyday(), any::<bool>(), 0..30).prop_map(|([x, gap, z], is_up, digits)| {
        let y = FRAC_PI_2 + gap * 0.5f32.powi(digits);
        Quat::from_euler(x, if is_up { y } else { -y }, z)
    });
    for_all(prop_oneof![rotations(), locked], |turn| {
        let angles @ [x, y, z] = turn.to_euler();
        assert!(y.abs() <= FRAC_PI_2 && [x, z].iter().all(|&angle| -PI < angle && angle <= PI));
        same_rotation(from_euler(angles), dq(turn), 2e-7);
    });
    let (y, w) = (0.707_101_05_f32, 0.707_112_6_f32);
    assert!((2.0 * f64::from(y) * f64::from(w)).asin().is_nan());
    near_each(quat([0.0, y, 0.0, w]).to_euler(), [0.0, 1.570_779_974, 0.0], 1e-7);
    assert_eq!(quat([-1.0, 1.0, 1.0, 1.0]).to_euler(), [0.0, FRAC_PI_2, FRAC_PI_2]);
    assert_eq!(quat([0.0; 4]).to_euler(), [0.0; 3]);
}

#[test]
fn columns_give_back_their_rotation() {
    for_all(rotations(), |turn| {
        let matrix = DMat3::from_quat(dq(turn).normalize()).as_mat3();
        let ours = Quat::from_mat3(matrix.to_cols_array_2d().map(Vec3::from));
        same_rotation(dq(ours), dq(turn), 1e-7);
        same_rotation(dq(ours), DQuat::from_mat3(&matrix.as_dmat3()), 1.5e-7);
        assert!(ours.w >= 0.0);
        let [x, y, z] = matrix.to_cols_array_2d().map(Vec3::from);
        same_rotation(dq(Quat::from_mat3([x * 3.0, y * 1e-25, z * 1e30])), dq(turn), 1.5e-7);
    });
    let half_turn = Quat::from_mat3([-Vec3::X, -Vec3::Z, -Vec3::Y]);
    near_each(half_turn.to_array(), [0.0, 0.5f64.sqrt(), -(0.5f64.sqrt()), 0.0], 2e-8);
}

#[test]
fn composing_and_decomposing_agree_with_glam() {
    for_all((everyday(), rotations(), everyday()), |(offset, turn, scale)| {
        let (offset, scale) = (Vec3::from(offset), Vec3::from(scale));
        let ours = Mat4::compose(offset, turn, scale);
        let theirs =
            DMat4::from_scale_rotation_translation(d3(scale), dq(turn).normalize(), d3(offset));
        near_each(ours.to_cols_array(), theirs.to_cols_array(), 5e-7);
        let (got, want) = (ours.decompose().unwrap(), theirs.to_scale_rotation_translation());
        assert_eq!(got.0, offset);
        same_rotation(dq(got.1), want.1, 1.5e-7);
        got.2.to_array().into_iter().zip(want.0.to_array()).for_each(|(a, b)| rounded(a, b));
    });
}

#[test]
fn mirrored_flat_and_uneven_matrices_recompose() {
    let sizes = || prop::sample::select([&SCALES[..], &[0.0; 3], &[1e-44]].concat());
    for_all((rotations(), everyday(), [sizes(), sizes(), sizes()]), |(turn, [x, y, z], sizes)| {
        let scale = v3(x * sizes[0], y * sizes[1], z * sizes[2]);
        let matrix = Mat4::compose(Vec3::X, turn, scale);
        let (offset, turn, found) = matrix.decompose().unwrap();
        near(turn.length(), 1.0, 1e-7);
        let entries = Mat4::compose(offset, turn, found).to_cols_array().into_iter();
        for (index, (got, want)) in entries.zip(matrix.to_cols_array()).enumerate() {
            let length = [scale.x, scale.y, scale.z, 0.0][index / 4].abs();
            near(got, want.into(), 3e-7 * f64::from(length) + 5e-45);
        }
    });
    let nothing = Mat4::from_scale(Vec3::ZERO).decompose();
    assert_eq!(nothing, Some((Vec3::ZERO, Quat::IDENTITY, Vec3::ZERO)));
}

#[test]
fn only_a_finite_affine_matrix_decomposes() {
    for (index, entry) in [(3, 0.5), (7, 0.5), (11, -1.0), (15, 2.0), (0, f32::NAN), (12, f32::NAN)]
    {
        let mut entries = Mat4::IDENTITY.to_cols_array();
        entries[index] = entry;
        assert_eq!(Mat4::from_cols_array(&entries).decompose(), None);
    }
}
