//! The reading flags together, and what is said when they leave nothing.

use crate::support::Sandbox;
use crate::{check, diff, jsonl};

#[test]
fn a_reading_flag_makes_a_trace_of_a_single_line() {
    let kind = |flags: &[&str]| {
        diff(r#" {"x":[1]}"#, r#" {"x":[1]}"#, &[flags, &["--json"]].concat()).json()["kind"]
            .clone()
    };
    assert_eq!(kind(&[]), "documents");
    for flags in [
        ["--format", "jsonl"],
        ["--prefix", " "],
        ["--select", "x[0] == 1"],
        ["--records", "x"],
        ["--strip", "boot"],
        ["--tick", r"(\d)"],
    ] {
        assert_eq!(kind(&flags), "traces", "{flags:?}");
    }
}

#[test]
fn records_reads_one_json_document_under_any_name() {
    for flags in [["--tick", "(.)"], ["--prefix", "T"], ["--strip", "x"], ["--format", "csv"]] {
        diff("[1]", "[1]", &[&flags[..], &["--records", "."]].concat())
            .exits(2)
            .complains("this reads one JSON document");
    }
    diff("[1]", "[1]", &["--records", ".", "--format", "jsonl"]).exits(0);
    Sandbox::new()
        .write("a.csv", r#"[{"x":1}]"#)
        .run("check a.csv --records . --always x==1")
        .exits(0);
}

#[test]
fn a_trace_with_no_record_left_says_what_took_them() {
    for (text, flags, cause) in [
        ("[]", &["--records", "."][..], "the list or map of records is empty"),
        ("boot\n", &["--prefix", "T", "--select", "x > 0"], "no line has JSON after the prefix"),
        ("boot\n", &["--prefix", "T", "--format", "csv"], "no line has text after the prefix"),
        ("boot\n", &["--prefix", "T", "--tick", "(.)"], "`(.)` after the prefix `T`; check both"),
        ("", &["--format", "csv"], "the file is empty"),
    ] {
        check(text, flags, "x > 0").exits(2).prints(cause);
    }
}

#[test]
fn a_line_with_only_the_prefix_is_left_out() {
    let log = jsonl(&["T", "T {'x':1}"]);
    diff(&log, &log, &["--prefix", "T"]).exits(0).prints("1 line of A");
    diff("{\"x\":1}\nbye", "{\"x\":1}\n", &["--strip", "bye"]).exits(0);
}

#[test]
fn a_column_counts_from_the_start_of_the_files_line() {
    check(&jsonl(&["LOG   {'x':?}"]), &["--prefix", "LOG"], "x > 0").exits(2).prints("column 12");
}

#[test]
fn a_colour_code_inside_json_is_not_removed() {
    check("{\"x\":\"\u{1b}[0m\"}\n", &[], "x == ''").exits(2);
}

#[test]
fn a_carriage_return_is_white_space_in_json_and_text_inside_a_longer_log() {
    check("{\"x\":\r1}", &[], "x == 1").exits(0);
    for log in ["x 1\rok\n", "x 1\nx 1\rok"] {
        check(log, &["--format", "log"], "x == 1").exits(0);
    }
}
