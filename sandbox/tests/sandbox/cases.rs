//! Ordinary files and small games, each against the answer or the pixels that it must give.

use std::collections::BTreeMap;

use filbert::Image;
use serde_json::Value;

use crate::support::*;

/// The value at a path such as `entities.Player.translation.0`.
fn value_at<'a>(answer: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(answer, |value, step| match (value.as_array(), step.parse::<usize>()) {
        (Some(_), Ok(index)) => &value[index],
        (Some(items), Err(_)) => items.iter().find(|item| item["tag"] == step).unwrap(),
        (None, _) => &value[step],
    })
}

fn agrees(found: &Value, expected: &Value) -> bool {
    match (found.as_f64(), expected) {
        (Some(number), Value::Array(range)) => {
            (range[0].as_f64()..=range[1].as_f64()).contains(&Some(number))
        }
        (Some(number), _) => expected.as_f64() == Some(number),
        (None, _) => found == expected,
    }
}

#[test]
fn every_case_gives_what_is_expected_of_it() {
    let (desk, folder) = (Desk::new(), checkout().join("sandbox/tests/data/cases"));
    let table = std::fs::read(folder.join("expected.json")).unwrap();
    let cases: BTreeMap<String, Value> = serde_json::from_slice(&table).unwrap();
    assert!(cases.len() >= 30);
    for (name, case) in cases {
        let mut command = desk.command("");
        command.current_dir(&folder);
        command.args(case["args"].as_array().unwrap().iter().filter_map(Value::as_str));
        if case["args"][0] == "render" {
            command.arg("-o").arg(desk.path("out.png"));
        }
        let output = command.output().unwrap();
        let messages = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{name}: {messages}");
        assert!(messages.contains(case["stderr_has"].as_str().unwrap_or("")), "{name}: {messages}");
        assert!(case["no_warning"] != true || !messages.contains("warning"), "{name}: {messages}");

        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        for (path, expected) in case["json"].as_object().into_iter().flatten() {
            let found = value_at(&answer, path);
            assert!(agrees(found, expected), "{name}: {path} is {found}, not {expected}");
        }
        for pixel in case["pixels"].as_array().into_iter().flatten() {
            let (x, y, expected, within): (u32, u32, [u8; 3], u8) =
                serde_json::from_value(pixel.clone()).unwrap();
            let found = Image::load(desk.path("out.png")).unwrap().pixel(x, y);
            assert!(is_near(found, expected, within), "{name}: {found:?} is not {pixel}");
        }
    }
}

#[test]
fn a_texture_looks_the_same_on_two_triangles_as_on_a_thousand() {
    let (desk, folder) = (Desk::new(), checkout().join("sandbox/tests/data/cases"));
    let [few, many] = [2, 1152].map(|triangles| {
        let model = folder.join(format!("checks_{triangles}_triangles.gltf"));
        succeed(desk.command("render --size 160x160 -o out.png").arg(model));
        Image::load(desk.path("out.png")).unwrap()
    });
    let difference = mean_difference(&few, &many);
    assert!(difference < 0.05, "they are {difference} levels apart");
}
