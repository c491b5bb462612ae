//! The widget for a list of named parameters, such as a shader's: a row for each, and a menu that
//! adds one.

use std::path::PathBuf;

use crate::scene::Parameter;
use crate::{Color, Field};
use egui::{TextEdit, Ui};

use super::fields::{FieldContext, widget};

pub fn show(
    ui: &mut Ui,
    parameters: &mut Vec<(String, Parameter)>,
    context: &FieldContext,
) -> bool {
    let (mut changed, mut removed) = (false, None);
    for (index, (name, value)) in parameters.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                if ui.small_button("×").on_hover_text("Remove").clicked() {
                    removed = Some(index);
                }
                changed |= ui.add(TextEdit::singleline(name).hint_text("name")).changed();
            });
            changed |= ui.horizontal(|ui| show_value(ui, value, context)).inner;
        });
    }
    if let Some(index) = removed {
        parameters.remove(index);
    }

    ui.menu_button("Add", |ui| {
        for (kind, value) in default_values() {
            if ui.button(kind).clicked() {
                parameters.push((format!("u_Value{}", parameters.len() + 1), value));
                changed = true;
            }
        }
    });
    changed || removed.is_some()
}

fn show_value(ui: &mut Ui, value: &mut Parameter, context: &FieldContext) -> bool {
    let field = match value {
        Parameter::Bool(value) => Field::Bool(value),
        Parameter::Number(value) => Field::Number(value, f32::MIN..=f32::MAX),
        Parameter::Numbers(values) if values.len() <= 4 => Field::Numbers(values),
        Parameter::Numbers(values) => Field::List(values),
        Parameter::List(items) => {
            let mut changed = false;
            ui.vertical(|ui| {
                for (index, item) in items.iter_mut().enumerate() {
                    changed |= ui
                        .push_id(index, |ui| {
                            ui.horizontal(|ui| show_value(ui, item, context)).inner
                        })
                        .inner;
                }
            });
            return changed;
        }
        Parameter::Color(color) => Field::Color(color),
        Parameter::Path(path) => {
            let mut edited = Some(path.clone());
            let changed = widget(ui, "", Field::Path(&mut edited), context);
            *path = edited.unwrap_or_else(default_image);
            return changed;
        }
    };
    widget(ui, "", field, context)
}

fn default_values() -> [(&'static str, Parameter); 7] {
    [
        ("Number", Parameter::Number(1.0)),
        ("Two numbers", Parameter::Numbers(vec![0.0; 2])),
        ("Three numbers", Parameter::Numbers(vec![0.0; 3])),
        ("Four numbers", Parameter::Numbers(vec![0.0; 4])),
        ("Colour", Parameter::Color(Color::WHITE)),
        ("Switch", Parameter::Bool(true)),
        ("Image", Parameter::Path(default_image())),
    ]
}

fn default_image() -> PathBuf {
    "filbert:/assets/textures/tiles.png".into()
}
