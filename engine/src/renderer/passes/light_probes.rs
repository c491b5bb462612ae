//! Light probes: points that each know how much light reaches them, and how far off the walls are.
//!
//! An update of some probes is four draws. The first moves those that are inside something out of
//! it. The second traces their rays. The third lights what the rays hit, by the probes as they are,
//! and the fourth adds that up. The last two make one bounce.

use filbert::prelude::*;
use filbert::renderer::{PassContext, Probe, ProbeCascades, RenderPass, Target, samplers};
use filbert::spec::TextureFormat::{Rgba8, Rgba16F, Rgba32F};

// The shaders have the next two numbers too.
/// A probe has a square tile of this many texels to a side, and one ray for each texel.
const TILE: u32 = 12;
const TILES_IN_A_ROW: u32 = 128;

const PROBES_IN_A_FRAME: usize = 128;
/// A window goes faster than that while most probes are still empty.
const PROBES_IN_A_FIRST_FRAME: usize = 512;
/// How many bounces are worked out when all the probes are filled at once.
const BOUNCES: u32 = 6;

pub struct LightProbePass {
    trace: Handle<Effect>,
    relight: Handle<Effect>,
    gather: Handle<Effect>,
    cascades: ProbeCascades,
    /// The probes of this update, and the two texels that tell the shaders of each.
    batch: Vec<Probe>,
    texels: Vec<[f32; 4]>,
    /// The gather draws a square for each probe, and makes its corners from `gl_VertexID`.
    no_vertices: Option<VertexArray>,
}

impl Default for LightProbePass {
    fn default() -> Self {
        let effect =
            |name| Handle::new(Effect::new(format!("filbert:/shaders/indirect/{name}.glsl")));
        Self {
            trace: effect("trace_probes"),
            relight: effect("relight_probes"),
            gather: effect("gather_probes"),
            cascades: ProbeCascades::default(),
            batch: Vec::new(),
            texels: Vec::new(),
            no_vertices: None,
        }
    }
}

impl RenderPass for LightProbePass {
    fn name(&self) -> &'static str {
        "light probes"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look().light_probes && pass.bounds().radius().is_normal()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        self.cascades.update(pass);
        let probes =
            pass.target("light probes", size_of_tiles(self.cascades.slot_count()), [Rgba16F])?;
        for slots in self.cascades.vacated() {
            clear_tiles(&probes, slots.start as u32..slots.end as u32)?;
        }
        pass.publish(samplers::LIGHT_PROBES, probes.color_attachment(0)?);
        pass.publish_uniform("u_FrameProbeOrigin", [self.cascades.origin()]);
        pass.publish_uniform("u_FrameProbeCascades", self.cascades.cascades());
        pass.publish_uniform("u_FrameProbeCascadeCount", [self.cascades.cascades().len() as i32]);

        self.batch.clear();
        let mut bounces = 1;
        match (self.cascades.has_many_new(), pass.settings().progressive) {
            (true, false) => {
                self.cascades.take_all(pass, &mut self.batch);
                bounces = BOUNCES;
            }
            (true, true) => self.cascades.take(pass, PROBES_IN_A_FIRST_FRAME, &mut self.batch),
            (false, _) => self.cascades.take(pass, PROBES_IN_A_FRAME, &mut self.batch),
        }
        if !self.batch.is_empty() {
            self.update(pass, &probes, bounces)?;
        }
        if self.cascades.is_settling() {
            pass.keep_settling();
        }
        pass.report_progress(self.cascades.progress());
        Ok(())
    }
}

impl LightProbePass {
    fn update(
        &mut self,
        pass: &mut PassContext,
        probes: &Target,
        bounces: u32,
    ) -> Result<(), GlError> {
        let size = size_of_tiles(self.batch.len().max(PROBES_IN_A_FRAME));
        let places = pass.target("probe places", size.map(|side| side / TILE), [Rgba16F])?;
        let attachments = [(Rgba16F, "direct light"), (Rgba8, "base colour"), (Rgba8, "normal")]
            .map(|(format, name)| FramebufferTextureSpecification::new(format).name(name));
        let hits = pass.target("what the probes see", size, attachments)?;
        let lit = pass.target("what the probes see, lit", size, [Rgba16F])?;
        let list = self.upload_batch(pass, places.size())?;
        pass.publish_ray_scene()?;

        // All three are asked for before any is needed, so that a driver can compile them side by side.
        let [trace, relight, gather] =
            [(&hits, &self.trace), (&lit, &self.relight), (probes, &self.gather)]
                .map(|(target, effect)| pass.shader(target, effect));
        let (trace, relight, gather) = (trace?, relight?, gather?);

        trace.set_texture("u_ProbeList", &list)?;
        trace.set_texture("u_ProbePlaces", &list)?;
        trace.set_uniform("u_IsPlacing", true)?;
        places.command().draw_fullscreen(&trace)?;
        for shader in [&trace, &relight, &gather] {
            shader.set_texture("u_ProbeList", &list)?;
            shader.set_texture("u_ProbePlaces", places.color_attachment(0)?)?;
        }
        trace.set_uniform("u_IsPlacing", false)?;
        hits.command().draw_fullscreen(&trace)?;

        relight.set_texture("u_DirectLight", hits.color_attachment(0)?)?;
        relight.set_texture("u_HitColors", hits.color_attachment(1)?)?;
        relight.set_texture("u_HitNormals", hits.color_attachment(2)?)?;
        gather.set_texture("u_Rays", lit.color_attachment(0)?)?;
        gather.set_uniform("u_AtlasSize", probes.size().map(|side| side as f32))?;
        let no_vertices = match &mut self.no_vertices {
            Some(no_vertices) => no_vertices,
            none => none.insert(VertexArray::new(pass.context())?),
        };
        for _ in 0..bounces {
            lit.command().draw_fullscreen(&relight)?;
            let squares = probes.command().primitive(Primitive::TriangleStrip);
            squares.draw_range(&gather, no_vertices, 0..4, 0..self.batch.len() as u32)?;
        }
        Ok(())
    }

    /// Lists the batch in a texture, laid out as its tiles are. A spare place has a spacing of 0.
    fn upload_batch(
        &mut self,
        pass: &PassContext,
        [width, height]: [u32; 2],
    ) -> Result<Texture, GlError> {
        self.texels.clear();
        for probe in &self.batch {
            self.texels.extend([probe.position.push(probe.spacing).into(), [probe.slot as f32; 4]]);
        }
        self.texels.resize((2 * width * height) as usize, [0.0; 4]);
        let mut specification = TextureSpecification::new(2 * width, height, Rgba32F);
        (specification.flip_rows, specification.sampler.filter) = (false, Some(Filter::Nearest));
        let list = Texture::new(pass.context(), specification)?;
        list.set_data(&self.texels)?;
        Ok(list)
    }
}

fn size_of_tiles(count: usize) -> [u32; 2] {
    [TILES_IN_A_ROW * TILE, (count as u32).div_ceil(TILES_IN_A_ROW) * TILE]
}

/// Marks some probes as not yet known. Rows of tiles count from the bottom.
fn clear_tiles(probes: &Target, mut slots: std::ops::Range<u32>) -> Result<(), GlError> {
    while !slots.is_empty() {
        let (column, row) = (slots.start % TILES_IN_A_ROW, slots.start / TILES_IN_A_ROW);
        let count = (slots.len() as u32).min(TILES_IN_A_ROW - column);
        let area =
            Rect::new(column * TILE, probes.size()[1] - (row + 1) * TILE, count * TILE, TILE);
        probes.command().scissor(area).clear(Color::TRANSPARENT)?;
        slots.start += count;
    }
    Ok(())
}
