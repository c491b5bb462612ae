//! Jitter and motion vectors.

use filbert::asset::animation::Pose;
use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass, Slot};

use crate::gltf_builder::File;
use crate::passes::pass;
use crate::support::*;

struct Jitter(Vec2);

impl RenderPass for Jitter {
    fn name(&self) -> &'static str {
        "jitter"
    }

    fn jitter(&mut self) -> Vec2 {
        self.0
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        assert_eq!(pass.jitter(), self.0);
        Ok(())
    }
}

#[test]
fn jitter_moves_the_scene_and_not_the_overlay() {
    let gl = Gl::new();
    let (mut frame, mut renderer, target) = (front_view(), gl.scene_renderer(), gl.screen(8, 8));
    frame.submit(&cube(), &unlit(Color::RED).effect(), placed([-2.5, 0.5, 0.0], [1.0; 3]));
    frame.overlay_mut().draw_quad(Quad::new([2.5, -2.5], [1.0; 2]));
    renderer.add_pass(Slot::Hdr, Jitter(vec2(1.0, 2.0)));
    renderer.render(&frame, &target).unwrap();
    assert_eq!(
        sketch(&target),
        "........ ..#..... ........ ........ ........ ........ ......#. ........"
    );
}

#[test]
fn jitter_moves_the_sky() {
    let gl = Gl::new();
    let mut frame = plain_frame(Camera::perspective([0.0; 3], [0.0, 0.1, -1.0]));
    frame.submit_sky(&Sky::new(Environment::sky()));
    let [still, moved] = [0.0, 3.0].map(|up| {
        let (mut renderer, target) = (gl.scene_renderer(), gl.screen(8, 8));
        renderer.add_pass(Slot::Hdr, Jitter(vec2(0.0, up)));
        renderer.render(&frame, &target).unwrap();
        [2, 5].map(|y| pixel(&target, 4, y))
    });
    assert_ne!(still[0], still[1]);
    assert_pixel(moved[0], still[1]);
}

/// Renders each frame with jitter, and gives the last one's motion vectors in pixels.
fn motion_after(gl: &Gl, frames: &[Frame]) -> impl Fn(usize, usize) -> [f32; 2] + use<> {
    let (mut renderer, target) = (gl.scene_renderer(), gl.screen(16, 16));
    renderer.add_pass(
        Slot::Hdr,
        pass("ask", |pass| pass.scene_attachment(SceneTarget::Motion).map(drop)),
    );
    renderer.add_pass(Slot::Hdr, Jitter(Vec2::zeros()));
    for frame in frames {
        renderer.pass_mut::<Jitter>().unwrap().0.x += 0.1;
        renderer.render(frame, &target).unwrap();
    }
    let (target, attachment) = renderer.target(SceneTarget::Motion).unwrap();
    let motion: Vec<[f32; 4]> = target.read_attachment(attachment).unwrap();
    move |x, y| [0, 1].map(|axis| 16.0 * motion[16 * y + x][axis])
}

#[test]
fn each_instance_has_its_own_motion_and_a_new_one_has_the_cameras() {
    let (gl, cube, red) = (Gl::new(), cube(), unlit(Color::RED).effect());
    // A unit is two pixels. The camera goes up by one pixel.
    let frame = |camera_y: f32, cubes: &[([f32; 2], i32)]| {
        let projection = Projection::Orthographic { height: 8.0, near: -10.0, far: 10.0 };
        let mut frame =
            plain_frame(Camera::new(placed([0.0, camera_y, 0.0], [1.0; 3]), projection));
        for &([x, y], entity) in cubes {
            frame.submit_entity(&cube, &red, placed([x, y, 0.0], [1.6; 3]), entity);
        }
        frame
    };
    let far_off = ([50.0, 0.0], NO_ENTITY);
    let before =
        frame(-0.5, &[([-3.0, 2.0], 1), far_off, ([2.0, -3.0], NO_ENTITY), ([2.5, 2.0], 2)]);
    let after = frame(
        0.0,
        &[([2.0, 2.0], 2), ([-2.0, 2.0], 1), far_off, ([2.0, -2.0], NO_ENTITY), ([-2.0, -2.0], 3)],
    );

    let motion = motion_after(&gl, &[before, after]);
    assert_near(motion(4, 4), [2.0, -1.0], 0.01);
    assert_near(motion(12, 4), [-1.0, -1.0], 0.01);
    assert_near(motion(12, 12), [0.0, 1.0], 0.01);
    assert_near(motion(4, 12), [0.0, -1.0], 0.01);
    assert_near(motion(8, 8), [0.0, -1.0], 0.01);
    assert_near(motion_after(&gl, &[frame(3.0, &[([0.0, 3.0], 1)])])(8, 8), [0.0; 2], 0.01);
}

#[test]
fn a_shader_without_our_includes_still_has_its_meshs_motion() {
    let (gl, folder, cube) = (Gl::new(), Folder::new(), cube());
    let ours = "#include \"mesh_vertex.glsl\"\nvoid main() { emitVertex(a_Position, a_Normal); v_Position.y += 1.0; }";
    let own = "layout(location = 0) in vec3 a_Position; layout(location = 5) in mat3x4 a_Transform;
        uniform mat4 u_ViewProjection;
        void main() { gl_Position = u_ViewProjection * vec4(vec4(a_Position, 1.0) * a_Transform, 1.0); }";
    let surface = "#include \"surface.glsl\"\nvoid main() { emitSurface(defaultSurface()); }";
    let targets =
        "#include \"targets.glsl\"\nvoid main() { writeTargets(vec4(1.0), vec3(0.0), 1); }";
    for (index, [vertex, fragment]) in
        [[ours, surface], [ours, targets], [own, targets]].into_iter().enumerate()
    {
        let text = format!("#type vertex\n{vertex}\n#type fragment\n{fragment}");
        let effect = Handle::new(Effect::new(folder.write(&format!("{index}.glsl"), text)));
        let frames = [-1.0, 0.0].map(|x| {
            let mut frame = front_view();
            frame.submit(&cube, &effect, placed([x, 0.0, 0.0], [2.0; 3]));
            frame
        });
        assert_near(motion_after(&gl, &frames)(8, 8), [2.0, 0.0], 0.01);
    }
}

#[test]
fn a_skinned_mesh_moves_with_its_joints() {
    let (gl, model, red) = (Gl::new(), File::arm().load(), unlit(Color::RED).effect());
    // The clip stretches the arm from 2 units long to 4.
    let frames = [0.0, 2.0].map(|time| {
        let (mut frame, mut pose) = (front_view(), Pose::new(&model));
        pose.set(pose.find_clip("Reach").unwrap(), time);
        frame.submit_posed(&model.parts[0], &pose, &red, placed([-2.0, 0.0, 0.0], [1.0; 3]), 1);
        frame
    });
    // Column 8 is 4.5 pixels along the arm, less a jitter of 0.2. That point was half as far.
    assert_near(motion_after(&gl, &frames)(8, 7), [2.15, 0.0], 0.01);
}

#[test]
fn the_background_moves_as_the_camera_turns_and_not_as_it_walks() {
    let gl = Gl::new();
    let looking = |eye: [f32; 3], way: [f32; 3]| {
        plain_frame(Camera::perspective(eye, Vec3::from(eye) + Vec3::from(way)))
    };
    let ahead = [0.0, 0.0, -1.0];
    let walked = motion_after(&gl, &[looking([30.0, 0.0, 0.0], ahead), looking([0.0; 3], ahead)]);
    assert_near(walked(8, 8), [0.0; 2], 0.01);

    // The middle of column 8 is half a pixel to the right of the view's axis.
    let pixels_per_slope = 8.0 / std::f32::consts::FRAC_PI_8.tan();
    let before = ((0.5 / pixels_per_slope).atan() - 0.1_f32.atan()).tan() * pixels_per_slope;
    let turned =
        motion_after(&gl, &[looking([0.0; 3], [0.1, 0.0, -1.0]), looking([0.0; 3], ahead)]);
    assert_near(turned(8, 8), [0.5 - before, 0.0], 0.02);
}

#[test]
fn a_post_effect_reads_motion_vectors_by_declaring_them() {
    let (gl, folder, cube) = (Gl::new(), Folder::new(), cube());
    let show = "uniform sampler2D u_Motion; void main() { o = vec4(texture(u_Motion, v_TexCoord).xy, 0.0, 1.0); }";
    let (show, red) =
        (Handle::new(folder.fullscreen_effect("show.glsl", show)), unlit(Color::RED).effect());
    let (mut renderer, target) = (gl.scene_renderer(), gl.screen(8, 8));
    for x in [-1.6, 0.0] {
        let mut frame = front_view();
        frame.submit(&cube, &red, placed([x, 0.0, 0.0], [2.0; 3]));
        frame.submit_post_effect(&show);
        renderer.render(&frame, &target).unwrap();
    }
    assert_pixel(pixel(&target, 4, 4), [51, 0, 0, 255]);
    assert_pixel(pixel(&target, 7, 4), BLACK);
}
