//! Animation clips: their keyframes, and interpolation between those.

use nalgebra_glm::Vec4;

use super::node::{slerp, unit_quaternion};
use super::{Node, NodeTransform};

/// One of a model's animations, such as a walk: keyframes for some of its nodes.
#[derive(Debug)]
#[doc(alias = "animation")]
pub struct Clip {
    name: String,
    duration: f32,
    pub(super) channels: Vec<Channel>,
}

/// The keyframes of one property of one node.
#[derive(Debug)]
pub(in crate::asset) struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// The time of each keyframe in seconds. There is at least one, and they are in ascending
    /// order.
    pub times: Vec<f32>,
    /// A value for each keyframe. A cubic spline has three: the in-tangent, the value and the
    /// out-tangent.
    pub values: Vec<Vec4>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::asset) enum Property {
    Translation,
    Rotation,
    Scale,
    /// The weights of four morph targets, starting at this index.
    Weights(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::asset) enum Interpolation {
    Step,
    Linear,
    CubicSpline,
}

impl Clip {
    pub(in crate::asset) fn new(name: String, channels: Vec<Channel>) -> Self {
        let ends = channels.iter().filter_map(|channel| channel.times.last().copied());
        Self { name, duration: ends.fold(0.0, f32::max), channels }
    }

    /// The clip's name in its file. Unnamed clips are `animation 0`, `animation 1` and so on.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The clip's length in seconds, which is the time of its last keyframe.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// Writes the clip's values at `time` into the transforms and weights that it animates.
    pub(super) fn apply(
        &self,
        time: f32,
        nodes: &[Node],
        transforms: &mut [NodeTransform],
        weights: &mut [f32],
    ) {
        for channel in &self.channels {
            let (value, transform) = (channel.value_at(time), &mut transforms[channel.node]);
            match channel.property {
                Property::Translation => transform.translation = value.xyz(),
                Property::Rotation => transform.rotation = value.into(),
                Property::Scale => transform.scale = value.xyz(),
                Property::Weights(first) => {
                    let node_weights = &mut weights[nodes[channel.node].weights.clone()];
                    for (weight, new) in node_weights[first..].iter_mut().zip(&value) {
                        *weight = *new;
                    }
                }
            }
        }
    }
}

impl Channel {
    /// Interpolates the keyframes at `time`. Outside their range, the nearest keyframe's value
    /// holds.
    #[inline]
    fn value_at(&self, time: f32) -> Vec4 {
        let next = self.times.partition_point(|key| *key <= time);
        let (last, next) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let span = self.times[next] - self.times[last];
        let t = if span > 0.0 { (time - self.times[last]) / span } else { 0.0 };

        let (values, is_rotation) = (&self.values, self.property == Property::Rotation);
        let value = match self.interpolation {
            Interpolation::Step => values[last],
            Interpolation::Linear if is_rotation => return slerp(values[last], values[next], t),
            Interpolation::Linear => values[last] + (values[next] - values[last]) * t,
            // A cubic Hermite spline, as glTF defines it.
            Interpolation::CubicSpline => {
                let (from, out_tangent) = (values[3 * last + 1], values[3 * last + 2]);
                let (in_tangent, to) = (values[3 * next], values[3 * next + 1]);
                let tangent_terms =
                    (out_tangent * (1.0 - t) - in_tangent * t) * (span * t * (1.0 - t));
                from + (to - from) * (t * t * (3.0 - 2.0 * t)) + tangent_terms
            }
        };
        if is_rotation { unit_quaternion(value) } else { value }
    }
}
