//! Reads the cameras and the lights on a scene's nodes.

use std::f32::consts::FRAC_PI_4;

use serde_json::Value;

use super::Importer;
use super::json::Json;
use crate::asset::{ModelCamera, ModelLight};

const LIGHTS: &str = "KHR_lights_punctual";

impl Importer<'_> {
    pub(super) fn add_cameras_and_lights(&mut self) {
        for (json, name, node) in
            self.on_nodes(&self.json["cameras"], "camera", |node| &node["camera"])
        {
            match camera(json, name, node) {
                Some(camera) => self.model.cameras.push(camera),
                None => self.warn("a camera with no positive `yfov` or `ymag` is left out"),
            }
        }
        let lights = &self.json.extension(LIGHTS)["lights"];
        for (json, name, node) in
            self.on_nodes(lights, "light", |node| &node.extension(LIGHTS)["light"])
        {
            match light(json, name, node) {
                Some(light) => self.model.lights.push(light),
                None => self.warn("a light of no known type is left out"),
            }
        }
    }

    /// Finds the nodes that use an item of `list`. Returns each use, in the list's order, as the
    /// item, a name and the node's slot.
    fn on_nodes<'j>(
        &self,
        list: &'j Value,
        kind: &str,
        used_by: fn(&Value) -> &Value,
    ) -> Vec<(&'j Value, String, usize)> {
        let nodes = self.json["nodes"].items().iter().enumerate();
        let uses = nodes.filter_map(|(index, node)| {
            Some((used_by(node).index()?, node.name(), *self.node_slots.get(&index)?))
        });
        let mut uses: Vec<_> = uses.collect();
        uses.sort_by_key(|(item, ..)| *item);
        let named = |(item, node_name, slot): (usize, Option<&str>, usize)| {
            let name = list[item].name().or(node_name).map(|name| format!("{name:.200}"));
            (&list[item], name.unwrap_or_else(|| format!("{kind} {item}")), slot)
        };
        uses.into_iter().map(named).collect()
    }
}

fn camera(json: &Value, name: String, node: usize) -> Option<ModelCamera> {
    let orthographic = json["type"] == "orthographic";
    let lens = &json[if orthographic { "orthographic" } else { "perspective" }];
    let height =
        if orthographic { 2.0 * lens["ymag"].number()?.abs() } else { lens["yfov"].number()? };
    let (near, far) = (lens["znear"].number_or(0.01), lens["zfar"].number());
    (height > 0.0).then_some(ModelCamera { name, node, orthographic, height, near, far })
}

fn light(json: &Value, name: String, node: usize) -> Option<ModelLight> {
    let kind =
        json["type"].as_str().filter(|kind| ["directional", "point", "spot"].contains(kind))?;
    let spot = &json["spot"];
    let cone = [spot["innerConeAngle"].number_or(0.0), spot["outerConeAngle"].number_or(FRAC_PI_4)];
    Some(ModelLight {
        name,
        node,
        directional: kind == "directional",
        cone: (kind == "spot").then_some(cone),
        color: json["color"].color_or(1.0),
        intensity: json["intensity"].number_or(1.0),
        range: json["range"].number().filter(|range| *range > 0.0),
    })
}
