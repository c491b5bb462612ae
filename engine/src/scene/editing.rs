//! What only an editor does to a scene.

use std::path::Path;

use super::copy::Ids;
use super::materials::plain_material;
use super::paths::Paths;
use super::values::Reading;
use super::yaml::{self, Node};
use super::*;
use crate::asset::{Handle, Image, Material, Progress};

impl Scene {
    pub(crate) fn set_hidden(&mut self, entity: EntityId, is_hidden: bool) {
        _ = if is_hidden { self.hidden.insert(entity) } else { self.hidden.remove(&entity) };
        self.note_structure();
    }

    /// Lends it to widgets, which say whether they changed anything. If not, what it keeps from frame
    /// to frame stays good.
    pub(crate) fn offer(&mut self, widgets: impl FnOnce(&mut Self) -> bool) -> bool {
        let (before, changed) = (self.retained.staleness, widgets(self));
        if !changed {
            self.retained.staleness = before;
        }
        changed
    }

    /// Gives up its place in the order, which it must then be restored to or be given anew.
    pub(crate) fn vacate(&mut self, entity: EntityId) {
        if let Some(order) = self.get::<Record>(entity).map(|record| record.order) {
            self.in_order.remove(&order);
        }
    }

    /// Deals the places that these entities have in the order out again, from first to last.
    pub(crate) fn reorder(&mut self, entities: &[EntityId]) {
        let mut orders: Vec<_> =
            entities.iter().filter_map(|it| Some(self.get::<Record>(*it)?.order)).collect();
        orders.sort_unstable();
        for (&entity, order) in entities.iter().zip(orders) {
            self.get_mut::<Record>(entity).into_iter().for_each(|record| record.order = order);
            self.in_order.extend(self.by_id.get(&entity).map(|own| (order, (entity, *own))));
        }
        self.note_structure();
    }

    /// Readies a scene that has been read again to take the snapshots of the one that it replaces.
    pub(crate) fn succeed(&mut self, earlier: &Self) {
        self.next_order = self.next_order.max(earlier.next_order);
        self.hidden.clone_from(&earlier.hidden);
        for (path, name) in &earlier.names {
            self.names.entry(path.clone()).or_insert_with(|| name.clone());
        }
    }

    /// The image that its sprites show for this file.
    pub(crate) fn shown_image(&mut self, path: &Path) -> Handle<Image> {
        self.assets.image(path)
    }

    /// The material of an entity's first mesh, before its component overrides anything.
    pub(crate) fn base_material(&mut self, entity: EntityId) -> Option<Material> {
        let mesh = MeshComponent::clone(&*self.get(entity)?);
        let Some(named) = self.assets.model(&mesh) else { return Some(plain_material(&mesh)) };
        let part = &named.model.parts[*named.parts(&mesh)?.first()?];
        let variant = self.assets.variant(&named.model, &mesh.variant);
        Some(named.model.material(part.material_in(variant)).clone())
    }

    /// These entities and all under them, as a scene file has them, but with whole paths. Each root
    /// has its place in the world.
    pub(crate) fn clipping(&self, roots: &[EntityId]) -> String {
        let node_of = |(entity, depth): (EntityId, usize)| {
            let mut node = self.entity_to_node(entity, &mut Paths::default())?;
            if depth == 0
                && node.remove("Parent").is_some()
                && let Some(mut world) = Transform::from_matrix(&self.world_transform(entity))
            {
                let written = values::write_all(Transform::KEY, &mut |_| String::new(), |it| {
                    world.fields(it)
                });
                node.replace_nested(Transform::KEY, written);
            }
            Some(node)
        };
        let mut root = Node::default();
        root.set("Entities", Node::list(Vec::new()));
        yaml::emit(&root, "Entities", self.trees(roots).into_iter().filter_map(node_of), usize::MAX)
    }

    /// Adds the entities of a clipping, and returns the roots. Each keeps its id if that is free,
    /// as after a cut, and the flag says whether all did.
    pub(crate) fn paste(
        &mut self,
        text: &str,
    ) -> std::result::Result<(Vec<EntityId>, bool), String> {
        let (mut clipping, mut nodes) =
            (Self { own: self.own.with_same_types(), ..Self::new() }, Vec::new());
        yaml::parse(text, &Progress::default(), "Entities", |node| nodes.push(node)).ok();
        if nodes.is_empty() {
            return Err("the clipboard holds no entities".into());
        }
        for node in nodes {
            let id = node.get("Entity").and_then(values::parse).map(EntityId);
            let id = id.filter(|id| !clipping.contains(*id)).unwrap_or_else(|| clipping.fresh_id());
            let order = clipping.take_order();
            let read = clipping.entity_from_node(node, id, order, &mut Reading::default());
            read.map_err(|(line, cause)| format!("line {line} of the clipboard: {cause}"))?;
        }
        clipping
            .orphans()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|(it, _)| clipping.link(it, None));
        let keeps_ids = clipping.entities().all(|entity| !self.contains(entity));
        Ok((self.add_entities_of(&clipping, Ids::KeptIfFree), keeps_ids))
    }

    /// Does to `target` what was done to another entity between two snapshots. Its name, its parent
    /// and the values that were not touched stay its own.
    pub(crate) fn repeat_change(&mut self, [before, after]: [&Snapshot; 2], target: EntityId) {
        let Some(mut own) = self.snapshot(target) else { return };
        for kind in self.kinds().iter().map(ComponentKind::key).filter(|key| *key != Tag::KEY) {
            match (before.node.get(kind), after.node.get(kind), own.node.get_mut(kind)) {
                (Some(before), Some(after), Some(own)) => repeat(before, after, own),
                (None, Some(added), None) => own.node.set(kind, added.without_comments()),
                (Some(_), None, Some(_)) => _ = own.node.remove(kind),
                _ => {}
            }
        }
        self.restore(target, Some(&own));
    }
}

fn repeat(before: &Node, after: &Node, own: &mut Node) {
    for (key, new) in after.pairs().filter(|(key, new)| before.get(key) != Some(new)) {
        match (before.get(key), own.get_mut(key)) {
            (Some(old), Some(own)) if old.is_map() && own.is_map() => repeat(old, new, own),
            (Some(old), Some(own)) if ["Translation", "Rotation", "Scale"].contains(&key) => {
                let axes = old.items().iter().zip(new.items()).zip(own.items());
                let axes = axes.map(|((old, new), own)| if old == new { own } else { new });
                own.set_value(&Node::list(axes.cloned().collect()));
            }
            (_, Some(own)) => own.set_value(new),
            (_, None) => own.set_named(key, new.without_comments()),
        }
    }
    for (key, _) in before.pairs().filter(|(key, _)| after.get(key).is_none()) {
        own.take(key);
    }
}
