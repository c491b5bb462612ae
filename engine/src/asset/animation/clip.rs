//! Keyframes, and the values between them.

use nalgebra_glm::Vec4;

use super::node::{slerp, unit_quaternion};
use super::{Node, NodeTransform};

/// One of a model's animations.
#[derive(Debug)]
#[doc(alias = "animation")]
pub struct Clip {
    name: String,
    duration: f32,
    pub(super) channels: Vec<Channel>,
}

/// The keys of one property of one node.
#[derive(Debug)]
pub(in crate::asset) struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// At least one, and rising.
    pub times: Vec<f32>,
    /// A value for each key, or for a cubic spline its tangent in, its value and its tangent out.
    pub values: Vec<Vec4>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::asset) enum Property {
    Translation,
    Rotation,
    Scale,
    /// Those of four morph targets, from this one on.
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

    /// What its file calls it, or else `animation 0` and so on.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time of its last key, in seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// Overwrites what it moves.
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
                    let own = &mut weights[nodes[channel.node].weights.clone()];
                    own[first..].iter_mut().zip(&value).for_each(|(own, new)| *own = *new);
                }
            }
        }
    }
}

impl Channel {
    /// Before its first key and after its last, it holds that key's value.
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
            // The Hermite curve.
            Interpolation::CubicSpline => {
                let (from, leaving) = (values[3 * last + 1], values[3 * last + 2]);
                let (arriving, to) = (values[3 * next], values[3 * next + 1]);
                let bend = (leaving * (1.0 - t) - arriving * t) * (span * t * (1.0 - t));
                from + (to - from) * (t * t * (3.0 - 2.0 * t)) + bend
            }
        };
        if is_rotation { unit_quaternion(value) } else { value }
    }
}
