//! The scene hierarchy: parents and children. A child's transform is relative to its parent's.

use nalgebra_glm::Mat4;
use rustc_hash::FxHashSet;

use super::{Entities, EntityKeys, Moment, Record};
use crate::scene::{
    BillboardComponent, EntityId, Hidden, JointAttachmentComponent, Scene, StatusComponent,
    Transform,
};

/// The error for making an entity its own ancestor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("entity {0} would be its own ancestor: the parents make a loop")]
pub struct ParentLoop(pub EntityId);

impl Entities {
    pub fn parent(&self, entity: EntityId) -> Option<EntityId> {
        self.get::<Record>(entity)?.parent.filter(|parent| self.by_id.contains_key(parent))
    }

    /// An entity, then its parent, and so on up to the root.
    pub fn lineage(&self, entity: EntityId) -> impl Iterator<Item = EntityId> {
        // Restoring only some of a set of snapshots can leave a loop.
        std::iter::successors(Some(entity), |&child| self.parent(child)).take(self.by_id.len())
    }

    pub fn children(&self, parent: EntityId) -> impl DoubleEndedIterator<Item = EntityKeys> {
        self.children.range((parent, 0)..(parent, u64::MAX)).map(|(_, child)| *child)
    }

    /// Changes an entity's parent, and leaves its local transform as it is.
    pub fn link(&mut self, entity: EntityId, parent: Option<EntityId>) {
        let Some(record) = self.get_mut::<Record>(entity) else { return };
        let (keys, old) = (record.keys, std::mem::replace(&mut record.parent, parent));
        if let Some(old) = old {
            self.children.remove(&(old, keys.order));
        }
        self.children.extend(parent.map(|parent| ((parent, keys.order), keys)));
    }

    /// Each root and its descendants, depth first, with their depths. A root has depth 0.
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

    /// Each entity whose parent does not exist, with that parent's id.
    pub fn orphans(&self) -> impl Iterator<Item = (EntityId, EntityId)> {
        let links = self.children.iter().map(|((parent, _), child)| (child.id, *parent));
        links.filter(|(_, parent)| !self.by_id.contains_key(parent))
    }

    pub fn is_hidden(&self, entity: EntityId) -> bool {
        self.lineage(entity).any(|ancestor| {
            let status = self.get::<StatusComponent>(ancestor);
            self.has::<&Hidden>(ancestor)
                || status.is_some_and(|status| !(status.visible && status.enabled))
        })
    }

    /// The nearest entity at or above this one that is a billboard.
    pub fn billboard_of(&self, entity: EntityId) -> Option<EntityId> {
        self.lineage(entity).find(|above| self.has::<&BillboardComponent>(*above))
    }

    pub fn world_transform(&self, entity: EntityId, moment: Moment) -> Mat4 {
        self.lineage(entity)
            .fold(Mat4::identity(), |below, next| self.local_matrix(next, moment) * below)
    }

    /// The transform from an entity's space to its parent's, at `moment`.
    pub fn local_matrix(&self, entity: EntityId, moment: Moment) -> Mat4 {
        let Some(now) = self.get::<Transform>(entity) else { return Mat4::identity() };
        let local = moment.transform(&now, self.get(entity).as_deref()).matrix();
        self.joint_matrix(entity).map_or(local, |joint| joint * local)
    }

    pub fn joint_matrix(&self, entity: EntityId) -> Option<Mat4> {
        self.get::<JointAttachmentComponent>(entity)?.matrix
    }
}

impl Scene {
    /// An entity's parent, if it has one.
    pub fn parent(&self, entity: EntityId) -> Option<EntityId> {
        self.entities.parent(entity)
    }

    /// An entity's children, in the scene's order.
    pub fn children(&self, entity: EntityId) -> impl Iterator<Item = EntityId> {
        self.entities.children(entity).map(|child| child.id)
    }

    /// An entity, then its parent, and so on up to the root.
    pub fn lineage(&self, entity: EntityId) -> impl Iterator<Item = EntityId> {
        self.entities.lineage(entity)
    }

    /// Gives an entity another parent, or none. Its transform is adjusted so that it stays where it
    /// is in the world.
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

    /// Lists entities with their depths, in the order of a tree view: children follow their parent.
    /// With a `root`, only that entity and its descendants are listed.
    pub fn tree(&self, root: Option<EntityId>) -> Vec<(EntityId, usize)> {
        let tops = || self.entities().filter(|entity| self.parent(*entity).is_none()).collect();
        self.entities.trees(&root.map_or_else(tops, |root| vec![root]))
    }

    /// Deletes an entity and its descendants.
    pub fn despawn(&mut self, entity: EntityId) {
        for (entity, _) in self.tree(Some(entity)) {
            self.restore(entity, None);
        }
    }

    /// The transform from an entity's own space to the world's.
    pub fn world_transform(&self, entity: EntityId) -> Mat4 {
        self.entities.world_transform(entity, Moment::NOW)
    }

    /// Sets an entity's local transform so that its world transform is `world`. If that needs a
    /// matrix that is singular or not finite, nothing changes.
    pub fn set_world_transform(&mut self, entity: EntityId, world: &Mat4) {
        if let Some(inverse) = self.space_above(entity).try_inverse()
            && let Some(local) = Transform::from_matrix(&(inverse * world))
        {
            self.insert(entity, local);
        }
    }

    /// The world transform that an entity's own is relative to: that of its parent, or of a joint
    /// of its parent.
    pub(crate) fn space_above(&self, entity: EntityId) -> Mat4 {
        let Some(parent) = self.parent(entity) else { return Mat4::identity() };
        self.world_transform(parent)
            * self.entities.joint_matrix(entity).unwrap_or_else(Mat4::identity)
    }

    /// Finds an entity that is its own ancestor, if there is one.
    pub(in crate::scene) fn find_parent_loop(&self) -> Option<ParentLoop> {
        self.entities.children.first_key_value()?;
        let reached: FxHashSet<_> = self.tree(None).into_iter().map(|(entity, _)| entity).collect();
        let below_loop = self.entities().find(|entity| !reached.contains(entity))?;
        self.lineage(below_loop).last().map(ParentLoop)
    }
}
