//! The 3D example game, played with a gamepad from its start to its end.

use filbert::app::{GamepadAxis, GamepadButton, GamepadEvent};
use filbert::prelude::*;
use filbert::runtime::{AudioOutput, Game, Runtime};
use filbert::scene::UiLabelComponent;

use crate::support::*;

struct Player(Runtime);

impl Player {
    fn place(&self, tag: &str) -> Vec3 {
        let scene = &self.0.world().scene;
        scene.world_transform(scene.named(tag).unwrap()).column(3).xyz()
    }

    fn count(&self) -> String {
        let scene = &self.0.world().scene;
        scene.read::<UiLabelComponent>(scene.named("Count").unwrap()).unwrap().text
    }

    fn press(&mut self, button: GamepadButton) {
        for event in [GamepadEvent::Pressed, GamepadEvent::Released] {
            self.0.send(&Event::Gamepad(0, event(button)));
            self.0.step();
        }
    }

    /// `way` is x and z, since the camera is never turned.
    fn push_stick(&mut self, way: Vec2) {
        for (axis, value) in [(GamepadAxis::LeftX, way.x), (GamepadAxis::LeftY, -way.y)] {
            self.0.send(&Event::Gamepad(0, GamepadEvent::Moved(axis, value)));
        }
    }

    /// Holds the stick until something is so, and then rests.
    #[track_caller]
    fn steer(&mut self, way: impl Fn(&Self) -> Vec2, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..1200 {
            let is_done = is_done(self);
            let way = if is_done { Vec2::zeros() } else { way(self) };
            self.push_stick(way);
            if is_done {
                return self.0.run_for(0.4);
            }
            self.0.step();
        }
        panic!("the hero is stuck at {:?}", self.place("Hero"));
    }

    #[track_caller]
    fn walk(&mut self, stops: &[[f32; 2]]) {
        for stop in stops {
            let left = |player: &Self| Vec2::from(*stop) - player.place("Hero").xz();
            self.steer(|player| left(player).normalize(), |player| left(player).norm() < 0.12);
        }
    }

    #[track_caller]
    fn jump_to(&mut self, stop: [f32; 2]) {
        self.press(GamepadButton::South);
        self.walk(&[stop]);
    }

    /// Takes a short run-up, and jumps with no stop.
    #[track_caller]
    fn leap(&mut self, stop: [f32; 2]) {
        self.push_stick((Vec2::from(stop) - self.place("Hero").xz()).normalize());
        self.0.run_for(0.15);
        self.jump_to(stop);
    }

    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        self.steer(|_| Vec2::zeros(), is_done);
    }

    /// Walks into the water, which takes the hero back to the quay.
    fn swim_back(&mut self, way: Vec2) {
        self.steer(|_| way, |player| player.place("Hero").x < 10.5);
    }
}

#[test]
fn every_nut_can_be_reached_and_brought_to_the_basket() {
    let game = Game::new().audio(AudioOutput::silent());
    let scene = game.load(checkout().join("assets/cellar/Cellar.hproj")).unwrap();
    let mut player = Player(Runtime::new(&game, scene));

    // The hall. Its door holds until the crate is on the plate.
    player.steer(|_| -Vec2::y(), |player| player.0.world().time() > 4.0);
    assert!(player.place("Hero").z > 0.0);
    player.walk(&[[0.0, 6.3], [-1.9, 6.3]]);
    player.steer(|_| -Vec2::y(), |player| player.place("Hall crate").z < 3.5);
    player.walk(&[[-1.9, 4.4], [1.2, 4.4], [2.2, 4.55]]);
    player.jump_to([3.2, 4.55]);
    player.jump_to([3.2, 2.9]);
    assert_eq!(player.count(), "2 / 10");

    // The pantry. A crate makes a step up to the loft.
    player.walk(&[[1.2, 2.9], [1.2, 6.0], [-8.4, 6.0], [-8.4, 8.0]]);
    player.jump_to([-8.4, 9.2]);
    player.walk(&[[-8.4, 6.4]]);
    player.steer(|_| -Vec2::x(), |player| player.place("Pantry crate").x < -13.2);
    player.jump_to([-13.2, 6.4]);
    player.jump_to([-15.2, 6.4]);
    player.walk(&[[-15.2, 9.4]]);
    assert_eq!(player.count(), "5 / 10");

    // The cistern, by its columns and then by its raft.
    player.walk(&[[-15.2, 7.9], [-11.0, 7.9], [-11.0, 7.4], [-7.0, 7.4], [-7.0, 6.2], [9.8, 6.2]]);
    player.walk(&[[9.8, 9.8], [10.3, 9.8]]);
    player.leap([12.1, 9.8]);
    player.walk(&[[12.1, 10.5], [12.6, 10.5]]);
    player.leap([14.3, 10.5]);
    player.swim_back(Vec2::x());
    player.wait_until(|player| player.place("Raft").x > 15.0);
    player.wait_until(|player| player.place("Raft").x < 12.2);
    player.walk(&[[11.9, 6.6]]);
    player.wait_until(|player| player.place("Raft").x > 13.0);
    player.press(GamepadButton::South);
    player.wait_until(|player| player.place("Raft").x > 17.4);
    player.walk(&[[19.8, 6.6], [19.8, 7.3]]);
    assert_eq!(player.count(), "8 / 10");

    // The garden.
    player.walk(&[[19.8, 8.5]]);
    player.swim_back(-Vec2::x());
    player.walk(&[[9.8, 6.0], [0.0, 6.0], [0.0, -4.2], [6.0, -4.2], [6.0, -2.2], [-6.6, -2.2]]);
    player.walk(&[[-6.6, -8.0], [-4.9, -8.0]]);
    player.leap([-4.9, -10.2]);
    assert_eq!(player.count(), "10 / 10");
    player.walk(&[[-2.5, -10.2], [-2.5, -7.4]]);
    player.steer(
        |_| Vec2::x(),
        |player| {
            let scene = &player.0.world().scene;
            scene.is_visible(scene.named("Ending").unwrap())
        },
    );
    assert_eq!(player.0.world_mut().scene.take_warnings(), [""; 0]);

    player.press(GamepadButton::South);
    player.0.run_for(0.1);
    assert_eq!(player.count(), "0 / 10");
}
