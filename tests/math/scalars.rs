use game_math_lab::math::{
    approx_eq, damp, inverse_lerp, lerp, modulo, move_toward, smoothstep, tile_index, ulps_between,
};

use crate::sample::{SCALES, everyday, extreme, for_all, near, power, rounded};

#[test]
fn lerp_and_its_inverse_follow_the_line() {
    for_all(everyday(), |[a, b, t]| {
        let (from, to, share) = (f64::from(a), f64::from(b), f64::from(t));
        rounded(lerp(a, b, t), from * (1.0 - share) + to * share);
        rounded(inverse_lerp(a, b, t).unwrap(), (share - from) / (to - from));
    });
    assert_eq!(inverse_lerp(2.0, 2.0, 2.0), None);
    assert_eq!(inverse_lerp(-f32::MAX, f32::MAX, 0.0), Some(0.5));
}

#[test]
fn lerp_is_exact_at_its_ends() {
    assert_eq!(1e8 + (1.0 - 1e8f32) * 1.0, 0.0);
    assert_eq!(lerp(1e8, 1.0, 1.0), 1.0);
    for_all(extreme(), |[a, b, t]| {
        assert_eq!([lerp(a, b, 0.0), lerp(a, b, 1.0), lerp(a, a, t)], [a, b, a]);
    });
    assert_eq!(lerp(-f32::MAX, f32::MAX, 0.5), 0.0);
}

#[test]
fn smoothstep_eases_between_its_edges() {
    let along = |from, to| [-1.0, 0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|x| smoothstep(from, to, x));
    assert_eq!(along(0.0, 4.0), [0.0, 0.0, 0.15625, 0.5, 0.84375, 1.0, 1.0]);
    assert_eq!(along(4.0, 0.0), [1.0, 1.0, 0.84375, 0.5, 0.15625, 0.0, 0.0]);
    assert_eq!(along(2.0, 2.0), [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]);
}

#[test]
fn damp_is_the_same_at_any_frame_rate() {
    let after_half_a_second = |frames: u8, step: fn(f32, f32) -> f32| {
        (0..frames).fold(100.0, |value, _| step(value, 0.5 / f32::from(frames)))
    };
    let naive = |value, dt| value - value * 5.0 * dt;
    assert!(after_half_a_second(60, naive) - after_half_a_second(15, naive) > 1.0);
    for frames in [1, 15, 60, 120] {
        near(after_half_a_second(frames, |value, dt| damp(value, 0.0, 5.0, dt)), 8.2085, 1e-4);
    }
    for_all(everyday(), |[current, target, rate, dt]| {
        let decay = (-f64::from(rate) * f64::from(dt / 8.0)).exp();
        let want = f64::from(target) + (f64::from(current) - f64::from(target)) * decay;
        rounded(damp(current, target, rate, dt / 8.0), want);
    });
}

#[test]
fn damp_keeps_the_digits_of_the_nearer_end() {
    assert_eq!(damp(1.0, 1e30, 5.0, 0.0), 1.0);
    assert_eq!(damp(1e30, 1.0, 1e30, 1e30), 1.0);
    assert_eq!(damp(0.0, 1.0, 1.0, 1e-20), 1e-20);
    assert_eq!(damp(3.0, 3.0, -1e30, 1.0), 3.0);
}

#[test]
fn move_toward_stops_at_the_target() {
    assert_eq!(
        [0.0, 3.0, 8.0, 9.0].map(|step| move_toward(10.0, 2.0, step)),
        [10.0, 7.0, 2.0, 2.0]
    );
    assert_eq!(
        [0.0, 3.0, 8.0, 9.0].map(|step| move_toward(2.0, 10.0, step)),
        [2.0, 5.0, 10.0, 10.0]
    );
    assert_eq!([move_toward(2.0, 5.5, 3.0), move_toward(0.0, 0.5, -1.0)], [5.0, 0.0]);
    assert!(move_toward(f32::NAN, 1.0, 1.0).is_nan() && move_toward(0.0, 1.0, f32::NAN).is_nan());
    // On arrival the result is the target itself, down to the sign of its zero.
    assert!([1.0, -1.0].iter().all(|&from| move_toward(from, -0.0, 1.0).is_sign_negative()));
}

#[test]
fn modulo_never_returns_its_modulus() {
    let naive = |x: f32, m: f32| if x < 0.0 { m + x % m } else { x % m };
    assert_eq!([naive(-10.0, 5.0), (-1e-9f32).rem_euclid(5.0)], [5.0, 5.0]);
    assert_eq!([modulo(-10.0, 5.0), modulo(-1e-9, 5.0)], [Some(0.0); 2]);
    assert!(modulo(-10.0, 5.0).unwrap().is_sign_positive());
    assert!(modulo(-0.0, 5.0).unwrap().is_sign_positive());
    for_all(extreme(), |[x, m]| match modulo(x, m) {
        Some(rest) => assert!((0.0..m).contains(&rest)),
        None => assert!(m <= 0.0),
    });
    for (x, m) in [(1.0, 0.0), (1.0, -1.0), (1.0, f32::INFINITY), (f32::NAN, 1.0)] {
        assert_eq!(modulo(x, m), None);
    }
}

#[test]
fn tiles_and_remainders_agree_with_integers() {
    assert_eq!(((-15f32 / 16.0) as i64, tile_index(-15.0, 16.0)), (0, Some(-1)));
    assert_eq!(((-3f32 / 1.0) as i64 - 1, tile_index(-3.0, 1.0)), (-4, Some(-3)));
    for (x, size) in (-20i8..=20).flat_map(|x| (1..8).map(move |size| (x, size))) {
        for scale in SCALES {
            let [position, step] = [x, size].map(|whole| f32::from(whole) * scale);
            assert_eq!(tile_index(position, step), Some(x.div_euclid(size).into()));
            assert_eq!(tile_index(-position, -step), Some(x.div_euclid(size).into()));
            assert_eq!(modulo(position, step), Some(f32::from(x.rem_euclid(size)) * scale));
        }
    }
}

#[test]
fn far_tiles_are_exact_until_they_no_longer_fit() {
    for_all(
        (-0xff_ffff..0xff_ffff, 0..70, 1..0xff_ffff),
        |(digits, shift, size): (i32, i32, i32)| {
            let want = (i128::from(digits) << shift).div_euclid(size.into());
            assert_eq!(tile_index(digits as f32 * power(shift), size as f32), want.try_into().ok());
        },
    );
    for_all(extreme(), |[x, size]| {
        let quotient = f64::from(x) / f64::from(size);
        let is_near = |index| (index as f64 - quotient).abs() <= 1.0 + quotient.abs() * 1e-15;
        assert!(tile_index(x, size).is_none_or(is_near));
    });
    assert_eq!(tile_index(-power(63), 1.0), Some(i64::MIN));
    assert_eq!(tile_index(-1e-45, f32::MAX), Some(-1));
    for (x, size) in
        [(power(63), 1.0), (f32::MAX, 1e-45), (1.0, 0.0), (0.0, 0.0), (1.0, f32::INFINITY)]
    {
        assert_eq!(tile_index(x, size), None);
    }
}

#[test]
fn either_bound_makes_floats_close() {
    assert!(approx_eq(1.0, 1.5, 0.5, 0.0) && !approx_eq(1.0, 1.5, 0.49, 0.0));
    assert!(approx_eq(-6.0, -8.0, 0.0, 0.25) && !approx_eq(8.0, 6.0, 0.0, 0.24));
    assert!(!approx_eq(f32::MAX, -f32::MAX, f32::MAX, 0.5));
    assert!(approx_eq(f32::INFINITY, f32::INFINITY, 0.0, 0.0));
    assert!(!approx_eq(f32::INFINITY, f32::MAX, 1.0, 0.5));
    assert!(!approx_eq(f32::NAN, f32::NAN, f32::INFINITY, 0.5));
}

#[test]
fn ulps_count_steps_across_zero() {
    for_all(extreme(), |[x]| {
        let lower = -x.abs().max(1e-45);
        assert_eq!(ulps_between(lower, lower.next_up().next_up()), Some(2));
        assert_eq!(ulps_between(x, -x), Some(2 * x.abs().to_bits()));
    });
    assert_eq!([ulps_between(f32::NAN, 1.0), ulps_between(1.0, f32::NAN)], [None; 2]);
}
