//! Conversions to and from the types of the `mint` crate, which other math crates also accept.

use super::{Mat2, Mat4, Quat, Vec2, Vec3};

/// Converts through an array that both sides lay out alike. The first mint type is the main one.
macro_rules! mint_conversions {
    ($($type:ty, $array:ty: $main:ident $(, $other:ident)*;)+) => {$(
        impl mint::IntoMint for $type {
            type MintType = mint::$main<f32>;
        }

        mint_conversions!(@both_ways $type, $array, $main);
        $(mint_conversions!(@both_ways $type, $array, $other);)*
    )+};
    (@both_ways $type:ty, $array:ty, $mint:ident) => {
        impl From<mint::$mint<f32>> for $type {
            #[inline]
            fn from(value: mint::$mint<f32>) -> Self {
                Into::<$array>::into(value).into()
            }
        }

        impl From<$type> for mint::$mint<f32> {
            #[inline]
            fn from(value: $type) -> Self {
                <$array>::from(value).into()
            }
        }
    };
}

mint_conversions! {
    Vec2, [f32; 2]: Vector2, Point2;
    Vec3, [f32; 3]: Vector3, Point3;
    Quat, [f32; 4]: Quaternion;
    Mat2, [[f32; 2]; 2]: ColumnMatrix2;
    Mat4, [[f32; 4]; 4]: ColumnMatrix4;
}
