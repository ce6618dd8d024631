//! The shapes and enums through serde.

use std::fmt::Debug;

use game_math_lab::math::{
    Aabb2, Aabb3, Circle, ConeError, DepthRange, Dir2, DirError, Ray2, Ray3, Segment2, Side,
    Sphere, SweepHit, Vec2, Vec3, VisionCone, Winding, YAxis,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

use crate::sample::{aabb, dir, everyday, for_all, v2, v3};

/// Debug output shows every bit, private fields included.
#[track_caller]
fn comes_back<T: Serialize + DeserializeOwned + Debug>(value: T) {
    let read: T = serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap();
    assert_eq!(format!("{read:?}"), format!("{value:?}"));
}

#[track_caller]
fn stored_as<T: Serialize + DeserializeOwned + Debug>(value: T, stored: Value) {
    assert_eq!(to_value(&value).unwrap(), stored);
    comes_back(value);
}

#[track_caller]
fn refusal<T: DeserializeOwned + Debug>(stored: Value) -> String {
    from_value::<T>(stored).unwrap_err().to_string()
}

#[test]
fn every_shape_comes_back_bit_for_bit() {
    for_all(everyday(), |[a, b, c, d, e, f]| {
        let (p, q) = (v3(a, b, c), v3(d, e, f));
        comes_back((aabb(a, b, c, d), Aabb3::from_corners(p, q)));
        comes_back((Circle::new(v2(a, b), c), Sphere::new(p, d)));
        comes_back((Ray2::along(v2(a, b), v2(c, d)), Ray3::along(p, q)));
        comes_back(Ray2::new(v2(a, b), dir(c, d)));
        comes_back(VisionCone::try_new(v2(a, b), dir(c, d), e, f));
    });
}

#[test]
fn the_stored_names_are_those_of_the_api() {
    let (x, y) = (json!({"x": 1.0, "y": 0.0}), json!({"x": 0.0, "y": 1.0}));
    let (zero, up) = (json!({"x": 0.0, "y": 0.0, "z": 0.0}), json!({"x": 0.0, "y": 2.0, "z": 0.0}));
    stored_as(Segment2::new(Vec2::X, Vec2::Y), json!({"start": x, "end": y}));
    stored_as(Circle::new(Vec2::X, 2.0), json!({"center": x, "radius": 2.0}));
    stored_as(Sphere::new(Vec3::ZERO, 2.0), json!({"center": zero, "radius": 2.0}));
    stored_as(aabb(0.0, 0.0, 1.0, 0.0), json!({"min": {"x": 0.0, "y": 0.0}, "max": x}));
    stored_as(Aabb3::from_corners(Vec3::ZERO, Vec3::Y * 2.0), json!({"min": zero, "max": up}));
    stored_as(Ray2::new(Vec2::X, Dir2::Y), json!({"origin": x, "direction": y}));
    let ray = Ray3::along(Vec3::ZERO, Vec3::Y * 2.0).unwrap();
    stored_as(ray, json!({"origin": zero, "direction": up}));
    let cone = VisionCone::try_new(Vec2::X, Dir2::Y, 0.5, 9.0).unwrap();
    stored_as(cone, json!({"eye": x, "facing": y, "half_angle": 0.5, "range": 9.0}));
    let hit = aabb(2.0, 0.0, 3.0, 1.0).sweep(v2(-2.0, 0.0), aabb(0.0, 0.0, 1.0, 1.0)).unwrap();
    stored_as(hit, json!({"time": 0.5, "normal": x}));
    stored_as(
        (YAxis::Down, Side::Left, Winding::CounterClockwise, DepthRange::ZeroToOne),
        json!(["Down", "Left", "CounterClockwise", "ZeroToOne"]),
    );
    stored_as((DirError::NotFinite, ConeError::HalfAngle), json!(["NotFinite", "HalfAngle"]));
}

#[test]
fn a_file_cannot_make_a_shape_that_the_constructor_would_not() {
    let (zero, x) = (json!({"x": 0, "y": 0, "z": 0}), json!({"x": 1, "y": 0, "z": 0}));
    let swapped = json!({"min": x, "max": zero});
    assert_eq!(from_value::<Aabb2>(swapped.clone()).unwrap().size(), Vec2::X);
    assert_eq!(from_value::<Aabb3>(swapped).unwrap().size(), Vec3::X);

    let still = json!({"origin": x, "direction": zero});
    let cone = |facing: &Value, half_angle: f32, range: f32| json!({"eye": zero, "facing": facing, "half_angle": half_angle, "range": range});
    for (message, cause) in [
        (refusal::<Ray2>(still.clone()), "zero vector"),
        (refusal::<Ray3>(still), "zero vector"),
        (refusal::<SweepHit>(json!({"time": 0, "normal": zero})), "zero vector"),
        (refusal::<VisionCone>(cone(&zero, 1.0, 1.0)), "zero vector"),
        (refusal::<VisionCone>(cone(&x, -1.0, 1.0)), "half angle"),
        (refusal::<VisionCone>(cone(&x, 1.0, -1.0)), "range"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
}
