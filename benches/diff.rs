//! `diff` on long traces, beside `cmp` and a line-by-line `serde_json::Value` loop.
//!
//! `cargo bench --bench diff -- [MEGABYTES]` writes three traces of that size (100 by default) to
//! the temporary folder. Each figure is the least CPU time of several runs, taken in turns.

#![allow(clippy::print_stdout, clippy::unwrap_used)]

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::Command;

use serde_json::Value;

const LAB: &str = env!("CARGO_BIN_EXE_game-math-lab");
const RUNS: usize = 5;
const ENTITIES: usize = 16;
const BYTES_PER_TICK: u64 = 2237;
/// The one real divergence, near the end, which every contestant must find.
const BAD_PATH: &str = "entities[11].pos[1]";

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["measure", program, rest @ ..] => measure(program, rest),
        ["value-loop", a, b] => value_loop(a, b),
        [megabytes] => compare_all(megabytes.parse().expect("a size in megabytes")),
        _ => compare_all(100),
    }
}

fn compare_all(megabytes: u64) {
    let folder = tempfile::tempdir().unwrap();
    let ticks = megabytes * 1_000_000 / BYTES_PER_TICK;
    let bad_tick = ticks * 98 / 100;
    write_traces(folder.path(), ticks, bad_tick);
    let this = std::env::current_exe().unwrap();
    let this = this.to_str().unwrap();
    let (at_tick, at_line) = (format!("tick {bad_tick} "), format!("line {}", bad_tick + 1));
    let contestants = [
        ("serde_json::Value loop, noisy", this, "value-loop a noisy", &at_line[..]),
        ("diff --abs 1e-9, noisy", LAB, "diff a noisy --abs 1e-9", BAD_PATH),
        ("diff --abs 1e-9 --key tick, noisy", LAB, "diff a noisy --abs 1e-9 --key tick", BAD_PATH),
        ("diff, noisy (every line differs)", LAB, "diff a noisy", "tick 0 "),
        ("cmp, identical lines", "cmp", "a lockstep", &at_line),
        ("diff, identical lines", LAB, "diff a lockstep", &at_tick),
    ];
    let mut best = [(f64::INFINITY, 0.0f64); 6];
    for _ in 0..RUNS {
        for ((name, program, args, finds), best) in contestants.iter().zip(&mut best) {
            let mut command = Command::new(this);
            command.args(["measure", program]).args(args.split(' ')).current_dir(&folder);
            let said = String::from_utf8(command.output().unwrap().stdout).unwrap();
            assert!(said.contains(finds), "{name} did not find {finds}:\n{said}");
            let (seconds, peak) = said.lines().last().unwrap().split_once(' ').unwrap();
            *best = (best.0.min(seconds.parse().unwrap()), best.1.max(peak.parse().unwrap()));
        }
    }
    println!("{ticks} ticks, about {megabytes} MB a trace");
    for ((name, ..), (seconds, peak)) in contestants.iter().zip(best) {
        println!("{name:36}{seconds:8.3} s CPU{peak:8.1} MB");
    }
    println!("noisy pair: {:.1} times as fast as the Value loop", best[0].0 / best[1].0);
    println!("identical lines: {:.2} times the time of cmp", best[5].0 / best[4].0);
}

/// Runs a program as this process's only child, and prints its CPU seconds and peak megabytes.
#[cfg(unix)]
fn measure(program: &str, args: &[&str]) {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    Command::new(program).args(args).status().unwrap();
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    let seconds = (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6;
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    println!("{seconds} {}", usage.max_rss() as f64 * unit / 1e6);
}

#[cfg(not(unix))]
fn measure(_: &str, _: &[&str]) {
    println!("this benchmark needs getrusage and cmp");
}

/// What one would write in ten minutes.
fn value_loop(a: &str, b: &str) {
    fn agree(a: &Value, b: &Value) -> bool {
        match (a, b) {
            (Value::Number(x), Value::Number(y)) if x.is_f64() || y.is_f64() => {
                (x.as_f64().unwrap() - y.as_f64().unwrap()).abs() <= 1e-9
            }
            (Value::Array(x), Value::Array(y)) => {
                x.len() == y.len() && x.iter().zip(y).all(|(x, y)| agree(x, y))
            }
            (Value::Object(x), Value::Object(y)) => {
                x.len() == y.len()
                    && x.iter().all(|(key, x)| y.get(key).is_some_and(|y| agree(x, y)))
            }
            _ => a == b,
        }
    }
    let records = |name| {
        let lines = BufReader::new(File::open(name).unwrap()).lines();
        lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap())
    };
    for (line, (a, b)) in (1..).zip(records(a).zip(records(b))) {
        if !agree(&a, &b) {
            println!("line {line} differs");
        }
    }
}

/// `a` is bodies wandering in a box. `lockstep` is the same but for one divergence, and `noisy`
/// also has 30% of its floats moved by one ULP.
fn write_traces(folder: &Path, ticks: u64, bad_tick: u64) {
    let create = |name| BufWriter::new(File::create(folder.join(name)).unwrap());
    let mut files = ["a", "lockstep", "noisy"].map(create);
    let mut random = SplitMix(1);
    let mut bodies = [[0.0; 6]; ENTITIES].map(|_| {
        std::array::from_fn(|axis| (random.unit() - 0.5) * if axis < 3 { 200.0 } else { 20.0 })
    });
    for tick in 0..ticks {
        bodies.iter_mut().for_each(|body| wander(body, &mut random));
        let mut moved = bodies;
        if tick == bad_tick {
            moved[11][1] += 0.001;
        }
        let noisy = moved.map(|body| {
            body.map(|value| match random.unit() {
                ..0.15 => value.next_up(),
                0.15..0.3 => value.next_down(),
                _ => value,
            })
        });
        let hash = random.next() | 1 << 63;
        for (file, bodies) in files.iter_mut().zip([bodies, moved, noisy]) {
            write_tick(file, tick, hash, &bodies);
        }
    }
    files.iter_mut().for_each(|file| file.flush().unwrap());
}

fn wander(body: &mut [f64; 6], random: &mut SplitMix) {
    for axis in 0..3 {
        body[axis + 3] = body[axis + 3] * 0.999 + (random.unit() - 0.5) * 0.5;
        body[axis] += body[axis + 3] / 60.0;
        if body[axis].abs() > 100.0 && body[axis] * body[axis + 3] > 0.0 {
            body[axis + 3] = -body[axis + 3];
        }
    }
}

fn write_tick(file: &mut impl Write, tick: u64, hash: u64, bodies: &[[f64; 6]]) {
    write!(file, r#"{{"tick":{tick},"hash":{hash},"entities":["#).unwrap();
    for (id, [x, y, z, u, v, w]) in bodies.iter().enumerate() {
        let comma = if id == 0 { "" } else { "," };
        write!(file, r#"{comma}{{"id":{id},"pos":[{x},{y},{z}],"vel":[{u},{v},{w}]}}"#).unwrap();
    }
    writeln!(file, "]}}").unwrap();
}

struct SplitMix(u64);

impl SplitMix {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    fn unit(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1u64 << 53) as f64
    }
}
