//! Converts a glTF primitive to one of our meshes.

use gltf::mesh::Mode;
use gltf::{Primitive, Semantic};
use nalgebra_glm::{Mat4, Vec2, Vec3};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::Importer;
use super::accessor::AccessorKey;
use super::json::Json;
use crate::asset::mesh::unit;
use crate::asset::streams::Streams;
use crate::asset::{Handle, Material, Mesh, MeshVertex, ModelPart, Result};
use crate::spec;

const DRACO: &str = "KHR_draco_mesh_compression";
const SEMANTICS: [Semantic; 6] = [
    Semantic::Positions,
    Semantic::Normals,
    Semantic::TexCoords(0),
    Semantic::Tangents,
    Semantic::Colors(0),
    Semantic::TexCoords(1),
];

/// Everything that a primitive's mesh depends on. Primitives with equal keys share one mesh.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct GeometryKey {
    /// The accessors of the attributes, and then that of the indices.
    accessors: Vec<Option<AccessorKey>>,
    /// The JSON that names the joints, weights, morph targets and Draco data.
    rest: Vec<Value>,
    mode: u32,
    /// The set of texture coordinates to make tangents for.
    tangents: Option<usize>,
}

impl Importer<'_> {
    /// Converts a primitive to a model part, or to `None` if it has nothing to draw.
    pub(super) fn part(
        &mut self,
        primitive: &Primitive,
        json: &Value,
    ) -> Result<Option<ModelPart>> {
        if primitive.get(&Semantic::Positions).is_none() {
            self.warn("a primitive with no positions is left out");
            return Ok(None);
        }
        let (material, variants) = (self.use_material(&primitive.material()), self.variants(json));
        let mut all = [material].into_iter().chain(variants.iter().map(|(_, slot)| Some(*slot)));
        let tangents = all.find_map(|material| set_for_tangents(self.model.material(material)));
        let tangents = tangents.filter(|_| attribute(primitive, &Semantic::Tangents).is_none());

        let mut accessors = Vec::new();
        let attributes = SEMANTICS.iter().map(|semantic| attribute(primitive, semantic));
        for source in attributes.chain([primitive.indices()]) {
            accessors.push(source.map(|source| self.load_accessor(&source)).transpose()?);
        }
        let skin = ["JOINTS_0", "WEIGHTS_0", "JOINTS_1", "WEIGHTS_1"]
            .map(|name| &json["attributes"][name]);
        let rest =
            skin.into_iter().chain([&json["targets"], json.extension(DRACO)]).cloned().collect();
        let key = GeometryKey { accessors, rest, mode: primitive.mode().as_gl_enum(), tangents };
        let mesh = match self.geometry.get(&key) {
            Some(mesh) => mesh.clone(),
            None => {
                let mesh = self.mesh(primitive, json)?;
                self.unpacked.clear();
                if tangents.is_some() || mesh.lacks_normals() {
                    // Each corner may get a vertex of its own, in every morph target too.
                    let each = mesh.streams().morph_targets.len() * size_of::<[Vec3; 3]>();
                    self.reserve(each.saturating_mul(mesh.indices().len()))?;
                }
                let mesh = mesh.with_flat_normals_where_missing();
                let mesh = tangents.map(|set| mesh.with_tangents_of_set(set)).unwrap_or(mesh);
                self.reserve(size_of_val(mesh.vertices()) + size_of_val(mesh.elements()))?;
                let mesh = (!mesh.elements().is_empty()).then(|| Handle::new(mesh));
                self.geometry.entry(key).or_insert(mesh).clone()
            }
        };
        let (name, transform) = (String::new(), Mat4::identity());
        Ok(mesh.map(|mesh| ModelPart { name, mesh, material, transform, rigging: None, variants }))
    }

    /// Each variant that gives a primitive another material, with the slot of that material.
    fn variants(&mut self, primitive: &Value) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        for mapping in primitive.extension("KHR_materials_variants")["mappings"].items() {
            let material =
                mapping["material"].index().and_then(|index| self.document.materials().nth(index));
            if let Some(slot) = material.and_then(|material| self.use_material(&material)) {
                found.extend(
                    mapping["variants"]
                        .items()
                        .iter()
                        .filter_map(|variant| Some((variant.index()?, slot))),
                );
            }
        }
        found
    }

    fn mesh(&mut self, primitive: &Primitive, json: &Value) -> Result<Mesh> {
        let (joined_as, corners) = match json.extension(DRACO) {
            #[cfg(feature = "decoders")]
            draco @ Value::Object(_) => {
                (spec::Primitive::Triangles, self.unpack_draco(json, draco)?)
            }
            _ => self.corners(primitive)?,
        };
        // Primitives often share one long list of vertices, so take only those that this one uses.
        let (mut used, mut slots) = (Vec::new(), FxHashMap::default());
        let slot = |index: usize| {
            *slots.entry(index).or_insert_with(|| {
                used.push(index);
                used.len() as u32 - 1
            })
        };
        let indices = corners.into_iter().map(slot).collect();
        let (vertices, second_tex_coords) = self.vertices(primitive, &used)?;
        let mesh = Mesh::checked(vertices, indices).map_err(|cause| self.invalid(cause))?;

        let (influences, targets) = (self.influences(json, &used), self.morph_targets(json, &used));
        let [influences, more_influences] =
            self.or_warn("a mesh's skin", influences).unwrap_or_default();
        Ok(mesh.joined_as(joined_as).with_streams(Streams {
            second_tex_coords,
            influences,
            more_influences,
            morph_targets: self.or_warn("a mesh's morphing", targets).unwrap_or_default(),
            ..Streams::default()
        }))
    }

    /// Reads the vertices whose indices are in `used`, and their second texture coordinates if they
    /// have any.
    fn vertices(
        &self,
        primitive: &Primitive,
        used: &[usize],
    ) -> Result<(Vec<MeshVertex>, Vec<Vec2>)> {
        let open = |semantic| {
            attribute(primitive, semantic).map(|source| self.accessor(&source)).transpose()
        };
        let attributes = SEMANTICS.iter().map(open).collect::<Result<Vec<_>>>()?;
        let count = attributes.iter().flatten().map(|accessor| accessor.count).min().unwrap_or(0);
        if let Some(index) = used.iter().find(|&&index| index >= count) {
            return Err(self.invalid(format!("a mesh uses vertex {index}, but has only {count}")));
        }

        let read = |semantic: usize, index| {
            attributes[semantic].as_ref().map(|accessor| accessor.floats::<4>(index))
        };
        let finite = |semantic, index| {
            read(semantic, index).filter(|numbers| numbers.iter().all(|n| n.is_finite()))
        };
        let xyz = |[x, y, z, _]: [f32; 4]| Vec3::new(x, y, z);
        // glTF counts v from the top.
        let uv = |[u, v, ..]: [f32; 4]| Vec2::new(u, 1.0 - v);
        let vertex = |&index: &usize| MeshVertex {
            position: xyz(read(0, index).unwrap_or_default()),
            normal: read(1, index).map(xyz).and_then(unit).unwrap_or_default(),
            tex_coord: uv(finite(2, index).unwrap_or_default()),
            tangent: finite(3, index).unwrap_or_default(),
            color: finite(4, index).unwrap_or([1.0; 4]),
        };
        let second = used.iter().filter(|_| attributes[5].is_some());
        let second = second.map(|&index| uv(finite(5, index).unwrap_or_default()));
        Ok((used.iter().map(vertex).collect(), second.collect()))
    }

    /// A primitive's vertex indices as separate triangles, lines or points. Strips, fans and loops
    /// are expanded.
    fn corners(&self, primitive: &Primitive) -> Result<(spec::Primitive, Vec<usize>)> {
        use spec::Primitive::{Lines, Points, Triangles};
        let indices = primitive.indices().map(|source| self.accessor(&source)).transpose()?;
        let positions =
            primitive.get(&Semantic::Positions).map(|source| self.accessor(&source)).transpose()?;
        let count = indices.as_ref().or(positions.as_ref()).map_or(0, |accessor| accessor.count);
        let joined = 0..count.saturating_sub(2);
        let (kind, mut corners): (_, Vec<usize>) = match primitive.mode() {
            Mode::Triangles => (Triangles, (0..count - count % 3).collect()),
            // Every other triangle of a strip has the opposite winding.
            Mode::TriangleStrip => {
                (Triangles, joined.flat_map(|i| [i, i + 1 + i % 2, i + 2 - i % 2]).collect())
            }
            Mode::TriangleFan => (Triangles, joined.flat_map(|i| [i + 1, i + 2, 0]).collect()),
            Mode::Lines => (Lines, (0..count - count % 2).collect()),
            Mode::LineStrip => (Lines, (1..count).flat_map(|i| [i - 1, i]).collect()),
            Mode::LineLoop => (Lines, (0..count).flat_map(|i| [i, (i + 1) % count]).collect()),
            Mode::Points => (Points, (0..count).collect()),
        };
        if let Some(indices) = indices {
            for corner in &mut corners {
                *corner = indices.integer(*corner);
            }
        }
        Ok((kind, corners))
    }
}

/// A primitive's attribute. The specification ignores the tangents of a primitive with no normals,
/// since they were made for those.
fn attribute<'a>(primitive: &Primitive<'a>, semantic: &Semantic) -> Option<gltf::Accessor<'a>> {
    if *semantic == Semantic::Tangents {
        primitive.get(&Semantic::Normals)?;
    }
    primitive.get(semantic)
}

/// The set of texture coordinates for which a material needs tangents, or `None` if it needs none.
fn set_for_tangents(material: &Material) -> Option<usize> {
    let coat = material.layers.clearcoat.as_ref().and_then(|coat| coat.normal_map.as_ref());
    let of_map = material.normal_map.as_ref().or(coat).map(|map| map.tex_coord_set);
    of_map.or(material.layers.anisotropy.as_ref().map(|_| 0))
}
