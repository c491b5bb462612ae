//! Parents and children. A child's transform is within its parent's.

use nalgebra_glm::Mat4;
use rustc_hash::{FxHashMap, FxHashSet};

use super::entities::Record;
use super::{EntityId, Scene, Transform};

/// An entity cannot be put inside itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("entity {0} would be its own ancestor: the parents make a loop")]
pub struct ParentLoop(pub EntityId);

impl Scene {
    /// An entity's parent.
    pub fn parent(&self, entity: EntityId) -> Option<EntityId> {
        self.get::<Record>(entity)?.parent.filter(|&parent| self.contains(parent))
    }

    /// The entity, its parent, and so on up.
    pub fn lineage(&self, entity: EntityId) -> impl Iterator<Item = EntityId> {
        // Restoring only some of a set of snapshots can leave a loop.
        std::iter::successors(Some(entity), |&child| self.parent(child)).take(self.by_id.len())
    }

    /// Moves an entity under another, or to the top. It stays where it is in the world.
    pub fn set_parent(
        &mut self,
        entity: EntityId,
        parent: Option<EntityId>,
    ) -> Result<(), ParentLoop> {
        if parent.is_some_and(|parent| self.lineage(parent).any(|ancestor| ancestor == entity)) {
            return Err(ParentLoop(entity));
        }
        if parent != self.parent(entity) {
            let world = self.world_transform(entity);
            self.link(entity, parent);
            self.set_world_transform(entity, &world);
        }
        Ok(())
    }

    pub(super) fn link(&mut self, entity: EntityId, parent: Option<EntityId>) {
        self.get_mut::<Record>(entity).into_iter().for_each(|record| record.parent = parent);
    }

    /// Each entity with its depth, in the order of a tree view: children follow their parent.
    /// With a `root`, only it and what is under it.
    pub fn tree(&self, root: Option<EntityId>) -> Vec<(EntityId, usize)> {
        let mut children = FxHashMap::<Option<EntityId>, Vec<EntityId>>::default();
        self.entities()
            .for_each(|entity| children.entry(self.parent(entity)).or_default().push(entity));
        let mut under = |parent, depth| {
            children
                .remove(&parent)
                .unwrap_or_default()
                .into_iter()
                .rev()
                .map(move |child| (child, depth))
        };

        let mut pending: Vec<_> = match root {
            Some(root) => self.contains(root).then_some((root, 0)).into_iter().collect(),
            None => under(None, 0).collect(),
        };
        let mut tree = Vec::new();
        while let Some((entity, depth)) = pending.pop() {
            tree.push((entity, depth));
            pending.extend(under(Some(entity), depth + 1));
        }
        tree
    }

    /// Deletes an entity and all that is under it.
    pub fn despawn(&mut self, entity: EntityId) {
        self.tree(Some(entity)).into_iter().for_each(|(entity, _)| self.forget(entity));
    }

    /// From an entity's own space to the world's.
    pub fn world_transform(&self, entity: EntityId) -> Mat4 {
        self.lineage(entity)
            .fold(Mat4::identity(), |below, ancestor| self.local_matrix(ancestor) * below)
    }

    /// Sets an entity's transform so that it is here in the world. If that takes a transform that
    /// is flat or not finite, nothing changes.
    pub fn set_world_transform(&mut self, entity: EntityId, world: &Mat4) {
        let above =
            self.parent(entity).map_or_else(Mat4::identity, |parent| self.world_transform(parent));
        let local =
            above.try_inverse().and_then(|inverse| Transform::from_matrix(&(inverse * world)));
        local.into_iter().for_each(|local| self.insert(entity, local));
    }

    fn local_matrix(&self, entity: EntityId) -> Mat4 {
        self.get::<Transform>(entity).map_or_else(Mat4::identity, |transform| transform.matrix())
    }

    /// Like `world_transform`, but each ancestor is worked out once however many are under it.
    /// `path` is only room to work in.
    pub(super) fn remembered_transform(
        &self,
        entity: EntityId,
        known: &mut FxHashMap<EntityId, Mat4>,
        path: &mut Vec<EntityId>,
    ) -> Mat4 {
        path.extend(self.lineage(entity).take_while(|ancestor| !known.contains_key(ancestor)));
        let top = path.last().map_or(Some(entity), |&highest| self.parent(highest));
        let mut matrix =
            top.and_then(|top| known.get(&top).copied()).unwrap_or_else(Mat4::identity);
        for ancestor in path.drain(..).rev() {
            matrix *= self.local_matrix(ancestor);
            known.insert(ancestor, matrix);
        }
        matrix
    }

    /// Each entity that names a parent which does not exist, with that name.
    pub(super) fn orphans(&self) -> impl Iterator<Item = (EntityId, EntityId)> {
        let named = self
            .entities()
            .filter_map(|entity| Some((entity, self.get::<Record>(entity)?.parent?)));
        named.filter(|(_, parent)| !self.contains(*parent))
    }

    /// An entity that no chain of parents leads down to, if there is one.
    pub(super) fn find_parent_loop(&self) -> Option<ParentLoop> {
        let reached: FxHashSet<EntityId> =
            self.tree(None).into_iter().map(|(entity, _)| entity).collect();
        let below_loop = self.entities().find(|entity| !reached.contains(entity))?;
        self.lineage(below_loop).last().map(ParentLoop)
    }
}
