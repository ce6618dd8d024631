//! What the numbers of a request or a reply stand for.

/// A run of numbers that belong together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Scalar,
    Angle,
    Plane,
    Space,
    /// Three Euler angles.
    Angles,
    Rotation,
    Corners,
    /// A translation, a quaternion and a scale.
    Parts,
    Matrix,
    /// Three or more points, which take up the rest of the arguments.
    Polygon,
}

impl Quantity {
    /// How many numbers it has; for a polygon, the fewest.
    pub fn size(self) -> usize {
        match self {
            Self::Scalar | Self::Angle => 1,
            Self::Plane => 2,
            Self::Space | Self::Angles => 3,
            Self::Rotation | Self::Corners => 4,
            Self::Polygon => 6,
            Self::Parts => 10,
            Self::Matrix => 16,
        }
    }
}
