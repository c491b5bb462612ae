//! Tests that opening, saving and autosaving lose no work.

use std::fs;
use std::time::SystemTime;

use egui::{Event, Key, Modifiers, RawInput};

use super::*;

/// An editor without its panels, on a file of its own.
struct Fixture {
    folder: tempfile::TempDir,
    path: PathBuf,
    storage: Storage,
    document: Document,
}

impl Fixture {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.hazel");
        fs::write(&path, "Scene: First").unwrap();
        let storage = Storage::with_autosave(
            Autosave::new(AutosaveStore(folder.path().join("copies"))),
            None,
        );
        Self { storage, document: Document::new(Scene::load(&path).unwrap()), path, folder }
    }

    fn edit(&mut self) {
        self.document.create(|scene| Some(scene.spawn("New", Transform::default())));
        self.document.finish_step();
    }

    fn frame(&mut self, key: Option<Key>) -> Option<Action> {
        let modifiers = Modifiers::NONE;
        let press =
            |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        let input =
            RawInput { events: key.map(press).into_iter().collect(), ..RawInput::default() };
        let mut action = None;
        let _ = egui::Context::default().run_ui(input, |ui| {
            action = action.take().or_else(|| self.storage.show(ui, &mut self.document));
        });
        action
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }
}

#[test]
fn a_changed_file_is_reloaded_if_we_have_no_changes_and_once_it_is_whole() {
    let mut fixture = Fixture::new();
    fs::write(&fixture.path, "Scene: [Half").unwrap();
    fixture.frame(None);
    assert!(fixture.document.scene().name == "First" && fixture.document.has_unsaved_changes());
    fs::write(&fixture.path, "Scene: Written again").unwrap();
    fixture.frame(None);
    assert_eq!(fixture.document.scene().name, "Written again");
    assert!(!fixture.document.has_unsaved_changes() && !fixture.storage.is_asking());
}

#[test]
fn changes_on_both_sides_are_asked_about_and_enter_loses_neither() {
    let mut fixture = Fixture::new();
    fixture.edit();
    fs::write(&fixture.path, "Scene: Theirs").unwrap();
    fixture.frame(None);
    assert!(matches!(fixture.storage.question, Some(Question::WhetherToReload)));
    fixture.frame(Some(Key::Enter));
    fixture.storage.save(&mut fixture.document, None);
    assert!(matches!(fixture.storage.question, Some(Question::WhetherToOverwrite(_))));
    fixture.frame(Some(Key::Enter));
    assert!(fixture.text() == "Scene: Theirs" && fixture.document.scene().find("New").is_some());
}

#[test]
fn quitting_asks_about_a_deleted_file_and_can_write_it_again() {
    let mut fixture = Fixture::new();
    fs::remove_file(&fixture.path).unwrap();
    fixture.frame(None);
    assert!(fixture.storage.request_close(&fixture.document, CloseReason::Quit).is_none());
    assert!(matches!(fixture.frame(Some(Key::Enter)), Some(Action::Close(CloseReason::Quit))));
    assert!(fixture.text().contains("First"));
}

#[test]
fn a_failed_save_says_why_and_does_not_quit() {
    let mut fixture = Fixture::new();
    let mut permissions = fixture.path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&fixture.path, permissions).unwrap();
    assert!(fixture.storage.save(&mut fixture.document, Some(CloseReason::Quit)).is_none());
    let Some(Question::WhetherToSaveElsewhere(cause, _)) = &fixture.storage.question else {
        panic!()
    };
    assert!(cause.contains("read-only"), "{cause}");
}

#[test]
fn enter_recovers_an_autosave_only_if_it_is_newer_than_the_file() {
    let (now, hour) = (SystemTime::now(), Duration::from_secs(3600));
    for (saved, recovers) in [(now - hour, true), (now + hour, false)] {
        let mut fixture = Fixture::new();
        fixture.edit();
        fixture.storage.autosave_now(&fixture.document);
        fs::File::options().write(true).open(&fixture.path).unwrap().set_modified(saved).unwrap();

        let copies = || AutosaveStore(fixture.folder.path().join("copies"));
        drop(fixture.storage);
        fixture.storage = Storage::with_autosave(Autosave::new(copies()), None);
        let copies = copies();
        fixture.document = Document::new(Scene::new());
        assert_eq!(fixture.frame(Some(Key::Enter)).is_some(), recovers);
        // Even once it is recovered, the older one does not replace the file unasked.
        let recovered = copies.newest_abandoned().unwrap().load(&Game::new()).unwrap();
        assert_eq!(recovered.would_overwrite_other_work(), !recovers);
    }
}

#[test]
fn saving_before_opening_the_same_file_by_another_name_keeps_what_was_saved() {
    let mut fixture = Fixture::new();
    fs::create_dir(fixture.folder.path().join("sub")).unwrap();
    let reopened =
        Document::new(Scene::load(fixture.folder.path().join("sub/../a.hazel")).unwrap());
    fixture.edit();
    let reopening = CloseReason::Replace(Box::new(reopened), None);
    assert!(fixture.storage.save(&mut fixture.document, Some(reopening)).is_none());
    assert!(fixture.text().contains("Tag: New"));
}

#[test]
fn a_failed_autosave_is_tried_again_with_no_further_edit() {
    let mut fixture = Fixture::new();
    let copies = fixture.folder.path().join("copies");
    fs::write(&copies, "a file where the folder should be").unwrap();
    fixture.edit();
    fixture.storage.autosave(&fixture.document);
    fs::remove_file(&copies).unwrap();
    let start = std::time::Instant::now();
    while !copies.is_dir() {
        assert!(start.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(50));
        fixture.storage.autosave(&fixture.document);
    }
}

#[test]
fn discarding_an_autosave_deletes_the_draft_that_a_crash_left_and_no_other_slot() {
    let folder = tempfile::tempdir().unwrap();
    let others = [".1-2.hazel.a1B2c3", "1-2.hazel", "1-2.origin"];
    let newest = [".1-23.hazel.a1B2c3", ".1-23.project.a1B2c3", "1-23.hazel", "1-23.origin"];
    for name in others.iter().chain(&newest) {
        fs::write(folder.path().join(name), "").unwrap();
    }
    AutosaveStore(folder.path().into()).newest_abandoned().unwrap().delete();
    assert_eq!(files::children(folder.path()), others.map(|name| folder.path().join(name)));
}

#[test]
fn the_autosave_is_of_the_scene_that_is_open_now() {
    let mut fixture = Fixture::new();
    for name in ["Earlier", "Later"] {
        let mut scene = Scene::new();
        scene.spawn(name, Transform::default());
        fixture.document = Document::new(scene);
        fixture.edit();
        fixture.storage.autosave_now(&fixture.document);
    }
    drop(fixture.storage);
    let slot = AutosaveStore(fixture.folder.path().join("copies")).newest_abandoned().unwrap();
    let recovered = slot.load(&Game::new()).unwrap();
    let found = ["Earlier", "Later", "New"].map(|name| recovered.scene().find(name).is_some());
    assert_eq!(found, [false, true, true]);
}

#[test]
fn an_edited_project_is_recovered_with_its_scene() {
    let mut fixture = Fixture::new();
    let project = Project::create(fixture.folder.path().join("a.hproj"), &Scene::new()).unwrap();
    fixture.document = Document::new(Scene::load(project.path()).unwrap());
    fixture.document.edit_project(|project| project.name = "Renamed".into());
    fixture.storage.autosave_now(&fixture.document);
    drop(fixture.storage);
    let slot = AutosaveStore(fixture.folder.path().join("copies")).newest_abandoned().unwrap();
    assert_eq!(slot.load(&Game::new()).unwrap().project().unwrap().name, "Renamed");
}

#[test]
fn after_save_in_the_prompt_the_new_scene_that_raised_it_comes() {
    let mut fixture = Fixture::new();
    fixture.edit();
    let new = CloseReason::Replace(Box::new(Document::new(Scene::new())), None);
    assert!(fixture.storage.request_close(&fixture.document, new).is_none());
    assert!(matches!(
        fixture.frame(Some(Key::Enter)),
        Some(Action::Close(CloseReason::Replace(..)))
    ));
    assert!(fixture.text().contains("Tag: New"));
}
