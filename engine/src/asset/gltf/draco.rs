//! Decodes primitives that are compressed with Draco.

use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use serde_json::Value;

use super::Importer;
use super::json::Json;
use crate::asset::{MeshVertex, Result};

impl Importer<'_> {
    /// Fills `unpacked` with a primitive's attributes, and returns three indices for each triangle.
    pub(super) fn unpack_draco(&mut self, primitive: &Value, draco: &Value) -> Result<Vec<usize>> {
        let view = draco["bufferView"].index().and_then(|view| self.document.views().nth(view));
        if let Some(view) = &view {
            self.load_view(view)?;
        }
        let bytes = view.and_then(|view| self.sources.view(&view));
        let bytes =
            bytes.ok_or_else(|| self.invalid("a primitive's Draco data is not in the file"))?;

        let max_vertices = (self.remaining_budget() / size_of::<MeshVertex>()) as u64;
        let limits =
            DecodeLimits::default().with_max_points(max_vertices).with_max_faces(max_vertices);
        let limits = limits.with_max_decoded_bytes(self.remaining_budget() as u64);
        let mut mesh = Mesh::new();
        MeshDecoder::new()
            .decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh)
            .map_err(|cause| self.invalid(format!("its Draco data cannot be read: {cause}")))?;

        for (name, id) in draco["attributes"].as_object().into_iter().flatten() {
            let index = primitive["attributes"][name].index();
            let Some(accessor) = index.and_then(|index| self.document.accessors().nth(index))
            else {
                continue;
            };
            let attribute = id.index().and_then(|id| mesh.attribute_by_unique_id(id as u32));
            let attribute = attribute
                .ok_or_else(|| self.invalid(format!("its Draco data has no {name:.40}")))?;
            let components = accessor.dimensions().multiplicity();
            self.reserve(mesh.num_points().saturating_mul(components * size_of::<f32>()))?;
            let max_value = match attribute.data_type() {
                _ if !accessor.normalized() => None,
                DataType::Int8 => Some(127.0),
                DataType::Uint8 => Some(255.0),
                DataType::Int16 => Some(32_767.0),
                DataType::Uint16 => Some(65_535.0),
                _ => None,
            };
            let mut values = attribute.read_f32s(mesh.num_points(), components);
            if let Some(max_value) = max_value {
                for value in &mut values {
                    *value = (*value / max_value).max(-1.0);
                }
            }
            self.unpacked.insert(accessor.index(), values);
        }
        Ok(mesh.faces().as_flattened().iter().map(|point| point.0 as usize).collect())
    }
}
