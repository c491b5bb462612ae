//! How a cost grows: a large case and a small one take turns, and the figure is their ratio.

use filbert::prelude::*;
use filbert::runtime::Runtime;
use serde_json::json;

use super::{SIZE, median, milliseconds};
use crate::cli::BenchOptions;
use crate::failure::Failure;
use crate::messages::print;

/// By then, shots are being destroyed as fast as they are spawned.
const WARM_UP_STEPS: u32 = 60;

type Make = fn(usize) -> Result<Runtime>;

/// Two games, each with how many times smaller than `--count` it is.
pub struct Comparison {
    pub cases: [(Make, u32); 2],
    /// Whether the renderer's time counts, beside the step and filling the frame.
    pub renders: bool,
}

impl Comparison {
    pub fn with_smaller(make: Make, times: u32, renders: bool) -> Self {
        Self { cases: [(make, 1), (make, times)], renders }
    }

    pub fn run(
        &self,
        (name, count): (&str, u32),
        options: &BenchOptions,
        json: bool,
    ) -> Result<()> {
        super::games::mount_files();
        let context = Context::headless()?;
        let formats = [TextureFormat::Rgba8, TextureFormat::Depth];
        let target =
            Framebuffer::new(&context, FramebufferSpecification::new(SIZE[0], SIZE[1], formats))?;
        let mut cases = Vec::new();
        for (make, times) in self.cases {
            let renderer = super::meshes::renderer(&context)?;
            cases.push((make((count / times) as usize)?, Frame::new(), renderer, Vec::new()));
        }
        for _ in 0..WARM_UP_STEPS + options.frames {
            for (runtime, frame, renderer, times) in &mut cases {
                let mut result = Ok(());
                times.push(milliseconds(|| {
                    runtime.step();
                    frame.clear();
                    runtime.submit(frame);
                    if self.renders {
                        result = renderer.render(frame, &target);
                        context.finish();
                    }
                }));
                result?;
                if let Some(warning) = runtime.world_mut().scene.take_warnings().pop() {
                    return Err(Failure::BenchmarkWentWrong { warning }.into());
                }
            }
        }
        if let Some((path, (_, frame, renderer, _))) = options.shot.as_ref().zip(cases.first_mut())
        {
            renderer.render(frame, &target)?;
            target.read_image()?.save_png(path)?;
        }

        let [step_ms, other_ms] =
            [0, 1].map(|case| median(cases[case].3[WARM_UP_STEPS as usize..].into()));
        let (ratio, other_count) = (step_ms / other_ms, count / self.cases[1].1);
        match json {
            true => print(json!({
                "workload": name,
                "count": count,
                "step_ms": step_ms,
                "other_count": other_count,
                "other_step_ms": other_ms,
                "ratio": ratio,
            })),
            false => print(format!(
                "{name} x {count}: {step_ms:.4} ms a step, {ratio:.2} times the {other_ms:.4} ms of the other case, x {other_count}"
            )),
        }
    }
}
