//! Between a matrix and its translation, rotation and scale.

use std::array::from_fn;

use super::exact_space::{Offset, volume};
use super::wide::{cross, norm, unit};
use super::{Mat4, Quat, Vec3};

impl Mat4 {
    /// The matrix that scales first, then rotates, and then translates.
    ///
    /// ```
    /// use game_math_lab::math::{Mat4, Quat, Vec3};
    ///
    /// let model = Mat4::compose(Vec3::Z, Quat::IDENTITY, Vec3::new(2.0, 3.0, 4.0));
    /// assert_eq!(model.transform_point3(Vec3::X), Vec3::new(2.0, 0.0, 1.0));
    /// ```
    #[must_use]
    #[inline]
    #[doc(alias = "from_scale_rotation_translation")]
    pub fn compose(translation: Vec3, rotation: Quat, scale: Vec3) -> Self {
        let [x, y, z] = rotation.wide_axes();
        let stretched = |[x, y, z]: [f64; 3], factor: f32| {
            let factor = f64::from(factor);
            Vec3::narrow([x * factor, y * factor, z * factor])
        };
        let axes = [stretched(x, scale.x), stretched(y, scale.y), stretched(z, scale.z)];
        Self::affine(axes, translation)
    }

    /// A translation, rotation and scale that [`compose`](Self::compose) turns into this matrix.
    ///
    /// A mirror image gets a negative x scale, and a scale may be zero. Shear cannot be expressed
    /// and is lost: the longest axis keeps its direction, and every axis keeps its length. `None`
    /// if the bottom row is not 0, 0, 0, 1, as in a projection, or if a result would not be finite.
    ///
    /// ```
    /// use game_math_lab::math::{Mat4, Quat, Vec3};
    ///
    /// let flat_mirror = Vec3::new(-2.0, 0.0, 1.0);
    /// let (translation, rotation, scale) = Mat4::from_scale(flat_mirror).decompose().unwrap();
    /// assert_eq!(Mat4::compose(translation, rotation, scale), Mat4::from_scale(flat_mirror));
    /// ```
    #[must_use]
    #[doc(alias = "to_scale_rotation_translation")]
    #[inline]
    pub fn decompose(&self) -> Option<(Vec3, Quat, Vec3)> {
        let entries = self.if_finite().filter(Self::is_affine)?.to_cols_array();
        let [x, y, z, translation] =
            from_fn(|i| Vec3::new(entries[4 * i], entries[4 * i + 1], entries[4 * i + 2]));
        let is_mirrored = volume(Offset::of(x), Offset::of(y), Offset::of(z)) < 0.0;
        let sign = if is_mirrored { -1.0 } else { 1.0 };
        let axes = [(x * sign).wide(), y.wide(), z.wide()];
        let lengths = [norm(axes[0]), norm(axes[1]), norm(axes[2])];
        let scale = Vec3::narrow([lengths[0] * f64::from(sign), lengths[1], lengths[2]]);
        let rotation = Quat::from_wide_axes(orthonormal(axes, lengths));
        scale.is_finite().then_some((translation, rotation, scale))
    }
}

/// A right-handed frame that follows the two longest axes. The shortest may be zero, or so small
/// that rounding has bent it. Where an axis has no direction, one of the world's stands in.
#[inline]
fn orthonormal(axes: [[f64; 3]; 3], lengths: [f64; 3]) -> [[f64; 3]; 3] {
    let world = |axis: usize| [Vec3::X, Vec3::Y, Vec3::Z][axis].wide();
    let longer = |a: usize, b: usize| if lengths[b] > lengths[a] { b } else { a };
    let first = longer(longer(0, 1), 2);
    let second = longer((first + 1) % 3, (first + 2) % 3);
    let third = 3 - first - second;

    let along = if lengths[first] > 0.0 { axes[first] } else { world(first) };
    let mut normal = cross(along, axes[second]);
    for stand_in in [second, third] {
        if normal == [0.0; 3] {
            normal = cross(along, world(stand_in));
        }
    }
    let (along, normal) = (unit(along), unit(normal));
    let mut frame = [along; 3];
    frame[second] = cross(normal, along);
    frame[third] = if second == (first + 1) % 3 { normal } else { normal.map(|n| -n) };
    frame
}
