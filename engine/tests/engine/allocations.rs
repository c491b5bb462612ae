//! A steady frame allocates nothing.

#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use filbert::prelude::*;

use crate::support::*;

struct Counting;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps to the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps to the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[track_caller]
fn assert_steady(gl: &Gl, mut layer: impl Layer) {
    let mut screen = Offscreen::new(gl, [32, 32], 1).unwrap();
    let mut allocations_in = |frames: u32| {
        let before = ALLOCATIONS.get();
        for _ in 0..frames {
            screen.update(&mut layer, 1.0).unwrap();
            // Long enough in all for a file watcher that polls to come round.
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        ALLOCATIONS.get() - before
    };
    assert!(allocations_in(4) > 0);
    assert_eq!(allocations_in(6), 0);
}

#[test]
fn a_steady_2d_frame_allocates_nothing() {
    let gl = Gl::new();
    let (mut renderer, image) = (Renderer2D::new(&gl), Handle::new(Image::placeholder()));
    let sprite = Sprite::new(SubTexture::whole(&image), [0.0; 2], [4.0; 2]);
    let mut tiles = Assembled::new(Tiled::new(sprite, [1.0; 2]));
    assert_steady(&gl, |tick: &mut Tick| {
        let mut scene = renderer.begin_scene(tick.target, &Camera::pixels([32, 32]));
        (0..30_000).for_each(|_| scene.draw_quad(Quad::new([-5.0; 2], [1.0; 2]).texture(&image)));
        scene.draw_circle(Circle::new([5.0; 2], 3.0));
        scene.draw_text(Text::new("Score\n10", [0.0; 2], &TextStyle::new(8.0)));
        tiles.sprite.color = Color::RED;
        scene.draw(&mut tiles);
        Ok(scene.end().map(drop)?)
    });
}

#[test]
fn an_animated_scene_allocates_nothing() {
    let gl = Gl::new();
    let mut scene =
        filbert::runtime::Game::new().load("filbert:/assets/models/sprout.glb").unwrap();
    let (mut renderer, mut frame) = (gl.scene_renderer(), Frame::new());
    assert_steady(&gl, |tick: &mut Tick| {
        frame.clear();
        scene.animate(0.01);
        scene.submit(&mut frame);
        Ok(renderer.render(&frame, tick.target)?)
    });
}

#[test]
fn an_asset_is_found_without_allocating_however_its_path_is_spelled() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let mut scene = Scene::new();
    let map = scene.spawn("Map", Transform::default());
    scene.add::<filbert::scene::TileMapComponent>(map, |map| {
        map.texture = Some(folder.path("./sheet.png"));
        (map.legend, map.rows) =
            (vec![filbert::scene::TileKind::new('#', 0, true)], vec!["#".into()]);
    });
    scene.set_image(folder.path("sheet.png"), &Handle::new(Image::placeholder()));
    let mut frame = Frame::new();
    assert_steady(&gl, |_: &mut Tick| {
        frame.clear();
        scene.submit(&mut frame);
        Ok(())
    });
    assert_eq!(scene.take_warnings(), [""; 0]);
}

struct Showing(Scene);

impl Simulation for Showing {
    fn update(&mut self, _: &Step, frame: &mut Frame) {
        self.0.submit(frame);
    }
}

#[test]
fn a_steady_scene_allocates_nothing_inline_or_threaded() {
    let gl = Gl::new();
    for threading in [Threading::Inline, Threading::Threaded] {
        let scene = Scene::load(data("version-1.hazel")).unwrap();
        let renderer = SceneRenderer::new(&gl, RenderSettings::low()).unwrap();
        assert_steady(&gl, SimulationLayer::new(renderer, Showing(scene), threading).unwrap());
    }
}
