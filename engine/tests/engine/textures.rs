//! Textures: what goes up comes back, the right way up and in the right colour space.

use filbert::prelude::*;

use crate::support::*;

fn sample(gl: &Gl, image: &Image, lookup: &str) -> [f32; 4] {
    let (target, texture) =
        (gl.target(1, 1, &[TextureFormat::Rgba32F]), Texture::from_image(gl, image).unwrap());
    let shader = gl.fullscreen_shader(&format!(
        "uniform sampler2D u; out vec4 o; void main() {{ o = {lookup}; }}"
    ));
    shader.set_texture("u", &texture).unwrap();
    gl.fill(RenderCommand::new(&target), &shader).unwrap();
    target.read_pixel(0, 0, 0).unwrap()
}

#[test]
fn five_by_five_texels_of_every_colour_format_come_back_unchanged() {
    let gl = Gl::new();
    for &format in TextureFormat::ALL.iter().filter(|format| format.kind() != FormatKind::Depth) {
        let texture = Texture::new(&gl, TextureSpecification::new(5, 5, format)).unwrap();
        // These bytes make no NaN and no denormal in any float format.
        let bytes: Vec<u8> =
            (0..25 * format.bytes_per_pixel()).map(|n| 0x11 + (n % 7 + n % 3 * 16) as u8).collect();
        texture.set_data(&bytes).unwrap();
        assert_eq!(texture.data(), bytes, "{format:?}");
        assert_fails(texture.set_data(&bytes[1..]), &["5x5", "were given"]);
    }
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
