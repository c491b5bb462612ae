//! The forms of file that users of other tools have reported, each against its right value.

use serde_json::Value;

use crate::support::*;

#[test]
fn every_reported_form_gives_its_expected_value() {
    let desk = Desk::new();
    for file in checkout().join("sandbox/tests/data/reported").read_dir().unwrap().flatten() {
        std::fs::copy(file.path(), desk.path("").join(file.file_name())).unwrap();
    }
    let table = std::fs::read(desk.path("expected.json")).unwrap();
    let rows: Vec<Value> = serde_json::from_slice(&table).unwrap();
    assert!(rows.len() >= 15);
    let render = |file: &str| desk.render(&format!("{file} --size 64x64 --samples 1"));

    for row in rows {
        let file = row["file"].as_str().unwrap();
        if let Some(word) = row["error"].as_str() {
            assert_fails(&mut desk.command(&format!("info {file}")), 1, &[word]);
            continue;
        }
        let info = desk.json(&format!("info {file}"));
        if !row["triangles"].is_null() {
            assert_eq!(info["triangles"], row["triangles"], "{row}");
        }
        if let Ok(expected) = serde_json::from_value::<[[f32; 3]; 2]>(row["bounds"].clone()) {
            assert_eq!(
                info["bounds"],
                serde_json::json!({ "min": expected[0], "max": expected[1] })
            );
        }
        if let Some(word) = row["warns"].as_str() {
            assert!(info["warnings"].to_string().contains(word), "{row}: {info}");
        }
        if let Ok(expected) = serde_json::from_value::<[u8; 3]>(row["pixel"].clone()) {
            let found = render(file).pixel(32, 32);
            assert!(
                found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 8),
                "{row}: {found:?}"
            );
        }
        if let Some(twin) = row["same_as"].as_str() {
            assert!(render(file).pixels() == render(twin).pixels(), "{row}");
        }
    }
}
