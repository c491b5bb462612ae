//! The texture shapes that need a feature. Where a driver lacks one, the error names it.

use filbert::TextureFormat::*;
use filbert::opengl::Feature;
use filbert::prelude::*;
use filbert::spec::TextureRegion;

use crate::support::*;

fn bytes(width: u32, height: u32, shape: TextureShape) -> TextureSpecification {
    TextureSpecification::new(width, height, R8).shape(shape)
}

/// A shader that shows a lookup in `uniform sampler u`, in the newest GLSL that the driver has.
fn lookup_shader(gl: &Gl, sampler: &str, lookup: &str) -> Result<Shader, GlError> {
    gl.try_shader(&format!(
        "#version 450 core\n#type vertex\n#include \"fullscreen.glsl\"\n#type fragment
        uniform {sampler} u; out vec4 o; void main() {{ o = vec4({lookup}); }}"
    ))
}

/// The red of that lookup.
fn red(gl: &Gl, texture: &Texture, sampler: &str, lookup: &str) -> f32 {
    let (target, shader) = (gl.target(1, 1, &[R32F]), lookup_shader(gl, sampler, lookup).unwrap());
    shader.set_texture("u", texture).unwrap();
    RenderCommand::new(&target).draw_fullscreen(&shader).unwrap();
    target.read_pixel(0, 0, 0).unwrap()
}

#[test]
fn each_shape_is_written_read_sampled_and_drawn_to() {
    use TextureShape::*;
    // The texels count up in fours from 0. The last column is the byte that the lookup finds.
    let rows = [
        (Texture1D, [4, 1], "sampler1D", "texture(u, 0.5)", 6.0),
        (Texture1DArray(3), [4, 1], "sampler1DArray", "texture(u, vec2(0.375, 2))", 36.0),
        (Rectangle, [3, 2], "sampler2DRect", "texture(u, vec2(2.5, 0.5))", 20.0),
        (Buffer, [5, 1], "samplerBuffer", "texelFetch(u, 3)", 12.0),
        // The top right texel of the second cube's +z face, which is layer 10.
        (CubeArray(2), [2, 2], "samplerCubeArray", "texture(u, vec4(0.5, 0.5, 1, 1))", 164.0),
    ];
    for (shape, [width, height], sampler, lookup, expected) in rows {
        let (gl, feature) = (Gl::new(), shape.needed_feature().unwrap());
        let specification = bytes(width, height, shape);
        gl.needing(feature, lookup_shader(&gl, sampler, lookup));
        let Some(texture) = gl.needing(feature, Texture::new(&gl, specification.clone())) else {
            continue;
        };

        let texels: Vec<u8> = (0..width * height * shape.layers()).map(|n| 4 * n as u8).collect();
        texture.set_data(&texels).unwrap();
        assert_eq!(texture.data(), texels, "{shape:?}");
        assert_near([255.0 * red(&gl, &texture, sampler, lookup)], [expected], 0.6);

        let last_layer = shape.layers() - 1;
        let second_texel = TextureRegion::from(Rect::new(1, 0, 1, 1)).layer(last_layer);
        texture.write(second_texel, &[255_u8]).unwrap();
        let mut layer = texels[(width * height * last_layer) as usize..].to_vec();
        layer[1] = 255;
        let sampled = texture.sample::<[u8; 4]>(TextureRegion::WHOLE.layer(last_layer)).unwrap();
        assert_eq!(sampled.iter().map(|texel| texel[0]).collect::<Vec<_>>(), layer, "{shape:?}");

        let target = Framebuffer::new(
            &gl,
            FramebufferSpecification::new(width, height, [R8, Depth32F]).shape(shape),
        );
        if shape == Buffer {
            assert_fails(target, &["Buffer", "attachment"]);
        } else {
            let target = target.unwrap();
            target.select_layer(last_layer).unwrap();
            let white = gl.fullscreen_shader("out vec4 o; void main() { o = vec4(1); }");
            RenderCommand::new(&target).draw_fullscreen(&white).unwrap();
            let mut drawn = vec![0; texels.len() - layer.len()];
            drawn.resize(texels.len(), 255);
            assert_eq!(target.color_attachment(0).unwrap().data(), drawn, "{shape:?}");
        }

        gl.lower_features(|features| features.remove(feature));
        assert!(gl.needing(feature, Texture::new(&gl, specification)).is_none());
        assert!(gl.needing(feature, lookup_shader(&gl, sampler, lookup)).is_none());
    }
}

#[test]
fn rows_and_cube_arrays_have_mipmaps() {
    use TextureShape::*;
    let gl = Gl::new();
    for (shape, height, sampler, place) in [
        (Texture1D, 1, "sampler1D", "0.5"),
        (Texture1DArray(2), 1, "sampler1DArray", "vec2(0.5, 0)"),
        (CubeArray(1), 2, "samplerCubeArray", "vec4(1, 0, 0, 0)"),
    ] {
        let generated = Texture::new(&gl, bytes(2, height, shape).mipmaps(true));
        let Some(generated) = gl.needing(shape.needed_feature().unwrap(), generated) else {
            continue;
        };
        generated.set_data(&[0_u8, 200].repeat((height * shape.layers()) as usize)).unwrap();
        let own = Texture::new(&gl, bytes(2, height, shape).levels(2)).unwrap();
        for layer in 0..shape.layers() {
            own.write(TextureRegion::WHOLE.level(1).layer(layer), &[70_u8]).unwrap();
        }
        let lookup = format!("textureLod(u, {place}, 1.0)");
        let found = [generated, own].map(|texture| 255.0 * red(&gl, &texture, sampler, &lookup));
        assert_near(found, [100.0, 70.0], 1.5);
    }
}

#[test]
fn a_shape_refuses_what_gl_forbids_it() {
    use TextureShape::*;
    let gl = Gl::new();
    let blocks = TextureSpecification::compressed(4, 4, filbert::spec::CompressedFormat::Bc4);
    for (specification, message) in [
        (bytes(2, 2, Texture1D), "height other than 1"),
        (bytes(2, 2, Buffer), "height other than 1"),
        (bytes(2, 2, Rectangle).mipmaps(true), "mipmaps"),
        (bytes(2, 2, Rectangle).wrap(Wrap::Repeat), "repeat"),
        (blocks.shape(Rectangle), "compressed"),
        (bytes(2, 2, Multisample(1)).levels(2), "mipmaps"),
        (bytes(2, 2, Multisample(3)), "`samples` is 3"),
        (bytes(2, 4, CubeArray(1)), "square"),
        (bytes(2, 2, CubeArray(u32::MAX)), "number of layers"),
        (TextureSpecification::new(2, 1, Depth16).shape(Buffer), "DEPTH_COMPONENT16"),
    ] {
        if gl.features().has(specification.shape.needed_feature().unwrap()) {
            assert_fails(Texture::new(&gl, specification), &[message]);
        }
    }
}

#[test]
fn a_buffer_texture_follows_the_vertex_buffer_that_it_was_made_from() {
    let gl = Gl::new();
    let buffer = VertexBuffer::new(&gl, &[[1, 2], [3, -4_i32]]).unwrap();
    let Some(texture) = gl.needing(Feature::BufferTextures, Texture::from_buffer(&buffer, Rg32I))
    else {
        return;
    };
    let second_green = || red(&gl, &texture, "isamplerBuffer", "texelFetch(u, 1).g");
    assert_eq!(second_green(), -4.0);
    buffer.write(12, &[9]).unwrap();
    assert_eq!(second_green(), 9.0);

    buffer.set_data(&[5, 6]).unwrap();
    assert_eq!(texture.read(Rect::new(0, 0, 1, 1)).unwrap(), [5, 0, 0, 0, 6, 0, 0, 0]);
    assert_fails(texture.read(TextureRegion::WHOLE), &["outside the 1x1"]);
}

#[test]
fn a_shader_fetches_each_sample_of_a_multisampled_attachment() {
    let gl = Gl::new();
    let samples = Framebuffer::max_samples(&gl, &[Rgba8, Depth32F], 4).unwrap();
    let plain = FramebufferSpecification::new(1, 1, [Rgba8, Depth32F]).samples(samples);
    let target = Framebuffer::new(&gl, plain.clone().multisample_textures());
    let Some(target) = gl.needing(Feature::MultisampleTextures, target) else { return };

    // A rectangle over the left half of the pixel, at a depth of 0.5.
    let white = gl.shader(
        "#type vertex
        layout(location = 0) in vec2 a_Position;
        void main() { gl_Position = vec4(a_Position, 0, 1); }
        #type fragment
        out vec4 o; void main() { o = vec4(1); }",
    );
    let right = if samples > 1 { 0.0 } else { 1.0 };
    let half = gl.points(&[[-1.0, -1.0], [right, -1.0], [-1.0, 1.0], [right, 1.0]]);
    let command = RenderCommand::new(&target).state(RenderState::OPAQUE);
    command.primitive(Primitive::TriangleStrip).draw(&white, &half).unwrap();

    let sorted_samples = |attachment: Attachment| {
        let texture = target.multisample_texture(attachment).unwrap();
        let fetch =
            |index| red(&gl, texture, "sampler2DMS", &format!("texelFetch(u, ivec2(0), {index})"));
        let mut values: Vec<f32> = (0..samples).map(fetch).collect();
        assert_eq!(texture.sample::<f32>(TextureRegion::WHOLE).unwrap(), values[..1]);
        values.sort_by(f32::total_cmp);
        values
    };
    let (colors, depths) = (sorted_samples(0.into()), sorted_samples(Attachment::Depth));
    let resolved: f32 = target.read_pixel(0, 0, 0).unwrap();
    if samples == 4 {
        assert_eq!([colors, depths], [[0.0, 0.0, 1.0, 1.0], [0.5, 0.5, 1.0, 1.0]]);
        assert_near([resolved], [0.5], 0.01);
    } else {
        assert_eq!((colors, depths, resolved), (vec![1.0], vec![0.5], 1.0));
    }

    let texture = target.multisample_texture(0).unwrap();
    assert_eq!(texture.read(TextureRegion::WHOLE).unwrap().len(), 4);
    assert_fails(texture.set_data(&[0_u8; 4]), &["Multisample", "only drawn to"]);
    let reader = lookup_shader(&gl, "sampler2DMS", "texelFetch(u, ivec2(0), 0)").unwrap();
    reader.set_texture("u", texture).unwrap();
    assert_fails(command.draw_fullscreen(&reader), &["that it is drawing to"]);
    assert_fails(
        reader.set_texture("u", target.color_attachment(0).unwrap()),
        &["sampler2DMS", "Flat"],
    );
    assert_fails(
        Framebuffer::new(&gl, plain).unwrap().multisample_texture(0),
        &["`multisample_textures`"],
    );
}
