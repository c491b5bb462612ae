//! The GL inspector: the framebuffers, the buffers and the passes behind the viewport's picture.

use crate::prelude::*;
use egui::{Button, CollapsingHeader, ComboBox, Grid, Slider, Ui};
use rustc_hash::FxHashSet;

use super::attachments::Attachments;
use super::properties::heading;
use super::{layout_strip, statistics};
use crate::editor::viewport::Viewport;
use crate::editor::{Action, Document, shortcuts};

pub struct Inspector {
    attachments: Attachments,
    /// The settings that the editor started with.
    initial_settings: RenderSettings,
}

impl Inspector {
    pub fn new(initial_settings: RenderSettings) -> Self {
        Self { attachments: Attachments::default(), initial_settings }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        viewport: &mut Viewport,
        document: &mut Document,
        actions: &mut Vec<Action>,
    ) {
        if let Some(debugger) = &mut viewport.debugger {
            return debugger.show_tree(ui);
        }
        actions.extend(shortcuts::CAPTURE.button(ui, true));
        let section = |title| CollapsingHeader::new(heading(title)).default_open(true);
        if !viewport.sliders().is_empty() {
            section("Demo").show_unindented(ui, |ui| {
                viewport.sliders().iter_mut().for_each(|slider| slider.show(ui));
            });
        }
        if viewport.demo().is_none() {
            section("Buffer layout").show_unindented(ui, |ui| {
                if show_layout(ui, viewport, document).is_none() {
                    ui.weak("Select a mesh that is in view.");
                }
            });
        }
        section("Specification").show_unindented(ui, |ui| {
            let (context, settings) =
                (viewport.view.target.context(), &mut viewport.view.renderer.settings);
            show_settings(ui, context, settings);
            if ui.add_enabled(*settings != self.initial_settings, Button::new("Reset")).clicked() {
                *settings = self.initial_settings;
            }
        });
        section("Framebuffers").show_unindented(ui, |ui| self.attachments.show(ui, viewport));
        if let Some(renderer) = viewport.renderer() {
            section("Passes")
                .show_unindented(ui, |ui| statistics::show_passes(ui, renderer.statistics()));
        }
    }
}

/// Shows the buffer layout of the selection's first mesh.
fn show_layout(ui: &mut Ui, viewport: &Viewport, document: &mut Document) -> Option<()> {
    let entities: Vec<_> =
        document.selection().into_iter().chain(document.selected_trees()).collect();
    let mesh = entities.iter().find_map(|entity| document.scene_to_draw().mesh(*entity))?;
    let (vertex_array, shader) = viewport.view.renderer.drawn_with(&mesh)?;
    let ids: FxHashSet<_> =
        entities.iter().filter_map(|entity| document.scene().pick_id(*entity)).collect();
    layout_strip::show(
        ui,
        vertex_array,
        &shader,
        viewport.view.frame.count_instances(&mesh, |id| ids.contains(&id)),
    );
    Some(())
}

/// Shows the render settings. The renderer rebuilds its targets from them in the next frame.
fn show_settings(ui: &mut Ui, context: &Context, settings: &mut RenderSettings) {
    Grid::new("settings").num_columns(2).show(ui, |ui| {
        ui.label("Colour format");
        let formats = ComboBox::from_id_salt("format").selected_text(settings.color_format.name());
        formats.width(140.0).show_ui(ui, |ui| {
            use TextureFormat::*;
            for format in
                [Rgba32F, Rgba16F, R11fG11fB10f, Rgb10A2, Srgb8Alpha8, Rgba8, Rgba4, Rgb5A1]
            {
                ui.selectable_value(&mut settings.color_format, format, format.name());
            }
        });
        ui.end_row();
        ui.label("Samples");
        show_powers_of_two(ui, &mut settings.samples, 1, context.limits().samples.min(16));
        ui.label("Resolution");
        ui.add(Slider::new(&mut settings.resolution, 0.25..=2.0).step_by(0.05));
        ui.end_row();
        ui.label("Shadow map");
        show_powers_of_two(ui, &mut settings.shadow_size, 512, 4096);
        ui.label("Cascades");
        ui.add(Slider::new(&mut settings.cascades, 1..=4));
        ui.end_row();
    });
    ui.horizontal(|ui| {
        ui.checkbox(&mut settings.soft_shadows, "Soft shadows");
        ui.checkbox(&mut settings.normals, "Normals attachment");
    });
    ui.horizontal_wrapped(|ui| {
        use crate::renderer::IndirectLight::{AsAsked, Off, On};
        ui.label("Indirect light");
        for (choice, name) in [(Off, "Off"), (AsAsked, "As the scene says"), (On, "On")] {
            ui.selectable_value(&mut settings.indirect_light, choice, name);
        }
    });
}

fn show_powers_of_two(ui: &mut Ui, value: &mut u32, min: u32, max: u32) {
    ui.horizontal(|ui| {
        for choice in (min.ilog2()..=max.ilog2()).map(|power| 1 << power) {
            ui.selectable_value(value, choice, choice.to_string());
        }
    });
    ui.end_row();
}
