//! Light probes: a grid of points that each know how much light reaches them from six sides.
//!
//! Each probe draws the scene once, eight pixels to a face, into a G-buffer with only the direct
//! light. A bounce then takes two full-screen draws: light what the probes see by the probes as
//! they are, and add that up for each. `indirect/light_probes.glsl` reads the result.

use nalgebra_glm::{UVec3, Vec3};

use super::survey::{Change, Survey};
use crate::asset::{Bounds, Effect, Handle};
use crate::renderer::pipeline::shading::LIGHT_PROBES;
use crate::renderer::resources::{Define, Variant};
use crate::renderer::{Output, PassContext, RenderPass, Result, Target, View};
use crate::spec::TextureFormat::{Depth32F, Rgb10A2, Rgba8, Rgba16F};
use crate::spec::{Color, FramebufferTextureSpecification, Rect, RenderState};

const SHADER: &str = "filbert:/shaders/indirect/bounce.glsl";
// As the shader has them.
const FACE_SIZE: u32 = 8;
const IN_A_ROW: u32 = 16;
const MAX_PROBES: u32 = 256;

const BOUNCES: u32 = 5;
/// While the scene changes.
const PROBES_IN_A_FRAME: u32 = 8;

pub(in crate::renderer) struct LightProbePass {
    relight: Handle<Effect>,
    gather: Handle<Effect>,
    survey: Survey,
    grid: Grid,
    /// The probe to draw next, and how many have yet to see the last change.
    next: u32,
    stale: u32,
    bounces_owed: u32,
}

#[derive(Default)]
struct Grid {
    first: Vec3,
    spacing: f32,
    counts: UVec3,
}

impl Grid {
    /// The finest that covers a region, and a step beyond its top and its sides.
    fn around(region: &Bounds) -> Self {
        let size = region.max - region.min;
        let counts_at = |spacing: f32| {
            (size / spacing + Vec3::new(1.5, 0.6, 1.5)).map(|count| count.ceil().max(2.0) as u32)
        };
        let mut spacing = size.max().max(1e-6) / 32.0;
        while counts_at(spacing).product() > MAX_PROBES && spacing.is_finite() {
            spacing *= 1.03;
        }
        let counts = counts_at(spacing);
        let mut first = region.center() - counts.map(|count| (count - 1) as f32) * spacing / 2.0;
        // The lowest are a little above the ground.
        first.y = region.min.y + 0.3 * spacing;
        Self { first, spacing, counts }
    }

    fn position(&self, probe: u32) -> Vec3 {
        let [across, up] = [self.counts.x, self.counts.y];
        let place = UVec3::new(probe % across, probe / across % up, probe / (across * up));
        self.first + place.cast() * self.spacing
    }
}

impl LightProbePass {
    pub fn new() -> Self {
        Self {
            relight: Handle::new(Effect::new(SHADER)),
            gather: Handle::new(Effect::new(SHADER).define("GATHER")),
            survey: Survey::default(),
            grid: Grid::default(),
            next: 0,
            stale: 0,
            bounces_owed: 0,
        }
    }

    fn capture(&self, pass: &mut PassContext, seen: &Target, probe: u32) -> Result<()> {
        let (x, row) = (probe % IN_A_ROW * 6 * FACE_SIZE, probe / IN_A_ROW);
        let y = seen.size()[1] - (row + 1) * FACE_SIZE;
        seen.command()
            .scissor(Rect::new(x, y, 6 * FACE_SIZE, FACE_SIZE))
            .clear(Color::TRANSPARENT)?;
        for face in 0..6 {
            let mut view =
                View::of_probe(self.grid.position(probe), face, self.survey.depth_range());
            view.is_direct_only = true;
            pass.draw_meshes(
                seen,
                &view.viewport(Rect::new(x + face * FACE_SIZE, y, FACE_SIZE, FACE_SIZE)),
            )?;
        }
        Ok(())
    }

    fn bounce(&self, pass: &mut PassContext, [seen, lit, probes]: [&Target; 3]) -> Result<()> {
        let variant = Variant::default().with(Define::SkyLight, pass.frame().sky().is_some());
        for (effect, target, source) in [(&self.relight, lit, seen), (&self.gather, probes, lit)] {
            let shader =
                pass.shader_variant(target, effect, variant.with(Define::LightProbes, true))?;
            shader.set_uniform("u_DepthRange", self.survey.depth_range())?;
            shader.set_texture("u_Light", source.color_attachment(0)?)?;
            shader.set_texture("u_Distances", seen.depth_attachment()?)?;
            shader.offer_texture("u_BaseColors", seen.color_attachment(1)?)?;
            shader.offer_texture("u_SeenNormals", seen.color_attachment(2)?)?;
            shader.offer_texture(LIGHT_PROBES, probes.color_attachment(0)?)?;
            pass.cover(target.command().state(RenderState::OVERWRITE), &shader)?;
        }
        Ok(())
    }
}

impl RenderPass for LightProbePass {
    fn name(&self) -> &'static str {
        "light probes"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look.light_probes && pass.bounds.radius().is_normal()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        let size = [6 * IN_A_ROW, MAX_PROBES / IN_A_ROW];
        let in_faces = size.map(|side| side * FACE_SIZE);
        let g_buffer = [
            (Rgba16F, "direct light"),
            (Rgba8, "base colour"),
            (Rgb10A2, "normal"),
            (Depth32F, ""),
        ];
        let g_buffer =
            g_buffer.map(|(format, name)| FramebufferTextureSpecification::new(format).name(name));
        let seen = pass.target("what the probes see", in_faces, g_buffer)?;
        let seen = seen.outputs(&[Output::Color, Output::BaseColor, Output::Normal]);
        let lit = pass.target("what the probes see, lit", in_faces, [Rgba16F])?;
        let probes = pass.target("light probes", size, [Rgba16F])?;

        let change = self.survey.update(pass);
        if change == Change::All {
            (self.grid, self.next) = (Grid::around(&self.survey.region), 0);
            probes.clear();
        }
        let count = self.grid.counts.product();
        if change != Change::None {
            (self.stale, self.bounces_owed) = (count, BOUNCES);
        }
        let block = pass.gpu.lighting.block_mut();
        block.probe_grid = self.grid.first.push(self.grid.spacing);
        block.probe_counts = self.grid.counts.cast().push(0);

        let (captures, bounces) = match change {
            Change::All => (count, BOUNCES),
            _ => (self.stale.min(PROBES_IN_A_FRAME), self.bounces_owed.min(1)),
        };
        for _ in 0..captures {
            self.capture(pass, &seen, self.next)?;
            (self.next, self.stale) = ((self.next + 1) % count, self.stale - 1);
        }
        (0..bounces).try_for_each(|_| self.bounce(pass, [&seen, &lit, &probes]))?;
        if self.stale == 0 {
            self.bounces_owed -= bounces;
        }
        pass.gpu.is_settling |= self.bounces_owed > 0;
        pass.publish(LIGHT_PROBES, probes.color_attachment(0)?);
        Ok(())
    }
}
