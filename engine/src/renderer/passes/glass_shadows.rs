//! The shadows of glass, and of whatever else lets some light through.
//!
//! A depth map can only say lit or not. So beside each goes a colour map, cleared to white, which
//! every see-through mesh between the light and the first opaque surface multiplies by its tint.

use filbert::prelude::*;
use filbert::renderer::{Output, PassContext, RenderPass, Target, View, samplers};

/// A side of the colour maps, over that of a cascade. The shadows of glass are soft.
const DIVISOR: u32 = 4;

pub struct GlassShadowPass {
    /// A layer for each of the sun's cascades, and then one for the atlas.
    layers: FramebufferSpecification,
}

impl Default for GlassShadowPass {
    fn default() -> Self {
        let layers = FramebufferSpecification::new(1, 1, [TextureFormat::Rgba8]);
        Self { layers: layers.no_resize().label("glass shadows") }
    }
}

impl RenderPass for GlassShadowPass {
    fn name(&self) -> &'static str {
        "glass shadows"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        [samplers::SUN_SHADOW, samplers::SHADOW_ATLAS]
            .iter()
            .any(|map| pass.published(map).is_some())
            && pass.frame().has_effect(Effect::filters_light)
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let (maps, side) = (pass.shadow_maps(), pass.settings().shadow_size.div_ceil(DIVISOR));
        let sun_layers = if maps.cascades.is_empty() { 0 } else { maps.cascade_layers };
        (self.layers.width, self.layers.height) = (side, side);
        self.layers.shape = TextureShape::Array(sun_layers + u32::from(!maps.tiles.is_empty()));
        let target = pass.target_from(&self.layers)?.outputs(&[Output::Transmittance]);
        let is_stale = |pass: &PassContext, view_projection: &Mat4| {
            !pass.is_kept(&target) || !pass.is_shadow_map_unchanged(view_projection)
        };

        for (layer, view_projection) in maps.cascades.iter().enumerate() {
            if is_stale(pass, view_projection) {
                target.select_layer(layer as u32)?;
                draw(
                    pass,
                    &target,
                    pass.light_view(*view_projection),
                    Rect::new(0, 0, side, side),
                    layer as f32,
                )?;
            }
        }
        for (view_projection, tile) in &maps.tiles {
            if is_stale(pass, view_projection) {
                let scaled = |texels: u32, axis: usize| {
                    (texels * side + maps.atlas_size[axis] / 2) / maps.atlas_size[axis]
                };
                let [x, y] = [scaled(tile.x, 0), scaled(tile.y, 1)];
                let area = Rect::new(
                    x,
                    y,
                    scaled(tile.x + tile.width, 0) - x,
                    scaled(tile.y + tile.height, 1) - y,
                );
                target.select_layer(sun_layers)?;
                draw(pass, &target, pass.light_view(*view_projection), area, -1.0)?;
            }
        }
        pass.publish(samplers::GLASS_SHADOWS, target.color_attachment(0)?);
        Ok(())
    }
}

/// Draws one map. `cascade` is the layer of the sun's depth map that goes with it, or -1 for the atlas.
fn draw(
    pass: &mut PassContext,
    target: &Target,
    view: View,
    area: Rect,
    cascade: f32,
) -> Result<(), GlError> {
    let along_the_light = view.view_projection(target).row(2).transpose().xyz();
    pass.publish_uniform("u_FrameGlassMap", [vec2(target.size()[0] as f32, cascade)]);
    pass.publish_uniform("u_FrameGlassLight", [along_the_light]);
    target.command().scissor(area).clear(Color::WHITE)?;
    pass.draw_blended(target, &view.viewport(area).only_effects(&Effect::filters_light)).map(drop)
}
