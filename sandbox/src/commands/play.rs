//! `sandbox play FILE`

use filbert::prelude::*;
use filbert::runtime::{AudioOutput, Game, GameLayer, Runtime, STEP, World};
use filbert::scene::Project;
use serde_json::{Value, json};

use crate::cli::{PlayOptions, Press};
use crate::messages::{print, warn_of, warnings};

/// How long a run with no window takes, unless it is told.
const HEADLESS_SECONDS: f32 = 1.0;

pub fn run(options: &PlayOptions, json: bool) -> Result<()> {
    let scene = Game::new().load(&options.file)?;
    if options.headless {
        return report(
            &played(scene, &options.press, options.time.unwrap_or(HEADLESS_SECONDS)),
            json,
        );
    }

    let (end, mut steps) = (options.time, 0.0);
    let game = Game::new().shuffled().system("time limit", move |world: &mut World| {
        steps += 1.0;
        if end.is_some_and(|end| steps * STEP >= end) {
            world.quit();
        }
    });
    let project = match files::extension(&options.file).as_str() {
        "hproj" => Some(Project::load(&options.file)?),
        _ => scene.path().and_then(Project::around),
    };
    let title = format!("{} - Filbert", project.map_or(scene.name.clone(), |project| project.name));
    Application::new(title).frames(options.window.frames).run(|context| {
        let renderer = game.renderer(context, RenderSettings::for_context(context))?;
        Ok(GameLayer::new(start(&game, scene, &options.press), renderer))
    })
}

/// A scene as it is after playing for so long, in silence and with no window.
pub fn played(scene: Scene, presses: &[Press], seconds: f32) -> Scene {
    let mut runtime = start(&Game::new().audio(AudioOutput::silent()), scene, presses);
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
