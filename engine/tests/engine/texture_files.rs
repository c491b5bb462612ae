//! KTX2 and DDS files, which the tests write themselves from the formats' specifications.

use filbert::asset::TextureData;
use filbert::opengl::Feature;
use filbert::prelude::*;
use filbert::spec::TextureRegion;
use proptest::prelude::*;

use crate::support::*;

const VK_RGBA8_SRGB: u32 = 43;
const VK_RGBA16F: u32 = 97;
const VK_BC1_SRGB: u32 = 134;
const VK_BC5: u32 = 141;
const ZSTANDARD: u32 = 2;

const RED: u16 = 0xf800;
const GREEN: u16 = 0x07e0;
const BLUE: u16 = 0x001f;

/// A BC1 block whose first two rows are one colour, and whose last two are another.
fn bc1(first: u16, last: u16) -> Vec<u8> {
    [&first.to_le_bytes()[..], &last.to_le_bytes(), &[0, 0, 0x55, 0x55]].concat()
}

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Builds a KTX2 file. `size` is the width, height, depth, layers and faces.
fn ktx2(format: u32, size: [u32; 5], packing: u32, key: &str, levels: &[Vec<u8>]) -> Vec<u8> {
    let transfer = if [VK_RGBA8_SRGB, VK_BC1_SRGB].contains(&format) { 2 } else { 1 };
    let descriptor = words(&[28, 0, 24 << 16 | 2, transfer << 16 | 0x0101, 0, 0, 0]);
    let mut keys = [&words(&[key.len() as u32]), key.as_bytes()].concat();
    keys.resize(if key.is_empty() { 0 } else { keys.len().next_multiple_of(4) }, 0);
    let start = 80 + 24 * levels.len() as u32;

    let mut file = b"\xabKTX 20\xbb\r\n\x1a\n".to_vec();
    file.extend(words(&[&[format, 1], &size[..], &[levels.len() as u32, packing]].concat()));
    file.extend(words(&[start, 28, start + 28, keys.len() as u32, 0, 0, 0, 0]));
    let mut offset = start + 28 + keys.len() as u32;
    for length in levels.iter().map(|level| level.len() as u32) {
        file.extend(words(&[offset, 0, length, 0, length, 0]));
        offset += length;
    }
    [file, descriptor, keys, levels.concat()].concat()
}

/// Builds a DDS file. `pixel_format` is the flags, the FourCC code, the bit count and four masks.
/// `rest` follows the header.
fn dds(
    [width, height, levels]: [u32; 3],
    pixel_format: [u32; 7],
    caps: u32,
    rest: &[u8],
) -> Vec<u8> {
    let header =
        [&[124, 0x2_1007, height, width, 0, 0, levels][..], &[0; 11], &[32], &pixel_format];
    [b"DDS ", &words(&header.concat())[..], &words(&[0x1000, caps, 0, 0, 0]), rest].concat()
}

fn four_cc(name: &[u8; 4]) -> [u32; 7] {
    [4, u32::from_le_bytes(*name), 0, 0, 0, 0, 0]
}

fn load(bytes: &[u8]) -> Result<Image, AssetError> {
    Image::load(Folder::new().write("picture.bin", bytes))
}

/// Four files of one picture, red above blue with a green mipmap: in KTX2 both ways up, and in DDS
/// with both headers.
fn red_over_blue() -> [Vec<u8>; 4] {
    let levels = |first, last| [bc1(first, last), bc1(GREEN, GREEN)];
    let dx10 = [words(&[72, 3, 0, 1, 0]), levels(RED, BLUE).concat()].concat();
    [
        ktx2(VK_BC1_SRGB, [4, 4, 0, 0, 1], 0, "", &levels(RED, BLUE)),
        ktx2(VK_BC1_SRGB, [4, 4, 0, 0, 1], 0, "KTXorientation\0ru\0", &levels(BLUE, RED)),
        dds([4, 4, 2], four_cc(b"DXT1"), 0, &levels(RED, BLUE).concat()),
        dds([4, 4, 2], four_cc(b"DX10"), 0, &dx10),
    ]
}

#[test]
fn a_compressed_file_is_upright_with_its_own_mipmaps_as_pixels_and_as_a_texture() {
    let gl = Gl::new();
    for image in red_over_blue().map(|file| load(&file).unwrap()) {
        assert_eq!([image.pixel(0, 0), image.pixel(3, 3)], [[255, 0, 0, 255], [0, 0, 255, 255]]);
        let texture = Texture::from_image(&gl, &image).unwrap();
        let at = |lookup| gl.look_up(&texture, "sampler2D", lookup);
        assert_near(at("textureLod(u, vec2(0.5, 0.8), 0.0)"), [1.0, 0.0, 0.0, 1.0], 0.01);
        assert_near(at("textureLod(u, vec2(0.5), 9.0)"), [0.0, 1.0, 0.0, 1.0], 0.01);
    }
}

#[test]
fn sprites_and_materials_keep_blocks_compressed_and_look_the_same_without_the_format() {
    for lacks_format in [false, true] {
        let gl = Gl::new();
        if lacks_format {
            gl.lower_features(|features| features.remove(Feature::S3tc));
        }
        let target = gl.screen(12, 4);
        let mut renderer = SceneRenderer::new(&gl, RenderSettings::default()).unwrap();
        for file in red_over_blue() {
            let image = Handle::new(load(&file).unwrap().filter(Filter::Nearest));
            let mut material = unlit(Color::WHITE);
            material.base_color_map = Some(TextureMap::new(&image));
            let mut frame = plain_frame(Camera::orthographic([0.0; 2], 1.0));
            frame.submit(&Handle::new(Shape::Cube.mesh()), &material.effect(), Mat4::identity());
            let top = SubTexture::new(&image, Rect::new(0, 0, 4, 2));
            frame.sprites_mut().draw_quad(Quad::new([-1.0, 0.0], [1.0; 2]).texture(&image));
            frame.sprites_mut().draw_quad(Quad::new([1.0, 0.0], [1.0; 2]).sub_texture(&top));

            let calls = gl.calls(|| renderer.render(&frame, &target).unwrap());
            assert_eq!(sketch(&target), "############ ############ ........#### ........####");
            let uploads =
                calls.iter().filter(|call| call.contains("glCompressedTexSubImage")).count();
            assert_eq!(uploads, if gl.features().has(Feature::S3tc) { 4 } else { 0 });
        }
    }
}

#[test]
fn layers_and_faces_keep_their_order_and_a_cube_is_a_sky() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let faces = [RED, RED, GREEN, RED, RED, BLUE].map(|color| bc1(color, color));
    let with_mipmaps: Vec<u8> = faces.iter().flat_map(|face| face.repeat(2)).collect();
    for file in [
        ktx2(VK_BC1_SRGB, [4, 4, 0, 0, 6], 0, "", &[faces.concat()]),
        dds([4, 4, 2], four_cc(b"DXT1"), 0xfe00, &with_mipmaps),
    ] {
        let cube = Texture::from_image(&gl, &load(&file).unwrap()).unwrap();
        assert_near(
            gl.look_up(&cube, "samplerCube", "texture(u, vec3(0, 1, 0))"),
            [0.0, 1.0, 0.0, 1.0],
            0.01,
        );

        let mut frame = plain_frame(Camera::perspective([0.0; 3], [0.0, 0.0, -1.0]));
        frame.submit_sky(&Sky::new(Environment::load(folder.write("sky", file)).unwrap()));
        let target = gl.screen(3, 3);
        SceneRenderer::new(&gl, RenderSettings::default())
            .unwrap()
            .render(&frame, &target)
            .unwrap();
        assert_pixel(pixel(&target, 1, 1), [0, 0, 255, 255]);
    }
    for (size, sampler, z) in
        [([4, 4, 0, 6, 1], "sampler2DArray", 2.0), ([4, 4, 6, 0, 1], "sampler3D", 2.5 / 6.0)]
    {
        let data =
            TextureData::load(folder.write("a", ktx2(VK_BC1_SRGB, size, 0, "", &[faces.concat()])));
        let texture = Texture::from_data(&gl, &data.unwrap()).unwrap();
        let lookup = format!("texture(u, vec3(0.5, 0.5, {z:?}))");
        assert_near(gl.look_up(&texture, sampler, &lookup), [0.0, 1.0, 0.0, 1.0], 0.01);
    }
}

#[test]
fn plain_texels_are_unpacked_swizzled_and_inflated() {
    // A Zstandard frame of one run: four times 0x80.
    let run = vec![0x28, 0xb5, 0x2f, 0xfd, 0x20, 4, 4 << 3 | 0b011, 0, 0, 0x80];
    let one = [1, 1, 0, 0, 1];
    for (file, expected) in [
        (ktx2(VK_RGBA8_SRGB, one, ZSTANDARD, "", &[run]), [128; 4]),
        (ktx2(16, one, 0, "KTXswizzle\0rrrg\0", &[vec![7, 9]]), [7, 7, 7, 9]),
        (dds([1; 3], [0x40, 0, 24, 0xff_0000, 0xff00, 0xff, 0], 0, &[1, 2, 3]), [3, 2, 1, 255]),
        (dds([1; 3], [0x40, 0, 16, 0xf800, 0x7e0, 0x1f, 0], 0, &[0x10, 0xf8]), [255, 0, 132, 255]),
        (dds([1; 3], [0x2_0001, 0, 16, 0xff, 0, 0, 0xff00], 0, &[5, 6]), [5, 5, 5, 6]),
    ] {
        assert_eq!(load(&file).unwrap().pixel(0, 0), expected);
    }

    let light = [8.0, 0.5, 0.0, 1.0];
    let halves = light.map(|channel| filbert::half::f16::from_f32(channel).to_le_bytes()).concat();
    let (gl, image) = (Gl::new(), load(&ktx2(VK_RGBA16F, one, 0, "", &[halves])).unwrap());
    let texture = Texture::from_image(&gl, &image).unwrap();
    assert_eq!(texture.sample::<[f32; 4]>(TextureRegion::WHOLE).unwrap(), [light]);
    assert_eq!(image.pixel(0, 0), [255, 128, 0, 255]);
}

#[test]
fn a_normal_map_of_two_channels_lights_as_one_of_three() {
    let gl = Gl::new();
    let block = [[204, 0, 0, 0, 0, 0, 0, 0], [128, 0, 0, 0, 0, 0, 0, 0]].concat();
    let two = load(&ktx2(VK_BC5, [4, 4, 0, 0, 1], 0, "", &[block])).unwrap();
    let three = Image::from_rgba8(1, 1, vec![204, 128, 230, 255]).unwrap().linear();
    let [two, three] = [two, three].map(|image| {
        let mut material = Material::default();
        material.normal_map = Some(TextureMap::new(&Handle::new(image)));
        let mut frame = plain_frame(Camera::orthographic([0.0; 2], 0.5));
        frame.submit(&Handle::new(Shape::Cube.mesh()), &material.effect(), Mat4::identity());
        frame.submit_light(Light::directional(vec3(-1.0, 0.0, -1.0), 1.0));
        let target = gl.screen(1, 1);
        SceneRenderer::new(&gl, RenderSettings::default())
            .unwrap()
            .render(&frame, &target)
            .unwrap();
        pixel(&target, 0, 0)
    });
    assert!(three[0] > 100);
    assert_pixel(two, three);
}

#[test]
fn levels_past_the_drivers_size_are_left_out() {
    let gl = Gl::new();
    gl.lower_limits(|limits| limits.texture_size = 2);
    let texture = Texture::from_image(&gl, &load(&red_over_blue()[0]).unwrap()).unwrap();
    assert_eq!(texture.data(), [0, 255, 0, 255].repeat(4));
}

#[test]
fn a_file_that_cannot_be_used_says_why() {
    let block = [bc1(RED, RED)];
    let flat = |format, side, packing| ktx2(format, [side, side, 0, 0, 1], packing, "", &block);
    for (file, cause) in [
        (flat(VK_BC1_SRGB, 8, 0), "level 0 is not 32 bytes"),
        (flat(VK_BC1_SRGB, 1 << 30, 0), "1 GiB"),
        (flat(VK_BC1_SRGB, 4, ZSTANDARD), "Zstandard data is damaged"),
        (flat(0, 4, 1), "Basis Universal"),
        (flat(1_000_054_000, 4, 0), "VkFormat 1000054000"),
        (flat(101, 1, 0), "RG32UI"),
        (flat(VK_BC1_SRGB, 4, 0)[..90].to_vec(), "damaged KTX2"),
        (dds([4, 4, 2], four_cc(b"DXT1"), 0, &block[0]), "middle of mip level 1"),
        (dds([4, 4, 40], four_cc(b"DXT1"), 0, &block[0]), "40 mip levels"),
        (dds([4, 4, 1], four_cc(b"YUY2"), 0, &block[0]), "`YUY2`"),
        (dds([4, 4, 1], four_cc(b"DXT1"), 0x600, &block[0]), "fewer than six faces"),
    ] {
        assert_fails(load(&file), &["picture.bin", cause]);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_damaged_header_is_an_error_or_a_whole_picture(
        which in 0..5_usize,
        changes in proptest::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
    ) {
        let mut file = red_over_blue().get(which).cloned().unwrap_or_else(basis_red_over_blue);
        for (place, byte) in changes {
            *place.get_mut(&mut file) = byte;
        }
        if let Ok(image) = load(&file) {
            let [width, height] = image.size();
            prop_assert_eq!(image.pixels().len() as u32, 4 * width * height);
        }
    }
}

/// A Basis Universal file of red above blue. Each block is in UASTC's mode 8, which is one colour
/// and a hint of that colour for ETC.
fn basis_red_over_blue() -> Vec<u8> {
    let block =
        |rgba: u128, etc: u128| (0x17 | rgba << 5 | 1 << 37 | 2 << 41 | etc << 43).to_le_bytes();
    let blocks = [block(0xff00_00ff, 31), block(0xffff_0000, 31 << 10)].concat();
    let mut file = ktx2(0, [4, 8, 0, 0, 1], 0, "", &[]);
    let descriptor = words(&[
        44,
        0,
        40 << 16 | 2,
        2 << 16 | 1 << 8 | 166,
        0x0303,
        16,
        0,
        127 << 16,
        0,
        0,
        u32::MAX,
    ]);
    file.truncate(40);
    file.extend(words(&[1, 0, 104, 44, 0, 0, 0, 0, 0, 0, 160, 0, 32, 0, 32, 0]));
    [file, descriptor, vec![0; 12], blocks].concat()
}

#[test]
fn basis_universal_stays_compressed_in_a_format_that_the_driver_has() {
    let (gl, image) = (Gl::new(), load(&basis_red_over_blue()).unwrap());
    assert_eq!([image.pixel(0, 0), image.pixel(3, 7)], [[255, 0, 0, 255], [0, 0, 255, 255]]);
    let texture = Texture::from_data(&gl, &image.data().unwrap()).unwrap();
    let has = |format| Texture::new(&gl, TextureSpecification::compressed(4, 4, format)).is_ok();
    let best = {
        use filbert::spec::CompressedFormat::*;
        [Bc7Srgb, Astc4x4Srgb, Etc2RgbaSrgb, Bc3Srgb].into_iter().find(|format| has(*format))
    };
    assert_eq!(texture.specification().compressed, best);
    assert_near(
        gl.look_up(&texture, "sampler2D", "texelFetch(u, ivec2(1, 6), 0)"),
        [0.0, 0.0, 1.0, 1.0],
        0.06,
    );
}

#[test]
fn any_bytes_decode_in_every_format() {
    for &format in filbert::spec::CompressedFormat::ALL {
        let [width, height] = format.block_size().map(|side| 48 * side);
        let specification = TextureSpecification::compressed(width, height, format);
        let data = TextureData::new(specification, vec![noise(48 * 48 * format.bytes_per_block())]);
        match data.unwrap().decoded() {
            Ok(decoded) => assert_eq!(decoded.specification().format, format.decoded()),
            missing => assert_fails(missing, &["no decoder", format.name()]),
        }
    }
}

#[test]
#[ignore = "needs other people's files, in FILBERT_PUBLIC_TEXTURES"]
fn public_textures_load_as_their_makers_show_them() {
    let folder = std::path::PathBuf::from(std::env::var_os("FILBERT_PUBLIC_TEXTURES").unwrap());
    let gl = Gl::new();
    let mut loaded = 0;
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if !path.extension().is_some_and(|extension| extension == "ktx2" || extension == "dds") {
            continue;
        }
        let image = Image::load(&path).unwrap();
        Texture::from_data(&gl, &TextureData::load(&path).unwrap()).unwrap();
        if let Ok(expected) = Image::load(path.with_extension("expected.png")) {
            let channels = image.data().unwrap().specification().format.channel_count();
            let (found, expected) = (image.pixels(), expected.pixels());
            let pairs = found.iter().zip(expected.iter()).enumerate();
            let worst =
                pairs.filter(|(at, _)| at % 4 < channels).map(|(_, (a, b))| a.abs_diff(*b)).max();
            assert!(worst <= Some(2), "{} is {worst:?} levels off", path.display());
        }
        loaded += 1;
    }
    assert!(loaded >= 13);
}
