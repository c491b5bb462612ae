//! Poses a scene's models by their animators, and moves the entities that are attached to their
//! joints.

use rustc_hash::FxHashMap;

use super::assets::IndexedModel;
use crate::asset::animation::{Animator, Pose};
use crate::asset::{Handle, Model};
use crate::scene::entities::{Moment, Record};
use crate::scene::{EntityId, JointAttachmentComponent, MeshComponent, Scene};

/// An animator's entity, and a model that it animates.
type Key = (EntityId, Handle<IndexedModel>);

/// The current pose of each animated model in a scene.
#[derive(Default)]
pub(super) struct Poses {
    all: FxHashMap<Key, Kept>,
    /// For each entity with an animated model, the key of its pose.
    shown: FxHashMap<EntityId, Key>,
    /// How many seconds ahead of their animators the models are posed.
    preview: f32,
    pending: Vec<EntityId>,
}

struct Kept {
    pose: Pose,
    /// The clip and the moment that it shows, unless it is a blend. A character that is paused is
    /// not posed again.
    place: Option<(usize, f32)>,
    /// Whether the current update has used it.
    is_used: bool,
}

impl Poses {
    pub fn of(&self, entity: EntityId) -> Option<&Pose> {
        self.all.get(self.shown.get(&entity)?).map(|kept| &kept.pose)
    }
}

impl Scene {
    /// Advances every [`Animator`], and moves the entities that are attached to joints. A scene
    /// that is being played does this in each step.
    pub fn animate(&mut self, seconds: f32) {
        for (_, animator) in self.query::<&mut Animator>() {
            animator.advance(seconds);
        }
        // Without attachments, nothing needs the poses until they are drawn.
        if self.query::<&JointAttachmentComponent>().next().is_some() {
            self.update_poses(Moment::NOW);
        }
    }

    /// Draws the scene's models as they will be posed after `seconds`, without changing any
    /// component.
    pub fn preview_animation(&mut self, seconds: f32) {
        self.cache.poses.preview = seconds;
    }

    /// The current pose of an entity's model or, if it has none, of the first descendant that has
    /// one.
    pub fn pose(&mut self, entity: EntityId) -> Option<Pose> {
        self.update_poses(Moment::NOW);
        self.with_pose(self.first_with_model(entity)?, Pose::clone)
    }

    /// The model of an entity or, if it has none, of the first descendant that has one.
    pub(crate) fn first_model(&mut self, entity: EntityId) -> Option<Handle<IndexedModel>> {
        let mesh = self.entities.get::<MeshComponent>(self.first_with_model(entity)?)?;
        self.assets.model(&mesh)
    }

    fn first_with_model(&self, root: EntityId) -> Option<EntityId> {
        self.tree(Some(root))
            .into_iter()
            .map(|(entity, _)| entity)
            .find(|entity| self.has_model(*entity))
    }

    fn has_model(&self, entity: EntityId) -> bool {
        self.get::<MeshComponent>(entity).is_some_and(|mesh| mesh.model.is_some())
    }

    fn with_pose<T>(&mut self, model_entity: EntityId, read: impl FnOnce(&Pose) -> T) -> Option<T> {
        let model = self.assets.model(&*self.entities.get::<MeshComponent>(model_entity)?)?;
        Some(read(self.cache.poses.of(model_entity).unwrap_or(&model.rest)))
    }

    pub(super) fn update_poses(&mut self, moment: Moment) {
        let (Poses { all, shown, preview, pending }, entities) =
            (&mut self.cache.poses, &self.entities);
        shown.clear();
        // Only an animator's scratch memory is written here, so there is nothing to log.
        for (record, animator) in entities.world.query::<(&Record, &mut Animator)>().iter() {
            let owner = record.keys.id;
            pending.push(owner);
            while let Some(entity) = pending.pop() {
                // A child with its own animator, or on a joint, does not play its parent's clips.
                type IsIndependent<'a> = hecs::Or<&'a Animator, &'a JointAttachmentComponent>;
                let children = entities
                    .children(entity)
                    .filter(|child| !entities.has::<IsIndependent>(child.id));
                pending.extend(children.map(|child| child.id));

                let Some(model) =
                    entities.get::<MeshComponent>(entity).and_then(|mesh| self.assets.model(&mesh))
                else {
                    continue;
                };
                shown.insert(entity, (owner, model.clone()));
                let Kept { pose, place, is_used } =
                    all.entry((owner, model.clone())).or_insert_with(|| Kept {
                        pose: model.rest.clone(),
                        place: None,
                        is_used: false,
                    });
                let seconds = *preview - moment.seconds_early;
                let earlier = std::mem::replace(place, animator.place_after(seconds, pose));
                if !std::mem::replace(is_used, true)
                    && (earlier.is_none() || earlier != *place)
                    && !animator.apply_after(seconds, pose)
                    && !pose.clips().is_empty()
                {
                    self.assets.warn_once(format!(
                        "the model under entity {owner} has no clip `{}`",
                        animator.clip
                    ));
                }
            }
        }
        all.retain(|_, kept| std::mem::take(&mut kept.is_used));
        for entity in self.entities_with::<&JointAttachmentComponent>() {
            self.move_attachment(entity);
        }
    }

    /// Updates the joint matrix of an entity that is attached to a joint.
    fn move_attachment(&mut self, entity: EntityId) -> Option<()> {
        let JointAttachmentComponent { joint, matrix: before } = self.read(entity).ok()?;
        let is_attached = |child: &EntityId| self.get::<JointAttachmentComponent>(*child).is_some();
        let model_entity = self.parent(entity).and_then(|parent| {
            let children = self.children(parent).filter(|child| !is_attached(child));
            [parent].into_iter().chain(children).find(|candidate| self.has_model(*candidate))
        });
        let matrix = model_entity.and_then(|model_entity| {
            self.with_pose(model_entity, |pose| pose.matrix(pose.find_node(&joint)?))?
        });
        let is_loading = |candidate: EntityId| {
            let mesh = self.get::<MeshComponent>(candidate);
            mesh.is_some_and(|mesh| {
                mesh.model
                    .as_ref()
                    .is_some_and(|path| self.assets.store.is_loading::<Model>(path, mesh.scene))
            })
        };
        let waits = || {
            self.parent(entity)
                .is_some_and(|parent| self.children(parent).chain([parent]).any(is_loading))
        };
        if matrix.is_none() && !joint.is_empty() && !waits() {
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
