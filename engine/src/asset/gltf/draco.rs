//! Primitives that Draco has compressed.

use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use serde_json::Value;

use super::Import;
use super::json::Json;
use crate::asset::{MeshVertex, Result};

impl Import<'_> {
    /// Fills `unpacked` with a primitive's attributes, and returns three indices for each triangle.
    pub(super) fn unpack_draco(&mut self, primitive: &Value, draco: &Value) -> Result<Vec<usize>> {
        let view = draco["bufferView"].index().and_then(|view| self.document.views().nth(view));
        view.iter().try_for_each(|view| self.load_view(view))?;
        let bytes = view.and_then(|view| self.sources.view(&view));
        let bytes =
            bytes.ok_or_else(|| self.invalid("a primitive's Draco data is not in the file"))?;

        let most = (self.room() / size_of::<MeshVertex>()) as u64;
        let limits = DecodeLimits::default().with_max_points(most).with_max_faces(most);
        let limits = limits.with_max_decoded_bytes(self.room() as u64);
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
            let full = match attribute.data_type() {
                _ if !accessor.normalized() => None,
                DataType::Int8 => Some(127.0),
                DataType::Uint8 => Some(255.0),
                DataType::Int16 => Some(32_767.0),
                DataType::Uint16 => Some(65_535.0),
                _ => None,
            };
            let mut values = attribute.read_f32s(mesh.num_points(), components);
            if let Some(full) = full {
                values.iter_mut().for_each(|value| *value = (*value / full).max(-1.0));
            }
            self.unpacked.insert(accessor.index(), values);
        }
        Ok(mesh.faces().as_flattened().iter().map(|point| point.0 as usize).collect())
    }
}
