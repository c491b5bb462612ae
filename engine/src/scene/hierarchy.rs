//! Parents and children. A child's transform is within its parent's.

use nalgebra_glm::{Mat4, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::entities::Record;
use super::{EntityId, JointAttachmentComponent, Scene, Transform};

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

    pub(crate) fn link(&mut self, entity: EntityId, parent: Option<EntityId>) {
        if let Some(record) = self.get_mut::<Record>(entity) {
            record.parent = parent;
            self.note_structure();
        }
    }

    /// Each entity with its depth, in the order of a tree view: children follow their parent.
    /// With a `root`, only it and what is under it.
    pub fn tree(&self, root: Option<EntityId>) -> Vec<(EntityId, usize)> {
        match root {
            Some(root) => self.trees(&[root]),
            None => self.trees(
                &self.entities().filter(|it| self.parent(*it).is_none()).collect::<Vec<_>>(),
            ),
        }
    }

    /// The same under several roots.
    pub(crate) fn trees(&self, roots: &[EntityId]) -> Vec<(EntityId, usize)> {
        // With one root, it is worth looking first whether it has any children at all.
        let is_childless =
            |root| self.world.query::<&Record>().iter().all(|it| it.parent != Some(root));
        let mut children = FxHashMap::<EntityId, Vec<(u64, EntityId)>>::default();
        if !matches!(*roots, [root] if is_childless(root)) {
            for record in self.world.query::<&Record>().iter() {
                if let Some(parent) = record.parent {
                    children.entry(parent).or_default().push((record.order, record.id));
                }
            }
        }
        let tops = roots.iter().copied().filter(|root| self.contains(*root));

        // A stack, so the entity that should come next is pushed last.
        let mut pending: Vec<_> = tops.rev().map(|top| (top, 0)).collect();
        let mut tree = Vec::new();
        while let Some((entity, depth)) = pending.pop() {
            tree.push((entity, depth));
            let mut own = children.remove(&entity).unwrap_or_default();
            own.sort_unstable();
            pending.extend(own.into_iter().rev().map(|(_, child)| (child, depth + 1)));
        }
        tree
    }

    /// Deletes an entity and all that is under it.
    pub fn despawn(&mut self, entity: EntityId) {
        for (entity, _) in self.tree(Some(entity)) {
            self.forget(entity);
        }
    }

    /// From an entity's own space to the world's.
    pub fn world_transform(&self, entity: EntityId) -> Mat4 {
        let mut matrix = Mat4::identity();
        for ancestor in self.lineage(entity) {
            matrix = self.local_matrix(ancestor) * matrix;
        }
        matrix
    }

    /// Sets an entity's transform so that it is here in the world. If that takes a transform that
    /// is flat or not finite, nothing changes.
    pub fn set_world_transform(&mut self, entity: EntityId, world: &Mat4) {
        let above = self.space_above(entity).unwrap_or_else(Mat4::identity);
        if let Some(inverse) = above.try_inverse()
            && let Some(local) = Transform::from_matrix(&(inverse * world))
        {
            self.insert(entity, local);
        }
    }

    /// Sets an entity's translation alone. Under a parent that is flat, nothing changes.
    pub(crate) fn set_world_position(&mut self, entity: EntityId, place: Vec3) {
        let local = match self.space_above(entity) {
            Some(above) => above.try_inverse().map(|it| (it * place.push(1.0)).xyz()),
            None => Some(place),
        };
        if let (Some(local), Some(transform)) = (local, self.get_mut::<Transform>(entity)) {
            transform.translation = local;
        }
    }

    /// What an entity's transform is within: its parent, or a joint of that.
    fn space_above(&self, entity: EntityId) -> Option<Mat4> {
        let parent = self.world_transform(self.parent(entity)?);
        let joint = self.get::<JointAttachmentComponent>(entity).and_then(|it| it.matrix);
        Some(joint.map_or(parent, |joint| parent * joint))
    }

    /// From an entity's space to its parent's, as it is drawn.
    pub(super) fn local_matrix(&self, entity: EntityId) -> Mat4 {
        let Some(now) = self.get::<Transform>(entity) else { return Mat4::identity() };
        let own = self.shown_transform(&now, self.get(entity).as_deref()).matrix();
        let joint = self.get::<JointAttachmentComponent>(entity).and_then(|it| it.matrix);
        joint.map_or(own, |joint| joint * own)
    }

    /// Whether the editor has hidden it, or one of its ancestors.
    #[inline]
    pub(crate) fn is_hidden(&self, entity: EntityId) -> bool {
        !self.hidden.is_empty() && self.lineage(entity).any(|it| self.hidden.contains(&it))
    }

    /// Each entity that names a parent which does not exist, with that name.
    pub(super) fn orphans(&self) -> impl Iterator<Item = (EntityId, EntityId)> {
        let mut named = self.links();
        named.retain(|(_, parent)| !self.contains(*parent));
        named.into_iter()
    }

    /// Each entity that names a parent, with that.
    fn links(&self) -> Vec<(EntityId, EntityId)> {
        self.world.query::<&Record>().iter().filter_map(|it| Some((it.id, it.parent?))).collect()
    }

    /// An entity that no chain of parents leads down to, if there is one.
    pub(super) fn find_parent_loop(&self) -> Option<ParentLoop> {
        if self.links().is_empty() {
            return None;
        }
        let reached: FxHashSet<EntityId> =
            self.tree(None).into_iter().map(|(entity, _)| entity).collect();
        let below_loop = self.entities().find(|entity| !reached.contains(entity))?;
        self.lineage(below_loop).last().map(ParentLoop)
    }
}
