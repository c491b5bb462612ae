//! The GL inspector: the framebuffers, the buffers and the passes behind the viewport's picture.

use std::time::{Duration, Instant};

use filbert::egui::{
    self, CollapsingHeader, ColorImage, ComboBox, Grid, Slider, TextureHandle, Ui,
};
use filbert::prelude::*;

use super::properties::heading;
use super::{layout_strip, statistics};
use crate::editor::Document;
use crate::editor::viewport::Viewport;
use crate::false_color;
use crate::messages::reported;

/// Reading attachments back makes the CPU wait, so it is not done for every frame.
const REFRESH_EVERY: Duration = Duration::from_millis(700);
const LONGEST_SIDE: u32 = 400;

#[derive(Default)]
pub struct Inspector {
    targets: Vec<Target>,
    /// When they were read, and from which of the scene's pictures. A demo's are not counted.
    read: Option<(Instant, Option<u64>)>,
}

struct Target {
    specification: FramebufferSpecification,
    pictures: Vec<(String, TextureHandle)>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, viewport: &mut Viewport, document: &mut Document) {
        let section = |title| CollapsingHeader::new(heading(title)).default_open(true);
        section("Specification").show_unindented(ui, |ui| {
            show_settings(ui, viewport.view.target.context(), &mut viewport.view.renderer.settings);
        });
        section("Framebuffers").show_unindented(ui, |ui| {
            self.refresh(ui, viewport);
            self.targets.iter().enumerate().for_each(|(index, target)| target.show(ui, index));
        });
        section("Buffer layout").show_unindented(ui, |ui| {
            let mesh = document.selection.and_then(|entity| document.scene_to_draw().mesh(entity));
            match mesh.and_then(|mesh| viewport.view.renderer.drawn_with(&mesh)) {
                Some((vertex_array, shader)) => layout_strip::show(ui, vertex_array, &shader),
                None => _ = ui.weak("Select a mesh that is in view."),
            }
        });
        if let Some(renderer) = viewport.renderer() {
            section("Passes")
                .show_unindented(ui, |ui| statistics::show_passes(ui, renderer.statistics()));
        }
    }

    fn refresh(&mut self, ui: &Ui, viewport: &Viewport) {
        let picture = viewport.demo().is_none().then_some(viewport.view.pictures_drawn);
        match self.read {
            Some((_, read)) if read == picture && picture.is_some() => return,
            Some((when, _)) if when.elapsed() < REFRESH_EVERY => {
                return ui.request_repaint_after(REFRESH_EVERY);
            }
            _ => {}
        }
        let (framebuffers, lens) = match viewport.demo() {
            Some(running) => {
                let mut own = running.demo.framebuffers();
                own.push(running.screen.target());
                (own, running.demo.lens())
            }
            None => {
                let view = &viewport.view;
                (view.renderer.framebuffers().chain([&view.target]).collect(), Some(view.lens()))
            }
        };
        let targets =
            framebuffers.into_iter().map(|framebuffer| Target::read(ui, framebuffer, lens));
        self.targets = targets.filter_map(reported).collect();
        self.read = Some((Instant::now(), picture));
    }
}

impl Target {
    fn read(ui: &Ui, framebuffer: &Framebuffer, lens: Option<Projection>) -> Result<Self> {
        let specification = framebuffer.specification().clone();
        // A shadow map has no colour, and was not drawn through the camera's lens.
        let lens = lens.filter(|_| framebuffer.format(0).is_some());
        let layers = specification.shape.layers();
        let mut pictures = Vec::new();
        for layer in 0..layers {
            framebuffer.select_layer(layer)?;
            let all = (0..specification.attachments.attachments.len()).map(Attachment::Color);
            for attachment in all.chain([Attachment::Depth]) {
                let Some(format) = framebuffer.format(attachment) else { continue };
                let image = false_color::picture((framebuffer, attachment), lens, LONGEST_SIDE)?;
                let image = ColorImage::from_rgba_unmultiplied(
                    image.size().map(|n| n as usize),
                    image.pixels(),
                );
                let caption = match attachment {
                    Attachment::Color(index) => format!("{index}: {}", format.name()),
                    _ if layers > 1 => format!("{}, layer {layer}", format.name()),
                    _ => format.name().into(),
                };
                pictures.push((caption, ui.load_texture("attachment", image, Default::default())));
            }
        }
        framebuffer.select_layer(0)?;
        Ok(Self { specification, pictures })
    }

    fn show(&self, ui: &mut Ui, index: usize) {
        let FramebufferSpecification { label, width, height, samples, no_resize, .. } =
            &self.specification;
        let mib = self.specification.memory() as f64 / f64::from(1 << 20);
        let samples = if *samples > 1 { format!(", {samples} samples") } else { String::new() };
        let fixed = if *no_resize { ", no resize" } else { "" };
        let title = format!("{label}: {width}×{height}{samples}{fixed}, {mib:.1} MiB");
        let header = CollapsingHeader::new(title).id_salt(index).default_open(label != "bloom");
        header.show_unindented(ui, |ui| {
            for pair in self.pictures.chunks(2) {
                ui.columns(2, |columns| {
                    for (ui, (caption, picture)) in columns.iter_mut().zip(pair) {
                        let room = egui::vec2(ui.available_width(), 96.0);
                        ui.add(egui::Image::new(picture).fit_to_exact_size(room));
                        ui.small(caption);
                    }
                });
            }
        });
    }
}

/// The renderer rebuilds its targets from these with the next frame.
fn show_settings(ui: &mut Ui, context: &Context, settings: &mut RenderSettings) {
    Grid::new("settings").num_columns(2).show(ui, |ui| {
        ui.label("Colour format");
        let formats = ComboBox::from_id_salt("format").selected_text(settings.color_format.name());
        formats.width(140.0).show_ui(ui, |ui| {
            for &format in TextureFormat::ALL.iter().filter(|it| it.kind() == FormatKind::Float) {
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
}

fn show_powers_of_two(ui: &mut Ui, value: &mut u32, least: u32, most: u32) {
    ui.horizontal(|ui| {
        for choice in (least.ilog2()..=most.ilog2()).map(|power| 1 << power) {
            ui.selectable_value(value, choice, choice.to_string());
        }
    });
    ui.end_row();
}
