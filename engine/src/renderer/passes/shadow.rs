//! The shadow pass: the scene's depth as each light sees it. There is no colour attachment.
//!
//! `lighting/` decides where each map looks, and `shadows.glsl` compares against the result.
//! `draw_shadow_map` clears a map and calls `draw_meshes`, unless nothing in it has changed.

use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass, ShadowMaps, samplers};

pub struct ShadowPass {
    /// The sun's maps: an array texture, with a layer for each cascade.
    sun: FramebufferSpecification,
    /// The maps of all point and spot lights, side by side in one texture.
    atlas: FramebufferSpecification,
}

impl Default for ShadowPass {
    fn default() -> Self {
        // With a comparison, a sampler answers "is this point lit?" in place of giving the depth.
        let depth = FramebufferTextureSpecification::new(TextureFormat::Depth32F)
            .comparison(Comparison::LessOrEqual);
        let depth_only = FramebufferSpecification::new(1, 1, [depth]).no_resize();
        Self {
            sun: depth_only.clone().label(ShadowMaps::SUN_TARGET),
            atlas: depth_only.label(ShadowMaps::ATLAS_TARGET),
        }
    }
}

impl RenderPass for ShadowPass {
    fn name(&self) -> &'static str {
        "shadow"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        let maps = pass.shadow_maps();
        !maps.cascades.is_empty() || !maps.tiles.is_empty()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let maps = pass.shadow_maps();

        if !maps.cascades.is_empty() {
            [self.sun.width, self.sun.height] = maps.cascade_size;
            self.sun.shape = TextureShape::Array(maps.cascade_layers);
            self.sun.attachments.attachments[0].format = maps.cascade_format;
            let target = pass.target_from(&self.sun)?;
            // Going backwards leaves the nearest cascade selected, for whoever reads it back.
            for (layer, &view_projection) in maps.cascades.iter().enumerate().rev() {
                target.select_layer(layer as u32)?;
                pass.draw_shadow_map(&target, &pass.light_view(view_projection))?;
            }
            pass.publish(samplers::SUN_SHADOW, target.depth_attachment()?);
        }

        if !maps.tiles.is_empty() {
            [self.atlas.width, self.atlas.height] = maps.atlas_size;
            let target = pass.target_from(&self.atlas)?;
            for &(view_projection, tile) in &maps.tiles {
                pass.draw_shadow_map(&target, &pass.light_view(view_projection).viewport(tile))?;
            }
            pass.publish(samplers::SHADOW_ATLAS, target.depth_attachment()?);
        }
        Ok(())
    }
}
