use game_math_lab::math::{Dir2, Dir3, Mat2, Mat4, Transform2, Vec2, Vec3, YAxis};
use glam::{DAffine2, DMat2, DMat4};
use proptest::prelude::*;

use crate::sample::{
    SCALES, d2, d3, dq, everyday, for_all, grid, near, near_each, quat, rounded, v2, v3,
};

fn wide(matrix: &Mat4) -> DMat4 {
    DMat4::from_cols_array(&matrix.to_cols_array().map(f64::from))
}

fn affine(pose: Transform2) -> DAffine2 {
    let forward = d2(pose.forward.as_vec2());
    DAffine2::from_cols(forward, forward.perp(), d2(pose.position))
}

#[test]
fn plane_matrices_and_transforms_agree_with_glam() {
    for_all(everyday(), |[a, b, c, d, angle]| {
        let (position, point) = (v2(a, b), v2(c, d));
        let (ours, turn) = (Mat2 { x_axis: position, y_axis: point }, Mat2::from_angle(angle));
        let (theirs, their_turn) =
            (DMat2::from_cols(d2(position), d2(point)), DMat2::from_angle(angle.into()));
        near_each(
            (ours.transpose() * turn).to_cols_array(),
            (theirs.transpose() * their_turn).to_cols_array(),
            3e-6,
        );
        near(ours.determinant(), theirs.determinant(), 2e-5);
        assert_eq!(Mat2::IDENTITY * point, point);

        let pose = Transform2::new(position, Dir2::from_angle(angle).unwrap());
        let affine = DAffine2::from_angle_translation(angle.into(), d2(position));
        near_each(
            pose.to_world(point).to_array(),
            affine.transform_point2(d2(point)).to_array(),
            5e-6,
        );
        let local = affine.inverse().transform_point2(d2(point));
        near_each(pose.to_local(point).to_array(), local.to_array(), 5e-6);
        assert_eq!(pose.right(YAxis::Down).as_vec2(), turn.y_axis);
    });
}

#[test]
fn composing_and_inverting_transforms_agree_with_glam() {
    for_all((everyday(), everyday()), |(first, second)| {
        let [parent, child] = [first, second]
            .map(|[x, y, angle]| Transform2::new(v2(x, y), Dir2::from_angle(angle).unwrap()));
        for (got, want) in [
            (parent * child, affine(parent) * affine(child)),
            (parent.inverse(), affine(parent).inverse()),
        ] {
            near_each(got.position.to_array(), want.translation.to_array(), 5e-6);
            near_each(got.forward.as_vec2().to_array(), want.matrix2.x_axis.to_array(), 3e-7);
        }
    });
}

#[test]
fn a_long_chain_of_transforms_keeps_a_direction_of_length_1() {
    let step = Transform2::new(Vec2::X, Dir2::from_angle(0.1).unwrap());
    let (mut pose, mut plain) = (step, step.rotation());
    for _ in 0..10_000 {
        pose *= step;
        plain *= step.rotation();
        near(pose.forward.as_vec2().length(), 1.0, 4e-7);
    }
    assert!((plain.x_axis.length() - 1.0).abs() > 1e-5);
}

#[test]
fn the_inverse_in_the_plane_agrees_with_glam_at_any_scale() {
    for_all(prop_oneof![everyday(), grid().prop_map(|all| all.map(|n| n as f32))], |entries| {
        let theirs = DMat2::from_cols_array(&entries.map(f64::from));
        for scale in SCALES {
            let ours = Mat2::from_cols_array(&entries.map(|entry| entry * scale)).try_inverse();
            assert_eq!(ours.is_some(), theirs.determinant() != 0.0);
            if let Some(ours) = ours {
                let pairs = ours.to_cols_array().into_iter().zip(theirs.inverse().to_cols_array());
                pairs.for_each(|(got, want)| rounded(got * scale, want));
            }
        }
    });
    for bad in [1e-40, f32::INFINITY, f32::NAN] {
        assert_eq!(Mat2::from_cols_array(&[bad, 0.0, 0.0, 1.0]).try_inverse(), None);
        assert_eq!(Mat2::from_cols_array(&[1.0, 0.0, 0.0, bad]).try_inverse(), None);
    }
}

#[test]
fn a_model_matrix_agrees_with_glam() {
    for_all((everyday(), everyday()), |(turn, [a, b, c, d, e, f])| {
        let (offset, point, scale) = (v3(a, b, c), v3(d, e, f), v3(2.0, -3.0, 0.5));
        let ours =
            Mat4::from_translation(offset) * Mat4::from_quat(quat(turn)) * Mat4::from_scale(scale);
        let theirs = DMat4::from_scale_rotation_translation(
            d3(scale),
            dq(quat(turn)).normalize(),
            d3(offset),
        );
        near_each(ours.to_cols_array(), theirs.to_cols_array(), 1e-6);
        near_each(
            ours.transform_point3(point).to_array(),
            theirs.transform_point3(d3(point)).to_array(),
            1e-5,
        );
        near_each(
            ours.transform_vector3(point).to_array(),
            theirs.transform_vector3(d3(point)).to_array(),
            1e-5,
        );
        let normal = ours.transform_normal(Dir3::new(point).unwrap()).unwrap().as_vec3();
        let want = theirs.inverse().transpose().transform_vector3(d3(point)).normalize();
        near_each(normal.to_array(), want.to_array(), 2e-6);
    });
    assert_eq!(wide(&Mat4::IDENTITY), DMat4::IDENTITY);
}

#[test]
fn general_matrices_agree_with_glam() {
    for_all((everyday(), everyday()), |(first, second)| {
        let (a, b) = (Mat4::from_cols_array(&first), Mat4::from_cols_array(&second));
        assert_eq!(a.to_cols_array(), first);
        assert_eq!(wide(&a.transpose()), wide(&a).transpose());
        near_each((a * b).to_cols_array(), (wide(&a) * wide(&b)).to_cols_array(), 5e-5);
        let mut product = a;
        product *= b;
        assert_eq!(product, a * b);
        rounded(a.determinant(), wide(&a).determinant());
        let inverse = a.try_inverse().unwrap().to_cols_array();
        for (got, want) in inverse.into_iter().zip(wide(&a).inverse().to_cols_array()) {
            rounded(got, want);
        }
    });
}

#[test]
fn a_small_scale_is_not_singular() {
    let small = Mat4::from_scale(v3(0.05, 0.05, 0.05));
    assert!(wide(&small).determinant() < 1e-3);
    assert_eq!(small.try_inverse(), Some(Mat4::from_scale(v3(20.0, 20.0, 20.0))));
    // Sums of small whole numbers are exact in f64, so glam knows which of these are singular.
    for_all(grid::<16>(), |whole| {
        let theirs = DMat4::from_cols_array(&whole.map(f64::from));
        for scale in SCALES {
            let ours =
                Mat4::from_cols_array(&whole.map(|entry| entry as f32 * scale)).try_inverse();
            assert_eq!(ours.is_some(), theirs.determinant() != 0.0);
            if let Some(ours) = ours {
                near_each(
                    ours.to_cols_array().map(|entry| entry * scale),
                    theirs.inverse().to_cols_array(),
                    2e-5,
                );
            }
        }
    });
}

#[test]
fn a_repeated_column_is_singular_however_the_products_round() {
    for_all((everyday::<16>(), 0..4usize, 1..4usize), |(mut entries, from, step)| {
        entries.copy_within(4 * from..4 * from + 4, 4 * ((from + step) % 4));
        let matrix = Mat4::from_cols_array(&entries);
        assert_eq!([matrix.try_inverse(), matrix.transpose().try_inverse()], [None; 2]);
        assert_eq!(matrix.determinant(), 0.0);
    });
    assert_eq!(Mat4::from_scale(v3(1e-40, 1.0, 1.0)).try_inverse(), None);
    assert_eq!(Mat4::from_scale(Vec3::X).transform_normal(Dir3::X), None);
}
