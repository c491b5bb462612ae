//! A rendering engine on a hand-written OpenGL backend, to read beside The Cherno's Game Engine
//! series.
//!
//! The engine is built in layers, and each module uses only the ones below it in this table. Start
//! at whichever level suits you.
//!
//! | module | what it gives you |
//! |---|---|
//! | `editor` | the editor, to run with your own components and panels |
//! | [`runtime`] | playing a scene: a fixed step, physics, scripts and sound |
//! | [`app`] | a window, layers, events and input |
//! | [`scene`] | entities, components and scene files |
//! | [`renderer`] | [`Renderer2D`], and [`SceneRenderer`] for a submitted [`Frame`] |
//! | [`opengl`] | buffers, shaders, textures and framebuffers |
//! | [`asset`] | meshes, images, materials and fonts, and their loaders |
//! | [`spec`] | buffer layouts, formats and specifications |
//!
//! The cargo features are all off unless you ask: `egui`, `editor`, `physics`, `physics3d`,
//! `scripts`, `audio`, `gamepad`, `maps`, `shaping` and `decoders`.
//!
//! The names that most programs need are also at the crate's root, and in the [`prelude`]. Reach
//! the rest through their modules, as in `filbert::opengl::Feature`.
//!
//! # Conventions
//!
//! Space is right-handed with y up, and angles are in radians. Pixels of images, picks and the
//! mouse are physical ones, counted from the top left; texture coordinates start at the bottom
//! left. Colours are authored in sRGB, lit and blended in linear light, and encoded once.

#![warn(missing_docs, missing_debug_implementations)]

// So that `vertex!` can say `::filbert` in this crate too.
extern crate self as filbert;

#[macro_use]
mod debug;

pub mod app;
pub mod asset;
pub mod console;
#[cfg(doctest)]
mod doc_pages;
#[cfg(feature = "editor")]
pub mod editor;
mod mistake;
pub mod opengl;
pub mod prelude;
pub mod profile;
mod random;
pub mod renderer;
pub mod runtime;
pub mod scene;
pub mod spec;
#[cfg(test)]
#[path = "../tests/engine/turns.rs"]
mod turns;
#[cfg(target_family = "wasm")]
pub mod web;

#[cfg(feature = "egui")]
pub use egui;
pub use {bytemuck, half, nalgebra_glm as glm};

// This list and the prelude's are explicit, since a new name could clash with a user's other globs.
#[doc(no_inline)]
pub use crate::app::{
    Application, EditorCamera, Error, Event, Input, Key, Layer, LayerStack, MouseButton, Offscreen,
    OrthographicCameraController, Propagation, Result, Simulation, SimulationLayer, Step,
    Threading, Tick,
};
#[doc(no_inline)]
pub use crate::asset::{
    Align, AlphaMode, AssetError, Bounds, Effect, Environment, Font, Handle, Image, Material, Mesh,
    MeshVertex, Model, ModelPart, Progress, ShaderSource, Shape, Stage, TextStyle, TextureMap,
    files,
};
#[doc(no_inline)]
pub use crate::opengl::{
    Attachment, Context, Counters, DebugGroup, FormatKind, Framebuffer, GlError, Index,
    IndexBuffer, Limits, PendingPixel, Pixel, RenderCommand, Shader, ShaderAttribute,
    ShaderLibrary, Texture, UniformBuffer, VertexArray, VertexBuffer,
};
#[doc(no_inline)]
pub use crate::renderer::{
    Assembled, Assembler, BatchBreak, Camera, Canvas, Circle, DrawList, Frame, Item, Light,
    LightKind, Line, Look, NO_ENTITY, NineSlice, PassStatistics, Picker, Position, Projection,
    Quad, RenderData, RenderSettings, Renderer2D, Scene2D, SceneRenderer, SceneTarget, Simple, Sky,
    Sprite, SpriteVertex, Statistics, Statistics2D, SubTexture, Text, Tiled, ToneMapping,
};
#[doc(no_inline)]
pub use crate::scene::{
    CameraComponent, CircleComponent, Component, ComponentKind, DirectionalLightComponent,
    EntityId, Field, Fields, MeshComponent, ParentLoop, PointLightComponent, Scene, SceneSettings,
    SkyMode, Snapshot, SpotLightComponent, SpriteComponent, SpriteMode, Tag, TextComponent,
    Transform,
};
#[doc(no_inline)]
pub use crate::spec::{
    Attribute, Blend, BufferElement, BufferLayout, ClearValue, Color, Comparison, Cull, Filter,
    FramebufferAttachmentSpecification, FramebufferSpecification, FramebufferTextureFormat,
    FramebufferTextureSpecification, Primitive, Rect, RenderState, Sampler, Scalar, ShaderDataType,
    TextureFormat, TextureShape, TextureSpecification, Uniform, Vertex, Winding, Wrap,
};
