//! Frames: instancing, culling, order, picking, passes, and the lives of assets.

use filbert::prelude::*;

use crate::support::*;

/// Without the pass for ids, which only some drivers need.
fn passes(renderer: &SceneRenderer) -> Vec<(&str, u64)> {
    let all = renderer.statistics().passes.iter().map(|pass| (pass.name, pass.draw_calls));
    all.filter(|(name, _)| *name != "entity ids").collect()
}

#[test]
fn meshes_are_grouped_culled_and_uploaded_once_for_both_passes() {
    let gl = Gl::new();
    let (target, mesh, mut frame) = (gl.screen(32, 32), cube(), front_view());
    let mut renderer = SceneRenderer::new(&gl, RenderSettings::default()).unwrap();
    renderer.settings.cascades = 1;
    let paints = [Color::RED, Color::BLUE].map(|color| Material::new(color).effect());
    frame.submit_light(Light::directional([0.2, -1.0, -0.3], 3.0));
    for index in 0..1000 {
        frame.submit(&mesh, &paints[index % 2], placed([index as f32 / 500.0, 0.0, 0.0], [1.0; 3]));
    }
    renderer.render(&frame, &target).unwrap();
    // Maps of another size cannot be kept.
    renderer.settings.shadow_size /= 2;
    let before = gl.counters().uploaded_bytes;
    renderer.render(&frame, &target).unwrap();
    assert_eq!(passes(&renderer), [("shadow", 2), ("geometry", 2), ("composite", 1)]);
    assert!((60_000..68_000).contains(&(gl.counters().uploaded_bytes - before)));

    frame.submit(&mesh, &paints[0], placed([4.4, 0.0, 0.0], [1.0; 3]));
    frame.submit(&mesh, &paints[0], placed([4.6, 0.0, 0.0], [1.0; 3]));
    frame.submit(&mesh, &paints[0], placed([f32::NAN, 0.0, 0.0], [1.0; 3]));
    renderer.render(&frame, &target).unwrap();
    assert_eq!((renderer.statistics().meshes, renderer.statistics().visible_meshes), (1003, 1001));
}

#[test]
fn ids_are_exact_and_colours_smooth_even_where_integers_take_one_sample() {
    for integer_samples in [u32::MAX, 1] {
        let gl = Gl::new();
        gl.lower_limits(|limits| limits.integer_samples = integer_samples);
        let (target, mut frame, id) = (gl.screen(32, 32), front_view(), (1 << 30) + 1);
        let turned = Transform::at([-2.0, 2.0, 0.0]).rotation([0.0, 0.0, 0.3]).scale([2.0; 3]);
        frame.submit_entity(&cube(), &unlit(Color::WHITE).effect(), turned.matrix(), id);
        let mut renderer = SceneRenderer::new(&gl, RenderSettings::default()).unwrap();
        renderer.render(&frame, &target).unwrap();

        let picks = [(8, 8), (8, 24), (32, 8)].map(|(x, y)| renderer.pick(x, y).unwrap());
        assert_eq!(picks, [Some(id), None, None]);
        let (ids, attachment) = renderer.target(SceneTarget::EntityIds).unwrap();
        assert!(
            ids.read_attachment::<i32>(attachment)
                .unwrap()
                .iter()
                .all(|found| [id, -1].contains(found))
        );
        let is_smooth =
            target.read_attachment::<f32>(0).unwrap().iter().any(|red| (0.2..0.9).contains(red));
        assert_eq!(
            is_smooth,
            Framebuffer::max_samples(&gl, &[TextureFormat::Rgba16F], 4) > Some(1)
        );

        let mut picker = Picker::default();
        picker.request(&renderer, Some([8, 8])).unwrap();
        gl.finish();
        assert_eq!(picker.entity(), Some(id));
    }
}

#[test]
fn what_blends_is_drawn_back_to_front_across_all_kinds() {
    let gl = Gl::new();
    let (target, mut frame) = (gl.screen(8, 8), front_view());
    let half = |color: Color| color.with_alpha(128.0 / 255.0);
    frame.sprites_mut().draw_circle(Circle::new([0.0, 0.0, 3.0], 20.0).color(half(Color::RED)));
    let glass = unlit(half(Color::GREEN)).alpha_mode(AlphaMode::Blend).effect();
    frame.submit(&cube(), &glass, placed([0.0, 0.0, 2.0], [8.0, 8.0, 0.1]));
    frame.sprites_mut().draw_quad(Quad::new([0.0, 0.0, 1.0], [8.0; 2]).color(half(Color::BLUE)));
    // On the right, a solid mesh hides all three.
    frame.submit(
        &cube(),
        &unlit(Color::hex(0x336699)).effect(),
        placed([2.0, 0.0, 5.0], [4.0, 8.0, 1.0]),
    );
    SceneRenderer::new(&gl, RenderSettings::default()).unwrap().render(&frame, &target).unwrap();

    assert_pixel(pixel(&target, 1, 4), [srgb(0.502), srgb(0.25), srgb(0.1245), 255]);
    assert_pixel(pixel(&target, 6, 4), [0x33, 0x66, 0x99, 255]);
}

#[test]
fn what_multiplies_darkens_the_bare_background() {
    let gl = Gl::new();
    let target = gl.screen(8, 8);
    for component in ["SpriteRendererComponent", "CircleRendererComponent"] {
        let text = format!(
            "Scene: S\nEntities:\n- Entity: 1\n  \
             TransformComponent: {{Translation: [-2, 0, 0], Scale: [4, 8, 1]}}\n  \
             {component}: {{Color: [1, 0.5, 0, 1], Blend: Multiply}}"
        );
        let (folder, mut frame) = (Folder::new(), front_view());
        Scene::load(folder.write("a.hazel", text)).unwrap().submit(&mut frame);
        frame.submit_background_color(Color::hex(0x80ff80));
        gl.scene_renderer().render(&frame, &target).unwrap();
        assert_pixel(pixel(&target, 1, 4), [0x80, 0x80, 0, 255]);
        assert_pixel(pixel(&target, 6, 4), [0x80, 0xff, 0x80, 255]);
    }
}

#[test]
fn sprites_at_equal_depth_keep_their_order_and_those_that_cross_hide_each_other() {
    let gl = Gl::new();
    let (target, mut frame) = (gl.screen(8, 8), front_view());
    for color in [Color::BLUE, Color::GREEN] {
        frame.sprites_mut().draw_quad(Quad::new([0.0; 2], [8.0; 2]).color(color));
    }
    let leaning = Transform::at([0.0; 3]).rotation([0.0, 0.5, 0.0]).scale([20.0; 3]);
    frame.sprites_mut().draw_quad(Quad::from_transform(&leaning.matrix()).color(Color::RED));
    SceneRenderer::new(&gl, RenderSettings::default()).unwrap().render(&frame, &target).unwrap();
    assert_eq!([pixel(&target, 0, 4), pixel(&target, 7, 4)], [[255, 0, 0, 255], [0, 255, 0, 255]]);
}

#[test]
fn normals_stay_right_under_a_mirrored_and_uneven_scale() {
    let gl = Gl::new();
    let (target, mut frame) = (gl.screen(8, 8), front_view());
    let slope = glm::rotation(std::f32::consts::FRAC_PI_4, &Vec3::y());
    let transform = glm::scaling(&vec3(-8.0, 8.0, 4.0)) * slope;
    frame.submit(&cube(), &Material::default().effect(), transform);
    let mut renderer = SceneRenderer::new(&gl, RenderSettings::default()).unwrap();
    renderer.settings.normals = true;
    renderer.render(&frame, &target).unwrap();

    // The face's normal (1, 0, 1) is divided by the scale.
    let expected = vec3(-1.0 / 8.0, 0.0, 1.0 / 4.0).normalize().map(|part| 0.5 + 0.5 * part);
    let (normals, attachment) = renderer.target(SceneTarget::Normals).unwrap();
    assert_near(
        normals.read_pixel::<[f32; 4]>(attachment, 1, 4).unwrap(),
        expected.push(1.0).into(),
        0.005,
    );
}

#[test]
fn assets_that_were_dropped_are_drawn_and_then_freed() {
    let gl = Gl::new();
    let target = gl.screen(8, 8);
    let mut renderer = SceneRenderer::new(&gl, RenderSettings::default()).unwrap();
    let fill = || {
        let (mut frame, mut material) = (front_view(), unlit(Color::WHITE));
        material.base_color_map =
            Some(TextureMap::new(&Handle::new(Image::from_fn(1, 1, |_, _| Color::GREEN))));
        frame.submit(&cube(), &material.effect(), placed([0.0; 3], [4.0; 3]));
        frame
    };
    // The renderer keeps the program with which it draws any mesh's id.
    renderer.render(&fill(), &target).unwrap();
    renderer.render(&front_view(), &target).unwrap();
    let objects = gl.counters().live_objects;

    let frame = std::thread::spawn(fill).join().unwrap();
    renderer.render(&frame, &target).unwrap();
    assert_eq!(pixel(&target, 4, 4), [0, 255, 0, 255]);
    assert!(gl.counters().live_objects > objects);

    std::thread::spawn(move || drop(frame)).join().unwrap();
    renderer.render(&front_view(), &target).unwrap();
    assert_eq!(gl.counters().live_objects, objects);
}

#[test]
fn a_users_effect_is_instanced_picked_and_casts_shadows() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let shader = r#"
        #type vertex
        #include "mesh_vertex.glsl"
        void main() { emitVertex(a_Position + vec3(0, 2, 0), a_Normal); }
        #type fragment
        #include "surface.glsl"
        void main() { emitSurface(defaultSurface()); }"#;
    let (lifted, mesh) = (Handle::new(Effect::new(folder.write("lifted.glsl", shader))), cube());
    let (target, mut frame) = (gl.screen(32, 32), front_view());
    frame.submit_light(Light::directional([0.0, -1.0, -1.0], 3.0));
    frame.submit(&mesh, &Material::default().effect(), placed([0.0, 0.0, -3.5], [8.0, 8.0, 1.0]));
    frame.submit_entity(&mesh, &lifted, placed([-2.0, 0.0, 0.0], [1.0; 3]), 1);
    frame.submit_entity(&mesh, &lifted, placed([2.0, 0.0, 0.0], [1.0; 3]), 2);
    let mut renderer = SceneRenderer::new(&gl, RenderSettings::default()).unwrap();
    renderer.render(&frame, &target).unwrap();

    assert!(passes(&renderer).contains(&("geometry", 2)));
    assert_eq!([8, 24].map(|x| renderer.pick(x, 8).unwrap()), [Some(1), Some(2)]);
    // Three units behind the cube, its shadow is three units lower.
    assert_eq!(pixel(&target, 8, 20), [0, 0, 0, 255]);
    assert!(pixel(&target, 8, 28)[0] > 100);
}

#[test]
fn passes_run_only_when_asked_for_and_post_effects_in_order() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let (target, mut frame) = (gl.screen(64, 64), front_view());
    frame.submit(
        &cube(),
        &Material::new(Color::BLACK).emissive(Color::WHITE, 20.0).effect(),
        Mat4::identity(),
    );
    let mut renderer = SceneRenderer::new(&gl, RenderSettings::default()).unwrap();
    renderer.render(&frame, &target).unwrap();
    let targets =
        renderer.framebuffers().filter(|target| target.specification().label != "entity ids");
    assert_eq!((passes(&renderer), targets.count()), (vec![("geometry", 1), ("composite", 1)], 1));
    assert_eq!(pixel(&target, 40, 32), [0, 0, 0, 255]);

    frame.look_mut().bloom = 0.3;
    renderer.render(&frame, &target).unwrap();
    assert!(pixel(&target, 40, 32)[0] > pixel(&target, 60, 32)[0] + 20);

    let shader = "#type vertex\n#include \"fullscreen.glsl\"\n#type fragment\n\
        uniform sampler2D u_Screen; uniform vec2 u_Line; in vec2 v_TexCoord; out vec4 o;
        void main() { o = texture(u_Screen, v_TexCoord) * u_Line.x + u_Line.y; }";
    let line = Effect::new(folder.write("line.glsl", shader));
    for numbers in [[0.0, 0.8], [0.5, 0.0], [1.0, 0.2]] {
        frame.submit_post_effect(&Handle::new(line.clone().parameter("u_Line", numbers)));
    }
    renderer.render(&frame, &target).unwrap();
    assert_pixel(pixel(&target, 0, 0), [153; 4]);
}

#[test]
fn exposure_and_each_tone_mapping_follow_their_formulas() {
    let gl = Gl::new();
    let target = gl.screen(8, 8);
    let mut renderer = SceneRenderer::new(&gl, RenderSettings::default()).unwrap();
    let curves = [
        (ToneMapping::None, 0.5, 0.5),
        (ToneMapping::Neutral, 0.5, 0.46),
        (ToneMapping::Neutral, 2.0, 1.0 - 0.24 * 0.24 / (1.96 + 0.24 - 0.76)),
        (ToneMapping::Aces, 1.0, 0.6 * (2.51 * 0.6 + 0.03) / (0.6 * (2.43 * 0.6 + 0.59) + 0.14)),
    ];
    for ((tone_mapping, exposure, light), hdr) in
        curves.into_iter().flat_map(|curve| [(curve, true), (curve, false)])
    {
        let mut frame = front_view();
        frame.submit_background_color(Color::hex(0x123456));
        frame.submit(&cube(), &unlit(Color::WHITE).effect(), placed([0.0; 3], [4.0; 3]));
        (frame.look_mut().tone_mapping, frame.look_mut().exposure, renderer.settings.hdr) =
            (tone_mapping, exposure, hdr);
        renderer.render(&frame, &target).unwrap();
        assert_pixel(pixel(&target, 4, 4), [srgb(light), srgb(light), srgb(light), 255]);
        assert_pixel(pixel(&target, 0, 0), [0x12, 0x34, 0x56, 255]);
    }
}
