//! Converts glTF's textures and samplers to our texture maps.

use gltf::texture::{MagFilter, MinFilter, WrappingMode};
use nalgebra_glm::{self as glm, Mat3};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::Importer;
use super::json::Json;
use super::sources::Source;
use crate::asset::{Handle, Image, Result, TextureMap};
use crate::spec::{Filter, Sampler, Wrap};

/// A cache of decoded images. Each is decoded once, however many entries name it and however many
/// ways it is sampled.
#[derive(Default)]
pub(super) struct Images {
    /// The slot in `decoded` of each of the document's images, or `None` for one that failed to
    /// load.
    slots: FxHashMap<usize, Option<usize>>,
    by_origin: FxHashMap<Origin, Option<usize>>,
    decoded: Vec<Image>,
    shared: FxHashMap<(usize, Sampler, ColorSpace), Handle<Image>>,
}

/// Where an image's bytes are. Entries with the same origin share one decoded image.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Origin {
    Uri(Source),
    /// The address at which it starts in a buffer.
    Buffer(usize),
}

/// Whether a map holds sRGB colours, or linear data such as roughness.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ColorSpace {
    Srgb,
    Linear,
}

impl Importer<'_> {
    /// Reads a map of sRGB colours. `info` is the JSON under a key such as `baseColorTexture`.
    pub(super) fn color_map(&mut self, info: &Value) -> Option<TextureMap> {
        self.texture_map(info, ColorSpace::Srgb, 0)
    }

    /// Reads a map of linear data, whose value is in `channel`.
    pub(super) fn data_map(&mut self, info: &Value, channel: usize) -> Option<TextureMap> {
        self.texture_map(info, ColorSpace::Linear, channel)
    }

    fn texture_map(
        &mut self,
        info: &Value,
        color_space: ColorSpace,
        channel: usize,
    ) -> Option<TextureMap> {
        let index = info["index"].index()?;
        let Some(texture) = self.document.textures().nth(index) else {
            self.warn(format!("a material uses texture {index}, which is not there"));
            return None;
        };
        let transform = info.extension("KHR_texture_transform");
        let tex_coord_set = transform["texCoord"].index().or(info["texCoord"].index()).unwrap_or(0);
        if tex_coord_set > 1 {
            self.warn("a texture that uses a third set of coordinates is left out");
            return None;
        }
        let (slot, sampler) = (self.image_of(index)?, sampler(&texture.sampler()));
        let image = self.images.shared.entry((slot, sampler, color_space)).or_insert_with(|| {
            let image = self.images.decoded[slot].clone().with_sampler(sampler);
            Handle::new(if color_space == ColorSpace::Linear { image.linear() } else { image })
        });
        Some(TextureMap {
            image: image.clone(),
            transform: matrix(transform),
            channel,
            tex_coord_set,
        })
    }

    /// The slot in `decoded` of the first of a texture's images that can be read.
    fn image_of(&mut self, texture: usize) -> Option<usize> {
        let json = &self.json["textures"][texture];
        let newer = ["KHR_texture_basisu", "EXT_texture_webp"].map(|name| json.extension(name));
        let sources = newer.into_iter().filter(|_| cfg!(feature = "decoders")).chain([json]);
        let indices: Vec<usize> = sources.filter_map(|source| source["source"].index()).collect();
        if indices.is_empty() {
            self.warn(format!("texture {texture} names no image that we can read"));
        }
        indices.into_iter().find_map(|index| {
            if !self.images.slots.contains_key(&index) {
                let slot = self.decode(index, texture);
                let slot = slot.map_err(|error| self.model.warnings.push(error.to_string()));
                self.images.slots.insert(index, slot.ok().flatten());
            }
            self.images.slots[&index]
        })
    }

    /// Decodes an image if it is new, and returns its slot in `decoded`. Data that has failed
    /// before gives `None`.
    fn decode(&mut self, index: usize, texture: usize) -> Result<Option<usize>> {
        let Some(image) = self.document.as_json().images.get(index) else {
            return Err(self.invalid(format!("texture {texture} names no image that we can read")));
        };
        let view = image.buffer_view.and_then(|view| self.document.views().nth(view.value()));
        let source =
            image.uri.as_ref().filter(|_| view.is_none()).map(|uri| self.sources.locate(uri));
        if let Some(view) = &view {
            self.load_view(view)?;
        }
        let in_buffer = view.and_then(|view| self.sources.view(&view));
        let origin = match (in_buffer, source.transpose()?) {
            (Some(bytes), _) => Origin::Buffer(bytes.as_ptr().addr()),
            (None, Some(source)) => Origin::Uri(source),
            (None, None) => return Err(self.invalid(format!("image {index} has no data"))),
        };
        if let Some(&slot) = self.images.by_origin.get(&origin) {
            return Ok(slot);
        }

        let slot = self.images.by_origin.entry(origin.clone()).or_default();
        let bytes = match &origin {
            Origin::Uri(source) => self.sources.read(source)?,
            Origin::Buffer(_) => in_buffer.unwrap_or_default().into(),
        };
        let name = format!("{} image {index}", self.path.display());
        self.images.decoded.push(Image::decode(&bytes, name.as_ref())?);
        *slot = Some(self.images.decoded.len() - 1);
        Ok(*slot)
    }
}

fn sampler(source: &gltf::texture::Sampler) -> Sampler {
    let wrap = [source.wrap_s(), source.wrap_t()].map(|wrap| match wrap {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::MirroredRepeat => Wrap::MirroredRepeat,
        WrappingMode::ClampToEdge => Wrap::ClampToEdge,
    });
    let filter = (source.mag_filter() == Some(MagFilter::Nearest)).then_some(Filter::Nearest);
    let (min_filter, mip_filter) = match source.min_filter() {
        Some(MinFilter::Nearest) => (Filter::Nearest, None),
        Some(MinFilter::Linear) => (Filter::Linear, None),
        Some(MinFilter::NearestMipmapNearest) => (Filter::Nearest, Some(Filter::Nearest)),
        Some(MinFilter::LinearMipmapNearest) => (Filter::Linear, Some(Filter::Nearest)),
        Some(MinFilter::NearestMipmapLinear) => (Filter::Nearest, Some(Filter::Linear)),
        Some(MinFilter::LinearMipmapLinear) | None => (Filter::Linear, Some(Filter::Linear)),
    };
    Sampler {
        filter,
        min_filter: Some(min_filter),
        mip_filter: mip_filter.unwrap_or(Filter::Linear),
        mipmaps: mip_filter.is_some(),
        wrap,
        ..Sampler::default()
    }
}

/// Converts a `KHR_texture_transform` to a matrix on our texture coordinates.
fn matrix(transform: &Value) -> Mat3 {
    if !transform.is_object() {
        return Mat3::identity();
    }
    // glTF's transform works on its own coordinates, in which v runs down.
    let flip = Mat3::new(1.0, 0.0, 0.0, 0.0, -1.0, 1.0, 0.0, 0.0, 1.0);
    flip * glm::translation2d(&transform["offset"].numbers_or([0.0; 2]).into())
        * glm::rotation2d(-transform["rotation"].number_or(0.0))
        * glm::scaling2d(&transform["scale"].numbers_or([1.0; 2]).into())
        * flip
}
