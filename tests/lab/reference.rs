//! Chapters 3 and 11 against their pages' formulas written out again, bit for bit.

use serde_json::Value;

use crate::seeded;
use crate::support::Sandbox;

fn f32_of(value: &Value) -> f32 {
    value.to_string().parse().unwrap()
}

#[test]
fn the_view_and_the_projection_follow_any_parameters() {
    let (folder, mut below) = (Sandbox::new(), seeded(3));
    for _ in 0..25 {
        let (samples, half) = (1 + below(900), below(721) as f64 / 4.0);
        let [x, y, ax, ay] = [(); 4].map(|()| (below(2000) as f32 - 999.5) / 7.0);
        let got = folder
            .run(&format!(
                "try 3 samples={samples} fov_half_angle_deg={half} value=[{x},{y}] axis=[{ax},{ay}]"
            ))
            .exits(0)
            .json();

        // Sample i is 180 × |2i - samples| / samples degrees from forward: no trigonometry needed.
        let inside = (0..samples)
            .filter(|i| 180.0 * (2 * i).abs_diff(samples) as f64 <= half * samples as f64)
            .count();
        assert_eq!(
            [&got["inside"], &got["left"], &got["right"]],
            [inside as u64, (samples - 1) / 2, (samples - 1) / 2]
        );

        let length = (ax * ax + ay * ay).sqrt();
        let (ux, uy) = (ax / length, ay / length);
        let along = x * ux + y * uy;
        let (rx, ry) = (x - ux * along, y - uy * along);
        let paths = [
            "/projection/x",
            "/projection/y",
            "/rejection/x",
            "/rejection/y",
            "/orthogonal_residual",
        ];
        assert_eq!(
            paths.map(|path| f32_of(got.pointer(path).unwrap())),
            [ux * along, uy * along, rx, ry, rx * ux + ry * uy]
        );
    }
}

#[test]
fn the_character_follows_any_tuning_and_input() {
    const KEYS: [&str; 6] = ["", "'left'", "'right'", "'right'", "'left','right'", "'reset'"];
    let (folder, mut below) = (Sandbox::new(), seeded(11));
    for _ in 0..15 {
        let [acceleration, friction, top, hz] =
            [9000, 9000, 2000, 700].map(|most| (3 + below(most)) as f32 / 3.0);
        let runs: Vec<_> =
            (0..8).map(|_| (1 + below(30) as usize, KEYS[below(6) as usize])).collect();
        let input: Vec<_> =
            runs.iter().map(|(ticks, keys)| format!("{{ticks={ticks},keys=[{keys}]}}")).collect();
        let tuning =
            format!("acceleration={acceleration} friction={friction} max_speed={top} tick_hz={hz}");
        folder
            .run(&format!("try 11 {tuning} level=[] input=[{}] --out out", input.join(",")))
            .exits(0);

        let (dt, mut x, mut vx, mut remainder) = (1.0 / hz, 0, 0.0_f32, 0.0_f32);
        let want = (1..).zip(runs.iter().flat_map(|&(ticks, keys)| vec![keys; ticks])).map(
            |(tick, keys)| {
                vx = match keys {
                    "'left'" => vx - acceleration * dt,
                    "'right'" => vx + acceleration * dt,
                    _ => (vx.abs() - friction * dt).max(0.0).copysign(vx),
                }
                .clamp(-top, top);
                remainder += vx * dt;
                (x, remainder) = (x + remainder.trunc() as i64, remainder.fract());
                if keys == "'reset'" {
                    (x, vx, remainder) = (0, 0.0, 0.0);
                }
                (tick, x, vx, remainder)
            },
        );
        let trace = folder.read("out/ch11.jsonl");
        let got = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let got = got.map(|at| {
            (
                at["tick"].as_i64().unwrap(),
                at["x"].as_i64().unwrap(),
                f32_of(&at["vx"]),
                f32_of(&at["remainder_x"]),
            )
        });
        assert_eq!(got.collect::<Vec<_>>(), want.collect::<Vec<_>>(), "{tuning}");
    }
}

#[test]
fn a_goal_out_of_reach_is_never() {
    let got = Sandbox::new().run("try 11 friction=0 gravity=0").exits(0).json();
    assert_eq!(
        [&got["stop_ticks"], &got["stop_distance"], &got["jump_height"], &got["widest_gap"]],
        ["never"; 4]
    );
}

#[test]
fn a_thin_wall_stops_any_speed() {
    let level = "level=['P...#....'] input=[{ticks=3,keys=['right']}]";
    let got = Sandbox::new()
        .run(&format!("try 11 acceleration=1e7 max_speed=1e6 {level}"))
        .exits(0)
        .json();
    assert_eq!([&got["end"]["x"], &got["end"]["vx"]], [48, 0]);
}

#[test]
fn a_turn_of_whole_steps_takes_exactly_that_many_ticks() {
    for (to, rate, ticks) in
        [(90, 180, 30), (90, 90, 60), (180, 360, 30), (-45, 30, 90), (91, 180, 31)]
    {
        let line = format!("try 5 from_deg=0 to_deg={to} turn_rate_deg_per_s={rate}");
        assert_eq!(Sandbox::new().run(&line).exits(0).json()["turn_ticks"], ticks, "{line}");
    }
}

#[test]
fn no_stiffness_limit_is_given_where_damping_alone_blows_up() {
    // At 30 Hz, explicit Euler multiplies the velocity by 1 - damping / 30.
    let euler = |damping: u32| {
        let ran = Sandbox::new().run(&format!("try 10 stiffness=100 damping={damping}"));
        ran.exits(0).json()["explicit_euler"].clone()
    };
    assert!(euler(59)["stable"] == true && euler(59)["max_stiffness"] == 59 * 30);
    assert!(euler(70)["stable"] == false && euler(70)["max_stiffness"].is_null());
}
