//! What scripts have for a whole game: pauses, timers, tweens, groups, modules and saved data.

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime, SaveFile};

use crate::scripts::Stage;
use crate::support::*;

#[test]
fn a_pause_stops_the_game_and_a_time_scale_slows_it() {
    let mut stage = Stage::after_a_second(
        r#"let steps = 0;
        fn on_create() {
            this.entity.add("Status");
            this.entity.set("Status", "RunsWhilePaused", true);
        }
        fn on_update() { this.entity.translation.x += 1 }"#,
    );
    stage.runtime.world_mut().set_paused(true);
    stage.runtime.run_for(1.0);
    assert_eq!([stage.x(1), stage.x(2)], [120.0, 60.0]);

    stage.runtime.world_mut().set_paused(false);
    stage.runtime.world_mut().set_time_scale(0.25);
    stage.runtime.run_for(1.0);
    assert_eq!([stage.x(1), stage.x(2)], [180.0, 75.0]);
}

#[test]
fn a_held_key_that_is_let_go_in_a_pause_is_released_after_it_and_a_tap_in_it_is_not_seen() {
    let mut stage = Stage::new(
        r#"fn on_update() {
            for key in ["A", "B"] { if key_released(key) { this.entity.text += key } }
        }"#,
    );
    let mut play = |is_paused, events: &[Event]| {
        stage.runtime.world_mut().set_paused(is_paused);
        events.iter().for_each(|event| stage.runtime.send(event));
        stage.runtime.run_for(0.1);
    };
    play(false, &[Event::KeyPressed(Key::KeyA)]);
    play(true, &[Event::KeyReleased(Key::KeyA), Event::KeyPressed(Key::KeyB)]);
    play(true, &[Event::KeyReleased(Key::KeyB)]);
    play(false, &[]);
    assert_eq!(stage.hero_text(), "A");
}

#[test]
fn timers_ring_in_order_until_they_are_cancelled() {
    let mut stage = Stage::after_a_second(
        r#"fn on_create() { every(0.2, "tick"); after(0.5, "bell"); after(0.7, "stop"); }
        fn tick() { this.entity.text += "t" }
        fn bell() { this.entity.text += (time() * 60.0).round() }
        fn stop() { cancel("tick") }"#,
    );
    assert_eq!(stage.hero_text(), "tt30.0t");
}

#[test]
fn a_timer_that_is_cancelled_in_the_step_that_it_is_due_does_not_ring() {
    let mut stage = Stage::after_a_second(
        r#"fn on_create() { after(0.5, "stop"); every(0.25, "tick"); }
        fn tick() { this.entity.text += "t" }
        fn stop() { cancel("tick") }"#,
    );
    assert_eq!(stage.hero_text(), "t");
}

#[test]
fn no_step_follows_a_pause_or_a_disabling_at_a_high_time_scale() {
    let clock_after = |call: &str| {
        let script = format!("fn on_create() {{ set_time_scale(8) }} fn on_update() {{ {call} }}");
        Stage::after_a_second(script).x(2)
    };
    assert_eq!(clock_after("set_paused(true)"), 1.0);
    assert_eq!(clock_after(r#"let clock = find("Clock"); clock.enabled = false"#), 0.0);
}

#[test]
fn a_tween_passes_its_middle_and_ends_exactly() {
    let mut stage = Stage::after_a_second(
        r#"fn on_create() { this.entity.tween("translation", vec2(8, 0), 2, "In") }
        fn on_update() { this.entity.text = this.entity.tweening }"#,
    );
    assert_near([stage.x(1)], [2.0], 0.1);
    stage.runtime.run_for(1.5);
    assert_eq!((stage.x(1), stage.hero_text()), (8.0, "false".into()));
}

#[test]
fn a_disabled_entitys_script_waits_and_a_hidden_ones_goes_on() {
    let clock_after = |switch: &str| {
        let script = format!(
            r#"fn on_create() {{ after(0.5, "off") }}
            fn off() {{ let clock = find("Clock"); clock.{switch} = false }}"#
        );
        Stage::after_a_second(script).x(2)
    };
    assert_near([clock_after("enabled"), clock_after("visible")], [30.0, 60.0], 1.1);
}

#[test]
fn groups_whole_numbers_and_vectors_give_what_they_should() {
    let mut stage = Stage::new(
        r#"fn on_create() {
            this.entity.add_to_group("Heroes");
            this.entity.duplicate().remove("Script");
            let seen = #{};
            for n in 0..200 { seen[`${random_int(-1, 2)}`] = true }
            this.entity.look_at(vec2(0, 5));
            let turn = this.entity.angle.to_degrees().round();
            let z = cross(vec3(2, 0, 0), vec3(0, 3, 0)).z;
            this.entity.text = `${find_group("Heroes").len()} ${seen.keys()} ${turn} ${z}`;
        }"#,
    );
    assert_eq!(stage.hero_text(), r#"2 ["-1", "0", "1", "2"] 90.0 6.0"#);
}

#[test]
fn the_mouse_is_in_the_middle_of_the_picture_until_it_moves() {
    let mut stage = Stage::after_a_second(
        r#"fn on_create() {
            let camera = create("Camera");
            camera.add("Camera");
            camera.translation = vec3(7, 3, 5);
        }
        fn on_update() { this.entity.text = `${mouse_position().x.round()} ${mouse_position().y.round()}` }"#,
    );
    assert_eq!(stage.hero_text(), "7.0 3.0");
}

#[test]
fn a_release_is_seen_once() {
    let mut stage =
        Stage::new(r#"fn on_update() { if key_released("W") { this.entity.text += "!" } }"#);
    stage.runtime.schedule(0.2, Event::KeyPressed(Key::KeyW));
    stage.runtime.schedule(0.4, Event::KeyReleased(Key::KeyW));
    stage.runtime.run_for(1.0);
    assert_eq!(stage.hero_text(), "!");
}

#[test]
fn a_misspelt_callback_is_a_warning_that_names_the_right_one() {
    Stage::assert_stopped("fn on_updte(dt) {}", &["on_updte", "on_update"]);
}

#[test]
fn tiles_are_read_and_set_by_cell() {
    let mut stage = Stage::new(
        r#"fn on_create() {
            let map = create("Map");
            map.add("TileMap");
            map.set("TileMap", "Rows", ["...", "..."]);
            map.set_tile(2, 1, 37);
            this.entity.text = `${map.tile_cell(2, 1)} ${map.tile_cell(9, 9)}`;
        }"#,
    );
    assert_eq!(stage.hero_text(), "37 -1");
}

fn restart(stage: &mut Stage) {
    let game = Game::new().saves(SaveFile::at(stage.folder.path("save.json")));
    stage.runtime = Runtime::new(&Game::new(), Scene::new());
    stage.runtime = Runtime::new(&game, Scene::load(stage.folder.path("game/a.hazel")).unwrap());
}

#[test]
fn a_module_is_shared_and_one_that_never_ends_or_imports_itself_is_stopped() {
    let mut stage = Stage::new(
        r#"import "Sums" as sums; fn on_create() { this.entity.text = sums::twice(4) }"#,
    );
    stage.folder.write("game/Scripts/Sums.rhai", "fn twice(n) { 2 * n }");
    restart(&mut stage);
    assert_eq!(stage.hero_text(), "8");

    for (module, cause) in [("fn twice(n) { twice(n) }", "stack"), ("import \"Sums\";", "Sums")] {
        stage.folder.write("game/Scripts/Sums.rhai", module);
        restart(&mut stage);
        let warnings = stage.scene().take_warnings().concat();
        assert!(warnings.contains(cause), "{warnings}");
    }
}

#[test]
fn saved_values_come_back_with_their_types() {
    let mut stage = Stage::new(
        r#"fn on_create() {
            let hero = load("hero", #{ runs: 0, speed: 2.0, bag: [], at: vec2(1, 2) });
            hero.runs += 1;
            hero.bag.push("key");
            save("hero", hero);
            this.entity.text = `${hero.runs} ${hero.speed} ${hero.bag.len()} ${hero.at.y}`;
        }"#,
    );
    restart(&mut stage);
    restart(&mut stage);
    assert_eq!(stage.hero_text(), "2 2.0 2 2.0");
}

#[test]
fn a_prefab_that_was_saved_beside_a_camera_spawns_only_itself() {
    let mut stage = Stage::new(
        r#"fn on_update() { this.entity.text = instantiate("Rock.hazel", vec2(0, 0)).tag }"#,
    );
    let entities = "{Entity: 1, CameraComponent: {}}, {Entity: 2, TagComponent: {Tag: Rock}}";
    stage.folder.write("game/Rock.hazel", format!("Scene: R\nEntities: [{entities}]"));
    stage.runtime.step();
    assert_eq!((stage.hero_text(), stage.scene().entities().len()), ("Rock".into(), 3));
}
