//! One rigged model, three times: walking, fading from clip to clip with a lamp in its hand, and
//! with its skeleton showing.

use filbert::asset::animation::Animator;
use filbert::prelude::*;
use filbert::scene::JointAttachmentComponent;

use super::{Slider, Viewer};

pub const SPROUT: &str = "filbert:/assets/models/sprout.glb";

pub fn create(context: &Context, settings: RenderSettings) -> Result<Viewer> {
    let mut scene = Scene::new();
    let mut add_sprout = |tag: &str, x: f32, turn: f32, clip: &str| {
        let entity = scene.spawn(tag, Transform::at([x, 0.0, 0.0]).rotation([0.0, turn, 0.0]));
        scene.add::<MeshComponent>(entity, |mesh| mesh.model = Some(SPROUT.into()));
        scene.insert(entity, Animator::new(clip));
        entity
    };
    add_sprout("Walker", -1.35, 0.9, "Walk");
    let greeter = add_sprout("Greeter", 0.0, 0.0, "Wave");
    add_sprout("Skeleton", 1.35, -0.5, "Walk");

    let lamp = scene.spawn("Lamp", Transform::default());
    scene.set_parent(lamp, Some(greeter)).map_err(|cause| Error::Other(cause.into()))?;
    scene.insert(lamp, Transform::at([-0.15, 0.0, 0.0]).scale([0.16; 3]));
    scene.add::<JointAttachmentComponent>(lamp, |attachment| attachment.joint = "Hand.R".into());
    scene.add::<MeshComponent>(lamp, |mesh| {
        (mesh.shape, mesh.emissive) = (Shape::Sphere, Some(Color::hex(0xffb040)));
    });

    let floor = scene.spawn("Floor", Transform::at([0.0, -0.05, 0.0]).scale([4.6, 0.1, 2.4]));
    scene.add::<MeshComponent>(floor, |mesh| mesh.shape = Shape::Cylinder);
    let sun = scene.spawn("Sun", Transform::at([-2.0, 4.0, 3.5]).looking_at([0.0; 3]));
    scene.insert(sun, DirectionalLightComponent::default());

    let mut viewer =
        Viewer::new(context, settings, scene)?.orbiting([0.0, 1.4, 3.3], [0.0, 0.65, 0.0]);
    viewer.previews_animation = false;
    let sliders =
        [Slider::new("fade-seconds", 0.5, 0.0..=3.0), Slider::new("walk-speed", 1.0, 0.0..=2.0)];
    Ok(viewer.adjusted(&sliders, |_, _| ()).animated(seek).decorated(draw_skeleton))
}

/// The greeter changes its clip every three seconds. Starting over in each frame lets any moment be
/// drawn alone; a game keeps its animators, and only calls `play` and `Scene::animate`.
fn seek(scene: &mut Scene, time: f32, sliders: &[Slider]) {
    let &[fade, walk_speed] = sliders else { return };
    for (_, animator) in scene.query::<&mut Animator>() {
        animator.time = time * walk_speed.value;
    }
    let (turn, since) = ((time / 3.0) as usize, time % 3.0);
    let mut animator = Animator::new(["Idle", "Wave"][turn % 2]);
    animator.advance(3.0);
    animator.play(["Wave", "Idle"][turn % 2], fade.value);
    animator.advance(since);
    if let Some(greeter) = scene.find("Greeter") {
        scene.insert(greeter, animator);
    }
}

fn draw_skeleton(scene: &mut Scene, frame: &mut Frame) {
    let Some(entity) = scene.find("Skeleton") else { return };
    let (world, pose) = (scene.world_transform(entity), scene.pose(entity));
    for bone in pose.iter().flat_map(|pose| pose.bones()) {
        let [from, to] = bone.map(|end| (world * end.push(1.0)).xyz());
        frame.overlay_mut().draw_line(Line::new(from, to, 0.012));
        frame.overlay_mut().draw_circle(Circle::new(to, 0.02).color(Color::hex(0x40c8ff)));
    }
}
