//! Keeps images that are alike in the layers of one array texture, so that they share a batch.
//!
//! Images are alike if they have the same sampler and size class. Each side's class is the next
//! power of two, from 32 to 1,024; a longer side is a class of its own. An image that is smaller
//! than its class is padded with what its wrap would show there, so filters and mipmaps see no
//! edge. An image gets an array of one layer to itself if it has compressed blocks or its own
//! mipmaps, or once it has changed.

use super::BatchBreak;
use super::tex_index::{self, MAX_LAYERS};
use crate::asset::{Handle, Image};
use crate::opengl::{Context, Framebuffer, Shader, Texture, Upload};
use crate::renderer::Result;
use crate::renderer::resources::{Cache, Define, GpuImage, Variant};
use crate::spec::{Sampler, TextureFormat, TextureShape, TextureSpecification, Wrap};

const LARGEST_CLASS: u32 = 1024;
/// An array stops growing at this size, or at the 256 layers that every driver has.
const MAX_BYTES: usize = 128 << 20;

/// Which array texture an image is in, and its layer there.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub array: usize,
    pub tex_index: i32,
}

#[derive(Default)]
pub(super) struct TextureArrays {
    /// One cache for images as they are, and one for images with [bleeding](Image::with_bleeding).
    slots: [Cache<Image, Slot>; 2],
    arrays: Vec<Array>,
}

#[derive(Default)]
struct Array {
    size: [u32; 2],
    sampler: Sampler,
    /// The image in each layer. They are in memory anyway, so a larger texture is filled from these.
    layers: Vec<Option<Image>>,
    texture: Option<Texture>,
    padded: bool,
    /// Takes the place of `texture`, for an image that has the array to itself.
    own: Option<GpuImage>,
    is_top_down: bool,
    has_mipmaps: bool,
}

impl TextureArrays {
    #[inline]
    pub fn find(&self, image: &Handle<Image>, bleeds: bool) -> Option<Slot> {
        self.slots[usize::from(bleeds)].get(image).copied()
    }

    pub fn add(&mut self, context: &Context, handle: &Handle<Image>, bleeds: bool) -> Result<Slot> {
        let arrays = &mut self.arrays;
        let make = || match handle.data().is_some() || handle.revision() > 0 {
            true => Ok(add_to_own_array(arrays, handle, bleeds)),
            false => add_to_shared_array(arrays, context, handle, bleeds),
        };
        self.slots[usize::from(bleeds)].get_or_make(handle, make).copied()
    }

    /// Why the images of two arrays could not share one.
    pub fn break_between(&self, first: usize, second: usize) -> BatchBreak {
        match (&self.arrays[first], &self.arrays[second]) {
            (first, second) if first.own.is_some() || second.own.is_some() => {
                BatchBreak::OwnTexture
            }
            (first, second) if first.sampler != second.sampler => BatchBreak::Sampler,
            (first, second) if first.size != second.size => BatchBreak::TextureSize,
            _ => BatchBreak::TextureArrayFull,
        }
    }

    /// Adds what a shader needs to sample this array.
    pub fn variant(&self, array: usize, variant: Variant) -> Variant {
        let Array { padded, is_top_down, has_mipmaps, .. } = self.arrays[array];
        let variant = variant.with(Define::Textured, true).with(Define::PaddedLayers, padded);
        variant.with(Define::TopDown, is_top_down).with(Define::BatchHasNoMipmaps, !has_mipmaps)
    }

    pub fn bind(&mut self, array: usize, shader: &Shader, target: &Framebuffer) -> Result<()> {
        let Array { texture, own, layers, sampler, .. } = &mut self.arrays[array];
        shader.offer_uniform("u_Wrap", sampler.wrap.map(|wrap| wrap as i32))?;
        match (own, layers.first(), texture) {
            (Some(own), Some(Some(image)), _) => {
                shader.offer_texture("u_Textures", own.texture(image, target)?)
            }
            (_, _, Some(texture)) => shader.offer_texture("u_Textures", texture),
            _ => Ok(()),
        }
    }

    /// Frees the layers of images that have gone. An image that has changed leaves its layer too, since
    /// each change would make new mipmaps for the whole array. Returns whether any did.
    pub fn sweep(&mut self) -> bool {
        let mut any_moved = false;
        let mut keep = |image: Option<Handle<Image>>, slot: &mut Slot| {
            let array = &mut self.arrays[slot.array];
            match image {
                Some(image) if image.revision() == 0 || array.own.is_some() => return true,
                Some(_) => any_moved = true,
                None => {}
            }
            array.layers[tex_index::layer(slot.tex_index)] = None;
            if array.layers.iter().all(Option::is_none) {
                *array = Array::default();
            }
            false
        };
        for slots in &mut self.slots {
            slots.retain(&mut keep);
        }
        any_moved
    }
}

fn add_to_own_array(arrays: &mut Vec<Array>, image: &Image, bleeds: bool) -> Slot {
    let upload = Upload { keep_blocks: true, bleeds, first_layer_as: Some(TextureShape::Array(1)) };
    let array = Array {
        layers: vec![Some(image.clone().linear())],
        own: Some(GpuImage::new(upload)),
        is_top_down: image.is_top_down(),
        has_mipmaps: image.sampler().mipmaps,
        ..Array::default()
    };
    Slot { array: insert(arrays, array), tex_index: 0 }
}

fn add_to_shared_array(
    arrays: &mut Vec<Array>,
    context: &Context,
    image: &Image,
    bleeds: bool,
) -> Result<Slot> {
    let (image, sampler) = (image.fitted_to(context.limits().texture_size), image.sampler());
    let image = if bleeds { image.with_bleeding() } else { image };
    // Padding cannot show a border.
    let size = if sampler.has_border() { image.size() } else { size_class(image.size()) };
    let max_layers = (MAX_BYTES / (4 * size[0] as usize * size[1] as usize)).clamp(1, MAX_LAYERS);
    let max_layers = max_layers.min(context.limits().array_layers as usize);

    let has_room = |array: &Array| array.layers.iter().flatten().count() < max_layers;
    let suits = |array: &Array| array.size == size && array.sampler == sampler && has_room(array);
    let array = match arrays.iter().position(suits) {
        Some(place) => place,
        None => insert(
            arrays,
            Array { size, sampler, has_mipmaps: sampler.mipmaps, ..Array::default() },
        ),
    };
    let padded_size = image.size().map(|side| side.min(LARGEST_CLASS));
    let layer = arrays[array].add(context, image, max_layers)?;
    Ok(Slot { array, tex_index: tex_index::of_image(layer, padded_size) })
}

/// Puts an array in the place of one that has been emptied, or else at the end.
fn insert(arrays: &mut Vec<Array>, array: Array) -> usize {
    match arrays.iter().position(|array| array.layers.is_empty()) {
        Some(place) => {
            arrays[place] = array;
            place
        }
        None => {
            arrays.push(array);
            arrays.len() - 1
        }
    }
}

impl Array {
    fn add(&mut self, context: &Context, image: Image, max_layers: usize) -> Result<usize> {
        let layer = self.layers.iter().position(Option::is_none).unwrap_or(self.layers.len());
        if layer == self.layers.len() {
            self.rebuild(context, (layer + 1).next_power_of_two().min(max_layers))?;
        }
        self.padded |= image.size() != self.size;
        self.upload(layer, &image)?;
        self.layers[layer] = Some(image);
        Ok(layer)
    }

    fn rebuild(&mut self, context: &Context, layers: usize) -> Result<()> {
        // Not an sRGB format: 2D colours are filtered and blended as they were authored.
        let mut specification =
            TextureSpecification::new(self.size[0], self.size[1], TextureFormat::Rgba8);
        specification.sampler = self.sampler;
        self.texture = Some(Texture::new(
            context,
            specification.shape(TextureShape::Array(layers as u32)).label("sprites"),
        )?);
        self.layers.resize(layers, None);
        for (layer, image) in self.layers.iter().enumerate() {
            if let Some(image) = image {
                self.upload(layer, image)?;
            }
        }
        Ok(())
    }

    fn upload(&self, layer: usize, image: &Image) -> Result<()> {
        let Some(texture) = &self.texture else { return Ok(()) };
        if image.size() == self.size {
            return texture.set_layer_data(layer as u32, &image.pixels());
        }
        let source = |axis: usize, at| {
            wrapped(at, image.size()[axis], self.size[axis], self.sampler.wrap[axis])
        };
        let rows = (0..self.size[1]).rev().map(|y| image.size()[1] - 1 - source(1, y));
        let texels =
            rows.flat_map(|y| (0..self.size[0]).map(move |x| image.pixel(source(0, x), y)));
        texture.set_layer_data(layer as u32, &texels.collect::<Vec<_>>())
    }
}

fn size_class(size: [u32; 2]) -> [u32; 2] {
    // Padding needs a texel beyond each edge.
    let class = |side: u32| {
        if side.is_power_of_two() { side } else { (side + 2).next_power_of_two() }.max(32)
    };
    if size.iter().all(|&side| side <= LARGEST_CLASS && class(side) <= LARGEST_CLASS) {
        size.map(class)
    } else {
        size
    }
}

/// The image's texel that belongs at `at`, in a layer of `class` texels that starts with its
/// `side`.
fn wrapped(at: u32, side: u32, class: u32, wrap: Wrap) -> u32 {
    // A sampler that repeats finds the far half of the padding just before texel 0.
    match wrap {
        Wrap::Repeat if at >= (side + class) / 2 => side - 1 - (class - 1 - at) % side,
        Wrap::Repeat => at % side,
        Wrap::MirroredRepeat => (at % (2 * side)).min(2 * side - 1 - at % (2 * side)),
        Wrap::ClampToEdge | Wrap::ClampToBorder => at.min(side - 1),
    }
}
