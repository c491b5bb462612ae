//! All that a scene renderer keeps from frame to frame, and lends to its passes.

use std::rc::Rc;

use super::pool::Pool;
use super::scene_format::SceneFormat;
use crate::asset::{Effect, Handle};
use crate::opengl::{Attachment, Context, Framebuffer, VertexArray};
use crate::renderer::lighting::Lighting;
use crate::renderer::resources::{Effects, Meshes, Skies, builtin};
use crate::renderer::two_d::Batcher;
use crate::renderer::visibility::Visibility;
use crate::renderer::{Result, SceneTarget, Statistics};
use crate::spec::{FramebufferSpecification, TextureFormat};

// The names of the targets that outside code can ask for.
pub(super) const SCENE: &str = "geometry";
pub(super) const NORMALS: &str = "normals";
pub(super) const ENTITY_IDS: &str = "entity ids";
pub(in crate::renderer) const SUN_SHADOW: &str = "sun shadow";
pub(in crate::renderer) const SHADOW_ATLAS: &str = "shadow atlas";

pub(in crate::renderer) struct Gpu {
    pub context: Context,
    pub effects: Effects,
    pub meshes: Meshes,
    pub skies: Skies,
    pub batcher: Batcher,
    pub lighting: Lighting,
    pub visibility: Visibility,
    pub pool: Pool,
    pub statistics: Statistics,
    /// Whether probes have yet to catch up with a change.
    pub is_settling: bool,
    pub(super) scene_format: Option<SceneFormat>,
    /// For full-screen draws, which make their corners from `gl_VertexID`.
    pub(super) no_vertices: VertexArray,
    pub(super) copy: Handle<Effect>,
    pub(super) copy_depth: Handle<Effect>,
    /// Filled in for each request, so that asking for a target allocates nothing.
    pub(super) request: FramebufferSpecification,
}

impl Gpu {
    pub fn new(context: &Context) -> Result<Self> {
        Ok(Self {
            context: context.clone(),
            effects: Effects::new(context),
            meshes: Meshes::new(context)?,
            skies: Skies::new(),
            batcher: Batcher::new(context),
            lighting: Lighting::new(context)?,
            visibility: Visibility::default(),
            pool: Pool::default(),
            statistics: Statistics::default(),
            is_settling: false,
            scene_format: None,
            no_vertices: VertexArray::new(context)?,
            copy: builtin("copy"),
            copy_depth: builtin("copy_depth"),
            request: FramebufferSpecification::new(1, 1, [TextureFormat::Rgba8]),
        })
    }

    /// Frees what is no longer needed, and reloads shaders that were saved.
    pub fn end_frame(&mut self) {
        self.statistics.targets.extend(self.pool.statistics());
        self.pool.end_frame();
        self.meshes.sweep();
        self.skies.sweep();
        self.batcher.sweep();
        self.effects.unpublish_all();
        self.effects.maintain();
    }

    /// Where one of the frame's pictures is, if it has been made.
    pub fn locate(&self, which: SceneTarget) -> Option<(&Rc<Framebuffer>, Attachment)> {
        let named = |name, attachment| Some((self.pool.find(name)?, attachment));
        let in_scene = self.scene_format.as_ref().and_then(|format| format.attachment(which));
        match (which, in_scene) {
            (_, Some(attachment)) => named(SCENE, attachment),
            (SceneTarget::Normals, _) => named(NORMALS, Attachment::Color(0)),
            (SceneTarget::EntityIds, _) => named(ENTITY_IDS, Attachment::Color(0)),
            (SceneTarget::Shadow, _) => {
                named(SUN_SHADOW, Attachment::Depth).or(named(SHADOW_ATLAS, Attachment::Depth))
            }
            _ => None,
        }
    }
}
