//! Reads a scene's node hierarchy, and makes a model part for each primitive on its nodes.

use gltf::scene::Transform;
use nalgebra_glm::{Mat4, Quat};
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::Importer;
use super::json::Json;
use crate::asset::animation::{Affine, Node, NodeTransform, Rigging};
use crate::asset::model::default_name;
use crate::asset::{ModelPart, Progress, Result};

impl Importer<'_> {
    /// Adds the scene with this number or, with `None`, the file's default scene.
    pub(super) fn add_scene(&mut self, number: Option<usize>, progress: &Progress) -> Result<()> {
        let (document, count) = (self.document, self.document.scenes().len());
        let scene = match number {
            Some(number) if number >= count => {
                return Err(self.invalid(format!("it has no scene {number}: there are {count}")));
            }
            Some(number) => document.scenes().nth(number),
            None => {
                let mut scenes = document.default_scene().into_iter().chain(document.scenes());
                let filled = scenes.find(|scene| scene.nodes().len() > 0);
                if let Some((empty, other)) = document.default_scene().zip(filled.as_ref())
                    && empty.index() != other.index()
                {
                    self.warn(format!(
                        "its default scene is empty, so scene {} is shown",
                        other.index()
                    ));
                }
                filled
            }
        };
        match scene {
            Some(scene) if scene.nodes().len() == 0 && document.meshes().len() > 0 => {
                Err(self.invalid(format!("its scene, number {}, is empty", scene.index())))
            }
            Some(scene) => self.add_trees(scene.nodes().collect(), progress),
            None => self.add_library(progress),
        }
    }

    /// Adds every mesh of a file that has no scene. glTF calls such a file a library.
    fn add_library(&mut self, progress: &Progress) -> Result<()> {
        self.warn("it has no scene with anything in it, so all of its meshes are shown");
        let nodes = || self.document.nodes();
        let children: FxHashSet<usize> =
            nodes().flat_map(|node| node.children()).map(|child| child.index()).collect();
        let roots = nodes().filter(|node| !children.contains(&node.index())).collect();
        self.add_trees(roots, progress)?;
        for mesh in self.document.meshes() {
            if !self.meshes.contains_key(&mesh.index()) {
                self.add_mesh(&mesh, None, Mat4::identity(), None)?;
            }
        }
        Ok(())
    }

    fn add_trees(&mut self, roots: Vec<gltf::Node>, progress: &Progress) -> Result<()> {
        let mut pending: Vec<_> =
            roots.into_iter().rev().map(|root| (root, None, Mat4::identity())).collect();
        while let Some((node, parent, parent_transform)) = pending.pop() {
            let (slot, json) = (self.add_node(&node, parent)?, &self.json["nodes"][node.index()]);
            progress.set(slot + 1, self.document.nodes().len());
            let transform = parent_transform * Mat4::from(node.transform().matrix());
            if let Some(mesh) = node.mesh() {
                let instances = self.instances(json);
                for instance in self.or_warn("instancing", instances).unwrap_or(vec![None]) {
                    // Until `add_skins`, this is the skin's index in the file.
                    let rigging = Rigging { node: slot, skin: json["skin"].index(), instance };
                    let transform =
                        instance.map_or(transform, |offset| transform * offset.matrix());
                    self.add_mesh(&mesh, node.name(), transform, Some(rigging))?;
                }
            }
            let children: Vec<_> =
                node.children().map(|child| (child, Some(slot), transform)).collect();
            pending.extend(children.into_iter().rev());
        }
        Ok(())
    }

    /// Adds a node to the rig, and returns its slot.
    fn add_node(&mut self, node: &gltf::Node, parent: Option<usize>) -> Result<usize> {
        let (index, slot) = (node.index(), self.rig.nodes.len());
        if self.node_slots.insert(index, slot).is_some() {
            return Err(
                self.invalid(format!("node {index} is reached twice: the nodes make a loop"))
            );
        }
        let first_weight = self.rig.weights.len();
        if let Some(mesh) = node.mesh() {
            let count = self.morph_target_count(mesh.index())?;
            self.reserve(count * size_of::<f32>())?;
            let node_weights = &self.json["nodes"][index]["weights"];
            let weights = if node_weights.is_array() {
                node_weights
            } else {
                &self.json["meshes"][mesh.index()]["weights"]
            };
            self.rig.weights.extend((0..count).map(|target| weights[target].number_or(0.0)));
        }

        let rest = NodeTransform::new(node.transform().decomposed());
        let matrix = match node.transform() {
            Transform::Matrix { matrix } => Some(Mat4::from(matrix).into()),
            Transform::Decomposed { .. } => None,
        };
        // A singular matrix decomposes into a rotation that is not finite.
        let has_rotation = rest.rotation.coords.sum().is_finite();
        self.rig.nodes.push(Node {
            name: node.name().unwrap_or_default().into(),
            parent,
            rest: if has_rotation {
                rest
            } else {
                NodeTransform { rotation: Quat::identity(), ..rest }
            },
            matrix,
            weights: first_weight..self.rig.weights.len(),
            is_joint: false,
        });
        Ok(slot)
    }

    /// The transform of each instance of a node's mesh, within the node. A node without instancing
    /// gives one `None`.
    fn instances(&mut self, node: &Value) -> Result<Vec<Option<Affine>>> {
        let attributes = &node.extension("EXT_mesh_gpu_instancing")["attributes"];
        let mut read = |name: &str| {
            attributes[name].index().map_or(Ok(Vec::new()), |index| self.read_all::<4>(index))
        };
        let (translations, rotations, scales) =
            (read("TRANSLATION")?, read("ROTATION")?, read("SCALE")?);
        let instance = |index: usize| {
            let [x, y, z, _] = translations.get(index).copied().unwrap_or_default();
            let rotation = rotations.get(index).copied().unwrap_or([0.0, 0.0, 0.0, 1.0]);
            let [width, height, depth, _] = scales.get(index).copied().unwrap_or([1.0; 4]);
            Some(NodeTransform::new(([x, y, z], rotation, [width, height, depth])).matrix().into())
        };
        Ok(match translations.len().max(rotations.len()).max(scales.len()) {
            0 => vec![None],
            count => (0..count).map(instance).collect(),
        })
    }

    fn add_mesh(
        &mut self,
        mesh: &gltf::Mesh,
        name: Option<&str>,
        transform: Mat4,
        rigging: Option<Rigging>,
    ) -> Result<()> {
        if !self.meshes.contains_key(&mesh.index()) {
            let mut parts = Vec::new();
            for primitive in mesh.primitives() {
                let json = &self.json["meshes"][mesh.index()]["primitives"][primitive.index()];
                parts.extend(self.part(&primitive, json)?);
            }
            self.meshes.insert(mesh.index(), parts);
        }

        let name = [name, mesh.name()].into_iter().flatten().find(|name| !name.is_empty());
        let name = name.map_or_else(|| default_name(self.path), String::from);
        let size =
            |part: &ModelPart| size_of_val(part) + name.len() + size_of_val(&part.variants[..]);
        self.reserve(2 * self.meshes[&mesh.index()].iter().map(size).sum::<usize>())?;
        for part in &self.meshes[&mesh.index()] {
            let radius = part.mesh.bounds().transformed(&transform).radius();
            if !radius.is_finite() || transform.iter().any(|number| !number.is_finite()) {
                return Err(self.invalid(format!("the transform of `{name}` is not finite")));
            }
            self.model.parts.push(ModelPart {
                name: name.clone(),
                transform,
                rigging,
                ..part.clone()
            });
        }
        Ok(())
    }
}
