//! Small pairs that general tools get wrong.

use crate::{diff, trace, utf16, xs};

#[test]
fn a_real_change_is_named_beside_noise() {
    diff("[1.001,2.001,3.5]", "[1.0,2.0,99.5]", "--abs 0.01").exits(1).prints("\n  [2]  ");
}

#[test]
fn integers_above_2_to_the_53_keep_their_digits() {
    diff(r#"{"hash":9007199254740992}"#, r#"{"hash":9007199254740993}"#, "--rel 1e-6")
        .exits(1)
        .prints("9007199254740993")
        .prints("between two integers only abs");
}

#[test]
fn floats_are_judged_by_the_bounds_given_and_no_other() {
    for (a, b, flags, code) in [
        ("[0.12349999999999]", "[0.12350000000001]", "--abs 1e-9", 0),
        ("[1000000.0]", "[1000000.0001]", "--abs 1e-12", 1),
        ("[52.73861563543728]", "[52.738615635437284]", "", 1),
        ("[0.3]", "[0.30000000000000004]", "--ulps 1", 0),
        ("[0.1]", "[0.10000000149011612]", "--f32", 0),
        ("[1.0]", "[NaN]", "--abs 1", 1),
        ("[NaN]", "[Infinity]", "--rel 0.5", 1),
        ("[0.0]", "[-0.0]", "", 1),
    ] {
        diff(a, b, flags).exits(code);
    }
}

#[test]
fn a_vanished_field_differs() {
    diff(r#"{"x":1,"stamina":2}"#, r#"{"x":1}"#, "").exits(1).prints("stamina  2  (missing)");
}

#[test]
fn a_duplicate_key_is_an_error() {
    diff(r#"{"ammo":1,"ammo":2}"#, r#"{"ammo":2}"#, "")
        .exits(2)
        .complains("\"ammo\" appears twice");
}

#[test]
fn empty_files_are_no_pass() {
    diff("", "", "").exits(2).complains("a: the file is empty");
    diff("1", " \r\n\n", "").exits(2).complains("b: the file is empty");
}

#[test]
fn windows_and_powershell_files_agree_with_clean_ones() {
    let saved = "\u{feff}{\r\n \"y\": 1e-012,\r\n \"x\": 1.0\r\n}\r\n";
    diff(saved, r#"{"x":1,"y":1e-12}"#, "").exits(0);
    let clean = xs(&[1.5, 2.5]);
    diff(utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes), clean, "").exits(0);
}

#[test]
fn rollbacks_late_joiners_and_early_stops() {
    let whole = trace(&[(1, 1.0), (2, 2.0), (3, 3.0)]);
    diff(&whole, trace(&[(1, 1.0), (2, 9.0), (2, 2.0), (3, 3.0)]), "--key tick")
        .exits(0)
        .prints("3 records compared, 1 superseded in B\n");
    diff(&whole, trace(&[(2, 2.0), (3, 3.0)]), "--key tick --overlap")
        .exits(0)
        .prints("2 records compared, 1 only in A\n");
    diff(&whole, trace(&[(1, 1.0), (2, 2.0)]), "").exits(1);
}

#[test]
fn another_type_or_length_differs() {
    let values = ["1", "\"1\"", "true", "null", "[]", "{}", "[1]", "[1,1]", "{\"0\":1}"];
    for pair in values.windows(2) {
        diff(pair[0], pair[1], "--abs 9").exits(1);
        diff(pair[1], pair[0], "--abs 9").exits(1);
        diff(pair[0], pair[0], "").exits(0);
    }
}
