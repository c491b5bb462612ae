//! What differs between drivers and systems. `.ci/run` runs all tests on each that it can imitate.

use std::time::Duration;

use filbert::opengl::Feature;
use filbert::prelude::*;

use crate::support::*;

fn without(features: &[Feature]) -> Gl {
    let gl = Gl::new();
    gl.lower_features(|all| features.iter().for_each(|&feature| all.remove(feature)));
    gl
}

#[test]
fn a_missing_feature_is_named_with_the_versions_that_have_it() {
    let gl = without(&[Feature::FloatTargets, Feature::FloatFiltering]);
    assert!(!gl.features().has(Feature::FloatTargets));
    let floats = FramebufferSpecification::new(1, 1, [TextureFormat::R32F]);
    assert_fails(Framebuffer::new(&gl, floats), &["float render targets", "OpenGL ES 3.2"]);
    let filtered = TextureSpecification::new(1, 1, TextureFormat::R32F).filter(Filter::Linear);
    assert_fails(Texture::new(&gl, filtered), &["filtering", "GL_OES_texture_float_linear"]);
}

#[test]
fn a_state_that_the_driver_lacks_is_refused_and_a_clear_is_still_stored_as_given() {
    let gl = without(&[Feature::SrgbWriteControl, Feature::FloatBlending]);
    let shader = gl.fullscreen_shader("out vec4 o; void main() { o = vec4(1); }");
    let draw = |target, state| gl.fill(RenderCommand::new(target).state(state), &shader);
    let [srgb, floats] =
        [TextureFormat::Srgb8Alpha8, TextureFormat::R32F].map(|format| gl.target(1, 1, &[format]));
    assert_fails(draw(&srgb, RenderState::OVERWRITE.encode_srgb(false)), &["without encoding"]);
    assert_fails(draw(&floats, RenderState::TRANSPARENT), &["blending of 32-bit floats"]);
    srgb.clear_attachment(0, Color::hex(0x336699)).unwrap();
    assert_pixel(pixel(&srgb, 0, 0), [0x33, 0x66, 0x99, 255]);
}

#[test]
fn with_no_float_targets_a_scene_looks_much_the_same_and_can_be_picked() {
    let draw = |gl: Gl| {
        let (target, mut frame) = (gl.screen(48, 48), Frame::new());
        frame.submit_camera(Camera::perspective([1.0, 1.0, 2.0], [0.0; 3]));
        frame.submit_sky(&Sky::new(Environment::sky()));
        frame.submit_light(Light::directional([-0.3, -0.8, -0.5], 3.0));
        frame.look_mut().bloom = 0.3;
        let paint = Material::new(Color::hex(0xc06030)).emissive(Color::RED, 2.0).effect();
        frame.submit_entity(&Handle::new(Shape::Cube.mesh()), &paint, Mat4::identity(), 7);
        frame
            .sprites_mut()
            .draw_circle(Circle::new([0.0, 0.5, 0.6], 0.2).color(Color::hex(0x3060c0)));
        let mut renderer = SceneRenderer::new(&gl, RenderSettings::default()).unwrap();
        renderer.render(&frame, &target).unwrap();
        assert_eq!(renderer.pick(28, 28).unwrap(), Some(7));
        let light = renderer.target(SceneTarget::Light).unwrap().0.format(0).unwrap();
        (light, target.read_image().unwrap())
    };
    let (_, floats) = draw(Gl::new());
    let (format, bytes) = draw(without(&[Feature::FloatTargets, Feature::HalfFloatTargets]));
    assert_eq!(format, TextureFormat::Srgb8Alpha8);
    let error: u32 = floats
        .pixels()
        .iter()
        .zip(bytes.pixels().iter())
        .map(|(a, b)| u32::from(a.abs_diff(*b)))
        .sum();
    assert!(error < floats.pixels().len() as u32, "{error}");
}

#[test]
fn a_shader_compiles_whatever_version_it_names_and_errors_keep_their_lines() {
    let gl = Gl::new();
    let target = gl.screen(1, 1);
    for version in ["", "#version 330 core", "#version 450 core", "#version 300 es"] {
        let text = format!(
            "{version}\n#type vertex\n#include \"fullscreen.glsl\"\n#type fragment\n\
             #ifdef GL_made_up\n#extension GL_made_up : require\n#endif\n\
             out vec4 o;\nvoid main() {{ o = vec4(0.2); }}"
        );
        target.clear();
        gl.fill(RenderCommand::new(&target), &gl.shader(&text)).unwrap();
        assert_eq!(pixel(&target, 0, 0), [51; 4], "{version}");
        let broken = ShaderSource::parse("own.glsl", &text.replace("0.2", "oops")).unwrap();
        assert_fails(Shader::new(&gl, &broken), &["own.glsl:9:", "oops"]);
    }
}

#[test]
fn each_layer_of_a_compared_depth_texture_can_be_read() {
    let gl = Gl::new();
    let depth =
        FramebufferTextureSpecification::new(TextureFormat::Depth16).comparison(Comparison::Less);
    let writer = gl.fullscreen_shader("void main() { gl_FragDepth = 0.2; }");
    for shape in [TextureShape::Array(6), TextureShape::Cube] {
        let target =
            Framebuffer::new(&gl, FramebufferSpecification::new(2, 2, [depth]).shape(shape))
                .unwrap();
        for layer in 0..6 {
            target.select_layer(layer).unwrap();
            target
                .clear_attachment(Attachment::Depth, ClearValue::Depth(0.4 + layer as f32 / 10.0))
                .unwrap();
            let corner = RenderCommand::new(&target).viewport(Rect::new(1, 0, 1, 1));
            gl.fill(corner.state(RenderState::OPAQUE), &writer).unwrap();
            let (found, cleared) = (
                target.read_attachment::<f32>(Attachment::Depth).unwrap(),
                0.4 + layer as f32 / 10.0,
            );
            assert_near(
                <[f32; 4]>::try_from(found).unwrap(),
                [cleared, 0.2, cleared, cleared],
                1e-4,
            );
        }
    }
}

#[test]
fn a_tangent_or_a_normal_of_no_length_is_not_black() {
    let gl = Gl::new();
    let mut material = Material::new(Color::WHITE).roughness(1.0);
    let flat = Image::from_fn(1, 1, |_, _| Color::rgb(0.5, 0.5, 1.0)).linear();
    material.normal_map = Some(TextureMap::new(&Handle::new(flat)));
    for (normal, tangent) in
        [(Vec3::z(), [0.0, 0.0, 0.0, 1.0]), (Vec3::zeros(), [1.0, 0.0, 0.0, 1.0])]
    {
        let corners = [[-9.0, -9.0, 0.0], [9.0, -9.0, 0.0], [0.0, 9.0, 0.0]].map(|position| {
            let mut vertex = MeshVertex::new(position, normal, [0.0; 2]);
            vertex.tangent = tangent;
            vertex
        });
        let (target, mut frame) = (gl.screen(3, 3), plain_frame(Camera::default()));
        let mesh = Handle::new(Mesh::new(corners.into(), vec![0, 1, 2]).unwrap());
        frame.submit(&mesh, &material.effect(), Mat4::identity());
        frame.submit_light(Light::directional([0.0, -1.0, -1.0], 3.0).casts_shadows(false));
        SceneRenderer::new(&gl, RenderSettings::low()).unwrap().render(&frame, &target).unwrap();
        assert!(pixel(&target, 1, 1)[0] > 200, "{normal:?}, {tangent:?}");
    }
}

#[test]
fn a_step_is_exact_after_a_week() {
    let gl = Gl::new();
    let (mut screen, mut seen) = (Offscreen::new(&gl, [1, 1], 1).unwrap(), (0.0, Duration::ZERO));
    let mut layer = |tick: &mut Tick| {
        seen = (tick.delta, tick.elapsed);
        Ok(())
    };
    let (week, step) = (Duration::from_secs(7 * 86_400), Duration::from_micros(16_667));
    screen.update_at(&mut layer, week).unwrap();
    screen.update_at(&mut layer, week + step).unwrap();
    assert_near([seen.0], [0.016_667], 1e-7);
    assert_eq!(seen.1, week + step);
}

#[test]
#[cfg(windows)]
fn a_save_waits_for_a_scanner_to_close_the_file() {
    use std::os::windows::fs::OpenOptionsExt;

    let folder = Folder::new();
    let path = folder.write("scene.hazel", "old");
    let held = std::fs::File::options().read(true).share_mode(1).open(&path).unwrap();
    let scanner = std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(200));
        drop(held);
    });
    files::write(&path, b"new").unwrap();
    scanner.join().unwrap();
    assert_eq!(std::fs::read(path).unwrap(), b"new");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a C compiler, for .ci/driver"]
fn a_context_that_is_taken_away_is_an_error_and_leaves_another_alone() {
    let Some(trigger) = std::env::var_os("PRETEND_TAKEN") else {
        // The stand-in must be there when the process starts, so this runs itself again.
        let (folder, test) = (Folder::new(), std::thread::current());
        let mut again = std::process::Command::new(data("../../../.ci/driver"));
        again.arg("llvmpipe").arg(std::env::current_exe().unwrap());
        again.args(["--ignored", test.name().unwrap()]).env("PRETEND_TAKEN", folder.path("taken"));
        return assert!(
            String::from_utf8_lossy(&again.output().unwrap().stdout).contains(" 1 passed")
        );
    };
    let lost = Context::headless().unwrap();
    let mut screen = Offscreen::new(&lost, [2, 2], 1).unwrap();
    let mut renderer = SceneRenderer::new(&lost, RenderSettings::low()).unwrap();
    let mut layer = |tick: &mut Tick| Ok(renderer.render(&Frame::new(), tick.target)?);
    screen.update(&mut layer, 0.0).unwrap();
    let other = Gl::new();
    let target = other.screen(2, 2);
    RenderCommand::new(&target).clear(Color::RED).unwrap();

    std::fs::write(&trigger, "").unwrap();
    assert_fails(screen.update(&mut layer, 0.0), &["context was lost"]);
    assert_fails(screen.target().read_image(), &["context was lost"]);
    assert_fails(VertexArray::new(&lost), &["context was lost"]);
    std::fs::remove_file(trigger).unwrap();
    drop((renderer, screen, lost));
    assert_eq!(pixel(&target, 0, 0), [255, 0, 0, 255]);
}
