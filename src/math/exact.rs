//! Sums of products that survive cancellation.
//!
//! The product of two `f32` is exact in `f64`, and a product of four neither overflows nor
//! underflows there, so only the additions can lose anything.

use super::Vec2;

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
    // The plain sum is off by at most N × 2⁻⁵³ × magnitude, which matters only if it cancelled.
    if sum.abs() >= 1e-6 * magnitude { sum } else { sum_without_rounding(&pairs) }
}

/// Shewchuk's expansion: every rounding error is kept as a term of its own.
#[cold]
fn sum_without_rounding(pairs: &[(f64, f64)]) -> f64 {
    // Room for the largest caller: a 4×4 determinant has 24 products of two terms each.
    let mut parts = [0.0; 48];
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

/// `cross(b - a, d - c)`, multiplied out so that no difference is rounded.
#[inline]
pub(super) fn cross_of_differences(a: Vec2, b: Vec2, c: Vec2, d: Vec2) -> f64 {
    let ([ax, ay], [bx, by], [cx, cy], [dx, dy]) = (a.wide(), b.wide(), c.wide(), d.wide());
    sum_of_products([
        (bx, dy),
        (-by, dx),
        (-bx, cy),
        (by, cx),
        (-ax, dy),
        (ay, dx),
        (ax, cy),
        (-ay, cx),
    ])
}

/// `dot(b - a, d - c)`, multiplied out so that no difference is rounded.
#[inline]
pub(super) fn dot_of_differences(a: Vec2, b: Vec2, c: Vec2, d: Vec2) -> f64 {
    cross_of_differences(a, b, c.perp(), d.perp())
}

/// `|b - a|² - reach²` where `reach = r + s`: negative when the points are nearer than that.
pub(super) fn clearance(a: Vec2, b: Vec2, r: f32, s: f32) -> f64 {
    let ([ax, ay], [bx, by], r, s) = (a.wide(), b.wide(), f64::from(r), f64::from(s));
    sum_of_products([
        (ax, ax),
        (-2.0 * ax, bx),
        (bx, bx),
        (ay, ay),
        (-2.0 * ay, by),
        (by, by),
        (-r, r),
        (-2.0 * r, s),
        (-s, s),
    ])
}
