//! A widget for each kind of [`Field`]. None changes a value until the user does.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::{Color, Field, Fields};
use egui::{Align2, Button, Color32, ComboBox, DragValue, Response, Sense, TextEdit, Ui};

use super::{arithmetic, browse, parameters, references};
use crate::editor::{Document, theme};
use crate::scene::EntityId;

const LABEL_WIDTH: f32 = 96.0;
const ANY: RangeInclusive<f32> = f32::MIN..=f32::MAX;

/// What widgets need to know about the scene while it is mutably borrowed.
#[derive(Default)]
pub struct FieldContext {
    /// The folder that a typed path is relative to.
    pub folder: PathBuf,
    /// The entities that an entity field can offer, with their tags.
    pub entities: Vec<(EntityId, String)>,
    /// The values that fields inherit while they are not set, by field key.
    pub inherited: Vec<(&'static str, Inherited)>,
}

/// The value that an overriding field inherits while it is not set.
#[derive(Clone, Copy)]
pub enum Inherited {
    Number(f32),
    Color(Color),
    /// A texture map of this size.
    Map([u32; 2]),
}

impl FieldContext {
    pub fn new(document: &Document, selection: Option<EntityId>) -> Self {
        let entities =
            selection.map(|entity| references::selectable_entities(document.scene(), entity));
        Self {
            folder: document.asset_folder(),
            entities: entities.unwrap_or_default(),
            inherited: Vec::new(),
        }
    }
}

/// Shows a row for each field that `visit` lists. Returns whether any was changed.
pub fn table(
    ui: &mut Ui,
    id: &str,
    context: &FieldContext,
    visit: impl FnOnce(&mut Fields),
) -> bool {
    let mut changed = false;
    ui.push_id(id, |ui| {
        visit(&mut |key, field| changed |= row(ui, key, |ui| widget(ui, key, field, context)))
    });
    changed
}

/// Shows a label, and beside it the widgets that `show` adds.
pub fn row<T>(ui: &mut Ui, key: &str, show: impl FnOnce(&mut Ui) -> T) -> T {
    let words = label_for(key);
    let label = words.trim_start_matches("Perspective ").trim_start_matches("Orthographic ");
    let (font, room) = (egui::TextStyle::Body.resolve(ui.style()), ui.available_width());
    let needs = ui.painter().layout_no_wrap(label.into(), font, Color32::WHITE).size().x;
    let width = LABEL_WIDTH.min(room / 3.0).max((needs + 1.0).min(0.6 * room));
    let size = egui::vec2(width, ui.spacing().interact_size.y);
    let row = |ui: &mut Ui| {
        let room = ui.allocate_space(size).1;
        let mut beside = ui.new_child(
            egui::UiBuilder::new()
                .max_rect(room)
                .layout(egui::Layout::left_to_right(egui::Align::Center)),
        );
        beside.add(egui::Label::new(label).truncate());
        show(ui)
    };
    // The ids of a row's widgets must not depend on how many rows are above it, which typing may
    // change.
    let own_ids = egui::UiBuilder::new().id(ui.id().with(key));
    ui.scope_builder(own_ids, |ui| ui.horizontal_top(row).inner).inner
}

/// Turns a key into a label: `Camera/PerspectiveFOV` becomes "Perspective FOV".
pub fn label_for(key: &str) -> String {
    let name = key.rsplit('/').next().unwrap_or(key).trim_end_matches("Component");
    let (mut words, name) = match name.strip_prefix("UI") {
        Some(rest) => ("UI ".to_owned(), rest),
        None => (String::new(), name),
    };
    for letter in name.chars() {
        if (letter.is_uppercase() || letter.is_numeric()) && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

pub fn widget(ui: &mut Ui, key: &str, field: Field, context: &FieldContext) -> bool {
    let inherited =
        context.inherited.iter().find(|(field_key, _)| *field_key == key).map(|(_, value)| *value);
    match field {
        Field::Bool(value) => ui.checkbox(value, "").changed(),
        Field::Number(value, range) => number(ui, value, range),
        Field::Angle(radians) => angle(ui, radians),
        Field::Numbers(values) => axes(ui, key, values, |ui, value| number(ui, value, ANY)),
        Field::Angles(values) => axes(ui, key, values.as_mut_slice(), angle),
        Field::Color(value) => color(ui, value),
        Field::Text(text) if key != "TextString" => ui.text_edit_singleline(text).changed(),
        Field::Text(text) => ui.add(TextEdit::multiline(text).desired_rows(2)).changed(),
        Field::Path(value) => {
            let hint = match inherited {
                Some(Inherited::Map([width, height])) => format!("the model's, {width}×{height}"),
                _ => "none".into(),
            };
            browse::path_field(ui, key, value, &context.folder, &hint)
        }
        Field::Choice(index, names) | Field::NumberedChoice(index, names) => {
            let choice = ComboBox::from_id_salt("choice");
            choice.show_index(ui, index, names.len(), |index| label_for(&names[index])).changed()
        }
        Field::OptionalIndex(value) => {
            optional(ui, value, 0, |ui, index| ui.add(DragValue::new(index)).changed())
        }
        Field::OptionalNumber(value, range) => match inherited {
            Some(Inherited::Number(base)) => {
                overriding(ui, value, base, |ui, shown| number(ui, shown, range))
            }
            _ if key == "GravityScale" => {
                overriding(ui, value, 1.0, |ui, shown| number(ui, shown, range))
            }
            _ => {
                let first = match key {
                    "Length" => 1.0,
                    "FontWeight" => 700.0,
                    _ if *range.end() <= 1.0 => 0.5,
                    _ => 10.0,
                };
                optional(ui, value, first, |ui, value| number(ui, value, range))
            }
        },
        Field::OptionalColor(value) => match inherited {
            Some(Inherited::Color(base)) => overriding(ui, value, base, color),
            _ => optional(ui, value, Color::WHITE, color),
        },
        Field::Integer(value, range) => {
            let old = *value;
            let drag = DragValue::new(value).range(range).clamp_existing_to_range(false);
            ui.add(drag.speed(0.1).custom_parser(arithmetic::evaluate));
            *value != old
        }
        Field::Parameters(all) => ui.vertical(|ui| parameters::show(ui, all, context)).inner,
        Field::Entity(entity) => references::entity(ui, entity, context),
        Field::List(list) => ui.vertical(|ui| references::list(ui, list, context)).inner,
    }
}

fn number(ui: &mut Ui, value: &mut f32, range: RangeInclusive<f32>) -> bool {
    let speed = if *range.end() <= 1.0 { 0.005 } else { (0.005 * value.abs()).max(0.02) };
    let edited = drag(ui, *value, 3, |drag| drag.speed(speed).range(range));
    if let Some(edited) = edited {
        *value = edited;
    }
    edited.is_some()
}

fn angle(ui: &mut Ui, radians: &mut f32) -> bool {
    let edited = drag(ui, radians.to_degrees(), 1, |drag| drag.speed(0.5).suffix("°"));
    if let Some(degrees) = edited {
        *radians = degrees.to_radians();
    }
    edited.is_some()
}

/// Shows a number that can be dragged or typed. Returns the new value, if the user gave a finite
/// one.
fn drag(
    ui: &mut Ui,
    old: f32,
    decimals: usize,
    set_up: impl FnOnce(DragValue) -> DragValue,
) -> Option<f32> {
    let (mut value, untouched) = (old, rounded(old.into(), decimals));
    let drag = DragValue::new(&mut value)
        .clamp_existing_to_range(false)
        .max_decimals(decimals)
        .custom_formatter(move |value, _| rounded(value, decimals))
        // egui parses a field's text when it loses the focus. If nothing was typed, that would
        // round the value.
        .custom_parser(move |text| arithmetic::evaluate(text).filter(|_| text != untouched));
    ui.add(set_up(drag));
    (value != old && value.is_finite()).then_some(value)
}

/// Formats a number. A small one gets more decimals, so that it does not look like 0.
fn rounded(value: f64, decimals: usize) -> String {
    let decimals = if value.abs() < 0.01 { decimals + 3 } else { decimals };
    let scale = 10_f64.powi(decimals as i32);
    (((value * scale).round() / scale) as f32 + 0.0).to_string()
}

/// Shows a vector's components side by side, each after its letter. As in Hazelnut, a click on the
/// letter resets the component.
fn axes(
    ui: &mut Ui,
    key: &str,
    values: &mut [f32],
    one: impl Fn(&mut Ui, &mut f32) -> bool,
) -> bool {
    const LETTER_WIDTH: f32 = 14.0;
    ui.spacing_mut().item_spacing.x = 1.0;
    ui.spacing_mut().button_padding.x = 2.0;
    ui.spacing_mut().interact_size.x =
        (ui.available_width() / values.len() as f32 - LETTER_WIDTH - 3.0).max(24.0);
    let (letters, colors) = match key {
        "Borders" => (["Left", "Bottom", "Right", "Top"], [Color32::GRAY; 4]),
        "Region" => (["X", "Y", "Width", "Height"], [Color32::GRAY; 4]),
        "Limits" => (["Least", "Most", "", ""], [Color32::GRAY; 4]),
        _ => {
            (["X", "Y", "Z", "W"], [theme::AXES[0], theme::AXES[1], theme::AXES[2], Color32::GRAY])
        }
    };
    let neutral = f32::from(matches!(key, "Scale" | "TileSize"));
    let mut changed = false;
    for ((value, letter), color) in values.iter_mut().zip(letters).zip(colors) {
        let (area, reset) = ui.allocate_exact_size(
            egui::vec2(LETTER_WIDTH, ui.spacing().interact_size.y),
            Sense::CLICK,
        );
        ui.painter().rect_filled(
            area,
            2.0,
            color.gamma_multiply(if reset.hovered() { 0.9 } else { 0.6 }),
        );
        ui.painter().text(
            area.center(),
            Align2::CENTER_CENTER,
            &letter[..1],
            egui::FontId::proportional(11.0),
            Color32::WHITE,
        );
        if reset.on_hover_text(format!("{letter}: click to set it to {neutral}")).clicked() {
            (*value, changed) = (neutral, true);
        }
        changed |= one(ui, value);
    }
    changed
}

/// Shows a colour field. Only the channel that is edited changes. Alpha has its own field, because
/// egui's picker would premultiply by it.
fn color(ui: &mut Ui, color: &mut Color) -> bool {
    let old = *color;
    let [r, g, b, _] = old.to_rgba8();
    let mut picked = [r, g, b];
    ui.color_edit_button_srgb(&mut picked);
    let hex = format!("#{r:02x}{g:02x}{b:02x}");
    if let Some(typed) = deferred_text_field(ui, [&hex, &hex], "", 64.0).1 {
        let digits = typed.trim().trim_start_matches('#');
        if let Some(typed) = crate::scene::file::values::hex_color(&format!("#{digits}")) {
            picked.copy_from_slice(&typed.to_rgba8()[..3]);
            color.a = if digits.len() == 8 { typed.a } else { color.a };
        }
    }
    let channels = [(&mut color.r, r), (&mut color.g, g), (&mut color.b, b)];
    for ((channel, shown), picked) in channels.into_iter().zip(picked) {
        if picked != shown {
            *channel = f32::from(picked) / 255.0;
        }
    }
    if let Some(alpha) = drag(ui, old.a * 255.0, 0, |drag| drag.range(0..=255).prefix("A ")) {
        color.a = alpha / 255.0;
    }
    *color != old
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

/// Shows the value that is in effect. Changing it sets the override, and a button clears the
/// override.
fn overriding<T: Copy>(
    ui: &mut Ui,
    value: &mut Option<T>,
    base: T,
    show: impl FnOnce(&mut Ui, &mut T) -> bool,
) -> bool {
    let mut shown = value.unwrap_or(base);
    let changed = show(ui, &mut shown);
    if changed {
        *value = Some(shown);
    }
    let is_cleared = value.is_some()
        && ui.add(Button::new("⟲").small()).on_hover_text("Use the usual value").clicked();
    if is_cleared {
        *value = None;
    }
    changed || is_cleared
}

/// Shows a text field that returns its text only when editing is finished. It displays `shown`, and
/// switches to `current` while it has the focus.
pub fn deferred_text_field(
    ui: &mut Ui,
    [shown, current]: [&str; 2],
    hint: &str,
    width: f32,
) -> (Response, Option<String>) {
    let id = ui.id().with("draft");
    let draft = ui.data_mut(|data| data.remove_temp::<String>(id));
    let (was_typing, mut text) = (draft.is_some(), draft.unwrap_or(shown.into()));
    let mut edit = TextEdit::singleline(&mut text).hint_text(hint).desired_width(width).show(ui);
    let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
    let is_finished = was_typing && edit.response.lost_focus() && text != current && !is_cancelled;
    if edit.response.has_focus() {
        if !was_typing {
            text = current.into();
            let ends = [0, text.chars().count()].map(egui::text::CCursor::new);
            edit.state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
            edit.state.store(ui, edit.response.id);
            ui.request_repaint();
        }
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (Response::clone(&edit.response), is_finished.then_some(text))
}

/// Gives a name's field the keyboard, with its text selected. Returns false once the user has left
/// the field.
pub fn keep_focus(ui: &Ui, mut edit: egui::text_edit::TextEditOutput) -> bool {
    let is_open = !edit.response.lost_focus();
    if is_open && !edit.response.has_focus() {
        edit.response.request_focus();
        edit.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&edit.galley)));
        edit.state.store(ui, edit.response.id);
    }
    is_open
}

#[cfg(test)]
mod tests {
    use egui::{Event, Key, Modifiers, RawInput};

    use super::*;

    fn tab() -> Event {
        let (key, modifiers) = (Key::Tab, Modifiers::NONE);
        Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
    }

    /// Runs a table of fields through these events, with an idle frame before and after each.
    fn operate(events: Vec<Event>, mut visit: impl FnMut(&mut Fields)) {
        let egui = egui::Context::default();
        for events in events.into_iter().flat_map(|event| [vec![], vec![event], vec![]]) {
            let input = RawInput { events, ..RawInput::default() };
            let _ = egui
                .run_ui(input, |ui| _ = table(ui, "table", &FieldContext::default(), &mut visit));
        }
    }

    #[test]
    fn tabbing_through_numbers_changes_only_the_one_that_is_typed_into() {
        let (mut values, mut angle, mut beyond) = ([0.460_678_13, 0.0004, 1.0], 0.123_456_7, 7.0);
        let mut events = vec![tab(); 7];
        events.insert(3, Event::Text("2.5".into()));
        operate(events, |fields| {
            fields("Scale", Field::Numbers(&mut values));
            fields("Angle", Field::Angle(&mut angle));
            fields("Fraction", Field::Number(&mut beyond, 0.0..=1.0));
        });
        assert_eq!((values, angle, beyond), ([0.460_678_13, 0.0004, 2.5], 0.123_456_7, 7.0));
    }

    #[test]
    fn a_field_keeps_the_keyboard_when_a_row_above_it_goes() {
        let (mut above, mut size) = (1.0, [0.0; 2]);
        let events = vec![tab(), tab(), Event::Text("1".into()), Event::Text("6".into()), tab()];
        operate(events, |fields| {
            if size[0] == 0.0 {
                fields("TilingFactor", Field::Number(&mut above, ANY));
            }
            fields("CellSize", Field::Numbers(&mut size));
        });
        assert_eq!(size, [16.0, 0.0]);
    }

    #[test]
    fn the_gravity_scale_is_a_number_that_starts_at_1() {
        let mut scale = None;
        let up = Event::Key {
            key: Key::ArrowUp,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        operate(vec![tab(), up], |fields| {
            fields("GravityScale", Field::OptionalNumber(&mut scale, ANY))
        });
        assert!(scale.is_some_and(|scale| scale > 1.0 && scale < 1.1), "{scale:?}");
    }

    #[test]
    fn typing_an_alpha_leaves_the_colour() {
        for (typed, alpha) in [("128", 128.0 / 255.0), ("255", 1.0), ("0", 0.0)] {
            let first = Color::rgba(0.784_123, 0.392, 2.5, 0.3);
            let mut color = first;
            let events = vec![tab(), tab(), tab(), Event::Text(typed.into()), tab()];
            operate(events, |fields| fields("Color", Field::Color(&mut color)));
            assert_eq!(color, first.with_alpha(alpha));
        }
    }

    #[test]
    fn a_colour_is_typed_in_hex_and_keeps_its_alpha() {
        let mut color = Color::WHITE.with_alpha(0.3);
        let events = vec![tab(), tab(), Event::Text("FF8000".into()), tab()];
        operate(events, |fields| fields("Color", Field::Color(&mut color)));
        assert_eq!(color, Color::hex(0xff8000).with_alpha(0.3));
    }

    #[test]
    fn a_text_of_several_lines_pushes_the_next_row_down() {
        let (mut text, mut bottom) = ("one\ntwo\nthree\nfour".to_owned(), 0.0);
        let _ = egui::Context::default().run_ui(RawInput::default(), |ui| {
            table(ui, "table", &FieldContext::default(), |fields| {
                fields("TextString", Field::Text(&mut text))
            });
            bottom = ui.cursor().top() / ui.text_style_height(&egui::TextStyle::Body);
        });
        assert!(bottom >= 4.0, "{bottom} lines");
    }
}
