//! What a game adds to the frame with `Game::draw`.

use filbert::prelude::*;
use filbert::runtime::{Game, GameLayer, Runtime};

use crate::support::*;

/// A game that plays off screen, in a black scene whose camera sees 8 units from bottom to top.
pub struct Player {
    pub layer: GameLayer,
    pub screen: Offscreen,
    seconds: f32,
}

impl Player {
    pub fn new(gl: &Gl, game: &Game, size: [u32; 2]) -> Self {
        let mut scene = Scene::new();
        (scene.settings.sky, scene.settings.background) = (SkyMode::Off, Color::BLACK);
        let entity = scene.spawn("Camera", Transform::default());
        scene.add::<CameraComponent>(entity, |camera| {
            (camera.orthographic, camera.orthographic_size) = (true, 8.0)
        });
        let layer = GameLayer::new(Runtime::new(game, scene), gl.scene_renderer());
        Self { layer, screen: Offscreen::new(gl, size, 1).unwrap(), seconds: 0.0 }
    }

    /// Draws the next frame, a twentieth of a second after the last.
    pub fn frame(&mut self) {
        self.seconds += 0.05;
        self.screen.update(&mut self.layer, self.seconds).unwrap();
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        pixel(self.screen.target(), x, y)
    }
}

#[test]
fn a_hud_follows_the_size_of_the_output() {
    let game = Game::new().draw(|world, frame| {
        let top_right = Vec2::from(world.screen_size.map(|side| side as f32));
        let square = Quad::new(top_right - vec2(4.0, 4.0), [8.0, 8.0]);
        frame.hud_mut().draw_quad(square.color(Color::RED));
    });
    let gl = Gl::new();
    let mut player = Player::new(&gl, &game, [32, 16]);
    for [width, height] in [[32, 16], [48, 40]] {
        player.screen.resize(&mut player.layer, [width, height]).unwrap();
        player.frame();
        let places = [(width - 8, 7), (width - 9, 7), (width - 8, 8)];
        assert_eq!(places.map(|(x, y)| player.pixel(x, y)), [RED, BLACK, BLACK]);
    }
}

#[test]
fn callbacks_run_in_order_after_the_scene_and_can_mark_the_world() {
    let game = Game::new()
        .draw(|_, frame| frame.submit_background_color(Color::GREEN))
        .draw(|_, frame| frame.submit_background_color(Color::BLUE))
        .draw(|_, frame| {
            frame.overlay_mut().draw_quad(Quad::new([2.0, 2.0], [2.0, 2.0]).color(Color::RED));
        });
    let gl = Gl::new();
    let mut player = Player::new(&gl, &game, [32, 32]);
    player.frame();
    // A unit is 4 pixels, so the square spans x from 20 to 28 and y from 4 to 12.
    let places = [(20, 4), (27, 11), (19, 4), (27, 12)];
    assert_eq!(places.map(|(x, y)| player.pixel(x, y)), [RED, RED, BLUE, BLUE]);
}

#[test]
fn each_run_has_a_fresh_callback_whose_first_error_is_a_warning() {
    let mut calls = 0;
    let game = Game::new().draw(move |world, _| -> Result<()> {
        calls += 1;
        world.scene.named(&format!("Call {calls}"))?;
        Ok(())
    });
    for _ in 0..2 {
        let mut runtime = Runtime::new(&game, Scene::new());
        runtime.submit(&mut Frame::new());
        runtime.submit(&mut Frame::new());
        assert_eq!(
            runtime.world_mut().scene.take_warnings(),
            ["the callback of `Game::draw` failed: no entity has the tag `Call 1`"]
        );
    }
}
