//! A widget for each kind of [`Field`]. None changes a value until the user does.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use filbert::egui::{self, ComboBox, DragValue, Grid, TextEdit, Ui};
use filbert::{Color, Field, Fields, files};

use crate::editor::theme;

const LABEL_WIDTH: f32 = 84.0;
const ANY: RangeInclusive<f32> = f32::MIN..=f32::MAX;

/// A row for each field that `visit` shows. Returns whether any was changed. A typed path starts
/// from `folder`.
pub fn table(ui: &mut Ui, id: &str, folder: &Path, visit: impl FnOnce(&mut Fields)) -> bool {
    let mut changed = false;
    Grid::new(id).num_columns(2).min_col_width(LABEL_WIDTH).show(ui, |ui| {
        visit(&mut |key, field| {
            ui.label(words(key));
            changed |= ui
                .push_id(key, |ui| ui.horizontal(|ui| widget(ui, key, field, folder)).inner)
                .inner;
            ui.end_row();
        });
    });
    changed
}

/// `Camera/PerspectiveFOV` reads as "Perspective FOV".
pub fn words(key: &str) -> String {
    let name = key.rsplit('/').next().unwrap_or(key).trim_end_matches("Component");
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

fn widget(ui: &mut Ui, key: &str, field: Field, folder: &Path) -> bool {
    match field {
        Field::Bool(value) => ui.checkbox(value, "").changed(),
        Field::Number(value, range) => number(ui, value, range),
        Field::Angle(radians) => angle(ui, radians),
        Field::Numbers(values) => axes(ui, values, |ui, value| number(ui, value, ANY)),
        Field::Angles(values) => axes(ui, values.as_mut_slice(), angle),
        Field::Color(value) => color(ui, value),
        Field::Text(text) if key != "TextString" => ui.text_edit_singleline(text).changed(),
        Field::Text(text) => ui.add(TextEdit::multiline(text).desired_rows(2)).changed(),
        Field::Path(value) => path(ui, value, folder),
        Field::Choice(index, names) | Field::NumberedChoice(index, names) => {
            let choice = ComboBox::from_id_salt("choice");
            choice.show_index(ui, index, names.len(), |index| words(&names[index])).changed()
        }
        Field::OptionalIndex(value) => {
            optional(ui, value, 0, |ui, index| ui.add(DragValue::new(index)).changed())
        }
        Field::OptionalNumber(value, range) => {
            let first = if *range.end() <= 1.0 { 0.5 } else { 10.0 };
            optional(ui, value, first, |ui, value| number(ui, value, range))
        }
        Field::OptionalColor(value) => optional(ui, value, Color::WHITE, color),
        _ => false,
    }
}

fn number(ui: &mut Ui, value: &mut f32, range: RangeInclusive<f32>) -> bool {
    let speed = if *range.end() <= 1.0 { 0.005 } else { (0.005 * value.abs()).max(0.02) };
    let edited = drag(ui, *value, |drag| drag.speed(speed).range(range).max_decimals(3));
    edited.map(|edited| *value = edited).is_some()
}

fn angle(ui: &mut Ui, radians: &mut f32) -> bool {
    let edited = drag(ui, radians.to_degrees(), |drag| drag.speed(0.5).suffix("°").max_decimals(1));
    edited.map(|degrees| *radians = degrees.to_radians()).is_some()
}

/// The new value, if the user gave one that is finite.
fn drag(ui: &mut Ui, mut value: f32, set_up: impl FnOnce(DragValue) -> DragValue) -> Option<f32> {
    let drag =
        DragValue::new(&mut value).clamp_existing_to_range(false).custom_parser(typed_number);
    let changed = ui.add(set_up(drag)).changed();
    (changed && value.is_finite()).then_some(value)
}

/// Many keyboards have a decimal comma, and egui shows a minus as its own sign.
fn typed_number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").replace('−', "-").parse().ok()
}

/// Side by side, each behind a stripe in its axis's colour.
fn axes(ui: &mut Ui, values: &mut [f32], one: impl Fn(&mut Ui, &mut f32) -> bool) -> bool {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().interact_size.x = (ui.available_width() / values.len() as f32 - 7.0).max(30.0);
    let colors = theme::AXES.into_iter().chain([egui::Color32::GRAY]);
    values.iter_mut().zip(colors).fold(false, |changed, (value, color)| {
        let (_, stripe) = ui.allocate_space(egui::vec2(2.0, ui.spacing().interact_size.y));
        ui.painter().rect_filled(stripe, 1.0, color);
        changed | one(ui, value)
    })
}

fn color(ui: &mut Ui, color: &mut Color) -> bool {
    let mut light = color.to_linear();
    let changed = ui.color_edit_button_rgba_unmultiplied(&mut light).changed();
    if changed {
        *color = Color::from_linear(light);
    }
    changed
}

fn optional<T>(
    ui: &mut Ui,
    value: &mut Option<T>,
    first: T,
    show: impl FnOnce(&mut Ui, &mut T) -> bool,
) -> bool {
    let mut is_set = value.is_some();
    let toggled = ui.checkbox(&mut is_set, "").changed();
    if toggled {
        *value = is_set.then_some(first);
    }
    toggled | value.as_mut().is_some_and(|value| show(ui, value))
}

/// What is typed counts only once it is finished, or each letter would name a missing file.
fn path(ui: &mut Ui, path: &mut Option<PathBuf>, folder: &Path) -> bool {
    let whole = path.clone().unwrap_or_default();
    let (id, current) =
        (ui.id().with("draft"), whole.strip_prefix(folder).unwrap_or(&whole).display().to_string());
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(current.clone());
    let response = ui.add(TextEdit::singleline(&mut text).hint_text("type, or drop a file here"));
    if let Some(dropped) = response.dnd_release_payload::<PathBuf>() {
        *path = Some(PathBuf::clone(&dropped));
        return true;
    }
    let finished = response.lost_focus() && text != current;
    if finished {
        let typed = Some(Path::new(text.trim())).filter(|typed| *typed != Path::new(""));
        *path = typed
            .map(|typed| if files::is_builtin(typed) { typed.into() } else { folder.join(typed) });
    } else if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
    }
    finished
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_decimal_comma_is_a_point() {
        assert_eq!(
            [" 1,5", "−2.5", "1,2,3"].map(super::typed_number),
            [Some(1.5), Some(-2.5), None]
        );
    }
}
