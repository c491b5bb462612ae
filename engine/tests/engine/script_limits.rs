//! A script's limits lie above what games use, and below what would harm the program.

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime};

use crate::scripts::Stage;
use crate::support::*;

#[test]
fn what_runs_away_is_stopped() {
    let cases = [
        ("loop {}", "too long"),
        ("loop { try { loop {} } catch {} }", "too long"),
        ("this.on_update()", "overflow"),
        ("let s = \"x\"; loop { s += s }", "memory"),
        ("let a = [1]; loop { a += a }", "memory"),
        ("let a = []; a.pad(1 << 40, 0)", "memory"),
        ("blob(1 << 40)", "memory"),
        ("this.Speed = [[[[[this.Speed]]]]]", "levels deep"),
        ("loop { create(\"x\") }", "entities"),
        ("sleep(100)", "sleep"),
    ];
    for (body, cause) in cases {
        Stage::assert_stopped(&format!("fn on_update() {{ {body} }}"), &["Hero.rhai", cause]);
    }
    Stage::assert_stopped("loop {}", &["Hero.rhai:1", "too long"]);
    Stage::assert_stopped("fn on_update() { this.entity.send(\"on_update\") }", &["messages"]);
}

#[test]
fn a_loop_is_not_blamed_for_what_another_thread_allocates() {
    let script = std::thread::spawn(|| Stage::assert_stopped("loop {}", &["too long"]));
    let mut held = Vec::new();
    while !script.is_finished() && held.len() < 300 {
        held.push(vec![1_u8; 1 << 20]);
    }
    script.join().unwrap();
}

#[test]
fn the_cheapest_way_to_add_numbers_stops_before_fifteen_million() {
    let hundred = "list += 1;".repeat(100);
    let script = format!("fn on_create() {{ let list = []; for n in 0..150000 {{ {hundred} }} }}");
    Stage::assert_stopped(&script, &["too long"]);
}

#[test]
fn a_script_reaches_no_file_outside_its_project() {
    for name in
        ["../secret.hazel", "Scripts/../../secret.hazel", "..\\\\secret.hazel", "/secret.hazel"]
    {
        for call in [
            "load_scene(#)",
            "instantiate(#, vec2(0, 0))",
            "play_sound(#)",
            "this.entity.set(\"Text\", \"FontPath\", #)",
        ] {
            let call = call.replace('#', &format!("\"{name}\""));
            Stage::assert_stopped(&format!("fn on_create() {{ {call} }}"), &["there is no"]);
        }
    }
    for name in ["../secret", "../../secret", "Scripts/../../secret.rhai"] {
        Stage::assert_stopped(&format!("import \"{name}\" as secret;"), &["Hero.rhai:1"]);
    }
    Stage::assert_stopped("fn on_create() { eval(\"1\") }", &["Hero.rhai:1"]);
}

#[test]
fn a_large_grid_and_thousands_of_records_are_made_kept_and_written_to() {
    let mut stage = Stage::after_a_second(
        "let grid = []; let records = []; let by_name = #{};
        fn on_create() {
            for y in 0..400 {
                let row = [];
                for x in 0..400 { row.push(x + y) }
                this.grid.push(row);
            }
            for n in 0..3000 {
                this.records.push(#{ name: `Record ${n}`, health: n, bag: [1, 2, 3] });
                this.by_name[`Record ${n}`] = n;
            }
        }
        fn on_update() {
            for n in 0..400 { this.grid[399][n] += 1 }
            this.records[2999].health -= 1;
            this.entity.text = `${this.grid[399][399]} ${this.records[2999].health} ${this.by_name.len()}`;
        }",
    );
    assert_eq!(stage.hero_text(), "858 2939 3000");
}

#[test]
fn a_search_has_room_for_its_set_its_path_and_its_calls() {
    let mut stage = Stage::new(
        "let seen = #{};
        fn depth(n) { if n == 0 { 0 } else { 1 + depth(n - 1) } }
        fn on_create() {
            for n in 0..20000 { if `${n}` !in this.seen { this.seen[`${n}`] = len(this.seen) } }
            let node = ();
            for step in 0..200 { node = #{ step: step, parent: node } }
            this.entity.text = `${this.seen[\"19999\"]} ${\"7\" in this.seen} ${node.parent.step} ${depth(50)}`;
        }",
    );
    assert_eq!(stage.hero_text(), "19999 true 198 50");
}

#[test]
fn measuring_values_changes_no_result() {
    let mut stage = Stage::new(
        r#"fn twice() { this *= 2 }
        fn on_create() {
            let nested = #{ list: [[3, 1], [2]], word: "ab" };
            nested.list[0].sort();
            nested.list[1][0].twice();
            nested.word += "c";
            let copy = nested;
            copy.list.push(9);
            let sum = [1, 2, 3].map(|n| n * n).filter(|n| n > 1).reduce(|sum, n| sum + n, 0);
            this.entity.text = `${nested.list} ${nested.word.to_upper().len()} ${copy.list.len()} ${sum}`;
        }"#,
    );
    assert_eq!(stage.hero_text(), "[[1, 3], [4]] 3 3 13");
}

#[test]
fn the_keys_of_maps_count_as_memory() {
    let script = "fn on_create() {
        let key = \"\"; key.pad(16000, 'k');
        let map = #{};
        for n in 0..500 { map[key + n] = 0 }
        let copies = [];
        for n in 0..180 { copies.push(map) }
    }";
    Stage::assert_stopped(script, &["Hero.rhai", "memory"]);
}

#[test]
fn no_nesting_overflows_a_stack_of_the_size_that_windows_gives() {
    let bodies = [
        ("let a = []; for n in 0..4090 { a = [a] } a.to_string()", "levels deep"),
        ("let a = #{}; for n in 0..4090 { a = #{ a: a } } a == a", "levels deep"),
        (
            "let a = []; for n in 0..4090 { let b = []; b.push(a.take()); a = b.take() }",
            "levels deep",
        ),
        ("this.on_create()", "overflow"),
        ("let a = []; for n in 0..250 { a = [a] } a.to_string(); descend(0)", "overflow"),
        ("let a = []; for n in 0..250 { a = [a] } descend(a)", "overflow"),
    ];
    let descend = "fn descend(deep) { let copy = deep; descend(copy) }";
    let small = std::thread::Builder::new().stack_size(1 << 20).spawn(move || {
        for (body, cause) in bodies {
            Stage::assert_stopped(&format!("{descend} fn on_create() {{ {body} }}"), &[cause]);
        }
    });
    small.unwrap().join().unwrap();
}

/// Entities 1 and 2 both run `script`.
fn start_twins(folder: &Folder, game: &Game, script: &str) -> Runtime {
    folder.write("game/Scripts/Twin.rhai", script);
    let twin = |id| {
        format!(
            "{{Entity: {id}, TagComponent: {{Tag: T{id}}}, ScriptComponent: {{ClassName: Twin}}}}"
        )
    };
    let path = folder.write("game/a.hazel", format!("Entities: [{}, {}]", twin(1), twin(2)));
    Runtime::new(game, Scene::load(path).unwrap())
}

fn x_of(runtime: &Runtime, id: u64) -> f32 {
    runtime.world().scene.pose_2d(EntityId(id)).0.x
}

#[test]
fn one_runaway_entity_leaves_the_others_of_its_class_running() {
    let script = "fn on_update() {
        if this.entity.tag == \"T1\" { let text = \"x\"; loop { text += text } }
        this.entity.translation.x += 1;
    }";
    let mut runtime = start_twins(&Folder::new(), &Game::new(), script);
    runtime.run_for(1.0);
    assert_eq!([1, 2].map(|id| x_of(&runtime, id)), [0.0, 60.0]);
}

#[test]
fn random_numbers_repeat_only_with_the_seed_and_go_on_from_scene_to_scene() {
    let script = "fn on_create() { this.entity.translation.x = random() }
        fn on_update() { load_scene(\"a.hazel\") }";
    let first_and_later = |game: Game| {
        let folder = Folder::new();
        let mut runtime = start_twins(&folder, &game, script);
        let first = x_of(&runtime, 1);
        runtime.run_for(0.1);
        [first, x_of(&runtime, 1)]
    };
    let [first, later] = first_and_later(Game::new());
    assert_ne!(first, later);
    assert_eq!(first_and_later(Game::new()), [first, later]);
    assert_ne!(first_and_later(Game::new().seed(7))[0], first);
    assert_ne!(first_and_later(Game::new().shuffled()), first_and_later(Game::new().shuffled()));
}

#[test]
fn a_project_cannot_widen_what_its_scripts_reach() {
    let folder = Folder::new();
    folder.write("secret.hazel", "Scene: Secret");
    folder.write("game/a.hproj", "Project: {AssetDirectory: .., StartScene: game/a.hazel}");
    for name in ["secret.hazel", "../secret.hazel"] {
        let script = format!("fn on_create() {{ instantiate(\"{name}\", vec2(0, 0)) }}");
        let mut runtime = start_twins(&folder, &Game::new(), &script);
        let warnings = runtime.world_mut().scene.take_warnings().concat();
        assert!(warnings.contains("there is no"), "{name}: {warnings}");
    }
}
