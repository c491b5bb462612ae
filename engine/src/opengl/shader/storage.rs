//! The memory that a shader can write to, besides its outputs: storage buffers and images.

use std::cell::RefCell;
use std::ptr::null_mut;
use std::rc::{Rc, Weak};

use super::Shader;
use super::atomic_counters::CounterBinding;
use super::image_format;
use super::sampler_type::SamplerType;
use super::uniform_blocks::Block;
use super::uniforms::is_named;
use crate::asset::ShaderSource;
use crate::opengl::object::{Name, Object};
use crate::opengl::texture::Storage;
use crate::opengl::{AsStorage, Feature, Framebuffer, GlError, Result, Texture};
use crate::spec::{TextureRegion, TextureShape};

/// A shader's storage blocks, images and atomic counters, each with its binding point. We choose
/// the points of blocks and images, except on OpenGL ES, where only the shader can.
#[derive(Default)]
pub(super) struct WritableInputs {
    blocks: Vec<(u32, Block)>,
    images: Vec<(u32, ImageInput)>,
    pub counters: Vec<CounterBinding>,
}

struct ImageInput {
    name: String,
    image_type: SamplerType,
    /// The formats that its `layout()` names. An image with none takes any format.
    qualifiers: Vec<String>,
    /// The texture, and its mip level.
    texture: RefCell<(Weak<Storage>, u32)>,
}

impl WritableInputs {
    pub fn reflect(program: &Object<glow::Program>, shader: &str) -> Result<Self> {
        use glow::SHADER_STORAGE_BLOCK as BLOCK;
        let (context, gl) = (&program.context, program.context.gl());
        let (number, mut count, mut writable) = (program.name.number(), 0, Self::default());
        if gl.real_features.has(Feature::StorageBuffers) {
            // SAFETY: every version with storage buffers has this call, which writes one number.
            unsafe { gl.get_program_interface(number, BLOCK, glow::ACTIVE_RESOURCES, &mut count) };
        }
        for index in 0..count as u32 {
            context.require(Feature::StorageBuffers)?;
            let wanted = [glow::BUFFER_BINDING, glow::BUFFER_DATA_SIZE];
            let (mut name, mut length, mut properties) = ([0; 1024], 0, [0; 2]);
            // SAFETY: storage buffers bring both calls, and each is told how much room it has.
            unsafe {
                let (text, values) = (name.as_mut_ptr(), properties.as_mut_ptr());
                gl.get_program_resource_name(number, BLOCK, index, 1024, &mut length, text);
                let wanted = wanted.as_ptr();
                gl.get_program_resource(number, BLOCK, index, 2, wanted, 2, null_mut(), values);
            }
            let name = String::from_utf8_lossy(&name[..length as usize]).into_owned();
            let point = if gl.version.es { properties[0] as u32 } else { index };
            let (what, limit) = ("the number of storage buffers", context.limits().storage_buffers);
            GlError::check_limit(what, point as usize + 1, limit)?;
            let taken = writable.blocks.iter().map(|(point, block)| (*point, &block.name));
            check_free(taken, point, shader, &name)?;
            if !gl.version.es {
                gl.shader_storage_block_binding(program.name, index, point);
            }
            let block = Block { name, size: properties[1] as usize, buffer: RefCell::default() };
            writable.blocks.push((point, block));
        }
        Ok(writable)
    }

    /// The name of an image that was given `texture`, at a mip level other than `level`.
    pub fn image_of_other_level(&self, texture: &Weak<Storage>, level: u32) -> Option<&str> {
        let (_, image) = self.images.iter().find(|(_, image)| {
            let (own_texture, own_level) = &*image.texture.borrow();
            own_texture.ptr_eq(texture) && *own_level != level
        })?;
        Some(&image.name)
    }

    /// Records an image uniform and gives it an image unit. The program must be in use.
    pub fn add_image(
        &mut self,
        program: &Object<glow::Program>,
        source: &ShaderSource,
        name: String,
        location: &glow::UniformLocation,
        image_type: SamplerType,
    ) -> Result<()> {
        let (context, gl) = (&program.context, program.context.gl());
        context.require(Feature::Images)?;
        image_type.require_shape(context)?;
        let mut unit = [self.images.len() as i32];
        if gl.version.es {
            // SAFETY: an image uniform is one number.
            unsafe { gl.get_uniform_i32(program.name, location, &mut unit) };
        }
        let (unit, limit) = (unit[0] as u32, context.limits().image_units);
        GlError::check_limit("the number of images in a shader", unit as usize + 1, limit)?;
        check_free(
            self.images.iter().map(|(unit, image)| (*unit, &image.name)),
            unit,
            source.name(),
            &name,
        )?;
        if !gl.version.es {
            gl.uniform_1_i32(Some(location), unit as i32);
        }
        let qualifiers = image_format::declared_qualifiers(source, &name);
        let image = ImageInput { name, image_type, qualifiers, texture: RefCell::default() };
        self.images.push((unit, image));
        Ok(())
    }
}

/// Fails if another input has this binding point already.
fn check_free<'a>(
    mut taken: impl Iterator<Item = (u32, &'a String)>,
    binding: u32,
    shader: &str,
    name: &str,
) -> Result<()> {
    let Some((_, first)) = taken.find(|(point, _)| *point == binding) else { return Ok(()) };
    let (shader, first, second) = (shader.into(), first.clone(), name.into());
    Err(GlError::SharedBinding { shader, first, second, binding })
}

impl Shader {
    /// Gives a `buffer` block its buffer. The shader does not keep the buffer alive, and must keep
    /// its own indices inside it: an array's `length()` follows the buffer's size.
    pub fn set_storage_buffer(&self, block: &str, buffer: &impl AsStorage) -> Result<()> {
        self.context().check_owns("storage buffer", &buffer.buffer().object.context)?;
        match self.writable.blocks.iter().find(|(_, found)| is_named(&found.name, block)) {
            Some((_, found)) => *found.buffer.borrow_mut() = Rc::downgrade(buffer.buffer()),
            None => self.check_spelling(block),
        }
        Ok(())
    }

    /// Gives an image uniform, such as an `image2D`, one mip level of a texture to load from and
    /// store to. The texture's format must be the one in the uniform's `layout(rgba8)`, and its
    /// shape must suit the uniform's type.
    #[doc(alias = "imageStore")]
    pub fn set_image(&self, name: &str, texture: &Texture, level: u32) -> Result<()> {
        let found = self.writable.images.iter().find(|(_, found)| is_named(&found.name, name));
        let Some((_, image)) = found else {
            self.check_spelling(name);
            return Ok(());
        };
        let specification = texture.specification();
        let format = specification.format;
        if !image.qualifiers.is_empty()
            && !image.qualifiers.contains(&image_format::qualifier(format))
        {
            let (shader, declared) = (self.name.clone(), image.qualifiers.join(" or "));
            return Err(GlError::ImageFormat {
                shader,
                name: name.into(),
                declared,
                given: format,
            });
        }
        self.check_texture(name, image.image_type, texture)?;
        if specification.compressed.is_some() || !format.suits_images(self.context().version().es) {
            return Err(GlError::UnsuitableFormat { format, feature: "image load and store" });
        }
        texture.0.locate(TextureRegion::WHOLE.level(level))?;
        image.texture.replace((Rc::downgrade(&texture.0), level));
        Ok(())
    }

    pub(super) fn bind_writable(&self, target: Option<&Framebuffer>) -> Result<()> {
        let gl = self.context().gl();
        for (point, block) in &self.writable.blocks {
            // Some drivers round a block's size up to 16 bytes, and others do not.
            let buffer = self.buffer_of(block, block.size.saturating_sub(12).max(4))?;
            gl.bind_buffer_base(glow::SHADER_STORAGE_BUFFER, *point, Some(buffer.object.name));
            gl.trace.note(&block.name);
            buffer.written_by_gpu.set(true);
        }
        for (unit, image) in &self.writable.images {
            let (texture, level) = &*image.texture.borrow();
            let texture = self.input_texture(&image.name, texture, Some(*level), target)?;
            texture.resolve();
            let (name, level) = (Some(texture.object.name), *level as i32);
            let layered = texture.specification.shape != TextureShape::Flat;
            let format = texture.specification.format.gl().internal;
            gl.bind_image_texture(*unit, name, level, layered, 0, glow::READ_WRITE, format);
            gl.trace.note(&image.name);
        }
        Ok(())
    }

    /// Issues a memory barrier if the shader can write to buffers or images. Without one, later
    /// calls may not see those writes.
    pub(in crate::opengl) fn finish_writes(&self) {
        let WritableInputs { blocks, images, counters } = &self.writable;
        if !blocks.is_empty() || !images.is_empty() || !counters.is_empty() {
            self.context().gl().memory_barrier(glow::ALL_BARRIER_BITS);
        }
        for texture in images.iter().filter_map(|(_, image)| image.texture.borrow().0.upgrade()) {
            texture.mark_changed();
        }
    }
}
