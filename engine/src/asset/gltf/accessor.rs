//! Reading a glTF accessor: packed, interleaved or sparse. Every range is checked first.

use gltf::accessor::DataType;
use gltf::accessor::sparse::IndexType;
use gltf::buffer::View;
use rustc_hash::FxHashMap;

use super::Import;
use crate::asset::Result;

pub(super) struct Accessor<'a> {
    pub count: usize,
    data_type: DataType,
    normalized: bool,
    element_size: usize,
    /// `None` is all zeros.
    dense: Option<(&'a [u8], usize)>,
    /// The elements that replace those of `dense`.
    sparse: FxHashMap<usize, &'a [u8]>,
}

impl Import<'_> {
    pub(super) fn view(&self, view: &View) -> Option<&[u8]> {
        self.buffers[view.buffer().index()].get(view.offset()..)?.get(..view.length())
    }

    pub(super) fn accessor(&self, source: &gltf::Accessor) -> Result<Accessor<'_>> {
        let (count, element_size) = (source.count(), source.size());
        let too_many = || {
            self.invalid(format!(
                "accessor {} has {count} elements, which the file does not hold",
                source.index()
            ))
        };
        let elements = |view: &View, offset: usize, count: usize, size: usize| {
            let stride = view.stride().unwrap_or(size).max(size);
            let length = count.checked_sub(1)?.checked_mul(stride)?.checked_add(size)?;
            Some((self.view(view)?.get(offset..)?.get(..length)?, stride))
        };

        let dense = source
            .view()
            .map(|view| elements(&view, source.offset(), count, element_size).ok_or_else(too_many));
        if dense.is_none() && count > self.buffers.iter().map(Vec::len).sum::<usize>().max(1 << 16)
        {
            return Err(too_many());
        }
        let mut sparse = FxHashMap::default();
        if let Some(source) = source.sparse() {
            let (indices, values) = (source.indices(), source.values());
            let index_type = match indices.index_type() {
                IndexType::U8 => DataType::U8,
                IndexType::U16 => DataType::U16,
                IndexType::U32 => DataType::U32,
            };
            let indices =
                elements(&indices.view(), indices.offset(), source.count(), index_type.size());
            let values = elements(&values.view(), values.offset(), source.count(), element_size);
            let (indices, values) = indices.zip(values).ok_or_else(too_many)?;
            let indices =
                indices.0.chunks(indices.1).map(|bytes| decode(index_type, bytes).0 as usize);
            sparse.extend(indices.zip(values.0.chunks(values.1)));
        }
        let (data_type, normalized) = (source.data_type(), source.normalized());
        Ok(Accessor {
            count,
            data_type,
            normalized,
            element_size,
            dense: dense.transpose()?,
            sparse,
        })
    }
}

impl Accessor<'_> {
    /// The components of an element below `count`.
    fn components(&self, index: usize) -> impl Iterator<Item = f64> {
        let dense = self.dense.map_or(&[0; 64][..], |(bytes, stride)| &bytes[index * stride..]);
        let element = &self.sparse.get(&index).unwrap_or(&dense)[..self.element_size];
        element.chunks(self.data_type.size()).map(|bytes| {
            let (value, full) = decode(self.data_type, bytes);
            if self.normalized { (value / full).max(-1.0) } else { value }
        })
    }

    /// An element as floats. Components that it lacks are 1, as the alpha of an RGB colour is.
    pub fn floats<const N: usize>(&self, index: usize) -> [f32; N] {
        let mut components = self.components(index);
        std::array::from_fn(|_| components.next().unwrap_or(1.0) as f32)
    }

    pub fn integer(&self, index: usize) -> usize {
        self.components(index).next().unwrap_or(0.0) as usize
    }
}

/// The number at the start of `bytes`, and the value that stands for 1 if it is normalized.
fn decode(data_type: DataType, bytes: &[u8]) -> (f64, f64) {
    let word = || [bytes[0], bytes[1], bytes[2], bytes[3]];
    match data_type {
        DataType::I8 => (bytes[0].cast_signed().into(), 127.0),
        DataType::U8 => (bytes[0].into(), 255.0),
        DataType::I16 => (i16::from_le_bytes([bytes[0], bytes[1]]).into(), 32_767.0),
        DataType::U16 => (u16::from_le_bytes([bytes[0], bytes[1]]).into(), 65_535.0),
        DataType::U32 => (u32::from_le_bytes(word()).into(), 1.0),
        DataType::F32 => (f32::from_le_bytes(word()).into(), 1.0),
    }
}
