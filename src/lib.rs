//! Game math that gives the same bits on every platform and stays right at the edges.
//!
//! This is the library under the `game-math-lab` command. Depend on it with
//! `default-features = false` to get [`math`] alone, which needs only the `libm` crate.
//!
//! ```
//! use game_math_lab::math::{Dir2, Vec2, VisionCone};
//!
//! let facing = Dir2::new(Vec2::new(1.0, 1.0))?; // a zero vector is an error, not NaN
//! let guard = VisionCone::try_new(Vec2::ZERO, facing, std::f32::consts::FRAC_PI_4, 10.0)?;
//! assert!(guard.sees(Vec2::new(10.0, 0.0))); // on the edge and at the range
//! assert!(!guard.sees(Vec2::new(-1.0, 0.0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! In 3D, this finds where a camera's line of sight meets the ground:
//!
//! ```
//! use game_math_lab::math::{Mat4, Ray3, Vec3};
//!
//! # fn aim() -> Option<()> {
//! let eye = Vec3::new(0.0, 3.0, 4.0);
//! let view = Mat4::look_at(eye, Vec3::ZERO, Vec3::Y)?; // `None` if it looks straight down
//! let sight = Ray3::along(eye, view.try_inverse()?.transform_vector3(-Vec3::Z)).ok()?;
//! let distance = sight.cast_plane(Vec3::Y, 0.0)?;
//! assert!(sight.point_at(distance).approx_eq(Vec3::ZERO, 1e-6, 0.0));
//! # Some(()) }
//! # aim().unwrap();
//! ```
//!
//! # What is where
//!
//! | For | In the plane | In space |
//! |---|---|---|
//! | Points and offsets | [`Vec2`] | [`Vec3`] |
//! | Directions, always of length 1 | [`Dir2`] | [`Dir3`] |
//! | Rotations | [`Mat2`], [`turn_toward`], [`lerp_angle`] | [`Quat`] |
//! | Placing things | [`Transform2`] | [`Mat4::compose`], [`Mat4::decompose`] |
//! | Seeing | [`VisionCone`], [`Dir2::side`] | [`Mat4::look_at`], [`Mat4::perspective`] |
//! | Shapes | [`Aabb2`], [`Circle`], [`Segment2`], [`polygon_contains`], [`convex_overlap`] | [`Aabb3`], [`Sphere`] |
//! | Casts | [`Ray2`], [`Aabb2::sweep`] | [`Ray3`] |
//! | Curves | [`cubic_bezier`], [`catmull_rom`] | |
//!
//! For single numbers there are [`lerp`], [`damp`], [`move_toward`], [`tile_index`] and more.
//! Call [`sin`], [`atan2`], [`pow`] and their siblings in place of std's, whose last bits differ
//! by platform.
//!
//! # Conventions
//!
//! - Numbers are `f32`. Angles are radians, positive from +X toward +Y, and π means
//!   [`std::f32::consts::PI`].
//! - 3D is right-handed. Matrices are column-major and act on column vectors, so `a * b` applies
//!   `b` first. Quaternions are x, y, z, w and compose the same way.
//! - Every function that deals with left, right or clockwise takes a [`YAxis`].
//! - Operators, dot and cross products and matrix products are plain IEEE arithmetic in a fixed
//!   order, and can overflow. [`acos`] and the other stand-ins for std give NaN where std does.
//! - Normalising, angles, projection and geometric queries never turn finite input into NaN. Where
//!   there is no answer, they return `None`, an error or, if their name says so, zero.
//! - Input that is not finite never causes a panic, but its result is unspecified unless the
//!   function documents it.
//! - Shapes that only touch do not *overlap*. A ray, a segment or a line of sight that only
//!   touches does *hit*.
//! - `==` is exact. Approximate equality is [`approx_eq`].
//!
//! # Features
//!
//! - `serde` serialises every type, and a value comes back bit for bit. Reading goes through the
//!   constructor, so a zero direction is an error and a box's corners are put in order.
//! - `mint` adds `From` conversions between the vectors, quaternions and matrices and the types of
//!   the `mint` crate, which glam, nalgebra and others also convert. Arrays convert without it.
//! - `approx` implements the `approx` crate's `AbsDiffEq`, `RelativeEq` and `UlpsEq` for the
//!   vectors, directions, quaternions, matrices, transforms and shapes. They compare component by
//!   component, so `q` and `-q` differ although they are the same rotation. Use
//!   [`Quat::angle_between`] to compare rotations.

pub mod math;

// Lets the links above use short names.
#[cfg(doc)]
use math::*;
