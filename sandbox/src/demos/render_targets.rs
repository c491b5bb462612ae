//! "Multiple Render Targets": one pass writes colour, normals, ids and depth, and then each
//! attachment gets a quarter of the screen.

use filbert::FramebufferTextureFormat as Format;
use filbert::prelude::*;

use super::Demo;
use super::common::{AttachmentView, BACKGROUND, Captions, Props};

const CAPTIONS: [([f32; 2], &str); 4] = [
    ([0.25, 0.05], "0: RGBA8 colour"),
    ([0.75, 0.05], "1: RGB10_A2 normals"),
    ([0.25, 0.55], "2: R32I entity ids"),
    ([0.75, 0.55], "DEPTH24_STENCIL8"),
];

pub struct RenderTargets {
    framebuffer: Framebuffer,
    shader: Shader,
    props: Props,
    view: AttachmentView,
    captions: Captions,
}

pub fn create(context: &Context, settings: RenderSettings) -> Result<RenderTargets> {
    let attachments = [
        FramebufferTextureSpecification::new(Format::Rgba8).clear_value(BACKGROUND),
        FramebufferTextureSpecification::new(Format::Rgb10A2).clear_value(Color::BLACK),
        FramebufferTextureSpecification::new(Format::RedInteger).clear_value(NO_ENTITY),
        Format::Depth.into(),
    ];
    let samples =
        Framebuffer::max_samples(context, &attachments.map(|a| a.format), settings.samples);
    let specification =
        FramebufferSpecification::new(640, 360, attachments).samples(samples.unwrap_or(1));
    Ok(RenderTargets {
        framebuffer: Framebuffer::new(context, specification.label("scene"))?,
        shader: Shader::load(context, "filbert:/shaders/demos/render_targets.glsl")?,
        props: Props::new(context)?,
        view: AttachmentView::new(context)?,
        captions: Captions::new(context),
    })
}

impl Layer for RenderTargets {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [width, height] = tick.target.size().map(|side| side.div_ceil(2));
        self.framebuffer.resize(width, height)?;

        self.framebuffer.clear();
        let command = RenderCommand::new(&self.framebuffer).state(RenderState::OPAQUE);
        let view_projection = Props::camera(tick.time).view_projection(tick.target.aspect_ratio());
        self.props.draw(command, &self.shader, view_projection)?;

        let [right, bottom] = tick.target.size().map(|side| side / 2);
        let quarters = [
            (0, 0, self.framebuffer.color_attachment(0)?),
            (right, 0, self.framebuffer.color_attachment(1)?),
            (0, bottom, self.framebuffer.color_attachment(2)?),
            (right, bottom, self.framebuffer.depth_attachment()?),
        ];
        for (x, y, attachment) in quarters {
            let quarter = RenderCommand::new(tick.target).viewport(Rect::new(x, y, width, height));
            self.view.draw(quarter, attachment)?;
        }
        self.captions.draw(tick.target, CAPTIONS)
    }
}

impl Demo for RenderTargets {
    fn framebuffers(&self) -> Vec<&Framebuffer> {
        vec![&self.framebuffer]
    }

    fn target(&self, which: SceneTarget) -> Option<(&Framebuffer, Attachment)> {
        let attachment = match which {
            SceneTarget::Normals => Attachment::Color(1),
            SceneTarget::EntityIds => Attachment::Color(2),
            SceneTarget::Depth => Attachment::Depth,
            _ => return None,
        };
        Some((&self.framebuffer, attachment))
    }

    fn projection(&self) -> Option<Projection> {
        Some(Props::camera(0.0).projection)
    }

    fn pick(&self, x: u32, y: u32) -> Result<Option<String>> {
        let [width, height] = self.framebuffer.size();
        Ok(Props::name(self.framebuffer.read_pixel(2, x % width, y % height)?))
    }
}
