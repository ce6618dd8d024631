use std::f32::consts::PI;

use game_math_lab::math::{Dir2, Dir3, DirError, Side, Vec2, Vec3, YAxis};

use crate::sample::{d2, d3, dir, extreme, for_all, near, near_each, v2, v3};

#[test]
fn tiny_and_huge_vectors_have_a_direction() {
    let naive = |vector: Vec2| vector / vector.length_squared().sqrt();
    near(naive(v2(3e-23, 4e-23)).length(), 0.94, 0.01);
    assert_eq!(naive(v2(3e19, 4e19)), Vec2::ZERO);
    for direction in [dir(3e-23, 4e-23), dir(3e19, 4e19)] {
        near_each(direction.as_vec2().to_array(), [0.6, 0.8], 1e-7);
    }
    for_all(extreme(), |[x, y, z]| {
        if (x, y) != (0.0, 0.0) {
            let (flat, solid) = (v2(x, y), v3(x, y, z));
            near_each(dir(x, y).as_vec2().to_array(), d2(flat).normalize().to_array(), 2e-7);
            let got = Dir3::new(solid).unwrap().as_vec3();
            near_each(got.to_array(), d3(solid).normalize().to_array(), 2e-7);
        }
    });
}

#[test]
fn a_vector_without_a_direction_says_why() {
    assert!((Vec2::ZERO / Vec2::ZERO.length()).x.is_nan());
    assert_eq!(Dir2::new(v2(0.0, -0.0)), Err(DirError::Zero));
    assert_eq!(Dir3::new(Vec3::ZERO), Err(DirError::Zero));
    assert_eq!(Dir2::try_from(v2(1.0, f32::NAN)), Err(DirError::NotFinite));
    assert_eq!(Dir3::try_from(v3(0.0, 0.0, f32::INFINITY)), Err(DirError::NotFinite));
    assert!(DirError::Zero.to_string().contains("zero"));
    assert!(DirError::NotFinite.to_string().contains("not finite"));
}

#[test]
fn directions_convert_to_vectors_and_angles() {
    assert_eq!([Vec2::from(-Dir2::X), Dir2::Y * 3.0], [v2(-1.0, 0.0), v2(0.0, 3.0)]);
    assert_eq!([Vec3::from(-Dir3::Z), Dir3::Y * 3.0], [v3(0.0, 0.0, -1.0), v3(0.0, 3.0, 0.0)]);
    for_all(-3.1f32..3.1, |angle| {
        let (direction, wide) = (Dir2::from_angle(angle).unwrap(), f64::from(angle));
        near_each(direction.as_vec2().to_array(), [wide.cos(), wide.sin()], 6e-8);
        near(direction.to_angle(), wide, 3e-7);
    });
    assert_eq!((-Dir2::X).to_angle(), PI);
    assert_eq!([Dir2::from_angle(f32::NAN), Dir2::from_angle(f32::INFINITY)], [None; 2]);
}

#[test]
fn sides_swap_when_y_points_down() {
    assert_eq!([Dir2::X.right(YAxis::Up), Dir2::X.right(YAxis::Down)], [-Dir2::Y, Dir2::Y]);
    let sides =
        |y_axis| [-0.6, -0.5, 0.0, 0.5, 0.6].map(|x| Dir2::Y.side(v2(x, -7.0), 0.5, y_axis));
    let mut want = [Side::Left, Side::Straight, Side::Straight, Side::Straight, Side::Right];
    assert_eq!(sides(YAxis::Up), want);
    want.reverse();
    assert_eq!(sides(YAxis::Down), want);
}

#[cfg(feature = "serde")]
#[test]
fn reading_a_direction_goes_through_the_constructor() {
    use serde_json::{from_str, to_string};

    assert_eq!(from_str::<Dir2>(r#"{"x":0,"y":5}"#).unwrap(), Dir2::Y);
    assert_eq!(from_str::<Dir3>(r#"{"x":0,"y":0,"z":1e-30}"#).unwrap(), Dir3::Z);
    assert_eq!(to_string(&Dir2::Y).unwrap(), r#"{"x":0.0,"y":1.0}"#);
    let refusal = |text| from_str::<Dir2>(text).unwrap_err().to_string();
    assert!(refusal(r#"{"x":0,"y":0}"#).contains("zero vector"));
    assert!(from_str::<Dir2>(r#"{"x":1e40,"y":0}"#).is_err());
    let pose = r#"{"position":{"x":1,"y":1},"forward":{"x":0,"y":0}}"#;
    assert!(from_str::<game_math_lab::math::Transform2>(pose).is_err());
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_direction_comes_back_bit_for_bit() {
    use crate::sample::everyday;
    use serde_json::{from_str, to_string};

    let diagonal = dir(1.0, 1.0);
    assert_ne!(Dir2::new(diagonal.as_vec2()), Ok(diagonal));
    for_all(everyday(), |[x, y, z]| {
        for flat in [diagonal, dir(x, y), Dir2::from_angle(z).unwrap()] {
            assert_eq!(from_str::<Dir2>(&to_string(&flat).unwrap()).unwrap(), flat);
        }
        let solid = Dir3::new(v3(x, y, z)).unwrap();
        assert_eq!(from_str::<Dir3>(&to_string(&solid).unwrap()).unwrap(), solid);
    });
    for nearly in [r#"{"x":0,"y":1.000001}"#, r#"{"x":0,"y":0.999999}"#] {
        assert_eq!(from_str::<Dir2>(nearly).unwrap(), Dir2::Y);
    }
}
