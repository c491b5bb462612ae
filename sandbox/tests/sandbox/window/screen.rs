//! An X server of a test's own, to be looked at and typed into.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Desk, succeed};

/// A process that is killed when dropped.
pub struct Process(pub Child);

impl Process {
    /// Holds the process still while `act` sends it input, as a slow frame would.
    pub fn in_one_frame(&self, act: impl FnOnce() -> String) {
        let signal = |name| {
            succeed(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]))
        };
        signal("STOP");
        act();
        signal("CONT");
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Screen {
    display: String,
    scale: f32,
    /// One of those that `.ci/driver` imitates, in place of the machine's own.
    pub driver: Option<&'static str>,
    _server: Process,
    pub desk: Desk,
}

/// The pixels of one colour: the left, top, right and bottom of the box around them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch(pub [i32; 4]);

impl Patch {
    pub fn middle(self) -> [i32; 2] {
        let [left, top, right, bottom] = self.0;
        [(left + right) / 2, (top + bottom) / 2]
    }

    pub fn height(self) -> i32 {
        self.0[3] - self.0[1] + 1
    }
}

/// Asks again and again, since nothing says when a window has caught up.
#[track_caller]
pub fn wait_for<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(start.elapsed() < Duration::from_secs(120), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

impl Screen {
    pub fn new(scale: f32) -> Self {
        Self::with_size([1280.0 * scale, 720.0 * scale], scale)
    }

    pub fn with_size([width, height]: [f32; 2], scale: f32) -> Self {
        let (desk, size) = (Desk::new(), format!("{width}x{height}x24"));
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &size,
            "-fbdir",
        ])
        .arg(desk.path(""));
        let mut server = Process(xvfb.stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), scale, driver: None, _server: server, desk }
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = match self.driver {
            Some(driver) => self.desk.command_on(driver, arguments),
            None => self.desk.command(arguments),
        };
        self.showing(&mut command);
        command
    }

    pub fn showing<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", self.scale.to_string())
    }

    /// With no window manager, its window is at the top left and must be given the keyboard.
    pub fn open(&self, arguments: &str) -> Process {
        self.start(&mut self.command(arguments))
    }

    pub fn start(&self, command: &mut Command) -> Process {
        let process = Process(command.spawn().unwrap());
        self.wait_for_title("Filbert");
        self.act("search --name Filbert windowfocus --sync");
        process
    }

    fn xdotool(&self) -> Command {
        let mut xdotool = Command::new("xdotool");
        xdotool.env("DISPLAY", &self.display);
        xdotool
    }

    /// Returns what xdotool prints.
    pub fn act(&self, words: &str) -> String {
        succeed(self.xdotool().args(words.split(' ')))
    }

    #[track_caller]
    pub fn wait_for_title(&self, pattern: &str) {
        let search =
            || self.xdotool().args(["search", "--onlyvisible", "--name", pattern]).output();
        wait_for(pattern, || {
            search().expect("xdotool is installed").status.success().then_some(())
        });
    }

    pub fn find(&self, [r, g, b, _]: [u8; 4]) -> Option<Patch> {
        // An XWD file: a header of big-endian numbers, a palette, then BGRX pixels.
        let file = std::fs::read(self.desk.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let rows = file[field(0) + 12 * field(19)..].chunks(field(12));
        let mut patch = None;
        for (y, row) in (0..).zip(rows) {
            let mut run = 0;
            for (x, pixel) in (0..).zip(row.as_chunks::<4>().0) {
                // With no float targets, a colour may be one level off.
                let is_same = [b, g, r].iter().zip(pixel).all(|(a, b)| a.abs_diff(*b) <= 1);
                run = if is_same { run + 1 } else { 0 };
                // Only long runs count, so that a swatch of the colour in some panel does not.
                if run as f32 >= 50.0 * self.scale {
                    let [left, top, right, _] = patch.map_or([x, y, x, y], |Patch(sides)| sides);
                    patch = Some(Patch([left.min(x + 1 - run), top, right.max(x), y]));
                }
            }
        }
        patch
    }

    /// A patch that passes `test`, and has stopped changing.
    #[track_caller]
    pub fn wait_for_patch(&self, color: [u8; 4], test: impl Fn(Patch) -> bool) -> Patch {
        let mut last = None;
        wait_for(&format!("a patch of {color:?}"), || {
            let patch = self.find(color).filter(|patch| test(*patch));
            patch.filter(|_| std::mem::replace(&mut last, patch) == patch)
        })
    }
}
