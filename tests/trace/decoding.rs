//! `--as` and `--records`.

use crate::{check, diff, jsonl};

#[test]
fn a_value_must_fit_its_bits_signed_or_unsigned() {
    let q = |x: &str| check(&format!("{{\"x\":{x}}}"), &["--as", "x=q4.4"], "x == null or x < 0");
    for fits in ["-128", "255", "null"] {
        q(fits).exits(0);
    }
    for beyond in ["-129", "256"] {
        q(beyond).exits(2).prints("is not an integer of 8 bits");
    }
}

#[test]
fn the_bits_of_an_infinity_are_an_infinity() {
    let flags = ["--as", "x=f32-bits"];
    check(r#"{"x":"7f800000"}"#, &flags, "x > 1e308 and not finite(x)").exits(0);
}

#[test]
fn only_the_bits_of_an_f32_count_the_ulps_of_an_f32() {
    let [a, b] = ["00", "02"].map(|end| format!(r#"{{"x":"3ff00000000000{end}"}}"#));
    diff(&a, &b, &["--as", "x=f64-bits", "--ulps", "1"]).exits(1);
}

#[test]
fn text_with_one_number_is_that_number_and_text_with_none_stays() {
    let record = jsonl(&["{'p':{'one':'2.5','none':'idle','axes':'x 1 q 2','both':'xy 3'}}"]);
    let rule = "p.one == 2.5 and p.none == 'idle' and p.axes[2] == 'q' and p.both[1] == 'xy'";
    check(&record, &["--as", "p=numbers"], rule).exits(0);
}

#[test]
fn in_a_log_eight_digits_are_hex_and_a_pattern_is_a_path_or_a_label() {
    for pattern in ["p=f32-bits", "body.p=f32-bits"] {
        let flags = ["--tick", r"^t (\d+)", "--as", pattern];
        let log = "t 1\nbody\n  p 41200000 1069547520\n";
        check(log, &flags, "body.p[0] == 10 and body.p[1] == 1.5").exits(0);
    }
}

#[test]
fn a_selection_sees_decoded_values_and_passes_over_no_broken_record() {
    let flags = ["--as", "x=q8.8", "--select", "x == 1"];
    check(&jsonl(&["{'x':256}", "{'x':1}"]), &flags, "x == 1").exits(0).prints("records=1");
    check(&jsonl(&["{'x':256}", "oops", "{'x':256}"]), &flags, "x == 1").exits(2).prints("a:2:");
}

#[test]
fn the_key_of_a_map_joins_its_record() {
    for (record, rule) in [
        ("{'x':1}", "tick == 4 and x == 1"),
        ("{'frame':9}", "frame == 9 and [\"$key\"] == 4"),
        ("{'tick':[9]}", "tick[0] == 9 and [\"$key\"] == 4"),
        ("7", "tick == 4 and value == 7"),
    ] {
        check(&jsonl(&[&format!("{{'4':{record}}}")]), &["--records", "."], rule).exits(0);
    }
}

#[test]
fn diff_checks_the_decodings_of_equal_logs_too() {
    let same = |log| diff(log, log, &["--tick", r"^t (\d+)", "--as", "p=f32-bits"]);
    same("t 1\np 41200000\n").exits(0).never_says("matches nothing");
    same("t 1\np 1.5\n").exits(2).complains("a:2: p cannot be read");
}
