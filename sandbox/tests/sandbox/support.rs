//! What the tests share.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use filbert::Image;
use serde_json::Value;

/// A red square to the left of a blue one, each 2 wide, seen through a camera that is 4 high.
pub const SQUARES: &str = "\
Scene: Squares
Entities:
  - Entity: 1
    TagComponent: {Tag: Camera}
    CameraComponent: {Camera: {ProjectionType: 1, OrthographicSize: 4}, Primary: true}
  - Entity: 2
    TagComponent: {Tag: Red}
    TransformComponent: {Translation: [-2, 0, 0], Scale: [2, 2, 1]}
    SpriteRendererComponent: {Color: [0.8, 0.2, 0.2, 1]}
    Rigidbody2DComponent: {BodyType: Dynamic}
    Mystery: {Answer: 42}
  - Entity: 18446744073709551615
    TagComponent: {Tag: Blue}
    TransformComponent: {Translation: [2, 0, 0], Scale: [2, 2, 1]}
    SpriteRendererComponent: {Color: [0.2, 0.2, 0.8, 1]}
";
pub const RED: [u8; 4] = [204, 51, 51, 255];
pub const BLUE: [u8; 4] = [51, 51, 204, 255];

/// A working folder of its own, with no display and no checkout to find assets in.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("squares.hazel", SQUARES);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.at_desk(Command::new(env!("CARGO_BIN_EXE_sandbox")), arguments)
    }

    /// The same, on one of the drivers that `.ci/driver` imitates.
    #[cfg(target_os = "linux")]
    pub fn command_on(&self, driver: &str, arguments: &str) -> Command {
        let mut command = Command::new(checkout().join(".ci/driver"));
        command.args([driver, env!("CARGO_BIN_EXE_sandbox")]);
        self.at_desk(command, arguments)
    }

    pub fn at_desk(&self, mut command: Command, arguments: &str) -> Command {
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("CARGO");
        command.envs(["FILBERT_ROOT", "XDG_DATA_HOME", "TMPDIR"].map(|name| (name, self.0.path())));
        command
    }

    /// Standard output, from a run that must succeed.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        succeed(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    /// The message that refuses a setting, which lists a demo's sliders as in "`zoom` (0.5 to 8)".
    pub fn sliders(&self, demo: &str) -> String {
        let refused = self.command(&format!("render {demo} --trace --set none=0")).output();
        String::from_utf8(refused.unwrap().stderr).unwrap()
    }

    #[track_caller]
    pub fn render(&self, arguments: &str) -> Image {
        self.run(&format!("render {arguments} -o out.png"));
        Image::load(self.path("out.png")).unwrap()
    }
}

#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } =
        command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

#[track_caller]
pub fn assert_fails(command: &mut Command, status: i32, parts: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(status), &[][..]), "{message}");
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks some of {parts:?}");
}

/// Whether each of a colour's channels is within so many levels of a pixel's.
pub fn is_near(pixel: [u8; 4], color: [u8; 3], within: u8) -> bool {
    color.iter().zip(pixel).all(|(a, b)| a.abs_diff(b) <= within)
}

/// How far apart two pictures are on average, in 8-bit levels.
pub fn mean_difference(first: &Image, second: &Image) -> f64 {
    assert_eq!(first.size(), second.size());
    let (first, second) = (first.pixels(), second.pixels());
    let differences = first.iter().zip(second.iter()).map(|(a, b)| a.abs_diff(*b));
    differences.map(f64::from).sum::<f64>() / first.len() as f64
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}
