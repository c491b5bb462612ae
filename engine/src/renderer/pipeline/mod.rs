//! What passes are written against: the trait, and all that a pass can ask for. The renderer's own
//! passes are in `passes/`.

mod backdrop;
mod begin;
mod context;
mod coverage;
mod draw_meshes;
mod draw_scene;
mod fallback;
mod fullscreen;
mod gpu;
mod list;
mod meshes;
mod opaque_depth;
mod pool;
mod scene_format;
mod scene_textures;
mod shading;
mod shadow_cache;
mod target;
mod targets;
mod view;
mod view_state;
mod warm_up;

use std::any::Any;

pub use context::PassContext;
pub(super) use gpu::Gpu;
pub(super) use list::PassList;
use nalgebra_glm::Vec2;
pub use target::{Output, Target};
pub use view::View;

use crate::opengl::GlError;

/// One step of a frame. Give it to [`SceneRenderer::add_pass`](crate::SceneRenderer::add_pass).
///
/// ```
/// use filbert::prelude::*;
/// use filbert::renderer::{PassContext, RenderPass, Slot};
///
/// /// Draws the scene from above, for any effect to sample as `u_Map`.
/// struct Map(Camera);
///
/// impl RenderPass for Map {
///     fn name(&self) -> &'static str {
///         "map"
///     }
///
///     fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
///         let map = pass.target("map", [256, 256], [TextureFormat::Rgba8, TextureFormat::Depth])?;
///         pass.draw_scene(&map, &filbert::renderer::View::new(self.0))?;
///         pass.publish("u_Map", map.color_attachment(0)?);
///         Ok(())
///     }
/// }
///
/// let context = Context::headless()?;
/// let mut renderer = SceneRenderer::new(&context, RenderSettings::default())?;
/// renderer.add_pass(Slot::BeforeOpaque, Map(Camera::perspective([0.0, 20.0, 0.0], [0.0; 3])));
///
/// let output = Framebuffer::new(&context, FramebufferSpecification::new(64, 64, [TextureFormat::Rgba8]))?;
/// let mut frame = Frame::new();
/// frame.submit_background_color(Color::BLUE);
/// renderer.render(&frame, &output)?;
///
/// let map = renderer.framebuffers().find(|target| target.specification().label == "map").unwrap();
/// assert_eq!(map.read_pixel::<[u8; 4]>(0, 128, 128)?, [0, 0, 255, 255]);
/// # Ok::<(), GlError>(())
/// ```
pub trait RenderPass: Any {
    /// The pass's name in the statistics, in traces and in RenderDoc.
    fn name(&self) -> &'static str;

    /// Whether the pass has anything to do in this frame. If not, it costs nothing and is not listed.
    fn is_needed(&self, _pass: &PassContext) -> bool {
        true
    }

    /// How far to move the next frame's picture right and up, in pixels of the scene. It is asked
    /// once before each frame. Temporal anti-aliasing gives a new fraction of a pixel each time.
    ///
    /// The overlay, the HUD and motion vectors do not move. It is asked before
    /// [`is_needed`](Self::is_needed) can be, so return zero while the pass is switched off.
    fn jitter(&mut self) -> Vec2 {
        Vec2::zeros()
    }

    /// Draws. An error ends the frame, and comes out of `render`.
    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError>;
}

/// A place in the frame for passes of your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Slot {
    /// The shadow maps are ready. For what materials will sample: a mirror, a map, occlusion.
    BeforeOpaque,
    /// The opaque meshes have left their light and depth. The sky and all that blends follow.
    AfterOpaque,
    /// The whole scene is there as linear light. Bloom and tone mapping follow.
    Hdr,
    /// The picture is in sRGB, at the output's size. Post effects and the HUD follow.
    Display,
}
