//! Reflection probes: the scene as it is seen from the middle of each of the largest shiny things,
//! and from one open place for all the rest.
//!
//! Each is drawn into a cube, and then blurred for each roughness into one layer of an array, with
//! the distance to what it shows in alpha. `indirect/reflection_probes.glsl` reads that.

use nalgebra_glm::{Vec3, Vec4};

use super::survey::{Change, Survey};
use crate::asset::{Effect, Handle};
use crate::renderer::frustum::Extent;
use crate::renderer::lighting::MAX_REFLECTION_PROBES;
use crate::renderer::pipeline::shading::REFLECTION_PROBES;
use crate::renderer::{PassContext, RenderPass, Result, Target, View};
use crate::spec::TextureFormat::{Depth32F, Rgba16F};
use crate::spec::{
    Filter, FramebufferSpecification, FramebufferTextureSpecification, RenderState, TextureShape,
};

/// The last is for a roughness of 1.
const LEVELS: u32 = 5;

pub(in crate::renderer) struct ReflectionProbePass {
    prefilter: Handle<Effect>,
    survey: Survey,
    cube: FramebufferSpecification,
    layers: FramebufferSpecification,
    /// The box that each serves, with the probe in its middle. The first serves all else.
    boxes: Vec<Extent>,
    /// The probe to draw next, and how many have yet to see the last change.
    next: usize,
    stale: usize,
}

impl ReflectionProbePass {
    pub fn new() -> Self {
        let mut light = FramebufferTextureSpecification::new(Rgba16F);
        light.sampler.mipmaps = true;
        // Filtered, an outline would get a distance at which nothing is.
        let depth = FramebufferTextureSpecification::new(Depth32F).filter(Filter::Nearest);
        let cube = FramebufferSpecification::new(1, 1, [light, depth]);
        let layers = FramebufferSpecification::new(1, 1, [Rgba16F]).levels(LEVELS);
        Self {
            prefilter: Handle::new(Effect::new("filbert:/shaders/indirect/prefilter_probe.glsl")),
            survey: Survey::default(),
            cube: cube.shape(TextureShape::Cube).label("reflection probe"),
            layers: layers
                .shape(TextureShape::Array(MAX_REFLECTION_PROBES as u32))
                .label("reflection probes"),
            boxes: Vec::new(),
            next: 0,
            stale: 0,
        }
    }

    fn place(&mut self, pass: &PassContext) {
        let (region, still) = (self.survey.region, || pass.gpu.visibility.still(pass.frame()));
        // How large it looks, whichever way it is thin.
        let area = |Extent { half_size: [x, y, z], .. }: &Extent| x * y + y * z + z * x;
        let fits = |it: &&Extent| (1e-3..0.6).contains(&(area(it) / area(&region.into())));
        let shiny = still().filter(|(group, _)| group.effect.is_shiny);
        self.boxes.clear();
        self.boxes.extend(shiny.flat_map(|(_, extents)| extents).filter(fits));
        self.boxes.sort_by(|a, b| area(b).total_cmp(&area(a)));
        self.boxes.truncate(MAX_REFLECTION_PROBES - 1);

        // In a room that is one mesh, every place is in some box.
        let boxes_around = |at: &Vec3| {
            let holds = |it: &&Extent| {
                (0..3).all(|axis| (at[axis] - it.center[axis]).abs() < 1.2 * it.half_size[axis])
            };
            still().flat_map(|(_, extents)| extents).filter(holds).count()
        };
        let offsets: [[f32; 3]; 6] = [
            [0.0, 0.0, 0.0],
            [0.0, 0.0, 0.5],
            [0.5, 0.0, 0.0],
            [-0.5, 0.0, 0.0],
            [0.0, 0.6, 0.0],
            [0.0, 1.3, 0.0],
        ];
        let places = offsets
            .map(|offset| region.center() + region.half_size().component_mul(&Vec3::from(offset)));
        let open = places.into_iter().min_by_key(boxes_around).unwrap_or_default();
        self.boxes.insert(0, Extent { center: open.into(), half_size: [0.0; 3] });
    }

    fn capture(
        &self,
        pass: &mut PassContext,
        [cube, layers]: [&Target; 2],
        probe: usize,
    ) -> Result<()> {
        let (Extent { center, half_size }, range) = (self.boxes[probe], self.survey.depth_range());
        for face in 0..6 {
            let view = View::of_probe(center.into(), face, range);
            cube.select_layer(face)?;
            cube.command().clear(crate::spec::Color::TRANSPARENT)?;
            pass.draw_meshes(cube, &view)?;
            pass.draw_blended(cube, &view)?;
        }

        let variant = pass.gpu.lighting.variant(layers.variant, pass.frame(), pass.settings());
        let shader = pass.shader_variant(layers, &self.prefilter, variant)?;
        shader.set_texture("u_Light", cube.color_attachment(0)?)?;
        shader.set_texture("u_Distances", cube.depth_attachment()?)?;
        shader.set_uniform("u_DepthRange", range)?;
        shader.set_uniform("u_Background", pass.frame().background().to_linear())?;

        for level in (0..LEVELS).rev() {
            layers.select_level(level)?;
            layers.select_layer(probe as u32)?;
            shader.set_uniform("u_Roughness", level as f32 / (LEVELS - 1) as f32)?;
            pass.cover(layers.command().state(RenderState::OVERWRITE), &shader)?;
        }
        let block = pass.gpu.lighting.block_mut();
        block.reflection_probes[probe] =
            [Vec3::from(center).push(range[1]), Vec3::from(half_size).push(0.0)];
        Ok(())
    }
}

impl RenderPass for ReflectionProbePass {
    fn name(&self) -> &'static str {
        "reflection probes"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look.reflection_probes && pass.bounds.radius().is_normal()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        let side = (pass.size()[1] / 3).next_power_of_two().clamp(32, 256);
        let is_resized = self.cube.width != side;
        (self.cube.width, self.cube.height, self.layers.width, self.layers.height) =
            (side, side, 2 * side, 2 * side);
        let (cube, layers) = (pass.target_from(&self.cube)?, pass.target_from(&self.layers)?);

        let change = self.survey.update(pass);
        // They show the light of the light probes, which takes longer to settle.
        if change != Change::None || is_resized || pass.gpu.is_settling {
            self.place(pass);
            self.stale = self.boxes.len();
            pass.gpu.lighting.block_mut().reflection_probes[self.stale..].fill([Vec4::zeros(); 2]);
        }
        let count =
            if change == Change::All || is_resized { self.stale } else { self.stale.min(1) };
        for _ in 0..count {
            self.next = (self.next + 1) % self.boxes.len();
            self.capture(pass, [&cube, &layers], self.next)?;
        }
        self.stale -= count;
        pass.gpu.is_settling |= self.stale > 0;
        pass.publish(REFLECTION_PROBES, layers.color_attachment(0)?);
        Ok(())
    }
}
