//! The shadow pass: the scene's depth as each light sees it. There is no colour attachment.

use std::ops::Range;

use crate::renderer::pipeline::{SHADOW_ATLAS, SUN_SHADOW};
use crate::renderer::{PassContext, RenderPass, Result};
use crate::spec::{
    Comparison, FramebufferSpecification, FramebufferTextureSpecification, TextureFormat,
    TextureShape,
};

pub(in crate::renderer) struct ShadowPass {
    /// It has a layer for each cascade.
    sun: FramebufferSpecification,
    atlas: FramebufferSpecification,
    /// What each cascade sees, and then each map of the atlas.
    casters: Vec<Range<usize>>,
}

impl ShadowPass {
    pub fn new() -> Self {
        let depth = FramebufferTextureSpecification::new(TextureFormat::Depth32F)
            .comparison(Comparison::LessOrEqual);
        let map = FramebufferSpecification::new(1, 1, [depth]).no_resize();
        Self {
            sun: map.clone().label(SUN_SHADOW),
            atlas: map.label(SHADOW_ATLAS),
            casters: Vec::new(),
        }
    }

    fn draw_cascades(&mut self, pass: &mut PassContext, count: usize) -> Result<()> {
        let size = pass.settings().shadow_size;
        // The count changes as the camera moves, so layers are kept once they have been needed.
        let layers = self.sun.shape.layers().min(pass.settings().cascades).max(count as u32);
        (self.sun.width, self.sun.height) = (size, size);
        self.sun.shape = TextureShape::Array(layers);
        let target = pass.target_from(&self.sun)?;

        // Going backwards leaves the nearest one selected, for whoever reads it back.
        for cascade in (0..count).rev() {
            target.select_layer(cascade as u32)?;
            target.clear();
            let view_projection = pass.gpu.lighting.cascades[cascade];
            let casters = self.casters[cascade].clone();
            pass.draw_casters(&target, target.command(), view_projection, casters)?;
        }
        pass.publish("u_SunShadow", target.depth_attachment()?);
        Ok(())
    }

    fn draw_atlas(&mut self, pass: &mut PassContext, first: usize) -> Result<()> {
        [self.atlas.width, self.atlas.height] = pass.gpu.lighting.atlas.size;
        let target = pass.target_from(&self.atlas)?;
        target.clear();
        for (map, casters) in self.casters[first..].iter().enumerate() {
            let (view_projection, area) = pass.gpu.lighting.atlas.maps[map];
            let command = target.command().viewport(area);
            pass.draw_casters(&target, command, view_projection, casters.clone())?;
        }
        pass.publish("filbert_ShadowAtlas", target.depth_attachment()?);
        Ok(())
    }
}

impl RenderPass for ShadowPass {
    fn name(&self) -> &'static str {
        "shadow"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        !pass.gpu.lighting.cascades.is_empty() || !pass.gpu.lighting.atlas.maps.is_empty()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        // All views are culled before any is drawn, so that their instances go up in one upload.
        let (lighting, visibility) = (&pass.gpu.lighting, &mut pass.gpu.visibility);
        let in_atlas = lighting.atlas.maps.iter().map(|(view_projection, _)| view_projection);
        self.casters.clear();
        for view_projection in lighting.cascades.iter().chain(in_atlas) {
            self.casters.push(visibility.cull_opaque(
                pass.frame,
                view_projection,
                Default::default(),
            ));
        }

        let cascades = lighting.cascades.len();
        if cascades > 0 {
            self.draw_cascades(pass, cascades)?;
        }
        if self.casters.len() > cascades {
            self.draw_atlas(pass, cascades)?;
        }
        Ok(())
    }
}
