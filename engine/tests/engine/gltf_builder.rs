//! Small glTF files, put together in code.

use std::path::PathBuf;

use filbert::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

pub struct File {
    pub json: Value,
    pub bytes: Vec<u8>,
    pub folder: Folder,
}

pub fn push(list: &mut Value, item: Value) -> usize {
    let mut items = list.as_array().cloned().unwrap_or_default();
    items.push(item);
    *list = items.into();
    list.as_array().unwrap().len() - 1
}

impl File {
    /// A file whose node 0 shows a red rectangle, from (0, -1) to (2, 1).
    pub fn rectangle() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"name": "Skin", "mesh": 0}],
            "materials": [{
                "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]},
                "extensions": {"KHR_materials_unlit": {}},
            }],
        });
        let mut file = Self { json, bytes: Vec::new(), folder: Folder::new() };
        let corners =
            file.floats(&[[0.0, -1.0, 0.0], [2.0, -1.0, 0.0], [0.0, 1.0, 0.0], [2.0, 1.0, 0.0]]);
        file.json["meshes"] = json!([{"primitives": [{"attributes": {"POSITION": corners}, "mode": 5, "material": 0}]}]);
        file
    }

    /// The rectangle, skinned and morphed. Its right edge follows the joint `Hand`, which the clip
    /// `Reach` moves from x = 2 to x = 4 in two seconds. The clip `Grow` raises its top edge by 2
    /// with a morph target.
    pub fn arm() -> Self {
        let mut file = Self::rectangle();
        let joints = file.accessor(&[0, 0, 0, 0, 1, 0, 0, 0].repeat(2), 5121, 4, "VEC4");
        let weights = file.floats(&[[1.0, 0.0, 0.0, 0.0]; 4]);
        let rise = file.floats(&[[0.0; 3], [0.0; 3], [0.0, 2.0, 0.0], [0.0, 2.0, 0.0]]);
        let primitive = file.primitive();
        (primitive["attributes"]["JOINTS_0"], primitive["attributes"]["WEIGHTS_0"]) =
            (joints.into(), weights.into());
        primitive["targets"] = json!([{"POSITION": rise}]);

        let binds = [0.0, -2.0].map(|x| {
            <[f32; 16]>::try_from(glm::translation(&vec3(x, 0.0, 0.0)).as_slice()).unwrap()
        });
        file.json["skins"] =
            json!([{"joints": [1, 2], "inverseBindMatrices": file.floats(&binds)}]);
        file.json["scenes"][0]["nodes"] = json!([0, 1]);
        file.json["nodes"] = json!([
            {"name": "Skin", "mesh": 0, "skin": 0, "translation": [0, 50, 0]},
            {"name": "Shoulder", "children": [2]},
            {"name": "Hand", "translation": [2, 0, 0]},
        ]);
        file.clip("Reach", 2, "translation", "LINEAR", &[[2.0, 0.0, 0.0], [4.0, 0.0, 0.0]]);
        file.clip("Grow", 0, "weights", "LINEAR", &[[0.0], [1.0]]);
        file
    }

    /// Adds a clip that animates one property of one node, with keyframes at 0 and at 2 seconds.
    pub fn clip<const N: usize>(
        &mut self,
        name: &str,
        node: usize,
        path: &str,
        interpolation: &str,
        values: &[[f32; N]],
    ) {
        let (input, output) = (self.floats(&[[0.0], [2.0]]), self.floats(values));
        let clip = json!({
            "name": name,
            "samplers": [{"input": input, "output": output, "interpolation": interpolation}],
            "channels": [{"sampler": 0, "target": {"node": node, "path": path}}],
        });
        push(&mut self.json["animations"], clip);
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()});
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        push(&mut self.json["bufferViews"], view)
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, count: usize, kind: &str) -> usize {
        let accessor = json!({"bufferView": self.view(bytes), "componentType": component, "count": count, "type": kind});
        push(&mut self.json["accessors"], accessor)
    }

    pub fn floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        self.accessor(
            filbert::bytemuck::cast_slice(elements.as_flattened()),
            5126,
            elements.len(),
            &kind,
        )
    }

    /// Writes the buffer to `model.bin`, and returns the JSON that refers to it.
    pub fn text(&self) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.bytes.len(), "uri": "model.bin"}]);
        self.folder.write("model.bin", &self.bytes);
        json.to_string()
    }

    pub fn save(&self) -> PathBuf {
        self.folder.write("model.gltf", self.text())
    }

    pub fn load(&self) -> Model {
        let model = Model::load(self.save()).unwrap();
        assert_eq!(model.warnings, [""; 0]);
        model
    }
}
