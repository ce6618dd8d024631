use game_math_lab::math::{Dir2, Dir3, Mat2, Mat4, Transform2, Vec3, YAxis};
use glam::{DAffine2, DMat2, DMat4};

use crate::sample::{
    SCALES, d2, d3, dq, everyday, for_all, grid, near, near_each, quat, rounded, v2, v3,
};

fn wide(matrix: &Mat4) -> DMat4 {
    DMat4::from_cols_array(&matrix.to_cols_array().map(f64::from))
}

fn entries(matrix: Mat2) -> [f32; 4] {
    [matrix.x_axis.x, matrix.x_axis.y, matrix.y_axis.x, matrix.y_axis.y]
}

#[test]
fn plane_matrices_and_transforms_agree_with_glam() {
    for_all(everyday(), |[a, b, c, d, angle]| {
        let (position, point) = (v2(a, b), v2(c, d));
        let (ours, turn) = (Mat2 { x_axis: position, y_axis: point }, Mat2::from_angle(angle));
        let (theirs, their_turn) =
            (DMat2::from_cols(d2(position), d2(point)), DMat2::from_angle(angle.into()));
        near_each(
            entries(ours.transpose() * turn),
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
    });
    assert_eq!(Mat4::from_scale(v3(1e-40, 1.0, 1.0)).try_inverse(), None);
    assert_eq!(Mat4::from_scale(Vec3::X).transform_normal(Dir3::X), None);
}
