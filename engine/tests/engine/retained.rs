//! What a scene keeps between frames, and the quick ways that quads and meshes take, never show.

use filbert::prelude::*;
use proptest::prelude::*;

use crate::support::*;

fn picture(gl: &Gl, renderer: &mut SceneRenderer, fill: impl FnOnce(&mut Frame)) -> Vec<u8> {
    let (mut frame, target) = (Frame::new(), gl.screen(32, 32));
    fill(&mut frame);
    frame.submit_camera(Camera::perspective([2.0, 1.0, 7.0], [0.0; 3]));
    renderer.render(&frame, &target).unwrap();
    target.read_image().unwrap().pixels().to_vec()
}

fn quick_renderer(gl: &Gl) -> SceneRenderer {
    let mut settings = RenderSettings::low();
    (settings.hdr, settings.shadow_size) = (false, 64);
    SceneRenderer::new(gl, settings).unwrap()
}

fn edit(scene: &mut Scene, (kind, which, number): (u8, usize, f32)) {
    let all: Vec<_> = scene.entities().collect();
    let (entity, color) = (all[which % all.len()], Color::hsv(number, 1.0, 1.0).with_alpha(0.7));
    match kind {
        0 => scene.get_mut::<Transform>(entity).unwrap().translation.x = number,
        1 => scene.get_mut::<Transform>(entity).unwrap().translation.z = number.round(),
        2 => scene.insert(entity, Transform::default().rotation([number.round(), 0.0, number])),
        3 => scene.query::<&mut Transform>().for_each(|(_, it)| it.translation.y -= number / 4.0),
        4 => scene.query::<&mut SpriteComponent>().for_each(|(_, it)| it.color.g = number.abs()),
        5 => scene.add::<SpriteComponent>(entity, |it| {
            (it.color, it.layering.order) = (color, number as i32)
        }),
        6 => scene.add::<MeshComponent>(entity, |it| it.color = Some(color)),
        7 => scene.add::<CircleComponent>(entity, |it| it.color = color),
        8 => drop(scene.remove::<SpriteComponent>(entity)),
        9 => drop(scene.set_parent(entity, Some(all[0]))),
        10 if scene.parent(entity).is_some() => scene.despawn(entity),
        _ => drop(scene.duplicate(entity)),
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn after_any_edits_a_scene_draws_what_a_fresh_copy_does(
        edits in prop::collection::vec((0..12_u8, 0..100_usize, -2.0..2.0_f32), 30),
    ) {
        let (gl, mut scene) = (Gl::new(), Scene::new());
        let mut renderer = quick_renderer(&gl);
        scene.settings.sky = SkyMode::Off;
        for index in 0..5_u8 {
            let entity = scene.spawn("", Transform::at([0.3 * f32::from(index), 0.0, f32::from(index % 2)]).scale([2.0; 3]));
            scene.add::<SpriteComponent>(entity, |it| it.color = Color::hsv(f32::from(index) / 5.0, 1.0, 1.0));
        }
        for one in edits {
            edit(&mut scene, one);
            let kept = picture(&gl, &mut renderer, |frame| scene.submit(frame));
            prop_assert!(kept == picture(&gl, &mut renderer, |frame| scene.copy().submit(frame)), "{one:?}");
        }
    }
}

#[test]
fn quads_look_the_same_as_instances_and_as_vertices() {
    let (gl, image) = (Gl::new(), Handle::new(Image::placeholder()));
    let (mut renderer, target) = (Renderer2D::new(&gl), gl.screen(32, 32));
    // An effect of one's own is given vertices.
    let same_shader = Handle::new(Effect::new("filbert:/shaders/quad.glsl"));
    let [instances, vertices] = [None, Some(&same_shader)].map(|effect| {
        target.clear();
        let mut scene = renderer.begin_scene(&target, &Camera::pixels([32, 32]));
        for step in (0..200_u8).map(f32::from) {
            let quad = Quad::new([step % 32.0, step / 7.0], [9.0, 5.0])
                .rotation(step)
                .color(Color::hsv(step / 9.0, 0.5, 1.0));
            let quad = quad.texture(&image).tiling_factor(0.5);
            scene.draw_quad(effect.map_or(quad, |effect| quad.effect(effect)));
        }
        scene.end().unwrap();
        target.read_image().unwrap()
    });
    assert!(
        instances.pixels().iter().zip(vertices.pixels().iter()).all(|(a, b)| a.abs_diff(*b) <= 1)
    );
}

#[test]
fn glass_goes_between_the_quads_of_one_plane_by_their_distances() {
    let gl = Gl::new();
    let mut frame = plain_frame(Camera::perspective([6.0, 0.0, 3.0], [0.0; 3]));
    // The run starts far from the eye and ends near it, in front of the glass.
    [-3.0, 2.0].iter().for_each(|x| {
        frame
            .sprites_mut()
            .draw_quad(Quad::new([*x, 0.0], [5.0; 2]).color(Color::RED.with_alpha(0.5)))
    });
    let glass = unlit(Color::BLUE.with_alpha(0.5)).alpha_mode(AlphaMode::Blend).effect();
    frame.submit(&cube(), &glass, placed([-1.0, 0.0, -1.5], [2.0; 3]));
    let target = gl.screen(64, 64);
    gl.scene_renderer().render(&frame, &target).unwrap();
    let at = frame.camera().world_to_screen([-0.5, 0.0, -1.0], [64, 64]).unwrap();
    assert_pixel(pixel(&target, at.x as u32, at.y as u32), [srgb(0.5), 0, srgb(0.25), 255]);
}

#[test]
fn meshes_that_differ_only_in_colour_share_a_draw_call_and_keep_their_colours() {
    let (gl, mut scene) = (Gl::new(), Scene::new());
    let colors = [0x804020, 0x01ff7f, 0x102030].map(Color::hex);
    for (x, color) in [-2.0, 0.0, 2.0].into_iter().zip(colors) {
        let entity = scene.spawn("", Transform::at([x, 0.0, 0.0]));
        scene.add::<MeshComponent>(entity, |mesh| mesh.color = Some(color));
    }
    let (mut renderer, mut by_hand) = (quick_renderer(&gl), Scene::new());
    let tinted = picture(&gl, &mut renderer, |frame| scene.submit(frame));
    let draws = renderer
        .statistics()
        .passes
        .iter()
        .find(|pass| pass.name == "geometry")
        .unwrap()
        .draw_calls;
    let each_its_own = picture(&gl, &mut renderer, |frame| {
        by_hand.submit(frame);
        for (x, color) in [-2.0, 0.0, 2.0].into_iter().zip(colors) {
            frame.submit(&cube(), &Material::new(color).effect(), placed([x, 0.0, 0.0], [1.0; 3]));
        }
    });
    assert!(draws == 1 && tinted.iter().zip(each_its_own).all(|(a, b)| a.abs_diff(b) <= 1));
}

#[test]
fn a_map_of_a_component_is_read_as_numbers() {
    let (gl, folder, mut scene) = (Gl::new(), Folder::new(), Scene::new());
    let (entity, half) =
        (scene.spawn("", Transform::default().scale([9.0; 3])), Color::hex(0x808080));
    scene.add::<MeshComponent>(entity, |mesh| {
        (mesh.color, mesh.metallic) = (Some(Color::BLACK), Some(1.0));
        mesh.maps.opacity = Some(folder.write_png("half.png", half));
        mesh.maps.emissive = Some(folder.write_png("red.png", Color::RED));
    });
    (scene.settings.sky, scene.settings.background) = (SkyMode::Off, Color::BLACK);
    scene.settings.look.tone_mapping = ToneMapping::None;
    let (mut frame, target) = (front_view(), gl.screen(8, 8));
    scene.submit(&mut frame);
    gl.scene_renderer().render(&frame, &target).unwrap();
    assert_pixel(pixel(&target, 4, 4), [srgb(128.0 / 255.0), 0, 0, 255]);
}
