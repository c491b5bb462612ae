//! The textures and uniform blocks that passes have shared with every effect in this frame.

use bytemuck::Pod;

use crate::asset::Effect;
use crate::opengl::{Context, Shader, Texture, UniformBuffer};
use crate::renderer::Result;

#[derive(Default)]
pub(in crate::renderer) struct Published {
    textures: Vec<(&'static str, Texture)>,
    /// These outlive the frame, so that a block that has not changed is not uploaded again.
    blocks: Vec<Block>,
}

struct Block {
    name: &'static str,
    buffer: UniformBuffer,
    contents: Vec<u8>,
    is_published: bool,
}

impl Published {
    pub fn set_texture(&mut self, sampler: &'static str, texture: &Texture) {
        self.textures.retain(|(name, _)| *name != sampler);
        self.textures.push((sampler, texture.share()));
    }

    pub fn texture(&self, sampler: &str) -> Option<&Texture> {
        self.textures.iter().find(|(name, _)| *name == sampler).map(|(_, texture)| texture)
    }

    pub fn set_block<T: Pod>(
        &mut self,
        context: &Context,
        name: &'static str,
        contents: &T,
    ) -> Result<()> {
        let bytes = bytemuck::bytes_of(contents);
        let Some(block) = self.blocks.iter_mut().find(|block| block.name == name) else {
            let buffer = UniformBuffer::new(context, contents)?;
            self.blocks.push(Block { name, buffer, contents: bytes.to_vec(), is_published: true });
            return Ok(());
        };
        if block.contents != bytes {
            block.buffer.set_data(contents)?;
            bytes.clone_into(&mut block.contents);
        }
        block.is_published = true;
        Ok(())
    }

    /// Gives a shader whichever of them it declares. The effect's own textures come first.
    pub fn offer_to(&self, shader: &Shader, effect: &Effect) -> Result<()> {
        for (name, texture) in &self.textures {
            match effect.has_texture(name) {
                true => shader.offer_texture_to_includes(name, texture)?,
                false => shader.offer_texture(name, texture)?,
            }
        }
        for block in self.blocks.iter().filter(|block| block.is_published) {
            shader.offer_uniform_buffer(block.name, &block.buffer)?;
        }
        Ok(())
    }

    /// Ends the frame. A block that this frame did not publish is freed.
    pub fn clear(&mut self) {
        self.textures.clear();
        self.blocks.retain_mut(|block| std::mem::take(&mut block.is_published));
    }
}
