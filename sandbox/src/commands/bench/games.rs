//! Scenes in which a little changes in each step, as in a game.

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime, STEP, World};
use filbert::scene::*;

const SHEET: &str = "filbert:/assets/textures/tiles.png";
const LABEL: &str = "The_quick_brown_fox_jumps_over_a_lazy_dog!";
const FILES: [(&str, &[u8]); 7] = [
    ("bench/Empty.hazel", b"Scene: Bench"),
    ("bench/Shot.hazel", include_bytes!("scripts/Shot.hazel")),
    ("bench/Digger.rhai", include_bytes!("scripts/Digger.rhai")),
    ("bench/Finder.rhai", include_bytes!("scripts/Finder.rhai")),
    ("bench/Gunner.rhai", include_bytes!("scripts/Gunner.rhai")),
    ("bench/Parent.rhai", include_bytes!("scripts/Parent.rhai")),
    ("bench/Shot.rhai", include_bytes!("scripts/Shot.rhai")),
];

pub fn mount_files() {
    FILES.into_iter().for_each(|(name, bytes)| files::mount(name, bytes));
}

/// `count` scripts that each call `find`, and what they look for after them all.
pub fn finders(count: usize) -> Result<Runtime> {
    let mut scene = stage()?;
    for _ in 0..count {
        spawn_script(&mut scene, "Finder", Transform::default());
    }
    scene.spawn("Target", Transform::default());
    Ok(Runtime::new(&Game::new(), scene))
}

/// `count` scripts that each read their `children`.
pub fn parents(count: usize) -> Result<Runtime> {
    let mut scene = stage()?;
    for _ in 0..count {
        let parent = spawn_script(&mut scene, "Parent", Transform::default());
        let child = scene.spawn("Child", Transform::default());
        scene.set_parent(child, Some(parent))?;
    }
    Ok(Runtime::new(&Game::new(), scene))
}

/// A script that sets one tile in each step, of a map with about `count`.
pub fn digger(count: usize) -> Result<Runtime> {
    let mut scene = stage()?;
    let map = spawn_script(&mut scene, "Digger", Transform::at([-20.0, 12.0, 0.0]));
    add_tiles(&mut scene, map, count.isqrt().max(40));
    // In a large map, only the tiles that a body has been near have colliders.
    let ghost = scene.spawn("Ghost", Transform::default().scale([40.0; 3]));
    scene.insert(ghost, BoxCollider2DComponent::default());
    scene.add::<Rigidbody2DComponent>(ghost, |body| body.body_type = BodyType::Kinematic);
    Ok(Runtime::new(&Game::new(), scene))
}

/// A camera that goes to and fro over a map with about `count` tiles.
pub fn scroller(count: usize) -> Result<Runtime> {
    let mut scene = stage()?;
    let map = scene.spawn("Map", Transform::at([-64.0, 64.0, 0.0]));
    add_tiles(&mut scene, map, count.isqrt());
    let scroll = |world: &mut World| -> Result<()> {
        let (camera, (sin, cos)) = (world.scene.named("Camera")?, world.time().sin_cos());
        world.set_position(camera, [40.0 * cos, 40.0 * sin, 0.0]);
        Ok(())
    };
    Ok(Runtime::new(&Game::new().system("scroll", scroll), scene))
}

/// `count` labels that never change.
pub fn labels(count: usize) -> Result<Runtime> {
    let mut scene = stage()?;
    for line in 0..count {
        let label = scene.spawn("Label", small_at(0, line));
        scene.add::<TextComponent>(label, |text| text.text = LABEL.into());
    }
    Ok(Runtime::new(&Game::new(), scene))
}

/// A sprite for each letter of `count` labels.
pub fn letters(count: usize) -> Result<Runtime> {
    let mut scene = stage()?;
    for index in 0..count * LABEL.len() {
        spawn_sprite(&mut scene, small_at(index % LABEL.len(), index / LABEL.len()));
    }
    Ok(Runtime::new(&Game::new(), scene))
}

/// `count` sprites, of which another is moved and recoloured in each step.
pub fn one_edit(count: usize) -> Result<Runtime> {
    let mut scene = stage()?;
    let all: Vec<_> = (0..count.max(1))
        .map(|index| spawn_sprite(&mut scene, small_at(index % 400, index / 400)))
        .collect();
    let mut turn = 0;
    let edit = move |world: &mut World| -> Result<()> {
        turn = (turn + 389) % all.len();
        world.scene.write::<Transform>(all[turn])?.rotation.z += STEP;
        world.scene.write::<SpriteComponent>(all[turn])?.color = Color::hsv(world.time(), 1.0, 1.0);
        Ok(())
    };
    Ok(Runtime::new(&Game::new().system("edit", edit), scene))
}

/// Of `count` entities, one in twenty is a gunner that seeks, shoots and writes the score. Five are
/// walls, and the rest are scenery.
pub fn shooter(count: usize) -> Result<Runtime> {
    let (mut scene, side) = (stage()?, count.isqrt().max(1));
    scene.spawn("Target", Transform::default());
    let score = scene.spawn("Score", Transform::at([-20.0, 10.0, 0.1]));
    scene.insert(score, TextComponent::default());
    for index in 0..count {
        let place = vec2(index % side, index / side).cast::<f32>().add_scalar(-0.5 * side as f32);
        let entity = spawn_sprite(&mut scene, Transform::at(2.0 * place.push(0.0)));
        if index % 20 < 6 {
            scene.insert(entity, BoxCollider2DComponent::default());
            scene.insert(entity, Rigidbody2DComponent::default());
        }
        if index % 20 == 0 {
            scene.add::<ScriptComponent>(entity, |script| script.class_name = "Gunner".into());
            let body = scene.write::<Rigidbody2DComponent>(entity)?;
            (body.body_type, body.gravity_scale) = (BodyType::Dynamic, Some(0.0));
        }
    }
    Ok(Runtime::new(&Game::new(), scene))
}

/// A scene with a camera, beside the scripts.
fn stage() -> Result<Scene> {
    let mut scene = Scene::load("bench/Empty.hazel")?;
    let camera = scene.spawn("Camera", Transform::default());
    scene.add::<CameraComponent>(camera, |lens| {
        (lens.orthographic, lens.orthographic_size) = (true, 24.0)
    });
    Ok(scene)
}

fn small_at(column: usize, row: usize) -> Transform {
    Transform::at([0.25 * column as f32 - 20.0, 11.0 - 0.45 * row as f32, 0.0]).scale([0.4; 3])
}

fn spawn_sprite(scene: &mut Scene, transform: Transform) -> EntityId {
    let entity = scene.spawn("Sprite", transform);
    scene.add::<SpriteComponent>(entity, |sprite| sprite.texture = Some(SHEET.into()));
    entity
}

fn spawn_script(scene: &mut Scene, class_name: &str, transform: Transform) -> EntityId {
    let entity = scene.spawn(class_name, transform);
    scene.add::<ScriptComponent>(entity, |script| script.class_name = class_name.into());
    entity
}

/// Makes an entity a static body with a square map, in which two tiles of three are solid.
fn add_tiles(scene: &mut Scene, entity: EntityId, side: usize) {
    let row = |row: usize| "##..##".chars().cycle().skip(row / 2 % 6).take(side).collect();
    scene.insert(entity, Rigidbody2DComponent::default());
    scene.add::<TileMapComponent>(entity, |map| {
        (map.texture, map.legend) = (Some(SHEET.into()), vec![TileKind::new('#', 0, true)]);
        map.rows = (0..side).map(row).collect();
    });
}
