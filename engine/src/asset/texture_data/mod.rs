//! A texture as the GPU stores it, with all its mip levels and layers: what KTX2 and DDS files hold.

#[cfg(feature = "decoders")]
mod basis;
#[cfg(feature = "decoders")]
mod blocks;
#[cfg(feature = "decoders")]
mod container;
#[cfg(feature = "decoders")]
mod dds;
#[cfg(feature = "decoders")]
mod ktx2;
mod panorama;
mod texels;

use std::path::Path;
use std::sync::Arc;

use super::image::MAX_BYTES;
use super::{AssetError, Result, files};
use crate::spec::{Sampler, TextureFormat, TextureShape, TextureSpecification};

const KTX2_SIGNATURE: &[u8] = b"\xabKTX 20\xbb";
const KTX1_SIGNATURE: &[u8] = b"\xabKTX 11\xbb";
const DDS_SIGNATURE: &[u8] = b"DDS ";

/// The texels or compressed blocks of a whole texture, for
/// [`Texture::from_data`](crate::Texture::from_data). A clone shares them.
#[derive(Clone)]
pub struct TextureData {
    /// The size, shape and format. Its `levels` is always set.
    specification: TextureSpecification,
    /// The bytes of each mip level. There may be more levels, and more layers in each, than the
    /// specification uses.
    levels: Vec<Arc<Vec<u8>>>,
    /// The Basis Universal file that the data came from, which can be transcoded to other formats.
    #[cfg(feature = "decoders")]
    basis: Option<Arc<[u8]>>,
}

debug_as!(TextureData, |data| { specification: data.specification });

impl TextureData {
    /// Makes texture data from the bytes of each mip level, largest first, with a level's layers
    /// one after another. The specification's `flip_rows` says whether the first row is the top
    /// one.
    pub fn new(specification: TextureSpecification, levels: Vec<Vec<u8>>) -> Result<Self> {
        let mut specification = specification.levels(levels.len() as u32);
        if let Some(format) = specification.compressed {
            specification.format = format.decoded();
        }
        // GL starts a cube's faces at the top, whatever `flip_rows` says.
        specification.flip_rows |= specification.shape == TextureShape::Cube;
        check_shape(&specification)?;
        for (level, bytes) in (0..).zip(&levels) {
            let (given, expected) = (bytes.len() as u64, level_bytes(&specification, level));
            if given != expected {
                let cause = format!("mip level {level} has {given} bytes, but takes {expected}");
                return Err(invalid(&specification, cause));
            }
        }
        Ok(Self {
            specification,
            levels: levels.into_iter().map(Arc::new).collect(),
            #[cfg(feature = "decoders")]
            basis: None,
        })
    }

    /// Loads a KTX2 or DDS file. This needs the `decoders` feature.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse(&files::read(path.as_ref(), MAX_BYTES)?, path.as_ref())
    }

    /// Whether bytes start as a KTX or DDS file does.
    pub(super) fn is_signature(bytes: &[u8]) -> bool {
        [KTX2_SIGNATURE, KTX1_SIGNATURE, DDS_SIGNATURE]
            .iter()
            .any(|signature| bytes.starts_with(signature))
    }

    pub(super) fn parse(bytes: &[u8], path: &Path) -> Result<Self> {
        let cause = match bytes {
            #[cfg(feature = "decoders")]
            _ if bytes.starts_with(KTX2_SIGNATURE) => return ktx2::parse(bytes, path),
            #[cfg(feature = "decoders")]
            _ if bytes.starts_with(DDS_SIGNATURE) => return dds::parse(bytes, path),
            _ if bytes.starts_with(KTX1_SIGNATURE) => "it is KTX 1: convert it with `ktx2ktx2`",
            _ if Self::is_signature(bytes) => "KTX2 and DDS need Filbert's `decoders` feature",
            _ => "it is not a KTX2 or DDS file",
        };
        Err(AssetError::invalid(path, cause))
    }

    /// The texture's size, shape, format and number of mip levels.
    pub fn specification(&self) -> &TextureSpecification {
        &self.specification
    }

    /// Sets the sampler of a texture made from this data. Without mipmaps, only the first level is
    /// kept.
    #[must_use]
    pub fn sampler(mut self, sampler: Sampler) -> Self {
        let levels = if sampler.mipmaps { self.specification.level_count() } else { 1 };
        self.specification.sampler = sampler;
        Self { specification: self.specification.levels(levels), ..self }
    }

    /// The bytes of one layer of one mip level, or `None` if there is no such level or layer.
    pub fn bytes(&self, level: u32, layer: u32) -> Option<&[u8]> {
        let [.., layers] = self.specification.level_size(level);
        (level < self.specification.level_count() && layer < layers).then(|| {
            let size = (level_bytes(&self.specification, level) / u64::from(layers)) as usize;
            &self.levels[level as usize][size * layer as usize..][..size]
        })
    }

    /// The size of all levels and layers, which is about what the texture takes on the GPU.
    pub fn size_in_bytes(&self) -> u64 {
        total_bytes(&self.specification)
    }

    /// Whether [`Texture::from_data`](crate::Texture::from_data) puts the picture's top row at v =
    /// 0, so that a shader must sample it at 1 - v. Most compressed files are like this, since
    /// blocks cannot be flipped.
    pub fn is_top_down(&self) -> bool {
        let TextureSpecification { compressed, flip_rows, shape, .. } = self.specification;
        compressed.is_some() && flip_rows && !shape.has_faces()
    }

    /// Returns the data as uncompressed texels, decoding it on the CPU if it is compressed.
    pub fn decoded(&self) -> Result<Self> {
        self.check_decodable()?;
        #[cfg(feature = "decoders")]
        if let Some(format) = self.specification.compressed {
            return self.basis_texels().map_or_else(|| blocks::decode(self, format), Ok);
        }
        Ok(self.clone())
    }

    pub(super) fn check_decodable(&self) -> Result<()> {
        let Some(format) = self.specification.compressed else { return Ok(()) };
        #[cfg(feature = "decoders")]
        if blocks::has_decoder(format) {
            let plain = TextureSpecification { compressed: None, ..self.specification.clone() };
            return check_size(&plain);
        }
        let cause = format!("this build has no decoder for {}", format.name());
        Err(invalid(&self.specification, cause))
    }

    /// Keeps only the first layer, as a flat texture or an array of one.
    pub(crate) fn first_layer(mut self, shape: TextureShape) -> Self {
        // A volume's smaller mip levels blend its layers together, so they are dropped.
        if let TextureShape::Volume(_) = self.specification.shape {
            self.specification = self.specification.levels(1);
        }
        Self { specification: self.specification.shape(shape), ..self }
    }

    /// Drops the mip levels that are larger than `longest_side`. Returns `None` if that would leave
    /// none.
    pub(crate) fn fitted_to(&self, longest_side: u32) -> Option<Self> {
        let count = self.specification.level_count();
        let size_of = |level| self.specification.level_size(level);
        let fits = |&level: &u32| size_of(level)[..2].iter().all(|&side| side <= longest_side);
        let first = (0..count).find(fits)?;
        let mut specification = self.specification.clone().levels(count - first);
        let [width, height, layers] = size_of(first);
        (specification.width, specification.height) = (width, height);
        if let TextureShape::Volume(depth) = &mut specification.shape {
            *depth = layers;
        }
        let mut fitted = Self { specification, ..self.clone() };
        fitted.levels.drain(..first as usize);
        Some(fitted)
    }

    /// Switches to the sRGB or the linear version of the format, if it has both. The bytes do not
    /// change.
    pub(super) fn with_srgb(mut self, srgb: bool) -> Self {
        let specification = &mut self.specification;
        if let Some(counterpart) =
            specification.compressed.and_then(|format| format.with_srgb(srgb))
        {
            (specification.compressed, specification.format) =
                (Some(counterpart), counterpart.decoded());
        } else if let TextureFormat::Rgba8 | TextureFormat::Srgb8Alpha8 = specification.format {
            specification.format =
                if srgb { TextureFormat::Srgb8Alpha8 } else { TextureFormat::Rgba8 };
        }
        self
    }
}

fn invalid(specification: &TextureSpecification, cause: impl ToString) -> AssetError {
    AssetError::invalid(Path::new(&specification.label), cause)
}

/// The size in bytes of one mip level, with all its layers.
fn level_bytes(specification: &TextureSpecification, level: u32) -> u64 {
    let [width, height, layers] = specification.level_size(level);
    let texels = u64::from(width) * u64::from(height);
    let layer = match specification.compressed {
        Some(format) => format.bytes_for([width, height]),
        None => texels.saturating_mul(specification.format.bytes_per_pixel() as u64),
    };
    layer.saturating_mul(layers.into())
}

fn total_bytes(specification: &TextureSpecification) -> u64 {
    let levels = (0..specification.level_count()).map(|level| level_bytes(specification, level));
    levels.fold(0, u64::saturating_add)
}

fn check_shape(specification: &TextureSpecification) -> Result<()> {
    let TextureSpecification { width, height, shape, .. } = *specification;
    let (levels, max_levels) = (specification.level_count(), specification.max_levels());
    let cause = if width == 0 || height == 0 || shape.layers() == 0 {
        format!("it is empty: {width}x{height}, with {} layers", shape.layers())
    } else if !(1..=max_levels).contains(&levels) {
        format!("it has {levels} mip levels, but {width}x{height} has 1 to {max_levels}")
    } else if shape == TextureShape::Cube && width != height {
        format!("it is a cube, but its faces are {width}x{height}")
    } else {
        return check_size(specification);
    };
    Err(invalid(specification, cause))
}

fn check_size(specification: &TextureSpecification) -> Result<()> {
    let TextureSpecification { width, height, shape, .. } = *specification;
    if total_bytes(specification) <= MAX_BYTES {
        return Ok(());
    }
    let size = format!("{width}x{height}x{}", shape.layers());
    Err(invalid(specification, format!("it is {size}, which is past the limit of 1 GiB")))
}
