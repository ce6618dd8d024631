use crate::counter::{Counter, ROLLBACK, SOUND};
use crate::support::Sandbox;
use crate::sync;

/// Format 1, as users have it in their repositories. It must always play.
const SAVED: &str = r#"{
  "format": 1, "check": "rollback", "seed": 1, "ticks": 13, "params": {},
  "inputs": [{"ticks": 12, "players": [{}, {"fire": true}]}, {"ticks": 1, "players": [{"aim": -2, "item": "bomb", "lean": 0.5}, {}]}],
  "rollbacks": [{"tick": 12, "mispredictions": [[{"ticks": 1, "players": [{}, {}]}], []], "saves_ahead": true}]
}"#;

#[test]
fn a_saved_replay_fails_until_the_fault_is_fixed() {
    let sandbox = Sandbox::new();
    sandbox.write("saved.json", format!("\u{feff}{}", SAVED.replace('\n', "\r\n")));
    sync(&sandbox, "--replay saved.json", "loses-shots")
        .exits(1)
        .prints("rollback FAIL seed=1 ticks=13")
        .prints("sync tick 13 score");
    sync(&sandbox, "--replay saved.json", "").exits(0).prints("rollback PASS seed=1 ticks=13");
}

#[test]
fn hiding_the_state_or_dropping_saves_is_no_fix() {
    let sandbox = Sandbox::new();
    sandbox.write("saved.json", SAVED);
    sync(&sandbox, "--replay saved.json", "loses-shots,empty-state")
        .exits(1)
        .prints("no value to compare");
    sync(&sandbox, "--replay saved.json", "cannot-save").exits(2).complains("does not list `save`");
}

#[test]
fn a_mistake_in_a_replay_names_its_place() {
    for (old, new, message) in [
        (r#""format": 1"#, r#""format": 2"#, "format 2 is newer"),
        (r#""format": 1,"#, "", "this is not a replay"),
        (r#""rollback","#, r#""rolback","#, "did you mean `rollback`?"),
        (r#""rollback","#, r#""join","#, "rollbacks: has no use in a replay of `join`"),
        (r#""rollbacks""#, r#""rollbaks""#, "rollbaks: unknown key"),
        (r#""ticks": 13"#, r#""ticks": 3"#, "ticks: must be 13"),
        (r#""ticks": 12"#, r#""ticks": 1e12"#, "inputs[0].ticks: must be a whole number"),
        (
            r#""tick": 12"#,
            r#""tick": 14"#,
            "rollbacks[0].tick: must be a whole number from 0 to 13",
        ),
        (r#""fire""#, r#""shoot""#, "inputs[0].players[1].shoot: unknown key"),
        (r#""aim": -2"#, r#""aim": 9"#, "aim: must be a whole number from -8 to 8"),
        (r#""bomb""#, r#""mine""#, "item: must be one of"),
        (r#"[{}, {"fire": true}]"#, "[{}]", "players: must be a list of 2"),
        ("true}]\n", "true}\n", "saved.json:5: "),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("saved.json", SAVED).edit("saved.json", old, new);
        sync(&sandbox, "--replay saved.json", "")
            .exits(2)
            .complains("saved.json")
            .complains(message);
    }
}

#[test]
fn an_edited_replay_in_the_output_folder_is_played_and_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("out/rollback.replay.json", SAVED);
    sync(&sandbox, "--replay out/rollback.replay.json", "loses-shots").exits(1);
    for flaws in ["loses-shots", ""] {
        sync(&sandbox, "", flaws).exits(2).complains("rollback.replay.json is in the way");
    }
    assert_eq!(sandbox.read("out/rollback.replay.json"), SAVED);
}

#[test]
fn earlier_matches_belong_only_in_a_replay_of_reset_or_game() {
    let game = Counter::new(SOUND, "");
    let earlier = ",'earlier':[{'seed':2147483647,'inputs':[{'ticks':5,'players':[{}]}]}]";
    game.replay("reset", earlier).exits(0).prints("reset PASS seed=7 ticks=2\n");
    game.replay("game", earlier).exits(0);
    game.replay("repeat", earlier).exits(2).complains("earlier: has no use");
    game.replay("game", ROLLBACK).exits(2).complains("rollbacks: has no use");
    game.replay("reset", "").exits(2).complains("earlier: needs an item");
    game.replay("reset", &earlier.replace("47", "48")).exits(2).complains("from 0 to 2147483647");
}

#[test]
fn a_replay_may_ask_for_40_million_ticks_in_all() {
    let hold = |ticks| format!("{{'ticks':{ticks},'players':[{{}}]}}");
    let holds = [10_000_000, 10_000_000, 10_000_000, 9_999_995, 6].map(hold).join(",");
    Counter::new(SOUND, "")
        .replay("reset", &format!(",'earlier':[{{'seed':1,'inputs':[{holds}]}}]"))
        .exits(2)
        .complains("earlier[0].inputs[4].ticks: must be a whole number from 0 to 5,");
}

#[test]
fn a_replay_passes_only_if_its_rule_had_something_to_judge() {
    let (game, rules) = (Counter::new("{'x':1,'u':[]}", ""), ",'rules':{'always':['u[*] > 0']}");
    game.replay("rules", rules).exits(1).prints("nothing to judge");
}

#[test]
fn a_replay_keeps_its_only_rule_under_the_same_key() {
    let game = Counter::new(SOUND, "");
    game.sync("--seed 2 --seeds 1 --ticks 6 --always tick<3").exits(1);
    let replay = game.0.json("out/rules.replay.json");
    assert_eq!(replay["rules"], serde_json::json!({"always": ["tick<3"]}));
}
