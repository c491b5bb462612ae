//! Quads draw the same whether they are sent as vertices or as instances.

use filbert::prelude::*;

use crate::support::*;

/// More quads than one batch holds, and then everything that can join a batch of instances.
fn draw_everything(canvas: &mut impl Canvas, image: &Handle<Image>, retained: &Handle<DrawList>) {
    for index in 0..40_000 {
        let center = [(index % 64) as f32 + 0.5, (index / 64 % 32) as f32 + 0.5];
        let color = Color::hex(index * 419 % 0x100_0000);
        canvas.draw_quad(Quad::new(center, [1.0; 2]).color(color).entity(index as i32));
    }
    let cell = SubTexture::cell(image, [1, 0], [4, 4]);
    canvas.draw_quad(Quad::new([8.0, 40.0], [8.0; 2]).texture(image).rotation(0.5));
    canvas.draw_quad(Quad::new([20.0, 40.0], [8.0; 2]).sub_texture(&cell));
    canvas.draw_text(Text::new("Ag", [2.0, 50.0], &TextStyle::new(14.0)));
    canvas.draw_quad(Quad::new([32.0, 40.0], [8.0; 2]).texture(image));
    canvas.draw(&mut Assembled::new(Simple::new(Sprite::new(
        SubTexture::whole(image),
        [44.0, 40.0],
        [8.0; 2],
    ))));
    canvas.draw_quad(Quad::new([56.0, 40.0], [8.0; 2]).color(Color::BLUE));
    canvas.draw_retained(retained);
}

#[test]
fn instances_and_vertices_give_the_same_picture_and_ids() {
    let gl = Gl::new();
    let image = Handle::new(Image::from_fn(8, 8, |x, y| Color::hex(x * 0x20_0000 + y * 0x2000)));
    let mut retained = DrawList::new();
    retained.draw_quad(Quad::new([50.0, 56.0], [8.0; 2]).color(Color::GREEN));
    let retained = Handle::new(retained);
    let (mut flat, mut scene_renderer) = (Renderer2D::new(&gl), gl.scene_renderer());
    (scene_renderer.settings.samples, scene_renderer.settings.hdr) = (1, false);
    let mut frame = plain_frame(Camera::pixels([64, 64]));
    draw_everything(frame.sprites_mut(), &image, &retained);

    for is_in_frame in [false, true] {
        let [plain, instanced] = [false, true].map(|is_instanced| {
            let target = gl.target(
                64,
                64,
                &[TextureFormat::Rgba8, TextureFormat::RedInteger, TextureFormat::Depth],
            );
            flat.set_instancing(is_instanced);
            scene_renderer.set_quad_instancing(is_instanced);
            let calls = gl.calls(|| {
                if is_in_frame {
                    return scene_renderer.render(&frame, &target).unwrap();
                }
                let mut scene = flat.begin_scene(&target, frame.camera());
                draw_everything(&mut scene, &image, &retained);
                scene.end().unwrap();
            });
            let has_full_batch = |call: &String| {
                call.contains("glDrawElementsInstanced") && call.contains(" 32768)")
            };
            assert_eq!(calls.iter().any(has_full_batch), is_instanced);
            // The last quad in the bottom row of this column is number 19 * 2,048 + 5.
            assert_eq!(target.read_pixel::<i32>(1, 5, 63).unwrap(), 38_917);
            assert_eq!([pixel(&target, 56, 24), pixel(&target, 50, 8)], [BLUE, GREEN]);
            (
                target.read_attachment::<[u8; 4]>(0).unwrap(),
                target.read_attachment::<i32>(1).unwrap(),
            )
        });
        assert_eq!(plain.1, instanced.1);
        for (plain, instanced) in plain.0.into_iter().zip(instanced.0) {
            assert_pixel(instanced, plain);
        }
    }
}
