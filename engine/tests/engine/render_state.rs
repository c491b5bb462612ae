//! The fixed-function state of a draw: stencil, scissor, blending, masks, primitives and queries.

use filbert::TextureFormat::*;
use filbert::opengl::{Feature, Query, QueryKind};
use filbert::prelude::*;
use filbert::spec::{BlendEquation, BlendFactor, BlendFunction, PolygonMode, Stencil, StencilOp};

use crate::support::*;

const WHITE: &str = "out vec4 o; void main() { o = vec4(1); }";
/// A shader whose positions are in pixels of a 5x5 target, from the centre of the bottom left
/// pixel.
const ON_PIXELS: &str = "
#type vertex
layout(location = 0) in vec2 a_Position;
void main() { gl_Position = vec4((a_Position + 0.5) * 0.4 - 1.0, 0, 1); }
#type fragment
out vec4 o; void main() { o = vec4(1); }";

/// Each pixel's stencil, found by testing for every value: not every driver can read it.
fn stencils(gl: &Gl, target: &Framebuffer) -> Vec<u8> {
    let shader = gl.fullscreen_shader("uniform float u; out vec4 o; void main() { o = vec4(u); }");
    for value in 0..=255 {
        shader.set_uniform("u", f32::from(value) / 255.0).unwrap();
        let state = RenderState::OVERWRITE.stencil(Stencil::test(Comparison::Equal, value));
        gl.fill(RenderCommand::new(target).state(state), &shader).unwrap();
    }
    let found: Vec<u8> =
        target.read_attachment::<[u8; 4]>(0).unwrap().iter().map(|pixel| pixel[0]).collect();
    if let Some(read) =
        gl.needing(Feature::StencilReading, target.read_attachment::<u32>(Attachment::Stencil))
    {
        assert!(read.iter().copied().eq(found.iter().copied().map(u32::from)), "{read:?}");
    }
    found
}

#[test]
fn each_stencil_operation_does_what_it_says_in_each_format() {
    use StencilOp::*;
    let gl = Gl::new();
    let shader = gl.fullscreen_shader(WHITE);
    let operations =
        [Keep, Zero, Replace, Increment, Decrement, IncrementWrap, DecrementWrap, Invert];
    for &format in TextureFormat::ALL.iter().filter(|format| format.has_stencil()) {
        if format.needed_to_sample().is_some_and(|feature| !gl.features().has(feature)) {
            continue;
        }
        let target = gl.target(8, 1, &[Rgba8, format]);
        target.clear_attachment(Attachment::Stencil, ClearValue::Stencil(255)).unwrap();
        for (x, operation) in (0..).zip(operations) {
            let state = RenderState::OVERWRITE.stencil(Stencil::write(7).on_pass(operation));
            let command = RenderCommand::new(&target).state(state).scissor(Rect::new(x, 0, 1, 1));
            gl.fill(command, &shader).unwrap();
        }
        assert_eq!(stencils(&gl, &target), [255, 0, 7, 255, 254, 0, 254, 0], "{format:?}");
        target.clear();
        assert_eq!(stencils(&gl, &target), [0; 8]);
    }
}

#[test]
fn stencil_masks_faces_and_failure_operations_each_take_effect() {
    let gl = Gl::new();
    let (target, shader) = (gl.screen(5, 1), gl.fullscreen_shader(WHITE));
    let by_side = RenderState::OVERWRITE.stencil_faces(Stencil::write(1), Stencil::write(2));
    let never = Stencil::test(Comparison::Never, 3).on_fail(StencilOp::Replace);
    let hidden = Stencil::write(4).on_pass(StencilOp::Keep).on_depth_fail(StencilOp::Replace);
    let states = [
        by_side,
        by_side.front_face(Winding::Clockwise),
        RenderState::OVERWRITE.stencil(never),
        RenderState::OVERWRITE.stencil(hidden).depth_test(Comparison::Never),
        RenderState::OVERWRITE.stencil(Stencil::write(0xff).masks(0xff, 0x30)),
    ];
    for (x, state) in (0..).zip(states) {
        gl.fill(RenderCommand::new(&target).state(state).scissor(Rect::new(x, 0, 1, 1)), &shader)
            .unwrap();
    }
    assert_eq!(stencils(&gl, &target), [1, 2, 3, 4, 0x30]);

    target.clear_attachment(0, Color::BLACK).unwrap();
    let odd = RenderState::OVERWRITE.stencil(Stencil::test(Comparison::Equal, 1).masks(1, 0));
    gl.fill(RenderCommand::new(&target).state(odd), &shader).unwrap();
    assert_eq!(sketch(&target), "#.#..");
    let no_stencil = gl.target(1, 1, &[Rgba8, Depth32F]);
    assert_fails(gl.fill(RenderCommand::new(&no_stencil).state(odd), &shader), &["stencil"]);
}

#[test]
fn a_multisampled_stencil_is_resolved_and_blitted() {
    let gl = Gl::new();
    let formats = [Rgba8, Depth24Stencil8];
    let samples = Framebuffer::max_samples(&gl, &formats, 4).unwrap();
    let source =
        Framebuffer::new(&gl, FramebufferSpecification::new(2, 1, formats).samples(samples))
            .unwrap();
    let command =
        RenderCommand::new(&source).state(RenderState::OVERWRITE.stencil(Stencil::write(9)));
    gl.fill(command.scissor(Rect::new(1, 0, 1, 1)), &gl.fullscreen_shader(WHITE)).unwrap();
    let copy = gl.screen(2, 1);
    copy.blit_from(&source, Attachment::Stencil).unwrap();
    assert_eq!(stencils(&gl, &copy), [0, 9]);
}

#[test]
fn a_scissor_limits_its_own_draws_and_clears_but_not_later_ones() {
    let gl = Gl::new();
    let target = gl.screen(4, 2);
    let command = RenderCommand::new(&target);
    gl.fill(command.scissor(Rect::new(1, 0, 900, 1)), &gl.fullscreen_shader(WHITE)).unwrap();
    command.scissor(Rect::new(2, 0, 1, 2)).clear(Color::BLUE).unwrap();
    assert_eq!(sketch(&target), ".#.# ....");
    command.clear(Color::RED).unwrap();
    assert_eq!(sketch(&target), "#### ####");
}

#[test]
fn any_blend_and_a_colour_mask_give_the_worked_out_result() {
    use BlendEquation::*;
    use BlendFactor::*;
    let gl = Gl::new();
    let target = gl.screen(1, 1);
    let shader = gl.fullscreen_shader("out vec4 o; void main() { o = vec4(0.2, 0.8, 0.6, 0.4); }");
    let with = |function| RenderState::OVERWRITE.blend_function(function);
    let halves = BlendFunction::new(ConstantColor, Add, Zero).constant(Color::rgb(0.5, 0.25, 1.0));
    for (state, expected) in [
        (with(BlendFunction::new(One, Max, One)), [102, 204, 153, 255]),
        (with(BlendFunction::new(One, Min, One)), [51, 102, 102, 102]),
        (
            with(BlendFunction::new(One, ReverseSubtract, One).alpha(Zero, Add, One)),
            [51, 0, 0, 255],
        ),
        (with(BlendFunction::new(One, Subtract, SourceAlpha)), [10, 163, 112, 0]),
        (with(halves), [26, 51, 153, 102]),
        (RenderState::OVERWRITE.blend(Blend::Multiply), [20, 82, 61, 255]),
        (RenderState::OVERWRITE.color_mask([false, true, false, true]), [102, 204, 102, 102]),
    ] {
        RenderCommand::new(&target).clear(Color::hex(0x666666)).unwrap();
        gl.fill(RenderCommand::new(&target).state(state), &shader).unwrap();
        assert_pixel(pixel(&target, 0, 0), expected);
    }
}

#[test]
fn each_primitive_joins_its_vertices_in_its_own_way() {
    let gl = Gl::new();
    let (target, shader) = (gl.screen(5, 5), gl.shader(ON_PIXELS));
    let command = RenderCommand::new(&target);
    let drawn = |command: RenderCommand, array: &VertexArray| {
        target.clear();
        command.draw(&shader, array).map(|()| sketch(&target))
    };
    let square = gl.points(&[[1.0, 1.0], [3.0, 1.0], [3.0, 3.0], [1.0, 3.0]]);
    let drawn_as = |primitive| drawn(command.primitive(primitive), &square).unwrap();
    assert_eq!(drawn_as(Primitive::Points), "..... .#.#. ..... .#.#. .....");
    // Drivers differ on the corners of lines, but not on their middles.
    assert_eq!(&drawn_as(Primitive::LineLoop)[12..17], ".#.#.");
    assert_eq!(&drawn_as(Primitive::LineStrip)[12..17], "...#.");

    let wide = gl.points(&[[0.5, 0.5], [3.5, 0.5], [3.5, 3.5], [0.5, 3.5]]);
    let block = "..... .###. .###. .###. .....";
    assert_eq!(drawn(command.primitive(Primitive::TriangleFan), &wide).unwrap(), block);
    let large = command.primitive(Primitive::Points).state(RenderState::OVERWRITE.point_size(3.0));
    assert_eq!(drawn(large, &gl.points(&[[2.0, 2.0]])).unwrap(), block);

    let wireframe = command.state(RenderState::OVERWRITE.polygon_mode(PolygonMode::Line));
    let triangle = gl.points(&[[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]]);
    if let Some(picture) = gl.needing(Feature::PolygonMode, drawn(wireframe, &triangle)) {
        assert_eq!(&picture[18..23], "#..#.");
    }
}

#[test]
fn a_restart_index_ends_one_strip_and_starts_another() {
    let gl = Gl::new();
    let (target, shader) = (gl.screen(5, 5), gl.shader(ON_PIXELS));
    let corners = [-0.5, 0.5, 3.5, 4.5].map(|x| [[x, 3.5], [x, 4.5]]);
    let mut array = gl.points(corners.as_flattened());
    let narrow = IndexBuffer::with_restart(&gl, &[0, 1, 2, 3, u16::MAX, 4, 5, 6, 7]).unwrap();
    let wide = IndexBuffer::with_restart(&gl, &[0, 1, 2, 3, u32::MAX, 4, 5, 6, 7]).unwrap();
    for indices in [narrow, wide] {
        array.set_index_buffer(&indices).unwrap();
        target.clear();
        RenderCommand::new(&target)
            .primitive(Primitive::TriangleStrip)
            .draw(&shader, &array)
            .unwrap();
        assert_eq!(&sketch(&target)[..5], "#...#");
    }
}

#[test]
fn an_occlusion_query_counts_what_passes_the_depth_test() {
    let gl = Gl::new();
    let (target, shader) = (gl.screen(4, 3), gl.fullscreen_shader(WHITE));
    let draw = |test| {
        gl.fill(RenderCommand::new(&target).state(RenderState::OVERWRITE.depth_test(test)), &shader)
            .unwrap()
    };
    let any = Query::new(&gl, QueryKind::AnySamplesPassed).unwrap();
    assert_eq!(any.wait(), None);
    for (test, expected) in [(Comparison::Less, 0), (Comparison::LessOrEqual, 1)] {
        any.measure(|| draw(test)).unwrap();
        assert_eq!((any.wait(), any.poll()), (Some(expected), Some(expected)));
    }
    if let Some(count) =
        gl.needing(Feature::SampleCounts, Query::new(&gl, QueryKind::SamplesPassed))
    {
        count.measure(|| draw(Comparison::Always)).unwrap();
        assert_eq!(count.wait(), Some(12));
        assert_fails(count.measure(|| any.measure(|| ())).unwrap(), &["AnySamplesPassed"]);
    }
}

#[test]
fn a_conditional_draw_happens_only_if_its_query_counted_a_sample() {
    let gl = Gl::new();
    let (probe, target, shader) = (gl.screen(1, 1), gl.screen(3, 1), gl.fullscreen_shader(WHITE));
    let query = Query::new(&gl, QueryKind::AnySamplesPassed).unwrap();
    let column = |x| RenderCommand::new(&target).scissor(Rect::new(x, 0, 1, 1));
    for (x, test) in [(0, Comparison::Always), (1, Comparison::Never)] {
        let probing = RenderCommand::new(&probe).state(RenderState::OVERWRITE.depth_test(test));
        query.measure(|| probing.draw_fullscreen(&shader).unwrap()).unwrap();
        let drawn = column(x).only_if(&query).draw_fullscreen(&shader);
        if gl.needing(Feature::ConditionalRendering, drawn).is_none() {
            return;
        }
    }
    column(2).draw_fullscreen(&shader).unwrap();
    assert_eq!(sketch(&target), "#.#");

    let draw_if = |query| column(0).only_if(query).draw_fullscreen(&shader);
    let [unused, timer] = [QueryKind::AnySamplesPassed, QueryKind::TimeElapsed]
        .map(|kind| Query::new(&gl, kind).unwrap());
    assert_fails(draw_if(&unused), &["`only_if`", "not finished"]);
    assert_fails(query.measure(|| draw_if(&query)).unwrap(), &["not finished"]);
    assert_fails(draw_if(&timer), &["`AnySamplesPassed`"]);
}
