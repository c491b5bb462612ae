//! A pose: the transform of each of a model's nodes at one moment.

use std::sync::Arc;

use nalgebra_glm::{Mat4, Vec3};

use super::{Affine, Clip, Node, NodeTransform, Rig};
use crate::asset::Model;

/// A transform for each node of a model, and a weight for each morph target. Keep one for each
/// character: changing it allocates nothing.
#[derive(Clone)]
pub struct Pose {
    pub(super) rig: Arc<Rig>,
    transforms: Vec<NodeTransform>,
    pub(super) weights: Vec<f32>,
    /// For each node, the transform from its space to the model's.
    pub(super) matrices: Vec<Affine>,
    pub(super) is_at_rest: bool,
}

debug_as!(Pose, |pose| { nodes: pose.transforms.len() });

impl Pose {
    /// Makes the model's rest pose: the one that its file has before any clip plays.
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

    /// The animation clips of the pose's model.
    pub fn clips(&self) -> &[Clip] {
        &self.rig.clips
    }

    /// Finds a clip's index from its name or its number. The empty name finds the first clip.
    pub fn find_clip(&self, name: &str) -> Option<usize> {
        let name = if name.is_empty() { "0" } else { name };
        crate::asset::model::find(self.clips().iter().map(Clip::name), name)
    }

    /// Finds a node's index from its name or its number.
    pub fn find_node(&self, name: &str) -> Option<usize> {
        crate::asset::model::find(self.rig.nodes.iter().map(|node| node.name()), name)
    }

    /// Returns every node to the rest pose.
    pub fn reset(&mut self) {
        self.sample(None, 0.0);
        self.update_matrices();
        self.is_at_rest = true;
    }

    /// Sets the pose to a clip at a time in seconds. Nodes that the clip does not animate go to
    /// rest.
    pub fn set(&mut self, clip: usize, seconds: f32) {
        self.sample(Some(clip), seconds);
        self.update_matrices();
    }

    /// Blends this pose towards another of the same model. A weight of 0 changes nothing, and 1
    /// gives `other`.
    pub fn blend(&mut self, other: &Self, weight: f32) {
        for (transform, other) in self.transforms.iter_mut().zip(&other.transforms) {
            *transform = transform.blended(other, weight);
        }
        for (morph, other) in self.weights.iter_mut().zip(&other.weights) {
            *morph += (other - *morph) * weight;
        }
        self.update_matrices();
    }

    /// Lets `change` set one node's transform and the weights of its morph targets.
    pub fn edit(&mut self, node: usize, change: impl FnOnce(&mut NodeTransform, &mut [f32])) {
        if let Some(Node { weights, .. }) = self.rig.nodes.get(node) {
            change(&mut self.transforms[node], &mut self.weights[weights.clone()]);
            self.update_matrices();
        }
    }

    /// The transform from a node's space to the model's, or `None` if there is no such node.
    pub fn matrix(&self, node: usize) -> Option<Mat4> {
        self.matrices.get(node).map(Affine::matrix)
    }

    /// The skeleton as line segments in the model's space, from each joint's parent joint to the
    /// joint.
    pub fn bones(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let (nodes, origin) = (&self.rig.nodes, |at: usize| self.matrices[at].point(Vec3::zeros()));
        nodes.iter().enumerate().filter(|(_, node)| node.is_joint).map(move |(index, node)| {
            let parent = node.parent.filter(|&parent| nodes[parent].is_joint);
            [origin(parent.unwrap_or(index)), origin(index)]
        })
    }

    fn sample(&mut self, clip: Option<usize>, seconds: f32) {
        let Rig { nodes, weights, clips, .. } = &*self.rig;
        for (transform, node) in self.transforms.iter_mut().zip(nodes) {
            *transform = node.rest;
        }
        self.weights.copy_from_slice(weights);
        if let Some(clip) = clip.and_then(|clip| clips.get(clip)) {
            clip.apply(seconds, nodes, &mut self.transforms, &mut self.weights);
        }
    }

    /// Works out every node's matrix. Parents come before their children, so one pass is enough.
    fn update_matrices(&mut self) {
        self.is_at_rest = false;
        for (index, (node, transform)) in self.rig.nodes.iter().zip(&self.transforms).enumerate() {
            let local = match node.matrix {
                Some(matrix) if *transform == node.rest => matrix,
                _ => transform.affine(),
            };
            self.matrices[index] =
                node.parent.map_or(local, |parent| self.matrices[parent] * local);
        }
    }
}
