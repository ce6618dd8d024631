//! Conversions to and from arrays. Matrices are arrays of columns.

use super::{Mat2, Mat4, Quat, Vec2, Vec3};

macro_rules! array_conversions {
    ($($type:ty, $array:ty: $from_array:expr, $to_array:expr;)+) => {$(
        impl From<$array> for $type {
            #[inline]
            fn from(array: $array) -> Self {
                $from_array(array)
            }
        }

        impl From<$type> for $array {
            #[inline]
            fn from(value: $type) -> Self {
                $to_array(value)
            }
        }
    )+};
}

array_conversions! {
    Vec2, [f32; 2]: Vec2::from_array, Vec2::to_array;
    Vec3, [f32; 3]: Vec3::from_array, Vec3::to_array;
    Quat, [f32; 4]: Quat::from_array, Quat::to_array;
    Mat2, [[f32; 2]; 2]:
        |[x, y]: [[f32; 2]; 2]| Mat2 { x_axis: x.into(), y_axis: y.into() },
        |matrix: Mat2| [matrix.x_axis.into(), matrix.y_axis.into()];
    Mat4, [[f32; 4]; 4]: |columns| Mat4 { columns }, |matrix: Mat4| matrix.columns;
}
