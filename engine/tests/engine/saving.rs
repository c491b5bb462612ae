//! Saving loses nothing: not comments, not the names of files, and not the file that was there.

use std::fs;
use std::path::Path;

use filbert::prelude::*;
use proptest::prelude::*;

use crate::support::*;

fn saved_again(path: &Path) -> String {
    Scene::load(path).unwrap().save(path).unwrap();
    fs::read_to_string(path).unwrap()
}

fn sprite_of(texture: &str) -> String {
    format!("Entities: [{{Entity: 1, SpriteRendererComponent: {{TexturePath: {texture}}}}}]")
}

#[test]
fn comments_stay_beside_what_they_stood_beside() {
    let folder = Folder::new();
    let text = "# The first level
Scene: One # for now
Entities:
  # The hero
  - Entity: 1
    TransformComponent:
      # On the ledge
      Translation: [1, 2, 3] # metres
    Mine: 'a # b' # kept
# The end
";
    let path = folder.write("a.hazel", text);
    let mut scene = Scene::load(&path).unwrap();
    scene.get_mut::<Transform>(EntityId(1)).unwrap().translation.x = 9.0;
    scene.save(&path).unwrap();
    let saved = fs::read_to_string(&path).unwrap();
    for part in [
        "# The first level\nScene: One # for now\n",
        "  # The hero\n  - Entity: 1\n",
        "      # On the ledge\n      Translation: [9, 2, 3] # metres\n",
        "Mine: \"a # b\" # kept\n",
        "# The end\n",
    ] {
        assert!(saved.contains(part), "{part:?} is not in\n{saved}");
    }
    assert_eq!(saved_again(&path), saved);
}

#[test]
fn a_file_that_is_not_utf_8_is_left_alone() {
    let (folder, bytes) = (Folder::new(), b"Scene: Caf\xe9\n");
    let path = folder.write("a.hazel", bytes);
    assert_fails(Scene::load(&path).unwrap().save(&path), &["a.hazel", "not UTF-8"]);
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn yaml_tags_keep_their_spelling() {
    let folder = Folder::new();
    let lines = "A: !<tag:x.org,2000:a> x\nB: !a%20b x\nC: !!str 5\n";
    let saved = saved_again(&folder.write("a.hazel", format!("Scene: A\n{lines}")));
    assert!(saved.ends_with(lines), "{saved}");
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::new();
    let path = folder.write("a.hazel", "Scene: Old");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_fails(Scene::new().save(&path), &["read-only"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "Scene: Old");
}

#[cfg(unix)]
#[test]
fn links_are_kept_and_so_are_the_names_that_lead_through_them() {
    use std::os::unix::fs::symlink;

    let folder = Folder::new();
    folder.write_png("store/t.png", Color::RED);
    let scene = folder.write("game/a.hazel", sprite_of("tex/t.png"));
    symlink("../store", folder.path("game/tex")).unwrap();
    symlink("game/a.hazel", folder.path("link.hazel")).unwrap();
    for path in [scene, folder.path("link.hazel")] {
        assert!(saved_again(&path).contains("TexturePath: tex/t.png\n"));
    }

    symlink("game/later.hazel", folder.path("dangling.hazel")).unwrap();
    Scene::new().save(folder.path("dangling.hazel")).unwrap();
    assert!(folder.path("game/later.hazel").is_file());
    assert!(folder.path("dangling.hazel").is_symlink() && folder.path("link.hazel").is_symlink());
}

#[test]
fn a_missing_asset_is_not_taken_for_a_file_in_the_working_folder() {
    assert!(Path::new("Cargo.toml").is_file());
    let folder = Folder::new();
    let saved = saved_again(&folder.write("a.hazel", sprite_of("Cargo.toml")));
    assert!(saved.contains("TexturePath: Cargo.toml\n"), "{saved}");
}

#[test]
fn inside_a_project_of_the_series_new_paths_and_cameras_follow_its_rules() {
    let folder = Folder::new();
    folder.write("Game.hproj", "Project: {AssetDirectory: Assets}");
    let texture = folder.write_png("Assets/Textures/new.png", Color::RED);
    let mut scene = Scene::new();
    let entity = scene.spawn("Both", Transform::default());
    scene.add::<SpriteComponent>(entity, |sprite| sprite.texture = Some(texture));
    scene.add::<CameraComponent>(entity, |_| {});
    let saved = scene.to_yaml(folder.write("Assets/Scenes/a.hazel", ""));
    for part in ["TexturePath: Textures/new.png\n", "FixedAspectRatio: false\n"] {
        assert!(saved.contains(part), "{saved}");
    }
}

#[test]
fn the_last_primary_camera_wins_in_the_series_files_even_once_we_have_saved_them() {
    let folder = Folder::new();
    let camera =
        |x| format!("{{TransformComponent: {{Translation: [{x}, 0, 0]}}, CameraComponent: {{}}}}");
    let cameras = format!("Entities: [{}, {}]", camera(1), camera(2));
    for (version, x) in [("", 2.0), ("Version: 1\n", 1.0)] {
        let path = folder.write("a.hazel", format!("{version}{cameras}"));
        for _ in 0..2 {
            assert_eq!(Scene::load(&path).unwrap().primary_camera().unwrap().position().x, x);
            saved_again(&path);
        }
    }
}

#[test]
fn two_copies_of_a_scene_give_their_new_entities_different_ids() {
    let folder = Folder::new();
    let path = folder.write("a.hazel", "Scene: A");
    let [mine, yours] =
        [(); 2].map(|()| Scene::load(&path).unwrap().spawn("", Transform::default()));
    assert_ne!(mine, yours);
}

#[test]
fn a_users_own_component_survives_restoring_deleting_and_duplicating() {
    #[derive(Clone, Debug, PartialEq)]
    struct Health(u32);

    let mut scene = Scene::new();
    let entity = scene.spawn("Hero", Transform::default());
    scene.insert(entity, Health(7));
    let snapshot = scene.snapshot(entity);
    scene.restore(entity, snapshot.as_ref());
    scene.despawn(entity);
    scene.restore(entity, snapshot.as_ref());
    scene.duplicate(entity);
    assert!(scene.take_warnings()[0].contains("allow_cloning"));

    scene.allow_cloning::<Health>();
    let copy = scene.duplicate(entity).unwrap();
    for entity in [entity, copy] {
        assert_eq!(*scene.get::<Health>(entity).unwrap(), Health(7));
    }
}

#[test]
fn a_users_own_component_that_came_with_a_prefab_is_copied_like_any_other() {
    #[derive(Clone, Debug, PartialEq)]
    struct Health(u32);

    let mut prefab = Scene::new();
    prefab.allow_cloning::<Health>();
    let hero = prefab.spawn("Hero", Transform::default());
    prefab.insert(hero, Health(7));
    let mut scene = Scene::new();
    let added = scene.add_copy_of(&prefab)[0];
    let duplicate = scene.duplicate(added).unwrap();
    let copy = scene.copy();
    for entity in [added, duplicate] {
        assert_eq!(*copy.get::<Health>(entity).unwrap(), Health(7));
    }
}

/// YAML in flow style, with tags, quotes and comments.
fn any_yaml() -> impl Strategy<Value = String> {
    let tag = "(|!a |!!str |!<tag:x\\.org,2000:a> |!a%20b |!%C3%A9 |! )";
    let text =
        r#"([a-c0-9é~][a-c0-9.é-]{0,4}|'[ a#:é|>&*"\\-]{0,5}'|"(\\n|\\t|\\0|\\u2028| |#|a){0,4}")"#;
    let scalar = (tag, text).prop_map(|(tag, text)| tag + text.as_str());
    scalar.prop_recursive(3, 16, 3, move |inner| {
        let item = (inner, "(| # a note\n  |\n  # é: \\[x\n  )")
            .prop_map(|(item, note)| item + note.as_str());
        (tag, prop::collection::vec(item, 0..3), any::<bool>()).prop_map(|(tag, items, is_map)| {
            if !is_map {
                return format!("{tag}[{}]", items.join(", "));
            }
            let pairs = items.iter().enumerate().map(|(index, item)| format!("k{index}: {item}"));
            format!("{tag}{{{}}}", pairs.collect::<Vec<_>>().join(", "))
        })
    })
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn whatever_is_saved_reads_back_the_same_with_all_its_comments(value in any_yaml()) {
        let folder = Folder::new();
        let text = format!("Top: {value}\nEntities:\n- Entity: 1\n  Mine: {}\n", value.replace('\n', "\n  "));
        let path = folder.write("a.hazel", &text);
        let saved = saved_again(&path);
        for note in ["# a note", "# é: [x"] {
            prop_assert_eq!(saved.matches(note).count(), text.matches(note).count(), "{}", saved);
        }
        prop_assert_eq!(saved_again(&path), saved);
    }
}
