//! Parents and children. A child's transform is within its parent's.

use nalgebra_glm::Mat4;
use rustc_hash::FxHashSet;

use super::{Entities, Listed, Moment, Record};
use crate::scene::{EntityId, Hidden, JointAttachmentComponent, Scene, Transform};

/// An entity cannot be put inside itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("entity {0} would be its own ancestor: the parents make a loop")]
pub struct ParentLoop(pub EntityId);

impl Entities {
    pub fn parent(&self, entity: EntityId) -> Option<EntityId> {
        self.get::<Record>(entity)?.parent.filter(|parent| self.by_id.contains_key(parent))
    }

    pub fn lineage(&self, entity: EntityId) -> impl Iterator<Item = EntityId> {
        // Restoring only some of a set of snapshots can leave a loop.
        std::iter::successors(Some(entity), |&child| self.parent(child)).take(self.by_id.len())
    }

    pub fn children(&self, parent: EntityId) -> impl DoubleEndedIterator<Item = Listed> {
        self.children.range((parent, 0)..(parent, u64::MAX)).map(|(_, child)| *child)
    }

    /// Changes an entity's parent, and not its transform.
    pub fn link(&mut self, entity: EntityId, parent: Option<EntityId>) {
        let Some(record) = self.get_mut::<Record>(entity) else { return };
        let (listed, old) = (record.listed, std::mem::replace(&mut record.parent, parent));
        old.inspect(|old| _ = self.children.remove(&(*old, listed.order)));
        self.children.extend(parent.map(|parent| ((parent, listed.order), listed)));
    }

    /// Each root with depth 0, followed by all that is under it.
    pub fn trees(&self, roots: &[EntityId]) -> Vec<(EntityId, usize)> {
        let mut tree = Vec::new();
        for &root in roots.iter().filter(|root| self.by_id.contains_key(root)) {
            // A stack, so the entity that should come next is pushed last.
            let mut pending = vec![(root, 0)];
            while let Some((entity, depth)) = pending.pop() {
                tree.push((entity, depth));
                let children = self.children(entity).rev().filter(|child| child.id != root);
                pending.extend(children.map(|child| (child.id, depth + 1)));
            }
        }
        tree
    }

    /// Each entity that names a parent which does not exist, with that name.
    pub fn orphans(&self) -> impl Iterator<Item = (EntityId, EntityId)> {
        let links = self.children.iter().map(|((parent, _), child)| (child.id, *parent));
        links.filter(|(_, parent)| !self.by_id.contains_key(parent))
    }

    pub fn is_hidden(&self, entity: EntityId) -> bool {
        self.lineage(entity).any(|above| self.get::<Hidden>(above).is_some())
    }

    pub fn world_transform(&self, entity: EntityId, moment: Moment) -> Mat4 {
        self.lineage(entity)
            .fold(Mat4::identity(), |below, next| self.local_matrix(next, moment) * below)
    }

    /// From an entity's space to its parent's.
    pub fn local_matrix(&self, entity: EntityId, moment: Moment) -> Mat4 {
        let Some(now) = self.get::<Transform>(entity) else { return Mat4::identity() };
        let own = moment.transform(&now, self.get(entity).as_deref()).matrix();
        self.joint_matrix(entity).map_or(own, |joint| joint * own)
    }

    pub fn joint_matrix(&self, entity: EntityId) -> Option<Mat4> {
        self.get::<JointAttachmentComponent>(entity)?.matrix
    }
}

impl Scene {
    /// An entity's parent.
    pub fn parent(&self, entity: EntityId) -> Option<EntityId> {
        self.entities.parent(entity)
    }

    /// The entities whose parent it is, in order.
    pub fn children(&self, entity: EntityId) -> impl Iterator<Item = EntityId> {
        self.entities.children(entity).map(|child| child.id)
    }

    /// The entity, its parent, and so on up.
    pub fn lineage(&self, entity: EntityId) -> impl Iterator<Item = EntityId> {
        self.entities.lineage(entity)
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
            self.entities.link(entity, parent);
            self.entities.forget_motion(entity);
            self.set_world_transform(entity, &world);
        }
        Ok(())
    }

    /// Each entity with its depth, in the order of a tree view: children follow their parent.
    /// With a `root`, only it and what is under it.
    pub fn tree(&self, root: Option<EntityId>) -> Vec<(EntityId, usize)> {
        let tops = || self.entities().filter(|entity| self.parent(*entity).is_none()).collect();
        self.entities.trees(&root.map_or_else(tops, |root| vec![root]))
    }

    /// Deletes an entity and all that is under it.
    pub fn despawn(&mut self, entity: EntityId) {
        self.tree(Some(entity)).into_iter().for_each(|(entity, _)| self.restore(entity, None));
    }

    /// From an entity's own space to the world's.
    pub fn world_transform(&self, entity: EntityId) -> Mat4 {
        self.entities.world_transform(entity, Moment::NOW)
    }

    /// Sets an entity's transform so that it is here in the world. If that takes a transform that
    /// is flat or not finite, nothing changes.
    pub fn set_world_transform(&mut self, entity: EntityId, world: &Mat4) {
        if let Some(inverse) = self.space_above(entity).try_inverse()
            && let Some(local) = Transform::from_matrix(&(inverse * world))
        {
            self.insert(entity, local);
        }
    }

    /// What an entity's transform is within: its parent, or a joint of that.
    pub(crate) fn space_above(&self, entity: EntityId) -> Mat4 {
        let Some(parent) = self.parent(entity) else { return Mat4::identity() };
        self.world_transform(parent)
            * self.entities.joint_matrix(entity).unwrap_or_else(Mat4::identity)
    }

    /// An entity that no chain of parents leads down to, if there is one.
    pub(in crate::scene) fn find_parent_loop(&self) -> Option<ParentLoop> {
        self.entities.children.first_key_value()?;
        let reached: FxHashSet<_> = self.tree(None).into_iter().map(|(entity, _)| entity).collect();
        let below_loop = self.entities().find(|entity| !reached.contains(entity))?;
        self.lineage(below_loop).last().map(ParentLoop)
    }
}
