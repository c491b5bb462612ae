//! A shader's source and the present values of its inputs, for a frame capture.

use super::Shader;
use crate::asset::Stage;
use crate::opengl::Texture;
use crate::spec::Scalar;

impl Shader {
    /// The name, the type and the value of each uniform, and then of each block.
    pub(in crate::opengl) fn describe_uniforms(&self) -> Vec<[String; 3]> {
        let mut names: Vec<_> =
            self.uniforms.names.iter().map(|(name, at)| (at.start, name)).collect();
        // An array's first element has two names, of which the longer is kept.
        names.sort_by_key(|(place, name)| (*place, usize::MAX - name.len()));
        names.dedup_by_key(|(place, _)| *place);
        let uniforms = names.into_iter().map(|(place, name)| {
            let (uniform, mut numbers) = (&self.uniforms.values[place], Vec::new());
            if let Some((_, value)) = uniform.current.get() {
                value.for_each_word(|word| {
                    numbers.push(match uniform.value_type.scalar {
                        Scalar::F32 => (f32::from_bits(word) + 0.0).to_string(),
                        Scalar::U32 => word.to_string(),
                        _ => word.cast_signed().to_string(),
                    })
                });
            }
            let value = if numbers.is_empty() { "never set".into() } else { numbers.join(", ") };
            [name.clone(), uniform.value_type.name.into(), value]
        });
        let blocks = self
            .blocks
            .iter()
            .map(|block| [block.name.clone(), "block".into(), format!("{} bytes", block.size)]);
        uniforms.chain(blocks).collect()
    }

    /// The name of each sampler and its texture, in the order of their texture units.
    pub(in crate::opengl) fn textures(&self) -> impl Iterator<Item = (String, Texture)> {
        let samplers = self.uniforms.samplers.iter();
        samplers.filter_map(|sampler| {
            Some((sampler.name.clone(), Texture(sampler.texture.borrow().upgrade()?)))
        })
    }

    /// The GLSL of each stage, as the driver got it.
    pub(in crate::opengl) fn sources(&self) -> Vec<(Stage, String)> {
        self.source
            .stages()
            .iter()
            .map(|&stage| (stage, self.context().glsl(&self.source, stage)))
            .collect()
    }
}
