//! What a phone needs: a context that the app has made, and files that are in memory.

use filbert::prelude::*;

use crate::support::*;

#[test]
fn mounted_files_load_as_a_project_on_the_disk_would_and_a_save_replaces_one() {
    let folder = Folder::new();
    let png = std::fs::read(folder.write_png("red.png", Color::RED)).unwrap();
    let scene = "Scene: Inside\nEntities: [{Entity: 1, SpriteRendererComponent: {TexturePath: TEXTURES\\red.png}}]";
    files::mount(
        folder.path("game/a.hproj"),
        b"Project: {StartScene: Scenes/a.hazel, AssetDirectory: Assets}".as_slice(),
    );
    files::mount(folder.path("game/Assets/Scenes/a.hazel"), scene.as_bytes());
    files::mount(folder.path("game/Assets/Textures/red.png"), png);

    let mut scene = Scene::load(folder.path("game/a.hproj")).unwrap();
    scene.submit(&mut Frame::new());
    assert_eq!((&*scene.name.clone(), scene.take_warnings().len()), ("Inside", 0));

    files::mount(folder.path("b.hazel"), b"Scene: Mounted".as_slice());
    scene.save(folder.path("b.hazel")).unwrap();
    assert_eq!(Scene::load(folder.path("b.hazel")).unwrap().name, "Inside");
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "it plays the app, which makes its own context")]
mod host {
    use std::ffi::{CStr, c_void};
    use std::rc::Rc;

    use filbert::opengl::HostContext;
    use glow::HasContext;
    use glutin::api::egl::context::PossiblyCurrentContext;
    use glutin::api::egl::device::Device;
    use glutin::api::egl::display::Display;
    use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::context::{ContextApi, ContextAttributesBuilder};
    use glutin::display::GetGlDisplay;
    use glutin::prelude::*;

    use super::*;

    /// A host context and the name of its window, which as on iOS is a framebuffer of the app's
    /// own.
    struct App(Rc<PossiblyCurrentContext>, u32);

    impl HostContext for App {
        fn make_current(&self) -> bool {
            self.0.make_current_surfaceless().is_ok()
        }

        fn function_address(&self, name: &CStr) -> *const c_void {
            self.0.display().get_proc_address(name)
        }

        fn window_framebuffer(&self) -> Option<u32> {
            Some(self.1)
        }
    }

    #[test]
    fn a_layer_draws_into_the_hosts_own_framebuffer_whatever_state_it_left() {
        // Another context on the thread must not get the calls.
        let other = Gl::new();
        let api = if other.version().es { Api::GLES3 } else { Api::OPENGL };
        let template = ConfigTemplateBuilder::new()
            .with_api(api)
            .with_surface_type(ConfigSurfaceTypes::empty());
        let kind =
            if other.version().es { ContextApi::Gles(None) } else { ContextApi::OpenGl(None) };
        let attributes = ContextAttributesBuilder::new().with_context_api(kind).build(None);

        // SAFETY: no native handle is passed, the context is current for each call, and the pixel
        // has room for what is read.
        unsafe {
            let display =
                Display::with_device(&Device::query_devices().unwrap().next().unwrap(), None)
                    .unwrap();
            let config = display.find_configs(template.build()).unwrap().next().unwrap();
            let own = display
                .create_context(&config, &attributes)
                .unwrap()
                .make_current_surfaceless()
                .unwrap();
            let gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            let (window, colors) =
                (gl.create_framebuffer().unwrap(), gl.create_renderbuffer().ok());
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(window));
            gl.bind_renderbuffer(glow::RENDERBUFFER, colors);
            gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, 4, 4);
            gl.framebuffer_renderbuffer(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::RENDERBUFFER,
                colors,
            );
            gl.color_mask(false, false, false, false);

            let own = Rc::new(own);
            let context = Context::from_host(App(own.clone(), window.0.get())).unwrap();
            let (mut screen, mut renderer) =
                (Offscreen::for_window(&context, [4, 4]).unwrap(), Renderer2D::new(&context));
            let mut layer = |tick: &mut Tick| {
                other.screen(1, 1);
                let mut scene = renderer.begin_scene(tick.target, &Camera::pixels([4, 4]));
                scene.draw_quad(Quad::new([2.0, 2.0], [4.0, 4.0]).color(Color::RED));
                Ok(scene.end().map(drop)?)
            };
            screen.update(&mut layer, 0.0).unwrap();
            context.check_errors().unwrap();

            let mut pixel = [0; 4];
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(window));
            gl.read_pixels(
                1,
                1,
                1,
                1,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                glow::PixelPackData::Slice(Some(&mut pixel)),
            );
            context.forget_state();
            assert_eq!(pixel, [255, 0, 0, 255]);
        }
    }
}
