//! The vertex attributes that only some meshes have: joints, morph targets and a second set of texture
//! coordinates. They are kept apart from `MeshVertex`, so that other meshes do not pay for them.

use nalgebra_glm::{Vec2, Vec3};

use super::{Bounds, MeshVertex};

crate::vertex! {
    /// Four of the joints that one vertex follows.
    #[derive(Debug, PartialEq)]
    pub(crate) struct Influence {
        pub joints: [u16; 4] => "a_Joints",
        /// A vertex's weights add up to 1.
        pub weights: [f32; 4] => "a_Weights",
    }
}

/// Another shape of a mesh, such as a smile.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MorphTarget {
    /// What is added to each vertex's position, its normal and its tangent.
    pub offsets: Vec<[Vec3; 3]>,
    /// The box around the position offsets.
    pub bounds: Bounds,
}

impl MorphTarget {
    pub fn new(offsets: Vec<[Vec3; 3]>) -> Self {
        Self { bounds: Bounds::around(offsets.iter().map(|[position, ..]| *position)), offsets }
    }

    /// Sets the normal offsets so that each normal stays perpendicular to its morphed triangle.
    pub fn make_flat_normals(&mut self, vertices: &[MeshVertex], indices: &[u32]) {
        for corners in
            indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|index| index as usize))
        {
            let moved = corners.map(|at| vertices[at].position + self.offsets[at][0]);
            let Some(normal) = super::mesh::face_normal(moved) else { continue };
            for at in corners {
                self.offsets[at][1] = normal - vertices[at].normal;
            }
        }
    }
}

/// A mesh's optional attributes. Each list is empty, or as long as the vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Streams {
    pub second_tex_coords: Vec<Vec2>,
    pub influences: Vec<Influence>,
    /// The fifth to the eighth joints, if any vertex has so many.
    pub more_influences: Vec<Influence>,
    pub morph_targets: Vec<MorphTarget>,
    /// For each joint in use, in order: its number, and the middle and the half size of the box
    /// around the vertices that follow it.
    pub joint_boxes: Vec<(usize, Vec3, Vec3)>,
}

impl Streams {
    pub fn is_empty(&self) -> bool {
        self.second_tex_coords.is_empty()
            && self.influences.is_empty()
            && self.morph_targets.is_empty()
    }

    /// Each joint that a vertex follows, with its weight.
    pub fn pulls(&self, vertex: usize) -> impl Iterator<Item = (usize, f32)> {
        let sets = self.influences.get(vertex).into_iter().chain(self.more_influences.get(vertex));
        let all = sets.flat_map(|set| set.joints.map(usize::from).into_iter().zip(set.weights));
        all.filter(|(_, weight)| *weight > 0.0)
    }

    /// How many joints a skin must have.
    pub fn joint_count(&self) -> usize {
        self.joint_boxes.last().map_or(0, |(joint, ..)| joint + 1)
    }

    pub(super) fn find_joint_boxes(&mut self, vertices: &[MeshVertex]) {
        let mut boxes = std::collections::BTreeMap::new();
        for (index, vertex) in vertices.iter().enumerate() {
            for (joint, _) in self.pulls(index) {
                let bounds = boxes.entry(joint).or_insert(Bounds::EMPTY);
                *bounds = bounds.union(Bounds::around([vertex.position]));
            }
        }
        self.joint_boxes = boxes
            .into_iter()
            .map(|(joint, bounds)| (joint, bounds.center(), bounds.half_size()))
            .collect();
    }

    /// The streams of a new mesh whose vertex `n` is a copy of vertex `origins[n]`.
    pub(super) fn gathered(&self, origins: &[u32]) -> Self {
        fn gather<T: Copy>(list: &[T], origins: &[u32]) -> Vec<T> {
            origins.iter().map_while(|&origin| list.get(origin as usize).copied()).collect()
        }
        let targets = self.morph_targets.iter();
        Self {
            second_tex_coords: gather(&self.second_tex_coords, origins),
            influences: gather(&self.influences, origins),
            more_influences: gather(&self.more_influences, origins),
            morph_targets: targets
                .map(|target| MorphTarget::new(gather(&target.offsets, origins)))
                .collect(),
            joint_boxes: self.joint_boxes.clone(),
        }
    }
}
