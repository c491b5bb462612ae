//! A framebuffer with a depth attachment and nothing else. The first pass fills it with what the
//! light sees, and the second asks it which points the light cannot see.

use filbert::FramebufferTextureFormat as Format;
use filbert::prelude::*;

use super::Demo;
use super::common::{AttachmentView, BACKGROUND, Props};

pub struct Shadows {
    shadow_map: Framebuffer,
    scene: Framebuffer,
    depth_only: Shader,
    shadowed: Shader,
    props: Props,
    view: AttachmentView,
}

pub fn create(context: &Context, settings: RenderSettings) -> Result<Shadows> {
    let depth = FramebufferTextureSpecification::new(Format::Depth32F).filter(Filter::Nearest);
    let shadow_map = FramebufferSpecification::new(2048, 2048, [depth]).no_resize();

    let formats = [Format::Rgba8, Format::Depth];
    let samples = Framebuffer::max_samples(context, &formats, settings.samples).unwrap_or(1);
    let scene = FramebufferSpecification::new(1280, 720, formats).samples(samples);
    Ok(Shadows {
        shadow_map: Framebuffer::new(context, shadow_map.label("shadow map"))?,
        scene: Framebuffer::new(context, scene.label("scene"))?,
        depth_only: Shader::load(context, "filbert:/shaders/demos/depth_only.glsl")?,
        shadowed: Shader::load(context, "filbert:/shaders/demos/shadowed.glsl")?,
        props: Props::new(context)?,
        view: AttachmentView::new(context)?,
    })
}

impl Layer for Shadows {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let (context, [width, height]) = (tick.target.context(), tick.target.size());
        self.scene.resize(width, height)?;

        // The sun is a camera whose rays are parallel.
        let (sin, cos) = (0.5 * tick.time - 1.0).sin_cos();
        let to_light = vec3(sin, 0.9, cos).normalize();
        let mut sun = Camera::perspective(to_light * 10.0, [0.0; 3]);
        sun.projection = Projection::Orthographic { height: 10.0, near: 5.0, far: 15.0 };

        let pass = context.debug_group("shadow");
        self.shadow_map.clear();
        let command =
            RenderCommand::new(&self.shadow_map).state(RenderState::OPAQUE.depth_bias(1.0));
        self.props.draw(command, &self.depth_only, sun.view_projection(1.0))?;
        drop(pass);

        let pass = context.debug_group("geometry");
        self.shadowed.set_texture("u_ShadowMap", self.shadow_map.depth_attachment()?)?;
        self.shadowed.set_uniform("u_LightViewProjection", sun.view_projection(1.0))?;
        self.shadowed.set_uniform("u_ToLight", to_light)?;
        let command = RenderCommand::new(&self.scene).state(RenderState::OPAQUE);
        command.clear(BACKGROUND)?;
        self.props.draw(
            command,
            &self.shadowed,
            Props::camera(0.0).view_projection(self.scene.aspect_ratio()),
        )?;
        drop(pass);

        // The picture, and the shadow map in its corner.
        let _pass = context.debug_group("composite");
        let (screen, side) = (RenderCommand::new(tick.target), width.min(height) / 3);
        self.view.draw(screen, self.scene.color_attachment(0)?)?;
        self.view
            .draw(screen.viewport(Rect::new(0, 0, side, side)), self.shadow_map.depth_attachment()?)
    }
}

impl Demo for Shadows {
    fn framebuffers(&self) -> Vec<&Framebuffer> {
        vec![&self.shadow_map, &self.scene]
    }

    fn target(&self, which: SceneTarget) -> Option<(&Framebuffer, Attachment)> {
        match which {
            SceneTarget::Shadow => Some((&self.shadow_map, Attachment::Depth)),
            SceneTarget::Depth => Some((&self.scene, Attachment::Depth)),
            _ => None,
        }
    }

    fn projection(&self) -> Option<Projection> {
        Some(Props::camera(0.0).projection)
    }
}
