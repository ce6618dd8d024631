//! Mistakes in chapter files get exit 2, with file, line and remedy, before anything runs.

use crate::lab_of;

const VIEW: &str = "experiment = 'dot-cross-projection'\n[params]\n";
const MOVE: &str = "experiment = 'movement'\n[params]\n";

#[test]
fn each_mistake_is_placed_and_explained() {
    let deep = format!("value = {}{}", "[".repeat(5000), "]".repeat(5000));
    for (start, rest, line, says) in [
        (VIEW, "smples = 3", 3, "did you mean `samples`?"),
        (VIEW, "samples = -1", 3, "a whole number from 1 to 10000000"),
        (VIEW, "samples = 1_000_000_000", 3, "10 million"),
        (VIEW, "samples = 2.5", 3, "a whole number"),
        (VIEW, "samples = '360'", 3, "not \"360\""),
        (VIEW, "samples = 2024-01-01", 3, "a date"),
        (VIEW, "fov_half_angle_deg = nan", 3, "finite"),
        (VIEW, "fov_half_angle_deg = 180.5", 3, "from 0 to 180"),
        (VIEW, "fov_half_angle_deg = 4,5", 3, "not valid TOML"),
        (VIEW, "samples =\u{a0}4", 3, "no-break space"),
        (VIEW, "\u{200b}samples = 4", 3, "invisible character"),
        (VIEW, "axis = [−1, 0]", 3, "typographic minus"),
        ("", "experiment = “movement”", 1, "curly quotes"),
        (VIEW, "axis = [0, 0]", 3, "not zero"),
        (VIEW, "axis = [1e-60, 0]", 3, "not zero"),
        (VIEW, "value = [1e40, 0]", 3, "from -1e+38 to 1e+38"),
        (VIEW, "value = { x = 1, z = 2 }", 3, "a vector [x, y]"),
        (VIEW, "samples = 1\nsamples = 2", 4, "duplicate key"),
        (VIEW, &deep, 3, "TOML"),
        (VIEW, "[expect]\ninside = inf", 4, "finite"),
        (VIEW, "[expct]", 3, "did you mean `expect`?"),
        (VIEW, "[tolerance]\nrel = 1", 4, "tolerance.rel"),
        (VIEW, "[tolerance]\nabs = -1", 4, "tolerance.abs"),
        (VIEW, "[tolerance]\nulp = 1", 4, "did you mean `ulps`?"),
        (
            MOVE,
            "input = [\n{ ticks = 1 },\n{ ticks = 1, keys = ['rihgt'] }]",
            5,
            "did you mean `right`?",
        ),
        (MOVE, "input = [{ ticks = 6000000 }, { ticks = 6000000 }]", 3, "10 million"),
        (MOVE, "level = [\n'#P#',\n'##']", 5, "the first row has 3"),
        (MOVE, "tick_hz = 0", 3, "from 1 to 10000"),
        ("", "experiment = 'movment'", 1, "did you mean `movement`?"),
        ("", "title = 'nothing'", 1, "nothing to run"),
        ("", "experiment = 'movement'\ncommand = ['x']", 2, "not both"),
        ("", "experiment = 'movement'\ntimeout_s = 5", 2, "only a chapter with `command`"),
        ("", "experiment = 'movement'\nskip = true", 2, "a reason"),
        ("", "format = 2\nfuture = 1", 1, "format 2 is newer"),
        ("", "command = 'python3 sim.py'", 1, "a list of words"),
        ("", "command = []", 1, "a list of words"),
        ("", "command = ['x', '{reslt}']", 1, "did you mean `result`?"),
        ("", "command = ['x']\ntimeout_s = 0", 2, "above 0"),
    ] {
        let lab = lab_of(&format!("{start}{rest}"));
        let ran = lab
            .run("run")
            .exits(2)
            .complains(&format!("chapters/01-one.toml:{line}: "))
            .complains(says);
        assert_eq!(
            (ran.stdout.as_str(), ran.stderr.lines().count()),
            ("EXIT code=2\n", 1),
            "{rest}"
        );
        assert!(!lab.has("out"));
    }
}

#[test]
fn all_mistakes_are_reported_together() {
    let lab = lab_of(&format!("{VIEW}samples = 0\naxis = [0, 0]"));
    lab.write("chapters/02-a.toml", MOVE)
        .write("chapters/2-b.toml", MOVE)
        .write("chapters/jump.toml", MOVE);
    lab.write("chapters/04-c.toml", format!("{MOVE}input = [{{ ticks = -3 }},\n{{ tick = 3 }}]"));
    lab.write("chapters/05-d.toml", "experiment = 'random'\nparams.loot_weights = [-1, 1, 0.5]");
    lab.write("chapters/03-big.toml", format!("{MOVE}#{}", "x".repeat(1 << 20)));
    lab.run("bless")
        .exits(2)
        .complains("01-one.toml:3: params.samples")
        .complains("01-one.toml:4: params.axis")
        .complains("2-b.toml:1: the number 2 is also that of chapters/02-a.toml")
        .complains("jump.toml: a chapter file is named NN-name.toml")
        .complains("04-c.toml:3: params.input[0].ticks")
        .complains("04-c.toml:4: params.input[1].tick")
        .complains("loot_weights[0]")
        .complains("loot_weights[2]")
        .complains("1 MiB");
    assert!(!lab.has("golden"));
}

#[test]
fn try_checks_its_values_as_a_file_would() {
    let lab = lab_of(VIEW);
    assert_eq!(lab.run("try 1 value={x=4,y=0} axis=[0,-3]").exits(0).json()["rejection"]["x"], 4);
    lab.run("try 1 samples=many").exits(2).complains("samples: must be a whole number");
    lab.run("try 1 sample=3").exits(2).complains("did you mean `samples`?");
    lab.run("try 1 fov_half_angle_deg=nan").exits(2).complains("finite");
    lab.run("try 1 axis=[1,").exits(2).complains("not valid TOML");
    lab.run("try 1 samples").exits(2).complains("NAME=VALUE");
    assert!(!lab.has("out"));
}
