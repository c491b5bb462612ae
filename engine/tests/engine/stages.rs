//! The other shader stages, and what they write to. Where a driver lacks one, the error names it.

use filbert::ShaderDataType::Float2;
use filbert::opengl::{
    AtomicCounterBuffer, Feature, IndirectBuffer, IndirectDraw, Query, QueryKind, StorageBuffer,
};
use filbert::prelude::*;

use crate::support::*;

const VERTEX: &str = "#type vertex
layout(location = 0) in vec2 a_Position;
void main() { gl_Position = vec4(a_Position, 0, 1); }\n";
const FRAGMENT: &str = "#type fragment\nout vec4 o; void main() { o = vec4(1); }\n";

#[test]
fn a_geometry_stage_makes_a_square_of_a_point() {
    let gl = Gl::new();
    let geometry = "#type geometry
        layout(points) in;
        layout(triangle_strip, max_vertices = 4) out;
        void main() {
            for (int i = 0; i < 4; i++) {
                gl_Position = gl_in[0].gl_Position + vec4(i & 1, i >> 1, 0, 0);
                EmitVertex();
            }
        }\n";
    let shader = gl.try_shader(&[VERTEX, geometry, FRAGMENT].concat());
    let Some(shader) = gl.needing(Feature::Geometry, shader) else { return };
    let (target, point) = (gl.screen(4, 4), gl.points(&[[-0.5, 0.0]]));
    let command = RenderCommand::new(&target);
    let query = Query::new(&gl, QueryKind::PrimitivesGenerated).unwrap();
    query.measure(|| command.primitive(Primitive::Points).draw(&shader, &point).unwrap()).unwrap();
    assert_eq!(sketch(&target), ".##. .##. .... ....");
    // softpipe counts primitives only while it captures them.
    assert!(query.wait() == Some(2) || gl.renderer().contains("softpipe"));
    assert_fails(command.draw(&shader, &point), &["test.glsl", "takes Points", "Triangles"]);
}

#[test]
fn transform_feedback_steps_particles_between_two_buffers() {
    let gl = Gl::new();
    let shader = gl.shader(
        "#capture v_Position\n#type vertex
        layout(location = 0) in vec2 a_Position;
        out vec2 v_Position;
        void main() { v_Position = a_Position * 2.0 + vec2(1, 0); }",
    );
    let buffers = [[[1.0_f32, 2.0], [3.0, 4.0]], [[0.0; 2]; 2]].map(|points| {
        let mut buffer = VertexBuffer::new(&gl, &points).unwrap();
        buffer.set_layout([(Float2, "a_Position")]);
        let mut array = VertexArray::new(&gl).unwrap();
        array.add_vertex_buffer(&buffer).unwrap();
        (buffer, array)
    });
    let target = gl.screen(1, 1);
    let command = RenderCommand::new(&target).primitive(Primitive::Points);
    let query = Query::new(&gl, QueryKind::PrimitivesCaptured).unwrap();
    for (from, to) in [(0, 1), (1, 0)] {
        let step = || command.capture(&buffers[to].0).draw(&shader, &buffers[from].1).unwrap();
        query.measure(step).unwrap();
    }
    assert_eq!(buffers[0].0.read::<[f32; 2]>().unwrap(), [[7.0, 8.0], [15.0, 16.0]]);
    assert_eq!((query.wait(), &sketch(&target)[..]), (Some(2), "."));

    let (buffer, array) = &buffers[0];
    assert_fails(command.capture(buffer).draw(&shader, array), &["same buffer"]);
    assert_fails(
        command.capture(buffer).draw(&shader, &gl.points(&[[0.0; 2]; 3])),
        &["3 vertices", "room for 2"],
    );
    assert_fails(command.draw(&shader, array), &["no fragment stage"]);
    // Rasterizing is on again afterwards.
    gl.fill(RenderCommand::new(&target), &gl.fullscreen_shader(&FRAGMENT[15..])).unwrap();
    assert_eq!(sketch(&target), "#");
}

#[test]
fn tessellation_cuts_a_patch_into_triangles() {
    let gl = Gl::new();
    let stages = "#type tess_control
        layout(vertices = 1) out;
        void main() {
            gl_out[gl_InvocationID].gl_Position = gl_in[0].gl_Position;
            for (int i = 0; i < 4; i++) gl_TessLevelOuter[i] = 3.0;
            gl_TessLevelInner[0] = gl_TessLevelInner[1] = 3.0;
        }
        #type tess_evaluation
        layout(quads) in;
        void main() { gl_Position = gl_in[0].gl_Position + vec4(gl_TessCoord.xy, 0, 0); }\n";
    let shader = gl.try_shader(&[VERTEX, stages, FRAGMENT].concat());
    let Some(shader) = gl.needing(Feature::Tessellation, shader) else { return };
    let (target, patch) = (gl.screen(2, 2), gl.points(&[[-1.0, 0.0]]));
    let query = Query::new(&gl, QueryKind::PrimitivesGenerated).unwrap();
    query
        .measure(|| RenderCommand::new(&target).patches(1).draw(&shader, &patch).unwrap())
        .unwrap();
    assert_eq!((&sketch(&target)[..], query.wait()), ("#. ..", Some(18)));
    assert_fails(RenderCommand::new(&target).draw(&shader, &patch), &["`patches`"]);
}

#[test]
fn a_compute_shader_fills_a_storage_buffer_and_an_image() {
    let gl = Gl::new();
    let shader = gl.try_shader(
        "#type compute
        layout(local_size_x = 2) in;
        layout(std430, binding = 0) buffer Numbers { int numbers[]; };
        layout(r32i, binding = 0) uniform iimage2D u_Image;
        void main() {
            ivec2 at = ivec2(gl_GlobalInvocationID.xy);
            numbers[at.x] *= numbers.length();
            imageStore(u_Image, at, imageLoad(u_Image, at) + numbers[at.x]);
        }",
    );
    let Some(shader) = gl.needing(Feature::Compute, shader) else { return };
    let numbers = StorageBuffer::new(&gl, &[1, 2, 3, 4]).unwrap();
    let image = Texture::new(&gl, TextureSpecification::new(4, 1, TextureFormat::R32I)).unwrap();
    image.set_data(&[100; 4]).unwrap();
    shader.set_storage_buffer("Numbers", &numbers).unwrap();
    assert_fails(shader.dispatch([2, 1, 1]), &["`u_Image`", "never set"]);
    shader.set_image("u_Image", &image, 0).unwrap();
    shader.dispatch([2, 1, 1]).unwrap();
    assert_eq!(numbers.read::<i32>().unwrap(), [4, 8, 12, 16]);
    assert_eq!(image.data(), filbert::bytemuck::cast_slice::<i32, u8>(&[104, 108, 112, 116]));

    assert_fails(shader.dispatch([u32::MAX, 1, 1]), &["work groups", "limit"]);
    assert_fails(gl.fill(RenderCommand::new(&gl.screen(1, 1)), &shader), &["`dispatch`"]);
}

#[test]
fn indirect_draws_take_their_counts_from_a_buffer_that_a_shader_may_write() {
    let gl = Gl::new();
    let draws = IndirectBuffer::new(&gl, &[IndirectDraw::new(0..1, 1), IndirectDraw::new(3..4, 1)]);
    let Some(draws) = gl.needing(Feature::IndirectDraws, draws) else { return };
    let (target, shader) = (gl.screen(4, 1), gl.shader(&[VERTEX, FRAGMENT].concat()));
    let points = gl.points(&[-0.75, -0.25, 0.25, 0.75].map(|x| [x, 0.0]));
    let draw = || {
        RenderCommand::new(&target)
            .primitive(Primitive::Points)
            .draw_indirect(&shader, &points, &draws)
    };
    draw().unwrap();
    assert_eq!(sketch(&target), "#..#");

    let chooser = gl.try_shader(
        "#type compute
        layout(local_size_x = 1) in;
        layout(std430, binding = 0) buffer Draws { uint words[]; };
        void main() { words[0] = 2u; }",
    );
    if let Some(chooser) = gl.needing(Feature::Compute, chooser) {
        chooser.set_storage_buffer("Draws", &draws).unwrap();
        chooser.dispatch([1; 3]).and_then(|()| draw()).unwrap();
        assert_eq!(sketch(&target), "##.#");
    }
    draws.set_data(&[IndirectDraw::new(2..9, 1)]).unwrap();
    assert_fails(draw(), &["vertices 2..9", "only 4"]);
}

#[test]
fn doubles_keep_what_floats_would_lose() {
    let gl = Gl::new();
    if !gl.features().has(Feature::Doubles) {
        let shader = gl.shader(&[VERTEX, FRAGMENT].concat());
        return assert_fails(shader.set_doubles("u", &[1.0]), &["doubles", "OpenGL 4.0"]);
    }
    let shader = gl.shader(
        "#version 400 core\n#type vertex\n#include \"fullscreen.glsl\"\n#type fragment
        uniform dvec2 u[2]; out vec4 o; void main() { o = vec4(u[1].y - u[0].x); }",
    );
    shader.set_doubles("u", &[1e12, 0.0, 0.0, 1e12 + 0.2]).unwrap();
    let target = gl.screen(1, 1);
    gl.fill(RenderCommand::new(&target), &shader).unwrap();
    assert_pixel(pixel(&target, 0, 0), [51; 4]);
    assert_fails(shader.set_uniform("u", [1.0, 2.0]), &["dvec2", "set_doubles"]);
}

#[test]
fn an_images_layout_and_shape_must_match_its_texture() {
    use TextureFormat::*;
    let gl = Gl::new();
    let shader = gl.try_shader(
        "#type compute
        layout(local_size_x = 1) in;
        layout(rgba8, binding = 0) writeonly uniform image2D u_Image;
        void main() { imageStore(u_Image, ivec2(0), vec4(1)); }",
    );
    let Some(shader) = gl.needing(Feature::Compute, shader) else { return };
    let set = |format, shape| {
        let texture = Texture::new(&gl, TextureSpecification::new(1, 1, format).shape(shape));
        shader.set_image("u_Image", &texture.unwrap(), 0)
    };
    set(Rgba8, TextureShape::Flat).unwrap();
    // This format is as large as the declared one, so GL itself would take it.
    assert_fails(set(R32F, TextureShape::Flat), &["`u_Image`", "layout(rgba8)", "R32F"]);
    assert_fails(set(Rgba8, TextureShape::Array(2)), &["`u_Image`", "image2D", "Array(2)"]);
}

#[test]
fn a_compute_shader_stores_to_a_buffer_texture() {
    let gl = Gl::new();
    let shader = gl.try_shader(
        "#type compute
        layout(local_size_x = 2) in;
        layout(r32ui, binding = 0) writeonly uniform uimageBuffer u_Image;
        void main() { imageStore(u_Image, int(gl_LocalInvocationIndex), uvec4(7)); }",
    );
    let Some(shader) = gl.needing(Feature::Compute, shader) else { return };
    let buffer = StorageBuffer::new(&gl, &[1_u32; 3]).unwrap();
    let texture = Texture::from_buffer(&buffer, TextureFormat::R32UI).unwrap();
    shader.set_image("u_Image", &texture, 0).unwrap();
    shader.dispatch([1; 3]).unwrap();
    assert_eq!(buffer.read::<u32>().unwrap(), [7, 7, 1]);
}

#[test]
fn atomic_counters_count_fragments() {
    let gl = Gl::new();
    let shader = gl.try_shader(
        "#version 420 core\n#type vertex\n#include \"fullscreen.glsl\"\n#type fragment
        layout(binding = 1, offset = 0) uniform atomic_uint u_All;
        layout(binding = 1, offset = 8) uniform atomic_uint u_Left;
        out vec4 o;
        void main() {
            atomicCounterIncrement(u_All);
            if (gl_FragCoord.x < 1.0) atomicCounterIncrement(u_Left);
            o = vec4(1);
        }",
    );
    let counters = gl.needing(Feature::AtomicCounters, AtomicCounterBuffer::new(&gl, &[100, 5, 0]));
    let (Some(shader), Some(counters)) = (gl.needing(Feature::AtomicCounters, shader), counters)
    else {
        return;
    };
    let target = gl.screen(4, 3);
    let draw = || RenderCommand::new(&target).draw_fullscreen(&shader);
    assert_fails(draw(), &["never set"]);
    shader.set_atomic_counters("u_Left", &counters).unwrap();
    draw().unwrap();
    assert_eq!(counters.read().unwrap(), [112, 5, 3]);
    counters.set_data(&[0; 2]).unwrap();
    assert_fails(draw(), &["needs 12 bytes", "has 8"]);
}

#[test]
fn an_indirect_dispatch_takes_its_counts_from_a_buffer_that_a_shader_may_write() {
    let gl = Gl::new();
    let shader = gl.try_shader(
        "#type compute
        layout(local_size_x = 1) in;
        layout(binding = 0) uniform atomic_uint u_Groups;
        void main() { atomicCounterIncrement(u_Groups); }",
    );
    let Some(shader) = gl.needing(Feature::Compute, shader) else { return };
    let given = StorageBuffer::new(&gl, &[u32::MAX, 2, 3, 1]).unwrap();
    let [first, second] =
        [[0, 2, 1], [0; 3]].map(|values| AtomicCounterBuffer::new(&gl, &values).unwrap());

    shader.set_atomic_counters("u_Groups", &first).unwrap();
    shader.dispatch_indirect(&given, 4).unwrap();
    shader.set_atomic_counters("u_Groups", &second).unwrap();
    shader.dispatch_indirect(&first, 0).unwrap();
    assert_eq!([first.read().unwrap(), second.read().unwrap()], [[6, 2, 1], [12, 0, 0]]);

    assert_fails(shader.dispatch_indirect(&given, 0), &["work groups", "limit"]);
    for offset in [2, 8, usize::MAX - 3] {
        assert_fails(
            shader.dispatch_indirect(&given, offset),
            &[&format!("offset is {offset}"), "16 bytes"],
        );
    }
    gl.lower_features(|features| features.remove(Feature::IndirectDispatch));
    assert_fails(shader.dispatch_indirect(&given, 4), &["indirect dispatches", "OpenGL 4.3"]);
}
