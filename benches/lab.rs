//! How runs and sweeps scale with jobs and with size: `cargo bench --bench lab`. It needs GNU `time`.

#![allow(clippy::print_stdout, clippy::unwrap_used)]

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const LAB: &str = env!("CARGO_BIN_EXE_game-math-lab");

fn run(folder: &Path, words: &[&str]) -> f64 {
    let started = Instant::now();
    let mut command = Command::new(words[0]);
    let status = command
        .args(&words[1..])
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    assert!(status.is_ok_and(|status| status.success()), "{words:?} failed");
    started.elapsed().as_secs_f64() * 1e3
}

/// The median wall time of each command in milliseconds. They take turns, so noise hits all alike.
fn race<const N: usize>(folder: &Path, rounds: usize, commands: [&[&str]; N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        times.iter_mut().zip(commands).for_each(|(times, words)| times.push(run(folder, words)));
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

fn peak_megabytes(folder: &Path, words: &[&str]) -> f64 {
    run(folder, &[&["time", "-f", "%M", "-o", "peak"], words].concat());
    std::fs::read_to_string(folder.join("peak")).unwrap().trim().parse::<f64>().unwrap() * 1024.0
        / 1e6
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();

    let [whole, serial] = race(folder, 41, [&[LAB, "run"], &[LAB, "run", "--jobs", "1"]]);
    println!("run, one job             {serial:8.1} ms");
    println!("run                      {whole:8.1} ms  {:.2} times as fast", serial / whole);

    let sweep =
        |grid, jobs| [LAB, "sweep", "11", "acceleration=1000..1990:10", grid, "--jobs", jobs];
    let (usual, tenfold) = ("friction=1000..1990:10", "friction=1000..1999:1");
    // Two sweeps that share nothing show how much a second core gives on this machine.
    let apart =
        [&["sh", "-c", r#""$@" --out other & "$@" && wait $!"#, "sh"], &sweep(usual, "1")[..]]
            .concat();
    let [one, two, pair, large] =
        race(folder, 41, [&sweep(usual, "1"), &sweep(usual, "2"), &apart, &sweep(tenfold, "2")]);
    let [peak, large_peak] = [usual, tenfold].map(|grid| peak_megabytes(folder, &sweep(grid, "2")));
    println!("sweep 10,000, one job    {one:8.1} ms");
    println!("sweep 10,000, two jobs   {two:8.1} ms  {:.2} times as fast, {peak:.0} MB", one / two);
    println!("two such sweeps at once  {pair:8.1} ms  {:.2} times as fast", 2.0 * one / pair);
    println!(
        "sweep 100,000, two jobs  {large:8.1} ms  {:.1} times as long, {large_peak:.0} MB",
        large / two
    );

    println!("\nTen times the work, trace and figures included");
    for (chapter, setting, usual) in SIZES {
        let [small, large] =
            [usual, 10 * usual].map(|size| setting.replace('N', &size.to_string()));
        let words = |setting| [LAB, "try", chapter, setting, "--out", "tried"];
        let [small_time, large_time] = race(folder, 5, [&words(&small), &words(&large)]);
        let peak = peak_megabytes(folder, &words(&large));
        println!(
            "{chapter:22} {usual:>7} {small_time:8.1} ms, then {:4.1} times as long, {peak:.0} MB",
            large_time / small_time
        );
    }
}

/// Each chapter's size parameter, and a size at which start-up no longer shows.
const SIZES: [(&str, &str, u32); 15] = [
    ("coordinates", "samples=N", 200_000),
    ("normalization", "samples=N", 500_000),
    ("dot-cross-projection", "samples=N", 1_000_000),
    ("transforms", "samples=N", 200_000),
    ("rotation", "spin_products=N", 400_000),
    ("perception", "samples=N", 200_000),
    ("float-comparison", "terms=N", 1_000_000),
    ("interpolation", "steps=N", 100_000),
    ("collision", "pairs=N", 50_000),
    ("integration", "ticks=N", 50_000),
    ("movement", "input=[{ticks=N,keys=['right']}]", 100_000),
    ("timestep", "input=[{ticks=N,keys=['right']}]", 25_000),
    ("random", "samples=N", 100_000),
    ("fixed-point", "samples=N", 50_000),
    ("rollback", "ticks=N", 10_000),
];
