//! The order of the passes: shadow, geometry, bloom, composite, and the user's own.

use std::rc::Rc;

use super::lights::{Lights, ShadowMap};
use super::passes::{
    BloomPass, CompositePass, GeometryPass, GeometryTargets, Gpu, PostPass, ShadowPass, SkyPass,
};
use super::resources::{Feature, Variant};
use super::statistics::Profiler;
use super::visibility::{Blended, Visibility};
use super::{Frame, NO_ENTITY, RenderSettings, Renderer2D, Result, Statistics};
use crate::asset::{Handle, Mesh};
use crate::opengl::{
    Attachment, Context, Framebuffer, GlError, RenderCommand, Shader, VertexArray,
};
use crate::spec::Color;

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
    /// The sun's nearest cascade, or with no sun another light's map.
    Shadow,
}

/// Draws [`Frame`]s.
pub struct SceneRenderer {
    /// Quality against speed. Change it at any time.
    pub settings: RenderSettings,
    gpu: Gpu,
    renderer_2d: Renderer2D,
    profiler: Profiler,
    visibility: Visibility,
    lights: Lights,

    output_size: [u32; 2],

    shadows: ShadowPass,
    sky: SkyPass,
    targets: Option<GeometryTargets>,
    bloom: BloomPass,
    composite: CompositePass,
    post: PostPass,
}

impl SceneRenderer {
    /// A renderer. Its targets and shaders are made as frames need them.
    pub fn new(context: &Context, settings: RenderSettings) -> Result<Self> {
        Ok(Self {
            settings,
            gpu: Gpu::new(context)?,
            renderer_2d: Renderer2D::new(context),
            profiler: Profiler::new(context),
            visibility: Visibility::default(),
            lights: Lights::new(),
            output_size: [0; 2],
            shadows: ShadowPass::default(),
            sky: SkyPass::new(),
            targets: None,
            bloom: BloomPass::new(),
            composite: CompositePass::new(),
            post: PostPass::default(),
        })
    }

    /// Draws a frame over all of `output`, in sRGB.
    pub fn render(&mut self, frame: &Frame, output: &Framebuffer) -> Result<()> {
        let result = self.run_passes(frame, output);
        self.gpu.maintain();
        result
    }

    fn run_passes(&mut self, frame: &Frame, output: &Framebuffer) -> Result<()> {
        let Self { gpu, renderer_2d, profiler, visibility, lights, shadows, sky, .. } = self;
        let (context, mut settings) = (gpu.context.clone(), self.settings);
        settings.shadow_size = settings.shadow_size.clamp(1, context.limits().texture_size);
        profiler.statistics.passes.clear();
        self.output_size = output.size();

        // Work out what each view sees, and upload it once for all of them.
        let view_projection = frame.camera.view_projection(output.aspect_ratio());
        let bounds = visibility.begin(frame);
        lights.gather(frame, &bounds, output.aspect_ratio(), &settings);
        let opaque = visibility.add_view(frame, &view_projection);
        visibility.sort_blended(frame, &view_projection);
        shadows.cull(frame, &lights.shadow_views, visibility);
        lights.block.irradiance = sky.prepare(gpu, frame)?.map(|light| light.push(0.0));
        gpu.instances.set_data(&visibility.instances)?;
        gpu.lights.set_data(&lights.block)?;

        if !lights.shadow_views.is_empty() {
            profiler.pass("shadow", || {
                shadows.run(gpu, frame, &lights.shadow_views, visibility, &settings)
            })?;
        }

        let (opaque, blended) = (&visibility.draws[opaque], &visibility.blended[..]);
        let geometry = GeometryPass { frame, view_projection, opaque, blended, shadows, sky };
        count_meshes(&geometry, &mut profiler.statistics);
        let mut draw_geometry =
            |gpu: &mut Gpu, target: &Framebuffer, variant: Variant, clear_color| {
                clear(target, clear_color)?;
                let lit =
                    lights.variant(variant, &settings).with(Feature::SkyLight, frame.sky.is_some());
                geometry.run(gpu, renderer_2d, target, variant, lit)
            };

        if !settings.hdr {
            output
                .format(Attachment::Depth)
                .ok_or(GlError::NoSuchAttachment { attachment: Attachment::Depth })?;
            self.targets = None;
            let variant = Variant::for_target(output).tone_mapping(frame.look.tone_mapping);
            profiler.statistics.sprites = profiler.pass("geometry", || {
                draw_geometry(gpu, output, variant, Some(frame.background()))
            })?;
            return Ok(());
        }

        let targets = GeometryTargets::fit(&mut self.targets, &context, output.size(), &settings)?;
        // The composite pass puts the background where alpha is 0, if the format has an alpha.
        let backdrop = (settings.color_format.channel_count() < 4)
            .then(|| frame.background().to_linear().into());
        profiler.statistics.sprites = profiler
            .pass("geometry", || draw_geometry(gpu, &targets.main, targets.variant(), backdrop))?;
        if let Some(ids) = &targets.ids_apart {
            profiler
                .pass("entity ids", || draw_geometry(gpu, ids, Variant::for_target(ids), None))?;
        }

        let bloom = if frame.look.bloom > 0.0 {
            Some(
                profiler
                    .pass("bloom", || self.bloom.run(gpu, &targets.main, frame.look.exposure))?,
            )
        } else {
            self.bloom.release();
            None
        };

        self.post.prepare(&context, frame, output.size())?;
        let picture = self.post.pictures().next().unwrap_or(output);
        profiler
            .pass("composite", || self.composite.run(gpu, frame, &targets.main, bloom, picture))?;
        if !frame.post_effects.is_empty() {
            profiler
                .pass("post", || self.post.run(gpu, frame, &view_projection, targets, output))?;
        }
        Ok(())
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

    /// One of the last frame's pictures, if the settings and the lights called for it.
    pub fn target(&self, which: SceneTarget) -> Option<(&Framebuffer, Attachment)> {
        let targets = self.targets.as_ref();
        match which {
            SceneTarget::Light => Some((&targets?.main, Attachment::Color(0))),
            SceneTarget::Normals => targets?.normals(),
            SceneTarget::EntityIds => targets?.ids(),
            SceneTarget::Depth => Some((&targets?.main, Attachment::Depth)),
            SceneTarget::Shadow => {
                let (_, map) = self.shadows.maps().min_by_key(|(map, _)| *map != ShadowMap::Sun)?;
                Some((map, Attachment::Depth))
            }
        }
    }

    /// Every framebuffer that it holds, in the order of the passes.
    pub fn framebuffers(&self) -> impl Iterator<Item = &Framebuffer> {
        let geometry = self
            .targets
            .iter()
            .flat_map(|targets| [&targets.main].into_iter().chain(&targets.ids_apart));
        self.shadows
            .maps()
            .map(|(_, map)| map)
            .chain(geometry)
            .chain(self.bloom.levels())
            .chain(self.post.pictures())
    }

    /// The buffers and the shader that last drew a mesh.
    pub fn drawn_with(&self, mesh: &Handle<Mesh>) -> Option<(&VertexArray, Rc<Shader>)> {
        self.gpu.drawn_with(mesh)
    }

    /// What the last frame cost.
    pub fn statistics(&self) -> &Statistics {
        &self.profiler.statistics
    }

    /// Reloads the shaders whose files were saved, and says whether there were any. Rendering does
    /// this too, so only a window that rests needs to call it.
    pub fn reload_shaders(&mut self) -> bool {
        self.gpu.maintain() | self.renderer_2d.maintain()
    }

    /// The errors of shaders whose last edit did not compile. Their last good programs are in use.
    pub fn shader_errors(&self) -> impl Iterator<Item = &str> {
        self.gpu.effects.shader_errors().chain(self.renderer_2d.shader_errors())
    }
}

fn clear(target: &Framebuffer, color: Option<Color>) -> Result<()> {
    match color {
        Some(color) => RenderCommand::new(target).clear(color),
        None => {
            target.clear();
            Ok(())
        }
    }
}

fn count_meshes(pass: &GeometryPass, statistics: &mut Statistics) {
    let blended = pass
        .blended
        .iter()
        .filter_map(|item| if let Blended::Meshes(draw) = item { Some(draw) } else { None });
    statistics.meshes = pass.frame.groups.iter().map(|group| group.instances.len()).sum();
    (statistics.visible_meshes, statistics.triangles) = (0, 0);
    for draw in pass.opaque.iter().chain(blended) {
        statistics.visible_meshes += draw.instances.len();
        statistics.triangles +=
            draw.instances.len() * pass.frame.groups[draw.group].mesh.indices().len() / 3;
    }
}
