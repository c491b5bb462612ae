//! Making a texture from an image, or from the data of a KTX2 or DDS file.

use super::Texture;
use super::shape::longest_side;
use crate::asset::{Image, TextureData};
use crate::opengl::{Context, GlError, Result};
use crate::spec::{TextureRegion, TextureShape, TextureSpecification};

/// How an image's own [data](Image::data) goes to the GPU.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Upload {
    /// Whether blocks stay compressed even if that leaves them upside down.
    pub keep_blocks: bool,
    /// Whether clear pixels get the colours of their neighbours.
    pub bleeds: bool,
    /// Takes only the first layer, as a flat texture or an array of one.
    pub first_layer_as: Option<TextureShape>,
}

impl Texture {
    /// An upright texture with an image's pixels, format and sampler. An image that is larger than
    /// the driver takes is scaled down, with a warning.
    ///
    /// One from a KTX2 or DDS file brings its mipmaps, layers and faces. If its blocks would be
    /// [upside down](TextureData::is_top_down), they are decoded: [`from_data`](Self::from_data)
    /// keeps them.
    pub fn from_image(context: &Context, image: &Image) -> Result<Self> {
        Self::from_image_as(context, image, Upload::default())
    }

    /// A texture that holds `data` as it is, compressed blocks too. If the driver lacks their
    /// format they are decoded on the CPU, and it is sampled just the same. Basis Universal data is
    /// transcoded to a format that the driver has.
    pub fn from_data(context: &Context, data: &TextureData) -> Result<Self> {
        let specification = data.specification().clone();
        let is_compressed = specification.compressed.is_some();
        match Self::filled(context, specification, data) {
            Err(refusal) if is_compressed && is_lacking(&refusal) => {
                #[cfg(feature = "decoders")]
                if let Some(other) = data.transcoded(|format| Self::has_format(context, format)) {
                    return Self::filled(context, other.specification().clone(), &other);
                }
                log::info!("{}: decoded on the CPU: {refusal}", data.specification().label);
                let decoded = data.decoded()?;
                let mut specification = decoded.specification().clone();
                specification.flip_rows = false;
                Self::filled(context, specification, &decoded)
            }
            result => result,
        }
    }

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
            Err(refusal) if has_one_layer && is_lacking(&refusal) => {
                Self::from_pixels(context, image, upload)
            }
            result => result,
        }
    }

    #[cfg(feature = "decoders")]
    fn has_format(context: &Context, format: crate::spec::CompressedFormat) -> bool {
        Self::new(context, TextureSpecification::compressed(4, 4, format)).is_ok()
    }

    fn from_pixels(context: &Context, image: &Image, upload: Upload) -> Result<Self> {
        let flip_rows = !(upload.keep_blocks && image.is_top_down());
        let image = if image.is_edited() { &image.snapshot() } else { image };
        let image = image.fitted_to(context.limits().texture_size);
        let image = if upload.bleeds { image.with_bleeding() } else { image };
        let [width, height] = image.size();
        let specification = TextureSpecification {
            sampler: image.sampler(),
            shape: upload.first_layer_as.unwrap_or_default(),
            flip_rows,
            ..TextureSpecification::new(width, height, image.format()).label(image.name())
        };
        let texture = Self::new(context, specification)?;
        texture.set_data(&image.pixels())?;
        Ok(texture)
    }

    fn filled(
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

fn is_lacking(error: &GlError) -> bool {
    matches!(error, GlError::Unsupported { .. } | GlError::RefusedFormat { .. })
}
