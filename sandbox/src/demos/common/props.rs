//! A few shapes on a floor, for the demos that draw with the backend alone.

use filbert::prelude::*;

use super::shapes::upload;

/// A name, a shape, a colour, a place and a size.
const PROPS: [(&str, Shape, u32, [f32; 3], f32); 6] = [
    ("Floor", Shape::Plane, 0xb4b0aa, [0.0, 0.0, 0.0], 7.0),
    ("Cube", Shape::Cube, 0xe65a46, [-1.7, 0.6, 0.6], 1.2),
    ("Sphere", Shape::Sphere, 0x5a8cf0, [0.4, 0.7, 1.5], 1.4),
    ("Cone", Shape::Cone, 0xf0c850, [2.0, 0.8, -0.2], 1.6),
    ("Cylinder", Shape::Cylinder, 0x5ac878, [-0.4, 0.55, -1.5], 1.1),
    ("Torus", Shape::Torus, 0xb478dc, [-0.4, 1.9, -1.2], 1.7),
];

pub struct Props(Vec<VertexArray>);

impl Props {
    pub fn new(context: &Context) -> Result<Self> {
        PROPS
            .iter()
            .map(|(_, shape, ..)| upload(context, &shape.mesh()))
            .collect::<Result<_>>()
            .map(Self)
    }

    /// Near and far are close about the props, so that even raw depth shows them well.
    pub fn camera(time: f32) -> Camera {
        let (sin, cos) = (0.4 + 0.2 * time).sin_cos();
        let mut camera = Camera::perspective([8.6 * sin, 5.0, 8.6 * cos], [0.0, 0.75, 0.0]);
        camera.projection = Projection::Perspective { fov_y: 0.65, near: 5.0, far: 16.0 };
        camera
    }

    pub fn name(id: i32) -> Option<String> {
        Some(PROPS.get(usize::try_from(id).ok()?)?.0.into())
    }

    /// One draw call each.
    pub fn draw(
        &self,
        command: RenderCommand,
        shader: &Shader,
        view_projection: Mat4,
    ) -> Result<()> {
        self.draw_some(command, shader, view_projection, |_| true)
    }

    /// Those whose shapes are `chosen`.
    pub fn draw_some(
        &self,
        command: RenderCommand,
        shader: &Shader,
        view_projection: Mat4,
        chosen: impl Fn(Shape) -> bool,
    ) -> Result<()> {
        shader.set_uniform("u_ViewProjection", view_projection)?;
        for (id, &(_, shape, color, place, size)) in PROPS.iter().enumerate() {
            if !chosen(shape) {
                continue;
            }
            let tilt = if shape == Shape::Torus { 0.7 } else { 0.0 };
            let transform = Transform::at(place).rotation([tilt, 0.0, 0.0]).scale([size; 3]);
            shader.set_uniform("u_Transform", transform.matrix())?;
            if shader.has_uniform("u_Color") {
                shader.set_uniform("u_Color", Color::hex(color).to_linear())?;
            }
            if shader.has_uniform("u_EntityID") {
                shader.set_uniform("u_EntityID", id as i32)?;
            }
            command.draw(shader, &self.0[id])?;
        }
        Ok(())
    }
}
