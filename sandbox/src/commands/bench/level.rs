//! The `level` workloads: a whole level at the default settings, with all of the indirect light.

use std::time::Duration;

use filbert::prelude::*;
use serde_json::json;

use super::{SIZE, WARM_UP_FRAMES, median, milliseconds};
use crate::cli::{BenchOptions, Quality};
use crate::demos::common::dungeon;
use crate::messages::print;

/// One frame's figures.
struct Sample {
    submit_ms: f64,
    frame_ms: f64,
    draw_calls: u64,
}

/// Unless it `is_still`, the camera walks and looks about, the characters are animated, and the entity
/// `Crate` slides to and fro.
pub fn run(
    (name, rooms): (&str, u32),
    is_still: bool,
    options: &BenchOptions,
    json: bool,
) -> Result<()> {
    let mut scene =
        options.scene.as_ref().map_or_else(|| Ok(dungeon::scene(rooms)), Scene::load)?;
    let (camera, moved) = (scene.primary_camera().unwrap_or_default(), scene.find("Crate"));
    let context = Context::headless()?;
    let screen = Offscreen::new(&context, options.size.unwrap_or(SIZE), 1)?;
    let (mut renderer, mut frame) = (
        SceneRenderer::new(&context, options.quality.unwrap_or(Quality::Medium).settings())?,
        Frame::new(),
    );

    let mut samples = Vec::new();
    let mut pass_times: Vec<(&str, Vec<f64>)> = Vec::new();
    for number in 0..WARM_UP_FRAMES + u64::from(options.frames) {
        let time = if is_still { 0.0 } else { number as f32 / 60.0 };
        let mut result = Ok(());
        let submit_ms = milliseconds(|| {
            if !is_still {
                scene.animate(1.0 / 60.0);
                if let Some(transform) = moved.and_then(|entity| scene.get_mut::<Transform>(entity))
                {
                    transform.translation.x += 0.02 * (2.0 * time).cos();
                }
            }
            frame.clear();
            scene.submit(&mut frame);
            let walk = glm::translation(&vec3(0.0, 0.0, -2.0 * (1.0 - time.cos())));
            let turn = glm::rotation(0.3 * time.sin(), &Vec3::y());
            frame.submit_camera(Camera::new(walk * camera.transform * turn, camera.projection));
            result = renderer.render(&frame, screen.target());
        });
        result?;
        let frame_ms = submit_ms + milliseconds(|| context.finish());
        if number < WARM_UP_FRAMES {
            continue;
        }
        samples.push(Sample {
            submit_ms,
            frame_ms,
            draw_calls: renderer.statistics().draw_calls(),
        });
        for pass in &renderer.statistics().passes {
            let place = pass_times.iter().position(|(name, _)| *name == pass.name);
            let (_, times) = match place {
                Some(place) => &mut pass_times[place],
                None => pass_times.push_mut((pass.name, Vec::new())),
            };
            times.push(pass.gpu_time.unwrap_or(Duration::ZERO).as_secs_f64() * 1e3);
        }
        if let Some(path) = options.shot.as_ref().filter(|_| number == WARM_UP_FRAMES) {
            screen.target().read_image()?.save_png(path)?;
        }
    }

    let of = |figure: fn(&Sample) -> f64| median(samples.iter().map(figure).collect());
    let (frame_ms, submit_ms) = (of(|sample| sample.frame_ms), of(|sample| sample.submit_ms));
    let draw_calls = of(|sample| sample.draw_calls as f64).round() as u64;
    let most_draw_calls = samples.iter().map(|sample| sample.draw_calls).max().unwrap_or(0);
    let statistics = renderer.statistics();
    let target_bytes: u64 = statistics.targets.iter().map(|target| target.bytes).sum();
    let passes: Vec<(&str, f64)> =
        pass_times.into_iter().map(|(name, times)| (name, median(times))).collect();
    if json {
        return print(json!({
            "workload": name,
            "count": options.scene.is_none().then_some(rooms),
            "frame_ms": frame_ms,
            "submit_ms": submit_ms,
            "draw_calls": draw_calls,
            "most_draw_calls": most_draw_calls,
            "meshes": statistics.meshes,
            "visible_meshes": statistics.visible_meshes,
            "triangles": statistics.triangles,
            "target_bytes": target_bytes,
            "passes": passes.iter().map(|(name, ms)| json!({ "name": name, "gpu_ms": ms })).collect::<Vec<_>>(),
            "renderer": context.renderer(),
        }));
    }
    print(format!(
        "{name} on {}: {frame_ms:.3} ms a frame, {submit_ms:.3} ms to submit, {draw_calls} draw calls \
         ({most_draw_calls} at most), {} of {} meshes in view, {} triangles, {} MiB of targets",
        context.renderer(),
        statistics.visible_meshes,
        statistics.meshes,
        statistics.triangles,
        target_bytes >> 20,
    ))?;
    passes.iter().try_for_each(|(name, ms)| print(format!("{ms:9.3} ms on the GPU: {name}")))
}
