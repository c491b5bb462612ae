//! Textures: what is uploaded reads back unchanged, the right way up and in the right colour space.

use filbert::opengl::Feature;
use filbert::prelude::*;
use filbert::spec::TextureRegion;

use crate::support::*;

fn sample(gl: &Gl, image: &Image, lookup: &str) -> [f32; 4] {
    gl.look_up(&Texture::from_image(gl, image).unwrap(), "sampler2D", lookup)
}

fn bytes(width: u32, height: u32) -> TextureSpecification {
    TextureSpecification::new(width, height, TextureFormat::R8)
}

#[test]
fn an_images_top_row_is_at_v_1_and_its_colours_are_decoded_once() {
    let gl = Gl::new();
    let image = Image::from_fn(1, 2, |_, y| [Color::hex(0x808080), Color::BLUE][y as usize]);
    let top = "textureLod(u, vec2(0.5, 0.75), 0.0)";
    assert_near(sample(&gl, &image, top), [0.2158, 0.2158, 0.2158, 1.0], 0.005);
    assert_near(sample(&gl, &image.linear(), top), [0.502, 0.502, 0.502, 1.0], 0.005);
}

#[test]
fn the_last_mipmap_is_the_average() {
    let gl = Gl::new();
    let image =
        Image::from_fn(4, 4, |x, _| if x == 0 { Color::WHITE } else { Color::BLACK }).linear();
    assert_near(
        sample(&gl, &image, "textureLod(u, vec2(0.5), 2.0)"),
        [0.25, 0.25, 0.25, 1.0],
        0.01,
    );
}

#[test]
fn an_image_larger_than_the_driver_takes_is_scaled_down() {
    let gl = Gl::new();
    gl.lower_limits(|limits| limits.texture_size = 16);
    let texture = Texture::from_image(&gl, &Image::from_fn(100, 7, |_, _| Color::RED)).unwrap();
    assert_eq!((texture.specification().width, texture.specification().height), (16, 7));
    assert_eq!(texture.data(), [255, 0, 0, 255].repeat(16 * 7));
}

#[test]
fn a_rectangle_of_any_level_and_layer_is_written_and_read() {
    use TextureShape::*;
    let gl = Gl::new();
    // The second cannot be drawn to on OpenGL ES, so it is read another way.
    for format in [TextureFormat::R8, TextureFormat::R8Snorm] {
        for (shape, layer) in [(Flat, 0), (Array(3), 2), (Cube, 4), (Volume(4), 1)] {
            let specification = TextureSpecification::new(6, 6, format).shape(shape).levels(2);
            let texture = Texture::new(&gl, specification).unwrap();
            let at = |region: TextureRegion| region.level(1).layer(layer);
            texture.write(at(TextureRegion::WHOLE), &[9_u8; 9]).unwrap();
            texture.write(at(Rect::new(1, 0, 2, 2).into()), &[1_u8, 2, 3, 4]).unwrap();
            let whole = texture.read(at(TextureRegion::WHOLE)).unwrap();
            assert_eq!(whole, [9, 1, 2, 9, 3, 4, 9, 9, 9], "{format:?} {shape:?}");
            assert_eq!(texture.read(at(Rect::new(2, 1, 1, 2).into())).unwrap(), [4, 9]);

            assert_fails(texture.read(at(Rect::new(2, 0, 2, 1).into())), &["3x3"]);
            assert_fails(texture.read(TextureRegion::WHOLE.level(2)), &["level 2"]);
            assert_fails(texture.read(TextureRegion::WHOLE.layer(6)), &["layer 6"]);
        }
    }
}

#[test]
fn a_volume_is_filtered_between_its_layers_and_has_mipmaps() {
    let gl = Gl::new();
    let specification = bytes(1, 1).shape(TextureShape::Volume(2)).mipmaps(true);
    let texture = Texture::new(&gl, specification).unwrap();
    texture.set_data(&[0_u8, 200]).unwrap();
    let red = |lookup| [255.0 * gl.look_up(&texture, "sampler3D", lookup)[0]];
    assert_near(red("textureLod(u, vec3(0.5, 0.5, 0.375), 0.0)"), [50.0], 1.5);
    assert_near(red("textureLod(u, vec3(0.0), 1.0)"), [100.0], 1.5);
}

#[test]
fn the_three_filters_and_the_border_are_independent() {
    let gl = Gl::new();
    let red = |specification: TextureSpecification, u: f32, level: f32| {
        let texture = Texture::new(&gl, specification.levels(2)).unwrap();
        texture.set_data(&[0_u8, 200]).unwrap();
        texture.write(TextureRegion::WHOLE.level(1), &[40_u8]).unwrap();
        let lookup = format!("textureLod(u, vec2({u:?}, 0.5), {level:?})");
        [255.0 * gl.look_up(&texture, "sampler2D", &lookup)[0]]
    };
    let nearest_from_afar = bytes(2, 1).min_filter(Filter::Nearest);
    assert_near(red(nearest_from_afar.clone(), 0.625, 0.0), [150.0], 1.5);
    assert_near(red(nearest_from_afar, 0.625, 0.75), [80.0], 1.5);
    assert_near(red(bytes(2, 1).mip_filter(Filter::Nearest), 0.625, 0.75), [40.0], 1.5);

    let bordered = bytes(2, 1).filter(Filter::Nearest).border(Color::hex(0x600000));
    if gl.needing(Feature::BorderColor, Texture::new(&gl, bordered.clone())).is_some() {
        assert_near(red(bordered, 1.5, 0.0), [96.0], 0.5);
    }
}

#[test]
fn each_level_of_a_framebuffer_is_drawn_into() {
    let gl = Gl::new();
    let specification = FramebufferSpecification::new(8, 4, [TextureFormat::Rgba8]).levels(3);
    let target = Framebuffer::new(&gl, specification).unwrap();
    target.select_level(1).unwrap();
    assert_eq!(target.size(), [4, 2]);
    let shader = gl.fullscreen_shader("out vec4 o; void main() { o = vec4(0, 1, 0, 1); }");
    gl.fill(RenderCommand::new(&target), &shader).unwrap();
    let texture = target.color_attachment(0).unwrap();
    let green = |level| {
        gl.look_up(texture, "sampler2D", &format!("textureLod(u, vec2(0.9), {level}.0)"))[1]
    };
    assert_eq!([0, 1, 2].map(green), [0.0, 1.0, 0.0]);
    assert_fails(target.select_level(3), &["level 3"]);
}

#[test]
fn a_pyramid_is_built_by_sampling_one_level_while_drawing_the_next() {
    let gl = Gl::new();
    let write = |value: &str| {
        gl.fullscreen_shader(&format!(
            "uniform sampler2D u; out float o;
             float at(int x, int y) {{ return texelFetch(u, 2 * ivec2(gl_FragCoord.xy) + ivec2(x, y), 0).r; }}
             void main() {{ gl_FragDepth = o = {value}; }}"
        ))
    };
    let ramp = write("(floor(gl_FragCoord.x) + 4.0 * floor(gl_FragCoord.y)) / 16.0");
    let largest = write("max(max(at(0, 0), at(1, 0)), max(at(0, 1), at(1, 1)))");
    let state = RenderState::OVERWRITE.depth_write(true);

    for (format, attachment) in
        [(TextureFormat::R32F, Attachment::Color(0)), (TextureFormat::Depth32F, Attachment::Depth)]
    {
        let specification = FramebufferSpecification::new(4, 4, [format]).levels(3);
        let pyramid = Framebuffer::new(&gl, specification).unwrap();
        let texture = pyramid.texture(attachment).unwrap();
        let draw = |shader| RenderCommand::new(&pyramid).state(state).draw_fullscreen(shader);
        let sixteenths = || -> Vec<f32> {
            let values: Vec<f32> = pyramid.read_attachment(attachment).unwrap();
            values.iter().map(|value| value * 16.0).collect()
        };
        draw(&ramp).unwrap();
        for (level, expected) in [(1, &[13.0, 15.0, 5.0, 7.0][..]), (2, &[15.0])] {
            pyramid.select_level(level).unwrap();
            largest.set_texture_level("u", texture, level - 1).unwrap();
            draw(&largest).unwrap();
            assert_eq!(sixteenths(), expected, "{format:?}");
        }

        // The next user sees every level again.
        let first_texel = |level| {
            16.0 * gl.look_up(texture, "sampler2D", &format!("texelFetch(u, ivec2(0), {level})"))[0]
        };
        assert_eq!([0, 1, 2].map(first_texel), [0.0, 5.0, 15.0], "{format:?}");

        // A level can be made from a smaller one too.
        pyramid.select_level(0).unwrap();
        let enlarge = write("texture(u, vec2(0.5)).r");
        enlarge.set_texture_level("u", texture, 2).unwrap();
        RenderCommand::new(&pyramid).state(state).draw_fullscreen(&enlarge).unwrap();
        assert_eq!(sixteenths(), [15.0; 16], "{format:?}");

        largest.set_texture_level("u", texture, 0).unwrap();
        assert_fails(draw(&largest), &["`u`", "that it is drawing to"]);
        largest.set_texture_level("u", texture, 1).unwrap();
        largest.set_texture("u", texture).unwrap();
        assert_fails(draw(&largest), &["`u`", "that it is drawing to"]);
        assert_fails(largest.set_texture_level("u", texture, 3), &["level 3"]);
    }
}

#[test]
fn two_samplers_cannot_see_different_levels_of_one_texture() {
    let gl = Gl::new();
    let (texture, target) = (Texture::new(&gl, bytes(2, 2).levels(2)).unwrap(), gl.screen(1, 1));
    let shader = gl.fullscreen_shader(
        "uniform sampler2D a, b; out vec4 o;
         void main() { o = texture(a, vec2(0)) + texture(b, vec2(0)); }",
    );
    shader.set_texture_level("a", &texture, 1).unwrap();
    shader.set_texture("b", &texture).unwrap();
    assert_fails(RenderCommand::new(&target).draw_fullscreen(&shader), &["level 1", "`a`", "`b`"]);
    shader.set_texture_level("b", &texture, 1).unwrap();
    RenderCommand::new(&target).draw_fullscreen(&shader).unwrap();
}
