//! Light probes: a grid of points that each know how much light reaches them from six sides.
//!
//! Each probe draws the scene once, eight pixels to a face, into a G-buffer with only the direct
//! light. A bounce then takes two full-screen draws: one lights what the probes see by the probes as
//! they are, and one adds that up for each probe. `indirect/light_probes.glsl` reads the result.

use filbert::glm::UVec3;
use filbert::prelude::*;
use filbert::renderer::{
    Output, PassContext, ProbeVolume, RenderPass, SceneChange, Target, View, samplers,
};
use filbert::spec::TextureFormat::{Depth32F, Rgb10A2, Rgba8, Rgba16F};

const SHADER: &str = "filbert:/shaders/indirect/bounce.glsl";
// The shader has these three numbers too.
const FACE_SIZE: u32 = 8;
const PROBES_IN_A_ROW: u32 = 16;
const MAX_PROBES: u32 = 256;

const BOUNCES: u32 = 5;
/// How many probes are drawn again in each frame while the scene changes.
const PROBES_IN_A_FRAME: u32 = 8;

pub struct LightProbePass {
    relight: Handle<Effect>,
    gather: Handle<Effect>,
    volume: ProbeVolume,
    grid: Grid,
    /// The probe to draw next.
    next: u32,
    /// How many probes have not been drawn since the last change.
    stale: u32,
    bounces_left: u32,
}

impl Default for LightProbePass {
    fn default() -> Self {
        Self {
            relight: Handle::new(Effect::new(SHADER)),
            gather: Handle::new(Effect::new(SHADER).define("GATHER")),
            volume: ProbeVolume::default(),
            grid: Grid::default(),
            next: 0,
            stale: 0,
            bounces_left: 0,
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
        let size = [6 * PROBES_IN_A_ROW, MAX_PROBES / PROBES_IN_A_ROW];
        let capture_size = size.map(|side| side * FACE_SIZE);
        let attachments = [
            (Rgba16F, "direct light"),
            (Rgba8, "base colour"),
            (Rgb10A2, "normal"),
            (Depth32F, ""),
        ]
        .map(|(format, name)| FramebufferTextureSpecification::new(format).name(name));
        let g_buffer = pass.target("what the probes see", capture_size, attachments)?;
        let g_buffer = g_buffer.outputs(&[Output::Color, Output::BaseColor, Output::Normal]);
        let lit = pass.target("what the probes see, lit", capture_size, [Rgba16F])?;
        let probes = pass.target("light probes", size, [Rgba16F])?;

        let change = self.volume.update(pass);
        if change == SceneChange::Volume {
            (self.grid, self.next) = (Grid::around(&self.volume.bounds()), 0);
            probes.clear();
        }
        let count = self.grid.counts.product();
        if change != SceneChange::Nothing {
            (self.stale, self.bounces_left) = (count, BOUNCES);
        }
        let Grid { first, spacing, counts } = self.grid;
        pass.publish_uniform("u_FrameProbeGrid", [first.push(spacing)]);
        pass.publish_uniform("u_FrameProbeCounts", [counts.cast::<f32>()]);

        // A new grid is filled at once. After a smaller change, the work is spread over frames.
        let (captures, bounces) = match change {
            SceneChange::Volume => (count, BOUNCES),
            _ => (self.stale.min(PROBES_IN_A_FRAME), self.bounces_left.min(1)),
        };
        for _ in 0..captures {
            self.capture(pass, &g_buffer, self.next)?;
            (self.next, self.stale) = ((self.next + 1) % count, self.stale - 1);
        }
        for _ in 0..bounces {
            self.bounce(pass, [&g_buffer, &lit, &probes])?;
        }
        if self.stale == 0 {
            self.bounces_left -= bounces;
        }
        if self.bounces_left > 0 {
            pass.keep_settling();
        }
        pass.publish(samplers::LIGHT_PROBES, probes.color_attachment(0)?);
        Ok(())
    }
}

impl LightProbePass {
    /// Draws the six faces that one probe sees.
    fn capture(
        &self,
        pass: &mut PassContext,
        g_buffer: &Target,
        probe: u32,
    ) -> Result<(), GlError> {
        let x = probe % PROBES_IN_A_ROW * 6 * FACE_SIZE;
        let y = g_buffer.size()[1] - (probe / PROBES_IN_A_ROW + 1) * FACE_SIZE;
        let all_faces = Rect::new(x, y, 6 * FACE_SIZE, FACE_SIZE);
        g_buffer.command().scissor(all_faces).clear(Color::TRANSPARENT)?;
        for face in 0..6 {
            let view = View::from_probe(self.grid.position(probe), face, self.volume.depth_range());
            let tile = Rect::new(x + face * FACE_SIZE, y, FACE_SIZE, FACE_SIZE);
            pass.draw_meshes(g_buffer, &view.direct_light_only().viewport(tile))?;
        }
        Ok(())
    }

    fn bounce(
        &self,
        pass: &mut PassContext,
        [g_buffer, lit, probes]: [&Target; 3],
    ) -> Result<(), GlError> {
        for (effect, source, target) in
            [(&self.relight, g_buffer, lit), (&self.gather, lit, probes)]
        {
            let shader = pass.shader(target, effect)?;
            shader.set_uniform("u_DepthRange", self.volume.depth_range())?;
            shader.set_texture("u_Light", source.color_attachment(0)?)?;
            shader.set_texture("u_BaseColors", g_buffer.color_attachment(1)?)?;
            shader.set_texture("u_ProbeNormals", g_buffer.color_attachment(2)?)?;
            shader.set_texture("u_Distances", g_buffer.depth_attachment()?)?;
            shader.set_texture(samplers::LIGHT_PROBES, probes.color_attachment(0)?)?;
            target.command().draw_fullscreen(&shader)?;
        }
        Ok(())
    }
}

/// Where the probes stand.
#[derive(Default)]
struct Grid {
    first: Vec3,
    spacing: f32,
    counts: UVec3,
}

impl Grid {
    /// The finest grid that covers a box, and reaches a step beyond its top and its sides.
    fn around(bounds: &Bounds) -> Self {
        let size = bounds.max - bounds.min;
        let counts_at = |spacing: f32| {
            (size / spacing + Vec3::new(1.5, 0.6, 1.5)).map(|count| count.ceil().max(2.0) as u32)
        };
        let mut spacing = size.max().max(1e-6) / 32.0;
        while counts_at(spacing).product() > MAX_PROBES && spacing.is_finite() {
            spacing *= 1.03;
        }
        let counts = counts_at(spacing);
        let mut first = bounds.center() - counts.map(|count| (count - 1) as f32) * spacing / 2.0;
        // The lowest probes are a little above the ground.
        first.y = bounds.min.y + 0.3 * spacing;
        Self { first, spacing, counts }
    }

    fn position(&self, probe: u32) -> Vec3 {
        let [across, up] = [self.counts.x, self.counts.y];
        let cell = UVec3::new(probe % across, probe / across % up, probe / (across * up));
        self.first + cell.cast() * self.spacing
    }
}
