//! What is worked out over several frames: TAA, and automatic exposure.

use filbert::opengl::Feature;
use filbert::prelude::*;

use crate::support::*;

/// `None` on a driver that has no TAA.
fn gl_for_taa() -> Option<Gl> {
    Some(Gl::new()).filter(|gl| gl.features().has(Feature::HalfFloatTargets))
}

fn with_taa() -> Frame {
    let mut frame = front_view();
    frame.look_mut().taa = true;
    frame
}

#[test]
fn taa_gives_an_edge_its_true_coverage() {
    let Some(gl) = gl_for_taa() else { return };
    let (mut renderer, target) = (gl.scene_renderer(), gl.screen(8, 8));
    for covered in [0.25, 0.5, 0.75] {
        let mut frame = with_taa();
        frame.submit(
            &cube(),
            &unlit(Color::WHITE).effect(),
            placed([covered - 4.0, 0.0, 0.0], [8.0, 9.0, 1.0]),
        );
        for _ in 0..40 {
            renderer.render(&frame, &target).unwrap();
        }
        let [inside, edge, outside] = [3, 4, 5].map(|x| pixel(&target, x, 4)[0]);
        let allowed = srgb(covered - 0.15)..srgb(covered + 0.15);
        assert!(
            inside == 255 && allowed.contains(&edge) && outside == 0,
            "{covered}: {inside}, {edge}, {outside}"
        );
    }
}

#[test]
fn a_moving_thing_leaves_no_ghost_even_on_a_busy_background() {
    let Some(gl) = gl_for_taa() else { return };
    let (mut renderer, target, cube) = (gl.scene_renderer(), gl.screen(32, 32), cube());
    // Next to each pixel is one with red and one without, so clamping the history cannot do it alone.
    let stripes =
        Image::from_fn(32, 1, |x, _| if x % 2 == 0 { Color::WHITE } else { Color::BLACK });
    let mut wall = unlit(Color::WHITE);
    wall.base_color_map = Some(TextureMap::new(&Handle::new(stripes)));
    let (wall, red) = (wall.effect(), unlit(Color::RED).effect());
    for step in 0..10 {
        let (mut frame, x) = (with_taa(), 0.6 * step as f32 - 3.0);
        frame.submit(&cube, &wall, placed([0.0, 0.0, -5.0], [8.0, 8.0, 1.0]));
        frame.submit_entity(&cube, &red, placed([x, 0.0, 0.0], [2.0; 3]), 1);
        renderer.render(&frame, &target).unwrap();
        let left_edge = (4.0 * (x + 3.0)) as u32;
        for column in 0..left_edge.saturating_sub(1) {
            let [red, green, ..] = pixel(&target, column, 16);
            assert!(red.abs_diff(green) < 12, "step {step}, column {column}: {red}, {green}");
        }
    }
}

#[test]
fn under_taa_sprites_stay_crisp_and_picking_is_exact() {
    let Some(gl) = gl_for_taa() else { return };
    let (mut renderer, target, mut frame) = (gl.scene_renderer(), gl.screen(8, 8), with_taa());
    // Its right edge is a tenth of a pixel past the middle of column 2.
    frame.submit_entity(
        &cube(),
        &unlit(Color::BLUE).effect(),
        placed([-2.4, 0.0, 0.0], [2.0; 3]),
        7,
    );
    frame.sprites_mut().draw_quad(Quad::new([2.4, 0.0], [2.0; 2]).color(Color::RED));
    for _ in 0..10 {
        renderer.render(&frame, &target).unwrap();
        assert_eq!([2, 3].map(|x| renderer.pick(x, 4).unwrap()), [Some(7), None]);
        assert_eq!([4, 5, 6, 7].map(|x| pixel(&target, x, 4)), [BLACK, RED, RED, BLACK]);
    }
}

#[test]
fn automatic_exposure_starts_at_middle_grey_and_comes_back_to_it_slowly() {
    let gl = Gl::new();
    let (mut renderer, target, cube) = (gl.scene_renderer(), gl.screen(8, 8), cube());
    let glowing = |light: f32| {
        let (mut frame, mut glow) =
            (front_view(), Material::new(Color::BLACK).emissive(Color::WHITE, light));
        glow.specular = 0.0;
        frame.look_mut().auto_exposure = true;
        frame.submit_background_color(Color::BLUE);
        frame.submit(&cube, &glow.effect(), placed([0.0; 3], [4.0; 3]));
        frame
    };
    let off_grey = || i32::from(pixel(&target, 4, 4)[0]) - i32::from(srgb(0.18));

    renderer.render(&glowing(3.0), &target).unwrap();
    assert!(off_grey().abs() <= 2, "{}", off_grey());
    let dim = glowing(0.1);
    renderer.render(&dim, &target).unwrap();
    assert!(off_grey() < -60, "{}", off_grey());
    assert!(settle(&mut renderer, &dim, &target) > 20);
    assert!(off_grey().abs() <= 3, "{}", off_grey());
    assert_pixel(pixel(&target, 0, 0), BLUE);
}
