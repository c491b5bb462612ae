//! The pages that have Rust in them, so that `cargo test` compiles and runs it.

#[doc = include_str!("../../README.md")]
struct Readme;

#[doc = include_str!("../../docs/01-window-and-layers.md")]
struct WindowAndLayers;

#[doc = include_str!("../../docs/02-buffer-layouts.md")]
struct BufferLayouts;

#[doc = include_str!("../../docs/03-vertex-arrays.md")]
struct VertexArrays;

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

#[doc = include_str!("../../docs/14-stencil.md")]
struct Stencil;

#[doc = include_str!("../../docs/15-compressed-textures.md")]
struct CompressedTextures;

#[doc = include_str!("../../docs/16-3d-textures.md")]
struct Volumes;

#[doc = include_str!("../../docs/21-passes.md")]
struct Passes;

#[doc = include_str!("../../docs/22-play-mode.md")]
struct PlayMode;

#[cfg(feature = "physics")]
#[doc = include_str!("../../docs/23-physics.md")]
struct Physics;

#[cfg(feature = "physics")]
#[doc = include_str!("../../docs/systems.md")]
struct Systems;

#[cfg(feature = "egui")]
#[doc = include_str!("../../docs/hud-and-gui.md")]
struct HudAndGui;

#[doc = include_str!("../../docs/24-scripting.md")]
struct Scripting;

#[doc = include_str!("../../docs/25-projects.md")]
struct Projects;

#[doc = include_str!("../../docs/26-profiling.md")]
struct Profiling;

#[doc = include_str!("../../docs/27-sheets-and-particles.md")]
struct SheetsAndParticles;

#[doc = include_str!("../../docs/28-skinning.md")]
struct Skinning;

#[doc = include_str!("../../docs/29-material-layers.md")]
struct MaterialLayers;

#[doc = include_str!("../../docs/36-dynamic-meshes.md")]
struct DynamicMeshes;

#[cfg(feature = "editor")]
#[doc = include_str!("../../docs/your-own-editor.md")]
struct YourOwnEditor;

#[doc = include_str!("../../docs/opengl-names.md")]
struct OpenGlNames;

#[doc = include_str!("../../docs/web-and-phones.md")]
struct WebAndPhones;

#[doc = include_str!("../../docs/platforms.md")]
struct Platforms;

#[doc = include_str!("../../docs/extending.md")]
struct Extending;
