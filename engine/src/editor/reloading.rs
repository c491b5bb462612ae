//! Loads the open scene's assets in the background: when one is first named, and again whenever a
//! file of it is saved.

use rustc_hash::FxHashMap;

use super::Document;
use super::job::Job;
use crate::asset::{Watch, Watcher};
use crate::scene::{AssetName, Delivery};

#[derive(Default)]
pub struct Reloader {
    watcher: Watcher,
    watches: FxHashMap<AssetName, Watch>,
    jobs: FxHashMap<AssetName, Job<Delivery>>,
}

impl Reloader {
    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Returns whether anything has arrived.
    pub fn update(&mut self, document: &mut Document) -> bool {
        let finished: Vec<_> = self.jobs.extract_if(|_, job| job.is_finished()).collect();
        let has_news = !finished.is_empty();
        for (name, job) in finished {
            if let Some(delivery) = job.finish() {
                delivery.warnings.iter().for_each(|warning| log::warn!("{warning}"));
                document.receive(&delivery);
                // A model may name other files now. The old watch may have news that must not be lost.
                if let Some(old) = self.watches.remove(&name)
                    && old.take_saved()
                {
                    self.start(name);
                }
            }
        }

        let mut wanted = document.authored_mut().awaited_assets().to_vec();
        let scene = document.authored().0;
        self.watches.retain(|name, _| scene.asset_names().contains(name));
        for name in scene.asset_names() {
            match self.watches.get(name) {
                Some(watch) if !self.jobs.contains_key(name) && watch.take_saved() => {
                    wanted.push(name.clone())
                }
                Some(_) => {}
                None => {
                    _ = self.watches.insert(name.clone(), self.watcher.watch(&scene.files_of(name)))
                }
            }
        }
        wanted.into_iter().for_each(|name| self.start(name));
        has_news
    }

    fn start(&mut self, name: AssetName) {
        self.jobs.entry(name.clone()).or_insert_with(|| Job::start("asset", move || name.read()));
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant, SystemTime};

    use super::*;
    use crate::prelude::*;

    #[test]
    fn a_named_texture_comes_later_and_follows_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut reloader) = (folder.path().join("a.png"), Reloader::default());
        let mut document = Document::new(Scene::new());
        reloader.update(&mut document);

        for (color, age) in [(Color::RED, 20), (Color::BLUE, 10)] {
            Image::from_fn(1, 1, |_, _| color).save_png(&path).unwrap();
            let file = std::fs::File::options().write(true).open(&path).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
            let has_it = |it: &mut Document| {
                it.scene_to_draw().shown_image(&path).pixel(0, 0) == color.to_rgba8()
            };
            assert!(!has_it(&mut document));
            let start = Instant::now();
            while !has_it(&mut document) {
                assert!(start.elapsed() < Duration::from_secs(60), "{color:?} never came");
                reloader.update(&mut document);
                std::thread::sleep(Duration::from_millis(10));
            }
        }
        assert!(!document.has_unsaved_changes());
    }
}
