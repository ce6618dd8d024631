//! Seeded inputs, their conversion to the references' types, and closeness.

use game_math_lab::math::{Aabb2, Dir2, Quat, Vec2, Vec3};
use glam::{DQuat, DVec2, DVec3};
use proptest::array::uniform;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Powers of two, which scale an input exactly: squares underflow at one end and overflow at the other.
pub const SCALES: [f32; 5] = [power(-100), power(-70), 1.0, power(66), power(100)];

pub const fn power(exponent: i32) -> f32 {
    f32::from_bits(((127 + exponent) as u32) << 23)
}

pub fn for_all<S: Strategy>(inputs: S, test: impl Fn(S::Value)) {
    let config = Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        test(input);
        Ok(())
    });
    outcome.unwrap();
}

/// Numbers of the size that games use.
pub fn everyday<const N: usize>() -> impl Strategy<Value = [f32; N]> {
    uniform(-10f32..10.0)
}

/// Small whole numbers, among which touching, collinear and equal are common.
pub fn grid<const N: usize>() -> impl Strategy<Value = [i32; N]> {
    uniform(-3..=3)
}

/// Any finite numbers, with the ends of the range and repeats made likely.
pub fn extreme<const N: usize>() -> impl Strategy<Value = [f32; N]> {
    const EDGES: [f32; 8] = [0.0, 0.0, 1e-45, f32::MIN_POSITIVE, 1e-23, 1.0, 3e19, f32::MAX];
    uniform(any::<u64>().prop_map(|bits| {
        let size = match bits >> 32 & 15 {
            edge @ 0..8 => EDGES[edge as usize],
            _ => f32::from_bits(bits as u32 % f32::INFINITY.to_bits()),
        };
        if bits >> 63 == 0 { size } else { -size }
    }))
}

pub fn v2(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

pub fn v3(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub fn dir(x: f32, y: f32) -> Dir2 {
    Dir2::new(v2(x, y)).unwrap()
}

pub fn aabb(left: f32, low: f32, right: f32, high: f32) -> Aabb2 {
    Aabb2::from_corners(v2(left, low), v2(right, high))
}

pub fn quat([x, y, z, w]: [f32; 4]) -> Quat {
    Quat::from_xyzw(x, y, z, w)
}

pub fn d2(vector: Vec2) -> DVec2 {
    DVec2::from_array(vector.to_array().map(f64::from))
}

pub fn d3(vector: Vec3) -> DVec3 {
    DVec3::from_array(vector.to_array().map(f64::from))
}

pub fn dq(rotation: Quat) -> DQuat {
    DQuat::from_array(rotation.to_array().map(f64::from))
}

pub fn parry(vector: Vec2) -> parry2d_f64::math::Vector {
    d2(vector).to_array().into()
}

pub fn parry_box(aabb: Aabb2) -> parry2d_f64::bounding_volume::Aabb {
    parry2d_f64::bounding_volume::Aabb::new(parry(aabb.min()), parry(aabb.max()))
}

#[track_caller]
pub fn near(got: f32, want: f64, bound: f64) {
    near_each([got], [want], bound);
}

#[track_caller]
pub fn near_each<const N: usize>(got: [f32; N], want: [f64; N], bound: f64) {
    let close = got.iter().zip(want).all(|(&got, want)| (f64::from(got) - want).abs() <= bound);
    assert!(close, "want {want:?}, got {got:?} (allowed {bound:e})");
}

/// Within two roundings of `want`, at any magnitude.
#[track_caller]
pub fn rounded(got: f32, want: f64) {
    if got != want as f32 {
        near(got, want, want.abs() * 1.2e-7 + 1.5e-45);
    }
}
