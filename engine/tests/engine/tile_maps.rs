//! Tile maps that are larger than a chunk: what is drawn, what collides, and what a change costs.

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime};
use filbert::scene::*;
use proptest::prelude::*;

use crate::retained::quick_renderer;
use crate::support::*;

/// A static body whose `#` is solid and red, and whose `é` is blue.
fn scene_with(rows: Vec<String>) -> (Scene, EntityId) {
    let mut scene = Scene::new();
    scene.settings.look.tone_mapping = ToneMapping::None;
    scene.settings.background = Color::BLACK;
    scene.set_image(
        "sheet.png",
        &Handle::new(Image::from_fn(2, 1, |x, _| [Color::RED, Color::BLUE][x as usize])),
    );
    let entity = scene.spawn("Map", Transform::default());
    scene.insert(entity, Rigidbody2DComponent::default());
    scene.add::<TileMapComponent>(entity, |map| {
        (map.texture, map.cell_size, map.rows) = (Some("sheet.png".into()), [1, 1], rows);
        map.legend = vec![TileKind::new('#', 0, true), TileKind::new('é', 1, false)];
    });
    (scene, entity)
}

fn drop_box(scene: &mut Scene, [x, y]: [f32; 2], velocity: [f32; 2]) -> EntityId {
    let entity = scene.spawn("Box", Transform::at([x, y, 0.0]).scale([0.8; 3]));
    scene.add::<BoxCollider2DComponent>(entity, |collider| collider.material.friction = 0.0);
    scene.add::<Rigidbody2DComponent>(entity, |body| {
        (body.body_type, body.velocity) = (BodyType::Dynamic, velocity.into())
    });
    entity
}

/// One pixel for each of 8 by 8 tiles, from this column and row on.
fn view(
    gl: &Gl,
    renderer: &mut SceneRenderer,
    scene: &mut Scene,
    [column, row]: [f32; 2],
) -> Framebuffer {
    let (mut frame, target) = (Frame::new(), gl.screen(8, 8));
    scene.submit(&mut frame);
    frame.submit_camera(Camera::orthographic([column + 4.0, -row - 4.0], 8.0));
    renderer.render(&frame, &target).unwrap();
    target
}

#[test]
fn a_map_of_4096_by_4096_draws_only_what_is_in_view_and_follows_its_tiles_and_its_image() {
    let mut rows = vec![String::new(); 4096];
    rows[4000..].fill("#".repeat(4096));
    let (gl, (mut scene, map)) = (Gl::new(), scene_with(rows));
    let mut renderer = quick_renderer(&gl);
    // The bound below is for tiles that are sent as instances.
    renderer.set_quad_instancing(true);
    view(&gl, &mut renderer, &mut scene, [4088.0; 2]);
    scene.set_tile(map, 4095, 4095, 'é').unwrap();
    let before = gl.counters().uploaded_bytes;
    let target = view(&gl, &mut renderer, &mut scene, [4088.0; 2]);
    assert_eq!([pixel(&target, 6, 7), pixel(&target, 7, 7)], [RED, BLUE]);
    assert!(gl.counters().uploaded_bytes - before < 64 * 1024);

    scene.write::<TileMapComponent>(map).unwrap().legend[1].cell = 0;
    assert_eq!(pixel(&view(&gl, &mut renderer, &mut scene, [4088.0; 2]), 7, 7), RED);
    scene.set_image("sheet.png", &Handle::new(Image::from_fn(2, 1, |_, _| Color::GREEN)));
    assert_eq!(pixel(&view(&gl, &mut renderer, &mut scene, [4088.0; 2]), 7, 7), GREEN);
    assert_eq!(scene.take_warnings(), [""; 0]);
}

#[test]
fn a_chunk_that_has_settled_on_the_gpu_still_follows_its_tiles() {
    let (gl, (mut scene, map)) = (Gl::new(), scene_with(vec!["#".repeat(32); 32]));
    let (mut renderer, target) = (quick_renderer(&gl), gl.screen(40, 40));
    for (letter, color) in [('é', BLUE), ('.', BLACK), ('#', RED)] {
        scene.set_tile(map, 3, 5, letter).unwrap();
        for _ in 0..12 {
            let mut frame = plain_frame(Camera::orthographic([16.0, -16.0], 40.0));
            scene.submit(&mut frame);
            renderer.render(&frame, &target).unwrap();
            assert_eq!(pixel(&target, 7, 9), color);
        }
    }
}

#[test]
fn a_box_slides_over_the_chunks_of_a_large_map_without_catching_and_falls_through_a_new_hole() {
    let mut rows = vec![String::new(); 300];
    rows[200] = "#".repeat(1000);
    let (mut scene, map) = scene_with(rows);
    let slider = drop_box(&mut scene, [10.5, -199.58], [40.0, 0.0]);
    let sleeper = drop_box(&mut scene, [900.5, -150.0], [0.0, -200.0]);
    let mut runtime = Runtime::new(&Game::new(), scene);
    runtime.run_for(5.0);
    let scene = &mut runtime.world_mut().scene;
    assert_near(scene.pose_2d(slider).0, [210.5, -199.6], 0.05);
    assert_near(scene.pose_2d(sleeper).0, [900.5, -199.6], 0.05);

    scene.set_tile(map, 900, 200, '.').unwrap();
    runtime.run_for(1.0);
    assert_near(runtime.world().scene.pose_2d(sleeper).0, [900.5, -199.6 - 4.9], 0.3);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn rays_and_boxes_stop_on_the_highest_solid_tile_after_any_changes(
        changes in prop::collection::vec((28..36_u16, 28..36_u16, 0..3_usize, any::<bool>()), 40),
    ) {
        let (scene, map) = scene_with([vec![String::new(); 36], vec!["#".repeat(64)]].concat());
        let mut runtime = Runtime::new(&Game::new(), scene);
        for (column, row, letter, is_by_hand) in changes {
            let (scene, letter) = (&mut runtime.world_mut().scene, ['#', 'é', '.'][letter]);
            match is_by_hand {
                true => scene.write::<TileMapComponent>(map).unwrap().set_letter(column, row, letter),
                false => scene.set_tile(map, column, row, letter).unwrap(),
            }
            runtime.run_for(f32::from(column % 2) / 60.0);
        }
        let letters = runtime.world().scene.read::<TileMapComponent>(map).unwrap();
        let mut expected = Vec::new();
        for column in 28..36 {
            let (x, row) = (f32::from(column) + 0.5, (0..).find(|row| letters.letter(column, *row) == Some('#')).unwrap());
            let hit = runtime.world().cast_ray([x, 5.0], [x, -99.0]).unwrap();
            prop_assert_eq!((hit.entity, hit.point.y, hit.normal), (map, -f32::from(row), Vec2::y()));
            expected.push((drop_box(&mut runtime.world_mut().scene, [x, -27.0], [0.0; 2]), 0.4 - f32::from(row)));
        }
        runtime.run_for(2.0);
        for (entity, height) in expected {
            prop_assert!((runtime.world().scene.pose_2d(entity).0.y - height).abs() < 0.05);
        }
    }

    #[test]
    fn a_ray_meets_a_turned_and_mirrored_tile_where_it_meets_a_box(
        (angle, from) in (-3.0..3.0_f32, -3.0..3.0_f32),
        scale in prop::array::uniform2(prop_oneof![-2.0..-0.5_f32, 0.5..2.0_f32]),
    ) {
        let (mut scene, map) = scene_with(vec![String::new(), "..#".into()]);
        scene.insert(map, Transform::at([1.0, 2.0, 0.0]).rotation([0.0, 0.0, angle]).scale([scale[0], scale[1], 1.0]));
        let middle = (scene.world_transform(map) * vec4(2.5, -1.5, 0.0, 1.0)).xy();
        let mut twin = scene.copy();
        twin.remove::<TileMapComponent>(map);
        twin.add::<BoxCollider2DComponent>(map, |collider| collider.offset = vec2(2.5 * scale[0], -1.5 * scale[1]));
        let start = middle + vec2(from.cos(), from.sin()) * 20.0_f32;
        let [found, expected] = [scene, twin].map(|scene| Runtime::new(&Game::new(), scene).world().cast_ray(start, middle).unwrap());
        prop_assert!((found.point - expected.point).norm() + (found.normal - expected.normal).norm() < 1e-3);
    }
}
