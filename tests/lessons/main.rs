//! The built-in chapters as lessons: their revisions, additions, figures and exercises.

#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used)]

mod additions;
mod corrections;
mod figures;
mod pages;
mod revisions;
#[path = "../support/mod.rs"]
mod support;

use serde_json::Value;
use support::tried;

/// The number at a JSON pointer must be within a millionth of `want`, or of 1 if that is larger.
#[track_caller]
fn assert_near(result: &Value, pointer: &str, want: f64) {
    let got = result.pointer(pointer).and_then(Value::as_f64).unwrap();
    assert!((got - want).abs() <= 1e-6 * want.abs().max(1.0), "{pointer}: want {want}, got {got}");
}
