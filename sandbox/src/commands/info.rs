//! `sandbox info FILE`

use std::path::Path;

use filbert::asset::animation::Pose;
use filbert::prelude::*;
use filbert::spec::Primitive;

use serde_json::json;

use super::measure::{Measures, measure};
use super::model::{camera_names, clip_names, is_model};
use crate::cli::ModelOptions;
use crate::messages::{print, warn_of, warnings};

pub fn run(path: &Path, options: &ModelOptions, time: f32, json: bool) -> Result<()> {
    if !is_model(path) {
        options.refuse(&[])?;
        return describe_scene(&mut Scene::load(path)?, json);
    }
    let mut model = options.load(path)?;
    let mut pose = Pose::new(&model);
    if let Some(clip) = options.clip(path, &model)? {
        pose.set(clip, time);
    }
    describe_model(&mut model, &pose, json)
}

fn describe_model(model: &mut Model, pose: &Pose, json: bool) -> Result<()> {
    warn_of(&model.warnings);
    let (animations, cameras) = (clip_names(model), camera_names(model));
    let [lines, points] = [(Primitive::Lines, 2), (Primitive::Points, 1)].map(|(kind, corners)| {
        let meshes =
            model.parts.iter().map(|part| &part.mesh).filter(|mesh| mesh.primitive() == kind);
        meshes.map(|mesh| mesh.elements().len() / corners).sum::<usize>()
    });
    // The rest describes its surface, if it has one.
    if model.parts.first().is_some_and(|part| part.mesh.primitive() == Primitive::Triangles) {
        model.parts.retain(|part| part.mesh.primitive() == Primitive::Triangles);
    }
    let total =
        |count: fn(&Mesh) -> usize| model.parts.iter().map(|part| count(&part.mesh)).sum::<usize>();
    let (vertices, indices) =
        (total(|mesh| mesh.vertices().len()), total(|mesh| mesh.indices().len()));
    let Measures { positions, bounds, area } = measure(model, pose);
    let [min, max]: [[f32; 3]; 2] = [bounds.min.into(), bounds.max.into()];
    let materials: Vec<&str> = model.materials.iter().map(|material| &*material.name).collect();
    let parts: Vec<&str> = model.parts.iter().map(|part| &*part.name).collect();

    if json {
        return print(json!({
            "triangles": indices / 3,
            "lines": lines,
            "points": points,
            "positions": positions,
            "vertices": vertices,
            "indices": indices,
            "bounds": { "min": min, "max": max },
            "area": area,
            "materials": materials,
            "parts": parts,
            "animations": animations,
            "cameras": cameras,
            "variants": model.variants,
            "scenes": model.scenes,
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
    ))?;
    if lines + points > 0 {
        print(format!("lines      {lines}\npoints     {points}"))?;
    }
    let scenes = if model.scenes.len() > 1 { &model.scenes[..] } else { &[] };
    let lists = [
        ("animations", &animations[..]),
        ("cameras", &cameras),
        ("variants", &model.variants),
        ("scenes", scenes),
    ];
    let mut present = lists.into_iter().filter(|(_, names)| !names.is_empty());
    present.try_for_each(|(what, names)| print(format!("{what:10} {}", names.join(", "))))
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
