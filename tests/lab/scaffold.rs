//! `init` and `new` never overwrite.

use crate::support::Sandbox;
use crate::{CH11, shipped};

#[test]
fn init_refuses_a_folder_where_it_would_overwrite() {
    let lab = shipped();
    lab.write(CH11, "mine").run("init").exits(2).complains("already has chapters");
    assert_eq!(lab.read(CH11), "mine");
    lab.write("other/golden/ch03.json", "mine")
        .run("init other")
        .exits(2)
        .complains("already exists");
    assert!(!lab.has("other/chapters"));
}

#[test]
fn a_copy_takes_the_next_number_and_the_comments_but_no_expectation() {
    let lab = shipped();
    lab.run("new hero --from movement").exits(0).prints("chapters/16-hero.toml");
    let copy = lab.read("chapters/16-hero.toml");
    assert!(
        copy.contains("friction = 1500       # px/s²")
            && !copy.contains("expect")
            && !copy.contains("stop_ticks")
    );
    lab.run("bless hero").exits(0);
    assert_eq!(lab.read("golden/ch16.jsonl"), lab.read("golden/ch11.jsonl"));
    lab.run("new hero --from 3").exits(2).complains("already named");
    lab.write("golden/ch17.json", "{}").run("new view --from 3").exits(0).prints("18-view.toml");
}

#[test]
fn new_works_in_an_empty_folder_and_keeps_arguments_as_typed() {
    let folder = Sandbox::new();
    folder.run("new hero --from 11").exits(0).prints("chapters/01-hero.toml");
    folder.run_args(&["new", "sim", "--", "my game", "--say=\"hi\" \\ there", "{trace}"]).exits(0);
    assert!(
        folder
            .read("chapters/02-sim.toml")
            .contains(r#"["my game", "--say=\"hi\" \\ there", "{trace}"]"#)
    );
    folder.run("list").exits(0).prints("  runs: 'my game' ");
    for bad in ["new ../escape --from 3", "new 12 --from 3", "new x", "new x --from 99"] {
        folder.run(bad).exits(2);
    }
    assert_eq!(folder.files("chapters").len(), 3);
}
