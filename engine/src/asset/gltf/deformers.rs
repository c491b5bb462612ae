//! Reads skins and morph targets, the two ways in which glTF deforms a mesh.

use nalgebra_glm::{Mat4, Vec3};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::Importer;
use super::json::Json;
use crate::asset::Result;
use crate::asset::animation::{Affine, Node, Rigging, Skin};
use crate::asset::streams::{Influence, MorphTarget};

/// A vertex names a joint in 16 bits.
const MAX_JOINTS: usize = 65_536;
const MAX_MORPH_TARGETS: usize = 4096;

impl Importer<'_> {
    pub(super) fn morph_target_count(&self, mesh: usize) -> Result<usize> {
        // All of a mesh's primitives have the same number of targets.
        let count = self.json["meshes"][mesh]["primitives"][0]["targets"].items().len();
        if count > MAX_MORPH_TARGETS {
            let limit = format!("the limit is {MAX_MORPH_TARGETS}");
            return Err(self.invalid(format!("mesh {mesh} has {count} morph targets, but {limit}")));
        }
        Ok(count)
    }

    /// Reads a primitive's morph targets, for the vertices whose indices are in `used`.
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
            for (slot, name) in ["POSITION", "NORMAL", "TANGENT"].into_iter().enumerate() {
                let Some(index) = target[name].index() else { continue };
                for (offset, read) in offsets.iter_mut().zip(self.read_some::<3>(index, used)?) {
                    offset[slot] = read.into();
                }
            }
            targets.push(MorphTarget::new(offsets));
        }
        Ok(targets)
    }

    /// Reads the joints and weights of the vertices in `used`. The first list has each vertex's
    /// four strongest joints, and the second has the next four. A list that no vertex needs is
    /// empty.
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
        let (mut influences, mut weighted_joints, mut max_joints) =
            ([Vec::new(), Vec::new()], Vec::new(), 0);
        for vertex in (0..used.len()).filter(|_| !sets.is_empty()) {
            weighted_joints.clear();
            let all = sets
                .iter()
                .flat_map(|(joints, weights)| joints[vertex].into_iter().zip(weights[vertex]));
            weighted_joints.extend(all.filter(|(_, weight)| *weight > 0.0));
            weighted_joints.sort_by(|a, b| b.1.total_cmp(&a.1));
            max_joints = max_joints.max(weighted_joints.len());
            weighted_joints.truncate(8);

            let total: f32 = weighted_joints.iter().map(|(_, weight)| weight).sum();
            let mut sets = [Influence { joints: [0; 4], weights: [0.0; 4] }; 2];
            sets[0].weights[0] = 1.0;
            for (slot, (joint, weight)) in
                weighted_joints.iter().enumerate().filter(|_| total.is_normal())
            {
                let set = &mut sets[slot / 4];
                (set.joints[slot % 4], set.weights[slot % 4]) = (*joint as u16, weight / total);
            }
            influences[0].push(sets[0]);
            influences[1].push(sets[1]);
        }
        match max_joints {
            ..=4 => influences[1] = Vec::new(),
            5..=8 => {}
            _ => self.warn("some vertices follow more than eight joints: the strongest are kept"),
        }
        Ok(influences)
    }

    /// Reads the skins that the parts use.
    pub(super) fn add_skins(&mut self) -> Result<()> {
        let mut slots = FxHashMap::<usize, Option<usize>>::default();
        for part in 0..self.model.parts.len() {
            let Some(rigging @ Rigging { skin: Some(index), .. }) = self.model.parts[part].rigging
            else {
                continue;
            };
            let mut skin = match slots.get(&index) {
                Some(slot) => *slot,
                None => *slots.entry(index).or_insert(self.add_skin(index)?),
            };
            let needed = self.model.parts[part].mesh.streams().joint_count();
            if skin.take_if(|slot| needed > self.rig.skins[*slot].joints.len()).is_some() {
                self.warn(format!(
                    "a mesh uses joint {}, which skin {index} lacks; the skin is left out",
                    needed - 1
                ));
            }
            self.model.parts[part].rigging = Some(Rigging { skin, ..rigging });
        }
        Ok(())
    }

    /// Reads a skin, and returns its slot in the rig. A damaged skin is a warning, and gives
    /// `None`.
    fn add_skin(&mut self, index: usize) -> Result<Option<usize>> {
        let json = &self.json["skins"][index];
        let count = json["joints"].items().len();
        if count > MAX_JOINTS {
            return Err(self.invalid(format!(
                "skin {index} has {count} joints, but the limit is {MAX_JOINTS}"
            )));
        }
        let skin = self.skin(json);
        let Some(skin) = self.or_warn(&format!("skin {index}"), skin) else { return Ok(None) };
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
            let slot = self.joint_slot(node)?;
            self.rig.nodes[slot].is_joint = true;
            joints.push((slot, inverse_bind));
        }
        Ok(Skin { joints })
    }

    /// The slot of a joint's node. The specification requires every joint to be in the scene. One
    /// that is not stays at the origin, as it does in three.js.
    fn joint_slot(&mut self, joint: &Value) -> Result<usize> {
        let index = joint.index().filter(|index| *index < self.document.nodes().len());
        let index = index.ok_or_else(|| self.invalid("a joint names no node"))?;
        if let Some(slot) = self.node_slots.get(&index) {
            return Ok(*slot);
        }
        self.rig.nodes.push(Node::default());
        Ok(self.rig.nodes.len() - 1)
    }
}
