//! The scenes, the command line and the timing shared by every benchmark binary.
//! docs/performance.md describes the workloads.

pub mod meshes;
pub mod sprites;

use std::time::Instant;

pub const WIDTH: u32 = 1280;
pub const HEIGHT: u32 = 720;
pub const CLEAR: [u8; 4] = [25, 25, 38, 255];
const WARM_UP_FRAMES: u32 = 10;

/// An 8-bit colour as floats in 0..=1.
pub fn unorm(color: [u8; 4]) -> [f32; 4] {
    color.map(|channel| f32::from(channel) / 255.0)
}

/// `WORKLOAD VARIANT [--frames N] [--count N] [--shot FILE.ppm]`
#[derive(Clone)]
pub struct Args {
    pub workload: String,
    pub variant: String,
    pub count: Option<usize>,
    frames: u32,
    shot: Option<String>,
}

impl Args {
    pub fn parse() -> Self {
        const USAGE: &str = "usage: WORKLOAD VARIANT [--frames N] [--count N] [--shot FILE.ppm]";
        let mut words = std::env::args().skip(1);
        let mut args = Self {
            workload: words.next().expect(USAGE),
            variant: words.next().expect(USAGE),
            count: None,
            frames: 30,
            shot: None,
        };
        while let Some(option) = words.next() {
            let value = words.next().expect(USAGE);
            match option.as_str() {
                "--frames" => args.frames = value.parse().expect(USAGE),
                "--count" => args.count = Some(value.parse().expect(USAGE)),
                "--shot" => args.shot = Some(value),
                _ => panic!("{USAGE}"),
            }
        }
        assert!(args.frames > 0, "{USAGE}");
        args
    }
}

/// Times frames. Each frame calls `begin`, draws, calls `finish`, then presents.
pub struct Timer {
    args: Args,
    frame: u32,
    start: Instant,
    submit_ms: Vec<f64>,
    frame_ms: Vec<f64>,
}

impl Timer {
    pub fn new(args: &Args) -> Self {
        Self {
            args: args.clone(),
            frame: 0,
            start: Instant::now(),
            submit_ms: Vec::new(),
            frame_ms: Vec::new(),
        }
    }

    pub fn running(&self) -> bool {
        self.frame < WARM_UP_FRAMES + self.args.frames
    }

    /// Starts the clock and returns the scene time of this frame.
    pub fn begin(&mut self) -> f32 {
        self.start = Instant::now();
        (self.frame % 120) as f32 / 60.0
    }

    /// Call once every GL command of the frame is issued. `read_pixels` fills bottom-up RGBA8;
    /// it runs off the clock, on the first timed frame, when a screenshot was asked for.
    pub fn finish(&mut self, gl_finish: impl FnOnce(), read_pixels: impl FnOnce(&mut [u8])) {
        let submitted = self.start.elapsed();
        gl_finish();
        let finished = self.start.elapsed();
        if self.frame >= WARM_UP_FRAMES {
            self.submit_ms.push(submitted.as_secs_f64() * 1e3);
            self.frame_ms.push(finished.as_secs_f64() * 1e3);
        }
        if let (WARM_UP_FRAMES, Some(path)) = (self.frame, &self.args.shot) {
            let mut rgba = vec![0; (WIDTH * HEIGHT * 4) as usize];
            read_pixels(&mut rgba);
            write_ppm(path, &rgba);
        }
        self.frame += 1;
    }

    /// Prints the JSON line.
    pub fn report(&mut self, peer: &str, count: usize, draw_calls: Option<usize>) {
        println!(
            r#"{{"peer":"{peer}","workload":"{}","variant":"{}","count":{count},"frame_ms":{:.3},"submit_ms":{:.3},"draw_calls":{}}}"#,
            self.args.workload,
            self.args.variant,
            median(&mut self.frame_ms),
            median(&mut self.submit_ms),
            draw_calls.map_or("null".into(), |calls| calls.to_string()),
        );
    }
}

fn median(samples: &mut [f64]) -> f64 {
    samples.sort_by(f64::total_cmp);
    (samples[(samples.len() - 1) / 2] + samples[samples.len() / 2]) / 2.0
}

fn write_ppm(path: &str, rgba: &[u8]) {
    let mut file = format!("P6\n{WIDTH} {HEIGHT}\n255\n").into_bytes();
    for row in rgba.chunks(WIDTH as usize * 4).rev() {
        file.extend(row.chunks(4).flat_map(|pixel| &pixel[..3]));
    }
    std::fs::write(path, file).expect("write the screenshot");
}
