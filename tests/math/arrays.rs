//! Conversions to and from arrays and the types of mint.

use game_math_lab::math::{Mat2, Mat4, Quat, Vec2, Vec3};

use crate::sample::{v2, v3};

const TURN: Quat = Quat::from_xyzw(1.0, 2.0, 3.0, 4.0);
const SHEAR: Mat2 = Mat2 { x_axis: Vec2::new(1.0, 2.0), y_axis: Vec2::new(3.0, 4.0) };
const MOVE: Mat4 = Mat4::from_translation(Vec3::new(5.0, 6.0, 7.0));

#[track_caller]
fn both_ways<A, B>(ours: A, theirs: B)
where
    A: From<B> + Copy + PartialEq + std::fmt::Debug,
    B: From<A> + Copy + PartialEq + std::fmt::Debug,
{
    assert_eq!((A::from(theirs), B::from(ours)), (ours, theirs));
}

#[test]
fn arrays_hold_components_and_columns_in_order() {
    both_ways(v2(1.0, 2.0), [1.0, 2.0]);
    both_ways(v3(1.0, 2.0, 3.0), [1.0, 2.0, 3.0]);
    both_ways(TURN, [1.0, 2.0, 3.0, 4.0]);
    both_ways(SHEAR, [[1.0, 2.0], [3.0, 4.0]]);
    both_ways(MOVE, glam::Mat4::from_translation(glam::vec3(5.0, 6.0, 7.0)).to_cols_array_2d());
    assert_eq!(Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0]), SHEAR);
    assert_eq!(SHEAR.to_cols_array(), [1.0, 2.0, 3.0, 4.0]);
}

#[cfg(feature = "mint")]
#[test]
fn mint_gets_each_number_in_the_field_of_that_name() {
    let (x, y, z) = (1.0, 2.0, 3.0);
    both_ways(v2(x, y), mint::Vector2 { x, y });
    both_ways(v2(x, y), mint::Point2 { x, y });
    both_ways(v3(x, y, z), mint::Vector3 { x, y, z });
    both_ways(v3(x, y, z), mint::Point3 { x, y, z });
    both_ways(TURN, mint::Quaternion { v: mint::Vector3 { x, y, z }, s: 4.0 });
    both_ways(SHEAR, mint::ColumnMatrix2 { x: [1.0, 2.0].into(), y: [3.0, 4.0].into() });
    let matrix: <Mat4 as mint::IntoMint>::MintType = MOVE.into();
    assert_eq!(matrix.w, mint::Vector4 { x: 5.0, y: 6.0, z: 7.0, w: 1.0 });
    assert_eq!(Mat4::from(matrix), MOVE);
}
