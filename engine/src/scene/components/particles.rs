//! What gives off particles.

use std::path::PathBuf;

use super::{Layering, POSITIVE};
use crate::renderer::{ParticleProps, ParticleSystem};
use crate::scene::reflect::natural;
use crate::scene::{Component, Field, Fields};

/// Gives off particles at its entity's place while its scene plays. They stay in the world, and go
/// when the entity does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParticleEmitterComponent {
    /// How many in a second.
    pub rate: f32,
    /// How many at once in the next step, after which this is 0.
    pub burst: u32,
    /// What they are like.
    pub props: ParticleProps,
    /// An image file. With none, they are squares.
    pub texture: Option<PathBuf>,
    /// Their order and their blend.
    pub layering: Layering,
    pub(crate) particles: Option<ParticleSystem>,
    /// The part of a particle that its rate has yet to give.
    pub(crate) owed: f32,
    /// Its place in the world as the step began.
    pub(crate) last_origin: Option<nalgebra_glm::Vec3>,
}

impl ParticleEmitterComponent {
    /// How many of its particles are alive.
    pub fn count(&self) -> usize {
        self.particles.as_ref().map_or(0, ParticleSystem::count)
    }
}

impl Default for ParticleEmitterComponent {
    fn default() -> Self {
        Self {
            rate: 30.0,
            burst: 0,
            props: ParticleProps::default(),
            texture: None,
            layering: Layering::default(),
            particles: None,
            owed: 0.0,
            last_origin: None,
        }
    }
}

impl Component for ParticleEmitterComponent {
    const KEY: &'static str = "ParticleEmitterComponent";

    fn fields(&mut self, fields: &mut Fields) {
        let props = &mut self.props;
        fields("Rate", Field::Number(&mut self.rate, POSITIVE));
        natural(fields, "Burst", &mut self.burst);
        fields("LifeTime", Field::Number(&mut props.life_time, POSITIVE));
        fields("Velocity", Field::Numbers(props.velocity.as_mut_slice()));
        fields("VelocityVariation", Field::Numbers(props.velocity_variation.as_mut_slice()));
        fields("Acceleration", Field::Numbers(props.acceleration.as_mut_slice()));
        fields("ColorBegin", Field::Color(&mut props.color_begin));
        fields("ColorEnd", Field::Color(&mut props.color_end));
        fields("SizeBegin", Field::Number(&mut props.size_begin, POSITIVE));
        fields("SizeEnd", Field::Number(&mut props.size_end, POSITIVE));
        fields("SizeVariation", Field::Number(&mut props.size_variation, POSITIVE));
        fields("TexturePath", Field::Path(&mut self.texture));
        self.layering.fields(fields);
    }
}
