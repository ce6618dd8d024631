pub use super::dot_cross_projection::EXPERIMENT;
