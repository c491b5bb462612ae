//! The open scene's assets are read in the background: when one is first named, and again whenever
//! a file of it is saved.

use super::Document;

impl Document {
    /// Picks up assets that have loaded. Returns whether any has arrived or is still loading.
    pub(crate) fn refresh_assets(&mut self) -> bool {
        self.authored.assets.store.in_background = true;
        if let Some(screen) = self.project().map(|project| project.settings.screen) {
            self.authored.screen = screen;
        }
        // Following a prefab's file is no edit, so it must not become a part of the step that is
        // open.
        let has_new_prefabs = !self.history.has_open_step() && self.authored.refresh_prefabs();
        if has_new_prefabs {
            self.deselect_deleted();
        }
        let store = &mut self.scene_to_draw().assets.store;
        let (is_busy, now) = (store.refresh(), store.revision);
        let has_changed = std::mem::replace(&mut self.assets_seen, now) != now || has_new_prefabs;
        self.revision += u64::from(has_changed);
        is_busy || has_changed
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::prelude::*;

    #[test]
    fn a_model_that_is_loading_and_a_sheet_that_is_missing_cause_no_further_warnings() {
        use crate::scene::JointAttachmentComponent;
        let mut document = Document::new(Scene::new());
        document.refresh_assets();
        let scene = document.scene_to_draw();
        let [hero, lamp] = ["Hero", "Lamp"].map(|tag| scene.spawn(tag, Transform::default()));
        scene.set_parent(lamp, Some(hero)).unwrap();
        let model = Some("filbert:/assets/models/sprout.glb".into());
        scene.add::<MeshComponent>(hero, |mesh| mesh.model = model);
        scene.add::<JointAttachmentComponent>(lamp, |it| it.joint = "Hand".into());
        scene.submit(&mut Frame::new());
        assert_eq!(scene.take_warnings(), [""; 0]);

        let mut scene = Scene::new();
        let coin = scene.spawn("Coin", Transform::default());
        scene.add::<SpriteComponent>(coin, |sprite| {
            (sprite.texture, sprite.cell_size, sprite.cell) =
                (Some("gone.png".into()), [7, 7], 900);
        });
        scene.submit(&mut Frame::new());
        assert!(matches!(&scene.take_warnings()[..], [only] if only.contains("gone.png")));
    }

    #[test]
    fn a_named_texture_comes_later_and_follows_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut document) = (folder.path().join("a.png"), Document::new(Scene::new()));
        document.refresh_assets();

        for color in [Color::RED, Color::BLUE] {
            Image::from_fn(1, 1, |_, _| color).save_png(&path).unwrap();
            let has_it = |document: &mut Document| {
                document.scene_to_draw().assets.image(&path).pixel(0, 0) == color.to_rgba8()
            };
            assert!(!has_it(&mut document));
            let start = Instant::now();
            while !has_it(&mut document) {
                assert!(start.elapsed() < Duration::from_secs(60), "{color:?} never came");
                document.refresh_assets();
                std::thread::sleep(Duration::from_millis(10));
            }
        }
        assert!(!document.has_unsaved_changes());
    }
}
