//! Drawing the frame's opaque meshes from a view: the loop that the camera, the shadow maps, the
//! mirrors and the probes all share.
//!
//! `visibility/` culls the meshes and groups them into instanced draws, and `resources/` keeps the
//! shaders and the vertex arrays.

use super::view::Purpose;
use super::view_state::ViewState;
use super::{PassContext, Target, View};
use crate::asset::{Effect, Handle};
use crate::renderer::Result;
use crate::renderer::instances::Group;
use crate::renderer::resources::{Define, Variant};
use crate::renderer::visibility::Draw;
use crate::spec::{Blend, Comparison, Cull, RenderState, Stencil, Winding};

/// Pushes a shadow caster away from the light, against shadow acne. GL scales it by the surface's
/// slope, and `shadows.glsl` adds an offset along the normal.
const SHADOW_DEPTH_BIAS: f32 = 1.0;

impl PassContext<'_> {
    /// Draws the opaque meshes that a view sees, lit and instanced.
    ///
    /// In any view but the frame's own, a mesh is left out if it samples `target`, or a texture that
    /// is still to be published. So a mirror need not be kept out of its own reflection.
    pub fn draw_meshes(&mut self, target: &Target, view: &View) -> Result<()> {
        let state = self.view_state(target, view);
        let checkpoint = self.gpu.visibility.checkpoint();
        let visible = self.opaque_draws(&state);
        self.prepare_motion(&state)?;

        for index in visible {
            let draw = self.gpu.visibility.draws[index].clone();
            // This calls `draw_instances` below, with a stand-in if the mesh's own effect will not do.
            self.draw_with_fallback(&state, &draw)?;
        }
        self.gpu.visibility.rewind(checkpoint);
        self.restore_cut_out_coverage(target, &state)
    }

    /// One draw call: every visible instance of one mesh with one effect.
    pub(super) fn draw_instances(
        &mut self,
        state: &ViewState,
        effect: &Handle<Effect>,
        draw: &Draw,
    ) -> Result<()> {
        let group = &self.frame.groups[draw.group];
        let (shader, variant) = self.mesh_shader(state, group, effect, draw)?;

        let mut render_state = render_state(state, group, effect, variant);
        if self.casts_from_both_sides(state, group, effect) {
            render_state.cull = Cull::None;
        }

        let (list, meshes) = (&mut self.gpu.visibility.list, &mut self.gpu.meshes);
        if let Some(instances) = list.take_upload(draw) {
            meshes.upload_instances(instances)?;
        }
        let first = list.uploaded.start;
        let instances = draw.instances.start - first..draw.instances.end - first;
        let vertex_array = meshes.vertex_array(group, &draw.mesh, &shader)?;
        let command = state.command.state(render_state).primitive(group.mesh.primitive());
        command.draw_instanced(&shader, vertex_array, instances)
    }

    /// A roof that is only a ceiling must still keep the sun out, and a flat wall a lamp's light.
    /// But a lamp must shine out of the shade around it, and the sun into an unlit dome of sky.
    fn casts_from_both_sides(&mut self, state: &ViewState, group: &Group, effect: &Effect) -> bool {
        let is_flat = || group.mesh.bounds().half_size().min() == 0.0;
        matches!(state.view.purpose, Purpose::Shadow(_))
            && effect.is_material
            && !effect.is_unlit()
            && (state.view.is_from_sun() || is_flat())
            && !self.gpu.meshes.is_closed(&group.mesh)
    }
}

/// The effect's own state, with the changes that the view needs.
fn render_state(
    state: &ViewState,
    group: &Group,
    effect: &Effect,
    variant: Variant,
) -> RenderState {
    let mut own = effect.state.encode_srgb(state.variant.encodes_srgb());
    own.alpha_to_coverage |= variant.has(Define::PassCoversSamples);
    if variant.has(Define::SolidOnly) {
        own = own.blend(Blend::Off).depth_write(true);
    }
    let mut render_state = match state.view.purpose {
        Purpose::Picture => own,
        Purpose::Prepass => own.color_write(false),
        Purpose::Shadow(_) if variant.has(Define::TransmittanceTarget) => {
            RenderState::OVERWRITE.blend(Blend::Multiply).cull(own.cull)
        }
        // The effect's own shader stays, so a light sees cut-outs and moved vertices.
        Purpose::Shadow(_) => own.depth_bias(SHADOW_DEPTH_BIAS).stencil(Stencil::OFF),
        // Another program may round the same depth the other way.
        Purpose::Redraw => {
            own.depth_test(Comparison::LessOrEqual).depth_write(false).depth_bias(-0.25)
        }
    };
    if group.kind.mirrored != state.view.flips_winding() {
        render_state.front_face = match render_state.front_face {
            Winding::CounterClockwise => Winding::Clockwise,
            Winding::Clockwise => Winding::CounterClockwise,
        };
    }
    render_state
}
