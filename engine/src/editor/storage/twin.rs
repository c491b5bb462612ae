//! A copy of the open scene that another thread can write, kept up to date from the scene's log.

use crate::scene::Scene;
use crate::scene::entities::Record;
use crate::scene::entities::log::{Changed, Revision, Topic, value};
use crate::scene::file::UnreadYaml;

#[derive(Default)]
pub struct Twin {
    pub scene: Scene,
    seen: Revision,
}

impl Twin {
    pub fn catch_up_with(&mut self, original: &Scene) {
        let kinds = original.registry.kinds().map(|kind| Topic::Value(kind.type_id));
        let topics: Vec<_> = kinds.chain([value::<Record>(), value::<UnreadYaml>()]).collect();
        let (twin, seen) =
            (&mut self.scene, std::mem::replace(&mut self.seen, original.entities.log.revision()));
        let mut changed = Changed::default();
        let Some(changed) = changed.since(&original.entities, seen, &[], &topics) else {
            return *twin = original.copy();
        };
        (twin.name, twin.settings) = (original.name.clone(), original.settings.clone());
        (twin.registry, twin.file) = (original.registry.clone(), original.file.clone());
        changed.iter().for_each(|entity| twin.restore(entity.id, None));
        for entity in
            changed.iter().filter(|entity| original.entities.keys_of(entity.id) == Some(**entity))
        {
            twin.add_same_as_in(original, entity.id);
        }
    }
}
