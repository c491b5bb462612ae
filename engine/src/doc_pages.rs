//! The pages that have Rust in them, so that `cargo test` compiles and runs it.

#[doc = include_str!("../../README.md")]
struct Readme;

#[doc = include_str!("../../docs/01-window-and-layers.md")]
struct WindowAndLayers;

#[doc = include_str!("../../docs/02-buffer-layouts.md")]
struct BufferLayouts;

#[doc = include_str!("../../docs/04-shaders-and-textures.md")]
struct ShadersAndTextures;

#[doc = include_str!("../../docs/05-batching.md")]
struct Batching;

#[doc = include_str!("../../docs/07-framebuffers.md")]
struct Framebuffers;

#[doc = include_str!("../../docs/08-render-targets-and-picking.md")]
struct RenderTargetsAndPicking;

#[doc = include_str!("../../docs/11-loading-models.md")]
struct LoadingModels;

#[doc = include_str!("../../docs/12-frame-submission.md")]
struct FrameSubmission;

#[doc = include_str!("../../docs/13-scenes-and-the-editor.md")]
struct ScenesAndTheEditor;

#[doc = include_str!("../../docs/extending.md")]
struct Extending;
