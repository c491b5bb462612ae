//! The marks beside a field in Properties: that the selected entities differ in it, or that it
//! overrides a prefab.

use egui::{Sense, Ui};
use rustc_hash::FxHashSet;

use crate::editor::Document;
use crate::scene::file::paths::Paths;
use crate::scene::file::yaml::Node;

const OVERRIDE: egui::Color32 = egui::Color32::from_rgb(0x60, 0xb0, 0xff);

/// The fields to mark, each as in `SpriteRendererComponent/Color`.
#[derive(Default)]
pub struct Marks {
    /// The document's identity, revision and selection when these were found.
    found_for: Option<[u64; 3]>,
    mixed: FxHashSet<String>,
    pub overrides: Vec<String>,
    /// The field whose shown value has been chosen for all of the selection.
    pub to_unify: Option<String>,
}

impl Marks {
    pub fn follow(&mut self, document: &Document) {
        let now = Some([document.identity(), document.revision(), document.selection.version]);
        if std::mem::replace(&mut self.found_for, now) == now {
            return;
        }
        let scene = document.scene();
        self.overrides =
            document.selection().map(|entity| scene.prefab_overrides(entity)).unwrap_or_default();
        self.mixed.clear();
        let mut nodes = document
            .selected()
            .iter()
            .rev()
            .filter_map(|entity| scene.entity_to_node(*entity, &mut Paths::default()));
        if let Some(shown) = (document.selected().len() > 1).then(|| nodes.next()).flatten() {
            nodes.for_each(|other| add_differences(&shown, &other, "", &mut self.mixed));
        }
    }

    /// Shows a field's row with `show`, and then its marks.
    pub fn around<T>(&mut self, ui: &mut Ui, field: String, show: impl FnOnce(&mut Ui) -> T) -> T {
        let (top, result) = (ui.cursor().left_top(), show(ui));
        if self.overrides.contains(&field) {
            ui.painter().vline(
                top.x - 3.0,
                top.y..=top.y + ui.spacing().interact_size.y,
                (2.0, OVERRIDE),
            );
        }
        if self.mixed.contains(&field) {
            let text = egui::RichText::new("⬆ Mixed. Click to give it to all")
                .color(ui.visuals().warn_fg_color);
            if ui.add(egui::Label::new(text).sense(Sense::CLICK)).clicked() {
                self.to_unify = Some(field);
            }
        }
        result
    }
}

fn add_differences(a: &Node, b: &Node, above: &str, to: &mut FxHashSet<String>) {
    let (a, b) = (by_name(a), by_name(b));
    for key in a.pairs().chain(b.pairs()).map(|(key, _)| key) {
        match (a.get(key), b.get(key)) {
            (first, second) if first == second || key == "Entity" => {}
            (first, second)
                if key == "ScriptFields" || first.or(second).is_some_and(Node::is_map) =>
            {
                let none = Node::default();
                add_differences(
                    first.unwrap_or(&none),
                    second.unwrap_or(&none),
                    &format!("{above}{key}/"),
                    to,
                );
            }
            _ => _ = to.insert(format!("{above}{key}")),
        }
    }
}

/// A map as it is, or a script's list of fields as a map.
fn by_name(node: &Node) -> Node {
    if node.is_map() { node.clone() } else { node.items_by_name() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;
    use crate::scene::{ScriptComponent, ScriptValue};

    #[test]
    fn only_the_fields_that_differ_are_mixed_and_one_click_makes_them_alike() {
        let mut scene = Scene::new();
        let both = [Color::RED, Color::BLUE].map(|color| {
            let entity = scene.spawn("Gem", Transform::default());
            scene.add::<SpriteComponent>(entity, |sprite| sprite.color = color);
            scene.add::<ScriptComponent>(entity, |script| {
                script.set("Worth", ScriptValue::Float(color.r));
                script.set("Shiny", ScriptValue::Bool(true));
            });
            entity
        });
        let (mut document, mut marks) = (Document::new(scene), Marks::default());
        document.select_all(both);
        marks.follow(&document);
        let mixed = ["SpriteRendererComponent/Color", "ScriptComponent/ScriptFields/Worth"];
        assert_eq!(marks.mixed, mixed.map(String::from).into_iter().collect());

        mixed.into_iter().for_each(|field| document.unify_selection(field));
        marks.follow(&document);
        assert!(marks.mixed.is_empty(), "{:?}", marks.mixed);
        assert_eq!(document.scene().get::<SpriteComponent>(both[0]).unwrap().color, Color::BLUE);
    }
}
