//! The shapes that an entity's components describe, and rapier's shapes that are made from them.

use nalgebra_glm::Vec3;
use rapier3d::prelude::{SharedShape, Vector};
use rustc_hash::FxHashMap;

use super::hull::{Hull, directions};
use super::space::Space;
use super::{to_rapier, triangles};
use crate::runtime::collision::are_in_range;
use crate::scene::*;

/// The smallest half size of a shape. Below it, the mass rounds to 0.
const MIN_HALF_SIZE: f32 = 1e-5;
const BAD_SIZE: &str = "its size is zero or less, not finite, or over a million";

/// A shape in its entity's own space.
#[derive(Clone, PartialEq)]
pub(super) enum Geometry {
    Box(Vec3),
    /// A sphere is a capsule whose height is 0.
    Capsule {
        radius: f32,
        height: f32,
    },
    /// A capsule that stands on its origin, and that no scale makes oval.
    Character {
        radius: f32,
        height: f32,
    },
    Points(Vec<Vec3>),
    Hull(MeshSource),
    Triangles(MeshSource),
    /// A collider that needs a mesh, and has none.
    NoMesh,
}

/// One collider, as its component describes it.
#[derive(Clone, PartialEq)]
pub(super) struct Part {
    pub geometry: Geometry,
    pub offset: Vec3,
    pub material: ColliderMaterial,
}

/// Lists an entity's colliders.
pub(super) fn parts_of(scene: &mut Scene, entity: EntityId) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut add = |geometry, offset, material| parts.push(Part { geometry, offset, material });
    if let Some(character) = scene.get::<CharacterControllerComponent>(entity) {
        let CharacterControllerComponent { radius, height, offset, .. } = *character;
        add(Geometry::Character { radius, height }, offset, ColliderMaterial::default());
    }
    if let Some(cuboid) = scene.get::<BoxColliderComponent>(entity) {
        add(Geometry::Box(cuboid.half_size), cuboid.offset, cuboid.material);
    }
    if let Some(sphere) = scene.get::<SphereColliderComponent>(entity) {
        add(
            Geometry::Capsule { radius: sphere.radius, height: 0.0 },
            sphere.offset,
            sphere.material,
        );
    }
    if let Some(capsule) = scene.get::<CapsuleColliderComponent>(entity) {
        let CapsuleColliderComponent { radius, height, offset, material } = *capsule;
        add(Geometry::Capsule { radius, height }, offset, material);
    }
    if let Some(convex) =
        scene.get::<ConvexColliderComponent>(entity).filter(|convex| !convex.points.is_empty())
    {
        add(Geometry::Points(convex.points.clone()), Vec3::zeros(), convex.material);
    }

    let Some(holder) = scene.mesh_collider_holder(entity) else { return parts };
    let convex = scene
        .get::<ConvexColliderComponent>(holder)
        .filter(|convex| convex.points.is_empty())
        .map(|convex| convex.material);
    let triangles = scene.get::<MeshColliderComponent>(holder).map(|mesh| mesh.material);
    let body = scene.lineage(entity).find_map(|above| scene.read::<RigidbodyComponent>(above).ok());
    let is_dynamic = body.is_some_and(|body| body.body_type == BodyType::Dynamic);
    let source = scene.mesh_source(entity);
    for (material, is_convex) in [(convex, true), (triangles, is_dynamic)] {
        let Some(material) = material else { continue };
        match source.clone() {
            Some(source) if is_convex || material.sensor => {
                add(Geometry::Hull(source), Vec3::zeros(), material)
            }
            Some(source) => add(Geometry::Triangles(source), Vec3::zeros(), material),
            None if scene.children(entity).next().is_none() => {
                add(Geometry::NoMesh, Vec3::zeros(), material)
            }
            None => {}
        }
    }
    parts
}

/// The radius and the height of a character's capsule in the world.
pub(super) fn character_size(radius: f32, height: f32, space: &Space) -> (f32, f32) {
    let [x, y, z] = [0, 1, 2].map(|axis| space.stretch.col(axis).length());
    let radius = radius * x.max(z);
    (radius, (height * y).max(2.0 * radius))
}

/// The shapes that have been made from meshes. A level has thousands of pieces, but few models.
#[derive(Default)]
pub(super) struct ShapeCache {
    /// Each shape, by its mesh, its stretch, and whether it is a hull.
    made: FxHashMap<(MeshSource, [u32; 9], bool), SharedShape>,
    /// How many shapes the last sweep has left.
    kept: usize,
}

impl ShapeCache {
    /// Makes a shape, stretched as its entity is, or says why there is none.
    pub fn shape(
        &mut self,
        geometry: &Geometry,
        space: &Space,
    ) -> Result<SharedShape, &'static str> {
        let has_size = |size: f32| size >= MIN_HALF_SIZE && are_in_range(&[size]);
        match *geometry {
            Geometry::Box(half_size) => {
                let half_size = to_rapier(half_size);
                let Some(scale) = space.scale() else {
                    let corners = [-1.0, 1.0].map(|x| {
                        [-1.0, 1.0].map(|y| [-1.0, 1.0].map(|z| Vector::new(x, y, z) * half_size))
                    });
                    return hull(corners.into_iter().flatten().flatten(), space);
                };
                let [x, y, z] = (half_size * scale).to_array();
                [x, y, z]
                    .into_iter()
                    .all(has_size)
                    .then(|| SharedShape::cuboid(x, y, z))
                    .ok_or(BAD_SIZE)
            }
            Geometry::Capsule { radius, height } => {
                if !has_size(radius * space.stretch.determinant().abs().cbrt())
                    || !are_in_range(&[height])
                {
                    return Err(BAD_SIZE);
                }
                let half_length = (height / 2.0 - radius).max(0.0);
                match space.even_scale() {
                    Some(scale) if half_length == 0.0 => Ok(SharedShape::ball(radius * scale)),
                    Some(scale) => Ok(SharedShape::capsule_y(half_length * scale, radius * scale)),
                    None => {
                        let end =
                            |way: Vector| way * radius + Vector::Y * half_length.copysign(way.y);
                        hull(directions().map(end), space)
                    }
                }
            }
            Geometry::Character { radius, height } => {
                let is_valid = height >= 0.0;
                let (radius, height) = character_size(radius, height, space);
                let capsule = || {
                    SharedShape::capsule(Vector::Y * radius, Vector::Y * (height - radius), radius)
                };
                (is_valid && has_size(radius) && has_size(height)).then(capsule).ok_or(BAD_SIZE)
            }
            Geometry::Points(ref points) => hull(points.iter().copied().map(to_rapier), space),
            Geometry::Hull(ref source) => self.of_mesh(source, space, true),
            Geometry::Triangles(ref source) => self.of_mesh(source, space, false),
            Geometry::NoMesh => Err("its entity has no MeshComponent"),
        }
    }

    fn of_mesh(
        &mut self,
        source: &MeshSource,
        space: &Space,
        is_hull: bool,
    ) -> Result<SharedShape, &'static str> {
        let key = (source.clone(), space.stretch.to_cols_array().map(f32::to_bits), is_hull);
        if let Some(shape) = self.made.get(&key) {
            return Ok(shape.clone());
        }
        let corners = source.triangles().into_iter().flatten().map(to_rapier);
        let shape = if is_hull { hull(corners, space) } else { triangle_mesh(corners, space) }?;
        self.made.insert(key, shape.clone());
        Ok(shape)
    }

    /// Drops the shapes that no collider uses, whenever their number may have doubled.
    pub fn sweep(&mut self) {
        if self.made.len() > 2 * self.kept {
            self.made.retain(|_, shape| std::sync::Arc::strong_count(&shape.0) > 1);
            self.kept = self.made.len();
        }
    }
}

fn stretched(
    points: impl Iterator<Item = Vector>,
    space: &Space,
) -> Result<Vec<Vector>, &'static str> {
    let points: Vec<_> = points.map(|point| space.stretch * point).collect();
    match points.iter().all(|point| are_in_range(&point.to_array())) {
        true if points.is_empty() => Err("its mesh has no triangles"),
        true => Ok(points),
        false => Err(BAD_SIZE),
    }
}

fn triangle_mesh(
    corners: impl Iterator<Item = Vector>,
    space: &Space,
) -> Result<SharedShape, &'static str> {
    triangles::mesh(&stretched(corners, space)?).ok_or(BAD_SIZE)
}

pub(super) fn hull(
    points: impl Iterator<Item = Vector>,
    space: &Space,
) -> Result<SharedShape, &'static str> {
    Hull::around(stretched(points, space)?).ok_or("its points lie on one line")
}
