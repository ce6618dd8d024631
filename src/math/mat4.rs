use std::array::from_fn;
use std::ops::Mul;

use super::exact::{product, sum_of_products};
use super::{Dir3, Quat, Vec3};

/// A 4×4 matrix, column-major, acting on column vectors: `parent * child` applies `child` first.
///
/// ```
/// use game_math_lab::math::{Mat4, Vec3};
///
/// let model = Mat4::from_translation(Vec3::X) * Mat4::from_scale(Vec3::new(2.0, 2.0, 2.0));
/// assert_eq!(model.transform_point3(Vec3::Y), Vec3::new(1.0, 2.0, 0.0));
/// assert_eq!(model.transform_vector3(Vec3::Y), Vec3::new(0.0, 2.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Mat4 {
    pub(super) columns: [[f32; 4]; 4],
}

impl Mat4 {
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self::affine([Vec3::X, Vec3::Y, Vec3::Z], Vec3::ZERO);

    #[inline]
    pub(super) const fn affine([x, y, z]: [Vec3; 3], origin: Vec3) -> Self {
        const fn column(vector: Vec3, w: f32) -> [f32; 4] {
            [vector.x, vector.y, vector.z, w]
        }
        Self { columns: [column(x, 0.0), column(y, 0.0), column(z, 0.0), column(origin, 1.0)] }
    }

    /// The matrix with these entries, a column at a time. Entries 12 to 14 are the translation.
    #[must_use]
    pub fn from_cols_array(entries: &[f32; 16]) -> Self {
        Self { columns: from_fn(|column| from_fn(|row| entries[4 * column + row])) }
    }

    /// The entries, a column at a time.
    #[must_use]
    pub fn to_cols_array(&self) -> [f32; 16] {
        from_fn(|index| self.columns[index / 4][index % 4])
    }

    /// A move by `offset`.
    #[must_use]
    pub const fn from_translation(offset: Vec3) -> Self {
        Self::affine([Vec3::X, Vec3::Y, Vec3::Z], offset)
    }

    /// A stretch along each axis.
    #[must_use]
    pub fn from_scale(scale: Vec3) -> Self {
        Self::affine([Vec3::X * scale.x, Vec3::Y * scale.y, Vec3::Z * scale.z], Vec3::ZERO)
    }

    /// The rotation that `rotation` stands for.
    #[must_use]
    pub fn from_quat(rotation: Quat) -> Self {
        Self::affine([Vec3::X, Vec3::Y, Vec3::Z].map(|axis| rotation * axis), Vec3::ZERO)
    }

    /// Rows and columns swapped.
    #[must_use]
    pub fn transpose(&self) -> Self {
        Self { columns: from_fn(|column| from_fn(|row| self.columns[row][column])) }
    }

    #[inline]
    fn apply(&self, [x, y, z, w]: [f32; 4]) -> [f32; 4] {
        let [a, b, c, d] = &self.columns;
        from_fn(|row| a[row] * x + b[row] * y + c[row] * z + d[row] * w)
    }

    /// Moves a point (w = 1). There is no perspective divide.
    #[must_use]
    #[inline]
    pub fn transform_point3(&self, point: Vec3) -> Vec3 {
        let [x, y, z, _] = self.apply([point.x, point.y, point.z, 1.0]);
        Vec3::new(x, y, z)
    }

    /// Moves a direction or an offset (w = 0), which translation leaves alone.
    #[must_use]
    #[inline]
    pub fn transform_vector3(&self, vector: Vec3) -> Vec3 {
        let [x, y, z, _] = self.apply([vector.x, vector.y, vector.z, 0.0]);
        Vec3::new(x, y, z)
    }

    /// Moves a surface normal so that it stays at right angles under uneven scale.
    ///
    /// `None` if the matrix has no inverse.
    #[must_use]
    pub fn transform_normal(&self, normal: Dir3) -> Option<Dir3> {
        Dir3::new(self.try_inverse()?.transpose().transform_vector3(normal.as_vec3())).ok()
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
        let determinant = self.determinant();
        let columns = from_fn(|i| from_fn(|j| (self.cofactor(j, i) / determinant) as f32));
        Self { columns }.if_finite()
    }

    #[inline]
    pub(super) fn if_finite(self) -> Option<Self> {
        // No early exit, so that the entries are tested several at a time.
        let entries = self.columns.as_flattened();
        entries.iter().fold(true, |all, entry| all & entry.is_finite()).then_some(self)
    }

    /// Laplace's expansion by the 2×2 minors of the first two and the last two columns.
    fn determinant(&self) -> f64 {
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

impl Mul for Mat4 {
    type Output = Self;
    #[inline]
    fn mul(self, first: Self) -> Self {
        let [a, b, c, d] = first.columns;
        Self { columns: [self.apply(a), self.apply(b), self.apply(c), self.apply(d)] }
    }
}
