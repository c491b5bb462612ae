//! The geometry pass: opaque meshes, the sky, then all that blends, back to front.

use nalgebra_glm::Mat4;

use super::{Gpu, ShadowPass, SkyPass};
use crate::opengl::Framebuffer;
use crate::renderer::resources::{Feature, Variant};
use crate::renderer::visibility::{Blended, Draw};
use crate::renderer::{BatchBreak, Frame, Renderer2D, Result, Statistics2D};
use crate::spec::{Comparison, RenderState};

const SPRITES: RenderState =
    RenderState::OVERWRITE.depth_test(Comparison::LessOrEqual).encode_srgb(false);

/// Sprites first leave the depth of their solid parts, pushed back a little, and are then drawn in
/// order without writing any. So those that cross hide each other, and those in one plane do not
/// flicker.
const SPRITE_DEPTH: RenderState = SPRITES.color_write(false).depth_write(true).depth_bias(4.0);

/// All that the pass reads.
pub(in crate::renderer) struct GeometryPass<'a> {
    pub frame: &'a Frame,
    pub view_projection: Mat4,
    pub opaque: &'a [Draw],
    pub blended: &'a [Blended],
    pub shadows: &'a ShadowPass,
    pub sky: &'a SkyPass,
}

impl GeometryPass<'_> {
    /// `output` says which attachments the target has, and `lit` adds the lights to that.
    pub fn run(
        &self,
        gpu: &mut Gpu,
        renderer_2d: &mut Renderer2D,
        target: &Framebuffer,
        output: Variant,
        lit: Variant,
    ) -> Result<Statistics2D> {
        self.opaque.iter().try_for_each(|draw| self.draw_meshes(gpu, target, lit, draw))?;
        self.sky.draw(gpu, self.frame, target, output)?;

        let sprites = &self.frame.sprites;
        let mut scene = renderer_2d.begin_scene(target, &self.frame.camera).time(self.frame.time);
        (scene.pass.state, scene.pass.variant) =
            (SPRITE_DEPTH, Variant::default().with(Feature::SolidOnly, true));
        (0..sprites.centers().len()).for_each(|index| sprites.replay(index, &mut scene));
        scene.flush(None);

        (scene.pass.state, scene.pass.variant) = (SPRITES, output);
        for item in self.blended {
            match item {
                Blended::Sprite(index) => sprites.replay(*index, &mut scene),
                Blended::Meshes(draw) => {
                    scene.flush(Some(BatchBreak::Mesh));
                    self.draw_meshes(gpu, target, lit.with(Feature::Blends, true), draw)?;
                }
            }
        }
        scene.end()
    }

    fn draw_meshes(
        &self,
        gpu: &mut Gpu,
        target: &Framebuffer,
        variant: Variant,
        draw: &Draw,
    ) -> Result<()> {
        let effect = &self.frame.groups[draw.group].effect;
        let shader = gpu.effects.bind(effect, variant)?;
        shader.set_uniform("u_ViewProjection", self.view_projection)?;
        shader.set_uniform("u_Exposure", self.frame.look.exposure)?;
        self.shadows.bind(&shader)?;
        self.sky.bind(self.frame, &shader)?;
        gpu.draw_meshes(target, effect.state, &shader, self.frame, draw)
    }
}
