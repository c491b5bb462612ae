//! The triangles that an entity's mesh shows, for making and fitting colliders.

use nalgebra_glm::{Mat4, Vec3};

use super::assets::IndexedModel;
use crate::asset::{Bounds, Handle, Mesh};
use crate::scene::{EntityId, MeshComponent, Scene};

/// Names the triangles of a `MeshComponent`. Equal sources have the same triangles.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum MeshSource {
    /// A mesh, and its revision.
    Mesh(Handle<Mesh>, u64),
    /// A model, and the indices of the parts that are shown.
    Model(Handle<IndexedModel>, Vec<usize>),
}

impl MeshSource {
    /// The corners of each triangle in the entity's own space, in the rest pose.
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        match self {
            Self::Mesh(mesh, _) => {
                let triangles = mesh.current_triangles().into_iter();
                triangles.map(|corners| corners.map(|corner| corner.position)).collect()
            }
            Self::Model(indexed, parts) => {
                let mut triangles = Vec::new();
                for part in parts.iter().map(|index| &indexed.model.parts[*index]) {
                    let positions = indexed.rest.positions(part);
                    let (corners, _) = part.mesh.indices().as_chunks::<3>();
                    triangles.extend(
                        corners
                            .iter()
                            .map(|corners| corners.map(|index| positions[index as usize])),
                    );
                }
                triangles
            }
        }
    }
}

impl Scene {
    pub(crate) fn mesh_source(&mut self, entity: EntityId) -> Option<MeshSource> {
        let component = self.entities.get::<MeshComponent>(entity)?;
        // A collider must not be fitted to the stand-in for a model that is still loading.
        let was_in_background = std::mem::take(&mut self.assets.store.in_background);
        let model = self.assets.model(&component);
        self.assets.store.in_background = was_in_background;
        if let Some(model) = model {
            let parts = model.parts(&component)?.into();
            return Some(MeshSource::Model(model, parts));
        }
        let mesh = self.assets.plain_mesh(&component);
        let revision = mesh.revision();
        Some(MeshSource::Mesh(mesh, revision))
    }

    /// The box around the meshes of an entity and its descendants, in that entity's own space.
    pub(in crate::scene) fn local_mesh_bounds(&mut self, root: EntityId) -> Bounds {
        let (mut bounds, mut pending) = (Bounds::EMPTY, vec![(root, Mat4::identity())]);
        while let Some((entity, to_root)) = pending.pop() {
            let triangles = self.mesh_source(entity).map(|source| source.triangles());
            let corners = triangles.into_iter().flatten().flatten();
            bounds = bounds
                .union(Bounds::around(corners.map(|corner| (to_root * corner.push(1.0)).xyz())));
            for child in self.children(entity).filter(|child| *child != root) {
                let local = self.entities.local_matrix(child, crate::scene::entities::Moment::NOW);
                pending.push((child, to_root * local));
            }
        }
        bounds
    }
}
