//! Fill in `move_entities`. Each entity that has a `Velocity` must move by that many units a
//! second. The others stay where they are.
//!
//! `cargo run -- check system`

use filbert::prelude::*;

#[derive(Clone, Default, PartialEq)]
struct Velocity(Vec3);

impl Component for Velocity {
    const KEY: &'static str = "VelocityComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Velocity", Field::Numbers(self.0.as_mut_slice()));
    }
}

fn move_entities(_scene: &mut Scene, _timestep: f32) {}

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    let mut scene = Scene::new();
    let camera = scene.spawn("Camera", Transform::default());
    scene.add::<CameraComponent>(camera, |camera| camera.orthographic = true);
    for (y, velocity) in
        [(2.0, Some([12.0, 4.0, 0.0])), (0.0, None), (-2.0, Some([-9.0, 0.0, 0.0]))]
    {
        let entity = scene.spawn("Square", Transform::at([0.0, y, 0.0]));
        scene.insert(entity, SpriteComponent::default());
        if let Some(velocity) = velocity {
            scene.insert(entity, Velocity(velocity.into()));
        }
    }

    let mut renderer = SceneRenderer::new(context, RenderSettings::low())?;
    let mut frame = Frame::new();
    Ok(move |tick: &mut Tick| {
        move_entities(&mut scene, tick.delta);
        frame.clear();
        scene.submit(&mut frame);
        Ok(renderer.render(&frame, tick.target)?)
    })
}
