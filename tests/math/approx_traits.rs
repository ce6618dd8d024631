use std::fmt::Debug;

use approx::{
    RelativeEq, UlpsEq, assert_abs_diff_eq, assert_abs_diff_ne, assert_relative_eq,
    assert_relative_ne, assert_ulps_eq, assert_ulps_ne,
};
use game_math_lab::math::{
    Aabb3, Circle, Dir2, Dir3, Mat2, Mat4, Quat, Segment2, Sphere, Transform2, Vec2,
};

use crate::sample::{aabb, dir, quat, v2, v3};

/// Moves each component in turn from 8 by 0.5, which is 1/17 of 8.5 and 2¹⁹ ULPs.
fn every_component_counts<T, const N: usize>(make: impl Fn([f32; N]) -> T)
where
    T: RelativeEq<Epsilon = f32> + UlpsEq + Debug,
{
    for index in 0..N {
        let with = |value| make(std::array::from_fn(|at| if at == index { value } else { 8.0 }));
        let (a, b, nan) = (with(8.0), with(8.5), with(f32::NAN));
        assert_abs_diff_eq!(a, b, epsilon = 0.5);
        assert_abs_diff_ne!(a, b, epsilon = 0.49);
        assert_relative_eq!(a, b, epsilon = 0.0, max_relative = 0.059);
        assert_relative_eq!(a, b, epsilon = 0.5, max_relative = 0.0);
        assert_relative_ne!(a, b, epsilon = 0.1, max_relative = 0.058);
        assert_ulps_eq!(a, b, epsilon = 0.0, max_ulps = 1 << 19);
        assert_ulps_eq!(a, b, epsilon = 0.5, max_ulps = 0);
        assert_ulps_ne!(a, b, epsilon = 0.0, max_ulps = (1 << 19) - 1);
        assert_abs_diff_ne!(nan, nan, epsilon = f32::INFINITY);
    }
}

#[test]
fn values_are_close_when_every_component_is() {
    every_component_counts(|[x, y]| v2(x, y));
    every_component_counts(|[x, y, z]| v3(x, y, z));
    every_component_counts(quat);
    every_component_counts(|[a, b, c, d]| Mat2 { x_axis: v2(a, b), y_axis: v2(c, d) });
    every_component_counts(|entries| Mat4::from_cols_array(&entries));
    every_component_counts(|[x, y]| Transform2::new(v2(x, y), Dir2::X));
    every_component_counts(|[a, b, c, d]| aabb(-a, -b, c, d));
    every_component_counts(|[a, b, c, d]| Segment2::new(v2(a, b), v2(c, d)));
    every_component_counts(|[x, y, radius]| Circle::new(v2(x, y), radius));
    every_component_counts(|[x, y, z, radius]| Sphere::new(v3(x, y, z), radius));
    every_component_counts(|[a, b, c, d, e, f]| Aabb3::from_corners(-v3(a, b, c), v3(d, e, f)));
}

#[test]
fn directions_and_hits_compare_by_their_components_too() {
    assert_abs_diff_eq!(dir(1.0, 1e-4), Dir2::X, epsilon = 2e-4);
    assert_abs_diff_ne!(dir(1.0, 1e-4), Dir2::X, epsilon = 5e-5);
    assert_abs_diff_ne!(Dir3::Z, -Dir3::Z, epsilon = 1.0);
    let facing = |forward| Transform2::new(Vec2::ZERO, forward);
    assert_abs_diff_ne!(facing(Dir2::X), facing(Dir2::Y), epsilon = 0.5);

    let hit = |delta| aabb(0.0, 0.0, 1.0, 1.0).sweep(delta, aabb(2.0, 2.0, 9.0, 9.0)).unwrap();
    assert_abs_diff_eq!(hit(v2(2.0, 8.0)), hit(v2(4.0, 8.0)), epsilon = 0.25);
    assert_abs_diff_ne!(hit(v2(2.0, 8.0)), hit(v2(4.0, 8.0)), epsilon = 0.2);
    assert_abs_diff_ne!(hit(v2(2.0, 8.0)), hit(v2(8.0, 2.0)), epsilon = 0.5);
}

#[test]
fn the_defaults_are_those_of_f32_and_a_negated_quaternion_differs() {
    let above_one = |ulps: f32| v2(1.0 + ulps * f32::EPSILON, 0.0);
    assert_abs_diff_eq!(above_one(1.0), Vec2::X);
    assert_abs_diff_ne!(above_one(2.0), Vec2::X);
    assert_relative_eq!(above_one(1.0) * 64.0, Vec2::X * 64.0);
    assert_relative_ne!(above_one(2.0) * 64.0, Vec2::X * 64.0);
    assert_ulps_eq!(above_one(4.0), Vec2::X);
    assert_ulps_ne!(above_one(5.0), Vec2::X);
    assert_abs_diff_ne!(Quat::IDENTITY, -Quat::IDENTITY, epsilon = 1.0);
}
