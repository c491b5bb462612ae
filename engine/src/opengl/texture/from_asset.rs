//! Making a texture from an image, or from the data of a KTX2 or DDS file.

use super::Texture;
use super::shape::longest_side;
use crate::asset::{Image, TextureData};
use crate::opengl::{Context, GlError, Result};
use crate::spec::{TextureRegion, TextureShape, TextureSpecification};

/// How an image's own [data](Image::data) goes to the GPU.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Upload {
    /// Whether compressed blocks stay compressed, even if that leaves the picture upside down.
    pub keep_blocks: bool,
    /// Whether transparent pixels get the colours of their neighbours, which is alpha bleeding.
    pub bleeds: bool,
    /// If set, only the first layer is uploaded, in this shape: flat, or an array of one layer.
    pub first_layer_as: Option<TextureShape>,
}

impl Texture {
    /// Makes an upright texture with an image's pixels, format and sampler. An image that is larger than
    /// the driver takes is scaled down, with a warning.
    ///
    /// An image from a KTX2 or DDS file brings its mipmaps, layers and faces. If its blocks would be
    /// [upside down](TextureData::is_top_down), they are decoded: [`from_data`](Self::from_data)
    /// keeps them.
    pub fn from_image(context: &Context, image: &Image) -> Result<Self> {
        Self::from_image_as(context, image, Upload::default())
    }

    /// Makes a texture that holds `data` as it is, still compressed. If the driver lacks that
    /// format, the data is decoded on the CPU, and samples the same. Basis Universal data is
    /// transcoded to a format that the driver has.
    pub fn from_data(context: &Context, data: &TextureData) -> Result<Self> {
        let specification = data.specification().clone();
        let is_compressed = specification.compressed.is_some();
        match Self::with_data(context, specification, data) {
            Err(error) if is_compressed && is_unsupported_format(&error) => {
                #[cfg(feature = "decoders")]
                if let Some(other) = data.transcoded(|format| Self::has_format(context, format)) {
                    return Self::with_data(context, other.specification().clone(), &other);
                }
                log::info!("{}: decoded on the CPU: {error}", data.specification().label);
                let decoded = data.decoded()?;
                let mut specification = decoded.specification().clone();
                specification.flip_rows = false;
                let texture = Self::with_data(context, specification, &decoded)?;
                texture.0.decoded_top_down.set(data.is_top_down());
                Ok(texture)
            }
            result => result,
        }
    }

    /// Whether the picture's top row is at v = 0, as in a cube map and in most compressed textures.
    pub(crate) fn is_top_down(&self) -> bool {
        let TextureSpecification { shape, compressed, flip_rows, .. } = *self.specification();
        shape == TextureShape::Cube
            || (compressed.is_some() && flip_rows)
            || self.0.decoded_top_down.get()
    }

    /// Makes a texture from an image in the form that `upload` asks for.
    pub(crate) fn from_image_as(context: &Context, image: &Image, upload: Upload) -> Result<Self> {
        let Some(mut data) = image.data() else {
            return Self::from_pixels(context, image, upload);
        };
        if let Some(shape) = upload.first_layer_as {
            data = data.first_layer(shape);
        }
        let TextureSpecification { shape, width, .. } = *data.specification();
        let has_one_layer = shape == TextureShape::Flat || upload.first_layer_as.is_some();
        let data = match data.fitted_to(longest_side(context, shape)) {
            Some(fitted) => fitted,
            None if has_one_layer => return Self::from_pixels(context, image, upload),
            None => data,
        };
        if data.specification().width != width {
            log::warn!("{}: its largest mip levels are more than the driver takes", image.name());
        }
        let data = if data.is_top_down() && !upload.keep_blocks { data.decoded()? } else { data };
        match Self::from_data(context, &data) {
            Err(error) if has_one_layer && is_unsupported_format(&error) => {
                Self::from_pixels(context, image, upload)
            }
            result => result,
        }
    }

    #[cfg(feature = "decoders")]
    fn has_format(context: &Context, format: crate::spec::CompressedFormat) -> bool {
        Self::new(context, TextureSpecification::compressed(4, 4, format)).is_ok()
    }

    /// Makes a texture from an image's RGBA pixels. The driver makes its mipmaps.
    fn from_pixels(context: &Context, image: &Image, upload: Upload) -> Result<Self> {
        let shape = upload.first_layer_as.unwrap_or(image.shape());
        let later_layers = if shape.layers() > 1 { image.later_layers()? } else { Vec::new() };
        let flip_rows = !(upload.keep_blocks && image.is_top_down());
        let image = if image.is_edited() { &image.snapshot() } else { image };
        // Only a single layer is scaled down. Several that are too large are an error.
        let longest_side =
            if shape.layers() > 1 { u32::MAX } else { context.limits().texture_size };
        let image = image.fitted_to(longest_side);
        let image = if upload.bleeds { image.with_bleeding() } else { image };
        let [width, height] = image.size();
        let specification = TextureSpecification {
            sampler: image.sampler(),
            shape,
            flip_rows,
            ..TextureSpecification::new(width, height, image.format()).label(image.name())
        };
        let texture = Self::new(context, specification)?;
        texture.set_layer_data(0, &image.pixels())?;
        for (layer, pixels) in (1..).zip(&later_layers) {
            texture.set_layer_data(layer, pixels)?;
        }
        Ok(texture)
    }

    /// Makes a texture, and uploads every level and layer of `data` to it.
    fn with_data(
        context: &Context,
        specification: TextureSpecification,
        data: &TextureData,
    ) -> Result<Self> {
        let texture = Self::new(context, specification)?;
        for level in 0..texture.specification().level_count() {
            for (layer, bytes) in (0..).map_while(|layer| Some((layer, data.bytes(level, layer)?)))
            {
                texture.write(TextureRegion::WHOLE.level(level).layer(layer), bytes)?;
            }
        }
        Ok(texture)
    }
}

/// Whether an error says that the driver lacks a format.
fn is_unsupported_format(error: &GlError) -> bool {
    matches!(error, GlError::Unsupported { .. } | GlError::RefusedFormat { .. })
}
