//! Drawing the whole frame from a view, and its parts after the opaque meshes: the sky, the sprites
//! and the transparent meshes.

use std::ops::Range;

use super::view_state::ViewState;
use super::{PassContext, Slot, Target, View};
use crate::asset::Effect;
use crate::opengl::RenderCommand;
use crate::renderer::resources::{Define, Variant};
use crate::renderer::samplers::BACKDROP;
use crate::renderer::two_d::{Destination, Scene2D};
use crate::renderer::visibility::Blended;
use crate::renderer::{BatchBreak, DrawList, Result, Statistics2D, ToneMapping};
use crate::spec::{Comparison, RenderState};

const SPRITES: RenderState = RenderState::OVERWRITE.depth_test(Comparison::LessOrEqual);

/// Sprites first write the depth of their solid parts, pushed back a little, and are then drawn in
/// order without writing any. So sprites that cross hide each other, and sprites in one plane do
/// not flicker.
const SPRITE_DEPTH: RenderState = SPRITES.color_write(false).depth_write(true).depth_bias(4.0);

impl PassContext<'_> {
    /// Clears `target` to the background, and draws the whole frame into it: the opaque meshes,
    /// the sky, and then all that blends.
    pub fn draw_scene(&mut self, target: &Target, view: &View) -> Result<()> {
        self.clear_to_background(target, view.command(target))?;
        self.draw_meshes(target, view)?;
        self.draw_sky(target, view)?;
        self.draw_blended(target, view)?;
        Ok(())
    }

    /// Draws the frame's sky, if it has a visible one, wherever depth is still at the far plane.
    pub fn draw_sky(&mut self, target: &Target, view: &View) -> Result<()> {
        let Some(sky) = self.frame.sky.as_ref().filter(|sky| sky.visible) else { return Ok(()) };
        let shader = self.gpu.effects.compiled(&self.gpu.skies.effect, target.variant)?;
        self.gpu.skies.set_inputs(&shader, sky, view.sky_rays(target))?;
        shader.set_uniform("u_Exposure", self.frame.look.exposure)?;
        let state = RenderState::OVERWRITE.depth_test(Comparison::LessOrEqual);
        let state = state.encode_srgb(target.variant.writes_light());
        view.command(target).state(state).draw_fullscreen(&shader)
    }

    /// Draws the frame's sprites and the meshes that blend, back to front. A light's view has no
    /// sprites.
    pub fn draw_blended(&mut self, target: &Target, view: &View) -> Result<Statistics2D> {
        let mut state = self.view_state(target, view);
        state.variant = state.variant.with(Define::Blends, true);
        let checkpoint = self.gpu.visibility.checkpoint();
        let mut items = self.blended_draws(&state);
        self.prepare_motion(&state)?;

        // What has no depth of its own in the picture must bring its own fog.
        let is_scene = state.is_picture && state.is_main_view;
        // A probe comes before the fog is published, and takes the same programs with no fog in
        // them.
        let is_probe = view.filter.probe.is_some() && self.slot == Slot::BeforeOpaque;
        let fog = (self.look.fog > 0.0 && (is_scene || is_probe)).then_some(0);
        state.variant = state.variant.value(Define::FrameFogMode, fog);
        let has_backdrop = is_scene && self.published(BACKDROP).is_some();
        if has_backdrop && fog.is_some() && self.sees(Effect::transmits) {
            self.update_backdrop()?;
        }

        let has_depth = is_scene && self.publish_opaque_depth()?;
        let unlit = target
            .variant
            .value(Define::FrameFogMode, fog)
            .with(Define::FrameHasOpaqueDepth, has_depth);
        let mut solid =
            self.sprite_destination(&state, Variant::default().with(Define::SolidOnly, true));
        solid.state = SPRITE_DEPTH;
        let mut statistics = self.draw_sprites(solid, items.clone())?;

        // Each turn batches the sprites up to the next mesh, and then draws that mesh.
        while !items.is_empty() {
            let rest = &self.gpu.visibility.blended[items.clone()];
            let sprites =
                rest.iter().take_while(|item| matches!(item, Blended::Sprite(..))).count();
            let next = rest.get(sprites).cloned();
            let destination = self.sprite_destination(&state, unlit);
            statistics += self.draw_sprites(destination, items.start..items.start + sprites)?;
            if sprites > 0 && next.is_some() {
                statistics.count_break(BatchBreak::Mesh);
            }
            match next {
                Some(Blended::Meshes(draw)) => self.draw_with_fallback(&state, &draw)?,
                Some(Blended::UpdateBackdrop) if has_backdrop => self.update_backdrop()?,
                _ => {}
            }
            items.start += sprites + 1;
        }
        self.gpu.visibility.rewind(checkpoint);
        Ok(statistics)
    }

    /// Draws a list of 2D things over what `target` holds, with no depth test and no tone mapping.
    pub fn draw_list(
        &mut self,
        target: &Target,
        view: &View,
        list: &DrawList,
    ) -> Result<Statistics2D> {
        self.draw_on_top(target, view, |scene| scene.replay(list))
    }

    /// Draws the frame's sprites back to front, with no depth test, fog or tone mapping.
    pub fn draw_flat_sprites(&mut self, target: &Target, view: &View) -> Result<Statistics2D> {
        let (sprites, forward) = (&self.frame.sprites, self.frame.camera().forward());
        self.draw_on_top(target, view, |scene| scene.replay_back_to_front(sprites, forward))
    }

    fn draw_on_top(
        &mut self,
        target: &Target,
        view: &View,
        draw: impl FnOnce(&mut Scene2D),
    ) -> Result<Statistics2D> {
        let variant = target.variant.tone_mapping(ToneMapping::None);
        let mut destination = self.sprite_destination(&self.view_state(target, view), variant);
        destination.state = destination.state.depth_test(Comparison::Always);
        let mut scene = Scene2D::new(&mut self.gpu.batcher, &mut self.gpu.effects, destination);
        draw(&mut scene);
        scene.finish()
    }

    /// Adds the cost of some sprites to the renderer's [statistics](crate::Statistics::sprites).
    pub fn count_batches(&mut self, batches: Statistics2D) {
        self.gpu.statistics.sprites += batches;
    }

    pub(super) fn clear_to_background(
        &self,
        target: &Target,
        command: RenderCommand,
    ) -> Result<()> {
        let (background, variant) = (self.frame.background(), target.variant);
        match target.format(0).filter(|_| variant.get(Define::ColorTarget) == Some(0)) {
            // A clear never encodes, so an sRGB attachment takes the colour as it was authored.
            Some(format) if variant.writes_light() && !format.is_srgb() => {
                command.clear(background.to_linear().into())
            }
            Some(_) => command.clear(background),
            None => {
                target.clear();
                Ok(())
            }
        }
    }

    fn sprite_destination<'v>(&self, state: &ViewState<'v>, variant: Variant) -> Destination<'v> {
        // Sprites keep no history, so a jitter would only shake them.
        let is_steady = self.look.taa && state.is_main_view;
        Destination {
            target: state.target,
            command: state.command,
            view_projection: if is_steady { self.main_view.steady } else { state.view_projection },
            time: self.frame.time,
            state: SPRITES.encode_srgb(variant.encodes_srgb()),
            variant,
        }
    }

    fn draw_sprites(
        &mut self,
        destination: Destination,
        items: Range<usize>,
    ) -> Result<Statistics2D> {
        let mut scene = Scene2D::new(&mut self.gpu.batcher, &mut self.gpu.effects, destination);
        for item in &self.gpu.visibility.blended[items] {
            if let Blended::Sprite(index, part) = *item {
                self.frame.sprites.replay(index as usize, part, &mut scene);
            }
        }
        scene.finish()
    }
}
