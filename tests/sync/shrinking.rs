use crate::counter::Counter;
use crate::game::CHARGE_TICKS;
use crate::support::Sandbox;
use crate::{fails_only, sync, with_status};

#[test]
fn a_flaw_that_needs_a_long_hold_shrinks_to_its_minimum_in_few_runs() {
    // One seed of each style that holds buttons.
    for seed in [1, 9] {
        let sandbox = Sandbox::new();
        let flags = format!("--seed {seed} --seeds 1 --ticks 2000");
        fails_only(sync(&sandbox, &flags, "loses-shots,logs-runs"), &["rollback"])
            .prints("shrunk_from=2000")
            .prints(&format!("\n  hold fire (player 1) for {CHARGE_TICKS} ticks; save at tick {CHARGE_TICKS}, load; wait 1 tick: `score` is 1 off"));
        assert_eq!(sandbox.json("out/rollback.replay.json")["ticks"], CHARGE_TICKS + 1);
        // Counted by the game, over the whole command.
        let [starts, resets] = ["starts.log", "resets.log"].map(|log| sandbox.read(log).len());
        assert!(starts < 200 && resets < 200, "seed {seed}: {starts} starts, {resets} resets");
    }
}

#[test]
fn inputs_that_wake_a_fault_of_another_check_are_not_followed() {
    let sandbox = Sandbox::new();
    let ran = sync(&sandbox, "--seeds 1 --ticks 200", "loses-shots,rest-uses-clock");
    assert_eq!(with_status(&ran, "FAIL"), ["rollback"], "{}", ran.stdout);
    assert!(
        sandbox.json("out/rollback.replay.json")["ticks"].as_i64().unwrap()
            <= 2 * (CHARGE_TICKS + 1)
    );
    sync(&sandbox, "--replay out/rollback.replay.json", "loses-shots").exits(1);
    sync(&sandbox, "--replay out/rollback.replay.json", "rest-uses-clock").exits(0);
}

#[test]
fn a_difference_does_not_become_a_crash() {
    let sandbox = Sandbox::new();
    // The crash ends every match that is long enough, but the two flaws meet in short ones too.
    let ran = sync(&sandbox, "--seed 2 --seeds 1 --ticks 100", "tick-cache,crash");
    fails_only(ran, &["rollback"]).prints("`places[0]` is ").never_says("exited");
}

#[test]
fn the_same_seed_gives_the_same_files_with_any_number_of_jobs() {
    let run = |flags: &str| {
        let sandbox = Sandbox::new();
        sync(&sandbox, &format!("--seeds 2 --ticks 90 {flags}"), "unsaved-cooldown,seeded-level")
            .exits(1);
        ["rollback.replay.json", "rollback.got.jsonl", "join.replay.json"]
            .map(|name| sandbox.read(&format!("out/{name}")))
    };
    assert_eq!(run("--jobs 1"), run("--jobs 4"));
    assert_ne!(run("--jobs 1"), run("--seed 100"));
}

#[test]
fn diff_finds_the_same_tick_in_the_traces_and_the_report_plots_them() {
    let sandbox = Sandbox::new();
    sync(&sandbox, "--ticks 200 --junit junit.xml", "loses-shots,no-tick")
        .exits(1)
        .prints("sync tick 13 score: want 1, got 0");
    sandbox
        .run("diff out/rollback.want.jsonl out/rollback.got.jsonl")
        .exits(1)
        .prints("tick 13")
        .prints("score");
    assert!(sandbox.read("out/report.html").contains("score in both runs"));
    assert!(sandbox.read("junit.xml").contains("tick 13 score"));

    sync(&sandbox, "--ticks 20", "").exits(0);
    assert!(!sandbox.has("out/rollback.got.jsonl"), "a stale trace stays");
    assert!(sandbox.has("out/rollback.replay.json"), "the user may still want the replay");
}

#[test]
fn tries_share_a_process_and_a_spent_budget_is_told() {
    // It takes 40 different values, and each could be halved 40 times.
    let description = "'players':1,'inputs':{'x':{'min':0,'max':1000000000000}}";
    let count = "/reset/ { kinds = 0; split(\"\", seen) }\n/step/ && !seen[$11]++ { kinds++ }";
    let game = Counter::described(description, "{'kinds':`kinds`}", count);
    fails_only(game.sync("--seed 2 --seeds 1 --ticks 40 --always kinds<40"), &["rules"])
        .prints("shrinking used up its budget");
    assert!(game.starts() < 500, "{}", game.starts());
}
