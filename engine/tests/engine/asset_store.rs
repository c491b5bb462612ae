//! Files are loaded once, again when they are saved, and not again for the next scene.

use std::time::{Duration, Instant};

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime};

use crate::support::*;

const SPRITE: &str =
    "Scene: S\nEntities: [{Entity: 1, SpriteRendererComponent: {TexturePath: a.png}}]";

#[test]
fn a_saved_image_is_shown_and_a_broken_one_leaves_the_last() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let mut scene = Scene::load(folder.write("a.hazel", SPRITE)).unwrap();
    assert_eq!(scene.take_warnings().len(), 1);
    let (mut renderer, target) = (crate::retained::quick_renderer(&gl), gl.screen(16, 16));
    let mut wait_for = |color: [u8; 4], warnings: usize| {
        let (start, mut heard) = (Instant::now(), 0);
        loop {
            let mut frame = front_view();
            scene.submit(&mut frame);
            renderer.render(&frame, &target).unwrap();
            heard += scene.take_warnings().len();
            if pixel(&target, 8, 8) == color && heard >= warnings {
                break;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "{color:?} never came");
            std::thread::sleep(Duration::from_millis(10));
        }
    };
    for color in [Color::RED, Color::BLUE] {
        folder.write_png("a.png", color);
        wait_for(color.to_rgba8(), 0);
    }
    folder.write("a.png", "half a picture");
    wait_for(BLUE, 1);
}

#[test]
fn the_next_scene_has_the_same_assets_unless_their_files_or_pixels_have_changed() {
    let folder = Folder::new();
    let (image, path) = (folder.write_png("a.png", Color::RED), folder.write("a.hazel", SPRITE));
    let image = image.canonicalize().unwrap();
    let mut runtime = Runtime::new(&Game::new(), Scene::load(&path).unwrap());
    let mut in_the_next_scene = || {
        runtime.world_mut().load_scene(&path);
        runtime.step();
        runtime.world_mut().scene.image(&image)
    };
    let first = in_the_next_scene();
    assert_eq!(in_the_next_scene(), first);
    first.set_pixel(0, 0, Color::GREEN).unwrap();
    assert_eq!(in_the_next_scene().pixel(0, 0), RED);
    Image::from_fn(9, 9, |_, _| Color::BLUE).save_png(&image).unwrap();
    assert_eq!(in_the_next_scene().pixel(0, 0), BLUE);
}

#[test]
fn one_thread_mounts_files_while_another_loads() {
    let folder = Folder::new();
    let (scene, mounted) = (folder.write("a.hazel", SPRITE), folder.path("mounted.txt"));
    folder.write_png("a.png", Color::RED);
    let loading = std::thread::spawn(move || {
        (0..300).flat_map(|_| Scene::load(&scene).unwrap().take_warnings()).count()
    });
    let (done, outcome) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        while !loading.is_finished() {
            files::mount(&mounted, b"text".as_slice());
        }
        done.send(loading.join().unwrap())
    });
    assert_eq!(outcome.recv_timeout(Duration::from_secs(120)), Ok(0));
}

#[test]
fn pixels_are_those_of_the_moment_when_they_were_asked_for() {
    let image = Image::from_fn(1, 1, |_, _| Color::RED);
    let before = image.pixels();
    image.write(Rect::new(0, 0, 1, 1), &BLUE).unwrap();
    assert_eq!([&*before, &*image.pixels()], [RED, BLUE]);
}

#[test]
fn a_model_is_loaded_again_when_a_file_that_it_lacked_turns_up() {
    let (folder, start) = (Folder::new(), Instant::now());
    let model =
        folder.write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let mut scene = Scene::load(model).unwrap();
    assert!(scene.take_warnings()[0].contains("a.mtl"));
    folder.write("a.mtl", "newmtl m\nmap_Kd later.png\n");
    while !scene.take_warnings().concat().contains("later.png") {
        assert!(start.elapsed() < Duration::from_secs(60), "the library was never read");
        std::thread::sleep(Duration::from_millis(10));
        scene.submit(&mut Frame::new());
    }
}
