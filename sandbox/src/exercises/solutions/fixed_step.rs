//! A system runs once in each fixed step, however long the frames are.

use filbert::prelude::*;
use filbert::runtime::{Game, GameLayer, Runtime, STEP, World};

fn drive(world: &mut World) {
    let distance = world.input.axis(Key::KeyA, Key::KeyD) * 6.0 * STEP;

    let Some(cart) = world.scene.find("Cart") else { return };
    if let Some(transform) = world.scene.get_mut::<Transform>(cart) {
        transform.translation.x += distance;
    }
}

pub fn create(context: &Context) -> Result<GameLayer> {
    let mut scene = Scene::new();
    let camera = scene.spawn("Camera", Transform::default());
    scene.add::<CameraComponent>(camera, |camera| camera.orthographic = true);
    let cart = scene.spawn("Cart", Transform::default().scale([2.0, 1.0, 1.0]));
    scene.insert(cart, SpriteComponent::default());

    let game = Game::new().system("drive", drive);
    Ok(GameLayer::new(Runtime::new(&game, scene), game.renderer(context, RenderSettings::low())?))
}
