//! Images that change while they are in use: by a write, or by showing a rendered texture.

use filbert::prelude::*;

use crate::support::*;

#[track_caller]
fn assert_top_and_bottom(target: &Framebuffer, top: [u8; 4], bottom: [u8; 4]) {
    for x in [4, 12] {
        assert_pixel(pixel(target, x, 1), top);
        assert_pixel(pixel(target, x, 6), bottom);
    }
}

#[test]
fn a_framebuffer_shows_upright_and_in_its_own_colours_without_the_cpu() {
    let (gl, color) = (Gl::new(), Color::hex(0x336699));
    let (mut renderer, target) = (gl.scene_renderer(), gl.screen(16, 8));
    for format in [TextureFormat::Rgba8, TextureFormat::Srgb8Alpha8, TextureFormat::Rgba16F] {
        let mut source = gl.target(8, 8, &[format]);
        let frame = sprite_and_material(&source.image().unwrap());
        for side in [8, 8, 16] {
            source.resize(side, side).unwrap();
            let stored =
                if format == TextureFormat::Rgba16F { color.to_linear().into() } else { color };
            RenderCommand::new(&source).clear(Color::GREEN).unwrap();
            renderer.render(&frame, &target).unwrap();
            RenderCommand::new(&source)
                .scissor(Rect::new(0, 0, side, side / 2))
                .clear(stored)
                .unwrap();
            let calls = gl.calls(|| renderer.render(&frame, &target).unwrap()).concat();
            assert!(!calls.contains("glReadPixels") && !calls.contains("glTexSubImage"));
            assert_top_and_bottom(&target, color.to_rgba8(), GREEN);
        }
        drop(source);
        renderer.render(&frame, &target).unwrap();
        assert_top_and_bottom(&target, color.to_rgba8(), GREEN);
    }
}

#[test]
fn a_picture_can_be_in_itself() {
    let gl = Gl::new();
    let (mut renderer, target) = (gl.scene_renderer(), gl.screen(8, 8));
    let mut frame = front_view();
    frame.submit_background_color(Color::RED);
    frame.hud_mut().draw_quad(Quad::new([2.0; 2], [4.0; 2]).texture(&target.image().unwrap()));
    renderer.render(&frame, &target).unwrap();
    assert_eq!(pixel(&target, 6, 1), RED);
}

#[test]
fn one_texel_of_a_large_image_costs_one_tile() {
    let gl = Gl::new();
    let image = Image::from_fn(1024, 1024, |_, _| Color::GREEN).mipmaps(false);
    let (image, target) = (Handle::new(image), gl.screen(16, 8));
    let (mut renderer, frame) = (gl.scene_renderer(), sprite_and_material(&image));
    let mut cost = || {
        let before = gl.counters().uploaded_bytes;
        renderer.render(&frame, &target).unwrap();
        gl.counters().uploaded_bytes - before
    };
    cost();
    image.write(Rect::new(0, 0, 1024, 500), &RED.repeat(1024 * 500)).unwrap();
    cost();
    assert_top_and_bottom(&target, RED, GREEN);

    let at_rest = cost();
    std::thread::scope(|scope| _ = scope.spawn(|| image.set_pixel(1023, 17, Color::BLUE).unwrap()));
    assert_eq!(cost() - at_rest, 2 * 16 * 16 * 4);
    assert_eq!([image.pixel(1023, 17), image.snapshot().pixel(1022, 17)], [BLUE, RED]);
}

#[test]
fn a_write_reaches_a_retained_batch_and_leaves_the_images_beside_it() {
    let gl = Gl::new();
    let images = [(); 2].map(|()| Handle::new(Image::from_fn(21, 19, |_, _| Color::GREEN)));
    let mut list = DrawList::new();
    for (image, x) in images.iter().zip([4.0, 12.0]) {
        list.draw_quad(Quad::new([x, 4.0], [8.0; 2]).texture(image));
    }
    let (list, mut renderer, target) = (Handle::new(list), Renderer2D::new(&gl), gl.screen(16, 8));
    for color in [GREEN, RED, BLUE] {
        if color != GREEN {
            images[0].write(Rect::new(0, 0, 21, 19), &color.repeat(21 * 19)).unwrap();
        }
        let mut scene = renderer.begin_scene(&target, &Camera::pixels([16, 8]));
        scene.draw_retained(&list);
        scene.end().unwrap();
        assert_eq!([pixel(&target, 7, 7), pixel(&target, 12, 4)], [color, GREEN]);
    }
}

#[test]
fn a_write_that_does_not_fit_says_why() {
    let image = Image::from_fn(4, 4, |_, _| Color::RED);
    assert_fails(image.write(Rect::new(3, 0, 2, 1), &[0; 8]), &["2x1", "3,0", "4x4"]);
    assert_fails(image.write(Rect::new(0, 0, 2, 1), &[0; 4]), &["4 bytes", "2x1"]);
    assert_fails(image.set_pixel(u32::MAX, 0, Color::BLUE), &["outside"]);
    image.write(Rect::new(4, 4, 0, 0), &[]).unwrap();
    assert_eq!(*image.snapshot().pixels(), RED.repeat(16));
}

#[test]
fn a_scenes_image_can_show_a_texture() {
    let gl = Gl::new();
    let (source, target) = (gl.screen(2, 2), gl.screen(8, 8));
    RenderCommand::new(&source).clear(Color::GREEN).unwrap();
    let (mut scene, mut frame) = (Scene::new(), Frame::new());
    scene.settings.look.tone_mapping = ToneMapping::None;
    let screen = scene.spawn("Screen", Transform::default().scale([9.0; 3]));
    scene.add::<SpriteComponent>(screen, |sprite| sprite.texture = Some("camera 1".into()));
    source.color_attachment(0).unwrap().show_as(&scene.image("camera 1"));
    scene.submit(&mut frame);
    gl.scene_renderer().render(&frame, &target).unwrap();
    assert_eq!((pixel(&target, 4, 4), scene.take_warnings()), (GREEN, vec![]));
}
