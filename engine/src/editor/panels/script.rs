//! Shows a script component, with the fields that its script file declares.

use std::path::PathBuf;
use std::rc::Rc;

use egui::Ui;

use super::fields::{FieldContext, row, table, widget};
use super::marks::Marks;
use super::new_files::create_script;
use crate::editor::{Document, ok_or_log};
use crate::runtime::scripts::{AssetFolders, Class, Host};
use crate::scene::{EntityId, Field, ScriptComponent, ScriptField, ScriptValue};
use crate::spec::Color;

#[derive(Default)]
pub struct ScriptFields {
    host: Option<Rc<Host>>,
    /// The scene's file and the class name that the other fields were loaded for.
    subject: Option<(Option<PathBuf>, String)>,
    folders: AssetFolders,
    class: Option<Class>,
    error: Option<String>,
}

impl ScriptFields {
    /// Loads the selected entity's script, unless it is loaded already.
    pub fn follow(&mut self, document: &Document, selection: Option<EntityId>) {
        let script = selection.and_then(|entity| document.scene().get::<ScriptComponent>(entity));
        let subject = script
            .map(|script| (document.location().map(PathBuf::from), script.class_name.clone()));
        if subject == self.subject {
            self.reload();
            return;
        }
        (self.class, self.error) = (None, None);
        if let Some((scene, class_name)) = &subject {
            self.folders = AssetFolders::of(scene.as_deref());
            let file = Class::find(&self.folders, class_name).ok();
            self.class = file.map(Class::new);
            self.compile();
        }
        self.subject = subject;
    }

    /// Recompiles the script if its file was saved. Returns whether it was.
    pub fn reload(&mut self) -> bool {
        let was_saved = self.class.as_ref().is_some_and(Class::was_saved);
        if was_saved {
            self.compile();
        }
        was_saved
    }

    fn compile(&mut self) {
        let host = self.host.get_or_insert_with(Host::new);
        host.enter(&self.folders, &crate::Scene::new());
        self.error = self.class.as_ref().and_then(|class| {
            class.compile(host).map_or_else(Some, |warnings| warnings.into_iter().next())
        });
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        script: &mut ScriptComponent,
        (context, marks): (&FieldContext, &mut Marks),
    ) -> bool {
        let mut changed = table(ui, "class", context, |fields| {
            fields("ClassName", Field::Text(&mut script.class_name))
        });
        if let Some(error) = &self.error {
            ui.colored_label(ui.visuals().warn_fg_color, error);
        }
        if self.class.is_none() && !script.class_name.is_empty() {
            self.offer_to_create(ui, &script.class_name);
        }

        // A saved field that the script no longer declares is still shown, so that it can be
        // removed.
        let mut all = self
            .class
            .as_ref()
            .and_then(Class::code)
            .map(|code| code.fields.clone())
            .unwrap_or_default();
        let is_lost = |saved: &&ScriptField| all.iter().all(|field| field.name != saved.name);
        all.extend(script.fields.iter().filter(is_lost).cloned().collect::<Vec<_>>());
        for field in all {
            let name = field.name.clone();
            let is_color = self
                .class
                .as_ref()
                .and_then(Class::code)
                .is_some_and(|code| code.colors.contains(&name));
            let show = |ui: &mut Ui| {
                row(ui, &name, |ui| show_field(ui, script, (field, is_color), context))
            };
            changed |= marks.around(ui, format!("ScriptComponent/ScriptFields/{name}"), show);
        }
        changed
    }

    fn offer_to_create(&mut self, ui: &mut Ui, class_name: &str) {
        let name = class_name.rsplit('.').next().unwrap_or(class_name);
        let is_plain = !name.is_empty()
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let Some(root) = self.folders.0.last() else {
            ui.weak("Save the scene first: its scripts lie beside it.");
            return;
        };
        if is_plain && ui.button(format!("Create Scripts/{name}.rhai")).clicked() {
            ok_or_log(create_script(&root.join(format!("Scripts/{name}.rhai"))));
            self.subject = None;
        }
    }
}

/// Shows one script field. The scene stores a value for it only once the user sets one.
fn show_field(
    ui: &mut Ui,
    script: &mut ScriptComponent,
    (field, is_color): (ScriptField, bool),
    context: &FieldContext,
) -> bool {
    let (saved, mut changed) = (script.get(&field.name).cloned(), false);
    let reset = ui.add_enabled(saved.is_some(), egui::Button::new("⟲").small());
    let mut value = saved.unwrap_or(field.value);
    match &mut value {
        ScriptValue::Vector4(channels) if is_color => {
            let mut color = Color::from(*channels);
            changed |= widget(ui, "", Field::Color(&mut color), context);
            *channels = color.to_array();
        }
        other => other.show(&mut |key, data| changed |= widget(ui, key, data, context), ""),
    }
    if changed {
        script.set(&field.name, value);
    }
    if reset.on_hover_text("Use the script's own value").clicked() {
        script.fields.retain(|saved| saved.name != field.name);
        changed = true;
    }
    changed
}
