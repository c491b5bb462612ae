//! Planar reflections: for each of the flat mirrors that look largest, the scene is drawn again
//! from the eye's mirror image, into one layer of an array. `indirect/planar_reflections.glsl`
//! reads that.

use nalgebra_glm::{Vec3, Vec4};

use crate::asset::MeshVertex;
use crate::asset::animation::Affine;
use crate::renderer::frame::{Group, Instance};
use crate::renderer::frustum::{Extent, Frustum};
use crate::renderer::lighting::MAX_MIRRORS;
use crate::renderer::pipeline::shading::PLANAR_REFLECTIONS;
use crate::renderer::{PassContext, Projection, RenderPass, Result};
use crate::spec::{Color, Cull, FramebufferSpecification, TextureFormat, TextureShape};

/// A mesh with more is taken to be curved.
const MAX_TRIANGLES: usize = 64;
/// A mirror that looks smaller is left to the probes. It is about three degrees square.
const MIN_SOLID_ANGLE: f32 = 0.003;

pub(in crate::renderer) struct PlanarReflectionPass {
    layers: FramebufferSpecification,
    mirrors: Vec<Mirror>,
}

/// All the smooth triangles in one plane.
struct Mirror {
    /// Towards the eye.
    normal: Vec3,
    /// From the eye to the plane.
    distance: f32,
    /// How large it looks.
    solid_angle: f32,
}

impl PlanarReflectionPass {
    pub fn new() -> Self {
        let formats = [TextureFormat::Rgba16F, TextureFormat::Depth32F];
        let layers = FramebufferSpecification::new(1, 1, formats).label("planar reflections");
        Self { layers, mirrors: Vec::new() }
    }

    fn find_mirrors(&mut self, pass: &PassContext, eye: Vec3) {
        let frustum = Frustum::new(&pass.view_projection());
        let may_look_large = |Extent { center, half_size }: &Extent| {
            let away = Vec3::from(*center) - eye;
            4.0 * Vec3::from(*half_size).norm_squared() > MIN_SOLID_ANGLE * away.norm_squared()
        };
        self.mirrors.clear();
        for (group, extents) in pass.gpu.visibility.still(pass.frame()) {
            if !group.effect.is_mirror || group.mesh.indices().len() > 3 * MAX_TRIANGLES {
                continue;
            }
            for (instance, extent) in group.instances().iter().zip(extents) {
                if may_look_large(extent) && frustum.sees(extent) {
                    flat_faces(group, instance, eye).for_each(|face| self.add(face));
                }
            }
        }
        self.mirrors.retain(|mirror| mirror.solid_angle > MIN_SOLID_ANGLE);
        self.mirrors.sort_unstable_by(|a, b| b.solid_angle.total_cmp(&a.solid_angle));
        self.mirrors.truncate(MAX_MIRRORS);
    }

    fn add(&mut self, face: Mirror) {
        let is_in_its_plane = |it: &&mut Mirror| {
            it.normal.dot(&face.normal) > 0.999_99
                && (it.distance / face.distance - 1.0).abs() < 1e-3
        };
        match self.mirrors.iter_mut().find(is_in_its_plane) {
            Some(mirror) => mirror.solid_angle += face.solid_angle,
            // The limit keeps the search short among thousands of shiny cubes.
            None if face.solid_angle > MIN_SOLID_ANGLE / 4.0 => self.mirrors.push(face),
            None => {}
        }
    }
}

/// Each triangle that is shaded flat, and that shows to the eye a side that is drawn.
fn flat_faces(group: &Group, instance: &Instance, eye: Vec3) -> impl Iterator<Item = Mirror> {
    let transform = Affine(instance.rows);
    let is_flat = |[a, b, c]: &[&MeshVertex; 3]| a.normal == b.normal && a.normal == c.normal;
    group.mesh.triangles().filter(is_flat).filter_map(move |corners| {
        let [a, b, c] = corners.map(|corner| transform.point(corner.position) - eye);
        let normal = (b - a).cross(&(c - a)).try_normalize(0.0)?;
        let distance = -normal.dot(&a);
        let is_front = (distance > 0.0) != group.kind.mirrored;
        (is_front || group.effect.state.cull == Cull::None).then(|| Mirror {
            normal: normal * distance.signum(),
            distance: distance.abs(),
            solid_angle: solid_angle([a, b, c]),
        })
    })
}

/// Of a triangle seen from the origin, by Van Oosterom and Strackee's formula.
fn solid_angle(corners: [Vec3; 3]) -> f32 {
    let [a, b, c] = corners.map(|corner| corner.normalize());
    2.0 * a.dot(&b.cross(&c)).abs().atan2(1.0 + a.dot(&b) + b.dot(&c) + c.dot(&a))
}

impl RenderPass for PlanarReflectionPass {
    fn name(&self) -> &'static str {
        "planar reflections"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look.planar_reflections
            && matches!(pass.frame().camera().projection, Projection::Perspective { .. })
            && pass.sees(|effect| effect.is_mirror)
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        let eye = pass.frame().camera().position();
        self.find_mirrors(pass, eye);
        if self.mirrors.is_empty() {
            return Ok(());
        }
        [self.layers.width, self.layers.height] = pass.size();
        self.layers.shape = TextureShape::Array(self.mirrors.len() as u32);
        let layers = pass.target_from(&self.layers)?;

        // The shader puts the sky where alpha is still 0, so that a sky that only lights shows too.
        let background = match pass.frame().sky() {
            Some(_) => Color::TRANSPARENT,
            None => pass.frame().background().to_linear().into(),
        };
        let mut planes = [Vec4::zeros(); MAX_MIRRORS];
        for (layer, &Mirror { normal, distance, .. }) in self.mirrors.iter().enumerate() {
            let point = eye - normal * distance;
            // Cut a little in front of the mirror, or it would flicker in its own reflection.
            let view = pass.view().mirrored(point, normal);
            let view = view.clipped(point + normal * distance * 2e-4, normal);
            layers.select_layer(layer as u32)?;
            layers.command().clear(background)?;
            pass.draw_meshes(&layers, &view)?;
            pass.draw_blended(&layers, &view)?;
            planes[layer] = normal.push(-normal.dot(&point));
        }
        pass.gpu.lighting.block_mut().mirror_planes = planes;
        pass.publish(PLANAR_REFLECTIONS, layers.color_attachment(0)?);
        Ok(())
    }
}
