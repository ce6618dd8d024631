//! A job that was written for the first release keeps its exit code.

use serde_json::json;

use crate::engine::{
    Engine, REQUESTS, Ran, all_pass, conform_script, lab, operations, parse_lines,
};

const SOUND: &str = r#""$LAB" eval"#;
/// Stops at the first question that the first release did not ask.
const ONLY_THE_FIRST: &str = r#"head -n 675 | "$LAB" eval"#;
const FIRST_TOTAL: &str = "TOTAL pass=35 fail=0 skip=0 operations=35 ";

fn knowing(list: &str, flags: &[&str], script: &str) -> Ran {
    let arguments = [&["conform", "--known", "known.txt"], flags, &["--", "sh", "-c", script]];
    lab(&arguments.concat(), &[("known.txt", list.as_bytes())], b"")
}

#[test]
fn suite_1_is_the_first_releases_requests_byte_for_byte() {
    let ran = conform_script(&["--suite", "1", "--strict", "--out", "out"], SOUND);
    ran.ends(0, &[FIRST_TOTAL]);
    let requests = ran.read("out/requests.jsonl");
    // FNV-1a of the file that release 0.1.0 writes.
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    assert_eq!(requests.bytes().fold(0xcbf2_9ce4_8422_2325, step), 0xb8d1_cfec_7bea_3833);
    assert_eq!(parse_lines(&requests), REQUESTS[..675]);
    assert_eq!(ran.read("out/failing-cases.txt"), "# suite 1\n");
}

#[test]
fn a_list_that_names_no_suite_means_suite_1() {
    for list in ["", "vec2.dot", "# suite of our own\n# test suite 2\nvec2.dot # suite 2"] {
        knowing(list, &["--strict"], ONLY_THE_FIRST)
            .ends(0, &[FIRST_TOTAL, "note: known.txt names no suite", "add the line `# suite 2`"]);
    }
}

#[test]
fn a_list_asks_for_its_suite_unless_the_flag_names_another() {
    let asked = |list, flags| {
        let ran = knowing(list, flags, r#"tee seen | "$LAB" eval"#);
        assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
        ran.read("seen").lines().count()
    };
    for list in ["# suite 2", "vec2.dot\r\n#Suite: 2\r\n", "suite 2 # new", "# suite 2\n# suite 1"]
    {
        assert_eq!(asked(list, &[]), REQUESTS.len(), "{list}");
    }
    assert_eq!(asked("# suite 1", &[]), 675);
    assert_eq!(asked("# suite 2\nray.sphere", &["--suite", "1"]), 675);
    assert_eq!(asked("vec2.dot", &["--suite", "2"]), REQUESTS.len());
}

#[test]
fn the_written_list_records_its_suite() {
    let list = conform_script(&["--out", "out"], SOUND).read("out/failing-cases.txt");
    assert_eq!(list, "# suite 2\n");
    knowing(&list, &["--strict"], SOUND).ends(0, &[&all_pass()]);
}

#[test]
fn a_listed_name_that_is_not_asked_gets_a_warning() {
    knowing("ray.sphere", &[], SOUND)
        .ends(0, &["warning: known.txt is for suite 1, so ray.sphere is not asked"]);
}

#[test]
fn a_suite_that_does_not_exist_is_refused() {
    knowing("\n# suite 3", &[], SOUND).ends(2, &["known.txt:2: ", "suites 1 to 2, not 3"]);
    for number in ["0", "3", "latest"] {
        assert_eq!(conform_script(&["--suite", number], SOUND).code, 2);
    }
}

/// The lab, with `reply` in place of its answer to each operation that suite 2 adds.
fn of_the_first_release(reply: &serde_json::Value) -> Engine {
    operations()[35..].iter().fold(Engine::sound(), |engine, op| {
        engine.replying(op, |_, old| {
            let id = old["id"].clone();
            *old = reply.clone();
            old["id"] = id;
        })
    })
}

#[test]
fn an_adapter_that_declines_the_new_operations_still_passes() {
    let engine = of_the_first_release(&json!({"unsupported": true}));
    for flags in [&[][..], &["--strict"]] {
        engine.conform(flags).ends(0, &["TOTAL pass=35 fail=0 skip=20 ", "ray.sphere SKIP"]);
    }
}

#[test]
fn an_adapter_that_trips_over_the_new_operations_is_told_what_to_do() {
    const ADVICE: &str = "to an unknown operation, or use --suite 1";
    for reply in [json!({"result": null}), json!({"error": "no such operation"})] {
        of_the_first_release(&reply).conform(&[]).ends(1, &[ADVICE]);
    }
    conform_script(&[], ONLY_THE_FIRST).ends(1, &[ADVICE]);
    conform_script(&["--suite", "1", "--strict"], ONLY_THE_FIRST).ends(0, &[FIRST_TOTAL]);
    assert!(!conform_script(&[], r#"head -n 600 | "$LAB" eval"#).stdout.contains(ADVICE));
}

#[test]
fn a_new_trap_fails_only_a_strict_job_which_is_told_why() {
    const NOTE: &str = "note: every failing case is new since release 0.1.0; --suite 1 asks";
    let right_angle = [0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.5];
    let engine = Engine::sound().answering("quat.slerp", &right_angle, &json!([0, 0, 0, 1]));
    engine.conform(&[]).ends(0, &["trap quat.slerp/half-turn-apart"]);
    engine.conform(&["--strict"]).ends(1, &[NOTE]);
    let ran = engine.answering("vec2.length", &[3e19, 4e19], &json!([0])).conform(&["--strict"]);
    assert!(ran.code == 1 && !ran.stdout.contains(NOTE));
}

#[test]
fn the_two_forms_of_each_argument_are_one_number() {
    let mut minus_zeros = 0;
    for request in REQUESTS.iter() {
        let args = crate::engine::numbers(&request["args"]);
        let bits: Vec<_> = args.iter().map(|&arg| (arg as f32).to_bits()).collect();
        assert_eq!(json!(bits), request["bits"]);
        minus_zeros += bits.iter().filter(|&&bits| bits == 1 << 31).count();
    }
    assert!(minus_zeros > 0);
}
