//! An entity as the YAML that a scene file holds.

use std::path::Path;

use hecs::EntityBuilder;

use super::paths::Paths;
use super::values::{self, Reading};
use super::yaml::Node;
use crate::scene::entities::Record;
use crate::scene::*;

/// A component for what an entity's YAML had that is in no other: its line, its comments, the keys
/// that we do not know, and bad values. They are all written back.
#[derive(Clone)]
pub(crate) struct Leftovers(pub Node);

impl Scene {
    /// The keys of an entity's file that we do not know, such as another program's components.
    /// They are kept, and saved with it.
    pub fn unknown_keys(&self, entity: EntityId) -> Vec<String> {
        let Some(leftovers) = self.get::<Leftovers>(entity) else { return Vec::new() };
        let was_read = |key, value: &Node| {
            value.is_map() && self.registry.kinds().any(|kind| kind.key() == key)
        };
        let unknown = leftovers.0.pairs().filter(|(key, value)| !was_read(*key, value));
        unknown.map(|(key, _)| key.into()).collect()
    }

    /// Where an entity was in its file.
    pub(super) fn line_of(&self, entity: EntityId) -> u32 {
        self.get::<Leftovers>(entity).map_or(1, |leftovers| leftovers.0.line)
    }

    pub(crate) fn entity_to_node(&self, entity: EntityId, paths: &mut Paths) -> Option<Node> {
        let (mut node, parent) = (Node::default(), self.get::<Record>(entity)?.parent);
        let mut leftovers =
            self.get::<Leftovers>(entity).map(|own| own.0.clone()).unwrap_or_default();
        node.set("Entity", Node::plain(entity));
        parent.inspect(|parent| node.set("Parent", Node::plain(parent)));
        for kind in self.registry.kinds() {
            if !kind.is_on(self, entity) {
                // It has been removed.
                if leftovers.get(kind.key()).is_some_and(Node::is_map) {
                    leftovers.remove(kind.key());
                }
                continue;
            }
            let name_of = &mut |path: &Path| paths.name(path, &self.file.names);
            let show = |fields: &mut Fields| kind.show(self, entity, fields);
            let mut written = values::write_all(kind.saved_only_if_set, name_of, show);
            let kept = leftovers.get_mut(kind.key());
            if let Some(kept) = kept.filter(|kept| kept.is_map() || kind.is_required()) {
                let build = |fields: &mut Fields| (kind.build)(&mut EntityBuilder::new(), fields);
                use_kept_values(&mut written, kept, kind.saved_only_if_set, build);
            }
            node.set(kind.key(), written);
        }
        node.merge(leftovers);
        // We have no use for this key, but the series cannot open a camera without it.
        if let Some(camera) = node.get_mut(CameraComponent::KEY)
            && camera.get("FixedAspectRatio").is_none()
        {
            camera.set("FixedAspectRatio", Node::plain(false));
        }
        Some(node)
    }

    /// Adds an entity with what we know of `node`, and keeps the rest with it.
    pub(crate) fn add_from_node(
        &mut self,
        id_and_order: (EntityId, u64),
        mut node: Node,
        components: &mut EntityBuilder,
        reading: &mut Reading,
    ) {
        let mut parent = None;
        node.take("Entity");
        reading.read_field(&mut node, "an entity", "Parent", Field::Entity(&mut parent));
        components.add(Tag::default()).add(Transform::default());
        self.registry.kinds().for_each(|kind| reading.read_component(kind, &mut node, components));
        reading.advice.check_entity(&node, &self.registry);
        self.entities.add(id_and_order, parent, components.add(Leftovers(node)));
    }

    /// Gives a kind that has just been registered to the entities whose file had it.
    pub(in crate::scene) fn read_from_leftovers(&mut self, kind: ComponentKind) {
        let path = self.file.path.clone().unwrap_or_default();
        let mut reading = Reading { paths: Paths::beside(&path), ..Reading::default() };
        let mut found = Vec::new();
        for (_, (record, Leftovers(node))) in self.query::<(&Record, &mut Leftovers)>() {
            if node.get(kind.key()).is_some() {
                let (_, component) = found.push_mut((record.listed, EntityBuilder::new()));
                reading.read_component(&kind, node, component);
            }
        }
        found
            .iter_mut()
            .for_each(|(entity, component)| self.entities.insert_all(*entity, component));
        self.file.names.extend(reading.paths.read);
        self.assets.store.warnings.extend(reading.advice.into_warnings(&path));
    }
}

impl Reading {
    /// Takes one kind of component out of an entity's node, if that has it.
    fn read_component(&mut self, kind: &ComponentKind, map: &mut Node, to: &mut EntityBuilder) {
        if let Some(node) = map.get_mut(kind.key()) {
            self.read_all(node, kind.key(), |fields| (kind.build)(to, fields));
            map.prune(kind.key());
        }
    }
}

/// A value that was bad, or held more than we read, was kept as its file had it. It goes back into
/// `written` if its field still has what reading it gave. `build` shows the fields as they were before.
pub(super) fn use_kept_values(
    written: &mut Node,
    kept: &mut Node,
    only_if_set: &str,
    build: impl FnOnce(&mut Fields),
) {
    let (mut reading, mut again, mut keys) = (Reading::default(), kept.clone(), Vec::new());
    let as_read =
        values::write_all(only_if_set, &mut |path| path.to_string_lossy().into(), |write| {
            build(&mut |key, mut field| {
                keys.push((key, matches!(field, Field::Parameters(_))));
                reading.read_field(&mut again, "", key, field.reborrow());
                write(key, field);
            });
        });
    if !kept.is_map() && as_read == *written {
        return *written = std::mem::take(kept);
    }
    for (key, is_parameters) in keys {
        let key = kept.bad_group_of(key).unwrap_or(key);
        if is_parameters && kept.get_nested(key).is_some_and(Node::is_map) {
            // Each stands alone: those that were read are written from the field, and the rest stay.
            for (name, _) in as_read.get_nested(key).into_iter().flat_map(Node::pairs) {
                kept.get_nested_mut(key).and_then(|parameters| parameters.take(name));
            }
        } else if as_read.get_nested(key) != written.get_nested(key) {
            kept.take_nested(key);
        } else if let Some(value) = kept.remove_nested(key) {
            written.replace_nested(key, value);
        }
    }
}
