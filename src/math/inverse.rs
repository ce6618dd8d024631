//! The determinant and the inverse of a [`Mat4`].
//!
//! An entry of the inverse is its `cofactor` divided by the `wide_determinant`, and the order of
//! their sums decides released bits. The shortcuts here give the same bits.

use super::exact::{is_reliable, product, sum_of_products};
use super::inverse_bounds::inverse_bounds;
use super::wide::cross;
use super::{Dir3, Mat4};

/// Each way to split the rows into two pairs, in an order that carries the sign of its term.
const EVEN_ORDERS: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [0, 2, 3, 1], [0, 3, 1, 2], [1, 2, 0, 3], [1, 3, 2, 0], [2, 3, 0, 1]];

impl Mat4 {
    /// The factor by which volumes grow; negative for a mirror image.
    ///
    /// Its sum survives cancellation, so it is zero only for a singular matrix or by underflow.
    #[must_use]
    #[inline]
    pub fn determinant(&self) -> f32 {
        let [a, b, c, d] = &self.columns;
        let (mut sum, mut magnitude) = (0.0, 0.0);
        for [i, j, k, l] in EVEN_ORDERS {
            let term = (product(a[i], b[j]) - product(a[j], b[i]))
                * (product(c[k], d[l]) - product(c[l], d[k]));
            sum += term;
            magnitude += term.abs();
        }
        (if is_reliable(sum, magnitude) { sum } else { self.wide_determinant() }) as f32
    }

    /// The inverse; `None` if the determinant is exactly zero or an entry would not be finite.
    ///
    /// There is no threshold, so a small scale is not mistaken for a singular matrix.
    ///
    /// ```
    /// use game_math_lab::math::{Mat4, Vec3};
    ///
    /// assert!(Mat4::from_scale(Vec3::new(1e-20, 1e-20, 1e-20)).try_inverse().is_some());
    /// assert!(Mat4::from_scale(Vec3::new(1.0, 0.0, 1.0)).try_inverse().is_none());
    /// ```
    #[must_use]
    pub fn try_inverse(&self) -> Option<Self> {
        if self.is_affine() {
            return self.affine_inverse();
        }
        let [a, b, c, d] = &self.columns;
        let [columns, other_bound] = inverse_bounds(a, b, c, d);
        let pairs = columns.as_flattened().iter().zip(other_bound.as_flattened());
        if pairs.fold(0, |all, (a, b)| all | (a.to_bits() ^ b.to_bits())) == 0 {
            Self { columns }.if_finite()
        } else {
            self.inverse_between(columns, other_bound).if_finite()
        }
    }

    /// Moves a surface normal so that it stays at right angles under uneven scale.
    ///
    /// `None` if the matrix has no inverse.
    #[must_use]
    pub fn transform_normal(&self, normal: Dir3) -> Option<Dir3> {
        Dir3::new(self.try_inverse()?.transpose().transform_vector3(normal.as_vec3())).ok()
    }

    /// The usual sums in the usual order, without the terms that the bottom row makes zero.
    #[inline(never)]
    fn affine_inverse(&self) -> Option<Self> {
        let axis = |[x, y, z, _]: [f32; 4]| [f64::from(x), f64::from(y), f64::from(z)];
        let (a, b, c) = (axis(self.columns[0]), axis(self.columns[1]), axis(self.columns[2]));
        let (mut sum, mut magnitude) = (0.0, 0.0);
        for ([i, j, k], sign) in [([0, 1, 2], 1.0), ([0, 2, 1], -1.0), ([1, 2, 0], 1.0)] {
            let (first, second) = (sign * a[i] * b[j] * c[k], -sign * a[j] * b[i] * c[k]);
            sum = sum + first + second;
            magnitude = magnitude + first.abs() + second.abs();
        }
        let determinant = if is_reliable(sum, magnitude) { sum } else { self.wide_determinant() };
        // Adding 0 turns -0 into the 0 that a whole sum gives.
        let column = |[x, y, z]: [f64; 3], w: f32| {
            let entry = |cofactor: f64| ((0.0 + cofactor) / determinant) as f32;
            [entry(x), entry(y), entry(z), w]
        };
        let (x, y, z) = (cross(b, c), cross(c, a), cross(a, b));
        let zero = 0f32.copysign(determinant as f32);
        let columns = [
            column([x[0], y[0], z[0]], zero),
            column([x[1], y[1], z[1]], zero),
            column([x[2], y[2], z[2]], zero),
            column([self.cofactor(0, 3), self.cofactor(1, 3), self.cofactor(2, 3)], 1.0),
        ];
        Self { columns }.if_finite()
    }

    /// Works out the entries of the inverse that its two bounds leave open.
    #[cold]
    fn inverse_between(&self, mut columns: [[f32; 4]; 4], other_bound: [[f32; 4]; 4]) -> Self {
        let determinant = self.wide_determinant();
        for (i, j) in (0..16).map(|index| (index / 4, index % 4)) {
            // The sign of a zero came from the quick determinant, which may be in doubt here.
            if columns[i][j] != other_bound[i][j] || columns[i][j] == 0.0 {
                columns[i][j] = (self.cofactor(j, i) / determinant) as f32;
            }
        }
        Self { columns }
    }

    /// Laplace's expansion by the 2×2 minors of the first two and the last two columns.
    #[cold]
    fn wide_determinant(&self) -> f64 {
        let [a, b, c, d] = &self.columns;
        let mut terms = [(0.0, 0.0); 24];
        for (slot, [i, j, k, l]) in terms.chunks_exact_mut(4).zip(EVEN_ORDERS) {
            let (p, q) = (product(a[i], b[j]), -product(a[j], b[i]));
            let (r, s) = (product(c[k], d[l]), -product(c[l], d[k]));
            slot.copy_from_slice(&[(p, r), (p, s), (q, r), (q, s)]);
        }
        sum_of_products(terms)
    }

    #[inline(always)]
    fn cofactor(&self, column: usize, row: usize) -> f64 {
        // The other three indices, in an order that carries the cofactor's sign.
        const OTHERS: [[usize; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];
        let [a, b, c] = OTHERS[column].map(|index| &self.columns[index]);
        let [i, j, k] = OTHERS[row];
        let term = |x: f32, y: f32, z: f32| (product(x, y), f64::from(z));
        sum_of_products([
            term(a[i], b[j], c[k]),
            term(a[j], b[k], c[i]),
            term(a[k], b[i], c[j]),
            term(-a[i], b[k], c[j]),
            term(-a[j], b[i], c[k]),
            term(-a[k], b[j], c[i]),
        ])
    }
}
