//! Fill in `drive`. While D is held the cart must move right at 6 units a second, and while A is
//! held, left.
//!
//! `cargo run -- check fixed-step`

use filbert::prelude::*;
use filbert::runtime::{Game, GameLayer, Runtime, World};

fn drive(world: &mut World) {
    let distance = 0.0;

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
