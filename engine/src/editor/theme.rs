//! The editor's colours and spacing.

use egui::{Color32, Context, CornerRadius, Margin, Stroke, Theme, Ui, Visuals, vec2};

/// The background of text fields, and of the gaps between panels.
pub const BACKGROUND: Color32 = Color32::from_rgb(0x15, 0x16, 0x1b);
pub const ACCENT: Color32 = Color32::from_rgb(0xf0, 0xa0, 0x40);
/// The colours of the x, y and z axes.
pub const AXES: [Color32; 3] = [
    Color32::from_rgb(0xf0, 0x5a, 0x5a),
    Color32::from_rgb(0x78, 0xd2, 0x5a),
    Color32::from_rgb(0x5a, 0x96, 0xff),
];
const PANEL: Color32 = Color32::from_rgb(0x21, 0x23, 0x2b);
const CONTROL: Color32 = Color32::from_rgb(0x33, 0x36, 0x42);
const TEXT: Color32 = Color32::from_rgb(0xd8, 0xda, 0xe2);

pub fn apply(context: &Context) {
    let mut visuals = Visuals::dark();
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
        (PANEL, PANEL, BACKGROUND);
    visuals.selection.bg_fill = Color32::from_rgb(0x6e, 0x4a, 0x1e);
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    (visuals.error_fg_color, visuals.warn_fg_color) =
        (Color32::from_rgb(0xff, 0x8f, 0x87), Color32::from_rgb(0xff, 0xcc, 0x66));
    // A cursor that blinks would keep the window from resting.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    (widgets.inactive.bg_fill, widgets.inactive.weak_bg_fill) = (CONTROL, CONTROL);
    (widgets.inactive.fg_stroke.color, widgets.noninteractive.fg_stroke.color) = (TEXT, TEXT);
    widgets.noninteractive.bg_stroke.color = CONTROL;

    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        style.visuals = visuals.clone();
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.interaction.selectable_labels = false;
    });
    context.request_repaint();
}

pub fn dock(ui: &Ui) -> egui_dock::Style {
    let mut style = egui_dock::Style::from_egui(ui.style());
    style.tab_bar.bg_fill = BACKGROUND;
    style.tab_bar.corner_radius = CornerRadius::ZERO;
    style.tab.tab_body.stroke = Stroke::NONE;
    style.tab.tab_body.inner_margin = Margin::same(6);
    style.tab.tab_body.corner_radius = CornerRadius::ZERO;
    style.tab.inactive.bg_fill = BACKGROUND;
    style.tab.inactive.outline_color = BACKGROUND;
    (style.separator.color_idle, style.separator.color_dragged) = (BACKGROUND, ACCENT);
    // The dock enforces this minimum size by permanently changing a panel's share. Making the
    // minimum a fraction of the window keeps the shares unchanged when the window shrinks.
    (style.separator.width, style.separator.extra) = (3.0, 0.05 * ui.available_size().min_elem());
    style
}
