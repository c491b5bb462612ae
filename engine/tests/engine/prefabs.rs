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

fn holding(path: &str) -> String {
    format!(
        "Scene: S\nEntities: [{{Entity: 1, TagComponent: {{Tag: Holder}}}}, \
         {{Entity: 2, Parent: 1, PrefabComponent: {{Path: {path}}}}}]"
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
fn saving_while_a_prefab_or_one_inside_it_is_missing_loses_no_override() {
    for placed in ["Crate.hazel", "Cart.hazel"] {
        let (folder, mut scene) = (Folder::new(), Scene::new());
        folder.write("Crate.hazel", crate_file("#ff0000", 1.0, ""));
        folder.write("Cart.hazel", holding("Crate.hazel"));
        scene.place_prefab(folder.path(placed), [0.0; 3]).unwrap();
        let (lid, level) = (scene.find("Lid").unwrap(), folder.path("Level.hazel"));
        scene.get_mut::<SpriteComponent>(lid).unwrap().color = Color::GREEN;
        scene.save(&level).unwrap();

        std::fs::remove_file(folder.path("Crate.hazel")).unwrap();
        let mut without = Scene::load(&level).unwrap();
        assert!(without.take_warnings().concat().contains("Crate.hazel"));
        without.save(&level).unwrap();

        folder.write("Crate.hazel", crate_file("#0000ff", 1.0, ""));
        let scene = Scene::load(&level).unwrap();
        let colors = [scene.parent(lid).unwrap(), lid].map(|it| color(&scene, it));
        assert_eq!(colors, [Color::BLUE, Color::GREEN]);
    }
}

#[test]
fn overrides_stay_with_their_entity_when_the_file_gets_another_root() {
    let (folder, mut scene, [first, _]) = two_crates();
    scene.get_mut::<SpriteComponent>(first).unwrap().color = Color::GREEN;
    for (beside, count) in [("  - {Entity: 4, TagComponent: {Tag: Sign}}", 8), ("", 4)] {
        scene.save(folder.path("Level.hazel")).unwrap();
        folder.write("Crate.hazel", crate_file("#0000ff", 1.0, beside));
        scene = Scene::load(folder.path("Level.hazel")).unwrap();
        let crates = scene.find_all("Lid").map(|lid| scene.parent(lid).unwrap());
        let seen: Vec<_> = crates.map(|it| (scene.pose_2d(it).0.x, color(&scene, it))).collect();
        assert_eq!(seen, [(3.0, Color::GREEN), (5.0, Color::BLUE)]);
        assert_eq!(scene.entities().len(), count);
    }
}

#[test]
fn prefabs_nest_and_one_that_holds_itself_is_a_warning() {
    let folder = Folder::new();
    folder.write("Crate.hazel", crate_file("#ff0000", 1.0, ""));
    folder.write("Cart.hazel", holding("Crate.hazel"));
    let scene = Scene::load(folder.write("Level.hazel", holding("Cart.hazel"))).unwrap();
    let tags: Vec<_> = scene.tree(None).iter().map(|(entity, _)| scene.tag(*entity)).collect();
    assert_eq!(tags, ["Holder", "Holder", "Crate", "Lid"]);

    let mut endless = Scene::load(folder.write("Loop.hazel", holding("Loop.hazel"))).unwrap();
    assert!(endless.take_warnings().concat().contains("Loop.hazel"));
}
