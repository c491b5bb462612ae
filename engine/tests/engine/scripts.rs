//! Rhai scripts: what they can do, how they fail, and what they cannot reach.

use std::time::{Duration, Instant};

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime};
use filbert::scene::{ScriptComponent, ScriptValue};

use crate::support::*;

/// Entity 1 runs the script under test, and entity 2 one that counts steps in its x.
const SCENE: &str = "\
Scene: S
Entities:
  - Entity: 1
    TagComponent: {Tag: Hero}
    TextComponent: {TextString: ''}
    ScriptComponent:
      ClassName: Game.Hero
      ScriptFields: [{Name: Speed, Type: Float, Data: 3}, {Name: Friend, Type: Entity, Data: 2}]
  - Entity: 2
    TagComponent: {Tag: Clock}
    ScriptComponent: {ClassName: Clock}
";
const CLOCK: &str = "let Rings = 0; fn on_update() { this.entity.translation.x += 1 } fn ring(n) { this.Rings += n }";

pub struct Stage {
    pub folder: Folder,
    pub runtime: Runtime,
}

impl Stage {
    pub fn new(script: impl AsRef<[u8]>) -> Self {
        let folder = Folder::new();
        folder.write("secret.hazel", "Scene: Secret");
        folder.write("secret.rhai", "fn word() { 1 }");
        folder.write("game/Scripts/Hero.rhai", script);
        folder.write("game/Scripts/Clock.rhai", CLOCK);
        folder.write(
            "game/Rock.hazel",
            "Scene: R\nEntities: [{Entity: 1, TagComponent: {Tag: Rock}}]",
        );
        let scene = Scene::load(folder.write("game/a.hazel", SCENE)).unwrap();
        Self { runtime: Runtime::new(&Game::new(), scene), folder }
    }

    pub fn after_a_second(script: impl AsRef<[u8]>) -> Self {
        let mut stage = Self::new(script);
        stage.runtime.run_for(1.0);
        stage
    }

    pub fn scene(&mut self) -> &mut Scene {
        &mut self.runtime.world_mut().scene
    }

    pub fn x(&mut self, id: u64) -> f32 {
        self.scene().get::<Transform>(EntityId(id)).unwrap().translation.x
    }

    /// Returns the text that the script has put on its entity, and checks that there was no
    /// warning.
    #[track_caller]
    pub fn hero_text(&mut self) -> String {
        assert_eq!(self.scene().take_warnings(), [""; 0]);
        self.scene().get::<TextComponent>(EntityId(1)).unwrap().text.clone()
    }

    /// Checks that the script stops with one warning that has these parts, while the clock's script
    /// goes on.
    #[track_caller]
    pub fn assert_stopped(script: &str, parts: &[&str]) {
        let mut stage = Self::after_a_second(script);
        let warnings = stage.scene().take_warnings();
        let has_all = |warning: &String| parts.iter().all(|part| warning.contains(part));
        assert!(matches!(&warnings[..], [only] if has_all(only)), "{script}: {warnings:?}");
        assert_eq!(stage.x(2), 60.0);
    }
}

#[test]
fn a_scene_sets_fields_and_a_key_moves_the_entity() {
    let script = "let Speed = 1.0; let Friend = no_entity(); let Own = 7;
        fn on_create() { this.entity.text = `${this.Friend.tag} ${this.Own}` }
        fn on_update(dt) { if key_down(\"D\") { this.entity.translation.x += this.Speed * dt } }";
    let mut stage = Stage::new(script);
    stage.runtime.schedule(0.5, Event::KeyPressed(Key::KeyD));
    stage.runtime.run_for(1.0);
    assert_eq!(stage.hero_text(), "Clock 7");
    assert!((stage.x(1) - 1.5).abs() < 1e-4);

    // Change the field as the editor does while playing.
    stage
        .scene()
        .get_mut::<ScriptComponent>(EntityId(1))
        .unwrap()
        .set("Speed", ScriptValue::Float(-1.5));
    stage.runtime.run_for(1.0);
    assert!(stage.x(1).abs() < 1e-4);
}

#[test]
fn a_script_as_windows_editors_save_it_runs_alike() {
    let script = "\u{feff}// é\r\nfn on_create() {\r\n  this.entity.text = \"é\";\r\n}\r\n";
    let utf16: Vec<u8> = script.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!([script.as_bytes(), &utf16].map(|bytes| Stage::new(bytes).hero_text()), ["é", "é"]);
}

#[test]
fn a_script_spawns_destroys_sends_and_reaches_any_component() {
    let mut stage = Stage::after_a_second(
        "fn on_create() {
            let rock = instantiate(\"rock.hazel\", vec2(2, 0));
            rock.duplicate().add(\"Circle\");
            rock.destroy();
            find(\"Clock\").send(\"ring\", 4);
        }
        fn on_update() {
            let rocks = find_all(\"Rock\");
            if rocks.len() == 1 {
                rocks[0].set(\"Circle\", \"Thickness\", 0.25);
                let rings = find(\"Clock\").field(\"Rings\");
                this.entity.text = `${rocks[0].position.x} ${rocks[0].get(\"Circle\", \"Thickness\")} ${rings}`;
            }
        }",
    );
    assert_eq!(stage.hero_text(), "2.0 0.25 4");
}

#[test]
fn another_scene_starts_after_this_one_has_been_told() {
    let mut stage = Stage::new(
        "fn on_create() { this.entity.text = recall(\"visits\", 0) }
         fn on_update() { if recall(\"visits\", 0) < 3 { load_scene(\"a.hazel\") } }
         fn on_destroy() { remember(\"visits\", recall(\"visits\", 0) + 1) }",
    );
    stage.runtime.run_for(1.0);
    assert_eq!((stage.hero_text(), stage.x(2)), ("3".into(), 57.0));
}

#[cfg(feature = "physics")]
#[test]
fn a_script_pushes_its_body_and_hears_of_its_contacts() {
    let mut stage = Stage::after_a_second(
        "fn on_create() {
            let wall = create(\"Wall\");
            wall.translation = vec2(3, 0);
            for it in [wall, this.entity] { it.add(\"Rigidbody2D\"); it.add(\"BoxCollider2D\"); }
            this.entity.set(\"Rigidbody2D\", \"BodyType\", \"Dynamic\");
            this.entity.set(\"Rigidbody2D\", \"GravityScale\", 0);
            this.entity.apply_impulse(vec2(4, 0));
        }
        fn on_contact(other, contact) {
            let hit = cast_ray(this.entity.position, vec2(9, 0));
            this.entity.text = `${other} ${contact.normal.x.round()} ${(hit.point.x * 10.0).round()}`;
        }",
    );
    assert_eq!(stage.hero_text(), "Wall -1.0 25.0");
}

#[cfg(feature = "physics")]
#[test]
fn a_ray_sees_what_a_script_has_just_done_to_a_collider() {
    let mut stage = Stage::after_a_second(
        r#"fn ray() { `${cast_ray(vec2(0, 0), vec2(20, 0))?.distance} ` }
        fn on_create() {
            let wall = create("Wall");
            wall.translation = vec2(9, 0);
            wall.add("Rigidbody2D");
            wall.add("BoxCollider2D");
        }
        fn on_update() {
            let wall = find("Wall");
            switch (time() * 60.0).round().to_int() {
                10 => wall.translation.x = 6.0,
                20 => wall.set("BoxCollider2D", "Size", vec2(2, 2)),
                30 => wall.remove("BoxCollider2D"),
                _ => return,
            }
            this.entity.text += ray();
        }"#,
    );
    assert_eq!(stage.hero_text(), "5.5 4.0  ");
}

#[test]
fn an_error_names_its_file_and_line_and_stops_that_script_alone() {
    Stage::assert_stopped("\n\nfn on_update( {", &["Hero.rhai:3"]);
    Stage::assert_stopped(
        "fn on_update() { this.deep() }\nfn deep() {\n  1 / 0\n}",
        &["Hero.rhai:3", "zero"],
    );
    Stage::assert_stopped(
        "let Speed = 1;\nfn on_update() { Speed += 1 }",
        &["Hero.rhai:2", "this.Speed"],
    );
    Stage::assert_stopped(
        "fn on_update() { find(\"Nobody\").translation }",
        &["Hero.rhai:1", "no such entity"],
    );
    Stage::assert_stopped("fn on_update() { this.entity.translation.x = 0.0 / 0.0 }", &["finite"]);
}

#[test]
fn saving_a_script_mends_it_while_it_plays_and_keeps_its_variables() {
    let script = |last: &str| {
        format!(
            "let steps = 0; fn on_update() {{ this.steps += 1; if this.steps > 4 {{ {last} }} }}"
        )
    };
    let mut stage = Stage::after_a_second(script("oops()"));
    assert_eq!(stage.scene().take_warnings().len(), 1);

    stage.folder.write("game/Scripts/Hero.rhai", script("this.entity.text = this.steps"));
    let start = Instant::now();
    while stage.hero_text().is_empty() && start.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(10));
        stage.runtime.step();
    }
    assert_eq!(stage.hero_text(), "6");
}

#[test]
fn a_class_with_no_script_is_one_warning_and_its_fields_are_kept() {
    let mut stage = Stage::new("");
    std::fs::remove_file(stage.folder.path("game/Scripts/Hero.rhai")).unwrap();
    stage.runtime =
        Runtime::new(&Game::new(), Scene::load(stage.folder.path("game/a.hazel")).unwrap());
    stage.runtime.run_for(1.0);
    assert!(
        matches!(&stage.scene().take_warnings()[..], [only] if only.contains("Scripts/Hero.rhai"))
    );
    assert!(stage.x(2) == 60.0 && stage.scene().to_yaml("a.hazel").contains("Name: Friend"));
}
