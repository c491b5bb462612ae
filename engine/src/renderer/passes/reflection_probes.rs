//! Reflection probes: the scene as it is seen from the middle of each of the largest shiny meshes,
//! and from one open place for all the rest.
//!
//! Each probe is drawn into a cube map, and then blurred for each roughness into one layer of an
//! array, with the distance to what it shows in alpha. `indirect/reflection_probes.glsl` reads that.

use filbert::prelude::*;
use filbert::renderer::{
    PassContext, ProbeVolume, RenderPass, SceneChange, Target, View, samplers,
};
use filbert::spec::TextureFormat::{Depth32F, Rgba16F};

/// The shader has this number too.
const MAX_PROBES: usize = 8;
/// The mip levels of each probe. The last is for a roughness of 1.
const LEVELS: u32 = 5;

pub struct ReflectionProbePass {
    prefilter: Handle<Effect>,
    volume: ProbeVolume,
    cube: FramebufferSpecification,
    layers: FramebufferSpecification,
    /// The box that each probe serves, with the probe in its middle. The first serves all else.
    boxes: Vec<Bounds>,
    /// What the shader is told of each probe, as it was when that probe was last drawn.
    drawn: [[Vec4; 2]; MAX_PROBES],
    /// The probe that was drawn last.
    last: usize,
    /// How many probes have not been drawn since the last change.
    stale: usize,
}

impl Default for ReflectionProbePass {
    fn default() -> Self {
        let mut light = FramebufferTextureSpecification::new(Rgba16F);
        light.sampler.mipmaps = true;
        // Filtering would give a silhouette a distance at which there is nothing.
        let depth = FramebufferTextureSpecification::new(Depth32F).filter(Filter::Nearest);
        let cube = FramebufferSpecification::new(1, 1, [light, depth]);
        let layers = FramebufferSpecification::new(1, 1, [Rgba16F]).levels(LEVELS);
        Self {
            prefilter: Handle::new(Effect::new("filbert:/shaders/indirect/prefilter_probe.glsl")),
            volume: ProbeVolume::default(),
            cube: cube.shape(TextureShape::Cube).label("reflection probe"),
            layers: layers.shape(TextureShape::Array(MAX_PROBES as u32)).label("reflection probes"),
            boxes: Vec::new(),
            drawn: [[Vec4::zeros(); 2]; MAX_PROBES],
            last: 0,
            stale: 0,
        }
    }
}

impl RenderPass for ReflectionProbePass {
    fn name(&self) -> &'static str {
        "reflection probes"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look().reflection_probes && pass.bounds().radius().is_normal()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let side = (pass.size()[1] / 3).next_power_of_two().clamp(32, 256);
        let is_resized = self.cube.width != side;
        (self.cube.width, self.cube.height) = (side, side);
        (self.layers.width, self.layers.height) = (2 * side, 2 * side);
        let (cube, layers) = (pass.target_from(&self.cube)?, pass.target_from(&self.layers)?);

        let change = self.volume.update(pass);
        // These probes show the light of the light probes, which takes longer to settle.
        if change != SceneChange::Nothing || is_resized || pass.is_settling() {
            self.place_probes(pass);
            self.stale = self.boxes.len();
            self.drawn[self.stale..].fill([Vec4::zeros(); 2]);
        }
        let needs_all = change == SceneChange::Volume || is_resized;
        for _ in 0..if needs_all { self.stale } else { self.stale.min(1) } {
            self.last = (self.last + 1) % self.boxes.len();
            self.capture(pass, [&cube, &layers], self.last)?;
            self.stale -= 1;
        }
        if self.stale > 0 {
            pass.keep_settling();
        }
        pass.publish(samplers::REFLECTION_PROBES, layers.color_attachment(0)?);
        pass.publish_uniform("u_FrameReflectionBoxes", self.drawn.into_iter().flatten());
        Ok(())
    }
}

impl ReflectionProbePass {
    fn place_probes(&mut self, pass: &PassContext) {
        let volume = self.volume.bounds();
        // A box's surface area says how large it looks, whichever way it is thin.
        let area = |bounds: &Bounds| bounds.half_size().dot(&bounds.half_size().yzx());
        let shiny = pass.rigid_meshes(|_, effect| effect.is_shiny()).map(|mesh| mesh.bounds);
        self.boxes.clear();
        self.boxes
            .extend(shiny.filter(|bounds| (1e-3..0.6).contains(&(area(bounds) / area(&volume)))));
        self.boxes.sort_by(|a, b| area(b).total_cmp(&area(a)));
        self.boxes.truncate(MAX_PROBES - 1);

        // In a room that is one mesh, every place is in some box. So take the one in the fewest.
        let boxes_around = |point: &Vec3| {
            let holds =
                |bounds: &Bounds| (point - bounds.center()).abs() < 1.2 * bounds.half_size();
            pass.rigid_meshes(|_, _| true).filter(|mesh| holds(&mesh.bounds)).count()
        };
        let offsets: [[f32; 3]; 6] = [
            [0.0, 0.0, 0.0],
            [0.0, 0.0, 0.5],
            [0.5, 0.0, 0.0],
            [-0.5, 0.0, 0.0],
            [0.0, 0.6, 0.0],
            [0.0, 1.3, 0.0],
        ];
        let candidates = offsets
            .map(|offset| volume.center() + volume.half_size().component_mul(&Vec3::from(offset)));
        let open = candidates.into_iter().min_by_key(boxes_around).unwrap_or_default();
        self.boxes.insert(0, Bounds::around([open]));
    }

    /// Draws the six faces that one probe sees, and blurs them into its layer.
    fn capture(
        &mut self,
        pass: &mut PassContext,
        [cube, layers]: [&Target; 2],
        probe: usize,
    ) -> Result<(), GlError> {
        let (bounds, depth_range) = (self.boxes[probe], self.volume.depth_range());
        for face in 0..6 {
            let view = View::from_probe(bounds.center(), face, depth_range);
            cube.select_layer(face)?;
            cube.command().clear(Color::TRANSPARENT)?;
            pass.draw_meshes(cube, &view)?;
            pass.draw_blended(cube, &view)?;
        }

        let shader = pass.shader(layers, &self.prefilter)?;
        shader.set_texture("u_Light", cube.color_attachment(0)?)?;
        shader.set_texture("u_Distances", cube.depth_attachment()?)?;
        shader.set_uniform("u_DepthRange", depth_range)?;
        shader.set_uniform("u_Background", pass.frame().background().to_linear())?;
        for level in (0..LEVELS).rev() {
            layers.select_level(level)?;
            layers.select_layer(probe as u32)?;
            shader.set_uniform("u_Roughness", level as f32 / (LEVELS - 1) as f32)?;
            layers.command().draw_fullscreen(&shader)?;
        }
        self.drawn[probe] = [bounds.center().push(depth_range[1]), bounds.half_size().push(0.0)];
        Ok(())
    }
}
