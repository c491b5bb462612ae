//! Lists every framebuffer that the viewport's picture was made with, with a thumbnail of each
//! attachment. A click enlarges one.

use web_time::{Duration, Instant};

use egui::{CollapsingHeader, Sense, TextureHandle, Ui};

use crate::editor::ok_or_log;
use crate::editor::pixel_view::{self, PixelView};
use crate::editor::viewport::Viewport;
use crate::opengl::readback::Readback;
use crate::prelude::*;

/// How often attachments are read back. Reading makes the CPU wait, so it is not done in every
/// frame.
const REFRESH_EVERY: Duration = Duration::from_millis(700);
const LONGEST_SIDE: u32 = 300;

#[derive(Default)]
pub struct Attachments {
    targets: Vec<Target>,
    /// When the attachments were last read, and how many pictures the viewport had drawn by then. A
    /// demo has no such count.
    read: Option<(Instant, Option<u64>)>,
    enlarged: Option<Enlarged>,
}

struct Target {
    specification: FramebufferSpecification,
    /// Whether the framebuffer's header is open. Only then are its attachments read.
    is_open: bool,
    pictures: Vec<(String, TextureHandle)>,
}

struct Enlarged {
    /// The framebuffer's label, and the attachment's caption.
    name: [String; 2],
    values: Option<(Readback, TextureHandle)>,
    view: PixelView,
}

impl Attachments {
    pub fn show(&mut self, ui: &mut Ui, viewport: &Viewport) {
        self.refresh(ui, viewport);
        for target in &mut self.targets {
            let was_open = target.is_open;
            if let Some(caption) = target.show(ui) {
                let name = [target.specification.label.clone(), caption];
                (self.enlarged, self.read) =
                    (Some(Enlarged { name, values: None, view: PixelView::default() }), None);
            }
            if target.is_open && !was_open {
                self.read = None;
            }
        }
        if self.read.is_none() {
            ui.request_repaint();
        }

        let mut is_open = true;
        if let Some(Enlarged { name, values: Some((values, picture)), view }) = &mut self.enlarged {
            let window = egui::Window::new(name.join(": ").replace('\n', ", "))
                .id("enlarged".into())
                .collapsible(false);
            let window =
                window.default_size(ui.content_rect().size() * 0.6).default_pos([80.0, 80.0]);
            window.open(&mut is_open).show(ui, |ui| view.show(ui, values, picture));
        }
        if !is_open {
            self.enlarged = None;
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
        let framebuffers: Vec<_> = match viewport.demo() {
            Some(running) => {
                running.demo.framebuffers().into_iter().chain([running.screen.target()]).collect()
            }
            None => viewport.view.renderer.framebuffers().chain([&viewport.view.target]).collect(),
        };
        let old = std::mem::take(&mut self.targets);
        for framebuffer in framebuffers {
            let specification = framebuffer.specification().clone();
            let is_open = old
                .iter()
                .any(|target| target.is_open && target.specification.label == specification.label);
            let pictures =
                is_open.then(|| ok_or_log(self.read_pictures(ui, framebuffer, viewport))).flatten();
            self.targets.push(Target {
                specification,
                is_open,
                pictures: pictures.unwrap_or_default(),
            });
        }
        self.read = Some((Instant::now(), picture));
    }

    fn read_pictures(
        &mut self,
        ui: &Ui,
        framebuffer: &Framebuffer,
        viewport: &Viewport,
    ) -> Result<Vec<(String, TextureHandle)>> {
        let FramebufferSpecification { shape, label, .. } = framebuffer.specification();
        // A shadow map has no colour, and was not drawn through the camera's projection.
        let projection = viewport
            .projection()
            .filter(|_| framebuffer.format(0).is_some() && *shape == TextureShape::Flat);
        let layer = |layer: u32| match shape {
            TextureShape::Flat => (String::new(), layer, None),
            TextureShape::Cube => {
                (format!("face {}", TextureShape::CUBE_FACES[layer as usize]), layer, None)
            }
            _ => (format!("layer {layer}"), layer, None),
        };
        let parts = viewport.renderer().and_then(|renderer| renderer.shadow_maps_in(framebuffer));
        let mut pictures = Vec::new();
        for (part, layer, area) in parts.unwrap_or_else(|| (0..shape.layers()).map(layer).collect())
        {
            framebuffer.select_layer(layer)?;
            for (attachment, name) in framebuffer.named_attachments() {
                let values = Readback::of(framebuffer, attachment, area)?;
                let number = if let Attachment::Color(index) = attachment {
                    format!("{index}: ")
                } else {
                    String::new()
                };
                let part = if part.is_empty() { String::new() } else { format!("{part}\n") };
                let caption = format!("{part}{number}{name}, {}", values.format.name());
                let small = pixel_view::picture(ui, &values, (projection, LONGEST_SIDE), None)?;
                if let Some(enlarged) = self
                    .enlarged
                    .as_mut()
                    .filter(|enlarged| enlarged.name.each_ref() == [label, &caption])
                {
                    let large = pixel_view::picture(ui, &values, (projection, u32::MAX), None)?;
                    enlarged.values = Some((values, large));
                }
                pictures.push((caption, small));
            }
        }
        framebuffer.select_layer(0)?;
        Ok(pictures)
    }
}

impl Target {
    /// Shows the thumbnails. Returns the caption of the one that was clicked.
    fn show(&mut self, ui: &mut Ui) -> Option<String> {
        let FramebufferSpecification { label, width, height, samples, no_resize, .. } =
            &self.specification;
        let mib = self.specification.memory() as f64 / f64::from(1 << 20);
        let samples = if *samples > 1 { format!(", {samples} samples") } else { String::new() };
        let fixed = if *no_resize { ", no resize" } else { "" };
        let title = format!("{label}: {width}×{height}{samples}{fixed}, {mib:.1} MiB");
        let is_minor = ["bloom", "probe"].iter().any(|word| label.contains(word));
        let mut clicked = None;
        let header = CollapsingHeader::new(title)
            .id_salt(label)
            .default_open(!is_minor)
            .show_unindented(ui, |ui| {
                for pair in self.pictures.chunks(2) {
                    ui.columns(2, |columns| {
                        for (ui, (caption, picture)) in columns.iter_mut().zip(pair) {
                            let image = egui::Image::new(picture)
                                .fit_to_exact_size(egui::vec2(ui.available_width(), 96.0));
                            if ui
                                .add(image.sense(Sense::CLICK))
                                .on_hover_text("Click to enlarge")
                                .clicked()
                            {
                                clicked = Some(caption.clone());
                            }
                            ui.small(caption);
                        }
                    });
                }
            });
        self.is_open = header.body_returned.is_some();
        clicked
    }
}
