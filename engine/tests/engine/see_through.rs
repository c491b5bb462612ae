//! Glass, blended meshes and cut-outs: what shows through them, and their shadows.

use std::f32::consts::PI;

use filbert::asset::layers::Transmission;
use filbert::prelude::*;

use crate::floor::*;
use crate::support::*;

fn glass(tint: [f32; 3]) -> Material {
    let mut glass =
        Material::new(Color::from_linear([tint[0], tint[1], tint[2], 1.0])).roughness(0.0);
    glass.specular = 0.0;
    glass.layers.transmission = Some(Transmission::default());
    glass
}

fn middle_of(gl: &Gl, frame: &Frame) -> [u8; 4] {
    let target = gl.screen(16, 16);
    gl.scene_renderer().render(frame, &target).unwrap();
    pixel(&target, 8, 8)
}

#[test]
fn a_sprite_shows_through_three_panes_with_all_of_their_tints() {
    let (gl, mut frame, cube) = (Gl::new(), front_view(), cube());
    frame.sprites_mut().draw_quad(Quad::new([0.0, 0.0, -4.0], [6.0; 2]));
    for (z, tint) in [(2.0, [1.0, 0.5, 1.0]), (-2.0, [1.0, 0.5, 0.5]), (0.0, [0.5, 1.0, 0.2])] {
        frame.submit(&cube, &glass(tint).effect(), placed([0.0, 0.0, z], [6.0, 6.0, 0.1]));
    }
    let expected = [0.5, 0.25, 0.1, 1.0].map(|light| f32::from(srgb(light)));
    assert_near(middle_of(&gl, &frame).map(f32::from), expected, 3.0);
}

#[test]
fn a_see_through_thing_casts_a_shadow_of_what_it_lets_through() {
    let veil = unlit(Color::BLACK.with_alpha(0.6)).alpha_mode(AlphaMode::Blend);
    // At 45 degrees, Schlick's formula has glass reflect 4.2% of the light.
    for (material, red) in [(glass([0.3, 1.0, 1.0]), 0.3 * 0.958), (veil, 0.4)] {
        let mut floor = Floor::new(1.0, &chalk());
        // It is from -4 to -2, and its shadow from 0 to 2.
        floor.add(Shape::Plane, &material, [-3.0, 4.0, 0.0], [2.0; 3]);
        floor.frame.submit_light(Light::directional([1.0, -1.0, 0.0], PI * 2.0_f32.sqrt()));
        let edges = [(-4.2, -1.8), (-0.2, 0.2), (1.8, 2.2)];
        floor.assert_light(&edges, |x| if (0.0..2.0).contains(&x) { red } else { 1.0 });
    }
}

#[test]
fn fog_takes_from_a_blended_thing_by_its_own_distance() {
    let gl = Gl::new();
    let mut frame = plain_frame(Camera::perspective([0.0, 0.0, 4.0], [0.0; 3]));
    let veil = unlit(Color::WHITE.with_alpha(0.5)).alpha_mode(AlphaMode::Blend);
    frame.submit(&cube(), &veil.effect(), placed([0.0, 0.0, -0.5], [1.0; 3]));
    (frame.look_mut().fog, frame.look_mut().fog_color) = (0.1, Some(Color::BLACK));
    let left = srgb(0.5 * (-0.4_f32).exp());
    assert_pixel(middle_of(&gl, &frame), [left, left, left, 255]);
}

#[test]
fn a_far_fence_covers_as_much_as_a_near_one() {
    let gl = Gl::new();
    let bars = Image::from_fn(256, 256, |x, _| Color::WHITE.with_alpha(f32::from(x % 8 < 2)));
    let mut fence = unlit(Color::WHITE).alpha_mode(AlphaMode::Mask(0.5));
    fence.base_color_map = Some(TextureMap::new(&Handle::new(bars)));
    let mut frame = front_view();
    frame.submit(&cube(), &fence.effect(), placed([0.0; 3], [8.0; 3]));
    for (side, samples) in [(256, 1), (16, 1), (16, 4)] {
        let (mut renderer, target) = (gl.scene_renderer(), gl.screen(side, side));
        renderer.settings.samples = samples;
        renderer.render(&frame, &target).unwrap();
        let (light, attachment) = renderer.target(SceneTarget::Light).unwrap();
        let reds: Vec<f32> = light.read_attachment(attachment).unwrap();
        let covered = reds.iter().sum::<f32>() / reds.len() as f32;
        assert!((covered - 0.25).abs() < 0.06, "{side} pixels, {samples} samples: {covered}");
    }
}
