//! What only some meshes have for each vertex: joints, morph targets and a second set of texture
//! coordinates. They are kept apart from `MeshVertex`, so that other meshes do not pay for them.

use nalgebra_glm::{Vec2, Vec3};

use super::{Bounds, MeshVertex};

crate::vertex! {
    /// The joints that one vertex follows.
    #[derive(Debug, PartialEq)]
    pub(crate) struct Influence {
        pub joints: [u16; 4] => "filbert_Joints",
        /// They add up to 1.
        pub weights: [f32; 4] => "filbert_Weights",
    }
}

impl Influence {
    /// Each joint that has some weight, with that.
    pub fn pulls(&self) -> impl Iterator<Item = (usize, f32)> {
        self.joints.map(usize::from).into_iter().zip(self.weights).filter(|it| it.1 > 0.0)
    }
}

/// Another shape of a mesh, such as a smile.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MorphTarget {
    /// What is added to each vertex's position, and to its normal.
    pub offsets: Vec<[Vec3; 2]>,
    /// Around the offsets of the positions.
    pub bounds: Bounds,
}

impl MorphTarget {
    pub fn new(offsets: Vec<[Vec3; 2]>) -> Self {
        Self { bounds: Bounds::around(offsets.iter().map(|[position, _]| *position)), offsets }
    }

    /// Has each normal turn with its triangle.
    pub fn make_flat_normals(&mut self, vertices: &[MeshVertex], indices: &[u32]) {
        for corners in indices.as_chunks::<3>().0.iter().map(|it| it.map(|index| index as usize)) {
            let moved = corners.map(|at| vertices[at].position + self.offsets[at][0]);
            let Some(normal) = super::mesh::face_normal(moved) else { continue };
            for at in corners {
                self.offsets[at][1] = normal - vertices[at].normal;
            }
        }
    }
}

/// Each list is empty, or as long as the vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Streams {
    pub second_tex_coords: Vec<Vec2>,
    pub influences: Vec<Influence>,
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

    /// How many joints a skin must have.
    pub fn joint_count(&self) -> usize {
        self.joint_boxes.last().map_or(0, |(joint, ..)| joint + 1)
    }

    pub(super) fn find_joint_boxes(&mut self, vertices: &[MeshVertex]) {
        let mut boxes = std::collections::BTreeMap::new();
        for (influence, vertex) in self.influences.iter().zip(vertices) {
            for (joint, _) in influence.pulls() {
                let bounds = boxes.entry(joint).or_insert(Bounds::EMPTY);
                *bounds = bounds.union(Bounds::around([vertex.position]));
            }
        }
        self.joint_boxes =
            boxes.into_iter().map(|(joint, it)| (joint, it.center(), it.half_size())).collect();
    }

    /// For new vertices, each of which is a copy of the one at its place in `origins`.
    pub(super) fn gathered(&self, origins: &[u32]) -> Self {
        fn gather<T: Copy>(list: &[T], origins: &[u32]) -> Vec<T> {
            origins.iter().map_while(|&origin| list.get(origin as usize).copied()).collect()
        }
        let targets = self.morph_targets.iter();
        Self {
            second_tex_coords: gather(&self.second_tex_coords, origins),
            influences: gather(&self.influences, origins),
            morph_targets: targets
                .map(|it| MorphTarget::new(gather(&it.offsets, origins)))
                .collect(),
            joint_boxes: self.joint_boxes.clone(),
        }
    }
}
