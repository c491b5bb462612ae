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
    Reparent(Option<Index>),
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
        any::<Option<Index>>().prop_map(Edit::Reparent),
        any::<Index>().prop_map(Edit::Toggle),
        (0.0..4.0_f32).prop_map(Edit::Expose),
        Just(Edit::Undo),
        Just(Edit::Redo),
    ]
}

fn apply(document: &mut Document, edit: Edit, which: Index) {
    let entities: Vec<EntityId> = document.scene.entities().collect();
    document.selection = (!entities.is_empty()).then(|| *which.get(&entities));
    match (edit, document.selection) {
        (Edit::Create(preset), _) => {
            document.create(|scene| Some(preset.get(&Preset::all()).spawn(scene, Vec3::x())));
        }
        (Edit::Duplicate, _) => document.duplicate_selection(),
        (Edit::Delete, _) => document.delete_selection(),
        (Edit::Undo, _) => document.undo(),
        (Edit::Redo, _) => document.redo(),
        (Edit::Expose(exposure), _) => document.lend(None, |scene| {
            scene.settings.look.exposure = exposure;
            true
        }),
        (_, None) => {}
        (Edit::Rename(tag), Some(entity)) => document.edit(entity).insert(entity, Tag(tag)),
        (Edit::Move(to), Some(entity)) => document.edit(entity).insert(entity, Transform::at(to)),
        (Edit::Reparent(parent), Some(entity)) => {
            let parent = parent.map(|parent| *parent.get(&entities));
            document.edit(entity).set_parent(entity, parent).ok();
        }
        (Edit::Toggle(kind), Some(entity)) => match kind.get(ComponentKind::ALL) {
            kind if kind.is_on(&document.scene, entity) => {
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
        let first = document.scene.to_yaml(&path);
        for (edit, which, ends_step) in edits {
            apply(&mut document, edit, which);
            if ends_step {
                document.finish_step();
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
        prop_assert_eq!(document.scene.to_yaml(&path), first);
        prop_assert_eq!(document.has_unsaved_changes(), steps > 0);
        (0..steps).for_each(|_| document.redo());
        prop_assert_eq!(document.scene.to_yaml(&path), last);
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
    assert_eq!(*document.scene.get::<Transform>(entity).unwrap(), Transform::default());
    assert!(!document.has_unsaved_changes());
}

#[test]
fn a_second_camera_can_take_over() {
    let mut document = Document::new(Scene::new());
    for x in [1.0, 2.0] {
        document.create(|scene| Some(Preset::Camera.spawn(scene, Vec3::x() * x)));
    }
    document.demote_other_cameras();
    assert_eq!(document.scene.primary_camera().unwrap().position().x, 2.0);
}
