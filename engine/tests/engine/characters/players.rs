//! The player's controls and the follow camera.

use super::*;

#[test]
fn the_player_walks_runs_and_jumps_as_the_camera_sees_it() {
    let camera = "Rotation: [-0.5, 1.5707963, 0]; CameraComponent: {}, FollowCameraComponent: {}";
    for camera in [camera, &format!("{camera}, Parent: 1")] {
        let mut runtime = start(&[PLAYER, FLOOR, camera]);
        runtime.send(&Event::KeyPressed(Key::KeyW));
        // It takes a tenth of a second to reach its speed of 3.
        assert_near(after(&mut runtime, 1.0), [-2.875, 0.0, 0.0], 0.01);
        let front = runtime.world().scene.world_transform(EntityId(1)).column(2).xyz();
        assert_near(front, [-1.0, 0.0, 0.0], 0.01);
        assert_near(
            place(&runtime, 3) - place(&runtime, 1),
            [4.0 * 0.5_f32.cos(), 1.6 + 4.0 * 0.5_f32.sin(), 0.0],
            0.01,
        );

        runtime.send(&Event::KeyPressed(Key::ShiftLeft));
        runtime.send(&Event::KeyPressed(Key::Space));
        assert_near([after(&mut runtime, 0.45).y, hero(&mut runtime).speed()], [1.0, 6.0], 0.01);
    }
}

#[test]
fn the_mouse_turns_a_first_person_camera_once_a_click_has_grabbed_it() {
    let mut runtime =
        start(&[PLAYER, FLOOR, "; CameraComponent: {}, FollowCameraComponent: {Distance: 0}"]);
    let mut turn = |event: Event| {
        runtime.send(&event);
        runtime.step();
        runtime.send(&Event::RawMouseMoved(vec2(100.0, 900.0)));
        runtime.step();
        assert_near(place(&runtime, 3), [0.0, 1.6, 0.0], 1e-3);
        component::<Transform>(&mut runtime, 3).rotation
    };
    assert_near(turn(Event::KeyPressed(Key::KeyX)), [0.0; 3], 0.0);
    assert_near(turn(Event::MousePressed(MouseButton::Left)), [-1.5, -0.3, 0.0], 1e-5);
    assert_near(turn(Event::KeyPressed(Key::Escape)), [-1.5, -0.3, 0.0], 1e-5);
}

#[test]
fn the_left_thumb_walks_the_right_one_turns_the_view_and_a_tap_jumps() {
    let mut runtime = start(&[PLAYER, "; CameraComponent: {}, FollowCameraComponent: {}", FLOOR]);
    let mut touch = |event: fn(Touch) -> Event, id, at: [f32; 2], seconds| {
        runtime.send(&event(Touch::new(id, at)));
        runtime.run_for(seconds);
        (hero(&mut runtime).velocity, component::<Transform>(&mut runtime, 2).rotation.y)
    };
    touch(Event::TouchStarted, 0, [200.0, 500.0], 0.1);
    assert_near(touch(Event::TouchMoved, 0, [200.0, 400.0], 0.5).0, [0.0, 0.0, -3.0], 0.01);
    assert_near(touch(Event::TouchMoved, 0, [700.0, 500.0], 0.5).0, [6.0, 0.0, 0.0], 0.01);
    touch(Event::TouchStarted, 1, [900.0, 300.0], 0.1);
    assert_near([touch(Event::TouchMoved, 1, [1140.0, 300.0], 0.1).1], [-1.0], 1e-4);
    assert_eq!(touch(Event::TouchEnded, 1, [1140.0, 300.0], 0.05).0.y, 0.0);
    touch(Event::TouchStarted, 2, [900.0, 300.0], 0.1);
    assert!(touch(Event::TouchEnded, 2, [900.0, 300.0], 0.05).0.y > 3.0);
}

#[test]
fn a_camera_follows_the_player_that_it_is_under_who_in_first_person_faces_its_way() {
    let second = format!("at: [9, 0, 0]{PLAYER}");
    let camera =
        "Rotation: [0, 1, 0]; Parent: 2, CameraComponent: {}, FollowCameraComponent: {Distance: 0}";
    let mut runtime = start(&[PLAYER, &second, camera, FLOOR]);
    runtime.run_for(0.5);
    assert_near(place(&runtime, 3), [9.0, 1.6, 0.0], 0.01);
    let [front, back] =
        [2, 3].map(|id| runtime.world().scene.world_transform(EntityId(id)).column(2).xyz());
    assert_near(back, [1_f32.sin(), 0.0, 1_f32.cos()], 1e-3);
    assert_near(front + back, [0.0; 3], 1e-3);
}

#[test]
fn a_characters_mesh_is_not_drawn_while_the_camera_is_inside_it_but_its_gun_is() {
    let mut runtime = start(&[
        "; CharacterControllerComponent: {}, PlayerControlsComponent: {}",
        "at: [0, 1, 0], Scale: [0.7, 2, 0.7]; Parent: 1, MeshComponent: {}",
        "; Parent: 1, CameraComponent: {}, FollowCameraComponent: {}",
        "; Parent: 3, MeshComponent: {}",
        FLOOR,
    ]);
    let gl = Gl::new();
    let (mut renderer, target) = (gl.scene_renderer(), gl.screen(4, 4));
    for (distance, meshes) in [(4.0, 2), (0.0, 1), (4.0, 2)] {
        component::<FollowCameraComponent>(&mut runtime, 3).distance = distance;
        runtime.run_for(0.5);
        let mut frame = Frame::new();
        runtime.submit(&mut frame);
        renderer.render(&frame, &target).unwrap();
        assert_eq!(renderer.statistics().meshes, meshes);
    }
}
