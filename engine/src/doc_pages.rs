//! The pages that have Rust in them, so that `cargo test` compiles and runs it.

#[doc = include_str!("../../README.md")]
struct Readme;

#[doc = include_str!("../../docs/01-window-and-context.md")]
struct Chapter1;

#[doc = include_str!("../../docs/02-events-and-layers.md")]
struct Chapter2;

#[doc = include_str!("../../docs/03-first-triangle.md")]
struct Chapter3;

#[doc = include_str!("../../docs/04-shaders.md")]
struct Chapter4;

#[doc = include_str!("../../docs/05-buffers.md")]
struct Chapter5;

#[doc = include_str!("../../docs/06-buffer-layouts.md")]
struct Chapter6;

#[doc = include_str!("../../docs/07-vertex-arrays.md")]
struct Chapter7;

#[doc = include_str!("../../docs/08-cameras.md")]
struct Chapter8;

#[doc = include_str!("../../docs/09-textures.md")]
struct Chapter9;

#[doc = include_str!("../../docs/10-blending.md")]
struct Chapter10;

#[doc = include_str!("../../docs/11-batching.md")]
struct Chapter11;

#[doc = include_str!("../../docs/12-profiling.md")]
struct Chapter12;

#[doc = include_str!("../../docs/13-sheets-and-particles.md")]
struct Chapter13;

#[doc = include_str!("../../docs/14-framebuffers.md")]
struct Chapter14;

#[doc = include_str!("../../docs/15-entities-and-components.md")]
struct Chapter15;

#[doc = include_str!("../../docs/16-the-editor.md")]
struct Chapter16;

#[doc = include_str!("../../docs/17-depth-and-perspective.md")]
struct Chapter17;

#[doc = include_str!("../../docs/18-picking.md")]
struct Chapter18;

#[doc = include_str!("../../docs/19-lighting.md")]
struct Chapter19;

#[doc = include_str!("../../docs/20-shadows.md")]
struct Chapter20;

#[doc = include_str!("../../docs/21-loading-models.md")]
struct Chapter21;

#[doc = include_str!("../../docs/22-play-mode.md")]
struct Chapter22;

#[cfg(feature = "physics")]
#[doc = include_str!("../../docs/23-physics.md")]
struct Chapter23;

#[doc = include_str!("../../docs/24-circles-and-lines.md")]
struct Chapter24;

#[doc = include_str!("../../docs/25-scripting.md")]
struct Chapter25;

#[doc = include_str!("../../docs/26-projects.md")]
struct Chapter26;

#[doc = include_str!("../../docs/27-custom-vertex-formats.md")]
struct Chapter27;

#[doc = include_str!("../../docs/28-frame-submission.md")]
struct Chapter28;

#[doc = include_str!("../../docs/29-hdr-and-composite.md")]
struct Chapter29;

#[doc = include_str!("../../docs/30-passes.md")]
struct Chapter30;

#[doc = include_str!("../../docs/31-multisampling.md")]
struct Chapter31;

#[doc = include_str!("../../docs/32-stencil.md")]
struct Chapter32;

#[doc = include_str!("../../docs/33-compressed-textures.md")]
struct Chapter33;

#[doc = include_str!("../../docs/34-3d-textures.md")]
struct Chapter34;

#[doc = include_str!("../../docs/35-geometry-shaders.md")]
struct Chapter35;

#[doc = include_str!("../../docs/36-transform-feedback.md")]
struct Chapter36;

#[doc = include_str!("../../docs/37-compute-shaders.md")]
struct Chapter37;

#[doc = include_str!("../../docs/38-tessellation.md")]
struct Chapter38;

#[doc = include_str!("../../docs/39-skinning.md")]
struct Chapter39;

#[doc = include_str!("../../docs/40-material-layers.md")]
struct Chapter40;

#[doc = include_str!("../../docs/41-dynamic-meshes.md")]
struct Chapter41;

#[doc = include_str!("../../docs/42-ambient-occlusion.md")]
struct Chapter42;

#[doc = include_str!("../../docs/43-light-probes.md")]
struct Chapter43;

#[doc = include_str!("../../docs/44-reflections.md")]
struct Chapter44;

#[doc = include_str!("../../docs/45-soft-shadows.md")]
struct Chapter45;

#[doc = include_str!("../../docs/46-clustered-lights.md")]
struct Chapter46;

#[doc = include_str!("../../docs/47-fxaa-and-fog.md")]
struct Chapter47;

#[doc = include_str!("../../docs/48-ray-tracing.md")]
struct Chapter48;

#[doc = include_str!("../../docs/49-temporal-anti-aliasing.md")]
struct Chapter49;

#[doc = include_str!("../../docs/50-automatic-exposure.md")]
struct Chapter50;

#[doc = include_str!("../../docs/51-see-through-things.md")]
struct Chapter51;

#[doc = include_str!("../../docs/52-spatial-index.md")]
struct Chapter52;

#[doc = include_str!("../../docs/53-keeping-shadow-maps.md")]
struct Chapter53;

#[doc = include_str!("../../docs/54-occlusion-culling.md")]
struct Chapter54;

#[doc = include_str!("../../docs/55-levels-of-detail.md")]
struct Chapter55;

#[doc = include_str!("../../docs/56-the-first-frame.md")]
struct Chapter56;

#[doc = include_str!("../../docs/57-physics-in-3d.md")]
struct Chapter57;

#[doc = include_str!("../../docs/58-character-controllers.md")]
struct Chapter58;

#[doc = include_str!("../../docs/59-follow-cameras.md")]
struct Chapter59;

#[doc = include_str!("../../docs/60-blending-clips.md")]
struct Chapter60;

#[doc = include_str!("../../docs/61-billboards.md")]
struct Chapter61;

#[cfg(feature = "physics")]
#[doc = include_str!("../../docs/systems.md")]
struct Systems;

#[cfg(feature = "physics3d")]
#[doc = include_str!("../../docs/games-in-3d.md")]
struct GamesIn3D;

#[doc = include_str!("../../docs/screen-ui.md")]
struct ScreenUi;

#[doc = include_str!("../../docs/prefabs.md")]
struct Prefabs;

#[cfg(feature = "editor")]
#[doc = include_str!("../../docs/shipping.md")]
struct Shipping;

#[cfg(feature = "egui")]
#[doc = include_str!("../../docs/hud-and-gui.md")]
struct HudAndGui;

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
