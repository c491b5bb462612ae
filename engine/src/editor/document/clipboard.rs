//! Copies and pastes entities as YAML text, which works between scenes.

use super::Document;
use crate::prelude::*;
use crate::scene::file::paths::Paths;
use crate::scene::file::values::{self, ReadContext};
use crate::scene::file::yaml::{self, Node};

impl Document {
    /// Returns the selection and its descendants in scene file format, but with absolute paths.
    /// Each root gets its world transform.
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

    /// Adds the entities in `text`. Each keeps its id if that is free, as after a cut, so
    /// references to it work again.
    pub(crate) fn paste(&mut self, text: &str) {
        let pasted = parse_entities(text, self.scene());
        if pasted.entities().len() == 0 {
            return log::info!("the clipboard holds no entities");
        }
        self.create_all(|scene| scene.add_clones(pasted.clone_trees(&pasted.tree(None)), true));
    }
}

fn parse_entities(text: &str, target: &Scene) -> Scene {
    let (mut pasted, mut nodes) = (Scene::new(), Vec::new());
    pasted.registry = target.registry.clone();
    yaml::parse(text, &Progress::default(), "Entities", |node| nodes.push(node)).ok();
    for node in nodes.into_iter().filter(Node::is_map) {
        let id = node.get("Entity").and_then(values::parse).map(EntityId);
        let id =
            id.filter(|id| !pasted.contains(*id)).unwrap_or_else(|| pasted.entities.fresh_id());
        let (order, components) = (pasted.entities.next_order(), &mut hecs::EntityBuilder::new());
        pasted.add_from_node((id, order), node, components, &mut ReadContext::default());
    }
    let orphans: Vec<_> = pasted.entities.orphans().collect();
    for (orphan, _) in orphans {
        pasted.entities.link(orphan, None);
    }
    pasted
}
