//! Scene files: the series' own, ours, and what must survive a save.

use std::f32::consts::FRAC_PI_2;

use filbert::prelude::*;
use proptest::prelude::*;

use crate::support::*;

/// A scene as Hazel wrote one before it had real ids, so that every entity has the same.
const HAZEL: &str = "\
Scene: Untitled
Entities:
  - Entity: 12837192831273
    TagComponent:
      Tag: Camera
    CameraComponent:
      Camera:
        ProjectionType: 1
        OrthographicSize: 4
      Primary: true
      FixedAspectRatio: false
  - Entity: 12837192831273
    TagComponent:
      Tag: Square
    TransformComponent:
      Translation: [1, 1, 0]
      Rotation: [0, 3.14159274, 0]
    SpriteRendererComponent:
      Color: [0.2, 0.4, 0.8, 1]
    Rigidbody2DComponent:
      BodyType: Dynamic
    ScriptComponent:
      ScriptFields:
        - Name: Speed
          Data: 5.00000001e-06
  - Entity: 12837192831273
    TagComponent:
      Tag: Logo
    TransformComponent:
      Translation: [-1, -1, 0]
    SpriteRendererComponent:
      TexturePath: Textures\\Logo.png
";

fn load(text: &str) -> Result<Scene, AssetError> {
    Scene::load(Folder::new().write("scene.hazel", text))
}

fn render(scene: &mut Scene) -> Image {
    let gl = Gl::new();
    let (target, mut frame) = (gl.screen(32, 32), Frame::new());
    scene.submit(&mut frame);
    SceneRenderer::new(&gl, RenderSettings::default()).unwrap().render(&frame, &target).unwrap();
    target.read_image().unwrap()
}

/// `version-1.hazel` is what release 0.1 wrote. That file must never be changed or written again.
#[test]
fn a_version_1_scene_opens_whole() {
    let path = data("version-1.hazel");
    let mut scene = Scene::load(&path).unwrap();
    // The one key that has been added, for the series' own reader.
    let saved = scene.to_yaml(&path).replace("      FixedAspectRatio: false\n", "");
    assert_eq!(saved, std::fs::read_to_string(&path).unwrap());
    assert!(scene.entities().all(|entity| scene.unknown_keys(entity).is_empty()));
    assert!(matches!(&scene.take_warnings()[..], [font] if font.contains("not shipped.ttf")));

    assert_eq!(
        (scene.settings.look.tone_mapping, scene.settings.sky),
        (ToneMapping::Aces, SkyMode::Visible)
    );
    assert_eq!(
        scene.primary_camera().unwrap().projection,
        Projection::Perspective { fov_y: 0.8, near: 0.1, far: 200.0 }
    );
    assert_eq!(
        (scene.tag(EntityId(u64::MAX)), scene.parent(EntityId(3))),
        ("Camera".into(), Some(EntityId(2)))
    );
    assert_eq!(scene.get::<MeshComponent>(EntityId(2)).unwrap().roughness, Some(0.75));
    assert_eq!(scene.get::<SpriteComponent>(EntityId(4)).unwrap().borders, [1.0, 0.5, 0.25, 0.0]);
    assert_eq!(scene.get::<TextComponent>(EntityId(4)).unwrap().text, "Grüße:\n\"1e3\"");
    assert_eq!(scene.get::<SpotLightComponent>(EntityId(5)).unwrap().outer_angle, 0.75);
}

#[test]
fn a_project_of_the_series_opens_with_its_colours_as_authored() {
    let folder = Folder::new();
    folder.write("Assets/Scenes/Start.hazel", HAZEL);
    folder.write_png("Assets/Textures/Logo.png", Color::hex(0xe07020));
    let project = "Project:\n  StartScene: \"Scenes\\\\Start.hazel\"\n  AssetDirectory: Assets\n";
    let mut scene = Scene::load(folder.write("Game.hproj", project)).unwrap();
    assert_eq!((scene.take_warnings(), scene.entities().len()), (vec![], 3));

    let picture = render(&mut scene);
    assert_pixel(picture.pixel(24, 8), [51, 102, 204, 255]);
    assert_pixel(picture.pixel(8, 24), [0xe0, 0x70, 0x20, 255]);
    assert_pixel(picture.pixel(19, 8), [26, 26, 26, 255]);

    assert!(
        scene.to_yaml(folder.path("Assets/Scenes/Start.hazel")).contains(r"Textures\\Logo.png")
    );
    assert!(
        scene.to_yaml(folder.path("Moved.hazel")).contains("TexturePath: Assets/Textures/Logo.png")
    );
}

#[test]
fn saving_keeps_what_is_unknown_or_missing_and_is_stable() {
    let folder = Folder::new();
    let text = format!(
        "{HAZEL}    MeshComponent: {{ModelPath: 'gone.obj'}}\nGravity: [0, -9.80]\nNote: '5'\n"
    );
    let mut scene = Scene::load(folder.write("in.hazel", text)).unwrap();
    let warnings = scene.take_warnings().join("\n");
    assert!(warnings.contains("Logo.png") && warnings.contains("gone.obj"));
    assert!(
        render(&mut scene)
            .pixels()
            .chunks(4)
            .any(|pixel| pixel[0] > 100 && pixel[1] < 60 && pixel[2] > 100)
    );

    let saved = folder.path("out.hazel");
    scene.save(&saved).unwrap();
    let first = std::fs::read_to_string(&saved).unwrap();
    let kept = [
        "      Primary: true\n      FixedAspectRatio: false\n",
        "    Rigidbody2DComponent:\n      BodyType: Dynamic\n",
        "        - Name: Speed\n          Data: 5.00000001e-06\n",
        "TexturePath: \"Textures\\\\Logo.png\"\n",
        "ModelPath: gone.obj\n",
        "Gravity: [0, -9.80]\nNote: \"5\"\n",
        "ToneMapping: None\n",
    ];
    for text in kept {
        assert!(first.contains(text), "{text:?} is not in\n{first}");
    }
    assert_eq!(Scene::load(&saved).unwrap().to_yaml(&saved), first);
}

#[test]
fn a_byte_order_mark_crlf_and_trailing_spaces_change_nothing() {
    let untidy = format!("\u{feff}{}", HAZEL.replace('\n', "  \r\n"));
    assert_eq!(load(&untidy).unwrap().to_yaml("a.hazel"), load(HAZEL).unwrap().to_yaml("a.hazel"));
}

#[test]
fn a_missing_file_is_not_swapped_for_its_namesake_and_is_tried_again_when_named_again() {
    let folder = Folder::new();
    folder.write_png("Logo.png", Color::RED);
    let path = folder.write("Scenes/a.hazel", HAZEL);
    let mut scene = Scene::load(&path).unwrap();
    assert!(scene.take_warnings()[0].contains("Logo.png"));
    assert!(scene.to_yaml(&path).contains(r#"TexturePath: "Textures\\Logo.png""#));

    let (logo, late) = (scene.find("Logo").unwrap(), folder.path("late.png"));
    let mut show = |texture: Option<&std::path::Path>| {
        scene.get_mut::<SpriteComponent>(logo).unwrap().texture = texture.map(Into::into);
        render(&mut scene).pixel(8, 24)
    };
    assert_ne!(show(Some(&late)), [0, 255, 0, 255]);
    folder.write_png("late.png", Color::GREEN);
    assert_eq!([show(None), show(Some(&late))], [[255; 4], [0, 255, 0, 255]]);
}

#[test]
fn parts_are_found_by_name_after_their_model_has_changed() {
    let folder = Folder::new();
    let export = |parts: &[(&str, u8)]| {
        let part = |(name, x): &(&str, u8)| {
            format!("o {name}\nv {x} 0 0\nv {x} 1 0\nv {x} 0 1\nf -3 -2 -1\n")
        };
        folder.write("model.obj", parts.iter().map(part).collect::<String>())
    };
    Scene::load(export(&[("Left", 1), ("Right", 2)]))
        .unwrap()
        .save(folder.path("a.hazel"))
        .unwrap();
    export(&[("Added", 3), ("Other", 4), ("Right", 2)]);

    let mut scene = Scene::load(folder.path("a.hazel")).unwrap();
    assert_eq!(scene.bounds(scene.find("Right")).min.x, 2.0);
    assert!(matches!(&scene.take_warnings()[..], [only] if only.contains("named `Left`")));
}

#[test]
fn text_that_is_not_utf_8_is_a_warning_with_its_line() {
    let mut scene =
        Scene::load(Folder::new().write("a.hazel", b"Entities:\nScene: caf\xe9\n")).unwrap();
    assert!(scene.take_warnings()[0].contains("a.hazel:2: this is not UTF-8"));
}

#[test]
fn signs_that_were_text_between_brackets_stay_text_on_a_line() {
    let saved = load("{Scene: A, Signs: [-, '>x', {a: -}], --- c: d}").unwrap().to_yaml("a.hazel");
    assert!(saved.contains("  - \"-\"\n  - \">x\"\n  - a: \"-\"\n\"--- c\": d\n"), "{saved}");
    assert_eq!(load(&saved).unwrap().to_yaml("a.hazel"), saved);
}

#[test]
fn a_tag_stays_text() {
    for (tag, written) in
        [("null", "\"null\""), ("1e3", "\"1e3\""), ("a: b # c", "\"a: b # c\""), ("", "\"\"")]
    {
        let mut scene = Scene::new();
        let entity = scene.spawn(tag, Transform::default());
        let text = scene.to_yaml("a.hazel");
        assert!(text.contains(&format!("Tag: {written}\n")));
        assert_eq!(load(&text).unwrap().tag(entity), tag);
    }
    // The series writes these without quotes.
    for tag in ["null", "1e3", "007", ""] {
        let scene =
            load(&format!("Entities:\n  - Entity: 1\n    TagComponent:\n      Tag: {tag}\n"))
                .unwrap();
        assert_eq!(scene.tag(EntityId(1)), tag);
    }
}

#[test]
fn a_bad_file_is_an_error_with_its_line_and_cause() {
    assert_fails(load("Scene: A\nVersion: 2\n"), &["scene.hazel:2:", "version 2", "newer"]);
    assert_fails(load("Scene: A\nEntities:\n  - Entity: [1\n"), &["scene.hazel:3:", "unclosed"]);
    assert_fails(load("Entities: [{Entity: 1, Parent: 2}, {Entity: 2, Parent: 1}]"), &["loop"]);
    assert_fails(load("Entities: [{Entity: a-uuid}]\nVersion: 9"), &["version 9"]);
    assert_fails(load("Name: not a scene"), &["not a scene"]);
    assert_fails(
        load(&format!("Scene: A\nDeep: {}{}", "[".repeat(70), "]".repeat(70))),
        &["deeper than 64"],
    );

    let doubling = (1..40).map(|n| format!("k{n}: &a{n} [*a{0}, *a{0}]\n", n - 1));
    assert_fails(load(&format!("Scene: &a0 A\n{}", doubling.collect::<String>())), &["aliases"]);
    let folder = Folder::new();
    std::fs::File::create(folder.path("huge.hazel")).unwrap().set_len((256 << 20) + 1).unwrap();
    assert_fails(Scene::load(folder.path("huge.hazel")), &["256 MiB"]);
}

#[test]
fn a_bad_value_is_a_warning_and_is_kept_until_its_field_is_changed() {
    let cases = [
        (
            "Entities: [{Entity: 1, TransformComponent: {Translation: [1, .nan, 0]}}]",
            "3 finite numbers",
            ".nan",
        ),
        (
            "Entities: [{Entity: 1, TransformComponent: origin}]",
            "keys and values",
            "TransformComponent: origin",
        ),
        (
            "Entities: [{Entity: 1, PointLightComponent: dim}]",
            "keys and values",
            "PointLightComponent: dim",
        ),
        ("Entities: [{Entity: 1, MeshComponent: {Material: red}}]", "`Material`", "Material: red"),
        (
            "Entities: [{Entity: 1, CameraComponent: {Camera: {PerspectiveFar: far}}}]",
            "finite number",
            "PerspectiveFar: far",
        ),
        (
            "Entities: [{Entity: 1, Rigidbody2DComponent: {BodyType: Soft}}]",
            "Kinematic",
            "BodyType: Soft",
        ),
        ("Entities: [{Entity: 1, Parent: mother}]", "`Parent`", "Parent: mother"),
        ("Settings: {Background: blue}", "`Background`", "Background: blue"),
        ("Settings: plain", "keys and values", "Settings: plain"),
    ];
    for (text, cause, kept) in cases {
        let mut scene = load(&format!("Scene: A\n{text}")).unwrap();
        let warnings = scene.take_warnings();
        assert!(
            matches!(&warnings[..], [only] if only.contains(":2:") && only.contains(cause)),
            "{warnings:?}"
        );
        let entity = EntityId(1);
        scene.restore(entity, scene.snapshot(entity).as_ref());
        let saved = scene.to_yaml("a.hazel");
        assert!(saved.contains(kept), "{saved}");
        assert_eq!(load(&saved).unwrap().to_yaml("a.hazel"), saved);
        scene.save(Folder::new().path("a.hazel")).unwrap();

        let parent = scene.spawn("", Transform::default());
        scene.set_parent(entity, Some(parent)).unwrap();
        scene.insert(entity, Transform::at([4.0; 3]));
        scene.insert(entity, PointLightComponent::default());
        scene.add::<MeshComponent>(entity, |mesh| mesh.color = Some(Color::RED));
        scene.add::<CameraComponent>(entity, |camera| camera.perspective_far = 9.0);
        scene.add::<filbert::scene::Rigidbody2DComponent>(entity, |body| {
            body.body_type = filbert::scene::BodyType::Dynamic
        });
        scene.settings.background = Color::RED;
        assert!(!scene.to_yaml("a.hazel").contains(kept), "{kept}");
    }
}

#[test]
fn a_save_that_fails_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.write("taken.hazel/inside", "");
    assert_fails(
        Scene::new().save(folder.path("taken.hazel")),
        &["taken.hazel", "cannot be written"],
    );
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn a_transform_scales_then_turns_about_x_y_and_z_then_moves() {
    let transform = Transform::at([10.0, 0.0, 0.0])
        .rotation([FRAC_PI_2, FRAC_PI_2, FRAC_PI_2])
        .scale([1.0, 2.0, 1.0]);
    // y is doubled, then turned to z, to x, and back to y.
    assert_near((transform.matrix() * vec4(0.0, 1.0, 0.0, 1.0)).xyz(), [10.0, 2.0, 0.0], 1e-6);
    assert_eq!(Transform::from_matrix(&Transform::default().scale([1.0, 0.0, 1.0]).matrix()), None);
}

#[test]
fn reparenting_keeps_an_entity_in_place_and_refuses_a_loop() {
    let mut scene = Scene::new();
    let parent = scene.spawn(
        "Parent",
        Transform::at([1.0, 0.0, 0.0]).rotation([0.0, 0.0, FRAC_PI_2]).scale([2.0; 3]),
    );
    let child = scene.spawn("Child", Transform::at([1.0, 4.0, 0.0]));
    scene.set_parent(child, Some(parent)).unwrap();
    assert_near(scene.get::<Transform>(child).unwrap().translation, [2.0, 0.0, 0.0], 1e-6);
    assert_eq!(scene.set_parent(parent, Some(child)), Err(ParentLoop(parent)));

    let copy = scene.duplicate(parent).unwrap();
    scene.despawn(parent);
    let tree: Vec<_> =
        scene.tree(None).into_iter().map(|(entity, depth)| (scene.tag(entity), depth)).collect();
    assert_eq!(
        (tree, scene.find("Parent")),
        (vec![("Parent".into(), 0), ("Child".into(), 1)], Some(copy))
    );
}

#[test]
fn an_empty_scene_renders_its_background() {
    let mut scene = load("Scene: Empty\nEntities:\n").unwrap();
    assert_pixel(render(&mut scene).pixel(16, 16), [26, 26, 26, 255]);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn any_text_and_any_finite_numbers_survive_saving(
        tag in "(?s).{0,12}",
        text in "[ \t\n\r:#'\"\\\\a-c&*!|>%@`{}\\[\\],?~.0-9-]{0,12}",
        numbers in any::<[[f32; 3]; 3]>(),
    ) {
        let (mut scene, [at, turn, size]) = (Scene::new(), numbers);
        let entity = scene.spawn(&tag, Transform::at(at).rotation(turn).scale(size));
        scene.add::<TextComponent>(entity, |component| component.text = text.clone());
        let loaded = load(&scene.to_yaml("a.hazel")).unwrap();
        prop_assert_eq!(loaded.tag(entity), tag);
        prop_assert_eq!(&loaded.get::<TextComponent>(entity).unwrap().text, &text);
        prop_assert_eq!(*loaded.get::<Transform>(entity).unwrap(), *scene.get::<Transform>(entity).unwrap());
    }
}
