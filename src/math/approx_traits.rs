//! The traits of the `approx` crate. As in glam, two values are close when every component is.

use approx::{AbsDiffEq, RelativeEq, UlpsEq};

use super::{
    Aabb2, Aabb3, Circle, Dir2, Dir3, Mat2, Mat4, Quat, Segment2, Sphere, SweepHit, Transform2,
    Vec2, Vec3,
};

macro_rules! compare_components {
    ($($type:ty: $components:expr;)+) => {$(
        impl AbsDiffEq for $type {
            type Epsilon = f32;

            fn default_epsilon() -> f32 {
                f32::default_epsilon()
            }

            fn abs_diff_eq(&self, other: &Self, epsilon: f32) -> bool {
                let [a, b] = [*self, *other].map($components);
                a[..].abs_diff_eq(&b[..], epsilon)
            }
        }

        impl RelativeEq for $type {
            fn default_max_relative() -> f32 {
                f32::default_max_relative()
            }

            fn relative_eq(&self, other: &Self, epsilon: f32, max_relative: f32) -> bool {
                let [a, b] = [*self, *other].map($components);
                a[..].relative_eq(&b[..], epsilon, max_relative)
            }
        }

        impl UlpsEq for $type {
            fn default_max_ulps() -> u32 {
                f32::default_max_ulps()
            }

            fn ulps_eq(&self, other: &Self, epsilon: f32, max_ulps: u32) -> bool {
                let [a, b] = [*self, *other].map($components);
                a[..].ulps_eq(&b[..], epsilon, max_ulps)
            }
        }
    )+};
}

fn of_both(a: Vec2, b: Vec2) -> [f32; 4] {
    [a.x, a.y, b.x, b.y]
}

compare_components! {
    Vec2: Vec2::to_array;
    Vec3: Vec3::to_array;
    Dir2: |direction| direction.as_vec2().to_array();
    Dir3: |direction| direction.as_vec3().to_array();
    Quat: Quat::to_array;
    Mat2: |matrix| of_both(matrix.x_axis, matrix.y_axis);
    Mat4: |matrix| matrix.to_cols_array();
    Transform2: |transform| of_both(transform.position, transform.forward.as_vec2());
    Aabb2: |aabb| of_both(aabb.min(), aabb.max());
    Aabb3: |aabb| {
        let (min, max) = (aabb.min(), aabb.max());
        [min.x, min.y, min.z, max.x, max.y, max.z]
    };
    Sphere: |sphere| [sphere.center.x, sphere.center.y, sphere.center.z, sphere.radius];
    Segment2: |segment| of_both(segment.start, segment.end);
    Circle: |circle| [circle.center.x, circle.center.y, circle.radius];
    SweepHit: |hit| [hit.time, hit.normal.as_vec2().x, hit.normal.as_vec2().y];
}
