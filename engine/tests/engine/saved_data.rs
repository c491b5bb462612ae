//! The values that a game keeps from one run to the next.

use std::path::Path;

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime, SaveFile};

use crate::support::*;

fn start(file: &Path) -> Runtime {
    Runtime::new(&Game::new().saves(SaveFile::at(file)), Scene::new())
}

#[test]
fn each_damaged_file_is_kept_aside_and_the_game_saves_again() {
    let folder = Folder::new();
    let damaged: [&[u8]; 3] = [b"{\"best\": 12", b"", b"\xff\x00\xfe"];
    for (bytes, number) in damaged.into_iter().zip(1..) {
        let mut runtime = start(&folder.write("save.json", bytes));
        runtime.world_mut().saves.set("best", number);
        runtime.step();
        assert!(runtime.world_mut().scene.take_warnings().concat().contains("damaged"));
        assert_eq!(start(&folder.path("save.json")).world().saves.get("best"), Some(number));
    }
    for (bytes, number) in damaged.into_iter().zip(1..) {
        let aside = folder.path(&format!("save.json.damaged-{number}"));
        assert_eq!(std::fs::read(aside).unwrap(), bytes);
    }
}

#[test]
fn two_windows_of_a_game_keep_each_others_values() {
    let folder = Folder::new();
    let file = folder.path("new folder/save.json");
    let [mut first, mut second] = [start(&file), start(&file)];
    first.world_mut().saves.set("name", String::from("Zoë \"1\""));
    second.world_mut().saves.set("place", vec2(0.1, -2.0));
    drop([first, second]);

    let later = start(&file);
    assert_eq!(later.world().saves.get("name"), Some(String::from("Zoë \"1\"")));
    assert_eq!(later.world().saves.get("place"), Some(vec2(0.1, -2.0)));
}

#[test]
fn an_id_names_no_other_folder_and_tests_have_their_own_saves() {
    let [plain, odd] = ["Game", "../../Game"].map(SaveFile::of_game);
    assert_eq!(plain.path().parent(), odd.path().parent());
    assert!(plain != odd && plain != SaveFile::for_testing("Game"));
}
