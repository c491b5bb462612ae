//! Pictures on the GPU: flat, in arrays, as cubes or as volumes.

mod allocate;
mod as_image;
mod fetch;
mod from_asset;
mod pack;
mod read;
mod region;
mod sampling;
mod write;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

pub(super) use allocate::validate;
pub(super) use as_image::ShownTextures;
pub(crate) use from_asset::Upload;

use super::framebuffer::Resolve;
use super::object::Object;
use super::{Context, GlError, Result, Shader};
use crate::spec::{TextureShape, TextureSpecification};

/// A texture. Give it to a shader with [`Shader::set_texture`](crate::Shader::set_texture).
///
/// Data goes in and comes out with the top row first, and texture coordinates have y up: (0, 0) is
/// the bottom left of an image and of a framebuffer's attachment alike. Compressed blocks cannot be
/// flipped, so their first row is at v = 0.
#[doc(alias = "Texture2D")]
pub struct Texture(pub(super) Rc<Storage>);

debug_as!(Texture, |it| { specification: it.specification() });

pub(super) struct Storage {
    pub object: Object<glow::Texture>,
    pub specification: TextureSpecification,
    /// Set while the newest picture is still in a multisampled framebuffer.
    pub pending_resolve: Cell<Option<Resolve>>,
    /// Set if compressed blocks that start at the top were decoded on the CPU, and left that way up.
    decoded_top_down: Cell<bool>,
    mipmaps_stale: Cell<bool>,
    /// It goes up whenever the texels may have changed.
    revision: Cell<u64>,
    /// What reads it back where GL cannot, once that has been needed.
    fetcher: OnceCell<Shader>,
}

impl Texture {
    /// A texture whose contents are undefined until they are set.
    pub fn new(context: &Context, mut specification: TextureSpecification) -> Result<Self> {
        if let Some(compressed) = specification.compressed {
            specification.format = compressed.decoded();
        }
        validate(context, &specification)?;
        let object = Object::new(context, context.gl().create_texture())?;
        let storage = Storage {
            object,
            specification,
            pending_resolve: Cell::new(None),
            decoded_top_down: Cell::new(false),
            mipmaps_stale: Cell::new(false),
            revision: Cell::new(0),
            fetcher: OnceCell::new(),
        };
        storage.edit(0);
        storage.object.set_label(&storage.specification.label);
        storage.allocate()?;
        sampling::apply(context, storage.target(), &storage.specification);
        Ok(Self(Rc::new(storage)))
    }

    /// Another owner of the same texture.
    pub(crate) fn share(&self) -> Self {
        // It may outlive the framebuffer that has its samples.
        self.0.resolve();
        Self(self.0.clone())
    }

    pub(crate) fn revision(&self) -> u64 {
        self.0.revision.get()
    }

    /// What it was made from.
    pub fn specification(&self) -> &TextureSpecification {
        &self.0.specification
    }
}

impl Storage {
    /// Binds it for a draw.
    pub fn bind(&self, unit: u32) -> Result<()> {
        let context = &self.object.context;
        self.bring_up_to_date(unit)?;
        context.state().bind_texture(context.gl(), unit, self.target(), self.object.name);
        Ok(())
    }

    pub fn mark_changed(&self) {
        self.mipmaps_stale.set(true);
        self.revision.set(self.revision.get() + 1);
    }

    /// Carries whatever was drawn or written to it through to its last mipmap.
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
        self.edit(unit);
        if gl.attempt(|| gl.generate_mipmap(self.target())).is_some() {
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

    /// Makes one of its pictures an attachment of the bound framebuffer.
    pub fn attach(&self, point: u32, level: u32, layer: u32) {
        use glow::FRAMEBUFFER;
        let (gl, name, level) = (self.object.context.gl(), Some(self.object.name), level as i32);
        if self.is_stacked() {
            gl.framebuffer_texture_layer(FRAMEBUFFER, point, name, level, layer as i32);
        } else {
            gl.framebuffer_texture_2d(FRAMEBUFFER, point, self.layer_target(layer), name, level);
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
            TextureShape::Volume(_) => glow::TEXTURE_3D,
        }
    }

    /// Whether it takes GL's 3D calls.
    fn is_stacked(&self) -> bool {
        matches!(self.specification.shape, TextureShape::Array(_) | TextureShape::Volume(_))
    }

    /// Each face of a cube is a target of its own.
    fn layer_target(&self, layer: u32) -> u32 {
        match self.specification.shape {
            TextureShape::Cube => glow::TEXTURE_CUBE_MAP_POSITIVE_X + layer,
            _ => self.target(),
        }
    }
}
