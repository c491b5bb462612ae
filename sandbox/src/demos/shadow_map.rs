//! The course's shadow map, with its bias, its size and its reach on sliders.

use filbert::FramebufferTextureFormat as Format;
use filbert::prelude::*;

use super::common::shapes::GRAY;
use super::common::{AttachmentView, Crates, sun_view_projection, to_sun};
use super::{Demo, Slider};

pub struct ShadowMap {
    crates: Crates,
    map: Framebuffer,
    depth_only: Shader,
    shadowed: Shader,
    view: AttachmentView,
    sliders: [Slider; 5],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<ShadowMap> {
    let depth = FramebufferTextureSpecification::new(Format::Depth24).filter(Filter::Nearest);
    let map = FramebufferSpecification::new(2048, 2048, [depth]).label("shadow map");
    Ok(ShadowMap {
        crates: Crates::new(context)?,
        map: Framebuffer::new(context, map)?,
        depth_only: Shader::load(context, "filbert:/shaders/course/depth_only.glsl")?,
        shadowed: Shader::load(context, "filbert:/shaders/course/shadowed.glsl")?,
        view: AttachmentView::new(context)?,
        sliders: [
            Slider::new("bias", 0.02, 0.0..=0.4),
            Slider::whole("map-size", 2048, 32..=2048),
            Slider::new("radius", 4.5, 1.0..=20.0),
            Slider::new("sun-turn", -52.0, -180.0..=180.0),
            Slider::new("sun-height", 42.0, 5.0..=85.0),
        ],
    })
}

impl Layer for ShadowMap {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [bias, size, radius, turn, height] = self.sliders.map(|slider| slider.value);
        let to_light = to_sun(turn, height);
        let sun = sun_view_projection(to_light, radius);

        let pass = tick.target.context().debug_group("shadow");
        self.map.resize(size as u32, size as u32)?;
        self.map.clear();
        let command = RenderCommand::new(&self.map).state(RenderState::OPAQUE);
        self.crates.draw(command, &self.depth_only, sun)?;
        drop(pass);

        self.crates.camera.update(tick.input, tick.target.size());
        self.crates.light(&self.shadowed, to_light)?;
        self.shadowed.set_texture("u_ShadowMap", self.map.depth_attachment()?)?;
        self.shadowed.set_uniform("u_LightViewProjection", sun)?;
        self.shadowed.set_uniform("u_Bias", bias)?;
        let screen = RenderCommand::new(tick.target);
        screen.clear(GRAY)?;
        let view_projection = self.crates.camera().view_projection(tick.target.aspect_ratio());
        self.crates.draw(screen.state(RenderState::OPAQUE), &self.shadowed, view_projection)?;

        let side = tick.target.size()[1].div_ceil(3);
        self.view.draw(screen.viewport(Rect::new(0, 0, side, side)), self.map.depth_attachment()?)
    }
}

impl Demo for ShadowMap {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }

    fn framebuffers(&self) -> Vec<&Framebuffer> {
        vec![&self.map]
    }
}
