//! The switches of a frame's `Look`, against what geometry says.

use std::f32::consts::PI;

use filbert::opengl::Feature;
use filbert::prelude::*;
use filbert::renderer::IndirectLight;

use crate::floor::*;
use crate::support::*;

fn white_sky() -> Sky {
    Sky::new(Environment::from_fn(|_| Vec3::repeat(1.0)))
}

fn light_at(profile: &[(f32, f32)], x: f32) -> f32 {
    profile.iter().find(|(at, _)| *at >= x).unwrap().1
}

/// `None` on a driver that has no probes.
fn floor_for_probes() -> Option<Floor> {
    Gl::new().features().has(Feature::HalfFloatTargets).then(|| Floor::new(1.0, &chalk()))
}

fn mirror() -> Material {
    Material::new(Color::WHITE).metallic(1.0).roughness(0.0)
}

#[test]
fn the_foot_of_a_wall_loses_up_to_half_of_the_sky_and_the_open_floor_none() {
    let mut floor = Floor::new(1.0, &chalk());
    floor.add(Shape::Cube, &unlit(Color::BLACK), [-1.0, 0.5, 0.0], [2.0, 1.0, 8.0]);
    floor.frame.submit_sky(&white_sky());
    assert!(light_at(&floor.profile(), 0.05) > 0.98);

    floor.frame.look_mut().ambient_occlusion = true;
    floor.frame.submit_camera(Camera::perspective([7.0, 4.0, 0.0], [0.0; 3]));
    floor.renderer.render(&floor.frame, &floor.target).unwrap();
    // The eye is on the x axis, so that runs down the picture.
    let mut targets = floor.renderer.framebuffers();
    let shares =
        targets.find(|target| target.specification().label == "ambient occlusion").unwrap();
    let [foot, open] = [SIDE / 2 + 1, SIDE - 40].map(|y| pixel(shares, SIDE / 2, y)[0]);
    // Half is the truth. Only the nearest part of the wall counts, and the blur takes in some floor.
    assert!((120..195).contains(&foot) && open > 250, "{foot}, {open}");
    assert!(pixel(&floor.target, SIDE / 2, SIDE / 2 + 1)[0] < 250);
}

#[test]
fn a_closed_room_is_dark_under_a_bright_sky() {
    let Some(mut floor) = floor_for_probes() else { return };
    for side in [-3.0, 3.0] {
        floor.add(Shape::Cube, &chalk(), [side, 1.5, 0.0], [0.3, 3.0, 6.3]);
        floor.add(Shape::Cube, &chalk(), [0.0, 1.5, side], [6.3, 3.0, 0.3]);
    }
    floor.add(Shape::Cube, &chalk(), [0.0, 3.0, 0.0], [6.3, 0.3, 6.3]);
    floor.frame.submit_sky(&white_sky());
    let mut under_the_roof = Camera::perspective([0.0, 2.0, 0.0], [0.0; 3]);
    under_the_roof.projection = Projection::Orthographic { height: 10.0, near: 0.0, far: 5.0 };
    floor.frame.submit_camera(under_the_roof);
    floor.frame.look_mut().light_probes = true;

    let profile = floor.profile();
    for x in [-2.5, 0.0, 2.5] {
        assert!(light_at(&profile, x) < 0.08, "at {x}: {}", light_at(&profile, x));
    }
    assert!(light_at(&profile, 4.8) > 0.7);
}

#[test]
fn opening_a_roof_lets_the_sky_in_and_closing_it_shuts_the_sky_out() {
    let Some(mut floor) = floor_for_probes() else { return };
    floor.target.resize(24, 24).unwrap();
    let (cube, black, white) = (cube(), unlit(Color::BLACK).effect(), chalk().effect());
    let mut light_with_roof_at = |x: f32| {
        let mut frame = plain_frame(Camera::perspective([0.0, 1.5, 0.0], [0.0; 3]));
        frame.submit_sky(&white_sky());
        frame.look_mut().light_probes = true;
        frame.submit(&cube, &white, placed([0.0, -0.1, 0.0], [12.0, 0.2, 12.0]));
        for side in [-2.1, 2.1] {
            frame.submit(&cube, &black, placed([side, 1.0, 0.0], [0.2, 2.0, 4.4]));
            frame.submit(&cube, &black, placed([0.0, 1.0, side], [4.4, 2.0, 0.2]));
        }
        frame.submit(&cube, &black, placed([x, 2.05, 0.0], [4.4, 0.2, 4.4]));
        settle(&mut floor.renderer, &frame, &floor.target);
        pixel(&floor.target, 12, 12)[0]
    };
    // A square opening that is twice as wide as it is high fills 55% of a floor's view.
    let lights = [0.0, 4.4, 0.0].map(&mut light_with_roof_at);
    let is_lit = (srgb(0.45)..srgb(0.7)).contains(&lights[1]);
    assert!(lights[0] < 12 && is_lit && lights[2] < 12, "{lights:?}");
}

#[test]
fn a_glowing_wall_lights_the_floor_by_the_share_of_its_view_that_it_fills() {
    let Some(mut floor) = floor_for_probes() else { return };
    let glow = Material::new(Color::BLACK).emissive(Color::WHITE, 1.0);
    floor.add(Shape::Cube, &glow, [-2.0, 2.0, 0.0], [2.0, 4.0, 10.0]);
    floor.add(Shape::Cube, &chalk(), [4.8, 0.1, 4.0], [0.2; 3]);
    floor.frame.look_mut().light_probes = true;
    let profile = floor.profile();
    for away in [1.0_f32, 2.0, 3.0] {
        let of_an_endless_wall = (1.0 - away / away.hypot(4.0)) / 2.0;
        let share = light_at(&profile, away - 1.0) / of_an_endless_wall;
        assert!((0.6..1.2).contains(&share), "{away} away: {share}");
    }
}

#[test]
fn a_mirror_ball_shows_what_is_behind_the_camera() {
    let Some(mut floor) = floor_for_probes() else { return };
    floor.add(Shape::Sphere, &mirror(), [0.0, 1.0, 0.0], [2.0; 3]);
    floor.add(Shape::Cube, &unlit(Color::RED), [0.0, 2.0, 7.0], [4.0, 4.0, 1.0]);
    floor.frame.submit_camera(Camera::perspective([0.0, 1.0, 4.0], [0.0, 1.0, 0.0]));
    for (is_on, red) in [(false, 0..60), (true, 240..256)] {
        floor.frame.look_mut().reflection_probes = is_on;
        floor.renderer.render(&floor.frame, &floor.target).unwrap();
        let middle = pixel(&floor.target, SIDE / 2, SIDE / 2);
        assert!(red.contains(&i32::from(middle[0])) && middle[1] < 60, "{middle:?}");
    }
}

#[test]
fn a_mirror_ball_follows_the_sprites_behind_the_camera() {
    let Some(mut floor) = floor_for_probes() else { return };
    floor.add(Shape::Sphere, &mirror(), [0.0, 1.0, 0.0], [2.0; 3]);
    floor.frame.submit_camera(Camera::perspective([0.0, 1.0, 4.0], [0.0, 1.0, 0.0]));
    floor.frame.look_mut().reflection_probes = true;
    floor.target.resize(63, 63).unwrap();
    for (color, channel) in [(Color::RED, 0), (Color::BLUE, 2)] {
        floor.frame.sprites_mut().clear();
        floor.frame.sprites_mut().draw_quad(Quad::new([0.0, 2.0, 4.5], [9.0; 2]).color(color));
        settle(&mut floor.renderer, &floor.frame, &floor.target);
        let middle = pixel(&floor.target, 31, 31);
        assert!(middle[channel] > 200 && middle[2 - channel] < 60, "{middle:?}");
    }
}

#[test]
fn a_mirror_floor_shows_a_thing_as_far_below_it_as_that_is_above() {
    let Some(_) = floor_for_probes() else { return };
    let mut floor = Floor::new(1.0, &mirror());
    floor.add(Shape::Cube, &unlit(Color::RED), [0.0, 1.0, 0.0], [1.0, 0.6, 0.1]);
    let mut camera = Camera::perspective([0.0, 1.0, 5.0], [0.0, 1.0, 0.0]);
    camera.projection = Projection::Perspective { fov_y: PI / 2.0, near: 0.1, far: 50.0 };
    floor.frame.submit_camera(camera);
    floor.frame.look_mut().screen_space_reflections = true;
    floor.renderer.render(&floor.frame, &floor.target).unwrap();
    // Its image is 1.7 to 2.3 below the eye and 5 away, and half of the picture is a slope of 1.
    let red_at = |below: f32| pixel(&floor.target, 100, (100.0 + 20.0 * below) as u32)[0];
    assert!(red_at(2.0) > 200 && red_at(1.4) < 60 && red_at(2.6) < 60);
}

#[test]
fn probes_rest_until_something_changes_and_then_catch_up() {
    let Some(mut floor) = floor_for_probes() else { return };
    floor.add(Shape::Sphere, &mirror(), [0.0, 1.0, 0.0], [2.0; 3]);
    floor.add(Shape::Cube, &chalk(), [3.0, 1.0, 0.0], [2.0; 3]);
    floor.frame.submit_sky(&white_sky());
    floor.renderer.settings.indirect_light = IndirectLight::On;
    floor.target.resize(24, 24).unwrap();
    let draws_for_probes = |floor: &mut Floor| {
        floor.renderer.render(&floor.frame, &floor.target).unwrap();
        let passes = floor.renderer.statistics().passes.iter();
        passes.filter(|pass| pass.name.ends_with("probes")).map(|pass| pass.draw_calls).sum::<u64>()
    };
    assert!(draws_for_probes(&mut floor) > 0 && !floor.renderer.is_settling());
    let first = floor.target.read_image().unwrap();
    assert_eq!(draws_for_probes(&mut floor), 0);
    assert!(first.pixels() == floor.target.read_image().unwrap().pixels());

    floor.frame.submit_camera(Camera::perspective([0.1, 10.0, 0.1], [2.0, 0.0, 0.0]));
    assert_eq!(draws_for_probes(&mut floor), 0);
    floor.frame.submit_light(Light::point([0.0, 3.0, 2.0], 5.0));
    let is_busy = |_: &u32| {
        assert!(draws_for_probes(&mut floor) < 20);
        floor.renderer.is_settling()
    };
    let busy_frames = (0..100).take_while(is_busy).count();
    assert!((2..100).contains(&busy_frames), "{busy_frames}");
    assert_eq!(draws_for_probes(&mut floor), 0);
}

#[test]
fn a_shadows_edge_widens_away_from_what_casts_it() {
    let edge_width = |height: f32, is_on: bool| {
        let mut floor = Floor::new(1.0, &chalk());
        floor.add(Shape::Cube, &chalk(), [-2.0, height, 0.0], [4.0, 0.02, 8.0]);
        floor.frame.submit_light(Light::directional([0.0, -1.0, 0.0], PI));
        let mut close_up = Camera::perspective([0.0, 0.1, 0.0], [0.0; 3]);
        close_up.projection = Projection::Orthographic { height: 0.5, near: 0.0, far: 1.0 };
        floor.frame.submit_camera(close_up);
        floor.frame.look_mut().contact_hardening = is_on;
        floor.renderer.settings.cascades = 1;
        floor.renderer.settings.shadow_size = 128;
        floor.profile().iter().filter(|(_, light)| (0.05..0.95).contains(light)).count()
    };
    assert!(edge_width(8.0, true) > 2 * edge_width(0.2, true));
    assert!(edge_width(8.0, false) < 2 * edge_width(0.2, false));
}

#[test]
fn fog_takes_the_same_share_in_each_unit_of_distance() {
    let mut floor = Floor::new(1.0, &unlit(Color::WHITE));
    floor.add(Shape::Cube, &unlit(Color::WHITE), [2.5, 3.0, 0.0], [5.0, 6.0, 5.0]);
    let look = floor.frame.look_mut();
    (look.fog, look.fog_color) = (0.1, Some(Color::BLACK));
    floor.assert_light(&[(-0.1, 0.1)], |x| (-0.1_f32 * if x < 0.0 { 10.0 } else { 4.0 }).exp());
}

#[test]
fn fxaa_brings_a_slanted_edge_nearer_to_its_true_coverage() {
    let (gl, mut frame) = (Gl::new(), front_view());
    let slope = 0.125_f32;
    let below_a_line =
        glm::rotation(slope.atan(), &Vec3::z()) * placed([0.0, -8.0, 0.0], [16.0; 3]);
    frame.submit(&cube(), &unlit(Color::WHITE).effect(), below_a_line);
    frame.submit_background_color(Color::BLACK);
    let (mut renderer, target) = (gl.scene_renderer(), gl.screen(64, 64));
    renderer.settings.samples = 1;

    let [jagged, smooth] = [false, true].map(|is_on| {
        frame.look_mut().fxaa = is_on;
        renderer.render(&frame, &target).unwrap();
        let error = |x: u32| {
            let covered: f32 = (0..64).map(|y| f32::from(pixel(&target, x, y)[0]) / 255.0).sum();
            (covered - 32.0 - slope * (x as f32 - 31.5)).abs()
        };
        (8..56).map(error).sum::<f32>()
    });
    assert!(smooth < 0.6 * jagged, "{smooth} against {jagged}");
}

/// From 5 along z and 1 up. Half of the picture, 100 pixels, is a slope of 1.
fn render_with_planar_reflections(floor: &mut Floor) {
    let mut camera = Camera::perspective([0.0, 1.0, 5.0], [0.0, 1.0, 0.0]);
    camera.projection = Projection::Perspective { fov_y: PI / 2.0, near: 0.1, far: 50.0 };
    floor.frame.submit_camera(camera);
    floor.frame.look_mut().planar_reflections = true;
    floor.renderer.render(&floor.frame, &floor.target).unwrap();
}

#[test]
fn each_flat_mirror_shows_a_thing_as_far_behind_it_as_that_is_in_front() {
    // Turned inside out or not, it is the same box.
    for width in [8.0, -8.0] {
        let Some(_) = floor_for_probes() else { return };
        let mut floor = Floor::new(1.0, &mirror());
        floor.add(Shape::Cube, &mirror(), [0.0, 2.0, -0.1], [width, 4.0, 0.2]);
        // Behind the eye. Its image is 6 to 8 to the right and 20 away.
        floor.add(Shape::Cube, &unlit(Color::RED), [7.0, 3.0, 15.0], [2.0, 2.0, 0.01]);
        // Behind the mirror, which must not show it.
        floor.add(Shape::Cube, &unlit(Color::RED), [0.0, 2.0, -1.0], [4.0, 3.0, 0.1]);
        // Its image in the floor is 1.5 to 2.1 below the eye and 3 away.
        floor.add(Shape::Cube, &unlit(Color::RED), [-1.5, 0.8, 2.0], [0.6, 0.6, 0.01]);

        render_with_planar_reflections(&mut floor);
        let is_red = |(x, y)| pixel(&floor.target, x, y)[0] > 200;
        let [wall, ground] =
            [[127, 132, 138, 143].map(|x| (x, 90)), [145, 152, 166, 174].map(|y| (50, y))];
        let found: Vec<bool> =
            wall.into_iter().chain(ground).chain([(100, 90)]).map(is_red).collect();
        assert_eq!(found, [false, true, true, false, false, true, true, false, false]);
    }
}

#[test]
fn no_sky_shows_between_a_wall_and_its_image_in_the_floor() {
    let Some(_) = floor_for_probes() else { return };
    let mut floor = Floor::new(1.0, &mirror());
    floor.add(Shape::Cube, &unlit(Color::BLACK), [0.0, 1.0, 0.0], [2.0, 2.0, 0.3]);
    floor.frame.submit_sky(&white_sky());
    render_with_planar_reflections(&mut floor);
    assert!(pixel(&floor.target, 160, 130)[0] > 240);
    // Its foot is at row 120. Even a mirror scatters a few percent of the sky.
    for y in 116..126 {
        assert!(pixel(&floor.target, 100, y)[0] < 60, "row {y}");
    }
}
