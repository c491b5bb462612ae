//! The batch renderer: many quads, circles and glyphs in few draw calls.

mod assembler;
mod batch;
mod canvas;
mod draw_list;
mod glyphs;
mod scene;
mod shapes;
mod sprite;
mod statistics;
mod texture_arrays;
mod turn;

use std::any::TypeId;

pub use assembler::{Assembled, Assembler, RenderData};
use batch::{Batch, Buffers, Key};
pub use canvas::{Canvas, Item};
pub use draw_list::DrawList;
use glyphs::Glyphs;
use rustc_hash::FxHashMap;
pub use scene::Scene2D;
pub use shapes::{Circle, Line, Position, Quad, SpriteVertex, SubTexture, Text};
pub use sprite::{NineSlice, Simple, Sprite, Tiled};
pub use statistics::{BatchBreak, Statistics2D};
use texture_arrays::TextureArrays;

use super::Camera;
use super::resources::{Cache, Effects, builtin};
use crate::asset::{Effect, Font, Handle};
use crate::opengl::{Context, Framebuffer};

/// Draws 2D things straight to a framebuffer, in the order that they come, with their colours as
/// authored. If the framebuffer has an R32I attachment, their entity ids go there.
///
/// ```
/// use filbert::prelude::*;
///
/// fn draw(renderer: &mut Renderer2D, target: &Framebuffer) -> Result<()> {
///     let mut scene = renderer.begin_scene(target, &Camera::orthographic([0.0, 0.0], 10.0));
///     scene.draw_quad(Quad::new([0.0, 0.0], [2.0, 1.0]).rotation(0.3).color(Color::RED));
///     scene.draw_circle(Circle::new([3.0, 0.0], 1.0).thickness(0.2));
///     scene.end()?;
///     Ok(())
/// }
/// ```
pub struct Renderer2D {
    context: Context,
    effects: Effects,
    quad_effect: Handle<Effect>,
    circle_effect: Handle<Effect>,
    text_effect: Handle<Effect>,
    default_font: Handle<Font>,
    arrays: TextureArrays,
    glyphs: Cache<Font, Glyphs>,
    batch: Batch,
    /// The buffers that each vertex format streams through.
    streams: FxHashMap<TypeId, Buffers>,
    retained: Cache<DrawList, Vec<(Key, Buffers)>>,
}

impl Renderer2D {
    /// A renderer. Its shaders are compiled as they are needed.
    pub fn new(context: &Context) -> Self {
        let (quad_effect, text_effect) = (builtin("quad"), builtin("text"));
        Self {
            context: context.clone(),
            effects: Effects::new(context),
            batch: Batch::new(Key::new::<SpriteVertex>(&quad_effect)),
            quad_effect,
            circle_effect: builtin("circle"),
            text_effect,
            default_font: Handle::new(Font::default()),
            arrays: TextureArrays::default(),
            glyphs: Cache::default(),
            streams: FxHashMap::default(),
            retained: Cache::default(),
        }
    }

    /// Starts drawing over what `target` holds. Finish with [`Scene2D::end`].
    pub fn begin_scene<'a>(&'a mut self, target: &'a Framebuffer, camera: &Camera) -> Scene2D<'a> {
        self.batch.clear();
        Scene2D::new(self, target, camera)
    }

    /// The errors of shaders whose last edit did not compile. Their last good programs are in use.
    pub fn shader_errors(&self) -> impl Iterator<Item = &str> {
        self.effects.shader_errors()
    }

    /// Frees what is no longer needed, and reloads shaders that were saved.
    pub(super) fn maintain(&mut self) -> bool {
        self.batch.key = Key::new::<SpriteVertex>(&self.quad_effect);
        self.retained.sweep();
        self.arrays.sweep();
        self.glyphs.sweep();
        self.effects.maintain()
    }
}
