//! What an experiment is made of: declared parameters in, an [`Outcome`] out, and a [`Recorder`]
//! for its trace and figures.

mod character_domains;
mod declare;
mod domains;
mod outcome;
mod recorder;

pub use character_domains::{Input, Rows};
pub(super) use declare::experiment;
pub use declare::{Domain, Experiment, Parameter, read_parameter};
pub use domains::{
    Count, Direction, Direction3, List, MAX_SAMPLES, Real, Seed, Vector2, Vector3, WideReal,
};
pub use outcome::{EPSILON, Law, Outcome, TINY};
pub use recorder::Recorder;
