//! The textures that a shader samples.

use std::cell::{Cell, RefCell};
use std::mem::discriminant;
use std::rc::{Rc, Weak};

use super::Shader;
use super::sampler_type::SamplerType;
use super::uniforms::is_named;
use crate::asset::LONG_PREFIX;
use crate::opengl::texture::Storage;
use crate::opengl::{FormatKind, Framebuffer, GlError, Result, Texture};
use crate::spec::{TextureShape, TextureSpecification};

pub(super) struct SamplerInput {
    pub name: String,
    sampler_type: SamplerType,
    pub texture: RefCell<Weak<Storage>>,
    /// The only mip level that the sampler sees. `None` is all of them.
    pub level: Cell<Option<u32>>,
}

impl SamplerInput {
    pub fn new(name: String, sampler_type: SamplerType) -> Self {
        Self { name, sampler_type, texture: RefCell::default(), level: Cell::new(None) }
    }

    fn set(&self, texture: &Texture) {
        self.texture.replace(Rc::downgrade(&texture.0));
        self.level.set(None);
    }
}

impl Shader {
    /// Gives a sampler its texture. Texture units are chosen for you.
    ///
    /// The shader does not keep the texture alive. Resizing a framebuffer replaces its
    /// attachments, so set those again afterwards.
    pub fn set_texture(&self, name: &str, texture: &Texture) -> Result<()> {
        if !self.has_sampler(name) {
            self.check_spelling(name);
        }
        self.give_texture(self.sampler(name), texture)
    }

    /// Whether the shader uses a sampler of this name.
    pub fn has_sampler(&self, name: &str) -> bool {
        self.sampler(name).is_some()
    }

    /// The shape of texture that the sampler of this name takes.
    pub(crate) fn sampler_shape(&self, name: &str) -> Option<TextureShape> {
        self.sampler(name).map(|sampler| sampler.sampler_type.shape)
    }

    /// Sets a sampler if the shader has it. Unlike `set_texture`, this never warns of an unknown
    /// name.
    pub(crate) fn offer_texture(&self, name: &str, texture: &Texture) -> Result<()> {
        self.offer_texture_to_includes(name, texture)?;
        let result = self.give_texture(self.sampler(name), texture);
        // A sampler that has taken one of the engine's names may have any type.
        result.or_else(|error| if self.source.has_renamed(name) { Ok(()) } else { Err(error) })
    }

    /// Sets the engine's sampler of this name, if a user's sampler has made it take its long form.
    pub(crate) fn offer_texture_to_includes(&self, name: &str, texture: &Texture) -> Result<()> {
        self.give_texture(self.renamed_sampler(name), texture)
    }

    /// Whether [`offer_texture`](Self::offer_texture) would set anything.
    pub(crate) fn wants_texture(&self, name: &str) -> bool {
        self.has_sampler(name) || self.renamed_sampler(name).is_some()
    }

    fn renamed_sampler(&self, name: &str) -> Option<&SamplerInput> {
        let mut samplers = self.uniforms.samplers.iter();
        samplers.find(|sampler| sampler.name.strip_prefix(LONG_PREFIX) == Some(name))
    }

    fn give_texture(&self, sampler: Option<&SamplerInput>, texture: &Texture) -> Result<()> {
        let Some(sampler) = sampler else { return Ok(()) };
        self.check_texture(&sampler.name, sampler.sampler_type, texture)?;
        sampler.set(texture);
        Ok(())
    }

    /// Sets a sampler without checking that the texture suits its type. The caller guarantees that.
    pub(in crate::opengl) fn set_texture_unchecked(&self, name: &str, texture: &Texture) {
        if let Some(sampler) = self.sampler(name) {
            sampler.set(texture);
        }
    }

    pub(super) fn check_texture(
        &self,
        name: &str,
        declared: SamplerType,
        texture: &Texture,
    ) -> Result<()> {
        self.context().check_owns("texture", &texture.0.object.context)?;
        let TextureSpecification { format, shape, sampler, .. } = *texture.specification();
        let compares = sampler.comparison.is_some();
        let kind = match format.kind() {
            FormatKind::Depth if !compares => FormatKind::Float,
            FormatKind::Stencil => FormatKind::UInt,
            kind => kind,
        };
        if kind == declared.kind && discriminant(&shape) == discriminant(&declared.shape) {
            return Ok(());
        }
        let comparison = if compares { "a" } else { "no" };
        let given = format!("a {shape:?} {format:?} texture with {comparison} depth comparison");
        Err(self.wrong_type(name, declared.name, given))
    }

    pub(super) fn bind_samplers(&self, target: Option<&Framebuffer>) -> Result<()> {
        for (unit, SamplerInput { name, texture, level, .. }) in (0..).zip(&self.uniforms.samplers)
        {
            self.input_texture(name, &texture.borrow(), level.get(), target)?.bind(unit)?;
        }
        Ok(())
    }

    /// The texture behind an input, if it still exists and the draw does not write what the input
    /// reads: one `level`, or all of them for `None`.
    pub(super) fn input_texture(
        &self,
        name: &str,
        texture: &Weak<Storage>,
        level: Option<u32>,
        target: Option<&Framebuffer>,
    ) -> Result<Rc<Storage>> {
        let texture = texture.upgrade().ok_or_else(|| self.unset_error(name))?;
        if target.is_some_and(|target| target.draws_into(&texture, level)) {
            return Err(GlError::FeedbackLoop { shader: self.name.clone(), name: name.into() });
        }
        Ok(texture)
    }

    pub(super) fn sampler(&self, name: &str) -> Option<&SamplerInput> {
        self.uniforms.samplers.iter().find(|sampler| is_named(&sampler.name, name))
    }
}
