//! Sheet cells, flip-books, tile maps and particles.

use filbert::prelude::*;
use filbert::renderer::{Flipbook, SpriteSheet};
use filbert::runtime::{Game, Runtime};
use filbert::scene::ParticleEmitterComponent;

use crate::support::*;

const COLORS: [Color; 4] = [Color::RED, Color::GREEN, Color::BLUE, Color::WHITE];

/// Four coloured cells of two pixels, with a black margin of one and a black spacing of three.
fn spaced_sheet() -> Image {
    let cell =
        |at: u32| [None, Some(0), Some(0), None, None, None, Some(1), Some(1), None][at as usize];
    Image::from_fn(9, 9, |x, y| {
        cell(x).zip(cell(y)).map_or(Color::BLACK, |(x, y)| COLORS[2 * y + x])
    })
}

/// Plays one entity that has a sheet of four coloured cells to use, and draws x from -2 to 2 and y
/// from -1 to 1 with four pixels to a unit.
fn played(components: &str, seconds: f32) -> (Runtime, Framebuffer) {
    let (gl, folder) = (Gl::new(), Folder::new());
    let sheet = Image::from_fn(4, 4, |x, y| COLORS[(y / 2 * 2 + x / 2) as usize]);
    sheet.save_png(folder.path("sheet.png")).unwrap();
    spaced_sheet().save_png(folder.path("spaced.png")).unwrap();
    let camera = "{Entity: 1, CameraComponent: {Camera: {ProjectionType: 1, OrthographicSize: 2}}}";
    let text = format!(
        "Scene: S\nSettings: {{Background: '#000000'}}\nEntities: [{camera}, {{Entity: 2, {components}}}]"
    );
    let mut runtime =
        Runtime::new(&Game::new(), Scene::load(folder.write("a.hazel", text)).unwrap());
    runtime.run_for(seconds);

    let (mut frame, target) = (Frame::new(), gl.screen(16, 8));
    runtime.submit(&mut frame);
    gl.scene_renderer().render(&frame, &target).unwrap();
    assert_eq!(runtime.world_mut().scene.take_warnings(), [""; 0]);
    (runtime, target)
}

#[test]
fn a_flipbook_steps_a_sprite_through_its_cells() {
    let components = "SpriteRendererComponent: {TexturePath: sheet.png, CellSize: [2, 2], PixelArt: true}, \
                      FlipbookComponent: {FirstCell: 1, CellCount: 3, FramesPerSecond: 10}";
    for (seconds, cell) in [(0.05, 1), (0.1, 2), (0.25, 3), (0.3, 1)] {
        assert_eq!(
            pixel(&played(components, seconds).1, 7, 3),
            COLORS[cell].to_rgba8(),
            "at {seconds}"
        );
    }
    assert_eq!([0.5, 9.0].map(|seconds| Flipbook::new(4, 3, 2.0).once().cell_at(seconds)), [5, 6]);
}

#[test]
fn a_tile_map_hangs_from_its_top_left_corner() {
    let components = "TransformComponent: {Translation: [-2, 1, 0]}, TileMapComponent: {TexturePath: sheet.png, \
                      CellSize: [2, 2], Legend: [{Letter: r, Cell: 0}, {Letter: é, Cell: 2}], Rows: [r.é, .r]}";
    let (_, target) = played(components, 0.0);
    let seen = [(2, 2), (6, 2), (10, 2), (2, 6), (6, 6)].map(|(x, y)| pixel(&target, x, y));
    let expected = [Color::RED, Color::BLACK, Color::BLUE, Color::BLACK, Color::RED];
    assert_eq!(seen, expected.map(Color::to_rgba8));
}

#[test]
fn particles_come_at_their_rate_fly_and_end() {
    let emitter = |more: &str| {
        format!(
            "ParticleEmitterComponent: {{{more}, LifeTime: 1, Velocity: [3, 0], VelocityVariation: [0, 0], \
             SizeBegin: 1, SizeEnd: 1, SizeVariation: 0, ColorBegin: '#ff0000', ColorEnd: '#ff0000'}}"
        )
    };
    let alive = |runtime: &Runtime| {
        runtime.world().scene.get::<ParticleEmitterComponent>(EntityId(2)).unwrap().count()
    };
    assert!(alive(&played(&emitter("Rate: 20"), 3.0).0).abs_diff(20) <= 1);

    let (runtime, target) = played(&emitter("Rate: 0, Burst: 5"), 0.5);
    assert_eq!(
        (alive(&runtime), pixel(&target, 13, 4), pixel(&target, 8, 4)),
        (5, [255, 0, 0, 255], [0, 0, 0, 255])
    );
    assert_eq!(alive(&played(&emitter("Rate: 0, Burst: 5"), 1.1).0), 0);
}

#[test]
fn spacing_and_a_margin_are_no_part_of_any_cell() {
    let sheet = "TexturePath: spaced.png, CellSize: [2, 2], Spacing: 3, Margin: 1, PixelArt: true";
    for (cell, color) in COLORS.into_iter().enumerate() {
        let sprite = format!("SpriteRendererComponent: {{{sheet}, Cell: {cell}}}");
        let map = format!(
            "TransformComponent: {{Translation: [-0.5, 0.5, 0]}}, \
             TileMapComponent: {{{sheet}, Legend: [{{Letter: x, Cell: {cell}}}], Rows: [x]}}"
        );
        for components in [sprite, map] {
            let (_, target) = played(&components, 0.0);
            assert_eq!([pixel(&target, 6, 2), pixel(&target, 9, 5)], [color.to_rgba8(); 2]);
        }
    }
}

#[test]
fn an_image_that_is_no_whole_number_of_cells_is_named() {
    let folder = Folder::new();
    spaced_sheet().save_png(folder.path("spaced.png")).unwrap();
    let sheet =
        SpriteSheet::new(&Handle::new(Image::load(folder.path("spaced.png")).unwrap()), [2, 2]);
    assert_eq!(warnings(|| drop(sheet.clone().spacing(3).margin(1).cell(0))), [""; 0]);
    let heard = warnings(|| drop([sheet.cell(0), sheet.cell(1)]));
    assert!(matches!(&heard[..], [only] if only.contains("spaced.png")), "{heard:?}");
}

#[test]
fn fast_particles_come_out_as_an_even_stream() {
    // They fly eight pixels in a step, and each is one pixel wide.
    let components = "TransformComponent: {Translation: [-4, 0.1, 0]}, ParticleEmitterComponent: {Rate: 1200, \
        Velocity: [120, 0], VelocityVariation: [0, 0], SizeBegin: 0.3, SizeEnd: 0.3, SizeVariation: 0, \
        ColorBegin: '#ff0000', ColorEnd: '#ff0000'}";
    let (_, target) = played(components, 0.5);
    assert!((0..16).all(|x| pixel(&target, x, 3)[0] > 200), "{}", sketch(&target));
}
