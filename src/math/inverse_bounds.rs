//! A quick inverse of a 4×4 matrix that knows its own error.
//!
//! It brackets each entry and rounds both ends to `f32`. Nearly always they become the same number,
//! and then the slow and careful way would give those bits too.

use std::ops::{Add, Mul, Neg, Sub};

/// How far the quick and the careful entry can be apart, as a share of the cofactor's magnitude,
/// where the determinant does not cancel. Between them they round under 50 times, by 1.1e-16 each.
const ROUNDING: f64 = 2e-14;

type Column = [f32; 4];

/// Two matrices between whose entries lie those of the inverse of the matrix with these columns.
///
/// The bounds are infinite or NaN if the matrix seems singular or is not finite.
// Inlining this loses the pairing of the sums. Given one array, the compiler loads across columns,
// which stalls on a matrix that was just copied. Either costs a quarter of the speed.
#[inline(never)]
pub(super) fn inverse_bounds(a: &Column, b: &Column, c: &Column, d: &Column) -> [[Column; 4]; 2] {
    let (first, second) = (side_by_side(a, b), side_by_side(c, d));
    // The 2×2 minors of the columns a and c, beside those of b and d.
    let minor = |i: usize, j: usize| first[i] * second[j] - first[j] * second[i];
    let minors @ [xy, xz, xw, yz, yw, zw] =
        [minor(0, 1), minor(0, 2), minor(0, 3), minor(1, 2), minor(1, 3), minor(2, 3)];

    let halves = xz * yw.swapped() - xy * zw.swapped() - xw * yz.swapped();
    let scale = 1.0 / (halves.value[0] + halves.value[1]);
    let error = ROUNDING * (halves.magnitude[0] + halves.magnitude[1]) * scale.abs();

    let minors = minors.map(Sums::swapped);
    let (top, bottom) = (cofactors(second, minors), cofactors(first, minors));
    let mut bounds = [[[0.0; 4]; 4]; 2];
    for column in 0..4 {
        for (half, sums) in [-top[column], bottom[column]].into_iter().enumerate() {
            for lane in 0..2 {
                // Adding 0 turns -0 into the 0 that the careful sum gives.
                let (value, slack) = (0.0 + sums.value[lane], error * sums.magnitude[lane]);
                bounds[0][column][2 * half + lane] = ((value - slack) * scale) as f32;
                bounds[1][column][2 * half + lane] = ((value + slack) * scale) as f32;
            }
        }
    }
    bounds
}

/// For each row, the signed determinant of three columns without that row. One column is given as
/// it is, and two by their minors.
#[inline(always)]
fn cofactors([x, y, z, w]: [Sums; 4], [xy, xz, xw, yz, yw, zw]: [Sums; 6]) -> [Sums; 4] {
    [
        y * zw - z * yw + w * yz,
        z * xw - x * zw - w * xz,
        x * yw - y * xw + w * xy,
        y * xz - x * yz - z * xy,
    ]
}

#[inline(always)]
fn side_by_side(a: &Column, b: &Column) -> [Sums; 4] {
    let row = |row: usize| {
        let (a, b) = (f64::from(a[row]), f64::from(b[row]));
        Sums { value: [a, b], magnitude: [a.abs(), b.abs()] }
    };
    [row(0), row(1), row(2), row(3)]
}

/// Two sums that go through the same steps, so that the compiler keeps both in one register.
#[derive(Clone, Copy)]
struct Sums {
    value: [f64; 2],
    /// What the value would be if nothing in it cancelled.
    magnitude: [f64; 2],
}

impl Sums {
    #[inline(always)]
    fn swapped(self) -> Self {
        let Self { value: [a, b], magnitude: [c, d] } = self;
        Self { value: [b, a], magnitude: [d, c] }
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $on_values:tt, $on_magnitudes:tt) => {
        impl $trait for Sums {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ([a, b], [c, d]) = (self.value, other.value);
                let value = [a $on_values c, b $on_values d];
                let ([a, b], [c, d]) = (self.magnitude, other.magnitude);
                Self { value, magnitude: [a $on_magnitudes c, b $on_magnitudes d] }
            }
        }
    };
}

operator!(Add, add, +, +);
operator!(Sub, sub, -, +);
operator!(Mul, mul, *, *);

impl Neg for Sums {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self { value: [-self.value[0], -self.value[1]], ..self }
    }
}
