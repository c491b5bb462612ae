//! `sandbox info FILE`

use std::path::Path;

use filbert::prelude::*;

use serde_json::json;

use crate::messages::{print, warn_of, warnings};

pub fn run(path: &Path, json: bool) -> Result<()> {
    if Model::EXTENSIONS.contains(&files::extension(path).as_str()) {
        describe_model(&Model::load(path)?, json)
    } else {
        describe_scene(&mut Scene::load(path)?, json)
    }
}

fn describe_model(model: &Model, json: bool) -> Result<()> {
    warn_of(&model.warnings);
    let total =
        |count: fn(&Mesh) -> usize| model.parts.iter().map(|part| count(&part.mesh)).sum::<usize>();
    let (vertices, indices) =
        (total(|mesh| mesh.vertices().len()), total(|mesh| mesh.indices().len()));
    let (positions, (bounds, area)) = (distinct_positions(model), bounds_and_area(model));
    let [min, max]: [[f32; 3]; 2] = [bounds.min.into(), bounds.max.into()];
    let materials: Vec<&str> = model.materials.iter().map(|material| &*material.name).collect();
    let parts: Vec<&str> = model.parts.iter().map(|part| &*part.name).collect();

    if json {
        return print(json!({
            "triangles": indices / 3,
            "positions": positions,
            "vertices": vertices,
            "indices": indices,
            "bounds": { "min": min, "max": max },
            "area": area,
            "materials": materials,
            "parts": parts,
            "warnings": warnings(),
        }));
    }
    print(format!(
        "triangles  {}\npositions  {positions}\nvertices   {vertices}\nindices    {indices}\n\
         bounds     {min:?} to {max:?}\narea       {}\nmaterials  {}\nparts      {}",
        indices / 3,
        area as f32,
        materials.join(", "),
        parts.join(", "),
    ))
}

/// A part's vertices, where its transform puts them.
fn placed(part: &ModelPart) -> impl Iterator<Item = Vec3> {
    part.mesh.vertices().iter().map(|vertex| (part.transform * vertex.position.push(1.0)).xyz())
}

fn distinct_positions(model: &Model) -> usize {
    // Adding zero turns -0 into 0.
    let bits = |number: f32| u128::from((number + 0.0).to_bits());
    let positions = model.parts.iter().flat_map(placed);
    let mut keys: Vec<u128> =
        positions.map(|at| bits(at.x) << 64 | bits(at.y) << 32 | bits(at.z)).collect();
    keys.sort_unstable();
    keys.dedup();
    keys.len()
}

fn bounds_and_area(model: &Model) -> (Bounds, f64) {
    let (mut bounds, mut area) = (Bounds::EMPTY, 0.0);
    for part in &model.parts {
        let positions: Vec<Vec3> = placed(part).collect();
        bounds = bounds.union(Bounds::around(positions.iter().copied()));
        for triangle in part.mesh.indices().as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| positions[index as usize].cast::<f64>());
            area += (b - a).cross(&(c - a)).norm() / 2.0;
        }
    }
    (bounds, area)
}

fn describe_scene(scene: &mut Scene, json: bool) -> Result<()> {
    warn_of(scene.take_warnings());
    let components = |entity| {
        let known = ComponentKind::ALL.iter().filter(|kind| kind.is_on(scene, entity));
        let known = known.map(|kind| kind.key().to_owned());
        known.chain(scene.unknown_keys(entity)).collect::<Vec<_>>()
    };
    if json {
        let entities = scene.entities().map(|entity| {
            json!({ "id": entity.0, "tag": scene.tag(entity), "components": components(entity) })
        });
        // As text one by one: a tree of all of them would take longer than loading the scene.
        let entities: Vec<String> = entities.map(|entity| entity.to_string()).collect();
        return print(format!(
            r#"{{"entities":[{}],"warnings":{}}}"#,
            entities.join(","),
            json!(warnings())
        ));
    }
    let lines = scene.tree(None).into_iter().map(|(entity, depth)| {
        let (indent, tag) = (2 * depth.min(40), scene.tag(entity));
        format!("{entity:>20}  {:indent$}{tag:?}: {}", "", components(entity).join(", "))
    });
    let heading = format!("{:?}, with {} entities", scene.name, scene.entities().len());
    print([heading].into_iter().chain(lines).collect::<Vec<_>>().join("\n"))
}
