use game_math_lab::math::{acos, atan2, cos, exp, pow, sin, sqrt};
use proptest::prelude::*;

use crate::sample::{everyday, extreme, for_all, rounded};

#[test]
fn each_agrees_with_std_and_has_one_nan() {
    let special = || prop::sample::select(&[0.0, -0.0, 1.0, -1.0, -3.0, f32::INFINITY, -f32::NAN]);
    for_all(prop_oneof![everyday(), extreme(), [special(), special()]], |[a, b]| {
        let (x, y) = (f64::from(a), f64::from(b));
        for (got, want) in [
            (sin(a), x.sin()),
            (cos(a), x.cos()),
            (acos(a / 8.0), f64::from(a / 8.0).acos()),
            (acos(a), x.acos()),
            (sqrt(a), x.sqrt()),
            (exp(a), x.exp()),
            (pow(a, b), x.powf(y)),
            (atan2(a, b), x.atan2(y)),
        ] {
            if want.is_nan() {
                assert_eq!(got.to_bits(), 0x7fc0_0000);
            } else {
                rounded(got, want);
                assert_eq!(got.is_sign_negative(), want.is_sign_negative());
            }
        }
    });
}
