use std::array::from_fn;
use std::ops::Mul;

use super::{Quat, Vec3};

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
    #[inline]
    pub fn from_cols_array(entries: &[f32; 16]) -> Self {
        Self { columns: from_fn(|column| from_fn(|row| entries[4 * column + row])) }
    }

    /// The entries, a column at a time.
    #[must_use]
    #[inline]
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
    #[inline]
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

    /// Whether the bottom row is 0, 0, 0, 1.
    #[inline]
    pub(super) fn is_affine(&self) -> bool {
        let [a, b, c, d] = &self.columns;
        [a[3], b[3], c[3], d[3]] == [0.0, 0.0, 0.0, 1.0]
    }

    #[inline]
    pub(super) fn if_finite(self) -> Option<Self> {
        // No early exit, so that the entries are tested several at a time.
        let entries = self.columns.as_flattened();
        entries.iter().fold(true, |all, entry| all & entry.is_finite()).then_some(self)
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
