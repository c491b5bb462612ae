//! Drawing the frame's meshes, sky and sprites, from any view into any target.

use std::ops::Range;

use nalgebra_glm::Mat4;

use super::{PassContext, Target, View};
use crate::asset::{Effect, Handle};
use crate::opengl::{Framebuffer, GlError, RenderCommand};

use crate::renderer::resources::{Define, Meshes, Variant};
use crate::renderer::two_d::{Destination, Scene2D};
use crate::renderer::visibility::{Blended, Draw};
use crate::renderer::{BatchBreak, DrawList, Result, Statistics2D};
use crate::spec::{Comparison, Cull, RenderState, Stencil, Winding};

const SPRITES: RenderState = RenderState::OVERWRITE.depth_test(Comparison::LessOrEqual);

/// Sprites first leave the depth of their solid parts, pushed back a little, and are then drawn in
/// order without writing any. So those that cross hide each other, and those in one plane do not
/// flicker.
const SPRITE_DEPTH: RenderState = SPRITES.color_write(false).depth_write(true).depth_bias(4.0);

/// It grows with a surface's slope. `shadows.glsl` adds an offset along the normal.
const SHADOW_DEPTH_BIAS: f32 = 1.0;

/// What all the draws of one view have in common.
struct Drawing<'d> {
    target: &'d Framebuffer,
    command: RenderCommand<'d>,
    view: &'d View<'d>,
    view_projection: Mat4,
    variant: Variant,
    is_shadow: bool,
    /// Its meshes are in the target already.
    is_repeat: bool,
}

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

    /// Draws the opaque meshes that a view sees, lit and instanced.
    ///
    /// In any view but the frame's own, a mesh is left out if it samples `target`, or a texture that
    /// is still to be published. So a mirror need not be kept out of its own reflection.
    pub fn draw_meshes(&mut self, target: &Target, view: &View) -> Result<()> {
        let (drawing, mark) = (self.drawing(target, view), self.gpu.visibility.mark());
        let draws = match self.is_culled(&drawing) {
            true => self.seen.opaque.clone(),
            false => {
                self.gpu.visibility.cull_opaque(self.frame, &drawing.view_projection, view.filter)
            }
        };
        let result = self.draw_all(&drawing, draws);
        self.gpu.visibility.rewind(mark);
        result
    }

    /// Draws the frame's sky, if it has a visible one, wherever depth is still at the far plane.
    pub fn draw_sky(&mut self, target: &Target, view: &View) -> Result<()> {
        let Some(sky) = self.frame.sky.as_ref().filter(|sky| sky.visible) else { return Ok(()) };
        let shader = self.gpu.effects.compiled(&self.gpu.skies.effect, target.variant)?;
        self.gpu.skies.set_inputs(&shader, sky, &view.camera, view.aspect_ratio_in(target))?;
        shader.set_uniform("u_Exposure", self.frame.look.exposure)?;
        let state = RenderState::OVERWRITE.depth_test(Comparison::LessOrEqual);
        let state = state.encode_srgb(target.variant.writes_light());
        self.cover(view.command(target).state(state), &shader)
    }

    /// Draws the frame's sprites and the meshes that blend, back to front.
    pub fn draw_blended(&mut self, target: &Target, view: &View) -> Result<Statistics2D> {
        let (mut drawing, mark) = (self.drawing(target, view), self.gpu.visibility.mark());
        drawing.variant = drawing.variant.with(Define::Blends, true);
        let items = match self.is_culled(&drawing) {
            true => self.seen.blended.clone(),
            false => {
                let (camera, matrix) = (&view.camera, &drawing.view_projection);
                self.gpu.visibility.sort_blended(self.frame, camera, matrix, view.filter)
            }
        };
        let result = self.draw_in_order(&drawing, target.variant, items);
        self.gpu.visibility.rewind(mark);
        result
    }

    /// Draws a list of 2D things over what `target` holds, with no depth test and no tone mapping.
    pub fn draw_list(
        &mut self,
        target: &Target,
        view: &View,
        list: &DrawList,
    ) -> Result<Statistics2D> {
        let mut destination = self.sprite_destination(&self.drawing(target, view), target.variant);
        destination.state = destination.state.depth_test(Comparison::Always);
        destination.variant = destination.variant.tone_mapping(crate::ToneMapping::None);
        // Without a colour to write, the list is there for its ids.
        if let (None, Some(ids)) =
            (target.variant.get(Define::ColorTarget), target.variant.get(Define::EntityIdTarget))
        {
            destination.command = destination.command.only_attachment(ids);
        }
        let mut scene = Scene2D::new(&mut self.gpu.batcher, &mut self.gpu.effects, destination);
        scene.replay(list);
        scene.finish()
    }

    /// Draws what was culled for a light, with each effect's own shader and state. So the light
    /// sees what a camera would: cut-outs, moved vertices and sides.
    pub(in crate::renderer) fn draw_casters(
        &mut self,
        target: &Target,
        command: RenderCommand,
        view_projection: Mat4,
        draws: Range<usize>,
    ) -> Result<()> {
        let view = self.view();
        let drawing = self.drawing(target, &view);
        self.draw_all(&Drawing { command, view_projection, is_shadow: true, ..drawing }, draws)
    }

    /// Draws the opaque meshes that are shiny over themselves.
    pub(in crate::renderer) fn redraw_shiny(&mut self, target: &Target) -> Result<()> {
        let view = self.view();
        let drawing = Drawing { is_repeat: true, ..self.drawing(target, &view) };
        for place in self.seen.opaque.clone() {
            if self.frame.groups[self.gpu.visibility.draws[place].group].effect.is_shiny {
                self.draw_all(&drawing, place..place + 1)?;
            }
        }
        Ok(())
    }

    pub(in crate::renderer) fn has_blended(&self) -> bool {
        !self.seen.blended.is_empty()
    }

    /// Whether the frame's camera sees a mesh with such an effect.
    pub(in crate::renderer) fn sees(&self, is_such: impl Fn(&Effect) -> bool) -> bool {
        let visibility = &self.gpu.visibility;
        let blended =
            visibility.blended[self.seen.blended.clone()].iter().filter_map(Blended::meshes);
        let mut draws = visibility.draws[self.seen.opaque.clone()].iter().chain(blended);
        draws.any(|draw| is_such(&self.frame.groups[draw.group].effect))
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

    fn drawing<'d>(&self, target: &'d Target, view: &'d View<'d>) -> Drawing<'d> {
        let variant = match target.variant.get(Define::ColorTarget) {
            Some(_) => self.gpu.lighting.variant(target.variant, self.frame, &self.settings),
            None => target.variant,
        };
        let (command, view_projection) = (view.command(target), view.view_projection(target));
        Drawing {
            target,
            command,
            view,
            view_projection,
            variant,
            is_shadow: false,
            is_repeat: false,
        }
    }

    /// Whether it is the frame's own view, which was culled before the first pass.
    fn is_culled(&self, drawing: &Drawing) -> bool {
        drawing.view_projection == self.seen.view_projection && drawing.view.filter.shows_all()
    }

    fn draw_all(&mut self, drawing: &Drawing, draws: Range<usize>) -> Result<()> {
        for place in draws {
            self.draw_or_replace(drawing, &self.gpu.visibility.draws[place].clone())?;
        }
        Ok(())
    }

    fn draw_in_order(
        &mut self,
        drawing: &Drawing,
        unlit: Variant,
        mut items: Range<usize>,
    ) -> Result<Statistics2D> {
        let mut solid = self.sprite_destination(drawing, Variant::default());
        solid.state = SPRITE_DEPTH;
        solid.variant = solid.variant.with(Define::SolidOnly, true);
        let mut statistics = self.draw_sprites(solid, items.clone())?;

        let is_mesh = |item: &Blended| matches!(item, Blended::Meshes(_));
        while !items.is_empty() {
            let rest = &self.gpu.visibility.blended[items.clone()];
            let sprites = rest.iter().position(is_mesh).unwrap_or(rest.len());
            let meshes = rest.get(sprites).cloned();
            let destination = self.sprite_destination(drawing, unlit);
            statistics += self.draw_sprites(destination, items.start..items.start + sprites)?;
            if let Some(Blended::Meshes(draw)) = meshes {
                if sprites > 0 {
                    statistics.count_break(BatchBreak::Mesh);
                }
                self.draw_or_replace(drawing, &draw)?;
            }
            items.start += sprites + 1;
        }
        Ok(statistics)
    }

    fn sprite_destination<'d>(&self, drawing: &Drawing<'d>, variant: Variant) -> Destination<'d> {
        Destination {
            target: drawing.target,
            command: drawing.command,
            view_projection: drawing.view_projection,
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

    /// Leaves out what cannot be drawn yet, and gives a scene's broken shader a placeholder.
    fn draw_or_replace(&mut self, drawing: &Drawing, draw: &Draw) -> Result<()> {
        let own = &self.frame.groups[draw.group].effect;
        let effect = drawing.view.effect.unwrap_or(own);
        if !(effect.is_from_scene && self.gpu.effects.is_broken(effect)) {
            let may_skip = effect == own && (drawing.is_shadow || !self.is_culled(drawing));
            match self.draw_instances(drawing, effect, draw) {
                Err(GlError::FeedbackLoop { .. } | GlError::UnsetInput { .. }) if may_skip => {
                    return Ok(());
                }
                Err(error) if effect.is_from_scene => self.gpu.effects.give_up_on(effect, &error),
                result => return result,
            }
        }
        self.draw_instances(drawing, &self.gpu.effects.placeholder(), draw)
    }

    fn draw_instances(
        &mut self,
        drawing: &Drawing,
        effect: &Handle<Effect>,
        draw: &Draw,
    ) -> Result<()> {
        let group = &self.frame.groups[draw.group];
        let mut variant =
            self.shading(Meshes::variant(drawing.variant, group), effect, self.is_culled(drawing));
        let mut state = effect.state.encode_srgb(drawing.variant.encodes_srgb());
        if drawing.view.is_direct_only {
            variant = variant
                .with(Define::SkyLight, false)
                .with(Define::BlackBacks, state.cull == Cull::Back);
            state = state.cull(Cull::None);
        }

        let (gpu, frame) = (&mut *self.gpu, self.frame);
        let shader = gpu.effects.bind(effect, variant, drawing.target)?;
        if variant.get(Define::Backdrop).is_some() {
            shader.offer_uniform("filbert_ViewProjection", drawing.view_projection)?;
        }
        shader.offer_uniform("u_ViewProjection", drawing.view_projection)?;
        shader.offer_uniform("u_Exposure", frame.look.exposure)?;
        shader.offer_uniform("u_Time", frame.time)?;
        // GL keeps a std140 block even in a pass that never reads it.
        shader.offer_uniform_buffer("Lights", gpu.lighting.buffer(&drawing.view.camera)?)?;

        if drawing.is_repeat {
            // Another program may round the same depth the other way.
            state = state.depth_test(Comparison::LessOrEqual).depth_write(false).depth_bias(-0.25);
        }
        if drawing.is_shadow {
            state = state.depth_bias(SHADOW_DEPTH_BIAS).stencil(Stencil::OFF);
        }
        if group.kind.mirrored != (!drawing.is_shadow && drawing.view.flips_winding()) {
            state.front_face = match state.front_face {
                Winding::CounterClockwise => Winding::Clockwise,
                Winding::Clockwise => Winding::CounterClockwise,
            };
        }
        if let Some(instances) = gpu.visibility.instances_to_upload() {
            gpu.meshes.upload_instances(instances)?;
        }
        let vertex_array = gpu.meshes.vertex_array(group, &shader)?;
        let command = drawing.command.state(state).primitive(group.mesh.primitive());
        command.draw_instanced(&shader, vertex_array, draw.instances.clone())
    }
}
