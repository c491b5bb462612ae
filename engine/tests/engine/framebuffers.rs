//! Framebuffers: every format, every field of a specification, and every way to get one wrong.

use filbert::TextureFormat::*;
use filbert::opengl::Blit;
use filbert::prelude::*;

use crate::support::*;

type Specification = FramebufferSpecification;

/// The first channel of a pixel, whatever its kind.
fn read(target: &Framebuffer, format: TextureFormat, x: u32, y: u32) -> f32 {
    match format.kind() {
        FormatKind::Int => target.read_pixel::<i32>(0, x, y).unwrap() as f32,
        FormatKind::UInt => target.read_pixel::<u32>(0, x, y).unwrap() as f32,
        FormatKind::Depth => target.read_pixel(Attachment::Depth, x, y).unwrap(),
        _ => target.read_pixel(0, x, y).unwrap(),
    }
}

/// A new `TextureFormat` is covered without being named here.
#[test]
fn every_format_can_be_created_cleared_drawn_resolved_resized_and_read() {
    let gl = Gl::new();
    for &format in TextureFormat::ALL.iter().filter(|format| format.kind() != FormatKind::Stencil) {
        let (clear_value, cleared, fragment, drawn) = match format.kind() {
            FormatKind::Int => {
                (ClearValue::from(-7), -7.0, "out ivec4 o; void main() { o = ivec4(99); }", 99.0)
            }
            FormatKind::UInt => {
                (7_u32.into(), 7.0, "out uvec4 o; void main() { o = uvec4(99); }", 99.0)
            }
            FormatKind::Depth => {
                (ClearValue::Depth(0.75), 0.75, "void main() { gl_FragDepth = 0.25; }", 0.25)
            }
            _ => (
                ClearValue::Float([0.75; 4]),
                0.75,
                "out vec4 o; void main() { o = vec4(0.25); }",
                if format.name().starts_with("SRGB") {
                    f32::from(srgb(0.25)) / 255.0
                } else {
                    0.25
                },
            ),
        };
        let shader = gl.fullscreen_shader(fragment);
        let Some(most) = Framebuffer::max_samples(&gl, &[format], 4) else {
            // The formats of the first release are all among those that every driver draws to.
            assert!(format as usize > Depth32F as usize, "{format:?}");
            let refused = Framebuffer::new(&gl, Specification::new(2, 2, [format]));
            assert!(refused.is_err());
            continue;
        };
        // A format may have as few as three bits of red.
        let within = if format.bytes_per_pixel() < format.channel_count() { 0.08 } else { 0.02 };
        for samples in [1, most] {
            let attachment = FramebufferTextureSpecification::new(format).clear_value(clear_value);
            let mut target =
                Framebuffer::new(&gl, Specification::new(2, 2, [attachment]).samples(samples))
                    .unwrap();
            target.resize(5, 3).unwrap();

            let top_left = RenderCommand::new(&target).viewport(Rect::new(0, 0, 2, 1));
            gl.fill(top_left.state(RenderState::OPAQUE), &shader).unwrap();
            let found = [(1, 0), (2, 0), (1, 1), (4, 2)].map(|(x, y)| read(&target, format, x, y));
            let is_right = found
                .iter()
                .zip([drawn, cleared, cleared, cleared])
                .all(|(a, b)| (a - b).abs() < within);
            assert!(is_right, "{format:?} with {samples} samples holds {found:?}");
        }
    }
}

#[test]
fn each_output_goes_to_its_own_attachment_for_as_many_as_the_driver_has() {
    let gl = Gl::new();
    let count = gl.limits().color_attachments as usize;
    let target = gl.target(1, 1, &vec![R32I; count]);
    let writes: String = (0..count).map(|index| format!("o[{index}] = {};", 10 * index)).collect();
    let shader = gl.fullscreen_shader(&format!(
        "layout(location = 0) out int o[{count}]; void main() {{ {writes} }}"
    ));
    gl.fill(RenderCommand::new(&target), &shader).unwrap();
    for index in 0..count {
        assert_eq!(target.read_pixel::<i32>(index, 0, 0).unwrap(), 10 * index as i32);
    }
}

#[test]
fn a_depth_only_target_has_no_draw_or_read_buffer() {
    let gl = Gl::new();
    let calls = gl.calls(|| drop(gl.target(4, 4, &[Depth32F])));
    let no_draw =
        if gl.version().es { "glDrawBuffers([GL_NONE])" } else { "glDrawBuffer(GL_NONE)" };
    assert!(calls.contains(&no_draw.into()) && calls.contains(&"glReadBuffer(GL_NONE)".into()));
}

#[test]
fn resolving_averages_colours_but_never_ids() {
    let gl = Gl::new();
    let samples = Framebuffer::max_samples(&gl, &[Rgba8, R32I], 4).unwrap();
    let target =
        Framebuffer::new(&gl, Specification::new(16, 16, [Rgba8, R32I]).samples(samples)).unwrap();
    let id = (1 << 24) + 1;
    let mut renderer = Renderer2D::new(&gl);
    let mut scene = renderer.begin_scene(&target, &Camera::pixels([16, 16]));
    scene.draw_quad(Quad::new([8.0, 8.0], [9.0, 9.0]).rotation(0.4).entity(id));
    scene.end().unwrap();

    let reds: Vec<f32> = target.read_attachment(0).unwrap();
    assert_near([reds.iter().sum()], [81.0], if samples > 1 { 2.0 } else { 4.0 });
    assert_eq!(reds.iter().any(|red| (0.2..0.8).contains(red)), samples > 1);
    let ids: Vec<i32> = target.read_attachment(1).unwrap();
    assert!(ids.contains(&id) && ids.iter().all(|found| [0, id].contains(found)));
}

#[test]
fn a_resize_that_fails_leaves_the_old_target_and_the_same_size_costs_nothing() {
    let gl = Gl::new();
    let mut target = gl.screen(4, 3);
    RenderCommand::new(&target).clear(Color::RED).unwrap();
    assert_eq!(gl.calls(|| target.resize(4, 3).unwrap()), [""; 0]);
    assert_fails(target.resize(0, 0), &["0x0"]);
    assert_fails(target.resize(gl.limits().texture_size + 1, 1), &["the width", "limit"]);
    assert_eq!((target.size(), pixel(&target, 3, 2)), ([4, 3], [255, 0, 0, 255]));

    let mut fixed =
        Framebuffer::new(&gl, Specification::new(8, 8, [Depth32F]).no_resize()).unwrap();
    fixed.resize(2, 2).unwrap();
    assert_eq!(fixed.size(), [8, 8]);
}

#[test]
fn a_thousand_resizes_delete_all_that_they_create() {
    let gl = Gl::new();
    let samples = Framebuffer::max_samples(&gl, &[Rgba8, R32I, Depth24Stencil8], 4).unwrap();
    let specification = Specification::new(1, 1, [Rgba8, R32I, Depth24Stencil8]).samples(samples);
    let mut target = Framebuffer::new(&gl, specification).unwrap();
    let calls = gl.calls(|| (0..1000).for_each(|step| target.resize(2 + step % 7, 3).unwrap()));
    let count = |prefix| calls.iter().filter(|call| call.starts_with(prefix)).count();
    assert!(count("glGen") >= 4000);
    assert_eq!(count("glGen"), count("glDelete"));
    drop(target);
    assert_eq!(gl.counters().live_objects, 0);
}

#[test]
fn each_wrong_specification_has_its_own_message() {
    let gl = Gl::new();
    let new = |specification| Framebuffer::new(&gl, specification);
    assert_fails(
        new(Specification::new(1, 1, [Depth16, Depth32F])),
        &["one depth", "Depth16", "Depth32F"],
    );
    assert_fails(new(Specification::new(1, 1, [Rgba8; 40])), &["40 colour attachments"]);
    assert_fails(new(Specification::new(1, 1, [Rgba8]).samples(3)), &["`samples` is 3", "Rgba8"]);
    assert_fails(new(Specification::new(1, 1, [Rgba8; 0])), &["at least one"]);
    assert_fails(new(Specification::new(1, 1, [Rgba8]).swap_chain_target()), &["headless"]);
    assert_fails(new(Specification::new(16_000, 16_000, [Rgba32F; 2])), &["4 GiB"]);
    let ids = FramebufferTextureSpecification::new(R32I);
    assert_fails(new(Specification::new(1, 1, [ids.filter(Filter::Linear)])), &["R32I", "linear"]);
    assert_fails(
        new(Specification::new(1, 1, [ids.clear_value(Color::RED)])),
        &["R32I", "cleared"],
    );
    gl.lower_limits(|limits| limits.integer_samples = 1);
    assert_fails(new(Specification::new(1, 1, [R32I]).samples(2)), &["R32I", "up to 1"]);
}

/// softpipe states four samples and then refuses them.
#[test]
fn samples_that_the_driver_states_either_work_or_are_reported_as_incomplete() {
    let gl = Gl::new();
    let stated = gl.limits().samples;
    let built = Framebuffer::new(&gl, Specification::new(1, 1, [Rgba8]).samples(stated));
    match Framebuffer::max_samples(&gl, &[Rgba8], stated) == Some(stated) {
        true => assert_eq!(built.unwrap().specification().samples, stated),
        false => assert_fails(built, &["cannot draw to [Rgba8]", "GL_FRAMEBUFFER_"]),
    }
}

#[test]
fn reads_are_checked_and_a_requested_pixel_arrives() {
    let gl = Gl::new();
    let target = gl.target(3, 2, &[R32I]);
    let shader = gl.fullscreen_shader(
        "out int o; void main() { o = int(gl_FragCoord.x) + 10 * int(gl_FragCoord.y); }",
    );
    gl.fill(RenderCommand::new(&target), &shader).unwrap();
    assert_eq!(target.read_attachment::<i32>(0).unwrap(), [10, 11, 12, 0, 1, 2]);
    assert_fails(target.read_pixel::<i32>(0, 3, 0), &["3,0", "3x2"]);
    assert_fails(target.read_pixel::<f32>(0, 0, 0), &["R32I", "f32"]);
    assert_fails(target.read_pixel::<i32>(1, 0, 0), &["colour attachment 1"]);

    let pending = target.request_pixel::<i32>(0, 2, 0).unwrap();
    target.clear();
    gl.finish();
    assert_eq!(pending.poll(), Some(12));
    assert_eq!(target.read_pixel::<i32>(0, 2, 0).unwrap(), 0);
}

#[test]
fn an_attachment_is_sampled_with_its_filter_wrap_and_comparison() {
    let gl = Gl::new();
    let output = gl.target(1, 1, &[R32F]);
    let sample = |attachment: FramebufferTextureSpecification, sampler: &str, lookup: &str| {
        let source = Framebuffer::new(&gl, Specification::new(2, 1, [attachment])).unwrap();
        let writer = gl.fullscreen_shader(
            "out float o; void main() { gl_FragDepth = o = floor(gl_FragCoord.x); }",
        );
        gl.fill(RenderCommand::new(&source).state(RenderState::OPAQUE), &writer).unwrap();
        let reader = gl.fullscreen_shader(&format!(
            "uniform {sampler} u; out float o; void main() {{ o = {lookup}; }}"
        ));
        reader
            .set_texture("u", source.color_attachment(0).or(source.depth_attachment()).unwrap())
            .unwrap();
        assert_fails(gl.fill(RenderCommand::new(&source), &reader), &["that it is drawing to"]);
        gl.fill(RenderCommand::new(&output), &reader).unwrap();
        [output.read_pixel::<f32>(0, 0, 0).unwrap()]
    };
    let (color, depth) = (
        FramebufferTextureSpecification::new(R16F),
        FramebufferTextureSpecification::new(Depth32F),
    );
    let at = |u: f32| format!("texture(u, vec2({u}, 0.5)).r");
    assert_near(sample(color, "sampler2D", &at(0.625)), [0.75], 0.01);
    assert_near(sample(color.filter(Filter::Nearest), "sampler2D", &at(0.625)), [1.0], 0.0);
    assert_near(sample(color, "sampler2D", &at(1.25)), [1.0], 0.0);
    assert_near(sample(color.wrap(Wrap::Repeat), "sampler2D", &at(1.25)), [0.0], 0.0);
    for (comparison, passes) in [(Comparison::Less, 0.0), (Comparison::Greater, 1.0)] {
        let lookup = "texture(u, vec3(0.25, 0.5, 0.5))";
        assert_near(sample(depth.comparison(comparison), "sampler2DShadow", lookup), [passes], 0.0);
    }
}

#[test]
fn blending_leaves_the_coverage_in_alpha() {
    let gl = Gl::new();
    let (target, shader) = (
        gl.screen(1, 1),
        gl.fullscreen_shader("out vec4 o; void main() { o = vec4(1, 0, 0, 0.5); }"),
    );
    let command = RenderCommand::new(&target).state(RenderState::OVERWRITE.blend(Blend::Alpha));
    gl.fill(command, &shader).and_then(|()| gl.fill(command, &shader)).unwrap();
    assert_pixel(pixel(&target, 0, 0), [191, 0, 0, 191]);
}

#[test]
#[cfg(feature = "egui")]
fn a_picture_lent_to_the_gui_is_resolved_before_its_framebuffer_can_go() {
    let gl = Gl::new();
    let samples = Framebuffer::max_samples(&gl, &[Rgba8], 4).unwrap();
    let mut layer = |tick: &mut Tick| {
        let target = Framebuffer::new(&gl, Specification::new(1, 1, [Rgba8]).samples(samples))?;
        let texture = target.color_attachment(0)?;
        let calls = gl.calls(|| _ = tick.picture(texture));
        assert_eq!(calls.iter().any(|call| call.starts_with("glBlitFramebuffer")), samples > 1);
        Ok(())
    };
    Offscreen::new(&gl, [1, 1], 1).unwrap().update(&mut layer, 0.0).unwrap();
}

#[test]
fn a_blit_copies_one_attachment_or_a_part_of_it() {
    let gl = Gl::new();
    let (source, target) = (gl.screen(2, 2), gl.target(4, 2, &[Rgba8, Rgba8, Depth24Stencil8]));
    RenderCommand::new(&source).scissor(Rect::new(0, 0, 1, 1)).clear(Color::RED).unwrap();
    source.clear_attachment(Attachment::Depth, ClearValue::Depth(0.25)).unwrap();

    target.blit_from(&source, Blit::new(0).to_area(Rect::new(2, 0, 2, 2))).unwrap();
    assert_eq!(sketch(&target), "..#. ....");
    assert_eq!(target.read_attachment::<f32>(1).unwrap(), [0.0; 8]);
    target
        .blit_from(&source, Blit::new(0).from_area(Rect::new(0, 0, 1, 1)).to_attachment(1))
        .unwrap();
    assert_eq!(target.read_attachment::<f32>(1).unwrap(), [1.0; 8]);
    target.blit_from(&source, Attachment::Depth).unwrap();
    assert_near([target.read_pixel(Attachment::Depth, 3, 1).unwrap()], [0.25], 1e-5);

    let other = gl.target(2, 2, &[R32I, Depth32F]);
    assert_fails(other.blit_from(&source, 0), &["Rgba8", "R32I", "kinds"]);
    assert_fails(other.blit_from(&source, Attachment::Depth), &["same format"]);
}
