use std::fs;
use std::time::SystemTime;

use egui::{Event, Key, Modifiers, RawInput};

use super::*;

/// An editor without its panels, on a file of its own.
struct Desk {
    folder: tempfile::TempDir,
    path: PathBuf,
    storage: Storage,
    document: Document,
}

impl Desk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.hazel");
        fs::write(&path, "Scene: First").unwrap();
        let storage =
            Storage::with_autosave(Autosave::new(Shelf(folder.path().join("copies"))), None);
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
    let mut desk = Desk::new();
    fs::write(&desk.path, "Scene: [Half").unwrap();
    desk.frame(None);
    assert!(desk.document.scene().name == "First" && desk.document.has_unsaved_changes());
    fs::write(&desk.path, "Scene: Written again").unwrap();
    desk.frame(None);
    assert_eq!(desk.document.scene().name, "Written again");
    assert!(!desk.document.has_unsaved_changes() && !desk.storage.is_asking());
}

#[test]
fn changes_on_both_sides_are_asked_about_and_enter_loses_neither() {
    let mut desk = Desk::new();
    desk.edit();
    fs::write(&desk.path, "Scene: Theirs").unwrap();
    desk.frame(None);
    assert!(matches!(desk.storage.question, Some(Question::WhetherToReload)));
    desk.frame(Some(Key::Enter));
    desk.storage.save(&mut desk.document, None);
    assert!(matches!(desk.storage.question, Some(Question::WhetherToOverwrite(_))));
    desk.frame(Some(Key::Enter));
    assert!(desk.text() == "Scene: Theirs" && desk.document.scene().find("New").is_some());
}

#[test]
fn quitting_asks_about_a_deleted_file_and_can_write_it_again() {
    let mut desk = Desk::new();
    fs::remove_file(&desk.path).unwrap();
    desk.frame(None);
    assert!(desk.storage.leave(&desk.document, Departure::Quit).is_none());
    assert!(matches!(desk.frame(Some(Key::Enter)), Some(Action::Depart(Departure::Quit))));
    assert!(desk.text().contains("First"));
}

#[test]
fn a_failed_save_says_why_and_does_not_quit() {
    let mut desk = Desk::new();
    let mut permissions = desk.path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&desk.path, permissions).unwrap();
    assert!(desk.storage.save(&mut desk.document, Some(Departure::Quit)).is_none());
    let Some(Question::WhetherToSaveElsewhere(cause, _)) = &desk.storage.question else { panic!() };
    assert!(cause.contains("read-only"), "{cause}");
}

#[test]
fn enter_recovers_an_autosave_only_if_it_is_newer_than_the_file() {
    let (now, hour) = (SystemTime::now(), Duration::from_secs(3600));
    for (saved, recovers) in [(now - hour, true), (now + hour, false)] {
        let mut desk = Desk::new();
        desk.edit();
        desk.storage.autosave_now(&desk.document);
        fs::File::options().write(true).open(&desk.path).unwrap().set_modified(saved).unwrap();

        let copies = || Shelf(desk.folder.path().join("copies"));
        drop(desk.storage);
        desk.storage = Storage::with_autosave(Autosave::new(copies()), None);
        let copies = copies();
        desk.document = Document::new(Scene::new());
        assert_eq!(desk.frame(Some(Key::Enter)).is_some(), recovers);
        // Even once it is recovered, the older one does not replace the file unasked.
        let recovered = copies.newest_abandoned().unwrap().load(&Game::new()).unwrap();
        assert_eq!(recovered.would_overwrite_other_work(), !recovers);
    }
}

#[test]
fn saving_before_opening_the_same_file_by_another_name_keeps_what_was_saved() {
    let mut desk = Desk::new();
    fs::create_dir(desk.folder.path().join("sub")).unwrap();
    let reopened = Document::new(Scene::load(desk.folder.path().join("sub/../a.hazel")).unwrap());
    desk.edit();
    let reopening = Departure::Replace(Box::new(reopened), None);
    assert!(desk.storage.save(&mut desk.document, Some(reopening)).is_none());
    assert!(desk.text().contains("Tag: New"));
}

#[test]
fn a_failed_autosave_is_tried_again_with_no_further_edit() {
    let mut desk = Desk::new();
    let copies = desk.folder.path().join("copies");
    fs::write(&copies, "a file where the folder should be").unwrap();
    desk.edit();
    desk.storage.autosave(&desk.document);
    fs::remove_file(&copies).unwrap();
    let start = std::time::Instant::now();
    while !copies.is_dir() {
        assert!(start.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(50));
        desk.storage.autosave(&desk.document);
    }
}

#[test]
fn an_edited_project_is_recovered_with_its_scene() {
    let mut desk = Desk::new();
    let project = Project::create(desk.folder.path().join("a.hproj"), &Scene::new()).unwrap();
    desk.document = Document::new(Scene::load(project.path()).unwrap());
    desk.document.edit_project(|project| project.name = "Renamed".into());
    desk.storage.autosave_now(&desk.document);
    drop(desk.storage);
    let slot = Shelf(desk.folder.path().join("copies")).newest_abandoned().unwrap();
    assert_eq!(slot.load(&Game::new()).unwrap().project().unwrap().name, "Renamed");
}

#[test]
fn after_save_in_the_prompt_the_new_scene_that_raised_it_comes() {
    let mut desk = Desk::new();
    desk.edit();
    let new = Departure::Replace(Box::new(Document::new(Scene::new())), None);
    assert!(desk.storage.leave(&desk.document, new).is_none());
    assert!(matches!(desk.frame(Some(Key::Enter)), Some(Action::Depart(Departure::Replace(..)))));
    assert!(desk.text().contains("Tag: New"));
}
