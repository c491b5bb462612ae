//! The list of passes that turns a frame into a picture.

use std::any::Any;
use std::rc::Rc;

use super::passes::*;
use super::pipeline::{Gpu, PassContext, PassList, RenderPass, Slot};
use super::{Frame, NO_ENTITY, RenderSettings, Result, Statistics};
use crate::asset::{Handle, Mesh};
use crate::opengl::{Attachment, Context, Framebuffer, Shader, VertexArray};

/// One of the pictures that a [`SceneRenderer`] makes on the way to its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SceneTarget {
    /// Linear light, before tone mapping.
    Light,
    /// World-space normals, halved and moved to lie between 0 and 1.
    Normals,
    /// An id for each pixel, or [`NO_ENTITY`].
    EntityIds,
    /// The camera's depth.
    Depth,
    /// The sun's nearest cascade, or with no sun the atlas of the other lights' maps.
    Shadow,
}

/// Draws [`Frame`]s.
#[doc(alias = "Renderer")]
pub struct SceneRenderer {
    /// Quality against speed. Change it at any time.
    pub settings: RenderSettings,
    passes: PassList,
    gpu: Gpu,
    output_size: [u32; 2],
}

debug_as!(SceneRenderer, |it| { settings: it.settings });

/// A frame, from first to last. A pass that has nothing to do is skipped.
fn standard_passes() -> PassList {
    PassList::default()
        .then(ShadowPass::new())
        .then(LightProbePass::new())
        .then(ReflectionProbePass::new())
        .then(PlanarReflectionPass::new())
        .then(AmbientOcclusionPass::new())
        .slot(Slot::BeforeOpaque)
        .then(GeometryPass)
        .slot(Slot::AfterOpaque)
        .then(SkyPass)
        .then(BackdropPass::new())
        .then(ScreenSpaceReflectionPass)
        .then(BlendedPass)
        .then(FogPass::new())
        .then(EntityIdPass)
        .slot(Slot::Hdr)
        .then(BloomPass::new())
        .then(CompositePass::new())
        .then(FxaaPass::new())
        .slot(Slot::Display)
        .then(PostPass)
        .then(HudPass)
}

impl SceneRenderer {
    /// A renderer. Its targets and shaders are made as frames need them.
    pub fn new(context: &Context, settings: RenderSettings) -> Result<Self> {
        let gpu = Gpu::new(context)?;
        Ok(Self { settings, passes: standard_passes(), gpu, output_size: [0; 2] })
    }

    /// Draws a frame over all of `output`, in sRGB.
    pub fn render(&mut self, frame: &Frame, output: &Framebuffer) -> Result<()> {
        let _scope = crate::profile::scope("render");
        self.output_size = output.size();
        let result = PassContext::begin(&mut self.gpu, frame, output, self.settings, &self.passes)
            .and_then(|mut context| self.passes.run(&mut context));
        self.gpu.end_frame();
        result
    }

    /// Whether probes are still catching up with a change, a few in each frame. A window that rests
    /// should draw on until they have.
    pub fn is_settling(&self) -> bool {
        self.gpu.is_settling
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

    /// The first pass of this type, to give it what it needs for the next frame.
    pub fn pass_mut<P: RenderPass>(&mut self) -> Option<&mut P> {
        self.passes.iter_mut().find_map(|pass| (pass as &mut dyn Any).downcast_mut())
    }

    /// The names of all its passes, in order.
    pub fn pass_names(&self) -> impl Iterator<Item = &'static str> {
        self.passes.names()
    }

    /// The id at a pixel of the last frame's output, counted from the top left. This waits for the
    /// GPU; a [`Picker`](crate::Picker) does not.
    pub fn pick(&self, x: u32, y: u32) -> Result<Option<i32>> {
        let Some((target, attachment, [x, y])) = self.locate_id(x, y) else { return Ok(None) };
        Ok(Some(target.read_pixel(attachment, x, y)?).filter(|id| *id != NO_ENTITY))
    }

    /// Where the id of a pixel of the output is stored.
    pub(super) fn locate_id(&self, x: u32, y: u32) -> Option<(&Framebuffer, Attachment, [u32; 2])> {
        let (target, attachment) = self.target(SceneTarget::EntityIds)?;
        let scaled = |at: u32, axis: usize| {
            let (stored, shown) =
                (u64::from(target.size()[axis]), u64::from(self.output_size[axis]));
            (at < self.output_size[axis])
                .then(|| ((2 * u64::from(at) + 1) * stored / (2 * shown)) as u32)
        };
        Some((target, attachment, [scaled(x, 0)?, scaled(y, 1)?]))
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
        let (specification, lighting) = (target.specification(), &self.gpu.lighting);
        match specification.label.as_str() {
            super::pipeline::SUN_SHADOW => Some(
                (0..lighting.cascades.len() as u32)
                    .map(|it| (format!("cascade {it}"), it, None))
                    .collect(),
            ),
            super::pipeline::SHADOW_ATLAS => Some(
                lighting
                    .atlas_maps()
                    .into_iter()
                    .map(|(name, area)| (name, 0, Some(area)))
                    .collect(),
            ),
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
    /// this too, so only a window that rests needs to call it.
    pub fn reload_shaders(&mut self) -> bool {
        self.gpu.effects.maintain()
    }

    /// The errors of shaders whose last edit did not compile. Their last good programs are in use.
    pub fn shader_errors(&self) -> impl Iterator<Item = &str> {
        self.gpu.effects.shader_errors()
    }
}
