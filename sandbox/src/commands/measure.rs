//! The size of a model as it is drawn, for `sandbox info`.

use std::collections::HashMap;

use filbert::asset::animation::Pose;
use filbert::glm::{self, DVec3};
use filbert::prelude::*;

use crate::messages::warn_of;

/// How many corners of repeated meshes are worth placing one by one.
const MAX_REPEATED_CORNERS: usize = 10_000_000;

pub struct Measures {
    /// How many differ.
    pub positions: usize,
    pub bounds: Bounds,
    pub area: f64,
}

pub fn measure(model: &Model, pose: &Pose) -> Measures {
    let meshes: HashMap<_, _> =
        model.parts.iter().map(|part| (&raw const *part.mesh, &*part.mesh)).collect();
    let stored: usize = meshes.values().map(|mesh| mesh.elements().len()).sum();
    let drawn: usize = model.parts.iter().map(|part| part.mesh.elements().len()).sum();
    if drawn - stored <= MAX_REPEATED_CORNERS {
        return one_by_one(model, pose);
    }

    warn_of(["its meshes repeat so often that each is measured once: copies that touch count \
              their positions twice, and a turned copy's bounds are those of its box"]);
    let summaries: HashMap<_, _> =
        meshes.into_iter().map(|(address, mesh)| (address, Summary::of(mesh))).collect();
    let (mut positions, mut area, mut bounds) = (0, 0.0, Bounds::EMPTY);
    for part in &model.parts {
        let summary = &summaries[&&raw const *part.mesh];
        positions += summary.positions;
        area += summary.area_under(&pose.rigid_transform(part).unwrap_or(part.transform));
        bounds = bounds.union(pose.bounds(part));
    }
    Measures { positions, bounds, area }
}

fn one_by_one(model: &Model, pose: &Pose) -> Measures {
    let (mut all, mut area) = (Vec::new(), 0.0);
    for part in &model.parts {
        let first = all.len();
        all.extend(pose.positions(part));
        for triangle in part.mesh.indices().as_chunks::<3>().0 {
            area += area_vector(triangle.map(|index| all[first + index as usize])).norm();
        }
    }
    let bounds = Bounds::around(all.iter().copied());
    Measures { positions: count_distinct(all), bounds, area }
}

/// What the copies of a mesh have in common.
struct Summary {
    positions: usize,
    /// Its triangles, gathered by the way that they face. Each vector is as long as their area.
    facets: Vec<DVec3>,
}

impl Summary {
    fn of(mesh: &Mesh) -> Self {
        let mut by_direction = HashMap::<[i8; 3], (DVec3, f64)>::new();
        for triangle in mesh.triangles() {
            let facet = area_vector(triangle.map(|corner| corner.position));
            // Front and back are stretched alike.
            let facet = facet * facet[facet.iamax()].signum();
            let direction = (facet.normalize() * 4.0).map(|part| part.round() as i8);
            let (sum, area) = by_direction.entry(direction.into()).or_default();
            (*sum, *area) = (*sum + facet, *area + facet.norm());
        }
        let facet = |(sum, area): (DVec3, f64)| Some(sum.try_normalize(0.0)? * area);
        Self {
            positions: count_distinct(
                mesh.vertices().iter().map(|vertex| vertex.position).collect(),
            ),
            facets: by_direction.into_values().filter_map(facet).collect(),
        }
    }

    /// Exact unless the transform stretches some axes more than others.
    fn area_under(&self, transform: &Mat4) -> f64 {
        let [x, y, z] = [0, 1, 2].map(|axis| transform.column(axis).xyz().cast::<f64>());
        let cofactors = glm::DMat3::from_columns(&[y.cross(&z), z.cross(&x), x.cross(&y)]);
        self.facets.iter().map(|facet| (cofactors * facet).norm()).sum()
    }
}

fn area_vector(corners: [Vec3; 3]) -> DVec3 {
    let [a, b, c] = corners.map(|corner| corner.cast::<f64>());
    (b - a).cross(&(c - a)) / 2.0
}

fn count_distinct(positions: Vec<Vec3>) -> usize {
    // Adding zero turns -0 into 0.
    let bits = |number: f32| u128::from((number + 0.0).to_bits());
    let mut keys: Vec<u128> =
        positions.into_iter().map(|at| bits(at.x) << 64 | bits(at.y) << 32 | bits(at.z)).collect();
    keys.sort_unstable();
    keys.dedup();
    keys.len()
}
