//! Decodes buffer views that are compressed with meshoptimizer.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use optimesh::indexcodec::{decode_index_buffer, decode_index_sequence};
use optimesh::vertexcodec::decode_vertex_buffer;
use optimesh::vertexfilter as filters;
use serde_json::Value;

use super::Importer;
use super::json::Json;
use crate::asset::Result;

impl Importer<'_> {
    /// Decompresses a buffer view into `sources` if it is compressed, and returns whether it is.
    pub(super) fn unpack_view(&mut self, view: usize) -> Result<bool> {
        let names = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
        let found = names.map(|name| self.json["bufferViews"][view].extension(name));
        let Some(json) = found.into_iter().find(|json| json.is_object()) else { return Ok(false) };
        if self.sources.unpacked.contains_key(&view) {
            return Ok(true);
        }
        let number = |key: &str| json[key].index().unwrap_or(0);
        let (count, stride) = (number("count"), number("byteStride"));
        let buffer = self.document.buffers().nth(number("buffer"));
        if let Some(buffer) = &buffer {
            self.sources.load(buffer)?;
        }
        self.reserve(count.saturating_mul(stride))?;

        let packed =
            self.sources.bytes(number("buffer"), number("byteOffset"), number("byteLength"));
        let bytes = packed.and_then(|packed| decode(json, packed, count, stride));
        let damaged = || self.invalid(format!("the meshopt data of buffer view {view} is damaged"));
        let bytes = bytes.ok_or_else(damaged)?;
        self.sources.unpacked.insert(view, bytes);
        Ok(true)
    }
}

fn decode(json: &Value, packed: &[u8], count: usize, stride: usize) -> Option<Vec<u8>> {
    let mode = json["mode"].as_str()?;
    if mode != "ATTRIBUTES" {
        let mut indices = vec![0_u32; Some(count).filter(|_| stride == 2 || stride == 4)?];
        match mode {
            "TRIANGLES" if count.is_multiple_of(3) => {
                decode_index_buffer(&mut indices, packed).ok()?
            }
            "INDICES" => decode_index_sequence(&mut indices, packed).ok()?,
            _ => return None,
        }
        return Some(
            indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect(),
        );
    }

    if !stride.is_multiple_of(4) || !(4..=256).contains(&stride) {
        return None;
    }
    // The buffer is of 32-bit words, so that it is aligned for the filters.
    let mut words = vec![0_u32; count * stride / 4];
    decode_vertex_buffer(cast_slice_mut(&mut words), count, stride, packed).ok()?;
    match (json["filter"].as_str().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => filter(&mut words, filters::decode_filter_oct8),
        ("OCTAHEDRAL", 8) => filter(&mut words, filters::decode_filter_oct16),
        ("QUATERNION", 8) => filter(&mut words, filters::decode_filter_quat),
        ("EXPONENTIAL", _) => filter(&mut words, filters::decode_filter_exp),
        ("COLOR", 4) => filter(&mut words, filters::decode_filter_color8),
        ("COLOR", 8) => filter(&mut words, filters::decode_filter_color16),
        _ => return None,
    }
    Some(cast_slice(&words).to_vec())
}

fn filter<T: Pod>(words: &mut [u32], undo: fn(&mut [T])) {
    undo(cast_slice_mut(words));
}
