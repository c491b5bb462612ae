//! `Image::write` and `Texture::show_as` on arrays, cube maps and volumes, and on the images that
//! a material keeps in an array texture.

use filbert::asset::TextureData;
use filbert::prelude::*;

use crate::support::*;

const WHITE: [u8; 4] = [255; 4];
const SHAPES: [TextureShape; 3] =
    [TextureShape::Array(6), TextureShape::Cube, TextureShape::Volume(6)];

/// Six 4x4 layers, each with its top half in one colour and its bottom half in another. The first
/// is red over blue, and the others are green over black. Any further mip levels are white.
fn layers(shape: TextureShape, level_count: u32) -> TextureData {
    let specification = TextureSpecification::new(4, 4, TextureFormat::Rgba8).shape(shape);
    let first = [RED.repeat(8), BLUE.repeat(8)].concat();
    let others = [GREEN.repeat(8), BLACK.repeat(8)].concat().repeat(shape.layers() as usize - 1);
    let mut levels = vec![[first, others].concat()];
    for level in 1..level_count {
        levels.push(WHITE.repeat(specification.level_size(level).iter().product::<u32>() as usize));
    }
    TextureData::new(specification, levels).unwrap()
}

/// The picture of [`layers`] in BC1 blocks.
#[cfg(feature = "decoders")]
fn compressed_layers(shape: TextureShape) -> TextureData {
    let block = |top: u16, bottom: u16| {
        [&top.to_le_bytes()[..], &bottom.to_le_bytes(), &[0, 0, 0x55, 0x55]].concat()
    };
    let blocks = [block(0xf800, 0x001f), block(0x07e0, 0).repeat(shape.layers() as usize - 1)];
    let format = filbert::spec::CompressedFormat::Bc1Rgba;
    let specification = TextureSpecification::compressed(4, 4, format).shape(shape);
    TextureData::new(specification, vec![blocks.concat()]).unwrap()
}

/// The picture of [`layers`] with and without mip levels, and compressed.
fn every_storage(shape: TextureShape) -> Vec<TextureData> {
    vec![
        layers(shape, 1),
        layers(shape, 3),
        #[cfg(feature = "decoders")]
        compressed_layers(shape),
    ]
}

/// Draws the first and the last layer of an image side by side, through a sampler of its shape.
fn first_and_last_layer(folder: &Folder, image: &Handle<Image>, shape: TextureShape) -> Frame {
    let (sampler, first, last) = match shape {
        TextureShape::Cube => ("Cube", "vec3(1, 2.0 * v - 1.0, 0)", "vec3(0, 2.0 * v - 1.0, -1)"),
        TextureShape::Volume(_) => ("3D", "vec3(0.4, v, 0.5 / 6.0)", "vec3(0.4, v, 5.5 / 6.0)"),
        _ => ("2DArray", "vec3(0.4, v, 0)", "vec3(0.4, v, 5)"),
    };
    let fragment = format!(
        "uniform sampler{sampler} u_Layers;
        void main() {{
            float v = v_TexCoord.y;
            o = textureLod(u_Layers, v_TexCoord.x < 0.5 ? {first} : {last}, 0.0);
        }}"
    );
    let effect = folder.fullscreen_effect(&format!("{sampler}.glsl"), &fragment);
    let mut frame = front_view();
    frame.submit_post_effect(&Handle::new(effect.texture("u_Layers", image)));
    frame
}

/// Renders a frame, and returns its top left, bottom left, top right and bottom right colours.
#[track_caller]
fn quarters(gl: &Gl, renderer: &mut SceneRenderer, frame: &Frame) -> [[u8; 4]; 4] {
    let target = gl.screen(16, 8);
    renderer.render(frame, &target).unwrap();
    assert_eq!(renderer.shader_errors().next(), None);
    [(4, 1), (4, 6), (12, 1), (12, 6)].map(|(x, y)| pixel(&target, x, y))
}

#[test]
fn a_write_changes_the_first_layer_and_keeps_the_others() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let mut renderer = gl.scene_renderer();
    for shape in SHAPES {
        for data in every_storage(shape) {
            let image = Handle::new(Image::from_data(data).unwrap().filter(Filter::Nearest));
            let layered = first_and_last_layer(&folder, &image, shape);
            let flat = sprite_and_material(&image);
            let mut expect = |top, bottom| {
                assert_eq!(quarters(&gl, &mut renderer, &layered), [top, bottom, GREEN, BLACK]);
                assert_eq!(quarters(&gl, &mut renderer, &flat), [top, bottom, top, bottom]);
            };
            expect(RED, BLUE);
            // The first write replaces the texture, and the second updates it.
            image.write(Rect::new(0, 0, 4, 2), &WHITE.repeat(8)).unwrap();
            expect(WHITE, BLUE);
            image.write(Rect::new(0, 2, 4, 2), &RED.repeat(8)).unwrap();
            expect(WHITE, RED);
        }
    }
}

#[test]
fn a_write_reaches_the_mip_levels() {
    let gl = Gl::new();
    let image = Image::from_data(layers(TextureShape::Array(2), 3)).unwrap();
    image.write(Rect::new(0, 0, 4, 4), &BLUE.repeat(16)).unwrap();
    let texture = Texture::from_image(&gl, &image).unwrap();
    let smallest = |layer: u32| {
        let lookup = format!("textureLod(u, vec3(0.5, 0.5, {layer}), 2.0)");
        gl.look_up(&texture, "sampler2DArray", &lookup)
    };
    assert_near(smallest(0), [0.0, 0.0, 1.0, 1.0], 0.01);
    assert_near(smallest(1), [0.0, 0.5, 0.0, 1.0], 0.01);
}

#[test]
fn a_write_is_refused_where_bytes_cannot_hold_the_other_texels() {
    for format in [TextureFormat::Rgba16F, TextureFormat::Rg8Snorm, TextureFormat::R16] {
        let texel = vec![0; format.bytes_per_pixel()];
        let data = TextureData::new(TextureSpecification::new(1, 1, format), vec![texel]);
        let image = Image::from_data(data.unwrap()).unwrap();
        assert_fails(image.set_pixel(0, 0, Color::RED), &[&format!("{format:?}"), "snapshot"]);
        assert_eq!(image.data().unwrap().specification().format, format);
        image.snapshot().set_pixel(0, 0, Color::RED).unwrap();
    }
}

#[test]
fn a_shown_texture_gives_all_its_layers_or_its_first_upright() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let mut renderer = gl.scene_renderer();
    let image = Handle::new(Image::placeholder());
    for shape in [TextureShape::Flat].into_iter().chain(SHAPES) {
        for data in every_storage(shape) {
            let texture = Texture::from_data(&gl, &data).unwrap();
            texture.show_as(&image);
            let flat = quarters(&gl, &mut renderer, &sprite_and_material(&image));
            assert_eq!(flat, [RED, BLUE, RED, BLUE], "{data:?}");
            if shape != TextureShape::Flat {
                let layered = first_and_last_layer(&folder, &image, shape);
                let layered = quarters(&gl, &mut renderer, &layered);
                assert_eq!(layered, [RED, BLUE, GREEN, BLACK], "{data:?}");
            }
        }
    }
}

#[test]
fn a_shown_texture_of_signed_values_is_remapped_as_an_image_is() {
    let (gl, image) = (Gl::new(), Handle::new(Image::placeholder()));
    let specification = TextureSpecification::new(1, 1, TextureFormat::Rg8Snorm);
    let texture = Texture::new(&gl, specification).unwrap();
    texture.set_data(&[-64_i8, 127]).unwrap();
    texture.show_as(&image);
    for found in quarters(&gl, &mut gl.scene_renderer(), &sprite_and_material(&image)) {
        assert_pixel(found, [63, 255, 0, 255]);
    }
}

#[test]
fn a_shown_array_follows_what_is_drawn_to_any_layer() {
    let (gl, folder, shape) = (Gl::new(), Folder::new(), TextureShape::Array(6));
    // Mesa needs care to draw to an array with mipmaps that is this thin.
    let specification = FramebufferSpecification::new(11, 3, [TextureFormat::Rgba8]).shape(shape);
    let source = Framebuffer::new(&gl, specification).unwrap();
    let frame = first_and_last_layer(&folder, &source.image().unwrap(), shape);
    let mut renderer = gl.scene_renderer();
    RenderCommand::new(&source).clear(Color::RED).unwrap();
    source.select_layer(5).unwrap();
    for color in [Color::GREEN, Color::BLUE] {
        RenderCommand::new(&source).clear(color).unwrap();
        let last = color.to_rgba8();
        assert_eq!(quarters(&gl, &mut renderer, &frame), [RED, RED, last, last]);
    }
}

#[test]
fn a_shown_texture_that_suits_no_sampler_is_an_error() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let (target, image) = (gl.screen(2, 2), Handle::new(Image::placeholder()));
    let error_of = |frame: &Frame| {
        let mut renderer = gl.scene_renderer();
        let returned = renderer.render(frame, &target).err().map(|error| error.to_string());
        returned.or(renderer.shader_errors().next().map(String::from)).map_or(Ok(()), Err)
    };
    let flat = Texture::from_data(&gl, &layers(TextureShape::Flat, 1)).unwrap();
    flat.show_as(&image);
    let needs_cube = first_and_last_layer(&folder, &image, TextureShape::Cube);
    assert_fails(error_of(&needs_cube), &["u_Layers", "samplerCube", "Flat"]);

    let integers = gl.target(2, 2, &[TextureFormat::Rgba32UI]);
    integers.color_attachment(0).unwrap().show_as(&image);
    assert_fails(error_of(&sprite_and_material(&image)), &["Rgba32UI", "`show_as`"]);
}

/// A black material that glows with `glow`. It has eight maps for seven texture units, so `glow`
/// and `occlusion` are the layers of one array texture.
fn glowing(glow: &Handle<Image>, occlusion: &Handle<Image>) -> Frame {
    let mut material = Material::new(Color::BLACK).emissive(Color::WHITE, 1.0);
    material.specular = 0.0;
    for map in [
        &mut material.base_color_map,
        &mut material.normal_map,
        &mut material.opacity_map,
        &mut material.metallic_map,
        &mut material.roughness_map,
        &mut material.specular_map,
    ] {
        *map = Some(TextureMap::new(&Handle::new(Image::from_fn(1, 1, |_, _| Color::WHITE))));
    }
    material.occlusion_map = Some(TextureMap::new(occlusion));
    material.emissive_map = Some(TextureMap::new(glow));
    let mut frame = front_view();
    frame.submit(&cube(), &material.effect(), placed([0.0; 3], [16.0, 8.0, 1.0]));
    frame
}

#[test]
fn a_map_in_a_materials_array_follows_writes_and_shown_textures() {
    let (gl, slate) = (Gl::new(), Color::hex(0x336699));
    let mut renderer = gl.scene_renderer();
    let glow = Handle::new(Image::from_fn(8, 8, |_, y| if y < 4 { slate } else { Color::BLUE }));
    let occlusion = Handle::new(Image::from_fn(16, 3, |_, _| Color::WHITE));
    let frame = glowing(&glow, &occlusion);
    let calls = gl.calls(|| _ = quarters(&gl, &mut renderer, &frame)).concat();
    assert!(calls.contains("GL_TEXTURE_2D_ARRAY"));
    let mut expect = |frame: &Frame, top, bottom| {
        let [found_top, found_bottom, ..] = quarters(&gl, &mut renderer, frame);
        assert_pixel(found_top, top);
        assert_pixel(found_bottom, bottom);
    };
    expect(&frame, slate.to_rgba8(), BLUE);
    occlusion.set_pixel(0, 0, Color::RED).unwrap();
    expect(&frame, slate.to_rgba8(), BLUE);
    glow.write(Rect::new(0, 4, 8, 4), &GREEN.repeat(32)).unwrap();
    expect(&frame, slate.to_rgba8(), GREEN);

    // This texture is larger than the array was.
    let source = gl.screen(32, 32);
    source.color_attachment(0).unwrap().show_as(&glow);
    for color in [slate, Color::GREEN] {
        RenderCommand::new(&source).clear(color).unwrap();
        RenderCommand::new(&source).scissor(Rect::new(0, 0, 32, 16)).clear(Color::RED).unwrap();
        expect(&frame, RED, color.to_rgba8());
    }
    expect(&glowing(&glow, &occlusion), RED, GREEN);
}
