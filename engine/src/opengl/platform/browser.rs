//! A WebGL 2 context, on a canvas of the page.

use std::ffi::{CStr, c_void};
use std::rc::Rc;

use web_sys::{HtmlCanvasElement, WebGl2RenderingContext};
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::WindowAttributes;

use super::{HostContext, Platform};
use crate::opengl::gl::Gl;
use crate::opengl::{Context, GlError, Result};
use crate::web::page;

/// Each extension's name in OpenGL ES, and the WebGL extensions that together stand for it.
const EXTENSIONS: &[(&str, &[&str])] = &[
    ("GL_ARB_ES3_compatibility", &["WEBGL_compressed_texture_etc"]),
    ("GL_EXT_color_buffer_float", &["EXT_color_buffer_float"]),
    ("GL_EXT_color_buffer_half_float", &["EXT_color_buffer_half_float"]),
    ("GL_EXT_disjoint_timer_query", &["EXT_disjoint_timer_query_webgl2"]),
    ("GL_EXT_float_blend", &["EXT_float_blend"]),
    ("GL_EXT_texture_compression_bptc", &["EXT_texture_compression_bptc"]),
    ("GL_EXT_texture_compression_rgtc", &["EXT_texture_compression_rgtc"]),
    (
        "GL_EXT_texture_compression_s3tc",
        &["WEBGL_compressed_texture_s3tc", "WEBGL_compressed_texture_s3tc_srgb"],
    ),
    ("GL_EXT_texture_filter_anisotropic", &["EXT_texture_filter_anisotropic"]),
    ("GL_EXT_texture_norm16", &["EXT_texture_norm16"]),
    ("GL_KHR_texture_compression_astc_ldr", &["WEBGL_compressed_texture_astc"]),
    ("GL_OES_texture_float_linear", &["OES_texture_float_linear"]),
    ("WEBGL_debug_renderer_info", &["WEBGL_debug_renderer_info"]),
];

struct WebGl {
    context: WebGl2RenderingContext,
    is_shown: bool,
}

impl HostContext for WebGl {
    /// In WebGL, each call names its context.
    fn make_current(&self) -> bool {
        true
    }

    fn function_address(&self, _: &CStr) -> *const c_void {
        std::ptr::null()
    }

    fn window_framebuffer(&self) -> Option<u32> {
        self.is_shown.then_some(0)
    }

    fn is_lost(&self) -> bool {
        self.context.is_context_lost()
    }
}

fn create(canvas: &HtmlCanvasElement, samples: u32, is_shown: bool) -> Result<Context> {
    let context = page::webgl2(canvas, samples > 1).filter(|context| !context.is_context_lost());
    let context = context.ok_or(GlError::NoWebGl)?;
    // Asking for an extension is what turns it on.
    let turn_on = |name: &&str| matches!(context.get_extension(name), Ok(Some(_)));
    let present = EXTENSIONS.iter().filter(|(_, parts)| parts.iter().all(turn_on));
    let extensions = present.map(|(name, _)| name.to_string()).collect();

    let glow = glow::Context::from_webgl2_context(context.clone());
    let platform = Platform::new(Rc::new(WebGl { context, is_shown }))?;
    Context::new(Gl::new(platform, glow, extensions))
}

pub fn headless() -> Result<Context> {
    create(&page::hidden_canvas(), 1, false)
}

pub(crate) struct Window {
    pub context: Context,
    pub native: Rc<winit::window::Window>,
    canvas: HtmlCanvasElement,
}

impl Window {
    /// Creates a context on the page's canvas. The page's style sets its size, and a browser always
    /// uses vsync.
    pub fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        samples: u32,
        _vsync: bool,
    ) -> Result<Self> {
        let canvas = page::canvas();
        let context = create(&canvas, samples, true)?;
        page::set_title(&attributes.title);
        // Taking the focus would scroll a reader's page, and take its keys.
        let attributes = WindowAttributes::default().with_active(!page::is_in_larger_page());
        let native = event_loop.create_window(attributes.with_canvas(Some(canvas.clone())));
        let native = native.map_err(|cause| GlError::Window { cause: cause.to_string() })?;
        let window = Self { context, native: Rc::new(native), canvas };
        // Until it is told otherwise, a canvas has 300x150 pixels, stretched to its size.
        window.resize_surface();
        Ok(window)
    }

    /// The canvas's size in pixels. winit's size is exact, except while a browser's tools imitate a
    /// phone: then it leaves out the pixel ratio.
    pub fn size(&self) -> [u32; 2] {
        let counted: [u32; 2] = self.native.inner_size().into();
        let scaled = [self.canvas.client_width(), self.canvas.client_height()]
            .map(|side| (f64::from(side) * self.native.scale_factor()).round() as u32);
        if counted[0].abs_diff(scaled[0]) <= 4 { counted } else { scaled }
    }

    pub fn resize_surface(&self) {
        let [width, height] = self.size();
        self.canvas.set_width(width);
        self.canvas.set_height(height);
    }

    /// Does nothing, since a canvas keeps its surface while its page is hidden.
    pub fn drop_surface(&self) {}

    pub fn make_surface(&self) -> Result<()> {
        Ok(())
    }

    /// Ends the frame. The browser shows the canvas by itself, once our callback returns.
    pub fn swap_buffers(&self) -> Result<()> {
        page::note_frame();
        self.context.check_not_lost()
    }
}
