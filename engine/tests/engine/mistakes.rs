//! Mistakes that GL silently accepts. The engine reports each one, and only once.

use filbert::ShaderDataType::Float2;
use filbert::prelude::*;

use crate::support::*;

#[track_caller]
fn assert_warns_once(mut work: impl FnMut(), parts: &[&str]) {
    let heard = warnings(|| (0..2).for_each(|_| work()));
    assert!(heard.len() == 1 && parts.iter().all(|part| heard[0].contains(part)), "{heard:?}");
}

#[test]
fn a_misspelt_uniform_is_told_from_an_unused_one() {
    let gl = Gl::new();
    let shader = gl.fullscreen_shader(
        "uniform float u_Color, u_Spare; out vec4 o; void main() { o = vec4(u_Color); }",
    );
    assert_eq!(warnings(|| shader.set_uniform("u_Spare", 1.0).unwrap()), [""; 0]);
    assert_warns_once(
        || shader.set_uniform("u_Colour", 1.0).unwrap(),
        &["`u_Colour`", "`u_Color`"],
    );
}

#[test]
fn a_misspelt_effect_parameter_is_named_and_our_own_effects_say_nothing() {
    let gl = Gl::new();
    let (target, cube) = (gl.screen(4, 4), Handle::new(Shape::Cube.mesh()));
    let mut renderer = SceneRenderer::new(&gl, RenderSettings::default()).unwrap();
    let image = Handle::new(Image::placeholder());
    let mut material = Material::default();
    material.base_color_map = Some(TextureMap::new(&image));
    material.normal_map = material.base_color_map.clone();

    let mut frame = plain_frame(Camera::perspective([0.0, 0.0, 3.0], [0.0; 3]));
    frame.submit(&cube, &material.effect(), Mat4::identity());
    frame.submit_light(Light::directional(-Vec3::y(), 1.0));
    frame.submit_post_effect(&Handle::new(
        Effect::new("filbert:/shaders/bloom.glsl").texture("u_Source", &image),
    ));
    assert_eq!(warnings(|| renderer.render(&frame, &target).unwrap()), [""; 0]);

    let effect = Effect::clone(&Material::default().effect()).parameter("u_Metalic", 1.0);
    frame.submit(&cube, &Handle::new(effect), Mat4::identity());
    let heard = warnings(|| renderer.render(&frame, &target).unwrap());
    assert!(
        !heard.is_empty() && heard.iter().all(|warning| warning.contains("`u_Metallic`?")),
        "{heard:?}"
    );
}

#[test]
fn an_empty_vertex_array_and_a_cell_outside_its_sheet_are_named() {
    let gl = Gl::new();
    let (target, empty) = (gl.screen(1, 1), VertexArray::new(&gl).unwrap());
    let shader = gl.fullscreen_shader("out vec4 o; void main() { o = vec4(1); }");
    assert_warns_once(|| RenderCommand::new(&target).draw(&shader, &empty).unwrap(), &["empty"]);

    let sheet = Handle::new(Image::placeholder());
    assert_eq!(warnings(|| drop(SubTexture::cell(&sheet, [1, 1], [4, 4]))), [""; 0]);
    assert_warns_once(|| drop(SubTexture::cell(&sheet, [2, 0], [4, 4])), &["(8, 0)", "[8, 8]"]);
}

#[test]
fn a_forgotten_per_instance_names_its_buffer() {
    let gl = Gl::new();
    let mut offsets = VertexBuffer::new(&gl, &[[0.0_f32; 2]; 2]).unwrap();
    offsets.set_layout([(Float2, "a_Offset")]);
    let mut array = gl.points(&[[0.0; 2]; 3]);
    array.add_vertex_buffer(&offsets).unwrap();
    array.set_index_buffer(&IndexBuffer::new(&gl, &[0_u16, 1, 2]).unwrap()).unwrap();
    let shader = gl.fullscreen_shader("out vec4 o; void main() { o = vec4(1); }");
    let drawn = RenderCommand::new(&gl.screen(1, 1)).draw_instanced(&shader, &array, 0..2);
    assert_fails(drawn, &["`a_Offset`", "per_instance()"]);
}

#[test]
fn a_type_that_cannot_be_supplied_is_named() {
    let gl = Gl::new();
    let shader = gl.try_shader(
        "#type vertex\n#include \"fullscreen.glsl\"\n#type fragment
        uniform sampler2DMSArray u_Layers; out vec4 o;
        void main() { o = texelFetch(u_Layers, ivec3(0), 0); }",
    );
    // On OpenGL ES the compiler itself refuses that declaration.
    assert_fails(
        shader,
        &["sampler2DMSArray", if gl.version().es { "fragment" } else { "u_Layers" }],
    );
}

#[test]
fn main_prints_our_message_and_takes_an_io_error() {
    let read = || -> Result<String> { Ok(std::fs::read_to_string("no such file")?) };
    let error = read().unwrap_err();
    assert_eq!(format!("{error:?}"), error.to_string());
    let error = Error::from(Image::load("gone.png").unwrap_err());
    assert!(format!("{error:?}").starts_with("gone.png: cannot be read"));
}
