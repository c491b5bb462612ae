//! From plain data to pixels: [`Renderer2D`] for sprites, and [`SceneRenderer`] for a [`Frame`].
//!
//! All that a renderer knows of an entity is an integer id, which it writes out for picking.

mod camera;
mod frame;
mod frustum;
#[cfg(feature = "egui")]
mod gui_painter;
mod light;
mod lights;
mod passes;
mod picking;
mod resources;
mod scene_renderer;
mod settings;
mod shadow_views;
mod statistics;
mod two_d;
mod visibility;

pub use camera::{Camera, Projection};
pub use frame::{Frame, Look, Sky, ToneMapping};
#[cfg(feature = "egui")]
pub(crate) use gui_painter::GuiPainter;
pub use light::{Light, LightKind};
pub use picking::{NO_ENTITY, Picker};
pub use scene_renderer::{SceneRenderer, SceneTarget};
pub use settings::RenderSettings;
pub use statistics::{PassStatistics, Statistics};
pub use two_d::{
    Assembled, Assembler, BatchBreak, Canvas, Circle, DrawList, Item, Line, NineSlice, Position,
    Quad, RenderData, Renderer2D, Scene2D, Simple, Sprite, SpriteVertex, Statistics2D, SubTexture,
    Text, Tiled,
};

type Result<T> = std::result::Result<T, crate::opengl::GlError>;
