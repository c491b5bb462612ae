//! What a pass is given: the frame, what the camera sees of it, and a way to share textures.
//!
//! `targets.rs` has the calls that give a pass something to draw into. The draws themselves are in
//! `draw_meshes.rs`, `draw_scene.rs` and `fullscreen.rs`.

use std::ops::Range;

use nalgebra_glm::{Mat4, Vec2};

use super::view::Purpose;
use super::{Gpu, Slot, Target, View};
use crate::asset::{Bounds, Effect};
use crate::opengl::{Context, Texture};
use crate::renderer::{Frame, Frustum, Look, RenderSettings, ShadowMaps};
use crate::spec::Uniform;

/// One frame, as it is being drawn. See [`RenderPass`](super::RenderPass).
pub struct PassContext<'a> {
    pub(in crate::renderer) gpu: &'a mut Gpu,
    pub(super) frame: &'a Frame,
    pub(super) output: Target<'a>,
    pub(super) settings: RenderSettings,
    pub(super) look: Look,
    pub(super) bounds: Bounds,
    pub(super) shadow_maps: &'a ShadowMaps,
    pub(super) main_view: MainView,
    /// The slot of the pass that is running.
    pub(super) slot: Slot,
    /// Whether the pass that is running was added by the user.
    pub(super) is_in_added_pass: bool,
    pub(super) progress: Progress<'a>,
    /// Whether a user's pass runs while the picture holds linear light.
    pub(super) has_hdr_passes: bool,
    /// Whether a sprite or a mesh multiplies what is behind it.
    pub(super) has_multiply_blend: bool,
    /// Whether a user's pass runs after tone mapping.
    pub(super) has_display_passes: bool,
}

debug_as!(PassContext<'_>, |pass| { slot: pass.slot, settings: pass.settings });

/// What the frame's camera sees. The ranges are of the lists in `Visibility`.
#[derive(Default)]
pub(super) struct MainView {
    /// In pixels of the scene.
    pub jitter: Vec2,
    pub view_projection: Mat4,
    /// The view-projection matrix without the jitter.
    pub steady: Mat4,
    pub frustum: Frustum,
    /// Whether a mirror or a user's pass may show what the camera does not.
    pub has_other_views: bool,
    pub opaque: Range<usize>,
    pub blended: Range<usize>,
}

impl MainView {
    pub fn is_seen_by(&self, view_projection: &Mat4) -> bool {
        *view_projection == self.view_projection || *view_projection == self.steady
    }
}

/// The work that is done at most once in a frame, when a pass first needs it.
#[derive(Default)]
pub(super) struct Progress<'a> {
    pub scene: Option<Target<'a>>,
    pub display_has_depth: bool,
    /// Whether a separate target of entity ids has the sprites and the transparent meshes yet.
    pub ids_have_blended: bool,
}

impl<'a> PassContext<'a> {
    /// The GL context, for buffers and shaders of the pass's own.
    pub fn context(&self) -> &Context {
        &self.gpu.context
    }

    /// The frame that is being drawn.
    pub fn frame(&self) -> &'a Frame {
        self.frame
    }

    /// The renderer's settings.
    pub fn settings(&self) -> &RenderSettings {
        &self.settings
    }

    /// The frame's [`Look`], with each switch as the settings and the driver allow it.
    pub fn look(&self) -> Look {
        self.look
    }

    /// The view through the frame's camera, with this frame's [jitter](super::RenderPass::jitter).
    pub fn view(&self) -> View<'static> {
        let size = Vec2::from(self.size().map(|side| side as f32));
        let mut view = View::new(self.frame.camera);
        view.aspect_ratio = Some(self.output.aspect_ratio());
        view.jitter = 2.0 * self.main_view.jitter.component_div(&size);
        view
    }

    /// The matrix of that view, from the world's space to GL's clip space.
    pub fn view_projection(&self) -> Mat4 {
        self.main_view.view_projection
    }

    /// How far this frame's picture is moved right and up, in pixels of the scene.
    pub fn jitter(&self) -> Vec2 {
        self.main_view.jitter
    }

    /// Where each of the frame's shadow maps looks, and where it lies.
    pub fn shadow_maps(&self) -> &'a ShadowMaps {
        self.shadow_maps
    }

    /// The view from a light, for drawing its shadow map. The meshes get a depth bias.
    pub fn light_view(&self, view_projection: Mat4) -> View<'static> {
        let mut view = View::new(self.frame.camera);
        view.purpose = Purpose::Shadow(view_projection);
        view.filter.hides_sprites = true;
        view
    }

    /// The box around all of the frame's meshes.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether the frame's camera sees a mesh whose effect passes a test.
    pub fn sees(&self, test: impl Fn(&Effect) -> bool) -> bool {
        let MainView { opaque, blended, .. } = &self.main_view;
        let mut draws = self.gpu.visibility.mesh_draws(opaque.clone(), blended.clone());
        draws.any(|draw| test(&self.frame.groups[draw.group].effect))
    }

    /// Whether the frame has any sprite, or the camera sees a mesh that blends.
    pub fn has_blended(&self) -> bool {
        !self.main_view.blended.is_empty()
    }

    /// The camera's matrix in the last frame, without its jitter.
    pub fn previous_view_projection(&self) -> Mat4 {
        self.gpu.motion.previous
    }

    /// Multiplies the frame's own exposure by this factor, from now on and in later frames, for as
    /// long as [`auto_exposure`](Look::auto_exposure) is on.
    pub fn adapt_exposure(&mut self, factor: f32) {
        self.gpu.adaptation = factor;
        self.look.exposure = self.frame.look.exposure * factor;
    }

    /// Lets every effect sample a texture under this name, for the rest of the frame.
    pub fn publish(&mut self, sampler: &'static str, texture: &Texture) {
        self.gpu.effects.published.set_texture(sampler, texture);
    }

    /// Gives every effect a uniform of this name, for the rest of the frame. `elements` has one
    /// value, or one for each element of an array.
    pub fn publish_uniform(
        &mut self,
        name: &'static str,
        elements: impl IntoIterator<Item: Into<Uniform>>,
    ) {
        self.gpu.effects.published.set_uniform(name, elements.into_iter().map(Into::into));
    }

    /// A texture that an earlier pass has published.
    pub fn published(&self, sampler: &str) -> Option<&Texture> {
        self.gpu.effects.published.texture(sampler)
    }

    /// Says that the pass needs more frames to reach its final result, even if nothing changes: see
    /// [`SceneRenderer::is_settling`](crate::SceneRenderer::is_settling).
    pub fn keep_settling(&mut self) {
        self.gpu.is_settling = true;
    }

    /// Whether an earlier pass of this frame has called [`keep_settling`](Self::keep_settling).
    pub fn is_settling(&self) -> bool {
        self.gpu.is_settling
    }
}
