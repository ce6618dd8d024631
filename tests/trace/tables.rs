//! Tables, each beside the JSON that it stands for.

use crate::jsonl;
use crate::support::{Ran, Sandbox};

fn beside(table: &str, records: &[&str]) -> Ran {
    Sandbox::new().write("a.csv", table).write("b", jsonl(records)).run("diff a.csv b")
}

#[track_caller]
fn reads(table: &str, records: &[&str]) {
    beside(table, records).exits(0);
}

#[test]
fn a_name_is_a_path_unless_that_would_be_absurd_or_clash() {
    reads("# n,#m,,z\n1,2,3,4\n", &["{'n':1,'#m':2,'column 3':3,'z':4}"]);
    reads("p,p.x,q.x,q.y\n1,2,3,4\n", &["{'p':1,'p.x':2,'q':{'x':3,'y':4}}"]);
    reads("v[1],w[1000],u[*],a .b\n1,2,3,4\n", &["{'v':[null,1],'w[1000]':2,'u[*]':3,'a .b':4}"]);
    let [deep, deeper] = [16, 17].map(|depth| vec!["a"; depth].join("."));
    reads(&format!("{deep}\n1\n"), &[&format!("{}1{}", "{'a':".repeat(16), "}".repeat(16))]);
    reads(&format!("{deeper}\n1\n"), &[&format!("{{'{deeper}':1}}")]);
}

#[test]
fn long_names_and_numbers_are_kept_whole() {
    let (name, number) = ("n".repeat(40), "7".repeat(40));
    reads(&format!("{name},b\n{number},1\n"), &[&format!("{{'{name}':{number},'b':1}}")]);
}

#[test]
fn the_separator_is_the_one_that_most_rows_share() {
    reads("a|b\n1|2\n", &["{'a':1,'b':2}"]);
    reads("a,b\n1,x;y\n2,x;y;z\n", &["{'a':1,'b':'x;y'}", "{'a':2,'b':'x;y;z'}"]);
    reads("a,b\n\"x,y\",x;y\n", &["{'a':'x,y','b':'x;y'}"]);
    reads("a,\"b;c\"\n1,\"x;y\"\n", &["{'a':1,'b;c':'x;y'}"]);
    reads("a;b\n1;\"x;y\"\n2;z\n", &["{'a':1,'b':'x;y'}", "{'a':2,'b':'z'}"]);
    reads("Run\nof\nTuesday\na;b\n1;2\n", &["{'a':1,'b':2}"]);
    reads("Run\nof\na;b\n1;2\n3;x,y\n", &["{'a':1,'b':2}", "{'a':3,'b':'x,y'}"]);
}

#[test]
fn a_title_is_left_out_and_counted_but_a_short_row_is_not() {
    beside("build,7\na,b,c\n1,2,3\n", &["{'a':1,'b':2,'c':3}"]).exits(0).prints("1 line of A");
    reads("Run\n1,2\n", &["[1,2]"]);
    reads(",,7\na,b,c\n1,2,3\n", &["{'a':1,'b':2,'c':3}"]);
    reads("1\n2,3\n", &["[1]", "[2,3]"]);
    reads("1,2\n3,4,5\nx,y\n", &["[1,2]", "[3,4,5]", "['x','y']"]);
    reads(",b,c\nx,y,z\n", &["{'column 1':'x','b':'y','c':'z'}"]);
}

#[test]
fn empty_rows_are_passed_over_far_down_too() {
    reads(&format!("a,b\n{}", "1,2\n,\n".repeat(9)), &["{'a':1,'b':2}"; 9]);
}

#[test]
fn a_comma_is_a_decimal_mark_only_between_digits() {
    reads("a;b;c\n1,5;,5;5,\n", &["{'a':1.5,'b':',5','c':'5,'}"]);
    beside("a;b\n1;0.5\n0.25;2\n3;1,5\n", &["{}"]).exits(2).complains("both 0.5 and 1,5");
}

#[test]
fn a_quote_opens_a_cell_only_at_its_start() {
    reads("a,b\n\"x\ny\",\"\"\"\nz\"\n", &[r"{'a':'x\ny','b':'\'\nz'}"]);
    reads("a,b\n1,5\" gun\n", &[r"{'a':1,'b':'5\' gun'}"]);
    // This one might open a cell or not, and to guess could lose the last line.
    beside("a,b\n1,w;\"x\ny\"\n", &[r"{'a':1,'b':'w;\'x'}"]).exits(2).complains("a.csv:2: ");
}

#[test]
fn a_short_row_or_an_open_quote_is_cut_off_only_at_the_very_end() {
    let rows = String::from_iter((1..=12).map(|a| format!("{a},0\n")));
    let ending = |end| {
        let sandbox = Sandbox::new();
        sandbox.write("a.csv", format!("a,b\n{rows}{end}")).run("diff a.csv a.csv --key a")
    };
    for end in ["13", "13,\"x"] {
        ending(end).exits(1).prints("cut off");
    }
    for end in ["13\n", "13,\"x\n", "13,\"x\ny", "13,4,5"] {
        ending(end).exits(2).never_says("cut off");
    }
}
