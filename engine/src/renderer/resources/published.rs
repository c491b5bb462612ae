//! The textures and uniforms that passes have shared with every effect in this frame.

use std::ops::Range;

use crate::asset::Effect;
use crate::opengl::{Shader, Texture};
use crate::renderer::Result;
use crate::spec::Uniform;

#[derive(Default)]
pub(in crate::renderer) struct Published {
    textures: Vec<(&'static str, Texture)>,
    /// Each uniform's name, and where its elements are in `values`.
    uniforms: Vec<(&'static str, Range<usize>)>,
    values: Vec<Uniform>,
}

impl Published {
    pub fn set_texture(&mut self, sampler: &'static str, texture: &Texture) {
        self.textures.retain(|(name, _)| *name != sampler);
        self.textures.push((sampler, texture.share()));
    }

    pub fn texture(&self, sampler: &str) -> Option<&Texture> {
        self.textures.iter().find(|(name, _)| *name == sampler).map(|(_, texture)| texture)
    }

    pub fn set_uniform(&mut self, uniform: &'static str, elements: impl Iterator<Item = Uniform>) {
        let first = self.values.len();
        self.values.extend(elements);
        self.uniforms.retain(|(name, _)| *name != uniform);
        self.uniforms.push((uniform, first..self.values.len()));
    }

    /// Gives a shader whichever of them it declares. The effect's own textures come first.
    pub fn offer_to(&self, shader: &Shader, effect: &Effect) -> Result<()> {
        for (name, texture) in &self.textures {
            match effect.has_texture(name) {
                true => shader.offer_texture_to_includes(name, texture)?,
                false => shader.offer_texture(name, texture)?,
            }
        }
        for (name, elements) in &self.uniforms {
            shader.offer_uniform_array(name, &self.values[elements.clone()])?;
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        self.textures.clear();
        self.uniforms.clear();
        self.values.clear();
    }
}
