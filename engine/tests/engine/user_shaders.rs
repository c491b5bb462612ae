//! The GLSL that users' shaders rely on, and shaders that a scene names.

use std::time::{Duration, Instant};

use filbert::prelude::*;

use crate::support::*;

#[test]
fn time_may_be_declared_or_not() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let (mut renderer, target) = (gl.scene_renderer(), gl.screen(8, 8));
    let declarations = [
        "",
        "uniform float u_Time;",
        "uniform highp float u_Rate,\n u_Time;",
        "/* uniform float u_Time; */",
    ];
    for (index, declaration) in declarations.into_iter().enumerate() {
        let mesh =
            "void main() { Surface s = defaultSurface(); s.color.rgb = vec3(u_Time, 0.0, 0.0);
            emitSurface(s); }";
        let mesh =
            folder.mesh_shader(&format!("mesh{index}.glsl"), &format!("{declaration}\n{mesh}"));
        let post = "uniform sampler2D u_Screen;
            void main() { o = texture(u_Screen, v_TexCoord) + vec4(0.0, float(u_Time), 0.0, 0.0); }";
        let post = folder
            .fullscreen_effect(&format!("post{index}.glsl"), &format!("{declaration}\n{post}"));

        let mut frame = front_view();
        frame.submit_time(0.2);
        frame.submit(
            &cube(),
            &Handle::new(Effect::new(mesh).define("UNLIT")),
            placed([0.0; 3], [8.0; 3]),
        );
        frame.submit_post_effect(&Handle::new(post));
        renderer.render(&frame, &target).unwrap();
        assert_pixel(pixel(&target, 4, 4), [srgb(0.2), 51, 0, 255]);
    }
}

#[test]
fn a_shader_that_goes_through_the_lights_itself_gets_the_same_light() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let own = "void main() {
        vec3 position = v_Position, geometric = facingNormal(), sum = vec3(0.0);
        Surface surface = defaultSurface(); surface.roughness = 1.0; surface.specular = 0.0;
        filbert_Shading point = filbert_shading(surface, position, geometric);
        for (int index = 0; index < u_LightCount; index++)
            sum += filbert_punctualLight(point, u_Lights[index]) * spotShadow(u_Lights[index], position, geometric);
        writeTargets(vec4(storeLight(sum), 1.0), geometric, v_EntityID); }";
    let mut chalk = Material::new(Color::WHITE).roughness(1.0);
    chalk.specular = 0.0;
    let effects = [chalk.effect(), Handle::new(Effect::new(folder.mesh_shader("own.glsl", own)))];
    let [ours, theirs] = effects.map(|effect| {
        let (mut frame, target) = (front_view(), gl.screen(32, 32));
        frame.submit(&cube(), &effect, placed([0.0, 0.0, -1.0], [8.0, 8.0, 1.0]));
        frame.submit(&cube(), &effect, placed([0.0; 3], [1.0; 3]));
        frame
            .submit_light(Light::point([2.0, 0.0, 2.0], 9.0).color(Color::RED).casts_shadows(true));
        let spot = Light::spot([0.0, 2.0, 2.0], [0.0, -1.0, -1.0], 0.8, 9.0);
        frame.submit_light(spot.color(Color::GREEN).casts_shadows(true));
        frame.submit_light(Light::point([-2.0, 0.0, 2.0], 9.0).color(Color::BLUE));
        gl.scene_renderer().render(&frame, &target).unwrap();
        target.read_image().unwrap()
    });
    assert!(ours.pixel(12, 16)[0] == 0 && ours.pixel(20, 16)[0] > 100);
    assert!(ours.pixels().iter().zip(theirs.pixels().iter()).all(|(a, b)| a.abs_diff(*b) <= 1));
}

#[test]
fn a_users_declaration_wins_over_ours_and_the_time_needs_none() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let own_names = [
        "",
        "uniform float u_Time;",
        "uniform highp float u_Other,\n u_Time; // the clock",
        "#ifndef PI\n#define PI 3\n#endif\nconst int SIX = 2 * PI;",
        "#ifdef OFF\nconst float PI = 3.0;\n#endif\nconst float TAU = 2.0 * PI;",
        "#ifndef OFF\nconst int PI = 3;\n#endif\nconst int SIX = 2 * PI;",
        "const float PI = 3.0; struct Light { float power; }; float shade;",
        "uniform vec3 u_Sun; vec3 encodeSrgb(vec3 light) { return light; }",
    ];
    for (index, declarations) in own_names.into_iter().enumerate() {
        let main =
            "void main() { Surface s = defaultSurface(); s.color.rgb = vec3(0.0); s.specular = 0.0;
            s.emissive = vec3(u_Time, 0.0, 0.0); emitSurface(s); }";
        let effect = Effect::new(
            folder.mesh_shader(&format!("{index}.glsl"), &format!("{declarations}\n{main}")),
        );
        let (mut frame, target) = (front_view(), gl.screen(8, 8));
        frame.submit_time(0.25);
        frame.submit(&cube(), &Handle::new(effect), placed([0.0; 3], [4.0; 3]));
        gl.scene_renderer().render(&frame, &target).unwrap();
        assert_pixel(pixel(&target, 4, 4), [srgb(0.25), 0, 0, 255]);
    }
}

const GLOWING: &str = "uniform vec3 u_Glow; uniform int u_Steps; uniform bool u_On;
    uniform sampler2D u_Mask; uniform vec4 u_BaseColor;
    void main() { Surface s = defaultSurface(); s.color.rgb = vec3(0.0); s.specular = 0.0;
        s.emissive = u_Glow * texture(u_Mask, v_TexCoord).rgb * float(u_Steps) / 4.0 + u_BaseColor.rgb;
        if (u_On) emitSurface(s); else discard; }";

const SCENE: &str = "Entities:
  - TransformComponent: {Scale: [4, 4, 4]}
    MeshComponent:
      Material:
        Color: [0, 0, 1]
        ShaderPath: glow.glsl
        Parameters: {u_Glow: '#ffff00', u_Steps: 2, u_On: true, u_Mask: mask.png}
";

fn middle_of(gl: &Gl, renderer: &mut SceneRenderer, scene: &mut Scene) -> [u8; 4] {
    let (mut frame, target) = (Frame::new(), gl.screen(8, 8));
    scene.submit(&mut frame);
    renderer.render(&frame, &target).unwrap();
    pixel(&target, 4, 4)
}

#[test]
fn a_mesh_component_names_a_shader_and_its_parameters() {
    let (gl, folder) = (Gl::new(), Folder::new());
    folder.mesh_shader("glow.glsl", GLOWING);
    folder.write_png("mask.png", Color::RED);
    let (path, mut renderer) = (folder.write("a.hazel", SCENE), gl.scene_renderer());
    for _ in 0..2 {
        let mut scene = Scene::load(&path).unwrap();
        let heard = warnings(|| {
            assert_pixel(middle_of(&gl, &mut renderer, &mut scene), [188, 0, 255, 255])
        });
        assert_eq!([heard, scene.take_warnings()].concat(), [""; 0]);
        scene.save(&path).unwrap();
    }
}

#[test]
fn a_scenes_broken_shader_is_one_warning_and_a_placeholder_until_it_is_mended() {
    let (gl, folder) = (Gl::new(), Folder::new());
    folder.write_png("mask.png", Color::RED);
    let (mut scene, mut renderer) =
        (Scene::load(folder.write("a.hazel", SCENE)).unwrap(), gl.scene_renderer());
    let mut wait_for = |text: Option<&str>, cause: &str| {
        if let Some(text) = text {
            // Some file systems keep dates coarsely.
            std::thread::sleep(Duration::from_millis(30));
            folder.mesh_shader("glow.glsl", text);
            let start = Instant::now();
            while !renderer.reload_shaders() {
                assert!(start.elapsed().as_secs() < 20);
                std::thread::sleep(Duration::from_millis(10));
            }
        }
        let mut color = [0; 4];
        let heard =
            warnings(|| (0..2).for_each(|_| color = middle_of(&gl, &mut renderer, &mut scene)));
        assert_eq!(heard.len(), usize::from(!cause.is_empty()), "{heard:?}");
        assert!(heard.concat().contains(cause), "{heard:?}");
        color
    };
    assert_eq!(wait_for(None, "cannot be read"), [255, 0, 255, 255]);
    assert_eq!(wait_for(Some("void main() { oops }"), "glow.glsl:6"), [255, 0, 255, 255]);
    assert_pixel(wait_for(Some(GLOWING), ""), [188, 0, 255, 255]);
}

#[test]
fn arrays_are_given_as_lists_and_a_bad_parameter_leaves_the_others() {
    let (gl, folder) = (Gl::new(), Folder::new());
    folder.mesh_shader(
        "glow.glsl",
        "uniform float u_Weights[3]; uniform vec3 u_Colors[2]; uniform ivec2 u_Pairs[2];
        uniform vec2 u_Bad; uniform vec3 u_Short; uniform mat2 u_Turn;
        void main() { Surface s = defaultSurface(); s.color.rgb = vec3(0.0); s.specular = 0.0;
            s.emissive = u_Short + u_Colors[1] + vec3(u_Weights[2] + u_Bad.x, 0.0, u_Turn[1][0] * float(u_Pairs[1].x));
            emitSurface(s); }",
    );
    let parameters = "u_Bad: {x: 1}, u_Weights: [0, 0, 0.5], u_Colors: ['#ff0000', '#00ff00'], \
                      u_Pairs: [[0, 0], [2, 0]], u_Turn: [[0, 0], [0.125, 0]], u_Short: [1, 1]";
    let text =
        SCENE.replace("u_Glow: '#ffff00', u_Steps: 2, u_On: true, u_Mask: mask.png", parameters);
    let path = folder.write("a.hazel", text);
    for _ in 0..2 {
        let (mut scene, mut found) = (Scene::load(&path).unwrap(), BLACK);
        let heard = warnings(|| found = middle_of(&gl, &mut gl.scene_renderer(), &mut scene));
        let heard = [heard, scene.take_warnings()].concat();
        assert!(
            matches!(&heard[..], [short, bad] if short.contains("u_Short") && bad.contains("u_Bad")),
            "{heard:?}"
        );
        assert_pixel(found, [srgb(0.5), 255, srgb(0.25), 255]);
        scene.save(&path).unwrap();
    }
}
