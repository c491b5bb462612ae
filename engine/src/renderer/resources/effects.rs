//! Turns effects into shaders that are ready to draw.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::compile_queue::CompileQueue;
use super::programs::{Program, Programs};
use super::published::Published;
use super::{Cache, GpuImage, Variant, find_or_push};
use crate::asset::{Effect, EffectInput, Handle, Image, Material, Mesh, ShaderSource, Watch};
use crate::opengl::{Context, Framebuffer, GlError, Shader, Upload};
use crate::renderer::Result;
use crate::spec::{Cull, RenderState, TextureShape};

/// What one effect is compiled for: the `#define`s, and the decoder of a mesh's own vertex format.
type Permutation = (Variant, Option<Arc<Path>>);

pub(in crate::renderer) struct Effects {
    context: Context,
    programs: Programs,
    variants: Cache<Effect, Vec<(Permutation, Rc<Program>)>>,
    textures: Cache<Image, Vec<(Upload, GpuImage)>>,
    pub published: Published,
    /// The effects of a scene that have failed, each until its files are saved.
    broken: Cache<Effect, (String, Watch)>,
    placeholder: Handle<Effect>,
    /// Stands for every solid material where only depth or ids are drawn.
    pub plain: Handle<Effect>,
    /// Goes up whenever a shader is reloaded.
    pub revision: u64,
}

impl Effects {
    pub fn new(context: &Context) -> Self {
        let placeholder = Effect::new("filbert:/shaders/placeholder.glsl");
        Self {
            context: context.clone(),
            programs: Programs::default(),
            variants: Cache::default(),
            textures: Cache::default(),
            published: Published::default(),
            broken: Cache::default(),
            placeholder: Handle::new(placeholder.state(RenderState::OPAQUE.cull(Cull::None))),
            plain: Material::default().effect(),
            revision: 0,
        }
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn queue(&mut self) -> &mut CompileQueue {
        &mut self.programs.queue
    }

    /// The effect's shader, compiled for one kind of pass and given its inputs.
    pub fn bind(
        &mut self,
        effect: &Handle<Effect>,
        variant: Variant,
        target: &Framebuffer,
    ) -> Result<Rc<Shader>> {
        let shader = self.compiled(effect, variant)?;
        self.set_inputs(&shader, effect, target)?;
        Ok(shader)
    }

    pub fn compiled(&mut self, effect: &Handle<Effect>, variant: Variant) -> Result<Rc<Shader>> {
        self.compiled_with_decoder(effect, variant, None)
    }

    /// The effect's shader for the vertex format that a mesh has.
    pub fn compiled_for_mesh(
        &mut self,
        effect: &Handle<Effect>,
        variant: Variant,
        mesh: &Mesh,
    ) -> Result<Rc<Shader>> {
        self.compiled_with_decoder(effect, variant, mesh.decoder())
    }

    /// Whether the effect's shader can work out the motion vectors of a mesh.
    pub fn writes_motion(&mut self, effect: &Effect, mesh: &Mesh) -> Result<bool> {
        self.programs.writes_motion(effect, mesh.decoder().cloned())
    }

    fn compiled_with_decoder(
        &mut self,
        effect: &Handle<Effect>,
        variant: Variant,
        decoder: Option<&Arc<Path>>,
    ) -> Result<Rc<Shader>> {
        let compiled = self.variants.get_or_make(effect, || Ok(Vec::new()))?;
        let compile = || self.programs.get(&self.context, effect, variant, decoder.cloned());
        let shader = find_or_push(compiled, (variant, decoder.cloned()), compile)
            .map(|program| program.shader());
        self.programs.queue.may_put_off = false;
        shader
    }

    pub fn set_inputs(
        &mut self,
        shader: &Shader,
        effect: &Effect,
        target: &Framebuffer,
    ) -> Result<()> {
        self.published.offer_to(shader, effect)?;
        self.set_own_inputs(shader, effect, target)
    }

    /// Gives a shader the effect's parameters and textures, and none that a pass has published.
    pub fn set_own_inputs(
        &mut self,
        shader: &Shader,
        effect: &Effect,
        target: &Framebuffer,
    ) -> Result<()> {
        for EffectInput { name, value, is_optional } in &effect.parameters {
            let declared = if effect.is_from_scene { shader.uniform_type(name) } else { None };
            let value = declared.map_or(*value, |declared| value.converted_to(declared));
            match is_optional {
                true => shader.offer_uniform(name, value)?,
                false => shader.set_uniform(name, value)?,
            }
        }
        let set_numbers = |name: &str, numbers: &[f32]| {
            if let Err(error) = shader.set_from_numbers(name, numbers) {
                shader.warn_once(name, error);
            }
        };
        for EffectInput { name, value: numbers, is_optional } in &effect.number_lists {
            if shader.has_uniform(name) {
                set_numbers(name, numbers);
            } else if !is_optional {
                shader.check_spelling(name);
            }
        }
        for (name, numbers) in &effect.nested_lists {
            if !shader.is_array(name) {
                set_numbers(name, numbers);
            }
        }
        for EffectInput { name, value: image, is_optional } in &effect.textures {
            let Some(shape) = shader.sampler_shape(name) else {
                if !is_optional {
                    shader.check_spelling(name);
                }
                continue;
            };
            let upload = Upload {
                keep_blocks: effect.keeps_blocks && image.is_top_down(),
                first_layer_as: Some(shape).filter(|shape| *shape == TextureShape::Flat),
                bleeds: false,
            };
            let uploads = self.textures.get_or_make(image, || Ok(Vec::new()))?;
            let uploaded = find_or_push(uploads, upload, || Ok(GpuImage::new(upload)))?;
            shader.set_texture(name, uploaded.texture(image, target)?)?;
        }
        Ok(())
    }

    pub fn is_broken(&self, effect: &Handle<Effect>) -> bool {
        self.broken.get(effect).is_some()
    }

    /// Warns of the error once, and has the placeholder drawn until the effect's files are saved.
    pub fn mark_broken(&mut self, effect: &Handle<Effect>, error: &GlError) {
        let error = error.to_string();
        if !self.shader_errors().any(|known| known == error) {
            log::warn!("{error}");
        }
        let source = ShaderSource::load(&effect.shader);
        let files =
            source.as_ref().map_or(std::slice::from_ref(&effect.shader), ShaderSource::files);
        self.broken.insert(effect, (error, Watch::default().with(files)));
    }

    pub fn placeholder(&self) -> Handle<Effect> {
        self.placeholder.clone()
    }

    /// Call between frames: frees what is no longer needed, and reloads shaders that were saved.
    /// Returns whether any was reloaded.
    pub fn maintain(&mut self) -> bool {
        self.variants.sweep();
        self.textures.sweep();
        self.broken.sweep();
        let mut any_saved = false;
        self.broken.retain(|_, (_, watch)| {
            let is_saved = watch.take_saved();
            any_saved |= is_saved;
            !is_saved
        });
        any_saved |= self.programs.maintain(&self.context);
        if any_saved {
            self.revision += 1;
            self.variants
                .retain(|_, compiled| compiled.iter().all(|(_, program)| program.is_shareable()));
        }
        any_saved
    }

    pub fn shader_errors(&self) -> impl Iterator<Item = &str> {
        self.programs.errors().chain(self.broken.values().map(|(error, _)| error.as_str()))
    }
}

/// An effect with one of the engine's own shaders.
pub(in crate::renderer) fn builtin(name: &str) -> Handle<Effect> {
    Handle::new(Effect::new(format!("filbert:/shaders/{name}.glsl")))
}
