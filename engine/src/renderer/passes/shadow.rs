//! The shadow pass: the scene's depth as each light sees it. There is no colour attachment.

use std::ops::Range;

use super::Gpu;
use crate::opengl::{Context, Framebuffer, Shader};
use crate::renderer::lights::{MOST_POINT_SHADOWS, ShadowMap, ShadowView};
use crate::renderer::resources::Variant;
use crate::renderer::visibility::Visibility;
use crate::renderer::{Frame, RenderSettings, Result};
use crate::spec::{
    Comparison, FramebufferSpecification, FramebufferTextureSpecification, TextureFormat,
    TextureShape,
};

/// It grows with a surface's slope. `shadows.glsl` adds an offset along the normal.
const DEPTH_BIAS: f32 = 1.0;

const POINT_SAMPLERS: [&str; MOST_POINT_SHADOWS] =
    ["u_PointShadow0", "u_PointShadow1", "u_PointShadow2", "u_PointShadow3"];

#[derive(Default)]
pub(in crate::renderer) struct ShadowPass {
    maps: Vec<(ShadowMap, Framebuffer)>,
    /// For each view, where its draws are.
    draws: Vec<Range<usize>>,
}

impl ShadowPass {
    /// Finds what each view sees, and frees the maps that no view needs.
    pub fn cull(&mut self, frame: &Frame, views: &[ShadowView], visibility: &mut Visibility) {
        self.maps.retain(|(map, _)| views.iter().any(|view| view.map == *map));
        self.draws.clear();
        self.draws
            .extend(views.iter().map(|view| visibility.add_view(frame, &view.view_projection)));
    }

    pub fn run(
        &mut self,
        gpu: &mut Gpu,
        frame: &Frame,
        views: &[ShadowView],
        visibility: &Visibility,
        settings: &RenderSettings,
    ) -> Result<()> {
        // Going backwards meets each map's last layer first, which says how many it needs.
        for (view, draws) in views.iter().zip(&self.draws).rev() {
            let target = target_for(&mut self.maps, &gpu.context, view, settings)?;
            target.select_layer(view.layer)?;
            target.clear();
            for draw in &visibility.draws[draws.clone()] {
                // With the effect's own shader and state, a light sees what a camera would: its
                // cut-outs, its moved vertices and its sides.
                let effect = &frame.groups[draw.group].effect;
                let shader = gpu.effects.bind(effect, Variant::default())?;
                shader.set_uniform("u_ViewProjection", view.view_projection)?;
                gpu.draw_meshes(target, effect.state.depth_bias(DEPTH_BIAS), &shader, frame, draw)?;
            }
        }
        Ok(())
    }

    pub fn bind(&self, shader: &Shader) -> Result<()> {
        self.maps.iter().try_for_each(|(map, target)| {
            let sampler = match map {
                ShadowMap::Sun => "u_SunShadow",
                ShadowMap::Spots => "u_SpotShadows",
                ShadowMap::Point(index) => POINT_SAMPLERS[*index],
            };
            shader.set_texture(sampler, target.depth_attachment()?)
        })
    }

    pub fn maps(&self) -> impl Iterator<Item = &(ShadowMap, Framebuffer)> {
        self.maps.iter()
    }
}

fn target_for<'a>(
    maps: &'a mut Vec<(ShadowMap, Framebuffer)>,
    context: &Context,
    view: &ShadowView,
    settings: &RenderSettings,
) -> Result<&'a Framebuffer> {
    let size = view.map.size(settings);
    let suits = |target: &Framebuffer| {
        target.size() == [size; 2] && view.layer < target.specification().shape.layers()
    };
    maps.retain(|(map, target)| *map != view.map || suits(target));

    let place = maps.iter().position(|(map, _)| *map == view.map).unwrap_or(maps.len());
    if place == maps.len() {
        let (shape, label) = match view.map {
            ShadowMap::Sun => (TextureShape::Array(view.layer + 1), "sun shadow"),
            ShadowMap::Spots => (TextureShape::Array(view.layer + 1), "spot shadows"),
            ShadowMap::Point(_) => (TextureShape::Cube, "point shadow"),
        };
        let depth = FramebufferTextureSpecification::new(TextureFormat::Depth32F)
            .comparison(Comparison::LessOrEqual);
        let specification =
            FramebufferSpecification::new(size, size, [depth]).shape(shape).no_resize();
        maps.push((view.map, Framebuffer::new(context, specification.label(label))?));
    }
    Ok(&maps[place].1)
}
