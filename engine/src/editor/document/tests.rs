//! Tests of editing, undo and play mode.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;
use crate::editor::presets::Preset;

const FILE: &str = "\
Scene: Start
Physics: {Gravity: [0, -9.8]}
Entities:
  - Entity: 7
    TagComponent: {Tag: 'null'}
    SpriteRendererComponent: {Color: [1, 0, 0, 1], Shininess: 3}
    ScriptComponent: {ClassName: Player}
  - Entity: 8
    Parent: 7
    TransformComponent: {Translation: [1, 2, 3], Rotation: [0.1, 0.2, 0.3]}
";

#[derive(Clone, Debug)]
enum Edit {
    Create(Index),
    Duplicate,
    Delete,
    Rename(String),
    Move([f32; 3]),
    Reparent(Option<Index>, Option<Index>),
    CopyAndPaste,
    Toggle(Index),
    Expose(f32),
    Undo,
    Redo,
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        any::<Index>().prop_map(Edit::Create),
        Just(Edit::Duplicate),
        Just(Edit::Delete),
        any::<String>().prop_map(Edit::Rename),
        any::<[f32; 3]>().prop_map(Edit::Move),
        any::<[Option<Index>; 2]>().prop_map(|[parent, before]| Edit::Reparent(parent, before)),
        Just(Edit::CopyAndPaste),
        any::<Index>().prop_map(Edit::Toggle),
        (0.0..4.0_f32).prop_map(Edit::Expose),
        Just(Edit::Undo),
        Just(Edit::Redo),
    ]
}

fn apply(document: &mut Document, edit: Edit, which: Index) {
    let entities: Vec<EntityId> = document.authored.entities().collect();
    document.select_all(entities.iter().copied().skip(which.index(entities.len().max(1))).take(2));
    match (edit, document.selection()) {
        (Edit::Create(preset), _) => {
            document
                .create(|scene| Some(preset.get(&Preset::all()).spawn(scene, Vec3::x(), false)));
        }
        (Edit::Duplicate, _) => document.duplicate_selection(),
        (Edit::Delete, _) => document.delete_all(&document.selected_roots()),
        (Edit::CopyAndPaste, _) => document.paste(&document.copy_selection().unwrap_or_default()),
        (Edit::Undo, _) => document.undo(),
        (Edit::Redo, _) => document.redo(),
        (Edit::Expose(exposure), _) => document.lend(None, |scene| {
            scene.settings.look.exposure = exposure;
            true
        }),
        (_, None) => {}
        (Edit::Rename(tag), Some(entity)) => document.edit(entity).insert(entity, Tag(tag)),
        (Edit::Move(to), Some(entity)) => document.edit(entity).insert(entity, Transform::at(to)),
        (Edit::Reparent(parent, before), Some(_)) => {
            let [parent, before] =
                [parent, before].map(|choice| choice.map(|index| *index.get(&entities)));
            document.move_in_tree(&document.selected_roots(), parent, before);
        }
        (Edit::Toggle(kind), Some(entity)) => match kind.get(ComponentKind::ALL) {
            kind if kind.is_on(&document.authored, entity) => {
                kind.remove_from(document.edit(entity), entity);
            }
            kind => kind.add_to(document.edit(entity), entity),
        },
    }
}

fn open() -> (tempfile::TempDir, PathBuf, Document) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.hazel");
    std::fs::write(&path, FILE).unwrap();
    let document = Document::new(Scene::load(&path).unwrap());
    (folder, path, document)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_edits_survive_saving_and_can_be_undone_and_redone(
        edits in prop::collection::vec((edit(), any::<Index>(), any::<bool>()), 0..24),
    ) {
        let (_folder, path, mut document) = open();
        let (first, mut mirror) = (document.authored.to_yaml(&path), crate::editor::storage::mirror::SceneMirror::default());
        for (edit, which, ends_step) in edits {
            apply(&mut document, edit, which);
            if ends_step {
                document.finish_step();
                mirror.catch_up_with(&document.authored);
                prop_assert_eq!(mirror.scene.to_yaml(&path), document.authored.to_yaml(&path));
            }
        }
        document.save_as(path.clone()).unwrap();
        let last = std::fs::read_to_string(&path).unwrap();
        prop_assert_eq!(&Scene::load(&path).unwrap().to_yaml(&path), &last);

        let mut steps = 0;
        while document.history.can_undo() {
            document.undo();
            steps += 1;
        }
        prop_assert_eq!(document.authored.to_yaml(&path), first);
        prop_assert_eq!(document.has_unsaved_changes(), steps > 0);
        for _ in 0..steps { document.redo(); }
        prop_assert_eq!(document.authored.to_yaml(&path), last);
        prop_assert!(!document.has_unsaved_changes());
    }
}

#[test]
fn a_drag_is_one_step_and_looking_is_none() {
    let (_folder, _, mut document) = open();
    let entity = EntityId(7);
    document.lend(Some(entity), |_| false);
    document.finish_step();
    assert!(!document.history.can_undo());

    for x in [1.0, 2.0, 3.0] {
        document.edit(entity).insert(entity, Transform::at([x, 0.0, 0.0]));
    }
    assert!(document.has_unsaved_changes());
    document.undo();
    assert_eq!(*document.authored.get::<Transform>(entity).unwrap(), Transform::default());
    assert!(!document.has_unsaved_changes());
}

#[test]
fn there_is_always_one_primary_camera() {
    let mut document = Document::new(Scene::new());
    let [first, second] = [(); 2].map(|()| {
        document.create(|scene| Some(Preset::Camera.spawn(scene, Vec3::x(), false)));
        document.selection().unwrap()
    });
    assert_eq!(document.primary_cameras(), [first]);
    document.edit(second).get_mut::<CameraComponent>(second).unwrap().primary = true;
    document.keep_one_primary(&[first], Some(second));
    document.duplicate_selection();
    assert_eq!(document.primary_cameras(), [second]);
    document.delete(second);
    assert_eq!(document.primary_cameras(), [first]);
}

#[test]
fn a_new_camera_sees_what_it_faces_with_either_projection() {
    for mut scene in [Scene::new(), crate::editor::presets::new_2d_scene()] {
        Preset::Camera.spawn(&mut scene, Vec3::zeros(), false);
        for (_, camera) in scene.query::<&mut CameraComponent>() {
            camera.orthographic = true;
        }
        let seen =
            scene.primary_camera().unwrap().view_projection(1.0) * glm::vec4(0.0, 0.0, 1.0, 1.0);
        assert!(seen.xyz().amax() < 1.0, "{seen}");
    }
}

fn tags(document: &Document) -> Vec<String> {
    document
        .scene()
        .tree(None)
        .iter()
        .map(|(entity, depth)| "/".repeat(*depth) + document.scene().tag(*entity).as_str())
        .collect()
}

#[test]
fn a_child_is_pasted_into_another_scene_where_it_stood_and_copies_keep_its_tag() {
    let (_folder, _, mut from) = open();
    from.edit(EntityId(7)).insert(EntityId(7), Transform::at([10.0, 0.0, 0.0]));
    from.select(Some(EntityId(8)));
    let (text, mut to) = (from.copy_selection().unwrap(), Document::new(Scene::new()));
    for text in [&text, "a shopping list", &text] {
        to.paste(text);
    }
    to.duplicate_selection();
    assert_eq!(tags(&to), ["Entity"; 3]);
    assert_eq!(
        to.scene().world_transform(to.selection().unwrap()).column(3).xyz(),
        vec3(11.0, 2.0, 3.0)
    );
}

#[test]
fn entities_are_moved_before_others_and_under_them() {
    let mut scene = Scene::new();
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|tag| scene.spawn(tag, Transform::default()));
    let mut document = Document::new(scene);
    document.move_in_tree(&[c, d], None, Some(b));
    assert_eq!(tags(&document), ["a", "c", "d", "b"]);
    document.move_in_tree(&[a], Some(b), None);
    document.move_in_tree(&[d], Some(b), Some(a));
    assert_eq!(tags(&document), ["c", "b", "/d", "/a"]);
    document.undo();
    assert_eq!(tags(&document), ["a", "b", "c", "d"]);
}

#[test]
fn only_what_was_touched_spreads_to_the_selection_and_a_material_to_all_that_share_it() {
    let mut scene = Scene::new();
    let [last, other, sharer] = [1.0, 2.0, 3.0].map(|x| {
        let entity = scene.spawn(format!("{x}"), Transform::at([x, x, 0.0]));
        scene.add::<MeshComponent>(entity, |mesh| {
            mesh.material_name = if x > 1.0 { "Brick" } else { "" }.into()
        });
        entity
    });
    let mut document = Document::new(scene);
    document.select_all([other, last]);
    let before = document.scene().snapshot(last).unwrap();
    document.edit(last).get_mut::<Transform>(last).unwrap().translation.y = 9.0;
    document.edit(last).get_mut::<MeshComponent>(last).unwrap().color = Some(Color::RED);
    document.edit(last).insert(last, PointLightComponent::default());
    document.repeat_on_selection(&before);

    let scene = document.scene();
    let place = |entity| scene.get::<Transform>(entity).unwrap().translation.xy();
    assert_eq!([other, sharer].map(place), [vec2(2.0, 9.0), vec2(3.0, 3.0)]);
    assert_eq!(scene.get::<MeshComponent>(sharer).unwrap().color, Some(Color::RED));
    assert_eq!(
        (scene.tag(other), scene.entities_with::<&PointLightComponent>()),
        ("2".into(), vec![last, other])
    );
}

#[test]
fn stop_gives_back_the_scene_and_its_history_whatever_was_done_while_playing() {
    let (folder, game) = (tempfile::tempdir().unwrap(), Game::new());
    let mut document = Document::new(Scene::new());
    document.create(|scene| Some(Preset::Ball.spawn(scene, Vec3::zeros(), false)));
    let (ball, before) = (document.selection().unwrap(), document.authored.to_yaml("a.hazel"));

    document.play(&game, Runtime::new);
    document.advance(0.1);
    document.edit(ball).insert(ball, Tag("Played".into()));
    document.create(|scene| Some(Preset::Box.spawn(scene, Vec3::zeros(), false)));
    document.undo();
    assert_eq!((document.scene().entities().len(), &*document.scene().tag(ball)), (2, "Played"));
    document.save_as(folder.path().join("a.hazel")).unwrap();
    assert_eq!(std::fs::read_to_string(folder.path().join("a.hazel")).unwrap(), before);
    assert_eq!(document.authored().0.to_yaml("a.hazel"), before);

    document.stop();
    assert_eq!((document.scene().to_yaml("a.hazel"), document.selection()), (before, None));
    assert!(!document.has_unsaved_changes());
    document.undo();
    assert_eq!(document.scene().entities().len(), 0);
}

#[test]
fn a_change_to_the_project_is_unsaved_until_the_scene_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.hproj");
    Project::create(&path, &Scene::new()).unwrap();
    let mut document = Document::new(Scene::load(&path).unwrap());
    document.edit_project(|project| project.name = "Renamed".into());
    assert!(document.has_unsaved_changes());
    document.save_as(document.path.clone().unwrap()).unwrap();
    assert!(!document.has_unsaved_changes() && Project::load(&path).unwrap().name == "Renamed");
}

#[test]
#[cfg(feature = "physics3d")]
fn lowering_stacks_the_selection_and_making_it_solid_is_one_step_to_undo() {
    use crate::scene::MeshColliderComponent;

    let mut scene = Scene::new();
    let [floor, upper, lower] = [(0.0, 9.0), (8.0, 1.0), (4.0, 2.0)].map(|(y, size)| {
        let entity = scene.spawn("Cube", Transform::at([0.0, y, 0.0]).scale([size, 1.0, size]));
        scene.insert(entity, MeshComponent::default());
        entity
    });
    let mut document = Document::new(scene);
    let heights = |document: &Document| {
        [lower, upper].map(|entity| document.scene().world_transform(entity).m24)
    };
    document.select_all([upper, lower]);
    document.lower_selection();
    assert_eq!(heights(&document), [1.0, 2.0]);
    document.undo();
    assert_eq!(heights(&document), [4.0, 8.0]);

    document.select(None);
    document.make_solid();
    let solid = |document: &Document| document.scene().entities_with::<&MeshColliderComponent>();
    assert_eq!(solid(&document), [floor, upper, lower]);
    document.undo();
    assert_eq!(solid(&document), []);
}

#[test]
fn a_new_player_takes_over_the_view_and_fits_a_model_that_is_yet_to_load() {
    let mut document = Document::new(crate::editor::presets::new_2d_scene());
    document.authored.assets.store.in_background = true;
    document.make_no_camera_primary();
    document.create(|scene| Some(Preset::ThirdPerson.spawn(scene, Vec3::zeros(), false)));
    let [camera] = document.primary_cameras()[..] else { panic!("there is not one camera") };
    assert_eq!(document.scene().parent(camera), document.selection());
    let player = document.selection().unwrap();
    let character = document.scene().read::<crate::scene::CharacterControllerComponent>(player);
    assert!((character.unwrap().height - 1.43).abs() < 0.02);
}
