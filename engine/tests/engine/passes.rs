//! Passes that a user writes, and all that they can ask for.

use filbert::prelude::*;
use filbert::renderer::{Output, PassContext, RenderPass, Slot, View};

use crate::support::*;

struct Pass<F>(&'static str, F);

impl<F: FnMut(&mut PassContext) -> Result<(), GlError> + 'static> RenderPass for Pass<F> {
    fn name(&self) -> &'static str {
        self.0
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        self.1(pass)
    }
}

pub fn pass(
    name: &'static str,
    run: impl FnMut(&mut PassContext) -> Result<(), GlError> + 'static,
) -> impl RenderPass {
    Pass(name, run)
}

/// A red cube with id 7 over the left half, whose face is at z = 2.
fn red_on_the_left() -> Frame {
    let mut frame = front_view();
    frame.submit_entity(
        &cube(),
        &unlit(Color::RED).effect(),
        placed([-2.0, 0.0, 0.0], [4.0; 3]),
        7,
    );
    frame
}

fn left_and_right(target: &Framebuffer) -> [[u8; 4]; 2] {
    [pixel(target, 2, 4), pixel(target, 6, 4)]
}

#[test]
fn passes_go_to_their_slots_and_can_be_found_and_removed() {
    struct Counter(u32);
    impl RenderPass for Counter {
        fn name(&self) -> &'static str {
            "counter"
        }
        fn run(&mut self, _: &mut PassContext) -> Result<(), GlError> {
            self.0 += 1;
            Ok(())
        }
    }
    let gl = Gl::new();
    let mut renderer = gl.scene_renderer();
    renderer.add_pass(Slot::Display, pass("d", |_| Ok(())));
    assert!(renderer.remove_pass("geometry").is_some() && renderer.remove_pass("x").is_none());
    renderer.add_pass(Slot::AfterOpaque, pass("b", |_| Ok(())));
    renderer.add_pass(Slot::Hdr, Counter(0));
    renderer.add_pass(Slot::BeforeOpaque, pass("a1", |_| Ok(())));
    renderer.add_pass(Slot::BeforeOpaque, pass("a2", |_| Ok(())));
    assert_eq!(
        renderer.pass_names().collect::<Vec<_>>().join(", "),
        "shadow, glass shadows, light probes, reflection probes, planar reflections, ambient occlusion, \
         a1, a2, b, sky, backdrop, screen-space reflections, fog, blended, entity ids, counter, \
         auto exposure, bloom, composite, taa, fxaa, d, post, hud"
    );
    renderer.render(&front_view(), &gl.screen(8, 8)).unwrap();
    assert_eq!(renderer.pass_mut::<Counter>().unwrap().0, 1);
    assert!(renderer.statistics().passes.iter().any(|pass| pass.name == "counter"));
}

#[test]
fn in_every_slot_a_pass_reads_the_scenes_depth_normals_and_ids_with_no_setting() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let read = "uniform sampler2D u_Depth, u_Normals; uniform isampler2D u_EntityIDs; void main() {
        o = vec4(texture(u_Depth, v_TexCoord).r, texture(u_Normals, v_TexCoord).z,
                 float(texture(u_EntityIDs, v_TexCoord).r) / 10.0, 1.0); }";
    for slot in [Slot::BeforeOpaque, Slot::AfterOpaque, Slot::Hdr, Slot::Display] {
        let effect = Handle::new(folder.fullscreen_effect("read.glsl", read));
        let mut renderer = gl.scene_renderer();
        (renderer.settings.entity_ids, renderer.settings.hdr) = (false, false);
        let read = move |pass: &mut PassContext| {
            let target = pass.target("seen", [8, 8], [TextureFormat::Rgba8])?;
            pass.draw_fullscreen(&target, &effect)
        };
        renderer.add_pass(slot, pass("read", read));
        renderer.render(&red_on_the_left(), &gl.screen(8, 8)).unwrap();

        let seen =
            renderer.framebuffers().find(|target| target.specification().label == "seen").unwrap();
        assert_pixel(pixel(seen, 2, 4), [102, 255, 178, 255]);
        let listed =
            renderer.statistics().targets.iter().find(|target| &*target.name == "seen").unwrap();
        assert_eq!((listed.size, listed.bytes), ([8, 8], 256));
    }
}

#[test]
fn a_pass_filters_the_picture_in_place_and_leaves_its_ids() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let swap =
        "uniform sampler2D u_Screen; void main() { o = texture(u_Screen, v_TexCoord).grba; }";
    for (slot, samples) in
        [(Slot::AfterOpaque, 1), (Slot::Hdr, 4), (Slot::Hdr, 1), (Slot::Display, 4)]
    {
        let effect = Handle::new(folder.fullscreen_effect("swap.glsl", swap));
        let (mut renderer, target) = (gl.scene_renderer(), gl.screen(8, 8));
        renderer.settings.samples = samples;
        let filter = move |pass: &mut PassContext| {
            let picture = pass.picture()?;
            pass.draw_fullscreen(&picture, &effect)
        };
        renderer.add_pass(slot, pass("swap", filter));
        renderer.render(&red_on_the_left(), &target).unwrap();
        assert_eq!(left_and_right(&target), [GREEN, BLACK], "{slot:?}");
        assert_eq!([2, 6].map(|x| renderer.pick(x, 4).unwrap()), [Some(7), None]);
    }
}

#[test]
fn a_render_command_is_hidden_by_the_scenes_depth() {
    let gl = Gl::new();
    for slot in [Slot::AfterOpaque, Slot::Hdr, Slot::Display] {
        let shader = gl.shader(
            "#type vertex\nlayout(location = 0) in vec2 a_Position;
            void main() { gl_Position = vec4(a_Position, 0.0, 1.0); }
            #type fragment\nout vec4 o; void main() { o = vec4(0.0, 0.0, 1.0, 1.0); }",
        );
        let triangle = gl.points(&[[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]]);
        let (mut renderer, target) = (gl.scene_renderer(), gl.screen(8, 8));
        renderer.settings.resolution = 2.0;
        let draw = move |pass: &mut PassContext| {
            pass.picture()?.command().state(RenderState::OPAQUE).draw(&shader, &triangle)
        };
        renderer.add_pass(slot, pass("wall", draw));
        renderer.render(&red_on_the_left(), &target).unwrap();
        assert_eq!(left_and_right(&target), [RED, BLUE], "{slot:?}");
        assert_eq!(renderer.pick(6, 4).unwrap(), None);
    }
}

#[test]
fn a_mirror_shows_what_is_behind_the_camera_and_not_what_is_behind_itself() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let glass = "uniform sampler2D u_Mirror; void main() { Surface s = defaultSurface();
        s.color = texelFetch(u_Mirror, ivec2(gl_FragCoord.xy), 0); emitSurface(s); }";
    let glass = Handle::new(Effect::new(folder.mesh_shader("glass.glsl", glass)).define("UNLIT"));
    let mut frame = plain_frame(Camera::perspective([0.0, 0.0, 5.0], [0.0; 3]));
    frame.submit_background_color(Color::BLUE);
    frame.submit(&cube(), &glass, placed([0.0, 0.0, -0.4], [20.0, 20.0, 1.0]));
    frame.submit(
        &cube(),
        &unlit(Color::GREEN).effect(),
        placed([0.0, 0.0, -2.0], [20.0, 20.0, 1.0]),
    );
    // It has one side, which faces the mirror.
    let sheet = Transform::at([-10.0, 0.0, 8.0]).rotation([-std::f32::consts::FRAC_PI_2, 0.0, 0.0]);
    let plane = Handle::new(Shape::Plane.mesh());
    frame.submit(&plane, &unlit(Color::RED).effect(), sheet.scale([20.0; 3]).matrix());

    let (mut renderer, target) = (gl.scene_renderer(), gl.screen(8, 8));
    let reflect = |pass: &mut PassContext| {
        let formats = [pass.light_format(), TextureFormat::Depth];
        let mirror = pass.target("mirror", pass.size(), formats)?;
        pass.draw_scene(&mirror, &pass.view().mirrored([0.0; 3], Vec3::z()))?;
        pass.publish("u_Mirror", mirror.color_attachment(0)?);
        Ok(())
    };
    renderer.add_pass(Slot::BeforeOpaque, pass("mirror", reflect));
    for _ in 0..2 {
        renderer.render(&frame, &target).unwrap();
        assert_eq!(left_and_right(&target), [RED, BLUE]);
    }
    renderer.remove_pass("mirror");
    renderer.render(&front_view(), &target).unwrap();
    renderer.render(&front_view(), &target).unwrap();
    assert_fails(renderer.render(&frame, &target), &["glass.glsl", "u_Mirror"]);
}

#[test]
fn a_view_takes_another_effect_some_entities_and_a_viewport() {
    let gl = Gl::new();
    let mut frame = red_on_the_left();
    frame.submit_entity(&cube(), &unlit(Color::RED).effect(), placed([2.0, 0.0, 0.0], [4.0; 3]), 8);
    let (mut renderer, target) = (gl.scene_renderer(), gl.screen(8, 8));
    let green = unlit(Color::GREEN).effect();
    let draw = move |pass: &mut PassContext| {
        let picture = pass.picture()?;
        pass.draw_meshes(&picture, &pass.view().effect(&green).only(&|id| id == 8))?;
        let away = View::new(Camera::orthographic([100.0, 0.0], 1.0));
        pass.draw_scene(&picture, &away.viewport(Rect::new(0, 0, 2, 4)))
    };
    renderer.add_pass(Slot::AfterOpaque, pass("selection", draw));
    renderer.render(&frame, &target).unwrap();
    assert_eq!(left_and_right(&target), [RED, GREEN]);
    assert_eq!([pixel(&target, 1, 3), pixel(&target, 1, 4)], [BLACK, RED]);
}

#[test]
fn a_g_buffer_holds_each_part_of_the_material() {
    let gl = Gl::new();
    let mut frame = front_view();
    let material =
        Material::new(Color::RED).metallic(0.2).roughness(0.6).emissive(Color::BLUE, 0.4);
    frame.submit(&cube(), &material.effect(), placed([0.0; 3], [8.0; 3]));
    let mut renderer = gl.scene_renderer();
    let draw = |pass: &mut PassContext| {
        let outputs = [Output::Emissive, Output::Material, Output::BaseColor, Output::Normal];
        let target = pass.target("g", [1, 1], [TextureFormat::Rgba8; 4])?.outputs(&outputs);
        pass.draw_meshes(&target, &pass.view())
    };
    renderer.add_pass(Slot::BeforeOpaque, pass("g", draw));
    renderer.render(&frame, &gl.screen(8, 8)).unwrap();
    let target = renderer.framebuffers().next().unwrap();
    let expected = [[0, 0, 102, 255], [51, 153, 255, 255], RED, [128, 128, 255, 255]];
    for (index, expected) in expected.into_iter().enumerate() {
        assert_pixel(target.read_pixel(index, 0, 0).unwrap(), expected);
    }
}

#[test]
fn targets_are_kept_for_two_outputs_in_turn_and_freed_after() {
    let gl = Gl::new();
    let (mut renderer, frame) = (gl.scene_renderer(), red_on_the_left());
    let [large, small] = [gl.screen(8, 8), gl.screen(4, 4)];
    let mut render = |targets: &[&Framebuffer]| {
        gl.calls(|| targets.iter().for_each(|target| renderer.render(&frame, target).unwrap()))
    };
    render(&[&large]);
    let objects = gl.counters().live_objects;
    render(&[&small]);
    assert!(!render(&[&large, &small]).concat().contains("glTexImage"));
    render(&[&large, &large]);
    assert_eq!(gl.counters().live_objects, objects);
}

#[test]
fn a_post_effect_blends_over_the_picture_and_gets_normals_unasked() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let tint = "uniform sampler2D u_Normals;
        void main() { o = vec4(0.0, texture(u_Normals, v_TexCoord).z, 0.0, 0.4); }";
    let tint =
        Handle::new(folder.fullscreen_effect("tint.glsl", tint).state(RenderState::TRANSPARENT));
    let (mut renderer, target, mut frame) =
        (gl.scene_renderer(), gl.screen(8, 8), red_on_the_left());
    for expected in [[153, 102, 0, 255], [92, 163, 0, 255]] {
        frame.submit_post_effect(&tint);
        renderer.render(&frame, &target).unwrap();
        assert_pixel(pixel(&target, 2, 4), expected);
    }
}

#[test]
fn the_hud_and_the_overlay_keep_their_colours_and_can_be_picked() {
    let gl = Gl::new();
    let mut frame = red_on_the_left();
    *frame.look_mut() = Look::default();
    frame.look_mut().exposure = 0.3;
    frame.hud_mut().draw_quad(Quad::new([6.0, 1.0], [4.0, 2.0]).entity(1));
    let behind_the_cube = Quad::new([-2.0, 1.0, -5.0], [4.0, 2.0]);
    frame.overlay_mut().draw_quad(behind_the_cube.color(Color::hex(0x336699)).entity(2));
    for hdr in [true, false] {
        let (mut renderer, target) = (gl.scene_renderer(), gl.screen(8, 8));
        renderer.settings.hdr = hdr;
        renderer.render(&frame, &target).unwrap();
        assert_eq!(
            [pixel(&target, 6, 7), pixel(&target, 2, 3)],
            [[255; 4], [0x33, 0x66, 0x99, 255]]
        );
        let picks = [(6, 7), (2, 3), (2, 5)].map(|(x, y)| renderer.pick(x, y).unwrap());
        assert_eq!(picks, [1, 2, 7].map(|id| hdr.then_some(id)));
    }
}

#[test]
fn a_pass_that_writes_an_alpha_of_1_leaves_the_background_as_it_was() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let opaque = "uniform sampler2D u_Screen; uniform float u_Gain;
        void main() { o = vec4(texture(u_Screen, v_TexCoord).rgb * u_Gain, 1.0); }";
    let render = |background: Color, filter: Option<(Slot, f32)>| {
        let mut frame = red_on_the_left();
        *frame.look_mut() = Look::default();
        frame.look_mut().exposure = 2.0;
        frame.submit_background_color(background);
        let tint = Color::WHITE.with_alpha(0.5);
        frame.sprites_mut().draw_quad(Quad::new([2.0, 3.0], [4.0, 2.0]).color(tint));
        let (mut renderer, target) = (gl.scene_renderer(), gl.screen(8, 8));
        if let Some((slot, gain)) = filter {
            let effect = Handle::new(
                folder.fullscreen_effect("opaque.glsl", opaque).parameter("u_Gain", gain),
            );
            let filter = move |pass: &mut PassContext| {
                let picture = pass.picture()?;
                pass.draw_fullscreen(&picture, &effect)
            };
            renderer.add_pass(slot, pass("opaque", filter));
        }
        renderer.render(&frame, &target).unwrap();
        [(2, 4), (6, 0), (6, 4)].map(|(x, y)| pixel(&target, x, y))
    };
    for background in [Color::hex(0x203060), Color::WHITE, Color::BLACK] {
        let [mesh, sprite, empty] = render(background, None);
        assert_pixel(empty, background.to_rgba8());
        for slot in [Slot::AfterOpaque, Slot::Hdr] {
            let filtered = render(background, Some((slot, 1.0)));
            assert_pixel(filtered[0], mesh);
            assert_pixel(filtered[1], sprite);
            assert_pixel(filtered[2], empty);
        }
    }
    let quarter = srgb(0.25);
    assert_pixel(
        render(Color::WHITE, Some((Slot::Hdr, 0.25)))[2],
        [quarter, quarter, quarter, 255],
    );
}

#[test]
fn on_a_transparent_background_a_pass_keeps_the_alpha_that_it_writes() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let paint = Handle::new(
        folder.fullscreen_effect("paint.glsl", "void main() { o = vec4(0.0, 0.0, 0.1, 1.0); }"),
    );
    let (mut frame, mut renderer, target) = (front_view(), gl.scene_renderer(), gl.screen(8, 8));
    frame.submit_background_color(Color::TRANSPARENT);
    let draw = move |pass: &mut PassContext| {
        let picture = pass.picture()?;
        pass.draw_fullscreen(&picture, &paint)
    };
    renderer.add_pass(Slot::Hdr, pass("paint", draw));
    renderer.render(&frame, &target).unwrap();
    assert_pixel(pixel(&target, 4, 4), [0, 0, srgb(0.1), 255]);
}

#[test]
fn a_pooled_target_comes_with_its_first_level_and_layer_selected() {
    let gl = Gl::new();
    let specification = FramebufferSpecification::new(8, 8, [TextureFormat::Rgba8]);
    let specification = specification.shape(TextureShape::Array(2)).levels(3).label("chain");
    let mut renderer = gl.scene_renderer();
    let select = move |pass: &mut PassContext| {
        let target = pass.target_from(&specification)?;
        assert_eq!((target.size(), pixel(&target, 0, 0)), ([8, 8], [0; 4]));
        target.select_layer(1)?;
        target.command().clear(Color::RED)?;
        target.select_level(2)?;
        target.select_layer(1)
    };
    renderer.add_pass(Slot::Hdr, pass("chain", select));
    for _ in 0..2 {
        renderer.render(&front_view(), &gl.screen(8, 8)).unwrap();
    }
}

#[test]
fn what_a_command_draws_into_the_picture_can_be_picked() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let wall = "#type vertex\nlayout(location = 0) in vec2 a_Position;
        void main() { gl_Position = vec4(a_Position, 0.0, 1.0); }
        #type fragment\n#include \"targets.glsl\"
        void main() { writeTargets(vec4(0.0, 0.0, 1.0, 1.0), vec3(0.0), 9); }";
    let wall = Handle::new(Effect::new(folder.write("wall.glsl", wall)));
    for slot in [Slot::AfterOpaque, Slot::Hdr, Slot::Display] {
        for (blend, normals, expected) in [
            (Blend::Off, false, Some(9)),
            (Blend::Alpha, true, Some(9)),
            (Blend::Additive, false, None),
        ] {
            let (wall, triangle) =
                (wall.clone(), gl.points(&[[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]]));
            let (mut renderer, target) = (gl.scene_renderer(), gl.screen(8, 8));
            (renderer.settings.resolution, renderer.settings.normals) = (2.0, normals);
            let draw = move |pass: &mut PassContext| {
                let picture = pass.picture()?;
                let shader = pass.shader(&picture, &wall)?;
                let lower_half = Rect::new(0, picture.size()[1] / 2, 99, 99);
                let command = picture.command().state(RenderState::OPAQUE.blend(blend));
                command.scissor(lower_half).draw(&shader, &triangle)
            };
            renderer.add_pass(slot, pass("wall", draw));
            renderer.render(&red_on_the_left(), &target).unwrap();
            assert_eq!(left_and_right(&target), [RED, BLUE], "{slot:?}");
            let picks = [(2, 4), (6, 4), (6, 3)].map(|(x, y)| renderer.pick(x, y).unwrap());
            assert_eq!(picks, [Some(7), expected, None], "{slot:?} {blend:?}");
        }
    }
}

#[test]
fn a_shader_of_a_pass_gets_the_clustered_lights_the_probes_and_the_occlusion() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let shade = "#include \"lighting.glsl\"\n#include \"color.glsl\"\n#include \"unproject.glsl\"
        void main() { vec3 normal = vec3(0.0, 0.0, 1.0);
            Surface surface = Surface(vec4(1.0), normal, vec3(0.0), 0.0, 1.0, 1.0, 1.0);
            o = vec4(storeLight(shade(surface, positionAt(ivec2(gl_FragCoord.xy)), normal)), 1.0); }";
    let shade = Handle::new(folder.fullscreen_effect("shade.glsl", shade));
    let chalk = Material::new(Color::WHITE).roughness(1.0).effect();
    let mut frame = front_view();
    frame.submit_sky(&Sky::new(Environment::sky()));
    frame.submit(&cube(), &chalk, placed([0.0, 0.0, -1.0], [8.0, 8.0, 1.0]));
    frame.submit(&cube(), &chalk, placed([0.0, 0.0, 1.0], [3.0; 3]));
    for index in 0..48 {
        let position = [index as f32 / 6.0 - 4.0, 3.0, 0.0];
        frame.submit_light(Light::point(position, 0.05).color(Color::RED).range(2.0));
    }
    let look = frame.look_mut();
    (look.ambient_occlusion, look.light_probes, look.reflection_probes) = (true, true, true);

    let (mut renderer, target) = (gl.scene_renderer(), gl.screen(16, 16));
    renderer.settings.samples = 1;
    let deferred = move |pass: &mut PassContext| {
        let target = pass.target("deferred", pass.size(), [TextureFormat::Rgba8])?;
        pass.draw_fullscreen(&target, &shade)
    };
    renderer.add_pass(Slot::AfterOpaque, pass("deferred", deferred));
    renderer.render(&frame, &target).unwrap();
    let deferred =
        renderer.framebuffers().find(|target| target.specification().label == "deferred");
    let forward = target.read_attachment::<[u8; 4]>(0).unwrap();
    for (found, expected) in deferred.unwrap().read_attachment(0).unwrap().into_iter().zip(forward)
    {
        assert_pixel(found, expected);
    }
}
