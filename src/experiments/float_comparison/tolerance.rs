//! Four ways to call two floats the same, for numbers, vectors and the special values.

use game_math_lab::math::{Vec3, approx_eq, ulps_between};
use serde::Serialize;

use crate::experiments::kit::Law;

#[derive(Clone, Copy)]
pub struct Tolerance {
    pub abs: f32,
    pub rel: f32,
}

#[derive(Debug, Serialize)]
pub struct Comparison {
    ulps: Option<u32>,
    equal: bool,
    absolute: bool,
    relative: bool,
    combined: bool,
}

#[derive(Serialize)]
pub struct Vectors {
    x: Comparison,
    y: Comparison,
    z: Comparison,
    combined: bool,
}

#[derive(Serialize)]
pub struct Specials {
    zero_and_minus_zero: Comparison,
    infinity_and_itself: Comparison,
    infinity_and_largest: Comparison,
    nan_and_itself: Comparison,
    one_over_minus_zero: f32,
    infinity_minus_itself_is_nan: bool,
}

impl Tolerance {
    pub fn compare(self, a: f32, b: f32) -> Comparison {
        Comparison {
            ulps: ulps_between(a, b),
            equal: a == b,
            absolute: approx_eq(a, b, self.abs, 0.0),
            relative: approx_eq(a, b, 0.0, self.rel),
            combined: approx_eq(a, b, self.abs, self.rel),
        }
    }

    pub fn vectors(self, a: Vec3, b: Vec3) -> (Vectors, Law) {
        let [x, y, z] = [(a.x, b.x), (a.y, b.y), (a.z, b.z)].map(|(a, b)| self.compare(a, b));
        let mut law =
            Law::new("vectors match, either way round, when each component passes a test");
        let want = [&x, &y, &z].iter().all(|each| each.absolute || each.relative);
        let [combined, _reversed] = [(a, b), (b, a)].map(|(a, b)| {
            let got = a.approx_eq(b, self.abs, self.rel);
            law.require(got == want, || format!("{a:?} matches {b:?}: {got}"));
            got
        });
        (Vectors { x, y, z, combined }, law)
    }

    pub fn specials(self) -> (Specials, Law) {
        let mut law = Law::new("no tolerance changes what zeros, infinities and NaN are equal to");
        let mut compare = |a: f32, b: f32, ulps: Option<u32>| {
            let (got, same) = (self.compare(a, b), ulps == Some(0));
            let verdicts = [got.equal, got.absolute, got.relative, got.combined];
            law.require(got.ulps == ulps && verdicts == [same; 4], || {
                format!("{a} and {b} give {got:?}")
            });
            got
        };
        let specials = Specials {
            zero_and_minus_zero: compare(0.0, -0.0, Some(0)),
            infinity_and_itself: compare(f32::INFINITY, f32::INFINITY, Some(0)),
            infinity_and_largest: compare(f32::INFINITY, f32::MAX, Some(1)),
            nan_and_itself: compare(f32::NAN, f32::NAN, None),
            one_over_minus_zero: (-0.0f32).recip(),
            infinity_minus_itself_is_nan: (f32::INFINITY + f32::NEG_INFINITY).is_nan(),
        };
        (specials, law)
    }
}
