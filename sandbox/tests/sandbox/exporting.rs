//! `sandbox export`, and the game that it makes.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::*;

const PROJECT: &str = "Project: {Name: 'Moth: Night', StartScene: a.hazel, AssetDirectory: Assets}";
const SCENE: &str = "Scene: S\nEntities: [{Entity: 1, ScriptComponent: {ClassName: Count}}]";
/// Its entity stands at the number of times that the game has been run.
const COUNT: &str = r#"fn on_create() {
    save("runs", load("runs", 0) + 1);
    this.entity.translation.x = load("runs", 0);
}
/* It has no "old.png". */
fn help() { print("see map.png"); for name in ["b.rhai"] { print("More/" + name) } }"#;
const EXPORT: &str = "export moth/Moth.hproj -o out";

fn with_project() -> Desk {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("moth/Assets/More")).unwrap();
    desk.write("moth/Moth.hproj", PROJECT);
    desk.write("moth/Assets/a.hazel", SCENE);
    desk.write("moth/Assets/Count.rhai", COUNT);
    desk.write("moth/Assets/More/b.rhai", "");
    desk
}

/// Only Linux lets a test move the user's data folder.
#[cfg(target_os = "linux")]
#[test]
fn an_export_runs_without_its_project_and_keeps_its_own_saves_through_an_update() {
    let desk = with_project();
    desk.write("moth/CREDITS.txt", "Wings by a friend");
    desk.write("moth/Assets/passwords.txt", "not for players");
    let runs = |report: Value| report["entities"][0]["translation"][0].clone();
    let program = desk.path(desk.json(EXPORT)["program"].as_str().unwrap());
    assert_eq!(program, desk.path("out/Moth Night"));
    let play = || {
        let printed = succeed(&mut desk.at_desk(Command::new(&program), "--headless --json"));
        runs(serde_json::from_str(&printed).unwrap())
    };
    assert_eq!([play(), play()], [1.0, 2.0]);
    assert_eq!(runs(desk.json("play moth/Moth.hproj --headless")), 1.0);

    fs::remove_dir_all(desk.path("out")).unwrap();
    desk.run(EXPORT);
    fs::remove_dir_all(desk.path("moth")).unwrap();
    assert_eq!(play(), 3.0);
    let licenses = fs::read_to_string(desk.path("out/Licenses.txt")).unwrap();
    assert!(["Wings by a friend", "Filbert", "rapier2d"].iter().all(|it| licenses.contains(it)));
    assert!(desk.path("out/Data/Assets/a.hazel").exists());
    assert!(!desk.path("out/Data/Assets/passwords.txt").exists());
}

#[test]
fn each_example_game_exports_whole() {
    let desk = Desk::new();
    for game in ["cellar", "platformer", "windfall"] {
        let mut export = desk.command(&format!("export -o {game} --json"));
        let printed = succeed(export.arg(checkout().join("assets").join(game)));
        let report: Value = serde_json::from_str(&printed).unwrap();
        assert_eq!(report["warnings"], json!([]));
        let program = Command::new(desk.path(report["program"].as_str().unwrap()));
        let mut play = desk.at_desk(program, "--headless --press Enter@0.1-0.2 --saves s.json");
        let hero = if game == "cellar" { "\"Hero\"" } else { "\"Player\"" };
        assert!(succeed(&mut play).contains(hero));
    }
}

#[test]
fn every_missing_asset_is_named_and_nothing_is_written() {
    let desk = with_project();
    desk.write("moth/Assets/body.gltf", "{");
    let sprite = "SpriteRendererComponent: {TexturePath: wing.png}, \
                  MeshComponent: {ModelPath: body.gltf}, ScriptComponent";
    desk.write(
        "moth/Assets/b.hazel",
        &SCENE.replace("ScriptComponent", sprite).replace("Count", "Lamp"),
    );
    desk.write(
        "moth/Assets/Count.rhai",
        "fn later() { play_sound(\"flutter.ogg\"); import \"Gone\"; }",
    );
    assert_fails(
        &mut desk.command(EXPORT),
        1,
        &["wing.png", "b.hazel", "Lamp", "flutter.ogg", "Gone", "body.gltf"],
    );
    assert!(!desk.path("out").exists());
}

#[test]
fn an_asset_directory_that_only_this_machine_has_stops_the_export() {
    let desk = with_project();
    let whole = format!("'{}'", desk.path("moth/Assets").display());
    desk.write("moth/Moth.hproj", &PROJECT.replace("Assets", &whole));
    assert_fails(&mut desk.command(EXPORT), 1, &["AssetDirectory"]);
}

#[test]
fn an_export_replaces_only_what_an_export_made() {
    let desk = with_project();
    assert_fails(&mut desk.command("export moth -o moth/Assets"), 1, &["not from an export"]);
    desk.write("moth/Assets/b.hazel", SCENE);
    desk.run(EXPORT);
    desk.write("out/Read me.txt", "Have fun");
    fs::remove_file(desk.path("moth/Assets/b.hazel")).unwrap();
    desk.run(EXPORT);
    assert!(
        desk.path("out/Read me.txt").exists() && !desk.path("out/Data/Assets/b.hazel").exists()
    );
}

#[test]
fn a_player_that_is_missing_comes_with_the_command_that_builds_it() {
    let desk = with_project();
    let mut export = desk.command(&format!("{EXPORT} --web"));
    assert_fails(export.env("FILBERT_PLAYERS", desk.path("none")), 1, &["build-player web"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs cargo"]
fn the_licences_name_every_crate_of_the_player() {
    let licenses = checkout().join("engine/src/editor/export/licenses.txt");
    let licenses = fs::read_to_string(licenses).unwrap();
    let tree = "tree --locked -p filbert-sandbox -e normal,no-proc-macro --prefix none";
    let tree = succeed(Command::new(env!("CARGO")).args(tree.split(' ')).current_dir(checkout()));
    for line in tree.lines().filter(|line| !line.starts_with("filbert")) {
        let name = line.split(" (").next().unwrap();
        assert!(licenses.contains(&format!("==== {name} ")), "{name}: run sandbox/licenses");
    }
}
