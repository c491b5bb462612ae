//! Prefabs that are placed in a scene: their overrides, and how they follow their files.

use std::time::{Duration, Instant};

use filbert::prelude::*;

use crate::support::*;

/// A crate with a lid, as "New 2D scene" leaves it: beside a camera.
fn crate_file(color: &str, size: f32, more: &str) -> String {
    format!(
        "Scene: Crate
Entities:
  - {{Entity: 1, CameraComponent: {{Camera: {{ProjectionType: 1}}}}}}
  - Entity: 2
    TagComponent: {{Tag: Crate}}
    TransformComponent: {{Scale: [{size}, {size}, 1]}}
    SpriteRendererComponent: {{Color: '{color}'}}
  - {{Entity: 3, Parent: 2, TagComponent: {{Tag: Lid}}, SpriteRendererComponent: {{Color: '{color}'}}}}
{more}"
    )
}

fn two_crates() -> (Folder, Scene, [EntityId; 2]) {
    let (folder, mut scene) = (Folder::new(), Scene::new());
    let path = folder.write("Crate.hazel", crate_file("#ff0000", 1.0, ""));
    let crates = [3.0, 5.0].map(|x| scene.place_prefab(&path, [x, 0.0, 0.0]).unwrap());
    (folder, scene, crates)
}

fn color(scene: &Scene, entity: EntityId) -> Color {
    scene.get::<SpriteComponent>(entity).unwrap().color
}

fn parts(scene: &Scene, root: EntityId) -> Vec<String> {
    scene.children(root).map(|part| scene.tag(part)).collect()
}

#[test]
fn overrides_and_deletions_stay_while_the_rest_follows_the_file() {
    let (folder, mut scene, [first, second]) = two_crates();
    assert_eq!((scene.entities().len(), scene.primary_camera().is_none()), (4, true));
    scene.get_mut::<SpriteComponent>(first).unwrap().color = Color::GREEN;
    let lid = scene.children(first).next().unwrap();
    scene.despawn(lid);
    let other_lid = scene.children(second).next().unwrap();
    assert!(scene.prefab_overrides(first).contains(&"SpriteRendererComponent/Color".into()));
    scene.save(folder.path("Level.hazel")).unwrap();

    let handle = "  - {Entity: 4, Parent: 2, TagComponent: {Tag: Handle}}";
    folder.write("Crate.hazel", crate_file("#0000ff", 2.0, handle));
    let mut scene = Scene::load(folder.path("Level.hazel")).unwrap();
    let colors = [first, second, other_lid].map(|entity| color(&scene, entity));
    assert_eq!(colors, [Color::GREEN, Color::BLUE, Color::BLUE]);
    let placed = scene.read::<Transform>(first).unwrap();
    assert_eq!((placed.translation.x, placed.scale.x), (3.0, 2.0));
    assert_eq!([first, second].map(|root| parts(&scene, root).join(" ")), ["Handle", "Lid Handle"]);

    scene.revert_prefab(first);
    assert_eq!((color(&scene, first), parts(&scene, first).len()), (Color::BLUE, 2));
    assert_eq!(scene.get::<Transform>(first).unwrap().translation.x, 3.0);
}

#[test]
fn an_open_scene_follows_a_prefab_that_is_saved_unless_it_was_unpacked() {
    let (folder, mut scene, [following, unpacked]) = two_crates();
    scene.unpack_prefab(unpacked);
    scene.submit(&mut Frame::new());
    folder.write("Crate.hazel", crate_file("#0000ff", 2.25, ""));
    let start = Instant::now();
    while color(&scene, following) == Color::RED && start.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(10));
        scene.submit(&mut Frame::new());
    }
    assert_eq!([following, unpacked].map(|it| color(&scene, it)), [Color::BLUE, Color::RED]);
}

#[test]
fn saving_while_a_prefab_is_missing_loses_no_override() {
    let (folder, mut scene, [first, _]) = two_crates();
    let (lid, level) = (scene.children(first).next().unwrap(), folder.path("Level.hazel"));
    scene.get_mut::<SpriteComponent>(lid).unwrap().color = Color::GREEN;
    scene.save(&level).unwrap();

    std::fs::remove_file(folder.path("Crate.hazel")).unwrap();
    let mut without = Scene::load(&level).unwrap();
    assert!(without.take_warnings().concat().contains("Crate.hazel"));
    without.save(&level).unwrap();

    folder.write("Crate.hazel", crate_file("#0000ff", 1.0, ""));
    let scene = Scene::load(&level).unwrap();
    assert_eq!([first, lid].map(|it| color(&scene, it)), [Color::BLUE, Color::GREEN]);
    assert_eq!(scene.entities().len(), 4);
}

#[test]
fn prefabs_nest_and_one_that_holds_itself_is_a_warning() {
    let folder = Folder::new();
    let holding = |path: &str| {
        format!(
            "Scene: S\nEntities: [{{Entity: 1, TagComponent: {{Tag: Holder}}}}, \
             {{Entity: 2, Parent: 1, PrefabComponent: {{Path: {path}}}}}]"
        )
    };
    folder.write("Crate.hazel", crate_file("#ff0000", 1.0, ""));
    folder.write("Cart.hazel", holding("Crate.hazel"));
    let scene = Scene::load(folder.write("Level.hazel", holding("Cart.hazel"))).unwrap();
    let tags: Vec<_> = scene.tree(None).iter().map(|(entity, _)| scene.tag(*entity)).collect();
    assert_eq!(tags, ["Holder", "Holder", "Crate", "Lid"]);

    let mut endless = Scene::load(folder.write("Loop.hazel", holding("Loop.hazel"))).unwrap();
    assert!(endless.take_warnings().concat().contains("Loop.hazel"));
}
