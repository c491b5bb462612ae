//! Skins and morph targets: what bends a mesh.

use nalgebra_glm::{Mat4, Vec3};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::Import;
use super::json::Json;
use crate::asset::Result;
use crate::asset::animation::{Affine, Node, Rigging, Skin};
use crate::asset::streams::{Influence, MorphTarget};

/// A vertex names a joint in 16 bits.
const MAX_JOINTS: usize = 65_536;
const MAX_MORPH_TARGETS: usize = 4096;

impl Import<'_> {
    pub(super) fn morph_target_count(&self, mesh: usize) -> Result<usize> {
        // All of a mesh's primitives have as many.
        let count = self.json["meshes"][mesh]["primitives"][0]["targets"].items().len();
        if count > MAX_MORPH_TARGETS {
            let limit = format!("the limit is {MAX_MORPH_TARGETS}");
            return Err(self.invalid(format!("mesh {mesh} has {count} morph targets, but {limit}")));
        }
        Ok(count)
    }

    /// For the vertices at these indices of a primitive.
    pub(super) fn morph_targets(
        &mut self,
        primitive: &Value,
        used: &[usize],
    ) -> Result<Vec<MorphTarget>> {
        let sources = primitive["targets"].items();
        self.reserve((size_of::<[Vec3; 3]>() * used.len()).saturating_mul(sources.len()))?;
        let mut targets = Vec::new();
        for target in sources {
            let mut names = target.as_object().into_iter().flat_map(|names| names.keys());
            if names.any(|name| name.starts_with("TEXCOORD") || name.starts_with("COLOR")) {
                self.warn(
                    "morph targets move positions, normals and tangents, not colours or textures",
                );
            }
            let mut offsets = vec![[Vec3::zeros(); 3]; used.len()];
            for (place, name) in ["POSITION", "NORMAL", "TANGENT"].into_iter().enumerate() {
                let Some(index) = target[name].index() else { continue };
                for (offset, read) in offsets.iter_mut().zip(self.read_some::<3>(index, used)?) {
                    offset[place] = read.into();
                }
            }
            targets.push(MorphTarget::new(offsets));
        }
        Ok(targets)
    }

    /// The four strongest joints of each of these vertices, and then the next four. A list that no
    /// vertex needs is empty.
    pub(super) fn influences(
        &mut self,
        primitive: &Value,
        used: &[usize],
    ) -> Result<[Vec<Influence>; 2]> {
        let accessor =
            |name: &str, set: u32| primitive["attributes"][format!("{name}_{set}")].index();
        let mut sets = Vec::new();
        for (joints, weights) in
            (0..4).map_while(|set| accessor("JOINTS", set).zip(accessor("WEIGHTS", set)))
        {
            sets.push((self.read_some::<4>(joints, used)?, self.read_some::<4>(weights, used)?));
        }
        let (mut influences, mut pulls, mut most) = ([Vec::new(), Vec::new()], Vec::new(), 0);
        for vertex in (0..used.len()).filter(|_| !sets.is_empty()) {
            pulls.clear();
            let all = sets
                .iter()
                .flat_map(|(joints, weights)| joints[vertex].into_iter().zip(weights[vertex]));
            pulls.extend(all.filter(|(_, weight)| *weight > 0.0));
            pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
            most = most.max(pulls.len());
            pulls.truncate(8);

            let total: f32 = pulls.iter().map(|(_, weight)| weight).sum();
            let mut sets = [Influence { joints: [0; 4], weights: [0.0; 4] }; 2];
            sets[0].weights[0] = 1.0;
            for (place, (joint, weight)) in pulls.iter().enumerate().filter(|_| total.is_normal()) {
                let set = &mut sets[place / 4];
                (set.joints[place % 4], set.weights[place % 4]) = (*joint as u16, weight / total);
            }
            influences[0].push(sets[0]);
            influences[1].push(sets[1]);
        }
        match most {
            ..=4 => influences[1] = Vec::new(),
            5..=8 => {}
            _ => self.warn("some vertices follow more than eight joints: the strongest are kept"),
        }
        Ok(influences)
    }

    /// Reads the skins that the parts use.
    pub(super) fn add_skins(&mut self) -> Result<()> {
        let mut places = FxHashMap::<usize, Option<usize>>::default();
        for part in 0..self.model.parts.len() {
            let Some(rigging @ Rigging { skin: Some(index), .. }) = self.model.parts[part].rigging
            else {
                continue;
            };
            let mut skin = match places.get(&index) {
                Some(place) => *place,
                None => *places.entry(index).or_insert(self.add_skin(index)?),
            };
            let needed = self.model.parts[part].mesh.streams().joint_count();
            if skin.take_if(|place| needed > self.rig.skins[*place].joints.len()).is_some() {
                self.warn(format!(
                    "a mesh uses joint {}, which skin {index} lacks; the skin is left out",
                    needed - 1
                ));
            }
            self.model.parts[part].rigging = Some(Rigging { skin, ..rigging });
        }
        Ok(())
    }

    /// Returns its place, unless it is damaged.
    fn add_skin(&mut self, index: usize) -> Result<Option<usize>> {
        let json = &self.json["skins"][index];
        let count = json["joints"].items().len();
        if count > MAX_JOINTS {
            return Err(self.invalid(format!(
                "skin {index} has {count} joints, but the limit is {MAX_JOINTS}"
            )));
        }
        let skin = self.skin(json);
        let Some(skin) = self.or_leave_out(&format!("skin {index}"), skin) else { return Ok(None) };
        self.rig.skins.push(skin);
        Ok(Some(self.rig.skins.len() - 1))
    }

    fn skin(&mut self, json: &Value) -> Result<Skin> {
        let nodes = json["joints"].items();
        let inverse_binds = match json["inverseBindMatrices"].index() {
            Some(accessor) => {
                let matrices = self.read_some::<16>(accessor, &Vec::from_iter(0..nodes.len()))?;
                matrices.iter().map(|numbers| Mat4::from_column_slice(numbers).into()).collect()
            }
            None => vec![Affine::IDENTITY; nodes.len()],
        };
        let mut joints = Vec::new();
        for (node, inverse_bind) in nodes.iter().zip(inverse_binds) {
            let place = self.place_of_joint(node)?;
            self.rig.nodes[place].is_joint = true;
            joints.push((place, inverse_bind));
        }
        Ok(Skin { joints })
    }

    /// The specification wants every joint in the scene. One that is not stays at the origin, as it
    /// does in three.js.
    fn place_of_joint(&mut self, joint: &Value) -> Result<usize> {
        let index = joint.index().filter(|index| *index < self.document.nodes().len());
        let index = index.ok_or_else(|| self.invalid("a joint names no node"))?;
        if let Some(place) = self.node_places.get(&index) {
            return Ok(*place);
        }
        self.rig.nodes.push(Node::default());
        Ok(self.rig.nodes.len() - 1)
    }
}
