//! Posing a scene's models by their animators, and moving what hangs on their joints.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::assets::NamedModel;
use super::entities::Record;
use super::{EntityId, JointAttachmentComponent, MeshComponent, Scene};
use crate::asset::Handle;
use crate::asset::animation::{Animator, Pose};

/// An animator's entity, and the address of a model that is under it.
type Key = (EntityId, usize);

#[derive(Clone, Default)]
pub(super) struct Poses {
    /// The flag is set by use. The model is kept so that no other gets its address.
    all: FxHashMap<Key, (Pose, Handle<NamedModel>, bool)>,
    /// The pose of each entity that has a model and is under an animator, by its pick id.
    shown: FxHashMap<i32, Key>,
    /// For an entity and for its parent, the first entity with a model that is either.
    wearers: FxHashMap<EntityId, (u64, EntityId)>,
    /// How far ahead of its animators the scene is shown.
    preview: f32,
}

impl Poses {
    pub fn of(&self, pick_id: i32) -> Option<&Pose> {
        self.all.get(self.shown.get(&pick_id)?).map(|(pose, ..)| pose)
    }
}

impl Scene {
    /// Moves every [`Animator`] on, and what hangs on their joints. A scene that is being played
    /// has this done in each step.
    pub fn animate(&mut self, seconds: f32) {
        for animator in self.world.query_mut::<&mut Animator>() {
            animator.advance(seconds);
        }
        // Otherwise nothing needs the poses before they are drawn.
        if self.has_any::<JointAttachmentComponent>() {
            self.update_poses();
        }
    }

    /// Shows its models as they will be after so many seconds, and changes no component.
    pub fn preview_animation(&mut self, seconds: f32) {
        self.assets.poses.preview = seconds;
    }

    /// How an entity's model is posed now. If it has none, that of its first child with one.
    pub fn pose(&mut self, entity: EntityId) -> Option<Pose> {
        self.update_poses();
        let has_model =
            |it: &EntityId| self.get::<MeshComponent>(*it).is_some_and(|it| it.model.is_some());
        let wearer = self.tree(Some(entity)).into_iter().map(|(it, _)| it).find(has_model)?;
        self.with_pose(wearer, Pose::clone)
    }

    fn with_pose<T>(&mut self, wearer: EntityId, read: impl FnOnce(&Pose) -> T) -> Option<T> {
        let mesh = self.world.get::<&MeshComponent>(*self.by_id.get(&wearer)?).ok()?;
        let model = self.assets.model(&mesh)?;
        Some(read(self.assets.poses.of(self.pick_id(wearer)?).unwrap_or(&model.rest)))
    }

    fn has_any<C: hecs::Component>(&self) -> bool {
        self.world.query::<&C>().iter().next().is_some()
    }

    pub(super) fn update_poses(&mut self) {
        let mut poses = std::mem::take(&mut self.assets.poses);
        poses.shown.clear();
        poses.wearers.clear();
        let has_attachments = self.has_any::<JointAttachmentComponent>();
        if has_attachments || self.has_any::<Animator>() {
            self.pose_models(&mut poses);
        }
        poses.all.retain(|_, (.., used)| std::mem::take(used));
        self.assets.poses = poses;
        if has_attachments {
            self.move_attachments();
        }
    }

    fn pose_models(&mut self, poses: &mut Poses) {
        let seconds = poses.preview - self.between_steps.map_or(0.0, |it| it.seconds_early);
        let mut assets = std::mem::take(&mut self.assets);
        for (record, mesh) in self.world.query::<(&Record, &MeshComponent)>().iter() {
            let Some(model) = assets.model(mesh) else { continue };
            // An entity's own model comes before any of its children's.
            for (holder, order) in [(Some(record.id), 0), (record.parent, record.order)] {
                if let Some(holder) = holder.filter(|_| order == 0 || !self.is_attached(record.id))
                {
                    let first = poses.wearers.entry(holder).or_insert((order, record.id));
                    *first = (order, record.id).min(*first);
                }
            }

            let Some((owner, mut animator)) = self.animator_above(record.id) else { continue };
            let key = (owner, model.address());
            poses.shown.insert(record.order as i32, key);
            let (pose, _, used) = match poses.all.entry(key) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert((model.rest.clone(), model, false)),
            };
            if !std::mem::replace(used, true)
                && !animator.apply_after(seconds, pose)
                && !pose.clips().is_empty()
            {
                assets.warn_once(format!(
                    "the model under entity {owner} has no clip `{}`",
                    animator.clip
                ));
            }
        }
        self.assets = assets;
    }

    fn is_attached(&self, entity: EntityId) -> bool {
        self.get::<JointAttachmentComponent>(entity).is_some()
    }

    /// The nearest, but not from beyond a joint: a sword does not play the clips of its bearer.
    fn animator_above(&self, entity: EntityId) -> Option<(EntityId, hecs::RefMut<'_, Animator>)> {
        for ancestor in self.lineage(entity) {
            if let Ok(animator) = self.world.get::<&mut Animator>(*self.by_id.get(&ancestor)?) {
                return Some((ancestor, animator));
            } else if self.is_attached(ancestor) {
                break;
            }
        }
        None
    }

    fn move_attachments(&mut self) {
        for entity in self.entities_with::<&JointAttachmentComponent>() {
            let Some(own) = self.get_mut::<JointAttachmentComponent>(entity) else { continue };
            let joint = std::mem::take(&mut own.joint);
            let wearer =
                self.parent(entity).and_then(|it| self.assets.poses.wearers.get(&it)).copied();
            let find = |pose: &Pose| pose.matrix(pose.find_node(&joint)?);
            let matrix = wearer.and_then(|(_, wearer)| self.with_pose(wearer, find)?);
            if matrix.is_none() && !joint.is_empty() {
                self.assets.warn_once(format!(
                    "the parent of entity {entity} has no model with a joint `{joint}`"
                ));
            }
            if let Some(own) = self.get_mut::<JointAttachmentComponent>(entity) {
                *own = JointAttachmentComponent { joint, matrix };
            }
        }
    }
}
