//! The arithmetic of overrides, on the YAML of one entity.
//!
//! An override is written as the entity would be, with only the keys that differ. A key that has
//! been unset is a null, and a component that has been taken off is `Removed`.

use crate::scene::file::yaml::Node;

const REMOVED: &str = "Removed";
/// The lists whose items have names, and so can be overridden one at a time.
const NAMED_LISTS: [&str; 2] = ["ScriptComponent/ScriptFields", "PropertiesComponent/Values"];

/// Turns an entity's named lists into maps, which the other functions here expect.
pub(super) fn with_lists_as_maps(mut entity: Node) -> Node {
    for key in NAMED_LISTS {
        if let Some(list) = entity.get_nested_mut(key).filter(|list| list.is_list()) {
            *list = list.items_by_name();
        }
    }
    entity
}

pub(super) fn with_maps_as_lists(mut entity: Node) -> Node {
    for key in NAMED_LISTS {
        if let Some(map) = entity.get_nested_mut(key).filter(|map| map.is_map() || map.is_empty()) {
            *map = Node::list(map.pairs().flat_map(|(_, item)| item.items().to_vec()).collect());
        }
    }
    entity
}

/// The keys in which `now` differs from `base`. Only the keys of the result matter.
pub(super) fn differing_keys(base: &Node, now: &Node) -> Node {
    let mut keys = Node::default();
    for (key, value) in now.pairs() {
        match base.get(key) {
            Some(old) if old == value => {}
            Some(old) if old.is_map() && value.is_map() => {
                let inner = differing_keys(old, value);
                if !inner.is_empty() {
                    keys.set_named(key, inner);
                }
            }
            _ => keys.set_named(key, value.clone()),
        }
    }
    for (key, _) in base.pairs().filter(|(key, _)| now.get(key).is_none()) {
        keys.set_named(key, Node::plain("~"));
    }
    keys
}

/// Cuts an entity down to an override of these keys. What stays keeps its comments.
pub(super) fn keep_only(entity: &mut Node, keys: &Node) {
    keep_only_with(entity, keys, REMOVED);
}

fn keep_only_with(node: &mut Node, keys: &Node, absent: &str) {
    let others = node.pairs().filter(|(key, _)| keys.get(key).is_none());
    for key in others.map(|(key, _)| key.to_owned()).collect::<Vec<_>>() {
        node.remove(&key);
    }
    for (key, inner_keys) in keys.pairs() {
        match node.get_mut(key) {
            Some(inner) if inner.is_map() && inner_keys.is_map() => {
                keep_only_with(inner, inner_keys, "~")
            }
            Some(_) => {}
            None => node.set_named(key, Node::plain(if key == "Parent" { "~" } else { absent })),
        }
    }
}

/// Takes all out of an override except what says where its entity is.
pub(super) fn take_all_but_place(patch: &mut Node) -> Node {
    let mut taken = std::mem::take(patch);
    for key in ["Parent", "TransformComponent"] {
        if let Some(value) = taken.remove(key) {
            patch.set(key, value);
        }
    }
    taken
}

fn is_unset(value: &Node, depth: usize) -> bool {
    depth == 0 && value.text() == Some(REMOVED) || !value.is_map() && value.is_empty()
}

/// Puts an override onto an entity.
pub(super) fn apply(entity: &mut Node, patch: &Node) {
    apply_at(entity, patch, 0);
}

fn apply_at(node: &mut Node, patch: &Node, depth: usize) {
    for (key, value) in patch.pairs() {
        if is_unset(value, depth) {
            node.remove(key);
        } else if value.is_map() {
            if !node.get(key).is_some_and(Node::is_map) {
                node.set_named(key, Node::default());
            }
            if let Some(inner) = node.get_mut(key) {
                apply_at(inner, value, depth + 1);
            }
        } else {
            node.set_named(key, value.clone());
        }
    }
}

/// Takes the keys that unset something out of an override, so that the rest can be read as an
/// entity.
pub(super) fn drop_unset_keys(patch: &mut Node, depth: usize) {
    for key in patch.pairs().map(|(key, _)| key.to_owned()).collect::<Vec<_>>() {
        match patch.get_mut(&key) {
            Some(inner) if inner.is_map() => drop_unset_keys(inner, depth + 1),
            // A component with no keys is there, and `Color: #ff8000` looks like a null.
            Some(value)
                if is_unset(value, depth)
                    && (depth > 0 && !value.has_comments() || !value.is_empty()) =>
            {
                patch.remove(&key);
            }
            _ => {}
        }
    }
}
