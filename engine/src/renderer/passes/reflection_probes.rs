//! Reflection probes: the scene as it is seen from the middle of each of the largest shiny meshes,
//! and from near the eye for all the rest.
//!
//! Each probe is drawn into a cube map, and then blurred for each roughness into one layer of an
//! array, with the distance to what it shows in alpha. `indirect/reflection_probes.glsl` reads that.

use std::ops::Range;

use filbert::prelude::*;
use filbert::renderer::{
    PassContext, ProbeVolume, RenderPass, SceneChange, Target, View, samplers,
};
use filbert::spec::TextureFormat::{Depth32F, Rgba16F};

/// The shader has this number too.
const MAX_PROBES: usize = 8;
/// The mip levels of each probe. The last is for a roughness of 1.
const LEVELS: u32 = 5;
const FACES_IN_A_FRAME: usize = 1;
/// How far the eye may go before the first probe follows it, and how far from the eye a mesh can have a
/// probe of its own. Both are in units of the volume's scale.
const STRIDE: f32 = 2.0;
const REACH: f32 = 20.0;

pub struct ReflectionProbePass {
    prefilter: Handle<Effect>,
    volume: ProbeVolume,
    cube: FramebufferSpecification,
    layers: FramebufferSpecification,
    /// The box that each probe serves, with the probe in its middle. The first serves all else.
    boxes: Vec<Bounds>,
    /// What the shader is told of each probe, as it was when that probe was last drawn.
    drawn: [[Vec4; 2]; MAX_PROBES],
    /// The faces that this round has still to draw, six to a probe, and the planes that it draws them with.
    faces: Range<usize>,
    depth_range: [f32; 2],
    /// Whether something has changed since this round began.
    is_stale: bool,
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
            layers: layers.shape(TextureShape::Array(1)).label("reflection probes"),
            boxes: Vec::new(),
            drawn: [[Vec4::zeros(); 2]; MAX_PROBES],
            faces: 0..0,
            depth_range: [0.0; 2],
            is_stale: false,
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
        let change = self.volume.update(pass);
        // The first probe stays near the eye, and so sees what that sees.
        let (volume, scale) = (self.volume.bounds(), self.volume.scale());
        let eye = pass.frame().camera().position();
        let eye = eye.sup(&volume.min.add_scalar(-scale)).inf(&volume.max.add_scalar(scale));
        let has_walked = self
            .boxes
            .first()
            .is_none_or(|first| first.center().metric_distance(&eye) > STRIDE * scale);
        // These probes show the light of the light probes, which takes longer to settle.
        self.is_stale |= change != SceneChange::Nothing || has_walked || pass.is_settling();
        if self.is_stale && (self.faces.is_empty() || change == SceneChange::Volume) {
            self.place_probes(pass, eye);
            (self.faces, self.is_stale) = (0..6 * self.boxes.len(), false);
        }

        let side = (pass.size()[1] / 3).next_power_of_two().clamp(32, 192);
        let layer_count = self.layers.shape.layers().max(self.boxes.len() as u32);
        (self.cube.width, self.cube.height) = (side, side);
        (self.layers.width, self.layers.height) = (2 * side, 2 * side);
        self.layers.shape = TextureShape::Array(layer_count);
        let (cube, layers) = (pass.target_from(&self.cube)?, pass.target_from(&self.layers)?);
        let is_new = change == SceneChange::Volume || !pass.is_kept(&layers);
        if is_new {
            (self.faces, self.drawn) = (0..6 * self.boxes.len(), Default::default());
        }
        pass.publish(samplers::REFLECTION_PROBES, layers.color_attachment(0)?);
        pass.publish_uniform("u_FrameReflectionBoxes", self.drawn.into_iter().flatten());

        let count = if is_new && !pass.settings().progressive {
            self.faces.len()
        } else {
            FACES_IN_A_FRAME
        };
        for _ in 0..count {
            let Some(next) = self.faces.next() else { break };
            let (probe, face) = (next / 6, next as u32 % 6);
            self.draw_face(pass, &cube, probe, face)?;
            if face == 5 {
                self.prefilter(pass, [&cube, &layers], probe)?;
                pass.publish_uniform("u_FrameReflectionBoxes", self.drawn.into_iter().flatten());
            }
        }
        if self.is_stale || !self.faces.is_empty() {
            pass.keep_settling();
        }
        Ok(())
    }
}

impl ReflectionProbePass {
    /// Chooses the shiny meshes that look largest, and gives each a probe.
    fn place_probes(&mut self, pass: &PassContext, eye: Vec3) {
        let (volume, reach) = (self.volume.bounds(), REACH * self.volume.scale());
        let near = Bounds { min: eye.add_scalar(-reach), max: eye.add_scalar(reach) };
        // A box's surface area says how large it looks, whichever way it is thin.
        let area = |bounds: &Bounds| bounds.half_size().dot(&bounds.half_size().yzx());
        let whole = area(&volume).min(area(&near) / 4.0);
        self.depth_range = self.volume.depth_range();
        self.boxes.clear();
        pass.for_each_rigid_mesh_in(&near, |mesh| {
            if mesh.effect.is_polished() && (1e-4..0.6).contains(&(area(&mesh.bounds) / whole)) {
                self.boxes.push(mesh.bounds);
            }
        });
        let size_seen = |bounds: &Bounds| area(bounds) / (bounds.center() - eye).norm_squared();
        self.boxes.sort_unstable_by(|a, b| size_seen(b).total_cmp(&size_seen(a)));
        self.boxes.truncate(MAX_PROBES - 1);
        self.boxes.sort_unstable_by(|a, b| area(b).total_cmp(&area(a)));
        self.boxes.insert(0, Bounds::around([eye]));
        self.drawn[self.boxes.len()..].fill([Vec4::zeros(); 2]);
    }

    fn draw_face(
        &self,
        pass: &mut PassContext,
        cube: &Target,
        probe: usize,
        face: u32,
    ) -> Result<(), GlError> {
        let view = View::from_probe(self.boxes[probe].center(), face, self.depth_range);
        cube.select_layer(face)?;
        cube.command().clear(Color::TRANSPARENT)?;
        pass.draw_meshes(cube, &view)?;
        pass.draw_blended(cube, &view).map(drop)
    }

    /// Blurs the cube into a probe's layer, once for each roughness.
    fn prefilter(
        &mut self,
        pass: &mut PassContext,
        [cube, layers]: [&Target; 2],
        probe: usize,
    ) -> Result<(), GlError> {
        let (bounds, depth_range) = (self.boxes[probe], self.depth_range);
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
