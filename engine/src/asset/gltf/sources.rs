//! Loads the buffers and images that a glTF file names. Each is read once, and only when something
//! needs it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::asset::model::MAX_BYTES;
use crate::asset::{AssetError, Finder, Result, files};

/// Where bytes come from. Two entries that name the same data have the same source.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Source {
    /// The binary chunk of a `.glb`.
    Chunk,
    File(PathBuf),
    /// The text of a `data:` URI.
    Inline(Rc<str>),
}

/// The data that has been loaded for one glTF file.
pub(super) struct Sources<'a> {
    model: &'a Path,
    chunk: Option<&'a [u8]>,
    finder: Finder,
    /// The slot in `loaded` of each source.
    slots: FxHashMap<Source, usize>,
    /// The slot in `loaded` of each of the document's buffers, by its index.
    buffers: FxHashMap<usize, usize>,
    loaded: Vec<Cow<'a, [u8]>>,
    pub bytes_loaded: usize,
    /// The decompressed bytes of each compressed buffer view, by its index.
    pub unpacked: FxHashMap<usize, Vec<u8>>,
}

impl<'a> Sources<'a> {
    pub fn new(model: &'a Path, chunk: Option<&'a [u8]>) -> Self {
        let (slots, buffers) = (FxHashMap::default(), FxHashMap::default());
        Self {
            model,
            chunk,
            finder: Finder::default(),
            slots,
            buffers,
            loaded: Vec::new(),
            bytes_loaded: 0,
            unpacked: FxHashMap::default(),
        }
    }

    /// Resolves a URI to inline data, or to a file near the model.
    pub fn locate(&mut self, uri: &str) -> Result<Source> {
        let failed = |cause: String| AssetError::invalid(self.model, cause);
        if data_url::DataUrl::process(uri).is_ok() {
            return Ok(Source::Inline(uri.into()));
        }
        if uri.contains("://") {
            return Err(failed(format!("`{uri}` is a URL, and those are never fetched")));
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        let path = self.finder.find_part(files::folder_of(self.model), &name).map_err(failed)?;
        Ok(Source::File(path.canonicalize().unwrap_or(path)))
    }

    pub fn read(&self, source: &Source) -> Result<Cow<'a, [u8]>> {
        let failed = |cause: &str| AssetError::invalid(self.model, cause);
        match source {
            Source::Chunk => {
                Ok(self.chunk.ok_or_else(|| failed("its binary chunk is missing"))?.into())
            }
            Source::File(path) => Ok(files::read(path, MAX_BYTES)?.into()),
            Source::Inline(uri) => {
                let data =
                    data_url::DataUrl::process(uri).ok().and_then(|data| data.decode_to_vec().ok());
                Ok(data.ok_or_else(|| failed("a data URI is damaged"))?.0.into())
            }
        }
    }

    /// Reads a buffer, unless it has been read already.
    pub fn load(&mut self, buffer: &gltf::Buffer) -> Result<()> {
        if self.buffers.contains_key(&buffer.index()) {
            return Ok(());
        }
        let source = match buffer.source() {
            gltf::buffer::Source::Bin => Source::Chunk,
            gltf::buffer::Source::Uri(uri) => self.locate(uri)?,
        };
        if !self.slots.contains_key(&source) {
            let bytes = self.read(&source)?;
            self.bytes_loaded += bytes.len();
            self.loaded.push(bytes);
            self.slots.insert(source.clone(), self.loaded.len() - 1);
        }
        self.buffers.insert(buffer.index(), self.slots[&source]);
        Ok(())
    }

    /// The bytes of a view that has been loaded, if its buffer has them.
    pub fn view(&self, view: &gltf::buffer::View) -> Option<&[u8]> {
        let unpacked = self.unpacked.get(&view.index()).map(Vec::as_slice);
        unpacked.or_else(|| self.bytes(view.buffer().index(), view.offset(), view.length()))
    }

    pub fn bytes(&self, buffer: usize, offset: usize, length: usize) -> Option<&[u8]> {
        self.loaded[*self.buffers.get(&buffer)?].get(offset..)?.get(..length)
    }
}
