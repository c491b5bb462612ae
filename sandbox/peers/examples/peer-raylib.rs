//! The sprite workloads through raylib's `DrawTexturePro`, called without a wrapper.

use glow::HasContext;
use peers::sprites::{Scene, TEXTURE_SIZE};
use peers::{Args, CLEAR, HEIGHT, Timer, WIDTH};
use raylib_sys::*;

fn color([r, g, b, a]: [u8; 4]) -> Color {
    Color { r, g, b, a }
}

/// Uploads one texture with the benchmark's filter and wrap modes.
unsafe fn upload(texels: &[u8]) -> Texture2D {
    unsafe {
        let texture = LoadTextureFromImage(Image {
            data: texels.as_ptr().cast_mut().cast(),
            width: TEXTURE_SIZE as i32,
            height: TEXTURE_SIZE as i32,
            mipmaps: 1,
            format: PixelFormat::PIXELFORMAT_UNCOMPRESSED_R8G8B8A8 as i32,
        });
        SetTextureFilter(texture, TextureFilter::TEXTURE_FILTER_BILINEAR as i32);
        SetTextureWrap(texture, TextureWrap::TEXTURE_WRAP_CLAMP as i32);
        texture
    }
}

fn main() {
    let args = Args::parse();
    assert_eq!(args.variant, "default", "unknown variant");
    let scene = Scene::new(&args);
    let (width, height) = (WIDTH as i32, HEIGHT as i32);
    let side = TEXTURE_SIZE as f32;
    let source = Rectangle { x: 0.0, y: 0.0, width: side, height: side };
    let origin = Vector2 { x: scene.size / 2.0, y: scene.size / 2.0 };

    // SAFETY: one thread, and the window is open from `InitWindow` to `CloseWindow`.
    unsafe {
        SetTraceLogLevel(TraceLogLevel::LOG_ERROR as i32);
        InitWindow(width, height, c"raylib".as_ptr());
        let gl = glow::Context::from_loader_function_cstr(|name| rlGetProcAddress(name.as_ptr()));
        let textures: Vec<_> = scene.textures.iter().map(|texels| upload(texels)).collect();

        let mut timer = Timer::new(&args);
        while timer.running() {
            let t = timer.begin();
            BeginDrawing();
            ClearBackground(color(CLEAR));
            for sprite in &scene.sprites {
                let (x, y, angle) = sprite.pose(t);
                let dest = Rectangle { x, y, width: scene.size, height: scene.size };
                let (texture, tint) = (textures[sprite.texture as usize], color(sprite.tint));
                DrawTexturePro(texture, source, dest, origin, angle.to_degrees(), tint);
            }
            rlDrawRenderBatchActive();
            timer.finish(
                || gl.finish(),
                |rgba| {
                    let out = glow::PixelPackData::Slice(Some(rgba));
                    gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, out);
                },
            );
            EndDrawing();
        }
        timer.report("raylib", scene.sprites.len(), None);
        CloseWindow();
    }
}
