//! The second example game, played with a gamepad from its menu to its end.

use std::collections::{HashMap, VecDeque};

use filbert::app::{GamepadAxis, GamepadButton, GamepadEvent};
use filbert::prelude::*;
use filbert::runtime::{AudioOutput, Game, Runtime, SaveFile};
use filbert::scene::{TileMapComponent, UiLabelComponent};

use crate::support::*;

struct Player(Runtime);

impl Player {
    fn start(desk: &Desk) -> Self {
        let game = Game::new().audio(AudioOutput::silent()).saves(SaveFile::at(desk.path("save")));
        let scene = game.load(checkout().join("assets/windfall/Windfall.hproj")).unwrap();
        Self(Runtime::new(&game, scene))
    }

    fn scene(&self) -> &Scene {
        &self.0.world().scene
    }

    fn find(&self, tag: &str) -> EntityId {
        self.scene().find(tag).unwrap_or_else(|| panic!("{} has no {tag}", self.scene().name))
    }

    fn text(&self, tag: &str) -> String {
        self.scene().read::<UiLabelComponent>(self.find(tag)).unwrap().text
    }

    fn place(&self, entity: EntityId) -> Vec2 {
        self.scene().pose_2d(entity).0
    }

    fn press(&mut self, button: GamepadButton) {
        for event in [GamepadEvent::Pressed, GamepadEvent::Released] {
            self.0.send(&Event::Gamepad(0, event(button)));
            self.0.run_for(0.1);
        }
    }

    fn push_stick(&mut self, way: Vec2) {
        for (axis, value) in [(GamepadAxis::LeftX, way.x), (GamepadAxis::LeftY, way.y)] {
            self.0.send(&Event::Gamepad(0, GamepadEvent::Moved(axis, value)));
        }
    }

    /// The middle of the next tile on the shortest way to an apple, or else to the nest. The way
    /// keeps clear of the wasps. Where there is none, this is the tile that the player is on.
    fn next_stop(&self) -> Vec2 {
        let orchard = self.find("Orchard");
        let (map, corner) =
            (self.scene().get::<TileMapComponent>(orchard).unwrap(), self.place(orchard));
        let tile_of = |entity| {
            let offset = self.place(entity) - corner;
            (offset.x as u16, -offset.y as u16)
        };
        let middle = |(x, y)| corner + vec2(f32::from(x) + 0.5, -f32::from(y) - 0.5);
        let wasps = self.scene().find_group("Wasps");
        let is_open = |tile @ (x, y)| {
            let kind = map.letter(x, y).and_then(|letter| map.kind_of(letter));
            let is_clear = |wasp: &EntityId| (self.place(*wasp) - middle(tile)).norm() > 1.4;
            kind.is_some_and(|kind| !kind.solid) && wasps.iter().all(is_clear)
        };

        let mut goals = self.scene().find_group("Apples");
        goals.extend(goals.is_empty().then(|| self.find("Nest")));
        let mut pending: VecDeque<_> = goals.into_iter().map(tile_of).collect();
        let mut next: HashMap<_, _> = pending.iter().map(|goal| (*goal, *goal)).collect();
        while let Some(tile @ (x, y)) = pending.pop_front() {
            for beside in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                if is_open(tile) && !next.contains_key(&beside) {
                    next.insert(beside, tile);
                    pending.extend(is_open(beside).then_some(beside));
                }
            }
        }
        let here = tile_of(self.find("Player"));
        middle(*next.get(&here).unwrap_or(&here))
    }

    fn play_level(&mut self) {
        while !self.0.world().is_paused() {
            let offset = self.next_stop() - self.place(self.find("Player"));
            self.push_stick(offset.try_normalize(0.1).unwrap_or_default());
            self.0.run_for(0.05);
        }
        self.push_stick(Vec2::zeros());
        self.0.run_for(0.5);
        assert_eq!(self.0.world_mut().scene.take_warnings(), [""; 0]);
    }
}

#[test]
fn all_three_levels_can_be_won_and_the_best_score_is_there_in_the_next_run() {
    let desk = Desk::new();
    let mut player = Player::start(&desk);
    assert_eq!(player.text("Best"), "Best score: 0");
    for outcome in ["Safe in the nest", "Safe in the nest", "Ready for winter!"] {
        player.press(GamepadButton::South);
        player.play_level();
        assert_eq!(player.text("Outcome"), outcome, "in {}", player.scene().name);
    }
    let total = player.text("Total");
    drop(player);
    assert_eq!(Player::start(&desk).text("Best"), total);
}

#[test]
fn the_pause_screen_stops_the_wasps_and_the_dusk() {
    let desk = Desk::new();
    let mut player = Player::start(&desk);
    player.press(GamepadButton::South);
    player.press(GamepadButton::Start);
    let wasp = player.place(player.find("Wasp"));
    player.0.run_for(60.0);
    assert_eq!(player.place(player.find("Wasp")), wasp);
    assert!(player.scene().is_visible(player.find("Resume")));

    player.press(GamepadButton::South);
    player.0.run_for(39.0);
    assert!(!player.scene().is_visible(player.find("Outcome")));
    player.0.run_for(2.0);
    assert_eq!(player.text("Outcome"), "Night has fallen");
}
