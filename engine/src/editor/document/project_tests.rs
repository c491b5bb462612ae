//! Tests of a document that is in a project.

use std::fs;
use std::path::Path;

use super::*;

/// Creates a project in `top/Game`, and opens its start scene.
fn open_project(top: &Path) -> Document {
    fs::create_dir(top.join("Game")).unwrap();
    let project = Project::create(top.join("Game/Game.hproj"), &Scene::new()).unwrap();
    Document::new(Scene::load(project.path()).unwrap())
}

fn save(document: &mut Document) {
    document.save_as(document.path.clone().unwrap()).unwrap();
}

#[test]
fn an_asset_directory_is_checked_keeps_the_start_scene_and_is_undone() {
    let top = tempfile::tempdir().unwrap();
    let mut document = open_project(top.path());
    for (typed, cause) in [
        ("Asets", "no folder"),
        ("..", "outside"),
        ("//host/share", "outside"),
        ("Assets/Scripts", "scene is not in"),
    ] {
        assert!(document.set_asset_directory(typed).unwrap_err().contains(cause), "{typed}");
    }
    assert!(document.set_start_scene("Nowhere.hazel").is_err() && !document.has_unsaved_changes());

    let names = |document: &Document| {
        let project = document.project().unwrap();
        format!("{} {}", project.asset_directory, project.start_scene)
    };
    document.set_asset_directory(r" Assets\Scenes\ ").unwrap();
    save(&mut document);
    assert_eq!(names(&document), "Assets/Scenes Main.hazel");
    assert!(Scene::load(top.path().join("Game/Game.hproj")).is_ok());
    document.undo();
    assert!(names(&document) == "Assets Scenes/Main.hazel" && document.has_unsaved_changes());
    document.redo();
    assert!(names(&document) == "Assets/Scenes Main.hazel" && !document.has_unsaved_changes());
}

#[test]
fn assets_from_outside_are_copied_in_with_their_parts_and_replace_nothing() {
    let top = tempfile::tempdir().unwrap();
    let (mut document, outside) = (open_project(top.path()), |name: &str| top.path().join(name));
    for (folder, color) in [("red", Color::RED), ("blue", Color::BLUE)] {
        fs::create_dir(outside(folder)).unwrap();
        Image::from_fn(1, 1, |_, _| color).save_png(outside(folder).join("a.png")).unwrap();
    }
    let triangle = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    fs::write(outside("red/a.obj"), triangle).unwrap();
    fs::write(outside("red/a.mtl"), "newmtl m\nmap_Kd ../blue/a.png\n").unwrap();
    for name in ["red/a.png", "blue/a.png"] {
        document.create(|scene| {
            let entity = scene.spawn(name, Transform::default());
            scene.add::<SpriteComponent>(entity, |sprite| sprite.texture = Some(outside(name)));
            Some(entity)
        });
    }
    let model = Model::load(outside("red/a.obj")).unwrap();
    document.create(|scene| Some(scene.import_model(outside("red/a.obj"), model)));
    save(&mut document);

    for folder in ["red", "blue"] {
        fs::remove_dir_all(outside(folder)).unwrap();
    }
    fs::rename(outside("Game"), outside("Moved")).unwrap();
    let mut moved = Scene::load(outside("Moved/Game.hproj")).unwrap();
    moved.submit(&mut Frame::new());
    assert_eq!(moved.take_warnings(), [""; 0]);
    for (name, color) in [("red/a.png", Color::RED), ("blue/a.png", Color::BLUE)] {
        let sprite = moved.get::<SpriteComponent>(moved.find(name).unwrap()).unwrap().clone();
        assert_eq!(Image::load(sprite.texture.unwrap()).unwrap().pixel(0, 0), color.to_rgba8());
    }
}

#[test]
fn what_is_cut_and_pasted_is_still_what_others_name() {
    let top = tempfile::tempdir().unwrap();
    let mut document = open_project(top.path());
    document.create(|scene| Some(scene.spawn("Door", Transform::default())));
    let (door, text) = (document.selection().unwrap(), document.copy_selection().unwrap());
    document.delete(door);
    document.finish_step();
    document.paste(&text);
    assert_eq!((document.selection(), document.scene().find("Door")), (Some(door), Some(door)));
    document.paste(&text);
    assert_eq!(document.scene().entities().len(), 2);
}

#[test]
fn a_reload_from_disk_is_one_more_step_to_undo() {
    let top = tempfile::tempdir().unwrap();
    let mut document = open_project(top.path());
    document.create(|scene| Some(scene.spawn("Mine", Transform::default())));
    save(&mut document);
    let theirs = "Entities: [{Entity: 5, TagComponent: {Tag: Theirs}}]";
    fs::write(document.path.as_ref().unwrap(), theirs).unwrap();
    document.reload(&Game::new()).unwrap();

    let has =
        |document: &Document| ["Mine", "Theirs"].map(|tag| document.scene().find(tag).is_some());
    assert_eq!((has(&document), document.has_unsaved_changes()), ([false, true], false));
    document.undo();
    assert_eq!((has(&document), document.has_unsaved_changes()), ([true, false], true));
    document.undo();
    assert_eq!(has(&document), [false, false]);
}

/// A project whose open scene has a sprite, and whose other scene and script name the same image.
fn with_an_image(top: &Path) -> (Document, EntityId) {
    let mut document = open_project(top);
    let assets = document.asset_folder();
    fs::create_dir_all(assets.join("Art")).unwrap();
    Image::placeholder().save_png(assets.join("Art/hero.png")).unwrap();
    let other = "Scene: Other\n# Mine\nEntities:\n  - Entity: 1\n    SpriteRendererComponent: {TexturePath: Art/hero.png}\n";
    fs::write(assets.join("Scenes/Other.hazel"), other).unwrap();
    fs::write(assets.join("Scripts/A.rhai"), "let Look = \"Art/hero.png\"; // Art").unwrap();

    let hero = document.scene_to_draw().spawn("Hero", Transform::default());
    let texture = Some(assets.join("Art/hero.png"));
    document.edit(hero).add::<SpriteComponent>(hero, |sprite| sprite.texture = texture);
    save(&mut document);
    (document, hero)
}

#[test]
fn every_reference_follows_a_renamed_folder_and_comes_back_with_undo() {
    let top = tempfile::tempdir().unwrap();
    let (mut document, hero) = with_an_image(top.path());
    let assets = document.asset_folder();
    let check = |document: &Document, folder: &str| {
        let image = assets.join(folder).join("hero.png").canonicalize().unwrap();
        let other = Scene::load(assets.join("Scenes/Other.hazel")).unwrap();
        let saved = Scene::load(assets.join("Scenes/Main.hazel")).unwrap();
        for (scene, entity) in [(document.scene(), hero), (&saved, hero), (&other, EntityId(1))] {
            let named = scene.read::<SpriteComponent>(entity).unwrap().texture.unwrap();
            assert_eq!(named.canonicalize().unwrap(), image);
        }
        let script = fs::read_to_string(assets.join("Scripts/A.rhai")).unwrap();
        assert_eq!(script, format!("let Look = \"{folder}/hero.png\"; // Art"));
        assert!(fs::read_to_string(assets.join("Scenes/Other.hazel")).unwrap().contains("# Mine"));
    };
    document.move_file(&assets.join("Art"), &assets.join("Mes images")).unwrap();
    check(&document, "Mes images");
    document.undo();
    check(&document, "Art");
}

#[test]
fn a_delete_is_undone_and_a_move_replaces_nothing() {
    let top = tempfile::tempdir().unwrap();
    let (mut document, _) = with_an_image(top.path());
    let [image, script] =
        ["Art/hero.png", "Scripts/A.rhai"].map(|it| document.asset_folder().join(it));
    let before = fs::read(&image).unwrap();
    assert!(document.move_file(&script, &image).is_err() && script.exists());
    document.delete_file(&image).unwrap();
    assert!(!image.exists());
    document.undo();
    assert_eq!(fs::read(&image).unwrap(), before);
}

#[test]
fn making_and_unpacking_a_prefab_keep_the_entity_and_are_undone() {
    let top = tempfile::tempdir().unwrap();
    let (mut document, hero) = with_an_image(top.path());
    let is_instance = |document: &Document| document.scene().prefab_root(hero) == Some(hero);
    document.make_prefab(hero).unwrap();
    document.finish_step();
    assert!(is_instance(&document) && document.asset_folder().join("Prefabs/Hero.hazel").exists());
    document.unpack_prefab(hero);
    assert!(!is_instance(&document));
    document.undo();
    assert!(is_instance(&document));
    document.undo();
    assert!(!is_instance(&document) && document.scene().get::<SpriteComponent>(hero).is_some());
}
