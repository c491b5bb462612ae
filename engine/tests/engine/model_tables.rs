//! Folders of models, each with an `expected.tsv` that gives its triangles, bounds and area.

use std::collections::HashMap;
use std::path::Path;

use filbert::prelude::*;

use crate::support::*;

/// Checks each model in a folder against its row, and returns the number of rows.
fn check_table(folder: &Path) -> usize {
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut lines = table.lines().map(|line| line.split('\t'));
    let columns = lines.next().unwrap();
    lines.map(|cells| check_row(folder, &columns.clone().zip(cells).collect())).count()
}

fn check_row(folder: &Path, row: &HashMap<&str, &str>) {
    let file = row["file"];
    let loaded = Model::load(folder.join(file));
    if row.get("result") == Some(&"error") {
        return assert_fails(loaded, &[file]);
    }
    let model = loaded.unwrap();
    let (area, bounds) = area_and_bounds(&model);
    let numbers =
        |column| row[column].split(' ').map(|number| number.parse().unwrap()).collect::<Vec<f32>>();

    assert_eq!(triangle_count(&model).to_string(), row["triangles"], "{file}");
    assert!(
        (area / f64::from(numbers("area")[0]) - 1.0).abs() < 1e-4,
        "{file} has an area of {area}"
    );
    for (corner, column) in [(bounds.min, "bounds_min"), (bounds.max, "bounds_max")] {
        let error = corner.metric_distance(&Vec3::from_vec(numbers(column)));
        assert!(error < 1e-5 * bounds.radius(), "{file} has {column} {corner:?}");
    }
    assert!(vertices(&model).all(|vertex| (vertex.normal.norm() - 1.0).abs() < 1e-4), "{file}");
    if let Some(count) = row.get("materials") {
        assert_eq!(model.materials.len().to_string(), *count, "{file}");
    }
}

#[test]
fn every_ordinary_file_matches_its_row() {
    assert_eq!(check_table(&data("ordinary")), 26);
}

#[test]
#[ignore = "needs other people's models, in the folder that FILBERT_PUBLIC_MODELS names"]
fn every_public_model_matches_its_row() {
    let folder = std::env::var_os("FILBERT_PUBLIC_MODELS").expect("FILBERT_PUBLIC_MODELS is set");
    assert!(check_table(folder.as_ref()) > 0);
}
