//! Posing a scene's models by their animators, and moving what hangs on their joints.

use rustc_hash::FxHashMap;

use super::assets::NamedModel;
use crate::asset::Handle;
use crate::asset::animation::{Animator, Pose};
use crate::scene::entities::{Moment, Record};
use crate::scene::{EntityId, JointAttachmentComponent, MeshComponent, Scene};

/// An animator's entity, and a model that is under it.
type Key = (EntityId, Handle<NamedModel>);

#[derive(Default)]
pub(super) struct Poses {
    /// The flag is set by use.
    all: FxHashMap<Key, (Pose, bool)>,
    /// The pose of each entity that has a model and is under an animator.
    shown: FxHashMap<EntityId, Key>,
    /// How far ahead of its animators the scene is shown.
    preview: f32,
    pending: Vec<EntityId>,
}

impl Poses {
    pub fn of(&self, entity: EntityId) -> Option<&Pose> {
        self.all.get(self.shown.get(&entity)?).map(|(pose, _)| pose)
    }
}

impl Scene {
    /// Moves every [`Animator`] on, and what hangs on their joints. A scene that is being played
    /// has this done in each step.
    pub fn animate(&mut self, seconds: f32) {
        self.query::<&mut Animator>().for_each(|(_, animator)| animator.advance(seconds));
        // Otherwise nothing needs the poses before they are drawn.
        if self.query::<&JointAttachmentComponent>().next().is_some() {
            self.update_poses(Moment::NOW);
        }
    }

    /// Shows its models as they will be after so many seconds, and changes no component.
    pub fn preview_animation(&mut self, seconds: f32) {
        self.kept.poses.preview = seconds;
    }

    /// How an entity's model is posed now. If it has none, that of its first child with one.
    pub fn pose(&mut self, entity: EntityId) -> Option<Pose> {
        self.update_poses(Moment::NOW);
        let (wearer, _) =
            self.tree(Some(entity)).into_iter().find(|(own, _)| self.has_model(*own))?;
        self.with_pose(wearer, Pose::clone)
    }

    fn has_model(&self, entity: EntityId) -> bool {
        self.get::<MeshComponent>(entity).is_some_and(|mesh| mesh.model.is_some())
    }

    fn with_pose<T>(&mut self, wearer: EntityId, read: impl FnOnce(&Pose) -> T) -> Option<T> {
        let model = self.assets.model(&*self.entities.get::<MeshComponent>(wearer)?)?;
        Some(read(self.kept.poses.of(wearer).unwrap_or(&model.rest)))
    }

    pub(super) fn update_poses(&mut self, moment: Moment) {
        let (Poses { all, shown, preview, pending }, entities) =
            (&mut self.kept.poses, &self.entities);
        shown.clear();
        // Only an animator's scratch memory is written here, so there is nothing to log.
        for (record, animator) in entities.world.query::<(&Record, &mut Animator)>().iter() {
            let owner = record.listed.id;
            pending.push(owner);
            while let Some(entity) = pending.pop() {
                // A sword does not play the clips of its bearer.
                type IsApart<'a> = hecs::Or<&'a Animator, &'a JointAttachmentComponent>;
                let children =
                    entities.children(entity).filter(|child| !entities.has::<IsApart>(child.id));
                pending.extend(children.map(|child| child.id));

                let Some(model) =
                    entities.get::<MeshComponent>(entity).and_then(|mesh| self.assets.model(&mesh))
                else {
                    continue;
                };
                shown.insert(entity, (owner, model.clone()));
                let (pose, is_used) = all
                    .entry((owner, model.clone()))
                    .or_insert_with(|| (model.rest.clone(), false));
                if !std::mem::replace(is_used, true)
                    && !animator.apply_after(*preview - moment.seconds_early, pose)
                    && !pose.clips().is_empty()
                {
                    self.assets.warn_once(format!(
                        "the model under entity {owner} has no clip `{}`",
                        animator.clip
                    ));
                }
            }
        }
        all.retain(|_, (_, is_used)| std::mem::take(is_used));
        for entity in self.entities_with::<&JointAttachmentComponent>() {
            self.move_attachment(entity);
        }
    }

    fn move_attachment(&mut self, entity: EntityId) -> Option<()> {
        let JointAttachmentComponent { joint, matrix: before } = self.read(entity).ok()?;
        let is_attached = |child: &EntityId| self.get::<JointAttachmentComponent>(*child).is_some();
        let wearer = self.parent(entity).and_then(|parent| {
            let children = self.children(parent).filter(|child| !is_attached(child));
            [parent].into_iter().chain(children).find(|own| self.has_model(*own))
        });
        let matrix = wearer.and_then(|wearer| {
            self.with_pose(wearer, |pose| pose.matrix(pose.find_node(&joint)?))?
        });
        if matrix.is_none() && !joint.is_empty() {
            self.assets.warn_once(format!(
                "the parent of entity {entity} has no model with a joint `{joint}`"
            ));
        }
        if matrix != before {
            self.get_mut::<JointAttachmentComponent>(entity)?.matrix = matrix;
        }
        Some(())
    }
}
