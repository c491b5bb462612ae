//! A scene's caches, and the fast paths for quads and meshes, never change the picture.

use filbert::prelude::*;

use crate::support::*;

pub fn picture(gl: &Gl, renderer: &mut SceneRenderer, fill: impl FnOnce(&mut Frame)) -> Vec<u8> {
    let (mut frame, target) = (Frame::new(), gl.screen(32, 32));
    fill(&mut frame);
    frame.submit_camera(Camera::perspective([2.0, 1.0, 7.0], [0.0; 3]));
    renderer.render(&frame, &target).unwrap();
    target.read_image().unwrap().pixels().to_vec()
}

pub fn quick_renderer(gl: &Gl) -> SceneRenderer {
    let mut settings = RenderSettings::low();
    (settings.hdr, settings.shadow_size) = (false, 64);
    SceneRenderer::new(gl, settings).unwrap()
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
    for x in [-3.0, 2.0] {
        frame
            .sprites_mut()
            .draw_quad(Quad::new([x, 0.0], [5.0; 2]).color(Color::RED.with_alpha(0.5)));
    }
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

#[test]
fn a_scene_of_many_chunks_keeps_its_draw_calls_and_its_order() {
    let (gl, mut scene) = (Gl::new(), Scene::new());
    scene.settings.look.tone_mapping = ToneMapping::None;
    let all: Vec<_> = (0..2500).map(|_| scene.spawn("", Transform::default())).collect();
    for entity in all.iter().step_by(100) {
        scene.insert(*entity, Transform::at([0.0, 0.0, -3.0]));
        scene.insert(*entity, MeshComponent::default());
    }
    let (mut renderer, target) = (quick_renderer(&gl), gl.screen(8, 8));
    // Each is later in the scene than the last, and so on top.
    for (index, color) in
        [(1, Color::RED), (1201, Color::BLUE), (1202, Color::GREEN), (2401, Color::RED)]
    {
        scene.insert(all[index], Transform::default().scale([40.0; 3]));
        match color == Color::BLUE {
            true => scene.add::<CircleComponent>(all[index], |circle| circle.color = color),
            false => scene.add::<SpriteComponent>(all[index], |sprite| sprite.color = color),
        }
        let mut frame = front_view();
        scene.submit(&mut frame);
        renderer.render(&frame, &target).unwrap();
        assert_pixel(pixel(&target, 4, 4), color.to_rgba8());
    }
    let geometry = renderer.statistics().passes.iter().find(|pass| pass.name == "geometry");
    assert_eq!(geometry.unwrap().draw_calls, 1);
}

#[test]
fn a_frame_keeps_what_it_was_given_when_its_scene_changes() {
    let (gl, mut scene, mut earlier) = (Gl::new(), Scene::new(), front_view());
    scene.settings.look.tone_mapping = ToneMapping::None;
    let entity = scene.spawn("", Transform::default().scale([8.0; 3]));
    scene.add::<SpriteComponent>(entity, |sprite| sprite.color = Color::RED);
    scene.submit(&mut earlier);
    scene.write::<SpriteComponent>(entity).unwrap().color = Color::BLUE;
    scene.submit(&mut Frame::new());
    let target = gl.screen(8, 8);
    quick_renderer(&gl).render(&earlier, &target).unwrap();
    assert_pixel(pixel(&target, 4, 4), RED);
}
