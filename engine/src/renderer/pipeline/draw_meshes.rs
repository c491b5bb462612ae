//! Drawing the frame's opaque meshes from a view: the loop that the camera, the shadow maps, the
//! mirrors and the probes all share.
//!
//! `visibility.rs` culls the meshes and groups them into instanced draws, and `resources/` keeps the
//! shaders and the vertex arrays.

use nalgebra_glm::Mat4;

use super::shading::offer_exposure;
use super::view::Purpose;
use super::{PassContext, Target, View};
use crate::asset::{Effect, Handle};
use crate::opengl::{Framebuffer, RenderCommand};
use crate::renderer::Result;
use crate::renderer::instances::Group;
use crate::renderer::resources::{Define, Variant};
use crate::renderer::visibility::Draw;
use crate::spec::{Comparison, Cull, RenderState, Stencil, Winding};

/// Pushes a shadow caster away from the light, against shadow acne. GL scales it by the surface's
/// slope, and `shadows.glsl` adds an offset along the normal.
const SHADOW_DEPTH_BIAS: f32 = 1.0;

/// What all the draws of one view have in common.
pub(super) struct ViewState<'v> {
    pub target: &'v Framebuffer,
    /// Holds the target and the viewport, which it binds and sets for each draw.
    pub command: RenderCommand<'v>,
    pub view: &'v View<'v>,
    pub view_projection: Mat4,
    /// The `#define`s that say what the target has. A depth-only target has none.
    pub variant: Variant,
    /// Whether this is the view through the frame's own camera.
    pub is_main_view: bool,
}

impl PassContext<'_> {
    /// Draws the opaque meshes that a view sees, lit and instanced.
    ///
    /// In any view but the frame's own, a mesh is left out if it samples `target`, or a texture that
    /// is still to be published. So a mirror need not be kept out of its own reflection.
    pub fn draw_meshes(&mut self, target: &Target, view: &View) -> Result<()> {
        let state = self.view_state(target, view);
        let checkpoint = self.gpu.visibility.checkpoint();
        let visible = self.gpu.visibility.opaque(self.frame, &state.view_projection, view.filter);
        self.prepare_motion(&state, visible.clone(), 0..0)?;

        for index in visible {
            let draw = self.gpu.visibility.draws[index].clone();
            // This calls `draw_instances` below, with a stand-in if the mesh's own effect will not do.
            self.draw_with_fallback(&state, &draw)?;
        }
        self.gpu.visibility.rewind(checkpoint);
        Ok(())
    }

    /// One draw call: every visible instance of one mesh with one effect.
    pub(super) fn draw_instances(
        &mut self,
        state: &ViewState,
        effect: &Handle<Effect>,
        draw: &Draw,
    ) -> Result<()> {
        let (frame, group) = (self.frame, &self.frame.groups[draw.group]);
        let variant = self.mesh_variant(state, group, effect);
        let shader = self.gpu.effects.compiled_for_mesh(effect, variant, &group.mesh)?;

        let gpu = &mut *self.gpu;
        gpu.effects.set_inputs(&shader, effect, state.target)?;
        shader.offer_uniform("u_ViewProjection", state.view_projection)?;
        offer_exposure(&shader, effect, frame.look.exposure)?;
        shader.offer_uniform("u_Time", frame.time)?;
        // GL keeps a std140 block even in a pass that never reads it.
        shader.offer_uniform_buffer("Lights", gpu.lighting.buffer(&state.view.camera)?)?;
        if variant.has(Define::FrameHasBackdrop) {
            shader.offer_uniform("u_BackdropViewProjection", state.view_projection)?;
        }
        if variant.has(Define::MotionTarget) {
            gpu.motion.set_inputs(&shader, draw)?;
        }

        if let Some(instances) = gpu.visibility.instances_to_upload() {
            gpu.meshes.upload_instances(instances)?;
        }
        let vertex_array = gpu.meshes.vertex_array(group, &shader)?;
        let command = state.command.state(render_state(state, group, effect));
        command.primitive(group.mesh.primitive()).draw_instanced(
            &shader,
            vertex_array,
            draw.instances.clone(),
        )
    }

    pub(super) fn view_state<'v>(&self, target: &'v Target, view: &'v View<'v>) -> ViewState<'v> {
        let variant = match target.variant.has(Define::ColorTarget) {
            true => self.gpu.lighting.variant(target.variant, self.frame, &self.settings),
            false => target.variant,
        };
        let view_projection = view.view_projection(target);
        let is_main_view = view_projection == self.view_projection() && view.filter.shows_all();
        ViewState {
            target,
            command: view.command(target),
            view,
            view_projection,
            variant,
            is_main_view,
        }
    }
}

/// The effect's own state, with the changes that the view needs.
fn render_state(state: &ViewState, group: &Group, effect: &Effect) -> RenderState {
    let own = effect.state.encode_srgb(state.variant.encodes_srgb());
    let mut render_state = match state.view.purpose {
        Purpose::Picture => own,
        // The effect's own shader and culling stay, so a light sees cut-outs and moved vertices.
        Purpose::Shadow(_) => own.depth_bias(SHADOW_DEPTH_BIAS).stencil(Stencil::OFF),
        // Another program may round the same depth the other way.
        Purpose::Redraw => {
            own.depth_test(Comparison::LessOrEqual).depth_write(false).depth_bias(-0.25)
        }
        Purpose::DirectLight => own.cull(Cull::None),
    };
    if group.kind.mirrored != state.view.flips_winding() {
        render_state.front_face = match render_state.front_face {
            Winding::CounterClockwise => Winding::Clockwise,
            Winding::Clockwise => Winding::CounterClockwise,
        };
    }
    render_state
}
