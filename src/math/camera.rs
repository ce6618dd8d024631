//! View and projection matrices.

use std::array::from_fn;
use std::f32::consts::PI;

use super::exact::{is_reliable, product, sum_of_products};
use super::exact_space::{
    Offset, cross_magnitude, cross_terms, cross_with_offset, dot_with_offset, volume,
};
use super::wide::{cross, dot, norm, unit};
use super::{Mat4, Vec3};

/// The depths that a projection gives to the near plane and the far plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum DepthRange {
    /// As in Direct3D, Metal, Vulkan and WebGPU.
    ZeroToOne,
    /// As in OpenGL and WebGL.
    NegativeOneToOne,
}

impl Mat4 {
    /// The right-handed view matrix of a camera at `eye`. It moves `eye` to the origin, `target`
    /// onto -Z, and `up`, which may have any length, toward +Y.
    ///
    /// `None` if `target` is `eye`, if `up` is zero or exactly along the view, or if an entry would
    /// not be finite.
    ///
    /// ```
    /// use game_math_lab::math::{Mat4, Vec3};
    ///
    /// let view = Mat4::look_at(Vec3::new(5.0, 0.0, 0.0), Vec3::ZERO, Vec3::Y).unwrap();
    /// assert_eq!(view.transform_point3(Vec3::ZERO), Vec3::new(0.0, 0.0, -5.0));
    /// assert_eq!(Mat4::look_at(Vec3::Y, Vec3::ZERO, Vec3::Y), None); // straight down
    /// ```
    #[must_use]
    #[inline]
    pub fn look_at(eye: Vec3, target: Vec3, up: Vec3) -> Option<Self> {
        let back = Offset(target, eye);
        let right = cross_with_offset(up, back);
        let (right_length, back_length) = (norm(right), norm(back.rounded()));
        let (x, z) = (unit(right), unit(back.rounded()));
        let y = cross(z, x);
        // The eye's coordinates along the three axes. Dot products with the rounded axes would
        // cancel for a distant eye that looks toward the origin.
        let eye_x = volume(Offset::of(eye), Offset::of(up), Offset::of(-target)) / right_length;
        let eye_y = eye_height(eye, target, up) / (right_length * back_length);
        let eye_z = dot_with_offset(eye, back) / back_length;
        let axes = from_fn(|i| Vec3::narrow([x[i], y[i], z[i]]));
        // A zero `right` has made NaN of its axis.
        Self::affine(axes, Vec3::ZERO - Vec3::narrow([eye_x, eye_y, eye_z])).if_finite()
    }

    /// The right-handed projection of a camera that looks down -Z. It sees `fov_y` radians from
    /// bottom to top, and `aspect` is its width divided by its height.
    ///
    /// `far` may be infinite, and swapping a finite `near` and `far` reverses the depths. `None`
    /// unless all four are positive, `fov_y` is under π, `near` differs from `far`, and `aspect` and
    /// every entry are finite.
    ///
    /// ```
    /// use game_math_lab::math::{DepthRange, Mat4, Vec3};
    ///
    /// let lens = Mat4::perspective(1.0, 16.0 / 9.0, 0.5, 100.0, DepthRange::ZeroToOne).unwrap();
    /// assert_eq!(lens.transform_point3(Vec3::new(0.0, 0.0, -0.5)).z, 0.0); // the near plane
    /// ```
    #[must_use]
    #[inline]
    pub fn perspective(
        fov_y: f32,
        aspect: f32,
        near: f32,
        far: f32,
        depth: DepthRange,
    ) -> Option<Self> {
        let are_positive = fov_y > 0.0 && aspect > 0.0 && near > 0.0 && far > 0.0;
        if !(are_positive && fov_y < PI && aspect.is_finite()) {
            return None;
        }
        let [fov_y, aspect, near, far] = [fov_y, aspect, near, far].map(f64::from);
        let zoom = 1.0 / libm::tan(fov_y / 2.0);
        let slope = if far.is_finite() { far / (near - far) } else { -1.0 };
        let (slope, shift) = match depth {
            DepthRange::ZeroToOne => (slope, slope * near),
            DepthRange::NegativeOneToOne => (2.0 * slope + 1.0, 2.0 * slope * near),
        };
        let mut entries = [0.0; 16];
        for (index, entry) in [(0, zoom / aspect), (5, zoom), (10, slope), (11, -1.0), (14, shift)]
        {
            entries[index] = entry as f32;
        }
        Self::from_cols_array(&entries).if_finite()
    }
}

/// `eye · (back × right)` for axes that are not yet of length 1, which is
/// `(up × back) · (target × eye)`.
#[inline]
fn eye_height(eye: Vec3, target: Vec3, up: Vec3) -> f64 {
    let (back, sweep) = (Offset(target, eye).rounded(), cross(target.wide(), eye.wide()));
    let estimate = dot(cross(up.wide(), back), sweep);
    if is_reliable(estimate, dot(cross_magnitude(up.wide(), back), sweep.map(f64::abs))) {
        estimate
    } else {
        eye_height_multiplied_out(eye, target, up)
    }
}

#[cold]
fn eye_height_multiplied_out(eye: Vec3, target: Vec3, up: Vec3) -> f64 {
    let right = cross_terms(up, Offset(target, eye));
    let (eye, target) = (eye.to_array(), target.to_array());
    let sweep: [[f64; 2]; 3] = from_fn(|axis| {
        let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
        [product(target[next], eye[last]), -product(target[last], eye[next])]
    });
    sum_of_products::<24>(from_fn(|term| {
        (right[term / 8][term % 4], sweep[term / 8][term / 4 % 2])
    }))
}
