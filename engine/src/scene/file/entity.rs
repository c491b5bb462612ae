//! Converts an entity to and from its YAML in a scene file.

use std::path::Path;

use hecs::EntityBuilder;

use super::paths::Paths;
use super::values::{self, ReadContext};
use super::yaml::Node;
use crate::scene::entities::Record;
use crate::scene::*;

/// A component that holds the part of an entity's YAML which no other component does: its line, its
/// comments, the keys that we do not know, and bad values. Saving writes them all back.
#[derive(Clone)]
pub(crate) struct UnreadYaml(pub Node);

impl Scene {
    /// The keys in an entity's YAML that we do not know, such as another program's components. They
    /// are kept, and saved with the entity.
    pub fn unknown_keys(&self, entity: EntityId) -> Vec<String> {
        let Some(unread_yaml) = self.get::<UnreadYaml>(entity) else { return Vec::new() };
        let was_read = |key, value: &Node| {
            value.is_map() && self.registry.kinds().any(|kind| kind.key() == key)
        };
        let unknown = unread_yaml.0.pairs().filter(|(key, value)| !was_read(*key, value));
        unknown.map(|(key, _)| key.into()).collect()
    }

    /// The line on which an entity starts in its file.
    pub(super) fn line_of(&self, entity: EntityId) -> u32 {
        self.get::<UnreadYaml>(entity).map_or(1, |unread_yaml| unread_yaml.0.line)
    }

    pub(crate) fn entity_to_node(&self, entity: EntityId, paths: &mut Paths) -> Option<Node> {
        self.entity_to_node_with_ids(entity, paths, &|id| id)
    }

    /// Writes an entity's YAML, with `new_id` applied to each entity of the scene that it refers
    /// to.
    pub(in crate::scene) fn entity_to_node_with_ids(
        &self,
        entity: EntityId,
        paths: &mut Paths,
        new_id: &dyn Fn(EntityId) -> EntityId,
    ) -> Option<Node> {
        let mut change_id =
            |id: &mut EntityId| *id = if self.contains(*id) { new_id(*id) } else { *id };
        let (mut node, parent) = (Node::default(), self.get::<Record>(entity)?.parent);
        let mut unread_yaml =
            self.get::<UnreadYaml>(entity).map(|unread| unread.0.clone()).unwrap_or_default();
        node.set("Entity", Node::plain(entity));
        if let Some(mut parent) = parent {
            change_id(&mut parent);
            node.set("Parent", Node::plain(parent));
        }
        for kind in self.registry.kinds() {
            if !kind.is_on(self, entity) {
                // The component has been removed, so its unread keys go too.
                if unread_yaml.get(kind.key()).is_some_and(Node::is_map) {
                    unread_yaml.remove(kind.key());
                }
                continue;
            }
            let name_of = &mut |path: &Path| paths.name(path, &self.file.names);
            let show = |fields: &mut Fields| {
                kind.show(self, entity, &mut |key, mut field| {
                    field.reborrow().for_each_entity(&mut change_id);
                    fields(key, field);
                });
            };
            let mut written = values::write_all(kind.saved_only_if_set, name_of, show);
            let kept = unread_yaml.get_mut(kind.key());
            if let Some(kept) = kept.filter(|kept| kept.is_map() || kind.is_required()) {
                let build = |fields: &mut Fields| (kind.build)(&mut EntityBuilder::new(), fields);
                use_kept_values(&mut written, kept, kind.saved_only_if_set, build);
            }
            node.set(kind.key(), written);
        }
        node.merge(unread_yaml);
        // We have no use for this key, but Hazel cannot load a camera without it.
        if let Some(camera) = node.get_mut(CameraComponent::KEY)
            && camera.get("FixedAspectRatio").is_none()
        {
            camera.set("FixedAspectRatio", Node::plain(false));
        }
        Some(node)
    }

    /// Adds an entity with the components that `node` describes, and keeps the unread YAML with it.
    pub(crate) fn add_from_node(
        &mut self,
        id_and_order: (EntityId, u64),
        mut node: Node,
        components: &mut EntityBuilder,
        context: &mut ReadContext,
    ) {
        let mut parent = None;
        node.take("Entity");
        context.read_field(&mut node, "an entity", "Parent", Field::Entity(&mut parent));
        components.add(Tag::default()).add(Transform::default());
        for kind in self.registry.kinds() {
            context.read_component(kind, &mut node, components);
        }
        context.warnings.check_entity(&node, &self.registry);
        self.entities.add(id_and_order, parent, components.add(UnreadYaml(node)));
    }

    /// Reads a newly registered kind of component from the unread YAML of each entity that has its
    /// key.
    pub(in crate::scene) fn read_from_unread_yaml(&mut self, kind: ComponentKind) {
        let path = self.file.path.clone().unwrap_or_default();
        let mut context = ReadContext { paths: Paths::beside(&path), ..ReadContext::default() };
        let mut found = Vec::new();
        for (_, (record, UnreadYaml(node))) in self.query::<(&Record, &mut UnreadYaml)>() {
            if node.get(kind.key()).is_some() {
                let (_, component) = found.push_mut((record.keys, EntityBuilder::new()));
                context.read_component(&kind, node, component);
            }
        }
        for (entity, component) in &mut found {
            self.entities.insert_all(*entity, component);
        }
        self.file.names.extend(context.paths.read);
        self.assets.store.warnings.extend(context.warnings.into_warnings(&path));
    }
}

impl ReadContext {
    /// Takes one kind of component out of an entity's node, if that has it.
    fn read_component(&mut self, kind: &ComponentKind, map: &mut Node, to: &mut EntityBuilder) {
        if let Some(node) = map.get_mut(kind.key()) {
            self.read_all(node, kind.key(), |fields| (kind.build)(to, fields));
            map.prune(kind.key());
        }
    }
}

/// Puts values back into `written` as their file had them.
///
/// A value that was bad, or held more than we read, is in `kept`. It is restored only if its field
/// has not changed since loading. To find that out, this reads `kept` again into the fields that
/// `build` visits, which are as they were before loading.
pub(super) fn use_kept_values(
    written: &mut Node,
    kept: &mut Node,
    only_if_set: &str,
    build: impl FnOnce(&mut Fields),
) {
    let (mut context, mut again, mut keys) = (ReadContext::default(), kept.clone(), Vec::new());
    let as_read =
        values::write_all(only_if_set, &mut |path| path.to_string_lossy().into(), |write| {
            build(&mut |key, mut field| {
                keys.push((key, matches!(field, Field::Parameters(_))));
                context.read_field(&mut again, "", key, field.reborrow());
                write(key, field);
            });
        });
    if !kept.is_map() && as_read == *written {
        return *written = std::mem::take(kept);
    }
    for (key, is_parameters) in keys {
        let key = kept.bad_group_of(key).unwrap_or(key);
        if is_parameters && kept.get_nested(key).is_some_and(Node::is_map) {
            // Each parameter is separate: those that were read are written from the field, and the
            // rest stay.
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
