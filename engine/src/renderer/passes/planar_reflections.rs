//! Planar reflections: for each of the flat mirrors that look largest, the scene is drawn again
//! from the eye's mirror image, into one layer of an array. `indirect/planar_reflections.glsl`
//! reads that.

use filbert::prelude::*;
use filbert::renderer::{Frustum, MeshInstance, PassContext, RenderPass, samplers};

/// The shader has this number too.
const MAX_MIRRORS: usize = 4;
/// A mesh with more triangles is taken to be curved.
const MAX_TRIANGLES: usize = 64;
/// A mirror that looks smaller, about three degrees square, is left to the probes.
const MIN_SOLID_ANGLE: f32 = 0.003;

pub struct PlanarReflectionPass {
    layers: FramebufferSpecification,
    mirrors: Vec<Mirror>,
}

/// All the polished triangles in one plane.
struct Mirror {
    /// Points to the eye's side of the plane.
    normal: Vec3,
    /// From the eye to the plane.
    distance: f32,
    /// How large the mirror looks, in steradians.
    solid_angle: f32,
}

impl Default for PlanarReflectionPass {
    fn default() -> Self {
        let formats = [TextureFormat::Rgba16F, TextureFormat::Depth32F];
        let layers = FramebufferSpecification::new(1, 1, formats).label("planar reflections");
        Self { layers, mirrors: Vec::new() }
    }
}

impl RenderPass for PlanarReflectionPass {
    fn name(&self) -> &'static str {
        "planar reflections"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look().planar_reflections
            && matches!(pass.frame().camera().projection, Projection::Perspective { .. })
            && pass.sees(Effect::is_mirror)
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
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
            // Clip a little in front of the mirror, or it would flicker in its own reflection.
            let view = pass.view().mirrored(point, normal);
            let view = view.clipped(point + normal * distance * 2e-4, normal);
            layers.select_layer(layer as u32)?;
            layers.command().clear(background)?;
            pass.draw_meshes(&layers, &view)?;
            pass.draw_blended(&layers, &view)?;
            planes[layer] = normal.push(-normal.dot(&point));
        }
        pass.publish(samplers::PLANAR_REFLECTIONS, layers.color_attachment(0)?);
        pass.publish_uniform("u_FrameMirrorPlanes", planes);
        Ok(())
    }
}

impl PlanarReflectionPass {
    fn find_mirrors(&mut self, pass: &PassContext, eye: Vec3) {
        let frustum = Frustum::new(&pass.view_projection());
        let may_be_flat_mirror = |mesh: &Mesh, effect: &Effect| {
            effect.is_mirror() && mesh.triangle_count() <= MAX_TRIANGLES
        };
        self.mirrors.clear();
        for instance in pass.rigid_meshes(may_be_flat_mirror) {
            let bounds = &instance.bounds;
            let may_look_large = 4.0 * bounds.half_size().norm_squared()
                > MIN_SOLID_ANGLE * (bounds.center() - eye).norm_squared();
            if may_look_large && frustum.intersects(bounds) {
                for face in flat_faces(&instance, eye) {
                    self.add(face);
                }
            }
        }
        self.mirrors.retain(|mirror| mirror.solid_angle > MIN_SOLID_ANGLE);
        self.mirrors.sort_unstable_by(|a, b| b.solid_angle.total_cmp(&a.solid_angle));
        self.mirrors.truncate(MAX_MIRRORS);
    }

    /// Adds a triangle to the mirror of its plane.
    fn add(&mut self, face: Mirror) {
        let is_coplanar = |mirror: &&mut Mirror| {
            mirror.normal.dot(&face.normal) > 0.999_99
                && (mirror.distance / face.distance - 1.0).abs() < 1e-3
        };
        match self.mirrors.iter_mut().find(is_coplanar) {
            Some(mirror) => mirror.solid_angle += face.solid_angle,
            // The limit keeps the search short among thousands of shiny cubes.
            None if face.solid_angle > MIN_SOLID_ANGLE / 4.0 => self.mirrors.push(face),
            None => {}
        }
    }
}

/// Each triangle that is shaded flat, and that is not culled as the eye sees it.
fn flat_faces(instance: &MeshInstance, eye: Vec3) -> impl Iterator<Item = Mirror> {
    let transform = instance.transform();
    let flips_winding = glm::mat4_to_mat3(&transform).determinant() < 0.0;
    let is_double_sided = instance.effect.render_state().cull == Cull::None;
    let is_flat = |[a, b, c]: &[&MeshVertex; 3]| a.normal == b.normal && a.normal == c.normal;
    instance.mesh.triangles().filter(is_flat).filter_map(move |corners| {
        let [a, b, c] = corners.map(|corner| (transform * corner.position.push(1.0)).xyz() - eye);
        let normal = (b - a).cross(&(c - a)).try_normalize(0.0)?;
        let distance = -normal.dot(&a);
        let is_front = (distance > 0.0) != flips_winding;
        (is_front || is_double_sided).then(|| Mirror {
            normal: normal * distance.signum(),
            distance: distance.abs(),
            solid_angle: solid_angle([a, b, c]),
        })
    })
}

/// The solid angle of a triangle as seen from the origin, by Van Oosterom and Strackee's formula.
fn solid_angle(corners: [Vec3; 3]) -> f32 {
    let [a, b, c] = corners.map(|corner| corner.normalize());
    2.0 * a.dot(&b.cross(&c)).abs().atan2(1.0 + a.dot(&b) + b.dot(&c) + c.dot(&a))
}
