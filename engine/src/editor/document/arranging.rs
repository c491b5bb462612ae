//! Duplicating, pasting, moving in the tree, and hiding.

use rustc_hash::FxHashSet;

use super::Document;
use crate::prelude::*;

impl Document {
    pub(crate) fn duplicate_selection(&mut self) {
        let originals = self.selected_roots();
        self.create_all(|scene| scene.duplicate_all(&originals));
        self.number_namesakes();
    }

    /// The selection as text, which any scene can be given.
    pub(crate) fn copy_selection(&self) -> Option<String> {
        self.selection().map(|_| self.scene().clipping(&self.selected_roots()))
    }

    pub(crate) fn paste(&mut self, text: &str) {
        let (version, mut is_moved) = (self.selection.version, false);
        self.create_all(|scene| {
            let pasted = scene.paste(text).inspect_err(|cause| log::info!("{cause}"));
            let (roots, kept_ids) = pasted.unwrap_or_default();
            is_moved = kept_ids;
            roots
        });
        // What was cut keeps its name, by which scripts find it.
        if self.selection.version != version && !is_moved {
            self.number_namesakes();
        }
    }

    /// For a selection that is new: a second "Cube" becomes "Cube 2", and a second of that "Cube 3".
    pub(crate) fn number_namesakes(&mut self) {
        let (scene, new) = (self.scene(), self.selected().to_vec());
        let stems: FxHashSet<String> = new.iter().map(|it| stem(&scene.tag(*it)).into()).collect();
        let others = scene
            .entities()
            .filter(|it| !self.is_selected(*it))
            .filter_map(|it| scene.get::<Tag>(it));
        let mut taken: FxHashSet<String> =
            others.filter(|it| stems.contains(stem(&it.0))).map(|it| it.0.clone()).collect();
        for entity in new {
            let tag = self.scene().tag(entity);
            let numbered = (2..).map(|number| format!("{} {number}", stem(&tag)));
            if let Some(free) =
                [tag.clone()].into_iter().chain(numbered).find(|it| taken.insert(it.clone()))
            {
                self.edit(entity).insert(entity, Tag(free));
            }
        }
    }

    /// Puts entities under a parent, before one of its children or else after all.
    pub(crate) fn move_in_tree(
        &mut self,
        moved: &[EntityId],
        parent: Option<EntityId>,
        before: Option<EntityId>,
    ) {
        for &entity in moved {
            if let Err(parent_loop) = self.edit(entity).set_parent(entity, parent) {
                return log::warn!("{parent_loop}");
            }
        }
        let scene = self.scene();
        let old: Vec<_> = scene.entities().filter(|it| scene.parent(*it) == parent).collect();
        let place = old.iter().position(|it| Some(*it) == before).unwrap_or(old.len());
        let stays = |it: &&EntityId| !moved.contains(it);
        let new =
            old[..place].iter().filter(stays).chain(moved).chain(old[place..].iter().filter(stays));
        let shifted: Vec<_> =
            new.zip(&old).filter(|(new, old)| new != old).map(|(new, _)| *new).collect();
        shifted.iter().for_each(|entity| _ = self.edit(*entity));
        self.scene_to_draw().reorder(&shifted);
    }

    /// It is only a way of looking, and so is neither saved nor undone.
    pub(crate) fn toggle_hidden(&mut self, entities: &[EntityId]) {
        let hide = entities.iter().any(|it| !self.scene().is_hidden(*it));
        entities.iter().for_each(|it| self.scene_to_draw().set_hidden(*it, hide));
        self.revision += 1;
    }
}

/// A name without the number at its end.
fn stem(tag: &str) -> &str {
    tag.rsplit_once(' ')
        .filter(|(_, number)| number.parse::<u32>().is_ok())
        .map_or(tag, |(stem, _)| stem)
}
