//! What a level's frames keep and leave out must never show.

use filbert::prelude::*;
use proptest::prelude::*;

use crate::floor::chalk;
use crate::support::*;

/// Boxes on a floor, under the sun and a lamp.
struct Yard {
    boxes: Vec<Mat4>,
    eye: [f32; 3],
    lamp: [f32; 3],
    mesh: Handle<Mesh>,
    effect: Handle<Effect>,
}

impl Yard {
    fn new() -> Self {
        let in_rows = |index: u8| [index % 9, index / 9].map(|place| 2.0 * f32::from(place) - 8.0);
        let boxes = (0..81).map(in_rows).map(|[x, z]| placed([x, 0.4, z], [0.8; 3])).collect();
        let (eye, lamp) = ([0.0, 6.0, 9.0], [1.0, 2.5, 1.0]);
        Self { boxes, eye, lamp, mesh: cube(), effect: chalk().effect() }
    }

    fn frame(&self) -> Frame {
        let mut frame = plain_frame(Camera::perspective(self.eye, [0.0; 3]));
        frame.submit_light(Light::directional([1.0, -1.0, -0.5], 1.5));
        frame.submit_light(Light::point(self.lamp, 6.0).range(6.0).casts_shadows(true));
        let floor = placed([0.0, -0.1, 0.0], [20.0, 0.2, 20.0]);
        let wall = placed([-3.0, 2.0, 3.0], [6.0, 4.0, 0.2]);
        for (id, transform) in (0..).zip([floor, wall].iter().chain(&self.boxes)) {
            frame.submit_entity(&self.mesh, &self.effect, *transform, id);
        }
        frame
    }
}

fn small_renderer(gl: &Gl) -> SceneRenderer {
    let mut renderer = gl.scene_renderer();
    (renderer.settings.shadow_size, renderer.settings.samples) = (128, 1);
    renderer
}

fn picture(renderer: &mut SceneRenderer, frame: &Frame, target: &Framebuffer) -> Vec<[u8; 4]> {
    renderer.render(frame, target).unwrap();
    target.read_attachment(0).unwrap()
}

/// How many pixels differ by more than `within` in some channel.
fn differing(a: &[[u8; 4]], b: &[[u8; 4]], within: u8) -> usize {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| (0..3).any(|at| a[at].abs_diff(b[at]) > within);
    a.iter().zip(b).filter(differs).count()
}

#[derive(Clone, Debug)]
enum Edit {
    Move(usize, [f32; 3]),
    Remove(usize),
    Add([f32; 3]),
    Eye([f32; 3]),
    Lamp([f32; 3]),
    Nothing,
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let place = || [-6.0..6.0_f32, 0.5..3.0, -6.0..8.0];
    let edit = prop_oneof![
        4 => (38..44_usize, place()).prop_map(|(index, to)| Edit::Move(index, to)),
        1 => (0..60_usize).prop_map(Edit::Remove),
        1 => place().prop_map(Edit::Add),
        2 => place().prop_map(Edit::Eye),
        1 => place().prop_map(Edit::Lamp),
        1 => Just(Edit::Nothing),
    ];
    prop::collection::vec(edit, 10)
}

#[test]
fn after_any_changes_kept_shadows_and_the_index_give_a_fresh_picture() {
    let gl = Gl::new();
    let renderers = std::cell::RefCell::new([(); 2].map(|()| small_renderer(&gl)));
    let target = gl.screen(48, 32);
    proptest!(seeded(6), |(edits in edits())| {
        let (mut yard, [keeping, forgetting]) = (Yard::new(), &mut *renderers.borrow_mut());
        picture(keeping, &yard.frame(), &target);
        for edit in edits {
            match edit {
                Edit::Move(index, to) => yard.boxes[index] = placed(to, [0.8; 3]),
                Edit::Remove(index) => drop(yard.boxes.remove(index)),
                Edit::Add(at) => yard.boxes.push(placed(at, [0.8; 3])),
                Edit::Eye(at) => yard.eye = at,
                Edit::Lamp(at) => yard.lamp = at,
                Edit::Nothing => {}
            }
            let kept = picture(keeping, &yard.frame(), &target);
            picture(forgetting, &Frame::new(), &target);
            prop_assert_eq!(differing(&kept, &picture(forgetting, &yard.frame(), &target), 1), 0, "{:?}", edit);
        }
    });
}

#[test]
fn shadow_maps_are_drawn_again_only_for_what_moved() {
    let (gl, mut yard) = (Gl::new(), Yard::new());
    let (mut renderer, target) = (small_renderer(&gl), gl.screen(24, 16));
    let mut shadow_draws = |yard: &Yard| {
        renderer.render(&yard.frame(), &target).unwrap();
        renderer.statistics().passes.iter().find(|pass| pass.name == "shadow").unwrap().draw_calls
    };
    let all = shadow_draws(&yard);
    assert!(all >= 6, "{all}");
    assert_eq!(shadow_draws(&yard), 0);

    // This box is out of the lamp's range, so its maps stay.
    for lift in [0.5, 0.6] {
        yard.boxes[0] = placed([-8.0, lift, -8.0], [0.8; 3]);
        let draws = shadow_draws(&yard);
        assert!(lift == 0.5 || (1..=all - 5).contains(&draws), "{draws} of {all}");
    }
    assert_eq!(shadow_draws(&yard), 0);
}

#[test]
fn what_a_wall_hides_is_left_out_and_nothing_else_is_even_after_a_cut() {
    let (gl, cube) = (Gl::new(), cube());
    // A cut-out hides nothing as far as the renderer knows, and this one has no holes.
    let walls = [AlphaMode::Opaque, AlphaMode::Mask(0.5)]
        .map(|mode| unlit(Color::BLUE).alpha_mode(mode).effect());
    let (red, target) = (unlit(Color::RED).effect(), gl.screen(96, 54));
    let mut renderers = [(); 2].map(|()| small_renderer(&gl));
    let mut left_out = 0;
    for place in noise(60).chunks(3) {
        let [x, y, z] = [0, 1, 2].map(|axis| f32::from(place[axis]) / 255.0);
        let camera =
            Camera::perspective([12.0 * x - 6.0, 5.0 * y, 8.0 * z + 0.2], [0.0, 1.0, -4.0]);
        let [culled, whole] = [0, 1].map(|which| {
            let mut frame = plain_frame(camera);
            // Between the two is a slit.
            for x in [-2.55, 2.55] {
                frame.submit(&cube, &walls[which], placed([x, 2.0, 0.0], [5.0, 4.0, 0.2]));
            }
            for index in 0..100_u8 {
                let at = [f32::from(index % 10) - 4.5, 1.0, -f32::from(index / 10) - 1.0];
                frame.submit(&cube, &red, placed(at, [0.3; 3]));
            }
            picture(&mut renderers[which], &frame, &target)
        });
        assert_eq!(differing(&culled, &whole, 0), 0, "from {:?}", camera.position());
        let [culled, whole] = renderers.each_ref().map(|one| one.statistics().visible_meshes);
        left_out += whole - culled;
    }
    assert!(left_out > 20 * 40, "{left_out}");
}

#[test]
fn a_door_that_has_moved_hides_again_once_it_rests() {
    let (gl, mut yard) = (Gl::new(), Yard::new());
    let (mut renderer, target) = (small_renderer(&gl), gl.screen(24, 16));
    let mut seen_after = |yard: &Yard, frames: usize| {
        let frame = yard.frame();
        (0..frames).for_each(|_| renderer.render(&frame, &target).unwrap());
        renderer.statistics().visible_meshes
    };
    yard.eye = [0.0, 1.0, 12.0];
    assert!(seen_after(&yard, 1) > 30);
    yard.boxes[0] = placed([0.0, 1.0, 10.0], [6.0, 6.0, 0.2]);
    assert_eq!(seen_after(&yard, 125), 2, "the door and the floor");
    yard.boxes[0] = placed([0.0, 9.0, 10.0], [6.0, 6.0, 0.2]);
    assert!(seen_after(&yard, 1) > 30);
}

#[test]
fn far_meshes_have_fewer_triangles_and_the_same_outline() {
    let (gl, ball, white) =
        (Gl::new(), Handle::new(Shape::Sphere.mesh()), unlit(Color::WHITE).effect());
    let (mut renderer, target) = (small_renderer(&gl), gl.screen(128, 128));
    // A unit is 16 pixels, and each ball is 12 across.
    let mut frame = front_view();
    for index in 0..64_u8 {
        let [x, y] = [index % 8, index / 8].map(|place| f32::from(place) - 3.5);
        frame.submit(&ball, &white, placed([x, y, 0.0], [0.75; 3]));
    }
    for (index, pixel) in picture(&mut renderer, &frame, &target).into_iter().enumerate() {
        let [x, y] = [index % 16, index / 128 % 16].map(|place| place as f32 - 7.5);
        let inside = 6.0 - x.hypot(y);
        assert!(inside.abs() < 0.6 || (pixel[0] > 0) == (inside > 0.0), "{inside} pixels inside");
    }
    let triangles = renderer.statistics().triangles;
    assert!(triangles < 64 * ball.triangle_count() / 2, "{triangles}");

    let (mut frame, target) = (front_view(), gl.screen(400, 400));
    frame.submit(&ball, &white, placed([0.0; 3], [8.0; 3]));
    renderer.render(&frame, &target).unwrap();
    assert_eq!(renderer.statistics().triangles, ball.triangle_count());
}

#[test]
fn a_windows_first_frames_refine_into_the_finished_picture() {
    let gl = Gl::new();
    let (mut frame, target) = (Yard::new().frame(), gl.screen(48, 32));
    frame.submit_sky(&Sky::new(Environment::sky()));
    frame.look_mut().light_probes = true;
    let finished = picture(&mut small_renderer(&gl), &frame, &target);

    let mut renderer = small_renderer(&gl);
    renderer.settings.progressive = true;
    let (mut progress, mut latest) = (Vec::new(), Vec::new());
    while progress.is_empty() || renderer.is_settling() {
        latest = picture(&mut renderer, &frame, &target);
        progress.push(renderer.progress());
        assert!(progress.len() < 100_000);
    }
    assert!(progress.is_sorted() && progress.ends_with(&[1.0]), "{progress:?}");
    assert_eq!(differing(&finished, &latest, 8), 0);
}
