//! Faults of real engines, planted in `plain_f32`, which this test program serves as an adapter.

use std::collections::BTreeMap;
use std::io::{BufRead, BufWriter, Write};

use serde_json::{Value, json};

use crate::engine::{Ran, lab, numbers, operations};
use crate::plain_f32;

/// Each is found by the search, whether or not a stored case shows it too.
const FAULTS: [(&str, &str); 51] = [
    ("scalar.lerp", "snaps near the end"),
    ("scalar.modulo", "subtracts a rounded multiple"),
    ("tile.index", "multiplies by the reciprocal"),
    ("tile.index", "keeps 17 bits"),
    ("angle.wrap", "gives up after 500 turns"),
    ("scalar.sin", "reduces in f32"),
    ("scalar.cos", "reads past its table"),
    ("scalar.exp", "cuts off between -30 and -40"),
    ("scalar.pow", "takes a logarithm"),
    ("scalar.atan2", "has an epsilon"),
    ("vec3.normalize", "skips nearly unit vectors"),
    ("vec3.cross", "snaps to zero"),
    ("vec2.project", "has an epsilon"),
    ("vec2.angle", "does not clamp"),
    ("vec2.signed_angle", "multiplies by the sign"),
    ("quat.angle_between", "does not clamp"),
    ("quat.from_to", "flips about one axis"),
    ("quat.from_to", "flips too soon"),
    ("quat.slerp", "multiplies by the sign"),
    ("quat.slerp", "stays put when close"),
    ("quat.slerp", "divides by the sine"),
    ("quat.from_mat3", "uses only the trace"),
    ("quat.from_mat3", "copies signs"),
    ("quat.to_euler", "does not clamp"),
    ("quat.to_euler", "locks too soon"),
    ("quat.to_euler", "ignores gimbal lock"),
    ("mat4.inverse", "has an epsilon"),
    ("mat4.mul", "takes both as affine"),
    ("mat4.look_at", "has an epsilon"),
    ("mat4.look_at", "looks along up"),
    ("mat4.decompose", "loses a mirror"),
    ("mat4.decompose", "has an epsilon"),
    ("ray.plane", "negates d"),
    ("ray.plane", "has an epsilon"),
    ("ray.plane", "divides by zero"),
    ("ray.circle", "ignores close hits"),
    ("ray.sphere", "cancels"),
    ("ray.sphere", "misses a touch"),
    ("ray.triangle", "has an epsilon"),
    ("ray.triangle", "pads its edges"),
    ("ray.triangle", "misses a touch"),
    ("ray.aabb", "has an epsilon"),
    ("ray.aabb3", "multiplies 0 by infinity"),
    ("orientation", "has an epsilon"),
    ("aabb.sweep", "has an epsilon"),
    ("segment.intersect", "has an epsilon"),
    ("segment.intersect", "misses a touch"),
    ("segment.distance", "has an epsilon"),
    ("polygon.contains", "counts a corner twice"),
    ("polygon.contains", "skips nearly level edges"),
    ("polygon.contains", "holds 16 corners"),
];

/// With `ENGINE` set to the fault of each operation that it answers, this is the adapter.
#[test]
#[ignore = "the other tests start it"]
fn adapter() {
    let Ok(engine) = std::env::var("ENGINE") else { return };
    let faults: BTreeMap<String, String> = serde_json::from_str(&engine).unwrap();
    let mut replies = BufWriter::new(std::io::stdout().lock());
    for line in std::io::stdin().lock().lines() {
        let request: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let (id, op) = (&request["id"], request["op"].as_str().unwrap());
        let reply = faults.get(op).map_or(json!({"id": id, "unsupported": true}), |fault| {
            let args: Vec<_> = numbers(&request["args"]).iter().map(|&arg| arg as f32).collect();
            let bits = |answer: Vec<f32>| answer.into_iter().map(f32::to_bits).collect::<Vec<_>>();
            json!({"id": id, "bits": plain_f32::answer(op, &args, fault).map(bits)})
        });
        // The test harness leaves its own line unfinished.
        write!(replies, "\n{reply}\n").unwrap();
    }
}

/// The command of an engine that has only these operations, each with its fault or "".
pub fn engine(faults: &[(&str, &str)]) -> Vec<String> {
    let faults = json!(faults.iter().copied().collect::<BTreeMap<_, _>>());
    let program = std::env::current_exe().unwrap().display().to_string();
    let words = ["env", &format!("ENGINE={faults}"), &program, "--ignored", "planted::adapter"];
    words.map(str::to_owned).to_vec()
}

pub fn conform(flags: &[&str], faults: &[(&str, &str)]) -> Ran {
    let engine = engine(faults);
    let command: Vec<_> = engine.iter().map(String::as_str).collect();
    lab(&[&["conform", "--timeout", "300"], flags, &["--"], &command].concat(), &[], b"")
}

#[test]
fn the_search_finds_each_planted_fault() {
    let mut left = FAULTS.to_vec();
    while !left.is_empty() {
        // One engine has room for one fault in each operation.
        let mut seen = std::collections::BTreeSet::new();
        let faults: Vec<_> = left.extract_if(.., |(op, _)| seen.insert(*op)).collect();
        let ran = conform(&["--strict", "--search", "800"], &faults);
        let is_missed =
            |(op, _): &&(&str, &str)| !ran.stdout.contains(&format!("trap {op}/search ("));
        let missed: Vec<_> = faults.iter().filter(is_missed).collect();
        assert!(ran.code == 1 && missed.is_empty(), "{missed:?}");
    }
}

#[test]
fn the_search_finds_nothing_in_careful_f32_code_and_judges_most_inputs() {
    let sound: Vec<_> = operations().into_iter().map(|op| (op, "")).collect();
    let ran = conform(&["--search", "400"], &sound);
    assert!(ran.code == 0 && !ran.stdout.contains("/search"), "{}", ran.stdout);
    for op in operations() {
        let judged: usize = ran.field(op, "search").split_once('/').unwrap().1.parse().unwrap();
        assert!(judged >= 160, "{op}: {judged}");
    }
}

#[test]
fn each_reported_fault_fails_a_stored_case() {
    let faults = [
        ("quat.slerp", "multiplies by the sign"),
        ("mat4.look_at", "looks along up"),
        ("quat.from_mat3", "uses only the trace"),
        ("quat.to_euler", "does not clamp"),
        ("ray.plane", "negates d"),
        ("ray.triangle", "has an epsilon"),
        ("polygon.contains", "counts a corner twice"),
    ];
    let failing =
        |faults: &[_]| conform(&["--strict", "--out", "out"], faults).read("out/failing-cases.txt");
    let (with, without) = (failing(&faults), failing(&faults.map(|(op, _)| (op, ""))));
    for (op, _) in faults {
        let is_new = |name: &str| !without.lines().any(|old| old == name);
        assert!(with.lines().any(|name| name.starts_with(op) && is_new(name)), "{op}");
    }
    conform(&[], &[("quat.from_to", "needs unit vectors")])
        .ends(0, &["convention: a vector that is not of length 1 gives a wrong rotation"]);
}
