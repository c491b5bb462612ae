//! What all the draws of one view have in common, and which draws those are.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Weak;

use nalgebra_glm::Mat4;

use super::view::Purpose;
use super::{PassContext, Target, View};
use crate::opengl::{Framebuffer, RenderCommand, Shader};
use crate::renderer::resources::{Define, Variant};
use crate::renderer::visibility::Culling;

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
    /// Whether the target is the scene's picture.
    pub is_picture: bool,
    /// The shader of its last draw.
    pub last_shader: Cell<Weak<Shader>>,
}

impl PassContext<'_> {
    pub(super) fn view_state<'v>(&self, target: &'v Target, view: &'v View<'v>) -> ViewState<'v> {
        let mut variant = if matches!(view.purpose, Purpose::Prepass) {
            Variant::default()
        } else {
            target.variant
        };
        let is_lit = variant.has(Define::ColorTarget) || variant.has(Define::TransmittanceTarget);
        // GL drops an output that has no attachment, so a probe can use the camera's programs.
        let is_light_only = variant
            == Variant::default().value(Define::ColorTarget, Some(0)).with(Define::HdrTarget, true);
        if let Some(format) =
            self.gpu.scene_format.as_ref().filter(|_| is_light_only && view.filter.probe.is_some())
        {
            variant = format.variant();
        }
        if is_lit {
            variant = self.gpu.lighting.variant(variant, self.frame, &self.settings);
        }
        let view_projection = view.view_projection(target);
        ViewState {
            target,
            command: view.command(target),
            view,
            view_projection,
            variant,
            is_main_view: self.main_view.is_seen_by(&view_projection) && view.filter.shows_all(),
            is_picture: target.is_picture,
            last_shader: Cell::default(),
        }
    }

    /// Where in the frame's list the opaque draws of a view are. It is culled now, unless it has been.
    pub(super) fn opaque_draws(&mut self, state: &ViewState) -> Range<usize> {
        if state.has_main_draws() {
            return self.main_view.opaque.clone();
        }
        let culling = self.cull(state);
        self.gpu.visibility.add_opaque(self.frame, &culling)
    }

    /// Where in the frame's list a view's sprites and see-through meshes are. It is culled now, unless it has been.
    pub(super) fn blended_draws(&mut self, state: &ViewState) -> Range<usize> {
        if state.has_main_draws() {
            return self.main_view.blended.clone();
        }
        let culling = self.cull(state);
        self.gpu.visibility.add_blended(self.frame, &state.view.camera, &culling)
    }

    fn cull<'v>(&mut self, state: &ViewState<'v>) -> Culling<'v> {
        let ViewState { view, view_projection, .. } = *state;
        // A mesh that is drawn over itself must have the same level of detail both times.
        let height = match self.main_view.is_seen_by(&view_projection) {
            true => self.size()[1],
            false => view.viewport.map_or(state.target.size()[1], |area| area.height),
        };
        let culling = Culling { view_projection, height, filter: view.filter, by_occlusion: false };
        self.gpu.visibility.cull(self.frame, &culling);
        culling
    }
}

impl ViewState<'_> {
    /// The camera's own draws leave out what walls hide. A view that leaves out the walls, or gives
    /// them another effect, cannot use those.
    pub fn has_main_draws(&self) -> bool {
        let is_repeat = matches!(self.view.purpose, Purpose::Redraw | Purpose::Prepass)
            && self.view.effect.is_none();
        self.is_main_view && (self.view.shows_all() || is_repeat)
    }
}
