//! Which 2D thing is on top of which, and how they blend.

use filbert::prelude::*;
use proptest::prelude::*;

use crate::support::*;

/// The colour that is seen at a point of the world.
fn seen_at(gl: &Gl, renderer: &mut SceneRenderer, frame: &Frame, point: Vec3) -> [u8; 4] {
    let target = gl.screen(32, 32);
    renderer.render(frame, &target).unwrap();
    let at = frame.camera().world_to_screen(point, [32, 32]).unwrap();
    pixel(&target, at.x as u32, at.y as u32)
}

#[test]
fn parallel_planes_and_orders_come_out_right_from_any_angle() {
    let gl = Gl::new();
    let renderer = std::cell::RefCell::new(gl.scene_renderer());
    let angles = (prop::array::uniform3(-3.0_f32..3.0), -1.0_f32..1.0, -1.0_f32..1.0);
    proptest!(seeded(40), |((rotation, across, up) in angles, gap: bool, behind: bool)| {
        let wall = Transform::at([3.0, -2.0, 1.0]).rotation(rotation).matrix();
        let place = |at: [f32; 3], side: f32| wall * placed(at, [side; 3]);
        let label = place([8.0, 5.0, if gap { 0.1 } else { 0.0 }], 4.0);
        let middle = label.column(3).xyz();
        let side = if behind { -6.0 } else { 6.0 };
        let eye = middle + (wall * vec4(8.0 * across, 8.0 * up, side, 0.0)).xyz();

        // Neither is solid, so only the order of drawing decides.
        let mut frame = plain_frame(Camera::perspective(eye, middle));
        let label = Quad::from_transform(&label).color(Color::RED.with_alpha(0.99));
        frame.sprites_mut().draw_quad(label.order((!gap).into()));
        let panel = Quad::from_transform(&place([0.0; 3], 30.0));
        frame.sprites_mut().draw_quad(panel.color(Color::BLUE.with_alpha(0.99)));
        let [red, _, blue, _] = seen_at(&gl, &mut renderer.borrow_mut(), &frame, middle);
        prop_assert_eq!(red > blue, !(gap && behind));
    });
}

#[test]
fn a_flat_mesh_that_blends_is_ordered_by_its_plane_too() {
    let gl = Gl::new();
    let mut frame = plain_frame(Camera::perspective([-9.0, 3.0, 0.0], [8.0, 0.0, 0.0]));
    let plane = Handle::new(Shape::Plane.mesh());
    for (color, at, side) in [(Color::RED, [8.0, 0.1, 0.0], 8.0), (Color::BLUE, [0.0; 3], 30.0)] {
        let glass = unlit(color.with_alpha(0.99)).alpha_mode(AlphaMode::Blend).effect();
        frame.submit(&plane, &glass, placed(at, [side; 3]));
    }
    assert!(seen_at(&gl, &mut gl.scene_renderer(), &frame, vec3(7.0, 0.1, 0.0))[0] > 240);
}

#[test]
fn additive_quads_add_up_and_hide_nothing() {
    let gl = Gl::new();
    let mut frame = front_view();
    for (z, color) in [(2.0, Color::RED), (1.0, Color::GREEN)] {
        frame
            .sprites_mut()
            .draw_quad(Quad::new([0.0, 0.0, z], [8.0; 2]).color(color).blend(Blend::Additive));
    }
    frame.sprites_mut().draw_quad(Quad::new([0.0; 2], [8.0; 2]).color(Color::BLUE));
    let mut renderer = gl.scene_renderer();
    assert_eq!(seen_at(&gl, &mut renderer, &frame, Vec3::zeros()), [255; 4]);
    assert!(renderer.statistics().sprites.breaks().any(|(cause, _)| cause == BatchBreak::Blend));
}

#[test]
fn quads_with_one_effect_share_a_batch() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let shader = "#type vertex\n#include \"quad_vertex.glsl\"\n#type fragment
        #include \"sprite_fragment.glsl\"\nin vec4 v_Color; void main() { emitColor(v_Color.gbra); }";
    let effect = Handle::new(Effect::new(folder.write("swap.glsl", shader)));
    let (mut renderer, target) = (Renderer2D::new(&gl), gl.screen(2, 1));
    let mut scene = renderer.begin_scene(&target, &Camera::pixels([2, 1]));
    for (x, color) in [(0.5, Color::RED), (1.5, Color::GREEN)] {
        scene.draw_quad(Quad::new([x, 0.5], [1.0; 2]).color(color).effect(&effect));
    }
    assert_eq!(scene.end().unwrap().draw_calls, 1);
    assert_eq!([pixel(&target, 0, 0), pixel(&target, 1, 0)], [BLUE, RED]);
}

#[test]
fn a_scene_file_gives_an_order_and_keeps_a_bad_one() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let text = "Entities:
  - SpriteRendererComponent: {Color: [1, 0, 0], Order: 3}
  - SpriteRendererComponent:
      Color: [0, 0, 1]
      Order: on top # of what?
";
    let mut scene = Scene::load(folder.write("a.hazel", text)).unwrap();
    let [warning] = &scene.take_warnings()[..] else { panic!("one warning") };
    assert!(warning.contains("a.hazel:5") && warning.contains("`Order`"), "{warning}");
    let mut frame = Frame::new();
    scene.submit(&mut frame);
    assert_eq!(seen_at(&gl, &mut gl.scene_renderer(), &frame, Vec3::zeros()), RED);
    let saved = scene.to_yaml(folder.path("a.hazel"));
    assert!(saved.contains("Order: 3") && saved.contains("Order: on top # of what?"), "{saved}");
    assert!(!saved.contains("Blend"));
}
