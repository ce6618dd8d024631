//! Game math that gives the same bits on every platform and stays right at the edges.
//!
//! This is the library under the `game-math-lab` command. Depend on it with
//! `default-features = false` to get [`math`] alone.
//!
//! ```
//! use game_math_lab::math::{Dir2, Vec2, VisionCone};
//!
//! let facing = Dir2::new(Vec2::new(1.0, 1.0))?;
//! let cone = VisionCone::new(Vec2::ZERO, facing, std::f32::consts::FRAC_PI_4, 10.0).unwrap();
//! assert!(cone.sees(Vec2::new(10.0, 0.0))); // on the edge and at the range
//! assert!(!cone.sees(Vec2::new(-1.0, 0.0)));
//! # Ok::<(), game_math_lab::math::DirError>(())
//! ```
//!
//! # Features
//!
//! - `serde` adds serialisation to every type. A value comes back bit for bit, and one that its
//!   constructor would refuse, such as a zero direction, is an error.
//! - `mint` adds `From` conversions between the vectors, quaternions and matrices and the types of
//!   the `mint` crate, which glam, nalgebra and others also convert. Arrays convert without it.
//! - `approx` implements the `approx` crate's `AbsDiffEq`, `RelativeEq` and
//!   `UlpsEq` for the vectors, directions, quaternions, matrices, transforms and shapes. They
//!   compare component by component, so `q` and `-q` differ although they are the same rotation.
//!   Use [`Quat::angle_between`](math::Quat::angle_between) to compare rotations.
//!
//! # Conventions
//!
//! - Numbers are `f32`. Angles are radians, positive from +X toward +Y, and π means
//!   [`std::f32::consts::PI`].
//! - 3D is right-handed. Matrices are column-major and act on column vectors, so `a * b` applies
//!   `b` first. Quaternions are x, y, z, w and compose the same way.
//! - Every function that deals with left, right or clockwise takes a [`YAxis`](math::YAxis).
//! - Operators, dot and cross products and matrix products are plain IEEE arithmetic in a fixed
//!   order, and can overflow. Normalising, angles, projection and geometric queries never turn
//!   finite input into NaN. Where there is no answer, they return `None`, an error or, if their
//!   name says so, zero. Input that is not finite never causes a panic, but its result is
//!   unspecified unless the function documents it.
//! - [`sin`](math::sin), [`acos`](math::acos), [`pow`](math::pow) and the like replace the functions
//!   of std, so they do give NaN outside their domain.
//! - Shapes that only touch do not *overlap*. A ray, a segment or a line of sight that only
//!   touches does *hit*.
//! - `==` is exact. Approximate equality is [`approx_eq`](math::approx_eq).

pub mod math;
