//! Labs written by releases, which every later one must pass. Never edit or bless them.

use std::path::{Path, PathBuf};

use crate::support::{BINARY, Sandbox, files_in};

fn releases() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let releases: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!releases.is_empty());
    releases
}

/// A run writes a cache into its lab, so it gets a copy.
fn copy_of(release: &Path) -> Sandbox {
    let lab = Sandbox::new();
    for entry in walkdir::WalkDir::new(release).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(release).unwrap().to_str().unwrap();
            lab.write(name, std::fs::read(entry.path()).unwrap());
        }
    }
    lab
}

#[test]
fn every_released_lab_still_passes_exactly() {
    for release in releases() {
        copy_of(&release).run("run --exact --lab .").exits(0).never_says("warning");
    }
}

#[test]
fn every_released_digest_and_replay_still_finds_its_fault() {
    for release in releases().iter().filter(|release| !release.ends_with("0.1.0")) {
        let lab = copy_of(release);
        for check in ["reset", "rollback", "join", "rules"] {
            let replay = format!("sync --replay replays/{check}.replay.json -- sh game/netcode.sh");
            lab.run(&replay).exits(0).prints(&format!("{check} PASS"));
            lab.run(&format!("{replay} {check}")).exits(1).prints(&format!("{check} FAIL"));
        }
        lab.edit("game/sim.sh", "9 - tick", "9 - tick - tick / 3");
        lab.run("run own-game-digest").exits(1).prints("tick 3: differs in units[*].hp\n");
    }
}

#[test]
fn no_released_default_has_moved() {
    for release in releases() {
        let lab = Sandbox::new();
        for (name, bytes) in files_in(&release.join("golden")) {
            lab.write(&format!("golden/{name}"), bytes);
        }
        for (name, bytes) in files_in(&release.join("chapters")) {
            let text = String::from_utf8(bytes).unwrap();
            let names_it =
                |line: &&str| line.starts_with("experiment = ") || line.starts_with("revision = ");
            let lines = Vec::from_iter(text.lines().filter(names_it));
            if !lines.is_empty() {
                lab.write(&format!("chapters/{name}"), lines.join("\n"));
            }
        }
        // These spell out their defaults. Chapter 11 has a level of its own, so another stands in.
        lab.run("run --exact 1-10 12-15 movement-defaults").exits(0).prints("pass=15 fail=0");
    }
}

#[test]
fn every_released_list_of_known_failures_still_opens() {
    for release in releases() {
        let list = release.join("known-failures.txt");
        let args = ["conform", "--strict", "--known", list.to_str().unwrap(), "--", BINARY, "eval"];
        Sandbox::new().run_args(&args).exits(0).prints("scalar.lerp/between-01 now passes");
    }
}
