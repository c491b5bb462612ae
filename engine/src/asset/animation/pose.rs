//! Where each node of a model is at one moment.

use std::sync::Arc;

use nalgebra_glm::{Mat4, Vec3};

use super::{Affine, Clip, NodeTransform, Rig};
use crate::asset::Model;

/// A transform for each node of a model, and a weight for each morph target. Keep one for each
/// character: changing it allocates nothing.
#[derive(Clone)]
pub struct Pose {
    pub(super) rig: Arc<Rig>,
    transforms: Vec<NodeTransform>,
    pub(super) weights: Vec<f32>,
    /// From each node's space to the model's.
    pub(super) matrices: Vec<Affine>,
    pub(super) is_at_rest: bool,
}

debug_as!(Pose, |it| { nodes: it.transforms.len() });

impl Pose {
    /// The model as its file has it, before any clip.
    pub fn new(model: &Model) -> Self {
        Self::of(model.rig.clone())
    }

    pub(in crate::asset) fn of(rig: Arc<Rig>) -> Self {
        let mut pose = Self {
            transforms: rig.nodes.iter().map(|node| node.rest).collect(),
            weights: rig.weights.clone(),
            matrices: vec![Affine::IDENTITY; rig.nodes.len()],
            is_at_rest: true,
            rig,
        };
        pose.reset();
        pose
    }

    /// Its model's clips.
    pub fn clips(&self) -> &[Clip] {
        &self.rig.clips
    }

    /// The place of a clip, from its name or its number. The empty name is the first.
    pub fn find_clip(&self, name: &str) -> Option<usize> {
        let name = if name.is_empty() { "0" } else { name };
        crate::asset::model::find(self.clips().iter().map(Clip::name), name)
    }

    /// The place of a node, from its name or its number.
    pub fn find_node(&self, name: &str) -> Option<usize> {
        crate::asset::model::find(self.rig.nodes.iter().map(|node| node.name()), name)
    }

    /// Puts every node back at rest.
    pub fn reset(&mut self) {
        self.sample(None, 0.0);
        self.update_matrices();
        self.is_at_rest = true;
    }

    /// Becomes one moment of a clip. What the clip does not move is at rest.
    pub fn set(&mut self, clip: usize, seconds: f32) {
        self.sample(Some(clip), seconds);
        self.update_matrices();
    }

    /// Moves towards another pose of the same model: a weight of 1 is all the way.
    pub fn blend(&mut self, other: &Self, weight: f32) {
        for (own, other) in self.transforms.iter_mut().zip(&other.transforms) {
            *own = own.blended(other, weight);
        }
        for (own, other) in self.weights.iter_mut().zip(&other.weights) {
            *own += (other - *own) * weight;
        }
        self.update_matrices();
    }

    /// Changes one node by hand: its transform, and the weights of its morph targets.
    pub fn edit(&mut self, node: usize, change: impl FnOnce(&mut NodeTransform, &mut [f32])) {
        if let Some(own) = self.rig.nodes.get(node) {
            change(&mut self.transforms[node], &mut self.weights[own.weights.clone()]);
            self.update_matrices();
        }
    }

    /// From a node's space to the model's.
    pub fn matrix(&self, node: usize) -> Option<Mat4> {
        self.matrices.get(node).map(Affine::matrix)
    }

    /// The skeleton: a line to each joint from the joint that it hangs on, in the model's space.
    pub fn bones(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let (nodes, origin) = (&self.rig.nodes, |at: usize| self.matrices[at].point(Vec3::zeros()));
        nodes.iter().enumerate().filter(|(_, node)| node.is_joint).map(move |(place, node)| {
            let parent = node.parent.filter(|&parent| nodes[parent].is_joint);
            [origin(parent.unwrap_or(place)), origin(place)]
        })
    }

    fn sample(&mut self, clip: Option<usize>, seconds: f32) {
        let Rig { nodes, weights, clips, .. } = &*self.rig;
        self.transforms.iter_mut().zip(nodes).for_each(|(own, node)| *own = node.rest);
        self.weights.copy_from_slice(weights);
        if let Some(clip) = clip.and_then(|clip| clips.get(clip)) {
            clip.apply(seconds, nodes, &mut self.transforms, &mut self.weights);
        }
    }

    /// Parents come first, so one walk does it.
    fn update_matrices(&mut self) {
        self.is_at_rest = false;
        for (place, (node, transform)) in self.rig.nodes.iter().zip(&self.transforms).enumerate() {
            let own = match node.matrix {
                Some(matrix) if *transform == node.rest => matrix,
                _ => transform.affine(),
            };
            self.matrices[place] = node.parent.map_or(own, |parent| self.matrices[parent] * own);
        }
    }
}
