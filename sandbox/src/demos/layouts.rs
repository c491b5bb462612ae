//! One hexagon, stored in four ways. The shader cannot tell them apart.

use std::f32::consts::TAU;

use filbert::ShaderDataType::{Float2, Float3, Float4};
use filbert::half::f16;
use filbert::prelude::*;

use super::common::{BACKGROUND, Captions};
use super::{Demo, Slider};

vertex! {
    struct PlainVertex {
        position: Vec2 => "a_Position",
        color: [f32; 4] => "a_Color",
    }
}

vertex! {
    struct PackedVertex {
        position: [f16; 2] => "a_Position",
        color: [u8; 4] => "a_Color".normalize(),
    }
}

const CAPTIONS: [&str; 4] = [
    "Interleaved\nFloat2, Float4\n24 bytes",
    "Split\nFloat2 | Float4\n8 + 16 bytes",
    "Packed\nHalf2, UByte4\n8 bytes",
    "Instanced\nFloat3 for each\n12 bytes a copy",
];

pub struct Layouts {
    /// Each with its shader and its number of instances.
    columns: [(VertexArray, Shader, u32); 4],
    captions: Captions,
    sliders: [Slider; 1],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Layouts> {
    let around = |corner: u16| {
        vec2((TAU * f32::from(corner) / 6.0).cos(), (TAU * f32::from(corner) / 6.0).sin())
    };
    let rim =
        (0..6).map(|corner| (around(corner), Color::hsv(f32::from(corner) / 6.0, 0.75, 0.95)));
    let corners: Vec<(Vec2, Color)> = rim.chain([(Vec2::zeros(), Color::WHITE)]).collect();
    let indices: Vec<u16> = (0..6).flat_map(|corner| [6, corner, (corner + 1) % 6]).collect();
    let indices = IndexBuffer::new(context, &indices)?;

    // Interleaved: all of one vertex, then all of the next.
    let plain =
        corners.iter().map(|&(position, color)| PlainVertex { position, color: color.to_array() });
    let interleaved = VertexBuffer::from_vertices(context, &plain.collect::<Vec<_>>())?;

    // Split: a buffer for each attribute.
    let (positions, colors): (Vec<_>, Vec<_>) =
        corners.iter().map(|(at, color)| (*at, color.to_array())).unzip();
    let (mut positions, mut colors) =
        (VertexBuffer::new(context, &positions)?, VertexBuffer::new(context, &colors)?);
    positions.set_layout([(Float2, "a_Position")]);
    colors.set_layout([(Float4, "a_Color")]);

    // Packed: smaller numbers, which GL turns into floats on the way in.
    let packed = corners.iter().map(|(at, color)| PackedVertex {
        position: [at.x, at.y].map(f16::from_f32),
        color: color.to_rgba8(),
    });
    let packed = VertexBuffer::from_vertices(context, &packed.collect::<Vec<_>>())?;

    // Instanced: a second buffer that moves on once for each copy.
    let places: Vec<Vec3> = corners.iter().map(|(at, _)| (at * 0.68).push(0.31)).collect();
    let mut places = VertexBuffer::new(context, &places)?;
    places.set_layout(BufferLayout::from([(Float3, "a_Place")]).per_instance());

    let source = ShaderSource::load("filbert:/shaders/demos/layouts.glsl")?;
    let column = |buffers: &[&VertexBuffer], source: &ShaderSource, instances| -> Result<_> {
        let mut vertex_array = VertexArray::new(context)?;
        buffers.iter().try_for_each(|buffer| vertex_array.add_vertex_buffer(buffer))?;
        vertex_array.set_index_buffer(&indices)?;
        Ok((vertex_array, Shader::new(context, source)?, instances))
    };
    let columns = [
        column(&[&interleaved], &source, 1)?,
        column(&[&positions, &colors], &source, 1)?,
        column(&[&packed], &source, 1)?,
        column(
            &[&interleaved, &places],
            &source.clone().define("INSTANCED"),
            places.vertex_count(),
        )?,
    ];
    Ok(Layouts {
        columns,
        sliders: [Slider::whole("instances", 7, 0..=7)],
        captions: Captions::new(context),
    })
}

impl Layer for Layouts {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let command = RenderCommand::new(tick.target);
        command.clear(BACKGROUND)?;

        let middles = [0.14, 0.38, 0.62, 0.86];
        let radius = 0.2_f32.min(0.45 / tick.target.aspect_ratio());
        let size = glm::scaling(&vec3(radius, radius * tick.target.aspect_ratio(), 1.0));
        for ((vertex_array, shader, instances), x) in self.columns.iter().zip(middles) {
            let place = glm::translation(&vec3(2.0 * x - 1.0, 0.2, 0.0));
            shader.set_uniform("u_Transform", glm::rotate_z(&(place * size), 0.3 * tick.time))?;
            let instances = if *instances > 1 { self.sliders[0].count() } else { 1 };
            command.draw_instanced(shader, vertex_array, 0..instances)?;
        }
        self.captions.draw(tick.target, middles.map(|x| [x, 0.72]).into_iter().zip(CAPTIONS))
    }
}

impl Demo for Layouts {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
