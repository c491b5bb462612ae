//! Plays a game, for `sandbox play FILE` and for an exported game's own program.

mod options;

use std::path::Path;
use std::process::ExitCode;

use filbert::prelude::*;
use filbert::runtime::{AudioOutput, Game, GameLayer, Runtime, STEP, SaveFile, World};
use filbert::scene::Project;
use serde_json::{Value, json};

pub use options::{PlayOptions, Press};
#[allow(unused_imports, reason = "only the sandbox has other options that take these")]
pub use options::{WindowOptions, press, seconds};

use crate::messages::{print, warn_of, warnings};

/// How long a run with no window takes, unless it is told.
const HEADLESS_SECONDS: f32 = 1.0;

/// A game that was made with Filbert.
#[derive(clap::Parser)]
#[command(name = "game")]
struct ExportedGame {
    #[command(flatten)]
    options: PlayOptions,

    /// Print one JSON value, and nothing else, on standard output
    #[arg(long)]
    json: bool,
}

/// Plays the exported game that this program lies beside, with its real saves.
pub fn run_exported(project: Result<Project, AssetError>) -> ExitCode {
    let ExportedGame { options, json } = clap::Parser::parse();
    filbert::console::start();
    let play = |project: Project| {
        let scene = Game::new().load(project.path())?;
        run((project.path(), scene), &options, SaveFile::of_game, json)
    };
    match project.map_err(Error::from).and_then(play) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            log::error!("{error}");
            ExitCode::FAILURE
        }
    }
}

/// Plays the scene of a file. `usual_saves` gives the file of saved data for the game's id.
pub fn run(
    (file, scene): (&Path, Scene),
    options: &PlayOptions,
    usual_saves: fn(&str) -> SaveFile,
    json: bool,
) -> Result<()> {
    let project = match files::extension(file).as_str() {
        "hproj" => Some(Project::load(file)?),
        _ => scene.path().and_then(Project::around),
    };
    let id = project.as_ref().map_or(&scene.name[..], Project::id);
    let game =
        Game::new().saves(options.saves.as_ref().map_or_else(|| usual_saves(id), SaveFile::at));
    if options.headless {
        return report(
            &played(game, scene, &options.press, options.time.unwrap_or(HEADLESS_SECONDS)),
            json,
        );
    }

    let (end, mut steps) = (options.time, 0.0);
    let game = game.shuffled().realtime_system("time limit", move |world: &mut World| {
        steps += 1.0;
        if end.is_some_and(|end| steps * STEP >= end) {
            world.quit();
        }
    });
    let window = project.as_ref().map_or_else(
        || Application::new(format!("{} - Filbert", scene.name)),
        Application::for_project,
    );
    window.frames(options.window.frames).run(|context| {
        let renderer = game.renderer(context, RenderSettings::for_context(context))?;
        Ok(GameLayer::new(start(&game, scene, &options.press), renderer))
    })
}

/// A scene as it is after playing for so long, in silence and with no window.
pub fn played(game: Game, scene: Scene, presses: &[Press], seconds: f32) -> Scene {
    let mut runtime = start(&game.audio(AudioOutput::silent()), scene, presses);
    runtime.run_for(seconds);
    warn_of(runtime.world_mut().scene.take_warnings());
    runtime.world().scene.copy()
}

fn start(game: &Game, scene: Scene, presses: &[Press]) -> Runtime {
    let mut runtime = Runtime::new(game, scene);
    for press in presses {
        // Of two presses that overlap, the one that ends first does not let the key go.
        let is_held = |moment| {
            presses
                .iter()
                .any(|other| other.key == press.key && other.from < moment && moment < other.to)
        };
        if !is_held(press.from) {
            runtime.schedule(press.from, Event::KeyPressed(press.key));
        }
        if !is_held(press.to) {
            runtime.schedule(press.to.max(press.from + STEP), Event::KeyReleased(press.key));
        }
    }
    runtime
}

fn report(scene: &Scene, json: bool) -> Result<()> {
    let mut all =
        scene.entities().map(|entity| (entity, scene.tag(entity), in_world(scene, entity)));
    if json {
        let entities = all.map(|(id, tag, at)| {
            let [translation, rotation, scale] =
                [at.translation, at.rotation, at.scale].map(<[f32; 3]>::from);
            json!({
                "id": id.0,
                "tag": tag,
                "translation": translation,
                "rotation": rotation,
                "scale": scale,
            })
        });
        return print(json!({ "entities": entities.collect::<Value>(), "warnings": warnings() }));
    }
    all.try_for_each(|(id, tag, at)| {
        let ([x, y, z], angle) = (at.translation.into(), at.rotation.z);
        print(format!("{id:>20}  {tag:?} at ({x:.3}, {y:.3}, {z:.3}), turned by {angle:.3}"))
    })
}

fn in_world(scene: &Scene, entity: EntityId) -> Transform {
    let (own, matrix) = (scene.get::<Transform>(entity), scene.world_transform(entity));
    let flattened = || Transform::at(matrix.column(3).xyz()).scale([0.0; 3]);
    match own.filter(|_| scene.parent(entity).is_none()) {
        Some(own) => *own,
        None => Transform::from_matrix(&matrix).unwrap_or_else(flattened),
    }
}
