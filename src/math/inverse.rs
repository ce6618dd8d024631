//! The determinant and the inverse of a [`Mat4`].
//!
//! The order of every sum here decides released bits. `tests/math/released.rs` holds them fixed.

use std::array::from_fn;

use super::exact::{is_reliable, product, sum_of_products};
use super::{Dir3, Mat4};

/// For each index, the other three, in an order that carries the sign of its cofactor.
const OTHERS: [[usize; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];

impl Mat4 {
    /// The factor by which volumes grow; negative for a mirror image.
    ///
    /// It is summed without cancellation, so it is zero only for a singular matrix or by underflow.
    #[must_use]
    pub fn determinant(&self) -> f32 {
        self.wide_determinant() as f32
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
        let determinant = self.wide_determinant();
        let mut columns = [[0.0; 4]; 4];
        let wide = self.columns.map(|column| column.map(f64::from));
        let lanes = |place: usize| -> [[f64; 4]; 4] {
            from_fn(|row| from_fn(|column| wide[OTHERS[column][place]][row]))
        };
        let (a, b, c) = (lanes(0), lanes(1), lanes(2));
        let mut all_reliable = true;
        for row in 0..4 {
            let [i, j, k] = OTHERS[row];
            for lane in 0..4 {
                let term = |i: usize, j: usize, k: usize| a[i][lane] * b[j][lane] * c[k][lane];
                let t = [
                    term(i, j, k),
                    term(j, k, i),
                    term(k, i, j),
                    term(i, k, j),
                    term(j, i, k),
                    term(k, j, i),
                ];
                let sum = 0.0 + t[0] + t[1] + t[2] - t[3] - t[4] - t[5];
                let magnitude =
                    t[0].abs() + t[1].abs() + t[2].abs() + t[3].abs() + t[4].abs() + t[5].abs();
                all_reliable &= is_reliable(sum, magnitude);
                columns[row][lane] = (sum / determinant) as f32;
            }
        }
        if !all_reliable {
            columns = from_fn(|i| from_fn(|j| (self.cofactor(j, i) / determinant) as f32));
        }
        Self { columns }.if_finite()
    }

    /// Moves a surface normal so that it stays at right angles under uneven scale.
    ///
    /// `None` if the matrix has no inverse.
    #[must_use]
    pub fn transform_normal(&self, normal: Dir3) -> Option<Dir3> {
        Dir3::new(self.try_inverse()?.transpose().transform_vector3(normal.as_vec3())).ok()
    }

    /// Laplace's expansion by the 2×2 minors of the first two and the last two columns.
    fn wide_determinant(&self) -> f64 {
        const EVEN_ORDERS: [[usize; 4]; 6] =
            [[0, 1, 2, 3], [0, 2, 3, 1], [0, 3, 1, 2], [1, 2, 0, 3], [1, 3, 2, 0], [2, 3, 0, 1]];
        let [a, b, c, d] = &self.columns;
        let mut terms = [(0.0, 0.0); 24];
        for (slot, [i, j, k, l]) in terms.chunks_exact_mut(4).zip(EVEN_ORDERS) {
            let (p, q) = (product(a[i], b[j]), -product(a[j], b[i]));
            let (r, s) = (product(c[k], d[l]), -product(c[l], d[k]));
            slot.copy_from_slice(&[(p, r), (p, s), (q, r), (q, s)]);
        }
        sum_of_products(terms)
    }

    #[inline]
    fn cofactor(&self, column: usize, row: usize) -> f64 {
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
