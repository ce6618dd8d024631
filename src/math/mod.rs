//! Vectors, rotations, transforms and geometric queries. See the [conventions](crate#conventions).

mod aabb;
mod aabb3;
mod angle;
#[cfg(feature = "approx")]
mod approx_traits;
mod camera;
mod circle;
mod compose;
mod cone;
mod convert;
mod curve;
mod dir;
mod elementary;
mod exact;
mod exact_points;
mod exact_space;
mod float;
mod inverse;
mod inverse_bounds;
mod mat2;
mod mat4;
#[cfg(feature = "mint")]
mod mint_traits;
mod moment;
mod operators;
mod polygon;
mod quat;
mod quat_convert;
mod ray;
mod ray3;
mod scalar;
mod segment;
#[cfg(feature = "serde")]
mod serde_checked;
mod side;
mod sphere;
mod transform2;
mod vec2;
mod vec3;
mod vector_dir;
mod wide;

pub use aabb::{Aabb2, SweepHit};
pub use aabb3::Aabb3;
pub use angle::{angle_difference, lerp_angle, turn_toward, wrap_angle};
pub use camera::DepthRange;
pub use circle::Circle;
pub use cone::{ConeError, VisionCone};
pub use curve::{catmull_rom, cubic_bezier};
pub use dir::{Dir2, Dir3, DirError};
pub use elementary::{acos, atan2, cos, exp, pow, sin, sqrt};
pub use float::{approx_eq, ulps_between};
pub use mat2::Mat2;
pub use mat4::Mat4;
pub use polygon::{convex_overlap, is_convex, polygon_contains, triangle_contains};
pub use quat::Quat;
pub use ray::Ray2;
pub use ray3::Ray3;
pub use scalar::{damp, inverse_lerp, lerp, modulo, move_toward, smoothstep, tile_index};
pub use segment::Segment2;
pub use side::{Side, Winding, YAxis, orientation, winding};
pub use sphere::Sphere;
pub use transform2::Transform2;
pub use vec2::Vec2;
pub use vec3::Vec3;
