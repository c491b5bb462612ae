//! Pictures on the GPU: flat, in arrays, or as cubes.

mod sampling;

use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;

use bytemuck::Pod;
use glow::{PixelPackData, PixelUnpackData};

use super::framebuffer::Resolve;
use super::object::Object;
use super::{Context, Framebuffer, GlError, Result};
use crate::asset::Image;
use crate::spec::{TextureShape, TextureSpecification};

/// A texture. Give it to a shader with [`Shader::set_texture`](crate::Shader::set_texture).
///
/// Data goes in and comes out with the top row first, and texture coordinates have y up: (0, 0) is
/// the bottom left of an image and of a framebuffer's attachment alike.
pub struct Texture(pub(super) Rc<Storage>);

pub(super) struct Storage {
    pub object: Object<glow::Texture>,
    pub specification: TextureSpecification,
    /// Set while the newest picture is still in a multisampled framebuffer.
    pub pending_resolve: Cell<Option<Resolve>>,
    pub mipmaps_stale: Cell<bool>,
}

impl Texture {
    /// A texture whose contents are undefined until they are set.
    pub fn new(context: &Context, specification: TextureSpecification) -> Result<Self> {
        validate(context, &specification)?;
        let object = Object::new(context, context.gl().create_texture())?;
        let (pending_resolve, mipmaps_stale) = Default::default();
        let storage = Storage { object, specification, pending_resolve, mipmaps_stale };
        storage.edit(0);
        storage.object.set_label(&storage.specification.label);
        storage.allocate();
        context.gl().check_memory("a texture")?;
        sampling::apply(context, storage.target(), &storage.specification);
        Ok(Self(Rc::new(storage)))
    }

    /// A copy of `image`, with its sampler. A colour image is decoded from sRGB when sampled; one
    /// that is larger than the driver allows is scaled down, with a warning.
    pub fn from_image(context: &Context, image: &Image) -> Result<Self> {
        let image = image.fitted_to(context.limits().texture_size);
        let [width, height] = image.size();
        let mut specification = TextureSpecification::new(width, height, image.format());
        specification.sampler = image.sampler();
        let texture = Self::new(context, specification.label(image.name()))?;
        texture.set_data(image.pixels())?;
        Ok(texture)
    }

    /// Another owner of the same texture.
    #[cfg(feature = "egui")]
    pub(crate) fn share(&self) -> Self {
        // It may outlive the framebuffer that has its samples.
        self.0.resolve();
        Self(self.0.clone())
    }

    /// What it was made from.
    pub fn specification(&self) -> &TextureSpecification {
        &self.0.specification
    }

    /// Fills a flat texture. The rows are packed, in the types of the format's table row.
    pub fn set_data<T: Pod>(&self, data: &[T]) -> Result<()> {
        self.set_layer_data(0, data)
    }

    /// Fills one layer of an array, or one face of a cube.
    pub fn set_layer_data<T: Pod>(&self, layer: u32, data: &[T]) -> Result<()> {
        let TextureSpecification { width, height, format, shape, .. } = *self.specification();
        check_layer(layer, shape)?;
        let (expected, given) = (self.0.layer_size(), size_of_val(data));
        if given != expected {
            return Err(GlError::TextureDataSize { width, height, format, expected, given });
        }

        let context = &self.0.object.context;
        let (gl, target) = (context.gl(), self.0.layer_target(layer));
        let rows = self.0.turned_over(bytemuck::cast_slice(data));
        let pixels = PixelUnpackData::Slice(Some(&rows));
        let (w, h, channels, scalar) =
            (width as i32, height as i32, format.gl().channels, format.gl().scalar);
        self.0.edit(0);
        // SAFETY: the data is as long as one layer, and rows are not padded.
        unsafe {
            match shape {
                TextureShape::Array(_) => {
                    gl.tex_sub_image_3d(
                        target,
                        0,
                        0,
                        0,
                        layer as i32,
                        w,
                        h,
                        1,
                        channels,
                        scalar,
                        pixels,
                    );
                }
                _ => gl.tex_sub_image_2d(target, 0, 0, 0, w, h, channels, scalar, pixels),
            }
        }
        context.count(|counters| counters.uploaded_bytes += given as u64);
        self.0.pending_resolve.set(None);
        self.0.mipmaps_stale.set(true);
        Ok(())
    }

    /// Reads every layer back, in the form that [`set_data`](Self::set_data) takes.
    pub fn data(&self) -> Vec<u8> {
        let TextureSpecification { format, shape, .. } = *self.specification();
        let (gl, row) = (self.0.object.context.gl(), format.gl());
        self.0.resolve();
        self.0.edit(0);

        let mut data = vec![0; self.0.layer_size() * shape.layers() as usize];
        // GL returns an array whole, but a cube face by face.
        let piece = if shape == TextureShape::Cube { self.0.layer_size() } else { data.len() };
        for (face, piece) in (0..).zip(data.chunks_mut(piece)) {
            let pixels = PixelPackData::Slice(Some(piece));
            // SAFETY: the piece is as long as what this target holds, and rows are not padded.
            unsafe {
                gl.get_tex_image(self.0.layer_target(face), 0, row.channels, row.scalar, pixels)
            };
        }
        data.chunks(self.0.layer_size())
            .map(|layer| self.0.turned_over(layer))
            .collect::<Vec<_>>()
            .concat()
    }

    /// Fills one mip level of a cube's face from the bottom left corner of `source`.
    pub(crate) fn copy_face_from(&self, source: &Framebuffer, face: u32, level: u32) -> Result<()> {
        let (gl, side) = (source.context().gl(), (self.specification().width >> level) as i32);
        source.bind_for_reading(0.into())?;
        self.0.edit(0);
        gl.copy_tex_sub_image_2d(self.0.layer_target(face), level as i32, 0, 0, 0, 0, side, side);
        Ok(())
    }
}

impl Storage {
    /// Binds it for a draw, first bringing it up to date with whatever was drawn into it.
    pub fn bind(&self, unit: u32) {
        let context = &self.object.context;
        self.resolve();
        if self.mipmaps_stale.take() && self.specification.sampler.mipmaps {
            self.edit(unit);
            context.gl().generate_mipmap(self.target());
        }
        context.state().bind_texture(context.gl(), unit, self.target(), self.object.name);
    }

    pub fn resolve(&self) {
        if let Some(resolve) = self.pending_resolve.take() {
            resolve.run(&self.object.context, &self.specification);
        }
    }

    /// Makes it the texture that `glTex*` calls act on.
    fn edit(&self, unit: u32) {
        let context = &self.object.context;
        context.state().bind_texture(context.gl(), unit, self.target(), self.object.name);
        context.state().activate(context.gl(), unit);
    }

    fn target(&self) -> u32 {
        match self.specification.shape {
            TextureShape::Flat => glow::TEXTURE_2D,
            TextureShape::Array(_) => glow::TEXTURE_2D_ARRAY,
            TextureShape::Cube => glow::TEXTURE_CUBE_MAP,
        }
    }

    /// Each face of a cube is a target of its own.
    pub fn layer_target(&self, layer: u32) -> u32 {
        match self.specification.shape {
            TextureShape::Cube => glow::TEXTURE_CUBE_MAP_POSITIVE_X + layer,
            _ => self.target(),
        }
    }

    fn layer_size(&self) -> usize {
        let TextureSpecification { width, height, format, .. } = self.specification;
        width as usize * height as usize * format.bytes_per_pixel()
    }

    /// Converts one layer between our order of rows, top first, and GL's, bottom first. Cube maps
    /// are the exception: GL too starts their faces at the top.
    fn turned_over<'a>(&self, layer: &'a [u8]) -> Cow<'a, [u8]> {
        if self.specification.shape == TextureShape::Cube {
            return layer.into();
        }
        let row = layer.len() / self.specification.height as usize;
        layer.rchunks(row).collect::<Vec<_>>().concat().into()
    }

    fn allocate(&self) {
        let TextureSpecification { width, height, format, shape, sampler, .. } = self.specification;
        let gl = self.object.context.gl();
        let (internal, channels, scalar) =
            (format.gl().internal as i32, format.gl().channels, format.gl().scalar);
        let last_level = if sampler.mipmaps { width.max(height).ilog2() as i32 } else { 0 };
        let none = || PixelUnpackData::Slice(None);

        for level in 0..=last_level {
            let [w, h] = [width, height].map(|side| (side >> level).max(1) as i32);
            // SAFETY: with no pixels given, GL reads nothing.
            unsafe {
                if let TextureShape::Array(layers) = shape {
                    let (target, d) = (self.target(), layers as i32);
                    gl.tex_image_3d(target, level, internal, w, h, d, 0, channels, scalar, none());
                } else {
                    for target in (0..shape.layers()).map(|face| self.layer_target(face)) {
                        gl.tex_image_2d(target, level, internal, w, h, 0, channels, scalar, none());
                    }
                }
            }
        }
    }
}

pub(super) fn validate(context: &Context, specification: &TextureSpecification) -> Result<()> {
    let TextureSpecification { width, height, shape, .. } = *specification;
    let (limits, layers) = (context.limits(), shape.layers());
    if width == 0 || height == 0 || layers == 0 {
        return Err(GlError::EmptySize { width, height, layers });
    }
    let mut longest_side = limits.texture_size;
    match shape {
        TextureShape::Flat => {}
        TextureShape::Array(_) => {
            GlError::check_limit("the number of layers", layers as usize, limits.array_layers)?;
        }
        TextureShape::Cube if width != height => {
            return Err(GlError::CubeNotSquare { width, height });
        }
        TextureShape::Cube => longest_side = limits.cube_size,
    }
    GlError::check_limit("the width", width as usize, longest_side)?;
    GlError::check_limit("the height", height as usize, longest_side)?;
    sampling::validate(specification)
}

pub(super) fn check_layer(layer: u32, shape: TextureShape) -> Result<()> {
    let layers = shape.layers();
    if layer < layers { Ok(()) } else { Err(GlError::NoSuchLayer { layer, layers }) }
}
