//! Buffer layouts, vertex arrays, and the checks that keep a draw inside its buffers.

use filbert::ShaderDataType::*;
use filbert::bytemuck::bytes_of;
use filbert::half::f16;
use filbert::prelude::*;

use crate::support::*;

const COLORED: &str = "
#type vertex
layout(location = 0) in vec2 a_Position;
layout(location = 1) in vec4 a_Color;
out vec4 v_Color;
void main() { v_Color = a_Color; gl_Position = vec4(a_Position, 0, 1); }
#type fragment
in vec4 v_Color;
out vec4 o_Color;
void main() { o_Color = v_Color; }";

/// A triangle that covers the whole viewport.
const FULL_SCREEN: [[f32; 2]; 3] = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];

fn buffer<T: filbert::bytemuck::Pod>(
    gl: &Gl,
    data: &[T],
    layout: impl Into<BufferLayout>,
) -> VertexBuffer {
    let mut buffer = VertexBuffer::new(gl, data).unwrap();
    buffer.set_layout(layout);
    buffer
}

fn array(gl: &Gl, buffers: &[&VertexBuffer]) -> VertexArray {
    let mut array = VertexArray::new(gl).unwrap();
    buffers.iter().for_each(|buffer| array.add_vertex_buffer(buffer).unwrap());
    array
}

#[test]
fn the_episodes_layout_becomes_three_attribute_pointers() {
    let gl = Gl::new();
    let layout = [(Float3, "a_Position"), (Float4, "a_Color"), (Float3, "a_Normal")];
    let vertices = buffer(&gl, &[0.0_f32; 10], layout);
    let mut calls = gl.calls(|| drop(array(&gl, &[&vertices])));
    calls.retain(|call| call.starts_with("glVertexAttribPointer"));
    let expected = [
        "glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 40, 0)  // a_Position",
        "glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, 40, 12)  // a_Color",
        "glVertexAttribPointer(2, 3, GL_FLOAT, GL_FALSE, 40, 28)  // a_Normal",
    ];
    assert_eq!(calls, expected);
}

/// A new `ShaderDataType` is covered without being named here.
#[test]
fn every_data_type_reaches_the_shader_per_vertex_and_per_instance() {
    let gl = Gl::new();
    let target = gl.target(1, 1, &[TextureFormat::Rgba32F]);
    let positions = buffer(&gl, &FULL_SCREEN, [(Float2, "a_Position")]);
    for (&data_type, normalized) in
        ShaderDataType::ALL.iter().flat_map(|data_type| [(data_type, false), (data_type, true)])
    {
        let (scalar, rows, columns) = data_type.shape();
        // The next test covers the scalars that this one cannot encode.
        let is_plain = scalar.is_integer() && !scalar.is_packed()
            || matches!(scalar, Scalar::F32 | Scalar::F16);
        if !is_plain || normalized && (scalar.is_float() || scalar.size() == 4) {
            continue;
        }
        let sign = if scalar.is_signed() { -1 } else { 1 };
        let numbers: Vec<i32> = (1..=rows * columns).map(|n| sign * 5 * n as i32).collect();
        let encode = |&n: &i32| match scalar {
            Scalar::F32 => bytes_of(&(n as f32)).to_vec(),
            Scalar::F16 => bytes_of(&f16::from_f32(n as f32)).to_vec(),
            _ => n.to_le_bytes()[..scalar.size() as usize].to_vec(),
        };
        let bytes: Vec<u8> = numbers.iter().flat_map(encode).collect();
        assert_eq!(bytes.len() as u32, data_type.size());

        // The shader shows the last column, which GL fills up from (0, 0, 0, 1).
        let (declared, shown) = match (columns, scalar.is_float() || normalized, scalar.is_signed())
        {
            (1, true, _) => ("vec4".into(), "a_Value".into()),
            (1, false, true) => ("ivec4".into(), "a_Value".into()),
            (1, false, false) => ("uvec4".into(), "a_Value".into()),
            _ => (format!("mat{columns}x4"), format!("a_Value[{}]", columns - 1)),
        };
        let text = COLORED.replace("vec4 a_Color", &format!("{declared} a_Value"));
        let shader = gl.shader(&text.replace("= a_Color", &format!("= vec4({shown})")));
        let full = 2_f32.powi(8 * scalar.size() as i32 - i32::from(scalar.is_signed())) - 1.0;
        let mut expected = [0.0, 0.0, 0.0, 1.0];
        for (part, number) in expected.iter_mut().zip(&numbers[(rows * (columns - 1)) as usize..]) {
            *part = *number as f32 / if normalized { full } else { 1.0 };
        }

        let element = BufferElement::new(data_type, "a_Value");
        let layout = BufferLayout::from([if normalized { element.normalize() } else { element }]);
        for (layout, copies) in [(layout.clone(), 3), (layout.per_instance(), 1)] {
            target.clear();
            let values = buffer(&gl, &bytes.repeat(copies), layout);
            RenderCommand::new(&target).draw(&shader, &array(&gl, &[&positions, &values])).unwrap();
            // GL 3.3 and 4.2 normalize signed numbers half a step apart.
            let within = if normalized { 1.0 / full } else { 1e-4 };
            assert_near(target.read_pixel::<[f32; 4]>(0, 0, 0).unwrap(), expected, within);
        }
    }
}

/// A new `Scalar` is covered without being named here. The driver is the judge of its row.
#[test]
fn every_scalar_reaches_the_shader_as_its_row_decodes_it() {
    let gl = Gl::new();
    let target = gl.target(1, 1, &[TextureFormat::Rgba32F]);
    let (positions, shader) =
        (buffer(&gl, &FULL_SCREEN, [(Float2, "a_Position")]), gl.shader(COLORED));
    for &scalar in Scalar::ALL {
        let is_vector =
            |data_type: &&ShaderDataType| matches!(data_type.shape(), (own, _, 1) if own == scalar);
        let data_type =
            *ShaderDataType::ALL.iter().rfind(is_vector).expect("no vector has this scalar");
        // In every encoding these bytes are ordinary numbers, and they differ.
        let bytes: Vec<u8> =
            (0..data_type.size()).map(|index| [0x41, 0x3d, 0xb9][index as usize % 3]).collect();
        let layout = [BufferElement::new(data_type, "a_Color").normalize()];

        let mut array = array(&gl, &[&positions]);
        if let Err(error) = array.add_vertex_buffer(&buffer(&gl, &bytes.repeat(3), layout)) {
            assert!(gl.version().es || gl.version().number < [4, 4], "{error}");
            assert_fails(Err::<(), _>(error), &["`a_Color`", scalar.name(), "it needs OpenGL"]);
            continue;
        }
        RenderCommand::new(&target).draw(&shader, &array).unwrap();
        let found: [f32; 4] = target.read_pixel(0, 0, 0).unwrap();
        let decoded = scalar.decode(&bytes, true);
        assert_eq!(decoded.len() as u32, data_type.component_count());
        for (found, decoded) in found.into_iter().zip(decoded) {
            // GL 3.3 and 4.2 normalize signed numbers half a step apart. Mesa divides fixed point by
            // 65535 and not 65536.
            let within = if scalar.is_integer() { 0.005 } else { 1e-4 * decoded.abs() };
            assert!(
                (f64::from(found) - decoded).abs() <= within,
                "{scalar:?}: {found} is not {decoded}"
            );
        }
    }
}

#[test]
fn four_numbers_in_32_bits_reach_the_shader() {
    use filbert::spec::{Int2101010, UInt2101010};
    let gl = Gl::new();
    let (target, shader) = (gl.target(1, 1, &[TextureFormat::Rgba32F]), gl.shader(COLORED));
    let (signed, unsigned) = ([-0.5, 0.25, 1.0, -1.0], [0.5, 0.25, 1.0, 1.0 / 3.0]);
    for (data_type, bits, expected) in [
        (ShaderDataType::Int2101010, Int2101010::from_normalized(signed).0, signed),
        (ShaderDataType::UInt2101010, UInt2101010::from_normalized(unsigned).0, unsigned),
    ] {
        let colors =
            buffer(&gl, &[bits; 3], [BufferElement::new(data_type, "a_Color").normalize()]);
        let array = array(&gl, &[&buffer(&gl, &FULL_SCREEN, [(Float2, "a_Position")]), &colors]);
        RenderCommand::new(&target).draw(&shader, &array).unwrap();
        let [x, y, z, w] = target.read_pixel::<[f32; 4]>(0, 0, 0).unwrap();
        assert_near([x, y, z], [expected[0], expected[1], expected[2]], 0.003);
        // GL 3.3 normalizes a two-bit -1 to a third.
        assert!((w - expected[3]).abs() < 0.003 || w == -1.0 / 3.0, "{w}");
    }
}

#[test]
fn a_part_of_each_kind_of_buffer_is_written_and_read_back() {
    let gl = Gl::new();
    let vertices = VertexBuffer::new(&gl, &[1.0_f32, 2.0, 3.0]).unwrap();
    vertices.write(4, &[9.0_f32]).unwrap();
    assert_eq!(vertices.read::<f32>().unwrap(), [1.0, 9.0, 3.0]);
    assert_fails(vertices.read::<[f32; 2]>(), &["12 bytes", "[f32; 2]"]);

    let indices = IndexBuffer::new(&gl, &[0_u16, 1, 2]).unwrap();
    indices.write(1, &[7_u16]).unwrap();
    indices.write(2, &[70_000_u32]).unwrap();
    assert_eq!(
        (indices.read().unwrap(), indices.largest_index()),
        (vec![0, 7, 70_000], Some(70_000))
    );

    let block = UniformBuffer::new(&gl, &[0_u32; 4]).unwrap();
    block.write(8, &[5_u32]).unwrap();
    assert_eq!(block.read::<u32>().unwrap(), [0, 0, 5, 0]);
}

#[test]
fn a_vertex_struct_gives_the_offsets_of_its_fields() {
    vertex! {
        struct Packed {
            position: Vec3 => "a_Position",
            color: [u8; 4] => "a_Color".normalize(),
            transform: glm::Mat4 => "a_Transform",
        }
    }
    let layout = Packed::layout();
    let found: Vec<_> = layout
        .iter()
        .map(|element| (element.data_type(), element.offset(), element.normalized()))
        .collect();
    assert_eq!(found, [(Float3, 0, false), (UByte4, 12, true), (ShaderDataType::Mat4, 16, false)]);
    assert_eq!(layout.stride() as usize, size_of::<Packed>());
}

#[test]
fn a_layout_is_checked_against_the_shader_and_can_be_derived_from_it() {
    let gl = Gl::new();
    let shader = gl.shader(COLORED);
    let check = |layout: &[(ShaderDataType, &str)]| {
        shader.check_layout(&BufferLayout::new(layout.to_vec()))
    };

    let exact = BufferLayout::from([(Float2, "a_Position"), (Float4, "a_Color")]);
    assert_eq!(shader.derive_layout().unwrap(), exact);
    check(&[(Float2, "a_Position"), (Float3, "a_Color")]).unwrap();
    assert_fails(
        check(&[(Float2, "a_Position"), (Float4, "a_Tint")]),
        &["test.glsl", "`a_Color`", "a_Tint"],
    );
    assert_fails(
        check(&[(Float2, "a_Position"), (Int4, "a_Color")]),
        &["as vec4", "Int4", "offset 8"],
    );
    assert_fails(
        check(&[(Float4, "a_Color"), (Float2, "a_Position")]),
        &["location 0", "puts it at 1"],
    );
}

#[test]
fn a_draw_is_checked_against_the_present_lengths_of_its_buffers() {
    let gl = Gl::new();
    let (target, shader) = (gl.screen(1, 1), gl.shader(COLORED));
    let positions = buffer(&gl, &FULL_SCREEN, [(Float2, "a_Position")]);
    let colors = [Color::RED.to_array(), Color::GREEN.to_array()];
    let colors = buffer(&gl, &colors, BufferLayout::from([(Float4, "a_Color")]).per_instance());
    let (mut array, indices) =
        (array(&gl, &[&positions, &colors]), IndexBuffer::new(&gl, &[0_u16, 1, 2]).unwrap());
    array.set_index_buffer(&indices).unwrap();
    let command = RenderCommand::new(&target);

    command.draw_instanced(&shader, &array, 1..2).unwrap();
    assert_eq!(pixel(&target, 0, 0), [0, 255, 0, 255]);
    assert_fails(command.draw_instanced(&shader, &array, 0..3), &["instances 0..3", "only 2"]);
    assert_fails(command.draw_range(&shader, &array, 1..4, 0..1), &["indices 1..4", "only 3"]);
    indices.set_data(&[0_u32, 1, 70_000]).unwrap();
    assert_fails(command.draw(&shader, &array), &["index 70000", "only 3"]);
    indices.set_data(&[0_u32, 1, 2]).unwrap();
    positions.set_data(&FULL_SCREEN[..2]).unwrap();
    assert_fails(command.draw(&shader, &array), &["index 2", "only 2"]);

    assert_fails(positions.write(12, &[0.0_f32; 2]), &["8 bytes at offset 12", "16-byte"]);
    assert_fails(positions.set_data(&[0.0_f32; 3]), &["12 bytes", "stride of 8"]);
    assert_eq!(pixel(&target, 0, 0), [0, 255, 0, 255]);
}

#[test]
fn a_new_index_buffer_leaves_the_bound_vertex_array_alone() {
    let gl = Gl::new();
    let (target, shader) = (gl.screen(1, 1), gl.shader(COLORED));
    let positions = buffer(&gl, &FULL_SCREEN, [(Float2, "a_Position")]);
    let mut array =
        array(&gl, &[&positions, &buffer(&gl, &[[1.0_f32; 4]; 3], [(Float4, "a_Color")])]);
    array.set_index_buffer(&IndexBuffer::new(&gl, &[0_u16, 1, 2]).unwrap()).unwrap();

    let _empty_triangle = IndexBuffer::new(&gl, &[0_u16; 3]).unwrap();
    let draw = || RenderCommand::new(&target).draw(&shader, &array).unwrap();
    draw();
    assert_eq!(
        gl.calls(draw),
        ["glDrawElementsInstanced(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, 0, 1)"]
    );
    assert_eq!(pixel(&target, 0, 0), [255; 4]);
}

#[test]
fn two_contexts_take_turns_and_refuse_each_others_objects() {
    let (first, second) = (Gl::new(), Gl::new());
    let (red, blue) = (first.screen(1, 1), second.screen(1, 1));
    RenderCommand::new(&red).clear(Color::RED).unwrap();
    RenderCommand::new(&blue).clear(Color::BLUE).unwrap();
    assert_eq!([pixel(&red, 0, 0), pixel(&blue, 0, 0)], [[255, 0, 0, 255], [0, 0, 255, 255]]);
    assert_fails(
        second.fill(RenderCommand::new(&blue), &first.shader(COLORED)),
        &["another context"],
    );
}

#[test]
fn a_draw_of_some_indices_needs_only_their_vertices() {
    let gl = Gl::new();
    let (target, mut array) = (gl.screen(1, 1), gl.points(&[[0.0; 2]; 4]));
    let indices = IndexBuffer::new(&gl, &[0_u16, 1, 2, 2, 3, 0, 4, 5, 6, 6, 7, 4]).unwrap();
    array.set_index_buffer(&indices).unwrap();
    let shader = gl.fullscreen_shader("out vec4 o; void main() { o = vec4(1.0); }");
    let draw = |count| RenderCommand::new(&target).draw_range(&shader, &array, 0..count, 0..1);
    draw(6).unwrap();
    assert_fails(draw(9), &["index 6", "only 4"]);
    indices.write(1, &[5_u16]).unwrap();
    assert_fails(draw(6), &["index 5"]);
}

#[test]
fn an_unaligned_layout_is_our_own_error_where_the_driver_would_refuse_it() {
    let gl = Gl::new();
    gl.lower_limits(|limits| limits.unaligned_attributes = false);
    let (byte, float) = ((ShaderDataType::UByte, "a_Kind"), (ShaderDataType::Float, "a_Size"));
    for (layout, offset) in [([byte, float], "offset of 1"), ([float, byte], "offset of 0")] {
        let added =
            VertexArray::new(&gl).unwrap().add_vertex_buffer(&buffer(&gl, &[0_u8; 15], layout));
        assert_fails(added, &["a_Size", offset, "stride of 5", "multiples of 4"]);
    }
}
