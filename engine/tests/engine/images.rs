//! Image files in the forms that people have them.

use filbert::prelude::*;
use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, Rgb};

use crate::support::*;

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn each_format_loads_upright_at_an_odd_size_under_a_wrong_extension() {
    let folder = Folder::new();
    let is_top = |y| y < 16;
    let color = ImageBuffer::from_fn(5, 33, |_, y| Rgb([if is_top(y) { 188_u8 } else { 0 }; 3]));
    let files = [
        encoded(color.clone(), ImageFormat::Png),
        encoded(color.clone(), ImageFormat::Jpeg),
        encoded(color.clone(), ImageFormat::Tga),
        encoded(color, ImageFormat::Bmp),
        encoded(
            ImageBuffer::from_fn(5, 33, |_, y| Luma([u8::from(is_top(y)) * 188])),
            ImageFormat::Png,
        ),
        encoded(
            ImageBuffer::from_fn(5, 33, |_, y| Luma([u16::from(is_top(y)) * 188 * 257])),
            ImageFormat::Png,
        ),
        encoded(
            ImageBuffer::from_fn(5, 33, |_, y| Rgb([f32::from(is_top(y)) * 0.5; 3])),
            ImageFormat::Hdr,
        ),
    ];
    for bytes in files {
        let image = Image::load(folder.write("picture.gif", &bytes)).unwrap();
        assert_eq!(image.size(), [5, 33]);
        assert_pixel(image.pixel(4, 0), [188, 188, 188, 255]);
        assert_pixel(image.pixel(4, 32), [0, 0, 0, 255]);
        assert_fails(Image::load(folder.write("cut.png", &bytes[..20])), &["cut.png"]);
    }
}

#[test]
fn a_palette_png_keeps_its_transparency() {
    let image = Image::load(data("palette.png")).unwrap();
    assert_eq!(*image.pixels(), [[255, 0, 0, 255], [0, 0, 255, 0]].concat());
}

#[test]
fn a_header_that_claims_too_much_is_refused_before_decoding() {
    let folder = Folder::new();
    for (width, height) in [(40_000_u16, 1_u16), (20_000, 20_000)] {
        let tga = [&[0, 0, 2][..], &[0; 9], &width.to_le_bytes(), &height.to_le_bytes(), &[24, 0]]
            .concat();
        assert_fails(
            Image::load(folder.write("huge.tga", tga)),
            &[&format!("{width}x{height}"), "32,768"],
        );
    }
}

#[test]
fn an_hdr_sky_keeps_light_above_white_and_has_its_top_row_up() {
    assert_sky_loads(ImageFormat::Hdr);
}

#[cfg(feature = "decoders")]
#[test]
fn an_exr_sky_keeps_light_above_white_and_has_its_top_row_up() {
    assert_sky_loads(ImageFormat::OpenExr);
}

fn assert_sky_loads(format: ImageFormat) {
    let (gl, folder) = (Gl::new(), Folder::new());
    let panorama = ImageBuffer::from_fn(16, 8, |_, y| Rgb([if y < 4 { 8.0_f32 } else { 0.25 }; 3]));
    let sky = Sky::new(
        Environment::load(folder.write(
            format!("sky.{}", format.extensions_str()[0]).as_str(),
            encoded(panorama, format),
        ))
        .unwrap(),
    );
    let (target, mut frame) = (gl.screen(9, 9), plain_frame(Camera::default()));
    frame.submit_sky(&sky);
    let mut renderer = SceneRenderer::new(&gl, RenderSettings::default()).unwrap();
    renderer.render(&frame, &target).unwrap();
    let (light, attachment) = renderer.target(SceneTarget::Light).unwrap();
    assert_near(
        [0, 8].map(|y| light.read_pixel::<f32>(attachment, 4, y).unwrap()),
        [8.0, 0.25],
        0.01,
    );
}
