//! Scenes and projects that earlier releases saved, each beside what it gave then.

use std::path::{Path, PathBuf};

use filbert::Image;
use serde_json::Value;

use crate::support::*;

/// The files with an extension in one folder of every release.
fn released(folder: &str, extension: &str) -> Vec<PathBuf> {
    let root =
        PathBuf::from(std::env::var_os("FILBERT_RELEASED").expect("FILBERT_RELEASED is set"));
    let folders = root.read_dir().unwrap().map(|release| release.unwrap().path().join(folder));
    let files = folders.flat_map(|folder| folder.read_dir().into_iter().flatten());
    let mut files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|own| own == extension));
    assert!(!files.is_empty());
    files
}

#[track_caller]
fn assert_looks_like(desk: &Desk, file: &Path, picture: &Path) {
    let expected = Image::load(picture).unwrap();
    let [width, height] = expected.size();
    let mut render = desk.command(&format!("render --size {width}x{height} -o out.png --json"));
    assert!(succeed(render.arg(file)).contains(r#""warnings":[]"#), "{}", file.display());
    let difference = mean_difference(&expected, &Image::load(desk.path("out.png")).unwrap());
    assert!(difference < 0.5, "{} is {difference} levels off", file.display());
}

#[test]
#[ignore = "needs FILBERT_RELEASED: a folder for each release, with its `scenes`"]
fn each_released_scene_opens_whole_looks_the_same_and_survives_a_save() {
    let desk = Desk::new();
    for scene in released("scenes", "hazel") {
        succeed(desk.command("convert").arg(&scene).arg("saved.hazel"));
        for file in [&scene, &desk.path("saved.hazel")] {
            assert_looks_like(&desk, file, &scene.with_extension("png"));
        }
    }
}

#[test]
#[ignore = "needs FILBERT_RELEASED: a folder for each release, with its `project`"]
fn each_released_project_starts_and_ends_as_it_did() {
    let desk = Desk::new();
    for project in released("project", "hproj") {
        assert_looks_like(&desk, &project, &project.with_file_name("start.png"));
        let mut play = desk.command("play --headless --json --time 4 --press D@0.5-2.5");
        let found: Value = serde_json::from_str(&succeed(play.arg(&project))).unwrap();
        let expected = std::fs::read(project.with_file_name("played.json")).unwrap();
        assert_agrees(&found, &serde_json::from_slice(&expected).unwrap(), "played");
    }
}

/// Later releases may say more. Numbers agree to within a hundredth.
fn assert_agrees(found: &Value, expected: &Value, path: &str) {
    match (found, expected) {
        (_, Value::Object(entries)) => {
            for (key, entry) in entries {
                assert_agrees(&found[key], entry, &format!("{path}.{key}"));
            }
        }
        (Value::Array(own), Value::Array(items)) if own.len() == items.len() => {
            for (index, item) in items.iter().enumerate() {
                assert_agrees(&own[index], item, &format!("{path}.{index}"));
            }
        }
        _ => {
            let numbers = found.as_f64().zip(expected.as_f64());
            let is_near = numbers.is_some_and(|(found, expected)| (found - expected).abs() < 0.01);
            assert!(is_near || found == expected, "{path} is {found}, and was {expected}");
        }
    }
}
