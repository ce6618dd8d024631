//! An adapter that does not keep to the protocol gets a clear message, and never a pass.

use serde_json::json;

use crate::engine::{Engine, REQUESTS, all_pass, conform_script, lab, operations};

const HALFWAY: &str = r#"head -n 12 | "$LAB" eval"#;

#[test]
fn banners_and_logs_do_no_harm() {
    let script = r#"printf 'Engine 1.0 \377\n\n[1]\n{oops\n{"level":"info"}\n'; echo log >&2; "$LAB" eval; echo bye"#;
    conform_script(&["--strict"], script).ends(0, &[&all_pass()]);
}

#[test]
fn banners_and_garbage_alone_are_no_answer() {
    conform_script(&[], "echo Engine 1.0")
        .ends(1, &["line 1 is not a reply: Engine 1.0", "pass=0"]);
    conform_script(&[], "echo \"{'id': 1}\"; echo bye")
        .ends(1, &["line 1 is not JSON (column 2", "pass=0"]);
    conform_script(&[], "true").ends(1, &["the first unanswered is id 1, scalar.lerp/between-01"]);
    conform_script(&[], "cat").ends(1, &["the request sent back", "pass=0"]);
}

#[test]
fn a_crash_names_the_first_unanswered_request() {
    let ran = conform_script(&[], &format!("{HALFWAY}; echo out of memory >&2; kill -KILL $$"));
    ran.ends(1, &["program: crashed", "id 13, scalar.lerp/huge-to-one", "stderr | out of memory"]);
}

#[test]
fn a_hang_names_the_first_unanswered_request() {
    let ran = conform_script(&["--timeout", "2"], &format!("{HALFWAY}; sleep 600"));
    ran.ends(1, &["timed out after 2 s", "--timeout", "id 13, scalar.lerp/huge-to-one"]);
}

#[test]
fn right_answers_do_not_excuse_a_bad_end() {
    let ran = conform_script(&[], r#""$LAB" eval; exit 3"#);
    ran.ends(1, &["exited with code 3"]);
    assert_eq!(ran.with_status("FAIL"), ["adapter"]);
}

#[test]
fn each_request_needs_exactly_one_reply() {
    let with = |change: &dyn Fn(&mut Vec<serde_json::Value>)| {
        let mut engine = Engine::sound();
        change(&mut engine.replies);
        engine.conform_knowing(&[], operations().join("\n").as_bytes())
    };
    with(&|replies| replies.reverse()).ends(0, &[&all_pass()]);
    with(&|replies| replies.push(replies[4].clone())).ends(1, &["between-05: duplicate id 5"]);
    let last = format!("the first unanswered is id {}", REQUESTS.len());
    with(&|replies| drop(replies.pop()))
        .ends(1, &[&format!("{} FAIL", REQUESTS.last().unwrap()["op"].as_str().unwrap()), &last]);
    with(&|replies| replies.push(json!({"result": [1]}))).ends(1, &["has no id"]);
    for id in [json!(0), json!(99999), json!(1.5), json!("1"), json!(null)] {
        with(&|replies| replies.push(json!({"id": id, "result": [1]})))
            .ends(1, &[&format!("unknown id {id}")]);
    }
}

#[test]
fn supporting_nothing_is_no_pass() {
    let refuse = |engine: Engine, op: &&str| {
        engine.replying(op, |_, reply| *reply = json!({"id": reply["id"], "unsupported": true}))
    };
    let all = operations();
    all.iter()
        .fold(Engine::sound(), refuse)
        .conform(&[])
        .ends(1, &["every operation is unsupported", "pass=0"]);
    let ran = all[1..].iter().fold(Engine::sound(), refuse).conform(&["--strict"]);
    ran.ends(
        0,
        &["scalar.damp SKIP unsupported", &format!("pass=1 fail=0 skip={}", all.len() - 1)],
    );

    // The first twelve are scalar.lerp's ordinary cases.
    let mut only_traps = all[1..].iter().fold(Engine::sound(), refuse);
    (0..12).for_each(|index| {
        only_traps.replies[index] = json!({"id": index + 1, "unsupported": true})
    });
    only_traps.conform(&[]).ends(1, &["SKIP unsupported on every ordinary case", "pass=0"]);
}

#[test]
fn requests_and_replies_can_be_files() {
    let with_files = |script| {
        lab(&["conform", "--", "sh", "-c", script, "sh", "{requests}", "{replies}"], &[], b"")
    };
    with_files(r#"echo '{"id":1}'; "$LAB" eval < "$1" > "$2""#).ends(0, &[&all_pass()]);
    with_files(r#""$LAB" eval"#).ends(1, &["wrote nothing to {replies}"]);
}

#[test]
fn a_program_that_cannot_start_is_not_judged() {
    lab(&["conform", "--", "./no-such-adapter"], &[], b"")
        .ends(2, &["could not start `./no-such-adapter`"]);
    for timeout in ["0", "nan", "1e30"] {
        assert_eq!(conform_script(&["--timeout", timeout], "true").code, 2);
    }
}
