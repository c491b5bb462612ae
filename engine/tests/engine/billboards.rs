//! Sprites and particles that face the camera, and particles that fade near a surface.

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime};

use crate::support::*;

const PLAIN: &str = "Background: '#000000', Sky: Off, ToneMapping: None, Bloom: 0";

/// Draws 8 by 8 units, or about that in perspective, from an eye that looks at the origin.
fn draw(
    gl: &Gl,
    renderer: &mut SceneRenderer,
    scene: &mut Scene,
    eye: [f32; 3],
    flat: bool,
) -> Framebuffer {
    let (mut frame, target) = (Frame::new(), gl.screen(8, 8));
    let mut camera = Camera::perspective(eye, [0.0; 3]);
    if flat {
        camera.projection = Projection::Orthographic { height: 8.0, near: 0.1, far: 50.0 };
    }
    scene.submit(&mut frame);
    frame.submit_camera(camera);
    renderer.render(&frame, &target).unwrap();
    target
}

/// One still particle, 4 units wide, in front of or behind a black wall whose face is at z = 0.
fn particle(z: f32, keys: &str) -> Scene {
    let wall = "at: [0, 0, -1], Scale: [20, 20, 2]; \
        MeshComponent: {Material: {Color: '#000000', Metallic: 1}}";
    let emitter = format!(
        "at: [0, 0, {z}]; \
         ParticleEmitterComponent: {{Rate: 0, Burst: 1, LifeTime: 99, SizeBegin: 4, \
         SizeEnd: 4, SizeVariation: 0, Velocity: [0, 0], VelocityVariation: [0, 0], \
         ColorBegin: '#ffffff', ColorEnd: '#ffffff', {keys}}}"
    );
    let mut runtime = Runtime::new(&Game::new(), scene_of(PLAIN, &[wall, &emitter]));
    runtime.run_for(0.05);
    runtime.world().scene.copy()
}

#[test]
fn a_billboard_looks_the_same_from_every_side_and_an_upright_one_from_above_is_shorter() {
    let gl = Gl::new();
    let mut renderer = gl.scene_renderer();
    let sprite = |keys: &str| {
        let line = format!(
            "Scale: [2, 4, 1], Rotation: [0, 2, 0]; SpriteRendererComponent: {{}}, \
             BillboardComponent: {{{keys}}}"
        );
        scene_of(PLAIN, &[line])
    };
    let rows = |count: usize| {
        let empty = vec!["........"; 4 - count / 2];
        [&empty[..], &vec!["...##..."; count], &empty].concat().join(" ")
    };
    let (mut facing, mut upright) = (sprite(""), sprite("Upright: true"));
    // The last eye is 60 degrees up, where an upright sprite has half its height.
    for (eye, height) in [([0.0, 0.0, 9.0], 4), ([-9.0, 0.0, -2.0], 4), ([3.0, 8.66, 4.0], 2)] {
        assert_eq!(sketch(&draw(&gl, &mut renderer, &mut facing, eye, true)), rows(4));
        assert_eq!(sketch(&draw(&gl, &mut renderer, &mut upright, eye, true)), rows(height));
    }
}

#[test]
fn billboards_and_glass_are_blended_from_the_back_whichever_side_the_camera_is_on() {
    let gl = Gl::new();
    let sprite = |x: f32, color: &str| {
        format!(
            "at: [{x}, 0, 0], Scale: [4, 4, 1]; SpriteRendererComponent: {{Color: {color}}}, \
             BillboardComponent: {{}}"
        )
    };
    let pane =
        "Scale: [0.1, 6, 6]; MeshComponent: {Material: {Color: [0, 0, 0, 0.5], Metallic: 1}}";
    let lines = [sprite(1.0, "[1, 0, 0, 0.5]"), sprite(-1.0, "[0, 0, 1, 0.5]"), pane.into()];
    let (mut scene, mut renderer) = (scene_of(PLAIN, &lines), gl.scene_renderer());
    // The far sprite keeps a half through the pane, and a half of that through the near one.
    let [near, far] = [srgb(0.5), srgb(0.125)];
    for (x, expected) in [(9.0, [near, 0, far, 255]), (-9.0, [far, 0, near, 255])] {
        let target = draw(&gl, &mut renderer, &mut scene, [x, 0.0, 0.0], false);
        assert_pixel(pixel(&target, 4, 4), expected);
    }
}

#[test]
fn a_particle_fades_by_its_distance_from_the_surface_behind_it() {
    let gl = Gl::new();
    let mut low = RenderSettings::low();
    low.hdr = false;
    for mut renderer in [gl.scene_renderer(), SceneRenderer::new(&gl, low).unwrap()] {
        let cases = [
            (0.5, "", 0.25),
            (0.5, "Softness: 1", 0.5),
            (0.5, "Softness: 1, Blend: Additive", 0.5),
            (0.5, "Softness: 0", 1.0),
            (3.0, "", 1.0),
            (-0.5, "", 0.0),
        ];
        for ((z, keys, share), flat) in cases.into_iter().flat_map(|it| [(it, true), (it, false)]) {
            let target = draw(&gl, &mut renderer, &mut particle(z, keys), [0.0, 0.0, 9.0], flat);
            let found = pixel(&target, 4, 4)[0];
            // Without HDR, it is the target's own numbers that are blended.
            let expected = if renderer.settings.hdr { srgb(share) } else { (share * 255.0) as u8 };
            assert!(found.abs_diff(expected) <= 2, "{z}, {keys}, {flat}: {found}");
        }
    }
}

#[test]
fn a_particle_among_meshes_faces_the_camera() {
    let (gl, mut scene) = (Gl::new(), particle(0.0, "Softness: 0"));
    scene.get_mut::<Transform>(EntityId(1)).unwrap().translation.y = 99.0;
    let mut renderer = gl.scene_renderer();
    let [front, side] = [[0.0, 0.0, 9.0], [9.0, 0.0, 0.0]]
        .map(|eye| sketch(&draw(&gl, &mut renderer, &mut scene, eye, true)));
    assert!(front.contains("####"), "{front}");
    assert_eq!(front, side);
}

#[test]
fn a_mirror_on_the_floor_shows_a_billboard_upside_down() {
    let gl = Gl::new();
    let lines = [
        "; BillboardComponent: {}",
        "at: [0, 3, 0], Scale: [2, 2, 1]; Parent: 1, SpriteRendererComponent: {}",
    ];
    let (mut scene, mut frame, target) = (scene_of(PLAIN, &lines), Frame::new(), gl.screen(8, 8));
    scene.submit(&mut frame);
    let mut camera = Camera::orthographic([0.0, 0.0], 8.0);
    camera.transform = glm::scaling(&vec3(1.0, -1.0, 1.0)) * camera.transform;
    frame.submit_camera(camera);
    gl.scene_renderer().render(&frame, &target).unwrap();
    assert!(sketch(&target).ends_with("........ ...##... ...##..."), "{}", sketch(&target));
}
