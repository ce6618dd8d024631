//! `eval` as an adapter and as a calculator.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::engine::{lab, parse_lines};
use crate::support::BINARY;

fn calculate(line: &str) -> crate::engine::Ran {
    lab(&[vec!["eval"], line.split(' ').collect()].concat(), &[], b"")
}

#[test]
fn the_calculator_takes_any_number() {
    for (question, answer) in [
        ("vec2.normalize 3 4", "[0.6,0.8]"),
        ("vec2.normalize -3e-30 -0", "[-1,0]"),
        ("scalar.lerp -.5 +1.5 0.5", "[0.5]"),
        ("tile.index -15 16", "[-1]"),
        // 2^60 / 3, and then 2^100 / 2, which no i64 holds.
        ("tile.index 1152921504606846976 3", "[384307168202282325]"),
        ("tile.index 1.2676506e30 2", "[6.338253001141147e+29]"),
        ("vec2.dot 3e38 0 -3e38 0", r#"["-Infinity"]"#),
    ] {
        let ran = calculate(question);
        assert_eq!((ran.code, ran.stdout.trim_end()), (0, answer), "{question}");
    }
}

#[test]
fn what_has_no_direction_has_no_answer() {
    for question in [
        "tile.index 1 0",
        "scalar.modulo 1 0",
        "vec2.reflect 1 1 0 0",
        "vec2.angle 0 0 1 0",
        "quat.from_axis_angle 0 0 0 1",
        "quat.from_to 1 0 0 0 0 0",
        "quat.rotate 0 0 0 0 1 0 0",
        "quat.slerp 0 0 0 1 0 0 0 0 0.5",
        "quat.angle_between 0 0 0 0 0 0 0 1",
        "cone.sees 0 0 0 0 1 1 0 0",
        "ray.aabb 0 0 0 0 -1 -1 1 1",
    ] {
        assert_eq!(calculate(question).stdout, "null\n", "{question}");
    }
}

#[test]
fn the_calculator_explains_a_bad_question() {
    for (question, words) in [
        ("vec2.normalise 3 4", "did you mean `vec2.normalize`?"),
        ("vec2.rotate 3 4", "takes 3 numbers (v[2] angle), not 2"),
        ("vec2.length 3 nan", "argument 2 must be a number"),
        ("vec2.length 1e39 4", "argument 1 must be a number"),
    ] {
        let ran = calculate(question);
        assert!(
            ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(words),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn a_bad_request_gets_an_error_and_the_next_an_answer() {
    let deep = "[".repeat(100_000);
    let bad: [(&[u8], _); 11] = [
        (b"hello", json!(null)),
        (b"\xFF\xFE", json!(null)),
        (deep.as_bytes(), json!(null)),
        (b"[1]", json!(null)),
        (br#"{"id":1,"op":"vec2.length","args":[3,"#, json!(null)),
        (br#"{"id":2,"args":[3,4]}"#, json!(2)),
        (br#"{"id":3,"op":"vec2.length"}"#, json!(3)),
        (br#"{"id":4,"op":"vec2.length","args":[3]}"#, json!(4)),
        (br#"{"id":5,"op":"vec2.length","args":[3,"4"]}"#, json!(5)),
        (br#"{"id":6,"op":"vec2.length","args":[3,NaN]}"#, json!(6)),
        (br#"{"id":"seven","op":"vec9.length","args":[]}"#, json!("seven")),
    ];
    for (request, id) in bad {
        let input =
            [b"\xEF\xBB\xBF", request, b"\r\n\n", br#"{"id":9,"op":"vec2.length","args":[3,4]}"#]
                .concat();
        let replies = parse_lines(&lab(&["eval"], &[], &input).stdout);
        assert!(
            replies[0]["id"] == id
                && replies[0]["error"].is_string()
                && replies[0].get("result").is_none()
        );
        assert_eq!(replies[1..], [json!({"id": 9, "result": [5]})]);
    }
}

#[test]
fn each_reply_comes_at_once_and_a_closed_pipe_ends_it() {
    let mut child = Command::new(BINARY)
        .arg("eval")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut ask = || stdin.write_all(b"{\"id\":1,\"op\":\"vec2.length\",\"args\":[3,4]}\n");
    ask().unwrap();
    let reply = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(reply, r#"{"id":1,"result":[5]}"#);
    while ask().is_ok() {}
    assert!(child.wait().unwrap().success());
}
