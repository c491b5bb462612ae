//! From plain data to pixels: [`Renderer2D`] for sprites, and [`SceneRenderer`] for a [`Frame`].
//!
//! A scene renderer runs a list of passes, and [`RenderPass`] lets you add your own. All that a
//! renderer knows of an entity is an integer id, which it writes out for picking.

mod bvh;
mod camera;
mod false_color;
mod frame;
mod frustum;
#[cfg(feature = "egui")]
mod gui_painter;
mod instances;
mod lighting;
mod look;
mod motion;
mod passes;
mod picking;
mod pipeline;
mod posed;
mod probe_cascades;
mod probe_volume;
mod ray_scene;
mod resources;
pub mod samplers;
mod scene_renderer;
mod settings;
mod statistics;
mod two_d;
mod visibility;

pub use camera::{Camera, Projection};
pub use false_color::false_color;
pub use frame::{Frame, Sky};
pub use frustum::Frustum;
#[cfg(feature = "egui")]
pub(crate) use gui_painter::GuiPainter;
pub use instances::MeshInstance;
pub(crate) use instances::{Instance, MeshBatchKey, Tint};
pub use lighting::{Light, LightKind, ShadowMaps};
pub use look::{Look, ToneMapping};
pub use picking::{NO_ENTITY, Picker};
pub use pipeline::{Output, PassContext, RenderPass, Slot, Target, View};
pub use probe_cascades::{Probe, ProbeCascades};
pub use probe_volume::{ProbeVolume, SceneChange};
pub use scene_renderer::{SceneRenderer, SceneTarget};
pub use settings::{IndirectLight, RenderSettings};
pub use statistics::{PassStatistics, Statistics, TargetStatistics};
pub use two_d::{
    Assembled, Assembler, BatchBreak, Canvas, Circle, DrawList, Item, Line, NineSlice, Position,
    Quad, RenderData, Renderer2D, Scene2D, Simple, Sprite, SpriteVertex, Statistics2D, SubTexture,
    Text, Tiled,
};
pub use two_d::{Billboard, Flipbook, ParticleProps, ParticleSystem, SpriteSheet, TileMap};
pub(crate) use two_d::{SharedQuad, TileLayer, TileLook, TileStyle};

type Result<T> = std::result::Result<T, crate::opengl::GlError>;
