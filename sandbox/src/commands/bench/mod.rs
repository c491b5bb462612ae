//! `sandbox bench WORKLOAD`: the timing. docs/performance.md describes the workloads.

mod crowd;
mod entities;
mod games;
mod growth;
mod level;
mod lights;
mod meshes;
mod physics;
mod physics_3d;
mod sprites;

use std::time::Instant;

use clap::ValueEnum;
use filbert::prelude::*;
use growth::Comparison;
use serde_json::json;

use crate::cli::BenchOptions;
use crate::failure::Failure;
use crate::messages::print;

const SIZE: [u32; 2] = [1280, 720];
const BACKGROUND: Color = Color::hex(0x191926);
const WARM_UP_FRAMES: u64 = 10;

#[derive(Clone, Copy, ValueEnum)]
pub enum Workload {
    /// 100,000 small sprites with one texture
    Sprites,
    /// 20,000 small sprites with eight textures
    SpritesMixed,
    /// 500 large sprites with eight textures
    SpritesLarge,
    /// `sprites` at time 0, in a retained batch
    SpritesStatic,
    /// 10,000 cubes with four materials
    Meshes,
    /// `meshes` with a shadow map
    MeshesShadow,
    /// `sprites` as the entities of a scene, at rest
    SceneSprites,
    /// The same, all moving
    SceneSpritesMoving,
    /// `meshes` as the entities of a scene, at rest, each with its own colour
    SceneMeshes,
    /// The same, all moving
    SceneMeshesMoving,
    /// `meshes-shadow` from a simulation that runs in turn with drawing
    SimulationInline,
    /// The same simulation on its own thread
    SimulationThreaded,
    /// 1,000 skinned characters of 24 joints, each at its own time
    Crowd,
    /// 1,000 small point lights over a floor
    Lights,
    /// A level of 100 rooms with all of the indirect light, where the camera, a crate and the guards move
    Level,
    /// A level of 100 rooms with all of the indirect light, where nothing moves
    LevelStill,
    /// 2,000 boxes in a pile, stepped by the runtime and by rapier alone
    Physics,
    /// 2,000 boxes in a 3D pile, stepped by the runtime and by rapier alone
    #[value(name = "physics-3d")]
    Physics3d,
    /// The steps of a solid level of 100 rooms, while a player stands and walks in it
    LevelWalk,
    /// 5,000 scripts that each call `find`, against 500
    Find,
    /// 5,000 scripts that each read their children, against 500
    Children,
    /// One tile set in each frame, in a map of a million tiles, against one of 10,000
    SetTile,
    /// Scrolling over a map of 4,096 by 4,096 tiles, against one of 128 by 128
    ScrollTiles,
    /// 50 labels, against as many sprites as they have letters
    Labels,
    /// One entity edited among 100,000, against one among 1,000
    Edit,
    /// A whole step of a game with 10,000 entities, against one with 1,000
    Game,
}

impl Workload {
    fn count(self) -> u32 {
        match self {
            Self::Sprites | Self::SpritesStatic => 100_000,
            Self::SceneSprites | Self::SceneSpritesMoving => 100_000,
            Self::SceneMeshes | Self::SceneMeshesMoving => 10_000,
            Self::SpritesMixed => 20_000,
            Self::SpritesLarge => 500,
            Self::Meshes | Self::MeshesShadow => 10_000,
            Self::SimulationInline | Self::SimulationThreaded => 100_000,
            Self::Crowd | Self::Lights => 1000,
            Self::Level | Self::LevelStill | Self::LevelWalk => 100,
            Self::Physics | Self::Physics3d => 2000,
            Self::Find | Self::Children => 5000,
            Self::SetTile => 1_000_000,
            Self::ScrollTiles => 4096 * 4096,
            Self::Labels => 50,
            Self::Edit => 100_000,
            Self::Game => 10_000,
        }
    }

    fn comparison(self) -> Option<Comparison> {
        Some(match self {
            Self::Find => Comparison::with_smaller(games::finders, 10, false),
            Self::Children => Comparison::with_smaller(games::parents, 10, false),
            Self::SetTile => Comparison::with_smaller(games::digger, 100, true),
            Self::ScrollTiles => Comparison::with_smaller(games::scroller, 1024, true),
            Self::Labels => {
                Comparison { cases: [(games::labels, 1), (games::letters, 1)], renders: true }
            }
            Self::Edit => Comparison::with_smaller(games::one_edit, 100, false),
            Self::Game => Comparison::with_smaller(games::shooter, 10, false),
            _ => return None,
        })
    }

    fn create(self, context: &Context, count: usize) -> Result<LayerStack> {
        let mut layers = LayerStack::new();
        match self {
            Self::Sprites => layers.push_layer(sprites::moving(context, count, 4.0, 1)),
            Self::SpritesMixed => layers.push_layer(sprites::moving(context, count, 4.0, 8)),
            Self::SpritesLarge => layers.push_layer(sprites::moving(context, count, 64.0, 8)),
            Self::SpritesStatic => layers.push_layer(sprites::retained(context, count)),
            Self::Meshes => layers.push_layer(meshes::direct(context, count, false)?),
            Self::MeshesShadow => layers.push_layer(meshes::direct(context, count, true)?),
            Self::SceneSprites => layers.push_layer(sprites::entities(context, count, false)?),
            Self::SceneSpritesMoving => layers.push_layer(sprites::entities(context, count, true)?),
            Self::SceneMeshes => layers.push_layer(meshes::entities(context, count, false)?),
            Self::SceneMeshesMoving => layers.push_layer(meshes::entities(context, count, true)?),
            Self::SimulationInline => {
                layers.push_layer(meshes::simulated(context, count, Threading::Inline)?)
            }
            Self::SimulationThreaded => {
                layers.push_layer(meshes::simulated(context, count, Threading::Threaded)?);
            }
            Self::Crowd => layers.push_layer(crowd::walking(context, count)?),
            Self::Lights => layers.push_layer(lights::swarm(context, count)?),
            // The rest are no layers: see `run`.
            _ => {}
        }
        Ok(layers)
    }
}

pub fn run(options: &BenchOptions, json: bool) -> Result<()> {
    let count = options.count.unwrap_or(options.workload.count());
    match options.workload {
        Workload::Physics => return physics::run(count, options.frames, json),
        Workload::Physics3d => return physics_3d::pile(count, options.frames, json),
        Workload::LevelWalk => return physics_3d::level(count, options, json),
        _ => {}
    }
    let name = options.workload.to_possible_value().unwrap_or_default();
    let name = name.get_name();
    if let Workload::Level | Workload::LevelStill = options.workload {
        return level::run(
            (name, count),
            matches!(options.workload, Workload::LevelStill),
            options,
            json,
        );
    }
    if options.scene.is_some() || options.size.is_some() || options.quality.is_some() {
        return Err(Failure::NeedsLevel.into());
    }
    if let Some(comparison) = options.workload.comparison() {
        return comparison.run((name, count), options, json);
    }
    let frames = WARM_UP_FRAMES + u64::from(options.frames);
    let mut timings = Timings::default();
    let record = &mut timings;
    let create = move |context: &Context| {
        let (mut workload, timings) = (options.workload.create(context, count as usize)?, record);
        Ok(move |tick: &mut Tick| timings.time_frame(&mut workload, tick, options))
    };
    if options.headless {
        let context = Context::headless()?;
        let (mut screen, mut layer) = (Offscreen::new(&context, SIZE, 1)?, create(&context)?);
        (0..frames).try_for_each(|_| screen.update(&mut layer, 0.0))?;
    } else {
        let window = Application::new("Filbert: bench").physical_size(SIZE[0], SIZE[1]);
        window.vsync(false).frames(frames).run(create)?;
    }
    if timings.frames < frames {
        return Err(Failure::BenchmarkCutShort.into());
    }

    let Timings { submit_ms, frame_ms, draw_calls, uploaded_bytes, renderer, .. } = timings;
    let (submit_ms, frame_ms) = (median(submit_ms), median(frame_ms));
    if json {
        return print(json!({
            "workload": name,
            "count": count,
            "frame_ms": frame_ms,
            "submit_ms": submit_ms,
            "draw_calls": draw_calls,
            "uploaded_bytes": uploaded_bytes,
            "renderer": renderer,
        }));
    }
    print(format!(
        "{name} x {count} on {renderer}: {frame_ms:.3} ms a frame, {submit_ms:.3} ms to submit, \
         {draw_calls} draw calls, {uploaded_bytes} bytes uploaded"
    ))
}

#[derive(Default)]
struct Timings {
    frames: u64,
    submit_ms: Vec<f64>,
    frame_ms: Vec<f64>,
    /// Of the last frame.
    draw_calls: u64,
    uploaded_bytes: u64,
    renderer: String,
}

impl Timings {
    fn time_frame(
        &mut self,
        workload: &mut impl Layer,
        tick: &mut Tick,
        options: &BenchOptions,
    ) -> Result<()> {
        let context = tick.target.context();
        tick.time = (self.frames % 120) as f32 / 60.0;

        let (before, start) = (context.counters(), Instant::now());
        workload.on_update(tick)?;
        let submitted = start.elapsed();
        context.finish();
        let finished = start.elapsed();

        if self.frames >= WARM_UP_FRAMES {
            self.submit_ms.push(submitted.as_secs_f64() * 1e3);
            self.frame_ms.push(finished.as_secs_f64() * 1e3);
            self.draw_calls = context.counters().draw_calls - before.draw_calls;
            self.uploaded_bytes = context.counters().uploaded_bytes - before.uploaded_bytes;
        }
        if self.frames == WARM_UP_FRAMES {
            self.renderer = context.renderer().into();
            if let Some(path) = &options.shot {
                tick.target.read_image()?.save_png(path)?;
            }
        }
        self.frames += 1;
        Ok(())
    }
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
