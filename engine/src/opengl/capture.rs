//! Capturing a frame for the debugger: a list of its draws, and the inputs and outputs of one of
//! them.
//!
//! Keeping the target after every draw would take gigabytes. So the frame is drawn again for each
//! draw that is chosen, and only that one is read back.

use std::ops::Range;

use super::gl::Gl;
pub use super::readback::Readback;
use super::readback::Values;
use super::{Context, Framebuffer, RenderCommand, Result, Shader, VertexArray};
use crate::asset::Stage;
use crate::spec::*;

/// The draw that a capture records in full detail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawSelection {
    /// The draw's index in [`CapturedFrame::draws`].
    pub draw: usize,
    /// Whether to read the draw's textures back too, which can take a second.
    pub with_textures: bool,
}

/// The draws of one frame, as recorded by [`Context::capture_frame`].
#[derive(Debug)]
pub struct CapturedFrame {
    selection: Option<DrawSelection>,
    /// Every draw call, in order.
    pub draws: Vec<CapturedDraw>,
    /// The detail of the selected draw, if one was selected.
    pub detail: Option<Result<DrawDetail>>,
}

/// One draw call.
#[derive(Debug)]
#[non_exhaustive]
pub struct CapturedDraw {
    /// The debug groups that the draw is in, the outermost first.
    pub groups: Vec<String>,
    /// The GL calls since the previous draw, ending with this draw's own.
    pub calls: Vec<String>,
    /// The name of the draw's shader.
    pub shader: String,
    /// The label of the draw's framebuffer.
    pub target: String,
    /// The primitive that the draw joins its vertices into.
    pub primitive: Primitive,
    /// The range of indices or vertices, and the range of instances. An indirect draw has none.
    pub ranges: Option<[Range<u32>; 2]>,
}

/// Everything that one draw call read and wrote.
#[derive(Debug)]
#[non_exhaustive]
pub struct DrawDetail {
    /// The name of each attachment, and its pixels just after the draw.
    pub attachments: Vec<(String, Readback)>,
    /// For each pixel, the depth of the farthest of the draw's fragments there, hidden or not. It
    /// is 0 where there was none.
    pub geometry: Vec<f32>,
    /// Each part of the render state, and its value.
    pub state: Vec<[String; 2]>,
    /// The name, the type and the value of each uniform.
    pub uniforms: Vec<[String; 3]>,
    /// The name of each sampler, the specification of its texture, and up to six of its layers.
    pub textures: Vec<(String, TextureSpecification, Vec<Readback>)>,
    /// The GLSL of each stage, as the driver got it.
    pub sources: Vec<(Stage, String)>,
    /// The layout and the bytes of each vertex buffer.
    pub buffers: Vec<(BufferLayout, Vec<u8>)>,
    /// The index buffer, if there is one.
    pub indices: Option<Vec<u32>>,
}

impl Context {
    /// Runs `draw_frame`, and records its draws.
    pub fn capture_frame<T>(
        &self,
        selection: Option<DrawSelection>,
        draw_frame: impl FnOnce() -> T,
    ) -> (T, CapturedFrame) {
        let empty = || CapturedFrame { selection, draws: Vec::new(), detail: None };
        // Otherwise the trace would lack the calls for state that happens to be set already.
        self.forget_state();
        self.capture().replace(Some(empty()));
        self.start_trace();
        let result = draw_frame();
        self.finish_trace();
        (result, self.capture().take().unwrap_or_else(empty))
    }
}

impl RenderCommand<'_> {
    /// Adds the draw that was just made to the capture, if one is running.
    #[cold]
    pub(super) fn record_draw(
        &self,
        (shader, vertex_array): (&Shader, &VertexArray),
        ranges: Option<(&Range<u32>, &Range<u32>)>,
        draw: &dyn Fn(&Gl, u32),
    ) {
        let (context, trace) = (self.target.context(), &self.target.context().gl().trace);
        let Some(mut frame) = context.capture().take() else { return };
        let (groups, lines) = (trace.group_names(), trace.finish());
        if let Some(selection) =
            frame.selection.filter(|selection| selection.draw == frame.draws.len())
        {
            let again =
                |command: RenderCommand| command.bind_and_draw(shader, vertex_array, ranges, draw);
            frame.detail = Some(self.detail(shader, vertex_array, selection, again));
        }
        frame.draws.push(CapturedDraw {
            groups,
            calls: lines
                .iter()
                .filter(|line| !line.ends_with(':'))
                .map(|line| line.trim().into())
                .collect(),
            shader: shader.name().into(),
            target: self.target.specification().label.clone(),
            primitive: self.primitive,
            ranges: ranges.map(|(elements, instances)| [elements.clone(), instances.clone()]),
        });
        context.capture().replace(Some(frame));
        trace.start();
    }

    fn detail(
        &self,
        shader: &Shader,
        vertex_array: &VertexArray,
        selection: DrawSelection,
        draw_again: impl FnOnce(RenderCommand) -> Result<()>,
    ) -> Result<DrawDetail> {
        let mut detail = DrawDetail {
            attachments: Vec::new(),
            // A shader that only feeds transform feedback covers no pixel.
            geometry: if shader.stages.has_fragment {
                self.geometry(draw_again)?
            } else {
                Vec::new()
            },
            state: self.describe(),
            uniforms: shader.describe_uniforms(),
            textures: Vec::new(),
            sources: shader.sources(),
            buffers: Vec::new(),
            indices: vertex_array.index_buffer().map(|indices| indices.read()).transpose()?,
        };
        for (attachment, name) in self.target.named_attachments() {
            detail.attachments.push((name, Readback::of(self.target, attachment, None)?));
        }
        for (name, texture) in shader.textures() {
            let specification = texture.specification().clone();
            let layers =
                if selection.with_textures { specification.shape.layers().min(6) } else { 0 };
            let layers = (0..layers).map(|layer| Readback::of_texture(&texture, layer));
            detail.textures.push((name, specification, layers.collect::<Result<_>>()?));
        }
        for buffer in vertex_array.vertex_buffers() {
            detail.buffers.push((buffer.layout().clone(), buffer.read()?));
        }
        Ok(detail)
    }

    /// Finds the pixels that the draw covers, by drawing it again into a depth-only target. That
    /// works with any shader on any driver.
    fn geometry(&self, draw_again: impl FnOnce(RenderCommand) -> Result<()>) -> Result<Vec<f32>> {
        let [width, height] = self.target.size();
        let depth = FramebufferTextureSpecification::new(TextureFormat::Depth32F)
            .clear_value(ClearValue::Depth(0.0));
        let depth_only = Framebuffer::new(
            self.target.context(),
            FramebufferSpecification::new(width, height, [depth]),
        )?;
        let RenderState { cull, front_face, polygon_mode, point_size, .. } = self.state;
        let state =
            RenderState { cull, front_face, polygon_mode, point_size, ..RenderState::OVERWRITE };
        let state = state.depth_test(Comparison::GreaterOrEqual).depth_write(true);
        draw_again(RenderCommand {
            target: &depth_only,
            state,
            draw_buffer: None,
            capture: None,
            ..*self
        })?;
        match Readback::of(&depth_only, super::Attachment::Depth, None)?.values {
            Values::Depths(depths) => Ok(depths),
            _ => Ok(Vec::new()),
        }
    }

    fn describe(&self) -> Vec<[String; 2]> {
        let (state, target) = (self.state, self.target.specification());
        let area = |Rect { x, y, width, height }| format!("{width}×{height} at {x}, {y}");
        let (level, layer) = self.target.selected();
        let rows = [
            (
                "Target",
                format!(
                    "{}, {} samples, level {level}, layer {layer}",
                    target.label, target.samples
                ),
            ),
            (
                "Draw buffers",
                self.draw_buffer.map_or("all".into(), |index| format!("only {index}")),
            ),
            ("Viewport", area(self.viewport)),
            ("Scissor", self.scissor.map_or("off".into(), area)),
            ("Depth test", format!("{:?}", state.depth_test)),
            ("Depth write", state.depth_write.to_string()),
            ("Depth bias", state.depth_bias.to_string()),
            ("Blend", format!("{:?}", state.blend)),
            ("Colour write", format!("{:?}", state.color_mask.map(|on| on && state.color_write))),
            ("Encode sRGB", state.encode_srgb.to_string()),
            ("Cull", format!("{:?}, with the front {:?}", state.cull, state.front_face)),
            ("Polygon mode", format!("{:?}", state.polygon_mode)),
            ("Alpha to coverage", state.alpha_to_coverage.to_string()),
            ("Stencil, front", format!("{:?}", state.stencil[0])),
            ("Stencil, back", format!("{:?}", state.stencil[1])),
        ];
        rows.map(|(name, value)| [name.into(), value]).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[test]
    fn a_chosen_draw_shows_the_target_as_it_stood_then_and_leaves_the_frame_as_it_was() {
        let context = crate::turns::context_in_turn();
        let specification = FramebufferSpecification::new(4, 1, [TextureFormat::Rgba8]);
        let target = Framebuffer::new(&context, specification).unwrap();
        let mut renderer = Renderer2D::new(&context);
        let mut draw_frame = || {
            RenderCommand::new(&target).clear(Color::BLACK).unwrap();
            for (name, x, color) in [("first", 1.0, Color::RED), ("second", 2.0, Color::BLUE)] {
                let _group = context.debug_group(name);
                let mut scene = renderer.begin_scene(&target, &Camera::pixels([4, 1]));
                scene.draw_quad(Quad::new([x, 0.5], [2.0, 1.0]).color(color).entity(7));
                scene.end().unwrap();
            }
        };
        let ((), frame) = context
            .capture_frame(Some(DrawSelection { draw: 0, with_textures: true }), &mut draw_frame);

        let groups: Vec<_> = frame.draws.iter().map(|draw| draw.groups.join("/")).collect();
        assert_eq!(groups, ["first", "second"]);
        assert!(frame.draws[1].calls.last().unwrap().starts_with("glDrawElementsInstanced"));
        let detail = frame.detail.unwrap().unwrap();
        assert_eq!(
            [1, 2].map(|x| detail.attachments[0].1.describe([x, 0])),
            ["1, 0, 0, 1", "0, 0, 0, 1"]
        );
        assert_eq!(
            detail.geometry.iter().map(|depth| *depth > 0.0).collect::<Vec<_>>(),
            [true, true, false, false]
        );
        let matrix = detail.uniforms.iter().find(|[name, ..]| name == "u_ViewProjection").unwrap();
        assert!(matrix[1] == "mat4" && matrix[2].starts_with("0.5, 0, 0, 0"), "{matrix:?}");
        assert!(detail.sources[0].1.contains("a_Corner") && detail.indices.unwrap().len() == 6);

        let row: Vec<[u8; 4]> = target.read_attachment(0).unwrap();
        assert_eq!(row, [[255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 255, 255], [0, 0, 0, 255]]);
        context.check_errors().unwrap();
    }

    #[test]
    fn a_transform_feedback_draw_can_be_chosen() {
        let context = crate::turns::context_in_turn();
        let specification = FramebufferSpecification::new(1, 1, [TextureFormat::Rgba8]);
        let target = Framebuffer::new(&context, specification).unwrap();
        let shader = Shader::load(&context, "filbert:/shaders/demos/fountain.glsl").unwrap();
        let buffer = || {
            let mut buffer = VertexBuffer::new(&context, &[0.0_f32; 8]).unwrap();
            buffer.set_layout(
                ["a_Position", "a_Velocity"].map(|name| (ShaderDataType::Float4, name)),
            );
            buffer
        };
        let (mut array, into) = (VertexArray::new(&context).unwrap(), buffer());
        array.add_vertex_buffer(&buffer()).unwrap();

        let points = RenderCommand::new(&target).primitive(Primitive::Points).capture(&into);
        let chosen = Some(DrawSelection { draw: 0, with_textures: false });
        let (drawn, frame) = context.capture_frame(chosen, || points.draw(&shader, &array));
        let detail = drawn.and(frame.detail.unwrap()).unwrap();
        assert!(detail.geometry.is_empty() && detail.buffers[0].1.len() == 32);
    }
}
