//! Entities as text, which any scene can be given.

use super::Document;
use crate::prelude::*;
use crate::scene::file::paths::Paths;
use crate::scene::file::values::{self, ReadContext};
use crate::scene::file::yaml::{self, Node};

impl Document {
    /// The selection and all under it, as a scene file has them, but with whole paths. Each root has
    /// its place in the world.
    pub(crate) fn copy_selection(&self) -> Option<String> {
        let scene = self.selection().map(|_| self.scene())?;
        let node_of = |(entity, depth): (EntityId, usize)| {
            let mut node = scene.entity_to_node(entity, &mut Paths::default())?;
            if depth == 0
                && node.remove("Parent").is_some()
                && let Some(mut world) = Transform::from_matrix(&scene.world_transform(entity))
            {
                let written =
                    values::write_all("", &mut |_| String::new(), |fields| world.fields(fields));
                node.replace_nested(Transform::KEY, written);
            }
            Some(node)
        };
        let mut root = Node::default();
        root.set("Entities", Node::list(Vec::new()));
        let nodes = scene.entities.trees(&self.selected_roots()).into_iter().filter_map(node_of);
        Some(yaml::emit(&root, "Entities", nodes, usize::MAX))
    }

    /// Each entity keeps its id if that is free, as after a cut, so whatever named it finds it again.
    pub(crate) fn paste(&mut self, text: &str) {
        let clipping = read_clipping(text, self.scene());
        if clipping.entities().len() == 0 {
            return log::info!("the clipboard holds no entities");
        }
        let is_moved = clipping.entities().all(|entity| !self.scene().contains(entity));
        self.create_all(|scene| scene.add_clones(clipping.clone_trees(&clipping.tree(None)), true));
        // What was cut keeps its name, by which scripts find it.
        if !is_moved {
            self.number_namesakes();
        }
    }
}

fn read_clipping(text: &str, target: &Scene) -> Scene {
    let (mut clipping, mut nodes) = (Scene::new(), Vec::new());
    clipping.registry = target.registry.clone();
    yaml::parse(text, &Progress::default(), "Entities", |node| nodes.push(node)).ok();
    for node in nodes.into_iter().filter(Node::is_map) {
        let id = node.get("Entity").and_then(values::parse).map(EntityId);
        let id =
            id.filter(|id| !clipping.contains(*id)).unwrap_or_else(|| clipping.entities.fresh_id());
        let (order, components) = (clipping.entities.next_order(), &mut hecs::EntityBuilder::new());
        clipping.add_from_node((id, order), node, components, &mut ReadContext::default());
    }
    let orphans: Vec<_> = clipping.entities.orphans().collect();
    orphans.into_iter().for_each(|(orphan, _)| clipping.entities.link(orphan, None));
    clipping
}
