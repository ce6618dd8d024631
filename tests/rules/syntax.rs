//! Rules that are refused before anything is read.

use crate::{check, holds};

#[test]
fn a_syntax_error_has_a_mark_under_its_place_and_a_remedy() {
    for (rule, column, advice) in [
        ("a > 1 && b", 6, "write `and`"),
        ("a = 1", 2, "the comparisons are"),
        ("!alive", 0, "write `not`"),
        ("0 < a < 9", 6, "comparisons do not chain"),
        ("a >", 3, "the rule ends here, but needs a value"),
        ("(a > 1", 6, "needs `)`"),
        ("größe == \"x", 9, "close this quote"),
        ("a[0 > 1", 1, "close this bracket"),
        ("a[x] > 1", 0, "is not a path"),
        ("1 < lenght(v)", 4, "did you mean `length`?"),
        ("a + 1", 0, "not a condition"),
        ("a < \"x\"", 4, "a number is needed"),
        ("max(a) > 1", 0, "needs a path with a `*`"),
        ("max(a) > max(b[*])", 0, "needs a path with a `*`"),
        ("a == 1 \"x\"", 7, "or the end of the rule\n"),
        ("max(a, b) > 1", 0, "takes one value"),
        ("prev(prev(a)) > 1", 5, "only one record"),
        ("a ≤ 1", 2, "type this sign as"),
    ] {
        let mark = format!("  | {rule}\n  | {}^\n", " ".repeat(column));
        check(&["{}"], &["--always", rule])
            .exits(2)
            .complains(advice)
            .complains(&mark)
            .never_says("TOTAL");
    }
}

#[test]
fn deep_and_huge_rules_are_refused() {
    for opener in ["(", "not ", "-", "abs("] {
        let rule = format!("{}a", opener.repeat(1000));
        check(&["{}"], &["--always", &rule])
            .exits(2)
            .complains("nested deeper than the limit of 32");
    }
    let huge = format!("a{} > 0", "+a".repeat(10_000));
    check(&["{}"], &["--always", &huge]).exits(2).complains("longer than the limit of 4096 bytes");
}

#[test]
fn the_largest_rules_that_are_allowed_run() {
    let longest = format!("a{}  == 2044", "+a".repeat(2043));
    assert_eq!(longest.len(), 4096);
    holds(&[r#"{"a":1}"#], &longest);
    holds(&[r#"{"a":1}"#], &format!("a{} == 41", "+(a)".repeat(40)));
    holds(&[r#"{"a":1}"#], &format!("{}a{} == 1", "abs(".repeat(32), ")".repeat(32)));
}
