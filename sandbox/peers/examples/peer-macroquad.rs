//! The sprite workloads through macroquad's `draw_texture_ex`.

use macroquad::miniquad::{self, gl};
use macroquad::prelude::*;
use peers::sprites::{Scene, TEXTURE_SIZE};
use peers::{Args, CLEAR, HEIGHT, Timer, WIDTH};

fn main() {
    let args = Args::parse();
    let mut conf = macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_width: WIDTH as i32,
            window_height: HEIGHT as i32,
            sample_count: 0,
            platform: miniquad::conf::Platform { swap_interval: Some(0), ..Default::default() },
            ..Default::default()
        },
        ..Default::default()
    };
    // macroquad allocates full-capacity buffers for every draw call, so a scene that changes
    // texture on each sprite needs `small-batch` to fit in a sensible amount of memory.
    let capacity = match args.variant.as_str() {
        "default" | "atlas" => None,
        "big-batch" => Some((64_000, 96_000)),
        "small-batch" => Some((64, 96)),
        other => panic!("unknown variant {other}"),
    };
    if let Some((vertices, indices)) = capacity {
        conf.draw_call_vertex_capacity = vertices;
        conf.draw_call_index_capacity = indices;
    }
    macroquad::Window::from_config(conf, run(args));
}

async fn run(args: Args) {
    let scene = Scene::new(&args);
    let side = TEXTURE_SIZE as u16;
    let textures: Vec<_> =
        scene.textures.iter().map(|texels| Texture2D::from_rgba8(side, side, texels)).collect();
    if args.variant == "atlas" {
        build_textures_atlas();
    }

    let half = scene.size / 2.0;
    let mut timer = Timer::new(&args);
    while timer.running() {
        let t = timer.begin();
        clear_background(CLEAR.into());
        for sprite in &scene.sprites {
            let (x, y, rotation) = sprite.pose(t);
            let params = DrawTextureParams {
                dest_size: Some(Vec2::splat(scene.size)),
                rotation,
                ..Default::default()
            };
            let texture = &textures[sprite.texture as usize];
            draw_texture_ex(texture, x - half, y - half, sprite.tint.into(), params);
        }
        // SAFETY: the context is current and no other handle to macroquad's state is alive.
        unsafe {
            get_internal_gl().flush();
            timer.finish(
                || gl::glFinish(),
                |rgba| {
                    let (w, h, out) = (WIDTH as i32, HEIGHT as i32, rgba.as_mut_ptr().cast());
                    gl::glReadPixels(0, 0, w, h, gl::GL_RGBA, gl::GL_UNSIGNED_BYTE, out);
                },
            );
        }
        next_frame().await;
    }
    timer.report("macroquad", scene.sprites.len(), None);
}
