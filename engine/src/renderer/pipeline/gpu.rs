//! All that a scene renderer keeps from frame to frame, and lends to its passes.

use std::rc::Rc;

use super::pool::Pool;
use super::scene_format::SceneFormat;
use super::shadow_cache::ShadowCache;
use super::warm_up::WarmUp;
use crate::asset::{Effect, Handle, Image};
use crate::opengl::{Attachment, Context, Framebuffer, Texture};
use crate::renderer::lighting::Lighting;
use crate::renderer::motion::Motion;
use crate::renderer::ray_scene::RayScene;
use crate::renderer::resources::{Define, Effects, Meshes, Skies, Variant, builtin};
use crate::renderer::two_d::Batcher;
use crate::renderer::visibility::Visibility;
use crate::renderer::{Result, SceneTarget, ShadowMaps, Statistics};
use crate::spec::{Color, FramebufferSpecification, TextureFormat};

// The names of the targets that outside code can ask for.
pub(super) const SCENE: &str = "geometry";
pub(super) const NORMALS: &str = "normals";
pub(super) const ENTITY_IDS: &str = "entity ids";
pub(super) const MOTION: &str = "motion";

pub(in crate::renderer) struct Gpu {
    pub context: Context,
    pub effects: Effects,
    pub meshes: Meshes,
    pub skies: Skies,
    pub batcher: Batcher,
    pub lighting: Lighting,
    pub visibility: Visibility,
    pub motion: Motion,
    pub pool: Pool,
    pub(super) shadow_cache: ShadowCache,
    pub(super) ray_scene: RayScene,
    pub warm_up: WarmUp,
    /// The factor that automatic exposure last asked for.
    pub(super) adaptation: f32,
    pub statistics: Statistics,
    /// Whether a pass has asked for more frames.
    pub is_settling: bool,
    pub(super) scene_format: Option<SceneFormat>,
    pub(super) copy: Handle<Effect>,
    pub(super) copy_depth: Handle<Effect>,
    /// The two steps of `coverage.rs`.
    pub(super) coverage: [Handle<Effect>; 2],
    /// The copy of `backdrop.rs`: without the distance in alpha, and with it.
    pub(super) backdrop: [Handle<Effect>; 2],
    white: Option<Texture>,
    pub(super) sky_motion: Handle<Effect>,
    /// Filled in for each request, so that asking for a target allocates nothing.
    pub(super) request: FramebufferSpecification,
}

impl Gpu {
    pub fn new(context: &Context) -> Result<Self> {
        let coverage = Effect::new("filbert:/shaders/coverage.glsl");
        let backdrop = Effect::new("filbert:/shaders/backdrop.glsl");
        Ok(Self {
            context: context.clone(),
            effects: Effects::new(context),
            meshes: Meshes::new(context)?,
            skies: Skies::new(),
            batcher: Batcher::new(context),
            lighting: Lighting::new(context)?,
            visibility: Visibility::default(),
            motion: Motion::default(),
            pool: Pool::default(),
            shadow_cache: ShadowCache::default(),
            ray_scene: RayScene::default(),
            warm_up: WarmUp::default(),
            adaptation: 1.0,
            statistics: Statistics::default(),
            is_settling: false,
            scene_format: None,
            copy: builtin("copy"),
            copy_depth: builtin("copy_depth"),
            coverage: [coverage.clone(), coverage.define("FROM_COPY")].map(Handle::new),
            backdrop: [backdrop.clone(), backdrop.define("DISTANCE_IN_ALPHA")].map(Handle::new),
            white: None,
            sky_motion: builtin("sky_motion"),
            request: FramebufferSpecification::new(1, 1, [TextureFormat::Rgba8]),
        })
    }

    pub(super) fn begin_frame(&mut self) {
        self.statistics.clear();
        self.is_settling = false;
        self.pool.begin_frame();
        self.effects.queue().begin_frame();
        self.shadow_cache.begin_frame(self.pool.frame);
        self.batcher.sweep();
    }

    /// Frees what is no longer needed, and reloads shaders that were saved.
    pub fn end_frame(&mut self) {
        self.statistics.targets.extend(self.pool.statistics());
        self.pool.end_frame();
        // The draws hold their meshes, which could not be freed.
        self.visibility.clear();
        self.meshes.sweep();
        self.skies.sweep();
        self.batcher.sweep();
        self.effects.published.clear();
        self.effects.maintain();
    }

    /// A texture of one white texel.
    pub(super) fn white(&mut self) -> Result<&Texture> {
        let white = match self.white.take() {
            Some(white) => white,
            None => Texture::from_image(&self.context, &Image::from_fn(1, 1, |_, _| Color::WHITE))?,
        };
        Ok(self.white.insert(white))
    }

    /// Where one of the frame's pictures is, if it has been made.
    pub fn locate(&self, which: SceneTarget) -> Option<(&Rc<Framebuffer>, Attachment)> {
        let named = |name, attachment| Some((self.pool.find(name)?, attachment));
        let in_scene = self.scene_format.as_ref().and_then(|format| format.attachment(which));
        match (which, in_scene) {
            (_, Some(attachment)) => named(SCENE, attachment),
            (SceneTarget::Normals, _) => named(NORMALS, Attachment::Color(0)),
            (SceneTarget::Motion, _) => named(MOTION, Attachment::Color(0)),
            (SceneTarget::EntityIds, _) => {
                let index =
                    Variant::for_target(self.pool.find(ENTITY_IDS)?).get(Define::EntityIdTarget)?;
                named(ENTITY_IDS, Attachment::Color(index))
            }
            (SceneTarget::Shadow, _) => named(ShadowMaps::SUN_TARGET, Attachment::Depth)
                .or(named(ShadowMaps::ATLAS_TARGET, Attachment::Depth)),
            _ => None,
        }
    }
}
