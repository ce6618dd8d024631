//! What needs too many matches to test on a real game: the mix of random inputs, and shrinking.

mod edits;
mod notation;
mod random_plans;
mod shrinking;
mod stories;
