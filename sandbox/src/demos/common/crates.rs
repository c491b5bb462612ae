//! The scene of the course's 3D steps: three crates on a floor.

use filbert::prelude::*;

use super::shapes::{checkerboard, upload, wood};

/// A name, a place, a turn and a size. An entity's id is its place in this list.
const ENTITIES: [(&str, [f32; 3], f32, [f32; 3]); 4] = [
    ("Floor", [0.0, -0.1, 0.0], 0.0, [6.0, 0.2, 6.0]),
    ("Small crate", [1.1, 0.4, 1.0], 0.9, [0.8; 3]),
    ("Big crate", [-0.3, 0.7, -0.2], 0.0, [1.4; 3]),
    ("Top crate", [-0.3, 1.75, -0.2], 0.3, [0.7; 3]),
];

pub struct Crates {
    cube: VertexArray,
    floor: Texture,
    wood: Texture,
    pub camera: EditorCamera,
}

impl Crates {
    pub fn new(context: &Context) -> Result<Self> {
        Ok(Self {
            cube: upload(context, &Shape::Cube.mesh())?,
            floor: Texture::from_image(context, &checkerboard(6))?,
            wood: Texture::from_image(context, &wood()?)?,
            camera: EditorCamera::new([2.59, 3.21, 4.741], [0.0, 0.6, 0.0]),
        })
    }

    /// The steps' camera, which has a field of view of 45 degrees.
    pub fn camera(&self) -> Camera {
        let projection =
            Projection::Perspective { fov_y: 45_f32.to_radians(), near: 0.1, far: 100.0 };
        Camera::new(self.camera.camera().transform, projection)
    }

    pub fn name(id: i32) -> Option<&'static str> {
        Some(ENTITIES.get(usize::try_from(id).ok()?)?.0)
    }

    /// One draw call for each entity.
    pub fn draw(
        &self,
        command: RenderCommand,
        shader: &Shader,
        view_projection: Mat4,
    ) -> Result<()> {
        shader.set_uniform("u_ViewProjection", view_projection)?;
        for (id, (_, place, turn, size)) in (0_i32..).zip(ENTITIES) {
            let transform = Transform::at(place).rotation([0.0, turn, 0.0]).scale(size);
            shader.set_uniform("u_Transform", transform.matrix())?;
            if shader.has_sampler("u_Texture") {
                shader.set_texture("u_Texture", if id == 0 { &self.floor } else { &self.wood })?;
            }
            if shader.has_uniform("u_Color") {
                shader.set_uniform("u_Color", Vec4::repeat(1.0))?;
            }
            if shader.has_uniform("u_EntityID") {
                shader.set_uniform("u_EntityID", id)?;
            }
            command.draw(shader, &self.cube)?;
        }
        Ok(())
    }

    /// Sets the uniforms of `shaders/course/lit.glsl`, for a sun in this direction.
    pub fn light(&self, shader: &Shader, to_light: Vec3) -> Result<()> {
        shader.set_uniform("u_ToLight", to_light)?;
        shader.set_uniform("u_Ambient", 0.15)?;
        shader.set_uniform("u_Shininess", 32.0)?;
        shader.set_uniform("u_CameraPosition", self.camera().position())?;
        Ok(shader.set_uniform("u_SelectedID", NO_ENTITY)?)
    }
}

/// The view-projection of a sun that sees all within `radius` of the origin.
pub fn sun_view_projection(to_light: Vec3, radius: f32) -> Mat4 {
    let mut sun = Camera::perspective(to_light * radius, [0.0; 3]);
    sun.projection =
        Projection::Orthographic { height: 2.0 * radius, near: 0.0, far: 2.0 * radius };
    sun.view_projection(1.0)
}

/// The direction towards a sun that has turned so far from +z and risen so high, both in degrees.
pub fn to_sun(turn: f32, height: f32) -> Vec3 {
    let ((sin, cos), height) = (turn.to_radians().sin_cos(), height.to_radians());
    vec3(sin * height.cos(), height.sin(), cos * height.cos())
}
