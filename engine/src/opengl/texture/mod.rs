//! Textures: pictures on the GPU, in every `TextureShape`.

mod allocate;
mod as_image;
mod buffer;
mod fetch;
mod from_asset;
mod multisample;
mod one_dimensional;
mod pack;
mod read;
mod region;
mod sampling;
mod shape;
mod write;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

pub(super) use allocate::validate;
pub(super) use as_image::ShownTextures;
pub(crate) use from_asset::Upload;

use super::buffer::Buffer;
use super::framebuffer::Resolve;
use super::object::Object;
use super::{Context, GlError, Result, Shader};
use crate::spec::{TextureShape, TextureSpecification};

/// A texture. Give it to a shader with [`Shader::set_texture`](crate::Shader::set_texture).
///
/// Data goes in and comes out with the top row first, and texture coordinates have y up: (0, 0) is
/// the bottom left of an image and of a framebuffer's attachment alike. Compressed blocks cannot be
/// flipped, so their first row is at v = 0.
///
/// ```
/// use filbert::prelude::*;
///
/// let context = Context::headless()?;
/// let specification = TextureSpecification::new(2, 2, TextureFormat::R8).filter(Filter::Nearest);
/// let texture = Texture::new(&context, specification)?;
///
/// texture.set_data(&[10_u8, 20, 30, 40])?;
/// texture.write(Rect::new(1, 0, 1, 1), &[99_u8])?; // The top right texel.
/// assert_eq!(texture.data(), [10, 99, 30, 40]);
/// # Ok::<(), GlError>(())
/// ```
#[doc(alias = "Texture2D")]
pub struct Texture(pub(super) Rc<Storage>);

debug_as!(Texture, |texture| { specification: texture.specification() });

/// The GL texture behind a [`Texture`]. Shaders and framebuffers refer to it through an `Rc`.
pub(super) struct Storage {
    pub object: Object<glow::Texture>,
    pub specification: TextureSpecification,
    /// The buffer that holds the texels, if this is a buffer texture.
    buffer: Option<Rc<Buffer>>,
    /// The resolve that is due, while the newest picture is still in a multisampled framebuffer.
    pub pending_resolve: Cell<Option<Resolve>>,
    /// Set if compressed blocks that start at the top were decoded on the CPU, and left that way up.
    decoded_top_down: Cell<bool>,
    mipmaps_stale: Cell<bool>,
    /// A count that goes up whenever the texels may have changed.
    revision: Cell<u64>,
    /// The shader that reads the texture back where GL cannot, compiled when first needed.
    fetch_shader: OnceCell<Shader>,
}

impl Texture {
    /// Creates a texture whose contents are undefined until they are set.
    pub fn new(context: &Context, mut specification: TextureSpecification) -> Result<Self> {
        if let Some(compressed) = specification.compressed {
            specification.format = compressed.decoded();
        }
        validate(context, &specification)?;
        let buffer = match specification.shape {
            TextureShape::Buffer => Some(buffer::zeroed(context, &specification)?),
            _ => None,
        };
        Self::create(context, specification, buffer)
    }

    /// Creates the GL texture for a specification that has been validated.
    fn create(
        context: &Context,
        specification: TextureSpecification,
        buffer: Option<Rc<Buffer>>,
    ) -> Result<Self> {
        let object = Object::new(context, context.gl().create_texture())?;
        let storage = Storage {
            object,
            specification,
            buffer,
            pending_resolve: Cell::new(None),
            decoded_top_down: Cell::new(false),
            mipmaps_stale: Cell::new(false),
            revision: Cell::new(0),
            fetch_shader: OnceCell::new(),
        };
        storage.bind_for_editing(0);
        storage.object.set_label(&storage.specification.label);
        storage.allocate()?;
        sampling::apply(context, storage.target(), &storage.specification);
        Ok(Self(Rc::new(storage)))
    }

    /// Returns another handle to the same GL texture.
    pub(crate) fn share(&self) -> Self {
        // The handle may outlive the framebuffer that holds the samples, so resolve them now.
        self.0.resolve();
        Self(self.0.clone())
    }

    pub(crate) fn revision(&self) -> u64 {
        self.0.revision.get()
    }

    /// The specification that the texture was made from.
    pub fn specification(&self) -> &TextureSpecification {
        &self.0.specification
    }
}

impl Storage {
    /// Binds the texture to a texture unit, ready to be sampled.
    pub fn bind(&self, unit: u32) -> Result<()> {
        let context = &self.object.context;
        self.bring_up_to_date(unit)?;
        context.state().bind_texture(context.gl(), unit, self.target(), self.object.name);
        Ok(())
    }

    /// Hides the mip levels outside `first..=last` from samplers. The texture is bound to `unit`.
    pub fn set_level_range(&self, unit: u32, first: u32, last: u32) {
        let gl = self.object.context.gl();
        self.bind_for_editing(unit);
        gl.tex_parameter_i32(self.target(), glow::TEXTURE_BASE_LEVEL, first as i32);
        gl.tex_parameter_i32(self.target(), glow::TEXTURE_MAX_LEVEL, last as i32);
    }

    pub fn mark_changed(&self) {
        self.mipmaps_stale.set(true);
        self.revision.set(self.revision.get() + 1);
        if let Some(buffer) = &self.buffer {
            buffer.written_by_gpu.set(true);
        }
    }

    /// Resolves the texture, and generates its mipmaps again if it has changed.
    fn bring_up_to_date(&self, unit: u32) -> Result<()> {
        self.resolve();
        let TextureSpecification { format, sampler, levels, .. } = self.specification;
        if !(self.mipmaps_stale.get() && sampler.mipmaps && levels.is_none()) {
            return Ok(());
        }
        // A driver need only make mipmaps for the formats that it can draw to.
        let (context, gl) = (&self.object.context, self.object.context.gl());
        if let Some(feature) = format.needed_to_draw() {
            context.require(feature)?;
        }
        self.bind_for_editing(unit);
        if gl.catch_error(|| gl.generate_mipmap(self.target())).is_some() {
            return Err(GlError::UnsuitableFormat { format, feature: "this driver's own mipmaps" });
        }
        self.mipmaps_stale.set(false);
        Ok(())
    }

    pub fn resolve(&self) {
        if let Some(resolve) = self.pending_resolve.take() {
            resolve.run(&self.object.context, &self.specification);
        }
    }

    /// Attaches one level and layer of the texture to the bound framebuffer.
    pub fn attach(&self, point: u32, level: u32, layer: u32) {
        use glow::FRAMEBUFFER;
        let (gl, name, level) = (self.object.context.gl(), Some(self.object.name), level as i32);
        if self.is_layered() {
            gl.framebuffer_texture_layer(FRAMEBUFFER, point, name, level, layer as i32);
        } else if self.specification.shape == TextureShape::Texture1D {
            gl.framebuffer_texture(FRAMEBUFFER, point, name, level);
        } else {
            gl.framebuffer_texture_2d(FRAMEBUFFER, point, self.layer_target(layer), name, level);
        }
    }

    /// Binds the texture and activates its unit, so that `glTex*` calls act on it.
    fn bind_for_editing(&self, unit: u32) {
        let context = &self.object.context;
        context.state().bind_texture(context.gl(), unit, self.target(), self.object.name);
        context.state().activate(context.gl(), unit);
    }

    fn target(&self) -> u32 {
        self.specification.shape.gl_target()
    }

    fn is_layered(&self) -> bool {
        self.specification.shape.is_layered()
    }

    /// The target for calls on one layer. Each face of a cube is a target of its own.
    fn layer_target(&self, layer: u32) -> u32 {
        match self.specification.shape {
            TextureShape::Cube => glow::TEXTURE_CUBE_MAP_POSITIVE_X + layer,
            _ => self.target(),
        }
    }
}
