//! The batch renderer: many quads, circles and glyphs in few draw calls.

mod assembler;
mod batch;
mod batch_key;
mod batcher;
mod billboard;
mod canvas;
mod draw_list;
mod glyphs;
mod instancing;
mod particles;
mod quad_runs;
mod retained;
mod scene;
mod shapes;
mod sheet_cell;
mod sin_cos;
mod sprite;
mod sprite_sheet;
mod statistics;
mod sub_texture;
mod tex_index;
mod text;
mod texture_arrays;
mod tile_layer;
mod tile_map;

pub use assembler::{Assembled, Assembler, RenderData};
pub(super) use batcher::Batcher;
pub use billboard::Billboard;
pub use canvas::{Canvas, Item};
pub use draw_list::DrawList;
pub use particles::{ParticleProps, ParticleSystem};
pub(crate) use quad_runs::SharedQuad;
pub(super) use scene::Destination;
pub use scene::Scene2D;
pub use shapes::{Circle, Line, Position, Quad, SpriteVertex, Text};
pub use sprite::{NineSlice, Simple, Sprite, Tiled};
pub use sprite_sheet::{Flipbook, SpriteSheet};
pub use statistics::{BatchBreak, Statistics2D};
pub use sub_texture::SubTexture;
pub(crate) use tile_layer::{TileLayer, TileLook, TileStyle};
pub use tile_map::TileMap;

use super::Camera;
use super::resources::{Effects, Variant};
use crate::opengl::{Context, Framebuffer, RenderCommand};
use crate::spec::RenderState;

/// Draws 2D things straight to a framebuffer, in the order that they come, with their colours as
/// authored. If the framebuffer has an R32I attachment, their entity ids go there.
///
/// ```
/// use filbert::prelude::*;
///
/// let context = Context::headless()?;
/// let target = Framebuffer::new(&context, FramebufferSpecification::new(100, 100, [TextureFormat::Rgba8]))?;
/// let mut renderer = Renderer2D::new(&context);
///
/// let mut scene = renderer.begin_scene(&target, &Camera::orthographic([0.0, 0.0], 10.0));
/// scene.draw_quad(Quad::new([0.0, 0.0], [2.0, 1.0]).rotation(0.3).color(Color::RED));
/// scene.draw_quad(Quad::new([3.0, 0.0], [1.0, 1.0]).color(Color::BLUE));
/// let statistics = scene.end()?;
///
/// assert_eq!(statistics.draw_calls, 1);
/// assert_eq!(target.read_pixel::<[u8; 4]>(0, 50, 50)?, [255, 0, 0, 255]);
/// # Ok::<(), GlError>(())
/// ```
pub struct Renderer2D {
    batcher: Batcher,
    effects: Effects,
}

debug_as!(Renderer2D);

impl Renderer2D {
    /// A renderer. Its shaders are compiled as they are needed.
    pub fn new(context: &Context) -> Self {
        Self { batcher: Batcher::new(context), effects: Effects::new(context) }
    }

    /// Starts drawing over what `target` holds. Finish with [`Scene2D::end`].
    pub fn begin_scene<'a>(&'a mut self, target: &'a Framebuffer, camera: &Camera) -> Scene2D<'a> {
        let destination = Destination {
            target,
            command: RenderCommand::new(target),
            view_projection: camera.view_projection(target.aspect_ratio()),
            time: 0.0,
            state: RenderState::OVERWRITE.encode_srgb(false),
            variant: Variant::for_target(target),
        };
        self.batcher.sweep();
        Scene2D::new(&mut self.batcher, &mut self.effects, destination)
    }

    /// Chooses whether a batch of nothing but quads is sent as one instance for each, or as four
    /// vertices as in the series. The picture is the same. Instancing is on unless the driver
    /// [draws on the CPU](Context::is_software), where it is slower.
    pub fn set_instancing(&mut self, is_on: bool) {
        self.batcher.set_instancing(is_on);
    }

    /// The errors of shaders whose last edit did not compile. Their last good programs are in use.
    pub fn shader_errors(&self) -> impl Iterator<Item = &str> {
        self.effects.shader_errors()
    }
}
