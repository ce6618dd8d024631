//! How near a result is to meeting a rule, as `solve` shows it.

use crate::support::{Ran, Sandbox};

fn solve(goal: &str) -> Ran {
    Sandbox::new().run_args(&["solve", "movement", "gravity=1000..5000:1000", "--goal", goal])
}

#[test]
fn the_nearest_miss_has_the_least_gap_as_a_share_of_its_bound() {
    for (goal, nearest) in [
        ("not gravity != 1900", 2000),
        ("not gravity != 4100", 4000),
        ("gravity == 2100 or gravity == 4900 * 9", 2000),
        // 400 of 4400 is less than 300 of 1300.
        ("gravity == 1300 or gravity == 4400", 4000),
        ("gravity <= 1000 and abs(gravity - 4000) <= 10", 4000),
    ] {
        solve(goal).exits(1).prints(&format!("NEAREST gravity={nearest}\n"));
    }
}

#[test]
fn only_a_single_comparison_is_off_by_a_number() {
    solve("gravity >= 5300").prints("gravity is 5000 (off by 300)\n");
    solve("gravity >= 5300 or gravity < 0").exits(1).never_says("off by");
}
