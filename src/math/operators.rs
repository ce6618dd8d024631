//! The component-wise operators of the vectors, and the assigning form of every operator.

use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::{Mat2, Mat4, Quat, Transform2, Vec2, Vec3};

macro_rules! vector_operators {
    ($vector:ident { $($axis:ident),+ }) => {
        impl Add for $vector {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self { $($axis: self.$axis + other.$axis),+ }
            }
        }

        impl Sub for $vector {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self { $($axis: self.$axis - other.$axis),+ }
            }
        }

        impl Neg for $vector {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self { $($axis: -self.$axis),+ }
            }
        }

        impl Mul<f32> for $vector {
            type Output = Self;
            #[inline]
            fn mul(self, factor: f32) -> Self {
                Self { $($axis: self.$axis * factor),+ }
            }
        }

        impl Mul<$vector> for f32 {
            type Output = $vector;
            #[inline]
            fn mul(self, vector: $vector) -> $vector {
                vector * self
            }
        }

        impl Div<f32> for $vector {
            type Output = Self;
            #[inline]
            fn div(self, divisor: f32) -> Self {
                Self { $($axis: self.$axis / divisor),+ }
            }
        }
    };
}

vector_operators!(Vec2 { x, y });
vector_operators!(Vec3 { x, y, z });

/// `a *= b` is `a = a * b`, and so on.
macro_rules! assigning_operator {
    ($trait:ident, $method:ident, $operator:tt: $($left:ty, $right:ty;)+) => {$(
        impl $trait<$right> for $left {
            #[inline]
            fn $method(&mut self, other: $right) {
                *self = *self $operator other;
            }
        }
    )+};
}

assigning_operator!(AddAssign, add_assign, +: Vec2, Vec2; Vec3, Vec3;);
assigning_operator!(SubAssign, sub_assign, -: Vec2, Vec2; Vec3, Vec3;);
assigning_operator!(DivAssign, div_assign, /: Vec2, f32; Vec3, f32;);
assigning_operator!(MulAssign, mul_assign, *:
    Vec2, f32; Vec3, f32; Quat, Quat; Mat2, Mat2; Mat4, Mat4; Transform2, Transform2;
);
