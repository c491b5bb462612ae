//! `compare SANDBOX cpu|frame|load [ROUNDS]`: runs Filbert and its peers in turns, and prints a
//! table of medians. Each ratio is the median of the rounds' own, against the first case of its
//! group, since a shared machine's speed drifts.

use std::fmt::Write as _;
use std::path::Path;
use std::process::Command;

/// A case is `sandbox` or one of the other examples, and its arguments.
type Group = &'static [&'static str];

const DRAWING: &[Group] = &[
    &["sandbox bench sprites", "peer-macroquad sprites default", "peer-raylib sprites default"],
    &[
        "sandbox bench sprites-mixed",
        "peer-macroquad sprites-mixed atlas",
        "peer-raylib sprites-mixed default",
    ],
    &[
        "sandbox bench sprites-large",
        "peer-macroquad sprites-large atlas",
        "peer-raylib sprites-large default",
    ],
    &["sandbox bench meshes", "peer-three-d meshes instanced", "peer-three-d meshes objects"],
    &[
        "sandbox bench meshes-shadow",
        "peer-three-d meshes-shadow instanced",
        "peer-three-d meshes-shadow objects",
    ],
];
const SCALING: &[Group] = &[
    &[
        "sandbox bench sprites",
        "sandbox bench sprites-static",
        "sandbox bench sprites --count 1000000",
        "sandbox bench scene-sprites",
        "sandbox bench scene-sprites-moving",
    ],
    &[
        "sandbox bench meshes",
        "sandbox bench meshes --count 100000",
        "sandbox bench scene-meshes",
        "sandbox bench scene-meshes-moving",
        "sandbox bench lights",
        "sandbox bench crowd",
    ],
    &["sandbox bench simulation-threaded", "sandbox bench simulation-inline"],
];
const LIGHTS: &[Group] = &[&["sandbox bench lights --count 32", "sandbox bench lights"]];
const LOADING: &[Group] = &[
    &["peer-tobj terrain.obj", "sandbox info terrain.obj"],
    &["sandbox info small-terrain.obj", "sandbox info terrain.obj"],
    &["sandbox info crowd.hazel"],
];

fn main() {
    const USAGE: &str = "usage: compare SANDBOX cpu|frame|load [ROUNDS]";
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [sandbox, mode, rest @ ..] = &arguments[..] else { panic!("{USAGE}") };
    let rounds: usize = rest.first().map_or(7, |rounds| rounds.parse().expect(USAGE));
    let sandbox = std::path::absolute(sandbox).expect(USAGE);
    let examples = std::env::current_exe().expect("this program's path").with_file_name("");
    let groups = match mode.as_str() {
        "cpu" => [DRAWING, SCALING].concat(),
        "frame" => [DRAWING, LIGHTS].concat(),
        "load" => {
            write_inputs(&examples);
            LOADING.into()
        }
        _ => panic!("{USAGE}"),
    };

    println!("| case | ms | ratio | peak MiB |\n|---|--:|--:|--:|");
    for group in groups {
        let round = |_| group.iter().map(|case| run(case, mode, &sandbox, &examples)).collect();
        let results: Vec<Vec<[f64; 2]>> = (0..rounds).map(round).collect();
        for (index, case) in group.iter().enumerate() {
            let ratio = median(results.iter().map(|round| round[index][0] / round[0][0]));
            let [time, memory] =
                [0, 1].map(|column| median(results.iter().map(|round| round[index][column])));
            println!("| `{case}` | {time:.2} | {ratio:.2} | {memory:.0} |");
        }
    }
}

/// Milliseconds, for a frame or for the whole load, and the peak memory in MiB.
fn run(case: &str, mode: &str, sandbox: &Path, examples: &Path) -> [f64; 2] {
    let (program, arguments) = case.split_once(' ').expect("a case has arguments");
    let mut command = Command::new("time");
    command.args(["-f", "%e %M"]).current_dir(examples);
    match program {
        "sandbox" => command.arg(sandbox).args(arguments.split(' ')).arg("--json"),
        peer => command.arg(examples.join(peer)).args(arguments.split(' ')),
    };
    match mode {
        "cpu" => command.envs([("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")]),
        "frame" => command.args(["--frames", "10"]),
        _ => &mut command,
    };

    let output = command.output().expect("GNU time is installed");
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{case} failed: {stderr}");
    let mut usage =
        stderr.split_whitespace().rev().map(|word| word.parse::<f64>().expect("a number"));
    let (kib, seconds) = usage.next().zip(usage.next()).expect("time's report");
    let report: serde_json::Value =
        stdout.lines().last().and_then(|line| line.parse().ok()).unwrap_or_default();
    [report["frame_ms"].as_f64().unwrap_or(seconds * 1e3), kib / 1024.0]
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn write_inputs(folder: &Path) {
    let inputs = [
        ("terrain.obj", terrain(708)),
        ("small-terrain.obj", terrain(225)),
        ("crowd.hazel", crowd(100_000)),
    ];
    for (name, text) in inputs {
        std::fs::write(folder.join(name), text).expect("write an input");
    }
}

/// A height field with texture coordinates and normals. A side of 708 gives 999,698 triangles.
fn terrain(side: usize) -> String {
    let [mut positions, mut tex_coords, mut normals, mut faces] = [const { String::new() }; 4];
    for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
        let (x, z) = (column as f64 / side as f64, row as f64 / side as f64);
        let ((sin_x, cos_x), (sin_z, cos_z)) = ((20.0 * x).sin_cos(), (20.0 * z).sin_cos());
        let (dx, dz) = (cos_x * cos_z, -sin_x * sin_z);
        let up = 1.0 / dx.hypot(dz).hypot(1.0);
        writeln!(positions, "v {x:.6} {:.6} {z:.6}", 0.05 * sin_x * cos_z).unwrap();
        writeln!(tex_coords, "vt {x:.6} {z:.6}").unwrap();
        writeln!(normals, "vn {:.6} {up:.6} {:.6}", -dx * up, -dz * up).unwrap();
        if row + 1 < side && column + 1 < side {
            let a = row * side + column + 1;
            for face in [[a, a + side, a + 1], [a + 1, a + side, a + side + 1]] {
                writeln!(faces, "f {}", face.map(|i| format!("{i}/{i}/{i}")).join(" ")).unwrap();
            }
        }
    }
    positions + &tex_coords + &normals + &faces
}

/// A scene of sprites, as the series writes one.
fn crowd(count: usize) -> String {
    let mut text = String::from("Scene: Crowd\nEntities:\n");
    for id in 1..=count {
        let (x, y) = (id % 400, id / 400);
        write!(
            text,
            "  - Entity: {id}\n    TagComponent:\n      Tag: Sprite {id}\n    TransformComponent:\n      \
             Translation: [{x}.25, {y}.5, 0]\n      Rotation: [0, 0, 0.785398185]\n      Scale: [0.5, 0.5, 1]\n    \
             SpriteRendererComponent:\n      Color: [0.2, 0.4, 0.8, 1]\n      TilingFactor: 1\n"
        )
        .unwrap();
    }
    text
}
