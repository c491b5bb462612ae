//! The cube of the picking episodes: three quads in one draw call. Each vertex carries its quad's
//! id, the fragment shader writes that to a second attachment, and the mouse reads it back.

use std::f32::consts::FRAC_PI_2;

use filbert::FramebufferTextureFormat as Format;
use filbert::prelude::*;

use super::Demo;
use super::common::{AttachmentView, BACKGROUND, Captions};

/// A name, a colour, a place and a turn. A face's id is its place in this list.
const FACES: [(&str, u32, [f32; 3], [f32; 3]); 3] = [
    ("Front", 0xd9487f, [0.0, 0.0, 0.5], [0.0, 0.0, 0.0]),
    ("Right", 0x9c2f63, [0.5, 0.0, 0.0], [0.0, FRAC_PI_2, 0.0]),
    ("Top", 0xf583ae, [0.0, 0.5, 0.0], [FRAC_PI_2, 0.0, 0.0]),
];
const IDS: usize = 1;

pub struct Picking {
    framebuffer: Framebuffer,
    renderer: Renderer2D,
    camera: EditorCamera,
    pending: Option<PendingPixel<i32>>,
    hovered: i32,
    view: AttachmentView,
    captions: Captions,
}

pub fn create(context: &Context, settings: RenderSettings) -> Result<Picking> {
    let attachments = [
        FramebufferTextureSpecification::new(Format::Rgba8).clear_value(BACKGROUND),
        FramebufferTextureSpecification::new(Format::RedInteger).clear_value(NO_ENTITY),
        Format::Depth.into(),
    ];
    let samples =
        Framebuffer::max_samples(context, &attachments.map(|a| a.format), settings.samples);
    let specification =
        FramebufferSpecification::new(1280, 720, attachments).samples(samples.unwrap_or(1));
    Ok(Picking {
        framebuffer: Framebuffer::new(context, specification.label("scene"))?,
        renderer: Renderer2D::new(context),
        camera: EditorCamera::new([1.6, 1.4, 2.0], [0.0, -0.08, 0.0]),
        pending: None,
        hovered: NO_ENTITY,
        view: AttachmentView::new(context)?,
        captions: Captions::new(context),
    })
}

impl Layer for Picking {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [width, height] = tick.target.size();
        self.framebuffer.resize(width, height)?;
        self.camera.update(tick.input, [width, height]);

        self.framebuffer.clear();
        let mut scene =
            self.renderer.begin_scene(&self.framebuffer, &self.camera.camera()).with_depth();
        for (id, (_, color, place, turn)) in (0..).zip(FACES) {
            let color = Color::hex(if id == self.hovered { 0xffd257 } else { color });
            let transform = Transform::at(place).rotation(turn).matrix();
            scene.draw_quad(Quad::from_transform(&transform).color(color).entity(id));
        }
        scene.end()?;

        // `read_pixel` would make the CPU wait for the GPU, so ask now and look in a later frame.
        if let Some(id) = self.pending.as_ref().and_then(PendingPixel::poll) {
            (self.hovered, self.pending) = (id, None);
        }
        match tick.input.mouse_pixel().filter(|&[x, y]| x < width && y < height) {
            None => (self.hovered, self.pending) = (NO_ENTITY, None),
            Some(_) if self.pending.is_some() => {}
            Some([x, y]) => self.pending = Some(self.framebuffer.request_pixel(IDS, x, y)?),
        }

        self.view.draw(RenderCommand::new(tick.target), self.framebuffer.color_attachment(0)?)?;
        self.captions.draw_line(tick.target, name(self.hovered).unwrap_or("Point at a face"))
    }
}

fn name(id: i32) -> Option<&'static str> {
    Some(FACES.get(usize::try_from(id).ok()?)?.0)
}

impl Demo for Picking {
    fn framebuffers(&self) -> Vec<&Framebuffer> {
        vec![&self.framebuffer]
    }

    fn target(&self, which: SceneTarget) -> Option<(&Framebuffer, Attachment)> {
        match which {
            SceneTarget::EntityIds => Some((&self.framebuffer, Attachment::Color(IDS))),
            SceneTarget::Depth => Some((&self.framebuffer, Attachment::Depth)),
            _ => None,
        }
    }

    fn projection(&self) -> Option<Projection> {
        Some(self.camera.camera().projection)
    }

    fn pick(&self, x: u32, y: u32) -> Result<Option<String>> {
        Ok(name(self.framebuffer.read_pixel(IDS, x, y)?).map(String::from))
    }
}
