//! Converts glTF's animations to our clips.

use nalgebra_glm::Vec4;
use serde_json::Value;

use super::Importer;
use super::json::{self, Json};
use crate::asset::Result;
use crate::asset::animation::{Channel, Clip, Interpolation, Property};

impl Importer<'_> {
    pub(super) fn add_clips(&mut self) {
        let animations = &self.json["animations"];
        for (animation, name) in animations.items().iter().zip(json::names(animations, "animation"))
        {
            let (mut channels, what) = (Vec::new(), format!("a channel of `{name:.80}`"));
            for channel in animation["channels"].items() {
                let sampler =
                    &animation["samplers"][channel["sampler"].index().unwrap_or(usize::MAX)];
                let read = self.channels(&channel["target"], sampler);
                channels.extend(self.or_warn(&what, read).into_iter().flatten());
            }
            self.rig.clips.push(Clip::new(name, channels));
        }
    }

    /// Converts one glTF channel. Morph weights give one of our channels for every four targets,
    /// and a node outside the loaded scene gives none.
    fn channels(&mut self, target: &Value, sampler: &Value) -> Result<Vec<Channel>> {
        let Some(&node) = target["node"].index().and_then(|node| self.node_slots.get(&node)) else {
            return Ok(Vec::new());
        };
        let property = match target["path"].as_str() {
            Some("translation") => Property::Translation,
            Some("rotation") => Property::Rotation,
            Some("scale") => Property::Scale,
            Some("weights") => Property::Weights(0),
            _ => return Err(self.invalid("a channel's `path` is not one that glTF has")),
        };
        let (interpolation, values_per_key) = match sampler["interpolation"].as_str() {
            None | Some("LINEAR") => (Interpolation::Linear, 1),
            Some("STEP") => (Interpolation::Step, 1),
            Some("CUBICSPLINE") => (Interpolation::CubicSpline, 3),
            Some(other) => {
                return Err(self.invalid(format!("`{other:.40}` is not an interpolation")));
            }
        };
        let Some((input, output)) = sampler["input"].index().zip(sampler["output"].index()) else {
            return Err(self.invalid("a channel names no sampler with an input and an output"));
        };
        let times = self.read_all::<1>(input)?.into_flattened();
        if times.is_empty() || !times.is_sorted() {
            return Err(self.invalid(format!(
                "the keyframe times in accessor {input} are missing or not in ascending order"
            )));
        }

        let (count, targets) = (times.len() * values_per_key, self.rig.nodes[node].weights.len());
        let lists: Vec<(Property, Vec<Vec4>)> = match property {
            Property::Weights(_) if targets == 0 => Vec::new(),
            Property::Weights(_) => {
                let all = self.read_all::<1>(output)?.into_flattened();
                let four_from = |first: usize| {
                    let four =
                        |key: &[f32]| Vec4::from_fn(|at, _| *key.get(first + at).unwrap_or(&0.0));
                    (Property::Weights(first), all.chunks_exact(targets).map(four).collect())
                };
                (0..targets).step_by(4).map(four_from).collect()
            }
            _ => {
                vec![(property, self.read_all::<4>(output)?.into_iter().map(Vec4::from).collect())]
            }
        };
        if lists.iter().any(|(_, values)| values.len() < count) {
            return Err(self.invalid(format!("accessor {output} has too few values for its keys")));
        }
        let channel = |(property, values)| Channel {
            node,
            property,
            interpolation,
            times: times.clone(),
            values,
        };
        Ok(lists.into_iter().map(channel).collect())
    }
}
