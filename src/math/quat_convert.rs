//! Between a quaternion and the other ways to write a rotation.

use std::array::from_fn;

use super::angle::round_angle;
use super::exact::sum_of_products;
use super::wide::{norm, unit};
use super::{Quat, Vec3};

impl Quat {
    /// The rotation that turns the X, Y and Z axes into these three columns, with `w` not negative.
    ///
    /// The columns may have any length but zero, and should be at right angles, up to rounding or
    /// drift. For a matrix that may mirror or flatten, use [`Mat4::decompose`](super::Mat4::decompose).
    ///
    /// ```
    /// use game_math_lab::math::{Quat, Vec3};
    ///
    /// let half_turn = Quat::from_mat3([Vec3::X, -Vec3::Y, -Vec3::Z]);
    /// assert_eq!(half_turn, Quat::from_xyzw(1.0, 0.0, 0.0, 0.0));
    /// ```
    #[must_use]
    #[inline]
    pub fn from_mat3([x, y, z]: [Vec3; 3]) -> Self {
        let axis = |column: Vec3| if column == Vec3::ZERO { [0.0; 3] } else { unit(column.wide()) };
        Self::from_wide_axes([axis(x), axis(y), axis(z)])
    }

    /// A turn of `x` radians about the world's X axis, then `y` about its Y axis, and then `z` about
    /// its Z axis. As matrices, that is Rz·Ry·Rx.
    ///
    /// ```
    /// use game_math_lab::math::{Quat, Vec3};
    /// use std::f32::consts::FRAC_PI_2;
    ///
    /// let turn = Quat::from_euler(FRAC_PI_2, FRAC_PI_2, 0.0); // Y goes to Z, and Z goes on to X
    /// assert!((turn * Vec3::Y).approx_eq(Vec3::X, 1e-6, 0.0));
    /// ```
    #[must_use]
    pub fn from_euler(x: f32, y: f32, z: f32) -> Self {
        let half = |angle: f32| libm::sincos(f64::from(angle) / 2.0);
        let ((sx, cx), (sy, cy), (sz, cz)) = (half(x), half(y), half(z));
        Self::narrow([
            sx * cy * cz - cx * sy * sz,
            cx * sy * cz + sx * cy * sz,
            cx * cy * sz - sx * sy * cz,
            cx * cy * cz + sx * sy * sz,
        ])
    }

    /// Angles `[x, y, z]` that [`from_euler`](Self::from_euler) turns into this rotation. `y` is in
    /// [-π/2, π/2], and the others are in (-π, π].
    ///
    /// At gimbal lock, where `y` is a quarter turn, `x` and `z` turn about the same axis, and `x` is
    /// 0. Close to it, they share the turn in a way that depends on the last bits, but the three
    /// together are still this rotation.
    #[must_use]
    pub fn to_euler(self) -> [f32; 3] {
        let [x, y, z, w] = self.wide();
        // Entries of the rotation matrix. All four shrink to zero at gimbal lock, so they are
        // summed exactly to keep their ratios.
        let (sin_x, cos_x) =
            (2.0 * (w * x + y * z), sum_of_products([(w, w), (-x, x), (-y, y), (z, z)]));
        let (sin_z, cos_z) =
            (2.0 * (w * z + x * y), sum_of_products([(w, w), (x, x), (-y, y), (-z, z)]));
        let cos_y = norm([sin_x, cos_x]);
        let pitch = libm::atan2(2.0 * (w * y - x * z), cos_y) as f32;
        let angle = |sin, cos| round_angle(libm::atan2(sin, cos));
        if cos_y == 0.0 {
            return [0.0, pitch, angle(2.0 * w * z, w * w - z * z)];
        }
        [angle(sin_x, cos_x), pitch, angle(sin_z, cos_z)]
    }

    /// The columns of the rotation matrix.
    #[inline]
    pub(super) fn wide_axes(self) -> [[f64; 3]; 3] {
        let [x, y, z, w] = self.wide();
        let (xx, yy, zz, ww) = (x * x, y * y, z * z, w * w);
        let once = 1.0 / ((xx + yy) + (zz + ww));
        let twice = 2.0 * once;
        [
            [((ww - yy) + (xx - zz)) * once, (x * y + w * z) * twice, (x * z - w * y) * twice],
            [(x * y - w * z) * twice, ((ww - zz) + (yy - xx)) * once, (y * z + w * x) * twice],
            [(x * z + w * y) * twice, (y * z - w * x) * twice, ((ww - xx) + (zz - yy)) * once],
        ]
    }

    #[inline(always)]
    pub(super) fn from_wide_axes([a, b, c]: [[f64; 3]; 3]) -> Self {
        // For an exact rotation, the entry in row i and column j is 4 × q[i] × q[j].
        let (xy, xz, yz) = (a[1] + b[0], c[0] + a[2], b[2] + c[1]);
        let (xw, yw, zw) = (b[2] - c[1], c[0] - a[2], a[1] - b[0]);
        let table = [
            [1.0 + a[0] - b[1] - c[2], xy, xz, xw],
            [xy, 1.0 - a[0] + b[1] - c[2], yz, yw],
            [xz, yz, 1.0 - a[0] - b[1] + c[2], zw],
            [xw, yw, zw, 1.0 + a[0] + b[1] + c[2]],
        ];
        // Every row is a multiple of q. The one with the largest diagonal entry is never small,
        // even at a half turn (Shepperd's method).
        let best = (1..4).fold(0, |best, i| if table[i][i] > table[best][best] { i } else { best });
        // Multiplying by the table once more weighs all nine inputs alike. That gives the nearest
        // rotation to columns that have drifted, whichever row was chosen.
        let [p, q, r, s] = table[best];
        let turn: [f64; 4] =
            from_fn(|i| table[0][i] * p + table[1][i] * q + table[2][i] * r + table[3][i] * s);
        let turn = Self::narrow(unit(turn));
        if turn.w < 0.0 { -turn } else { turn }
    }
}
