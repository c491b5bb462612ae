//! The GPU's copies of assets: made at first use, and freed once the asset has gone.

mod cache;
mod programs;
mod variant;

use std::rc::Rc;

pub(super) use cache::Cache;
use programs::{Program, Programs};
pub(super) use variant::{Feature, Variant};

use super::Result;
use crate::asset::{Effect, Handle, Image};
use crate::opengl::{Context, Shader, Texture};

/// Turns effects into shaders that are ready to draw.
pub(super) struct Effects {
    context: Context,
    programs: Programs,
    variants: Cache<Effect, Vec<(Variant, Rc<Program>)>>,
    textures: Cache<Image, Texture>,
}

impl Effects {
    pub fn new(context: &Context) -> Self {
        let (programs, variants, textures) = Default::default();
        Self { context: context.clone(), programs, variants, textures }
    }

    /// The effect's shader, compiled for one kind of pass and given its parameters and textures.
    pub fn bind(&mut self, effect: &Handle<Effect>, variant: Variant) -> Result<Rc<Shader>> {
        let compiled = self.variants.get_or_make(effect, || Ok(Vec::new()))?;
        let place =
            compiled.iter().position(|(known, _)| *known == variant).unwrap_or(compiled.len());
        if place == compiled.len() {
            compiled.push((variant, self.programs.get(&self.context, effect, variant)?));
        }
        let shader = compiled[place].1.shader();

        for (name, value) in &effect.parameters {
            shader.set_uniform(name, *value)?;
        }
        for (name, image) in effect.textures.iter().filter(|(name, _)| shader.has_sampler(name)) {
            let texture =
                self.textures.get_or_make(image, || Texture::from_image(&self.context, image))?;
            shader.set_texture(name, texture)?;
        }
        Ok(shader)
    }

    /// Call between frames: frees what is no longer needed, and reloads shaders that were saved.
    /// Returns whether there were any.
    pub fn maintain(&mut self) -> bool {
        self.variants.sweep();
        self.textures.sweep();
        self.programs.maintain(&self.context)
    }

    pub fn shader_errors(&self) -> impl Iterator<Item = &str> {
        self.programs.errors()
    }
}

/// An effect with one of the engine's own shaders.
pub(super) fn builtin(name: &str) -> Handle<Effect> {
    Handle::new(Effect::new(format!("filbert:/shaders/{name}.glsl")))
}
