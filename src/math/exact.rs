//! Sums of products that survive cancellation.
//!
//! The product of two `f32` is exact in `f64`, and a product of four neither overflows nor
//! underflows there, so only the additions can lose anything.

/// The exact product of two `f32`.
#[inline]
pub(super) fn product(a: f32, b: f32) -> f64 {
    f64::from(a) * f64::from(b)
}

/// The sum of `a × b` over the pairs: exact in sign, zero only if truly zero, good to 8 digits.
#[inline]
pub(super) fn sum_of_products<const N: usize>(pairs: [(f64, f64); N]) -> f64 {
    let (mut sum, mut magnitude) = (0.0, 0.0);
    for (a, b) in pairs {
        sum += a * b;
        magnitude += (a * b).abs();
    }
    if is_reliable(sum, magnitude) { sum } else { sum_without_rounding(&pairs) }
}

/// Whether a sum in `f64` is good to 8 digits, given the sum of its terms' absolute values.
///
/// Each step is off by at most 2⁻⁵³ × `magnitude`, which matters only if the terms cancelled.
#[inline]
pub(super) fn is_reliable(sum: f64, magnitude: f64) -> bool {
    sum.abs() >= 1e-6 * magnitude
}

/// Shewchuk's expansion: every rounding error is kept as a term of its own.
#[cold]
fn sum_without_rounding<const N: usize>(pairs: &[(f64, f64); N]) -> f64 {
    // Each product adds two parts at most: itself and its rounding error.
    let mut parts = [[0.0; 2]; N];
    let parts = parts.as_flattened_mut();
    let mut count = 0;
    for &(a, b) in pairs {
        for mut carry in [libm::fma(a, b, -(a * b)), a * b] {
            let mut kept = 0;
            for index in 0..count {
                let (sum, error) = two_sum(carry, parts[index]);
                carry = sum;
                if error != 0.0 {
                    parts[kept] = error;
                    kept += 1;
                }
            }
            parts[kept] = carry;
            count = kept + 1;
        }
    }
    parts[..count].iter().sum()
}

fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let b_share = sum - a;
    (sum, (a - (sum - b_share)) + (b - b_share))
}
