//! One pass writes colours and ids. Click a crate, and slide the ids into view.

use filbert::FramebufferTextureFormat as Format;
use filbert::prelude::*;

use super::common::shapes::GRAY;
use super::common::{AttachmentView, Captions, Crates};
use super::{Demo, Slider};

pub struct EntityIds {
    crates: Crates,
    framebuffer: Framebuffer,
    shader: Shader,
    selected: i32,
    view: AttachmentView,
    sliders: [Slider; 2],
    captions: Captions,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<EntityIds> {
    let attachments = [
        FramebufferTextureSpecification::new(Format::Rgba8).clear_value(GRAY),
        FramebufferTextureSpecification::new(Format::RedInteger).clear_value(NO_ENTITY),
        Format::Depth.into(),
    ];
    let specification = FramebufferSpecification::new(960, 540, attachments).label("viewport");
    Ok(EntityIds {
        crates: Crates::new(context)?,
        framebuffer: Framebuffer::new(context, specification)?,
        shader: Shader::load(context, "filbert:/shaders/course/picking.glsl")?,
        selected: 1,
        view: AttachmentView::new(context)?,
        sliders: [Slider::new("show-ids", 0.0, 0.0..=1.0), Slider::switch("flip-y", true)],
        captions: Captions::new(context),
    })
}

impl Layer for EntityIds {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let ([shown, flips_y], [width, height]) = (self.sliders, tick.target.size());
        self.crates.camera.update(tick.input, [width, height]);
        self.framebuffer.resize(width, height)?;
        self.framebuffer.clear();
        self.shader.set_uniform("u_SelectedID", self.selected)?;
        let command = RenderCommand::new(&self.framebuffer).state(RenderState::OPAQUE);
        let view_projection = self.crates.camera().view_projection(tick.target.aspect_ratio());
        self.crates.draw(command, &self.shader, view_projection)?;

        if let Some([x, y]) = tick.input.clicked_pixel().filter(|&[x, y]| x < width && y < height) {
            // `read_pixel` flips y for us, so leaving the flip out takes a second one.
            let y = if flips_y.is_on() { y } else { height - 1 - y };
            self.selected = self.framebuffer.read_pixel(1, x, y)?;
        }

        let screen = RenderCommand::new(tick.target);
        self.view.draw(screen, self.framebuffer.color_attachment(0)?)?;
        let left = Rect::new(0, 0, (shown.value * width as f32) as u32, height);
        self.view.draw(screen.scissor(left), self.framebuffer.color_attachment(1)?)?;
        let name = Crates::name(self.selected).unwrap_or("nothing");
        self.captions.draw_line(tick.target, &format!("Id {}: {name}", self.selected))
    }
}

impl Demo for EntityIds {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }

    fn framebuffers(&self) -> Vec<&Framebuffer> {
        vec![&self.framebuffer]
    }

    fn pick(&self, x: u32, y: u32) -> Result<Option<String>> {
        Ok(Crates::name(self.framebuffer.read_pixel(1, x, y)?).map(String::from))
    }
}
