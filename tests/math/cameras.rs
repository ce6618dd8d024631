use std::f32::consts::PI;

use game_math_lab::math::{DepthRange, Mat4, Vec3};
use glam::dcamera::rh::{proj, view};
use proptest::array::uniform;

use crate::sample::{SCALES, d3, everyday, for_all, grid, near, power, rounded, v3};

#[test]
fn a_view_agrees_with_glam_at_any_scale() {
    for_all(uniform(everyday()), |points| {
        let [eye, target, up] = points.map(Vec3::from);
        let theirs = view::look_at_mat4(d3(eye), d3(target), d3(up).normalize()).to_cols_array();
        for (s, stride) in SCALES.into_iter().zip(SCALES.into_iter().rev()) {
            let ours = Mat4::look_at(eye * s, target * s, up * stride).unwrap().to_cols_array();
            for (index, (got, want)) in ours.into_iter().zip(theirs).enumerate() {
                rounded(if (12..15).contains(&index) { got / s } else { got }, want);
            }
        }
    });
}

#[test]
fn there_is_no_view_only_if_it_is_exactly_zero_or_along_up() {
    for_all((grid(), grid(), -2..=2), |(eye, up, steps)| {
        let [eye, up] = [eye, up].map(|point| Vec3::from(point.map(|number| number as f32)));
        assert_eq!(Mat4::look_at(eye, eye + up * steps as f32, up), None);
    });
    let almost_down = Mat4::look_at(v3(1e-30, 1e30, 0.0), Vec3::ZERO, Vec3::Y).unwrap();
    assert_eq!(almost_down.transform_vector3(-Vec3::Z), Vec3::X);
    // Subtracting these points in f64 gives a view that is exactly along up.
    let (eye, up) = (v3(power(70), power(70), 0.0), v3(1.0, 1.0, 0.0));
    assert_eq!(Mat4::look_at(eye, Vec3::X, up).unwrap().transform_vector3(Vec3::Z), Vec3::X);
    assert_eq!(Mat4::look_at(Vec3::X * f32::NAN, Vec3::Z, Vec3::Y), None);
}

#[test]
fn a_distant_camera_keeps_the_origin_in_the_middle() {
    for_all((everyday(), everyday()), |(eye, up)| {
        let view = Mat4::look_at(Vec3::from(eye) * 1e20, Vec3::ZERO, up.into()).unwrap();
        let seen = view.transform_point3(Vec3::ZERO);
        assert_eq!([seen.x, seen.y], [0.0; 2]);
    });
}

#[test]
fn a_projection_agrees_with_glam() {
    for_all((0.01f32..PI, 0.1f32..4.0, 0.001f32..9.0, 9f32..1e6), |(fov, aspect, close, far)| {
        let [f, a, n, z] = [fov, aspect, close, far].map(f64::from);
        let (direct, open) = (DepthRange::ZeroToOne, DepthRange::NegativeOneToOne);
        for (close, far, depth, theirs) in [
            (close, far, direct, proj::directx::perspective(f, a, n, z)),
            (far, close, direct, proj::directx::perspective(f, a, z, n)),
            (close, f32::INFINITY, direct, proj::directx::perspective_infinite(f, a, n)),
            (close, far, open, proj::opengl::perspective(f, a, n, z)),
        ] {
            let ours = Mat4::perspective(fov, aspect, close, far, depth).unwrap();
            for (got, want) in ours.to_cols_array().into_iter().zip(theirs.to_cols_array()) {
                rounded(got, want);
            }
        }
        let endless = Mat4::perspective(fov, aspect, close, f32::INFINITY, open).unwrap();
        near(endless.transform_point3(Vec3::Z * -close).z / close, -1.0, 1e-7);
    });
}

#[test]
fn a_projection_needs_a_volume_to_show() {
    let good = [1.0, 1.5, 0.1, 100.0];
    let lens = |[fov, aspect, near, far]: [f32; 4]| {
        Mat4::perspective(fov, aspect, near, far, DepthRange::ZeroToOne)
    };
    assert!(lens(good).is_some());
    let each = (0..4).flat_map(|index| [0.0, -1.0, f32::NAN].map(|bad| (index, bad)));
    let others = [(0, PI), (0, 1e-45), (1, f32::INFINITY), (2, 100.0), (2, f32::INFINITY)];
    for (index, bad) in each.chain(others) {
        let mut arguments = good;
        arguments[index] = bad;
        assert_eq!(lens(arguments), None, "{arguments:?}");
    }
}
