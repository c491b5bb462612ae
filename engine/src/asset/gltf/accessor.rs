//! Reading a glTF accessor: packed, interleaved or sparse. Every range is checked first.

use gltf::accessor::DataType;
use gltf::accessor::sparse::IndexType;
use gltf::buffer::View;
use rustc_hash::FxHashMap;

use super::Importer;
use crate::asset::Result;

/// A typed array in a glTF buffer, such as a mesh's positions, whose range has been checked.
pub(super) struct Accessor<'a> {
    pub count: usize,
    data_type: DataType,
    normalized: bool,
    element_size: usize,
    /// The bytes of the elements, and their stride. With `None`, every element is zero.
    dense: Option<(&'a [u8], usize)>,
    /// The elements that replace those of `dense`, by their index.
    sparse: FxHashMap<usize, &'a [u8]>,
}

/// A key that is equal for two accessors which give the same numbers from the same bytes.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct AccessorKey {
    /// The address of the data, and its stride.
    dense: Option<(usize, usize)>,
    /// The count, the component type, the element size, and whether the numbers are normalized.
    shape: (usize, u32, usize, bool),
    /// The accessor's own index if it is sparse or filled by Draco, so that it equals no other.
    index: Option<usize>,
}

impl Importer<'_> {
    /// Makes the bytes of a buffer view available, decompressing them if need be.
    pub(super) fn load_view(&mut self, view: &View) -> Result<()> {
        #[cfg(feature = "decoders")]
        if self.unpack_view(view.index())? {
            return Ok(());
        }
        self.sources.load(&view.buffer())
    }

    /// Loads and opens an accessor by an index that the gltf crate has not checked.
    fn open(&mut self, index: usize) -> Result<Accessor<'_>> {
        let source = self.document.accessors().nth(index);
        let source = source.ok_or_else(|| self.invalid(format!("there is no accessor {index}")))?;
        self.load_accessor(&source)?;
        self.accessor(&source)
    }

    /// Reads all of an accessor's elements, and counts them against the memory budget.
    pub(super) fn read_all<const N: usize>(&mut self, index: usize) -> Result<Vec<[f32; N]>> {
        let count = self.open(index)?.count;
        self.reserve(count.saturating_mul(size_of::<[f32; N]>()))?;
        self.read_some(index, &Vec::from_iter(0..count))
    }

    /// Reads the elements at some indices. A number that is not finite is an error.
    pub(super) fn read_some<const N: usize>(
        &mut self,
        index: usize,
        indices: &[usize],
    ) -> Result<Vec<[f32; N]>> {
        let accessor = self.open(index)?;
        let read = |&element_index: &usize| {
            let element =
                (element_index < accessor.count).then(|| accessor.floats::<N>(element_index));
            element.filter(|numbers| numbers.iter().all(|number| number.is_finite()))
        };
        let elements = indices.iter().map(read).collect::<Option<_>>();
        elements.ok_or_else(|| {
            self.invalid(format!(
                "accessor {index} is too short, or holds a number that is not finite"
            ))
        })
    }

    /// Loads the buffers that an accessor reads, and returns its key.
    pub(super) fn load_accessor(&mut self, source: &gltf::Accessor) -> Result<AccessorKey> {
        if let Some(sparse) = source.sparse() {
            self.load_view(&sparse.indices().view())?;
            self.load_view(&sparse.values().view())?;
        }
        let mut dense = None;
        if let Some(view) = source.view() {
            self.load_view(&view)?;
            let bytes = self.sources.view(&view).and_then(|bytes| bytes.get(source.offset()..));
            dense =
                Some((bytes.map_or(0, |bytes| bytes.as_ptr().addr()), view.stride().unwrap_or(0)));
        }
        let shape =
            (source.count(), source.data_type().as_gl_enum(), source.size(), source.normalized());
        let index = (source.sparse().is_some() || dense.is_none()).then_some(source.index());
        Ok(AccessorKey { dense, shape, index })
    }

    /// Checks the ranges of an accessor whose buffers have been loaded, and opens it.
    pub(super) fn accessor(&self, source: &gltf::Accessor) -> Result<Accessor<'_>> {
        if let Some(floats) = self.unpacked.get(&source.index()) {
            let (bytes, size) =
                (bytemuck::cast_slice(floats), 4 * source.dimensions().multiplicity());
            return Ok(Accessor {
                count: bytes.len() / size,
                data_type: DataType::F32,
                normalized: false,
                element_size: size,
                dense: Some((bytes, size)),
                sparse: FxHashMap::default(),
            });
        }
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
            Some((self.sources.view(view)?.get(offset..)?.get(..length)?, stride))
        };

        let dense = source
            .view()
            .map(|view| elements(&view, source.offset(), count, element_size).ok_or_else(too_many));
        let unpacked = self.unpacked.values().map(Vec::len);
        if dense.is_none()
            && count > unpacked.sum::<usize>() + self.sources.bytes_loaded.max(1 << 16)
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
    /// The components of the element at `index`, which must be below `count`.
    fn components(&self, index: usize) -> impl Iterator<Item = f64> {
        let dense = self.dense.map_or(&[0; 64][..], |(bytes, stride)| &bytes[index * stride..]);
        let element = &self.sparse.get(&index).unwrap_or(&dense)[..self.element_size];
        element.chunks(self.data_type.size()).map(|bytes| {
            let (value, full) = decode(self.data_type, bytes);
            if self.normalized { (value / full).max(-1.0) } else { value }
        })
    }

    /// Reads an element as floats. Components that it lacks are 1, as the alpha of an RGB colour
    /// is.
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
