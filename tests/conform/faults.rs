//! A single fault is caught at its operation, and only there.

use serde_json::{Value, json};

use crate::engine::{Engine, lab, operations, times};
use crate::support::BINARY;

const YES_OR_NO: [&str; 2] = ["cone.sees", "aabb.overlaps"];
const QUATERNIONS: [&str; 4] = ["quat.from_axis_angle", "quat.from_to", "quat.mul", "quat.slerp"];

#[track_caller]
fn caught_at(op: &str, engine: &Engine) {
    let ran = engine.conform(&[]);
    ran.ends(1, &[&format!("  case {op}/")]);
    assert_eq!(ran.with_status("FAIL"), [op]);
}

#[test]
fn the_lab_passes_its_own_suite() {
    let ran = lab(&["conform", "--strict", "--", BINARY, "eval"], &[], b"");
    ran.ends(0, &["TOTAL pass=35 fail=0 skip=0 operations=35 "]);
    assert_eq!(ran.with_status("PASS"), operations());
}

#[test]
fn an_error_of_a_thousandth_is_caught_in_every_operation() {
    for op in operations() {
        caught_at(op, &Engine::sound().miswriting(op, times(1.001)));
        caught_at(op, &Engine::sound().miswriting(op, |result| result[0] *= 0.999));
    }
}

#[test]
fn a_flipped_sign_is_caught_in_every_operation() {
    for op in operations() {
        caught_at(op, &Engine::sound().miswriting(op, |result| result[result.len() - 1] *= -1.0));
    }
}

#[test]
fn an_inverted_or_constant_answer_is_caught() {
    for op in YES_OR_NO {
        for change in [|x: f64| 1.0 - x, |_| 0.0, |_| 1.0] {
            caught_at(op, &Engine::sound().miswriting(op, |result| result[0] = change(result[0])));
        }
    }
    for (op, hit) in [
        ("aabb.sweep", json!([0, 1, 0])),
        ("ray.aabb", json!([0])),
        ("ray.circle", json!([0])),
        ("segment.intersect", json!([0, 0])),
    ] {
        caught_at(op, &Engine::sound().replying(op, |_, reply| reply["result"] = Value::Null));
        let never_misses = |_: &[f64], reply: &mut Value| {
            if reply["result"].is_null() {
                reply["result"] = hit.clone();
            }
        };
        caught_at(op, &Engine::sound().replying(op, never_misses));
    }
}

#[test]
fn a_negated_quaternion_is_accurate_but_not_identical() {
    let engine =
        QUATERNIONS.iter().fold(Engine::sound(), |engine, op| engine.miswriting(op, times(-1.0)));
    let ran = engine.conform(&["--strict"]);
    ran.ends(0, &["identical=0/12"]);
    assert_eq!(ran.stdout.matches("identical=0/").count(), QUATERNIONS.len());
}

#[test]
fn the_worst_error_is_given_in_ulps() {
    let step =
        |result: &mut [f64]| result[0] = f32::from_bits((result[0] as f32).to_bits() + 20).into();
    let ran = Engine::sound().miswriting("scalar.lerp", step).conform(&[]);
    let (_, rest) = ran.stdout.split_once("max_ulps=").unwrap();
    let worst: f64 = rest.split(' ').next().unwrap().parse().unwrap();
    assert!((19.5..=20.5).contains(&worst), "{}", ran.stdout);
}

#[test]
fn a_trap_is_explained_and_fails_only_when_strict() {
    let engine = Engine::sound().answering("vec2.normalize", &[3e19, 4e19], &json!([0, 0]));
    let texts = [
        "trap vec2.normalize/huge (3e19 4e19): ",
        "want [0.6, 0.8], got [0, 0] (off by 0.8, allowed 1e-5)",
        "divide by its largest component",
    ];
    engine.conform(&[]).ends(0, &texts);
    engine.conform(&["--strict"]).ends(1, &texts);
}

#[test]
fn an_angle_from_zero_to_a_full_turn_fails() {
    for op in ["angle.lerp", "vec2.signed_angle"] {
        let engine = Engine::sound().miswriting(op, |angle: &mut [f64]| {
            angle[0] = angle[0].rem_euclid(std::f64::consts::TAU);
        });
        assert_eq!(engine.conform(&[]).with_status("FAIL"), [op]);
    }
}

#[test]
fn a_convention_is_named_and_never_fails() {
    let ran = Engine::sound()
        .answering("vec2.normalize", &[0.0; 2], &json!(["NaN", "NaN"]))
        .answering("vec3.normalize", &[0.0; 3], &json!([0, 0, 0]))
        .answering("aabb.overlaps", &[0.0, 0.0, 1.0, 1.0, 1.0, 0.0, 2.0, 1.0], &json!([1]))
        .answering("ray.circle", &[-3.0, 1.0, 1.0, 0.0, 0.0, 0.0, 1.0], &Value::Null)
        .answering("vec2.signed_angle", &[1.0, 0.0, -1.0, 0.0], &json!([7]))
        .conform(&["--strict"]);
    ran.ends(
        0,
        &[
            "convention: a zero vector gives NaN",
            "convention: a zero vector stays zero",
            "touches overlaps (touching-max-x), does not overlap (touching-min-x)",
            "convention: a grazing ray misses",
            "half a turn is +pi (from-minus-x), gives 7 (from-x)",
        ],
    );
}
