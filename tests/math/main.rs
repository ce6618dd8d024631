//! The public math library against glam, parry, `robust` and exact integer arithmetic.

// The standard library's functions are independent references here, and no test stores their bits.
#![allow(clippy::disallowed_methods, clippy::unwrap_used)]

mod angles;
#[cfg(feature = "approx")]
mod approx_traits;
mod arrays;
mod boxes;
mod cameras;
mod cones;
mod conversions3;
mod curves;
mod directions;
mod elementary;
mod finite;
mod matrices;
mod polygons;
mod quaternions;
mod rays;
mod rays3;
mod released;
mod sample;
#[cfg(feature = "serde")]
mod saving;
mod scalars;
mod segments;
mod vectors;
