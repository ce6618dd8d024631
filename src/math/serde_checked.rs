//! Serialisation of the shapes whose fields are private. Each is stored as the arguments of its
//! constructor and read back through it, so a file cannot make a shape that the API would refuse.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Aabb2, Aabb3, Dir2, Ray2, Ray3, Vec2, Vec3, VisionCone};

#[derive(Serialize, Deserialize)]
struct Aabb<V> {
    min: V,
    max: V,
}

/// The direction keeps the length that it was given, so that the ray comes back bit for bit.
#[derive(Serialize, Deserialize)]
struct Ray<V> {
    origin: V,
    direction: V,
}

#[derive(Serialize, Deserialize)]
struct Cone {
    eye: Vec2,
    facing: Dir2,
    half_angle: f32,
    range: f32,
}

macro_rules! stored_as {
    ($($type:ty, $stored:ty: $store:expr, $restore:expr;)+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let store: fn(&Self) -> $stored = $store;
                store(self).serialize(to)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                <$stored>::deserialize(from).and_then($restore)
            }
        }
    )+};
}

stored_as! {
    Aabb2, Aabb<Vec2>:
        |aabb| Aabb { min: aabb.min(), max: aabb.max() },
        |aabb| Ok(Self::from_corners(aabb.min, aabb.max));
    Aabb3, Aabb<Vec3>:
        |aabb| Aabb { min: aabb.min(), max: aabb.max() },
        |aabb| Ok(Self::from_corners(aabb.min, aabb.max));
    Ray2, Ray<Vec2>:
        |ray| Ray { origin: ray.origin(), direction: ray.heading },
        |ray| Self::along(ray.origin, ray.direction).map_err(Error::custom);
    Ray3, Ray<Vec3>:
        |ray| Ray { origin: ray.origin(), direction: ray.heading },
        |ray| Self::along(ray.origin, ray.direction).map_err(Error::custom);
    VisionCone, Cone:
        |cone| {
            let (eye, facing, half_angle, range) = cone.arguments;
            Cone { eye, facing, half_angle, range }
        },
        |Cone { eye, facing, half_angle, range }| {
            Self::try_new(eye, facing, half_angle, range).map_err(Error::custom)
        };
}
