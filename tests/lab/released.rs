//! Labs written by releases, which every later one must pass. Never edit or bless them.

use std::path::{Path, PathBuf};

use crate::support::{BINARY, Sandbox, files_in};

fn releases() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let releases: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!releases.is_empty());
    releases
}

#[test]
fn every_released_lab_still_passes_exactly() {
    for lab in releases() {
        let ran = Sandbox::new().run_args(&["run", "--exact", "--lab", lab.to_str().unwrap()]);
        ran.exits(0).never_says("warning");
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
            if let Some(experiment) = text.lines().find(|line| line.starts_with("experiment = ")) {
                lab.write(&format!("chapters/{name}"), experiment);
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
