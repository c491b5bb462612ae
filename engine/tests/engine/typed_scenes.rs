//! Scenes that were typed by hand: each mistake is read as it was meant, or gives a warning with
//! its line.

use filbert::prelude::*;

use crate::support::*;

fn load(text: &str) -> Scene {
    Scene::load(Folder::new().write("a.hazel", text)).unwrap()
}

const CAMERA: &str = "{TransformComponent: {Translation: [0, 0, 5]}, CameraComponent: {}}";

#[test]
fn a_mistake_is_warned_of_with_its_line_and_the_likely_fix() {
    let mistakes = [
        ("{SpriteRendererComponent: {Colour: [1, 0, 0, 1]}}", "`Color`"),
        ("{TransformComponent: {translation: [1, 0, 0]}}", "`Translation`"),
        ("{SpriteComponent: {}}", "`SpriteRendererComponent`"),
        ("{Position: [1, 0, 0]}", "`Translation`, under `TransformComponent`"),
        ("{SpriteRendererComponent: {Color: [255, 51, 0, 255]}}", "[1.0, 0.2, 0.0, 1.0]"),
        ("{CameraComponent: {Primary: false, Camera: {PerspectiveFOV: 90}}}", "1.57"),
        ("{TransformComponent: {Rotation: [0, 90, 0]}}", "radians"),
        ("{SpriteRendererComponent: {Color: [1, 1, 1, 0]}}", "alpha of 0"),
        ("{TransformComponent: {Scale: [0, 0, 0]}}", "nothing to see"),
    ];
    for (entity, fix) in mistakes {
        let warnings = load(&format!("Scene: A\nEntities:\n  - {entity}\n")).take_warnings();
        let is_right = |only: &String| only.contains("a.hazel:3:") && only.contains(fix);
        assert!(matches!(&warnings[..], [only] if is_right(only)), "{entity}: {warnings:?}");
    }
}

#[test]
fn a_blank_picture_is_explained() {
    let behind = "{TransformComponent: {Translation: [0, 0, 9]}, SpriteRendererComponent: {}}";
    let with_planes =
        |keys| format!("Entities: [{{CameraComponent: {{Camera: {{{keys}}}}}}}, {behind}]");
    let blanks = [
        (format!("Entities: [{CAMERA}, {behind}]"), "nothing is in its view"),
        (format!("Entities: [{CAMERA}, {{MeshComponent: {{}}}}]"), "no light"),
        ("Entities: [{CameraComponent: {}}, {MeshComponent: {}}]".into(), "inside a mesh"),
        (
            with_planes("ProjectionType: 0, PerspectiveNear: 9, PerspectiveFar: 2"),
            "`PerspectiveFar`",
        ),
        (
            with_planes("ProjectionType: 1, OrthographicNear: 9, OrthographicFar: 2"),
            "`OrthographicFar`",
        ),
    ];
    for (text, cause) in blanks {
        let warnings = load(&text).take_warnings();
        assert!(matches!(&warnings[..], [only] if only.contains(cause)), "{text}: {warnings:?}");
    }
    let visible = format!("Entities: [{CAMERA}, {{SpriteRendererComponent: {{}}}}]");
    assert_eq!(load(&visible).take_warnings(), [""; 0]);
}

#[test]
fn hex_colours_and_merge_keys_are_read_as_meant() {
    let mut scene = load(
        "Entities:
  - Entity: 1
    SpriteRendererComponent: &base
      Color: #ff8000
      TilingFactor: 3
  - Entity: 2
    SpriteRendererComponent: {<<: *base, TilingFactor: 4}",
    );
    let sprite = scene.get::<SpriteComponent>(EntityId(2)).unwrap().clone();
    assert_eq!((sprite.color, sprite.tiling_factor), (Color::hex(0xff8000), 4.0));
    assert_eq!(scene.take_warnings(), [""; 0]);
}

#[test]
fn a_real_replacement_character_is_only_text() {
    let folder = Folder::new();
    let path = folder.write("a.hazel", "Scene: a\u{fffd}b");
    let mut scene = Scene::load(&path).unwrap();
    assert_eq!(scene.take_warnings(), [""; 0]);
    scene.save(&path).unwrap();
}

#[test]
fn a_whole_path_from_windows_is_found_beside_the_scene() {
    let folder = Folder::new();
    folder.write_png("Tex/a.png", Color::RED);
    let text =
        r"Entities: [{SpriteRendererComponent: {TexturePath: 'C:\Users\me\proj\Tex\a.png'}}]";
    assert_eq!(Scene::load(folder.write("a.hazel", text)).unwrap().take_warnings(), [""; 0]);
}
