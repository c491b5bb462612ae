//! Keeps images that are alike in the layers of one array texture, so that they share a batch.
//!
//! Images are alike if they have the same sampler and size class. Each side's class is the next
//! power of two, from 32 to 1,024; a longer side is a class of its own. An image that is smaller
//! than its class is padded with what its wrap would show there, so filters and mipmaps see no
//! edge.

use super::BatchBreak;
use crate::asset::{Handle, Image};
use crate::opengl::{Context, Shader, Texture};
use crate::renderer::Result;
use crate::renderer::resources::Cache;
use crate::spec::{Sampler, TextureFormat, TextureShape, TextureSpecification, Wrap};

const LARGEST_CLASS: u32 = 1024;
/// An array stops growing at this size, or at the 256 layers that every driver has.
const MOST_BYTES: usize = 128 << 20;

/// Where an image is.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub array: usize,
    /// For `sprite_fragment.glsl`: the layer in 8 bits, then the image's width and height in 11
    /// each.
    pub tex_index: i32,
}

#[derive(Default)]
pub(super) struct TextureArrays {
    slots: Cache<Image, Slot>,
    arrays: Vec<Array>,
}

struct Array {
    size: [u32; 2],
    sampler: Sampler,
    /// Kept to fill a larger texture from, since GL 3.3 cannot copy one texture into another.
    layers: Vec<Option<Image>>,
    texture: Option<Texture>,
    padded: bool,
}

impl TextureArrays {
    #[inline]
    pub fn find(&self, image: &Handle<Image>) -> Option<Slot> {
        self.slots.get(image).copied()
    }

    pub fn add(&mut self, context: &Context, handle: &Handle<Image>) -> Result<Slot> {
        let make = || {
            let image = handle.fitted_to(context.limits().texture_size);
            let (size, sampler) = (size_class(image.size()), image.sampler());
            let most_layers =
                (MOST_BYTES / (4 * size[0] as usize * size[1] as usize)).clamp(1, 256);
            let most_layers = most_layers.min(context.limits().array_layers as usize);

            let has_room = |array: &Array| array.layers.iter().flatten().count() < most_layers;
            let suits =
                |array: &Array| array.size == size && array.sampler == sampler && has_room(array);
            let place = self.arrays.iter().position(suits).unwrap_or(self.arrays.len());
            if place == self.arrays.len() {
                self.arrays.push(Array {
                    size,
                    sampler,
                    layers: Vec::new(),
                    texture: None,
                    padded: false,
                });
            }
            let [width, height] = image.size().map(|side| side.min(LARGEST_CLASS) as i32);
            let layer = self.arrays[place].add(context, image, most_layers)?;
            Ok(Slot { array: place, tex_index: layer as i32 | width << 8 | height << 19 })
        };
        self.slots.get_or_make(handle, make).copied()
    }

    pub fn why_apart(&self, first: usize, second: usize) -> BatchBreak {
        match (&self.arrays[first], &self.arrays[second]) {
            (first, second) if first.sampler != second.sampler => BatchBreak::Sampler,
            (first, second) if first.size != second.size => BatchBreak::TextureSize,
            _ => BatchBreak::TextureArrayFull,
        }
    }

    pub fn is_padded(&self, array: usize) -> bool {
        self.arrays[array].padded
    }

    pub fn bind(&self, array: usize, shader: &Shader) -> Result<()> {
        let Array { texture, sampler, .. } = &self.arrays[array];
        shader.set_uniform("u_Wrap", sampler.wrap.map(|wrap| wrap as i32))?;
        texture.iter().try_for_each(|texture| shader.set_texture("u_Textures", texture))
    }

    pub fn sweep(&mut self) {
        self.slots.sweep_with(|Slot { array, tex_index }| {
            let array = &mut self.arrays[array];
            array.layers[tex_index as usize & 0xff] = None;
            if array.layers.iter().all(Option::is_none) {
                (array.layers, array.texture, array.padded) = Default::default();
            }
        });
    }
}

impl Array {
    fn add(&mut self, context: &Context, image: Image, most_layers: usize) -> Result<usize> {
        let layer = self.layers.iter().position(Option::is_none).unwrap_or(self.layers.len());
        if layer == self.layers.len() {
            self.rebuild(context, (layer + 1).next_power_of_two().min(most_layers))?;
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
        let mut images = self
            .layers
            .iter()
            .enumerate()
            .filter_map(|(layer, image)| Some((layer, image.as_ref()?)));
        images.try_for_each(|(layer, image)| self.upload(layer, image))
    }

    fn upload(&self, layer: usize, image: &Image) -> Result<()> {
        let Some(texture) = &self.texture else { return Ok(()) };
        if image.size() == self.size {
            return texture.set_layer_data(layer as u32, image.pixels());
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
        Wrap::ClampToEdge => at.min(side - 1),
    }
}
