//! Component-wise operators, shared by the vector types.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use super::{Vec2, Vec3};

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

        impl AddAssign for $vector {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $vector {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

vector_operators!(Vec2 { x, y });
vector_operators!(Vec3 { x, y, z });
