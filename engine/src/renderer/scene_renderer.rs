//! The list of passes that turns a frame into a picture.

use std::any::Any;
use std::rc::Rc;

use super::passes::*;
use super::pipeline::{Gpu, PassContext, PassList, RenderPass, Slot};
use super::{Frame, RenderSettings, Result, ShadowMaps, Statistics};
use crate::asset::{Handle, Mesh};
use crate::opengl::{Attachment, Context, Framebuffer, Shader, VertexArray};

/// One of the pictures that a [`SceneRenderer`] makes on the way to its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SceneTarget {
    /// Linear light, before tone mapping.
    Light,
    /// World-space normals, as `normal * 0.5 + 0.5`.
    Normals,
    /// An id for each pixel, or [`NO_ENTITY`](super::NO_ENTITY).
    EntityIds,
    /// The camera's depth.
    Depth,
    /// The sun's nearest cascade, or with no sun the atlas of the other lights' maps.
    Shadow,
    /// Motion vectors: how far each point has moved on the screen since the last frame, in texture
    /// coordinates. It was at `uv - motion`. They are drawn only if a pass or a post effect reads them.
    #[doc(alias = "velocity")]
    Motion,
    /// The scene's own attachment of motion vectors, which it has while [TAA](crate::Look::taa) is on.
    /// Blended meshes count too, the background is 0, and a sprite has an x far over 1.
    MeshMotion,
}

/// Draws [`Frame`]s.
#[doc(alias = "Renderer")]
pub struct SceneRenderer {
    /// Quality against speed. Change it at any time.
    pub settings: RenderSettings,
    passes: PassList,
    gpu: Gpu,
    shadow_maps: ShadowMaps,
    pub(super) output_size: [u32; 2],
}

debug_as!(SceneRenderer, |renderer| { settings: renderer.settings });

/// The passes of a frame, from first to last. A pass that has nothing to do is skipped.
fn standard_passes() -> PassList {
    PassList::default()
        .then(ShadowPass::default())
        .then(GlassShadowPass::default())
        .then(LightProbePass::default())
        .then(ReflectionProbePass::default())
        .then(PlanarReflectionPass::default())
        .then(AmbientOcclusionPass::default())
        .slot(Slot::BeforeOpaque)
        .then(GeometryPass)
        .slot(Slot::AfterOpaque)
        .then(SkyPass)
        .then(BackdropPass)
        .then(ScreenSpaceReflectionPass)
        .then(FogPass::default())
        .then(BlendedPass)
        .then(EntityIdPass)
        .slot(Slot::Hdr)
        .then(AutoExposurePass::default())
        .then(BloomPass::default())
        .then(CompositePass::default())
        .then(TaaPass::default())
        .then(FxaaPass::default())
        .slot(Slot::Display)
        .then(PostPass)
        .then(HudPass)
}

impl SceneRenderer {
    /// A renderer. Its targets and shaders are made as frames need them.
    pub fn new(context: &Context, settings: RenderSettings) -> Result<Self> {
        let gpu = Gpu::new(context)?;
        Ok(Self {
            settings,
            passes: standard_passes(),
            gpu,
            shadow_maps: ShadowMaps::NONE,
            output_size: [0; 2],
        })
    }

    /// Draws a frame over all of `output`, in sRGB.
    pub fn render(&mut self, frame: &Frame, output: &Framebuffer) -> Result<()> {
        let _scope = crate::profile::scope("render");
        self.output_size = output.size();
        let result = PassContext::begin(
            (&mut self.gpu, &mut self.shadow_maps),
            frame,
            output,
            self.settings,
            &mut self.passes,
        )
        .and_then(|mut context| self.passes.run(&mut context));
        self.gpu.end_frame();
        result
    }

    /// Whether a pass is still catching up with a change, as probes do a few in each frame. A window
    /// that redraws only on demand should go on drawing until this is false.
    pub fn is_settling(&self) -> bool {
        self.gpu.is_settling
    }

    /// How far the first picture has come, from 0 to 1. With [`progressive`](RenderSettings::progressive)
    /// settings that takes several frames, which show this as a thin bar along the bottom.
    pub fn progress(&self) -> f32 {
        self.gpu.warm_up.progress
    }

    /// Adds a pass of your own to a slot, after those that are there. While it has any such pass,
    /// a renderer works as if [`hdr`](RenderSettings::hdr) were on.
    pub fn add_pass(&mut self, slot: Slot, pass: impl RenderPass) {
        self.passes.add(slot, Box::new(pass));
    }

    /// Takes out the first pass of this name, which may be one of the renderer's own.
    pub fn remove_pass(&mut self, name: &str) -> Option<Box<dyn RenderPass>> {
        self.passes.remove(name)
    }

    /// Puts a pass in the place of the first one of this name, and returns that one. If there is no
    /// such pass, nothing changes.
    pub fn replace_pass(
        &mut self,
        name: &str,
        pass: impl RenderPass,
    ) -> Option<Box<dyn RenderPass>> {
        self.passes.replace(name, Box::new(pass))
    }

    /// Chooses how quads are sent, as [`Renderer2D::set_instancing`](crate::Renderer2D::set_instancing)
    /// does.
    pub fn set_quad_instancing(&mut self, is_on: bool) {
        self.gpu.batcher.set_instancing(is_on);
    }

    /// The first pass of this type, to give it what it needs for the next frame.
    pub fn pass_mut<P: RenderPass>(&mut self) -> Option<&mut P> {
        self.passes.iter_mut().find_map(|pass| (pass as &mut dyn Any).downcast_mut())
    }

    /// The names of all its passes, in order.
    pub fn pass_names(&self) -> impl Iterator<Item = &'static str> {
        self.passes.names()
    }

    /// One of the last frame's pictures, if the settings, the lights or a pass called for it.
    pub fn target(&self, which: SceneTarget) -> Option<(&Framebuffer, Attachment)> {
        let (target, attachment) = self.gpu.locate(which)?;
        Some((target, attachment))
    }

    /// Every target that the last frame used, in the order of the passes. Each has its name as its
    /// [`label`](crate::FramebufferSpecification#structfield.label).
    pub fn framebuffers(&self) -> impl Iterator<Item = &Framebuffer> {
        self.gpu.pool.in_use().map(|target| &**target)
    }

    /// The shadow maps in one of its targets, if that has any: each one's name, layer and area.
    pub fn shadow_maps_in(
        &self,
        target: &Framebuffer,
    ) -> Option<Vec<(String, u32, Option<crate::spec::Rect>)>> {
        let ShadowMaps { cascades, tiles, .. } = &self.shadow_maps;
        match target.specification().label.as_str() {
            ShadowMaps::SUN_TARGET => {
                let layers = 0..cascades.len() as u32;
                Some(layers.map(|layer| (format!("cascade {layer}"), layer, None)).collect())
            }
            ShadowMaps::ATLAS_TARGET => {
                let named = self.gpu.lighting.tile_names().zip(tiles);
                Some(named.map(|(name, (_, tile))| (name, 0, Some(*tile))).collect())
            }
            _ => None,
        }
    }

    /// The buffers and the shader that last drew a mesh.
    pub fn drawn_with(&self, mesh: &Handle<Mesh>) -> Option<(&VertexArray, Rc<Shader>)> {
        self.gpu.meshes.drawn_with(mesh)
    }

    /// What the last frame cost.
    pub fn statistics(&self) -> &Statistics {
        &self.gpu.statistics
    }

    /// Reloads the shaders whose files were saved, and says whether there were any. Rendering does
    /// this too, so only a window that redraws on demand needs to call it.
    pub fn reload_shaders(&mut self) -> bool {
        self.gpu.effects.maintain()
    }

    /// The errors of shaders whose last edit did not compile. Their last good programs are in use.
    pub fn shader_errors(&self) -> impl Iterator<Item = &str> {
        self.gpu.effects.shader_errors()
    }
}
