//! The particle emitter component.

use std::path::PathBuf;

use super::{Layering, POSITIVE};
use crate::renderer::{ParticleProps, ParticleSystem};
use crate::scene::reflect::unsigned_field;
use crate::scene::{Component, Field, Fields};

/// Emits particles at its entity's position while the scene plays. The particles do not follow the
/// entity, and are removed with it. In a scene that has meshes, they face the camera and are soft.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParticleEmitterComponent {
    /// How many particles are emitted each second.
    pub rate: f32,
    /// How many extra particles to emit in the next step, after which this is reset to 0.
    pub burst: u32,
    /// The velocity, colours, sizes and lifetime of each new particle.
    pub props: ParticleProps,
    /// The image file of the particles' texture. With none, they are plain squares.
    pub texture: Option<PathBuf>,
    /// How near to a mesh behind it a particle starts to fade. Unless set, it is half their size.
    pub softness: Option<f32>,
    /// The particles' draw order and blend mode.
    pub layering: Layering,
    pub(crate) particles: Option<ParticleSystem>,
    /// The fraction of a particle that `rate` has accumulated but not yet emitted.
    pub(crate) owed: f32,
    /// The emitter's position in the world when the step began.
    pub(crate) last_origin: Option<nalgebra_glm::Vec3>,
}

impl ParticleEmitterComponent {
    /// How many of the emitter's particles are alive.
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
            softness: None,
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
        unsigned_field(fields, "Burst", &mut self.burst);
        fields("LifeTime", Field::Number(&mut props.life_time, POSITIVE));
        for (key, xy, z) in [
            ("Velocity", &mut props.velocity, &mut props.velocity_z),
            ("VelocityVariation", &mut props.velocity_variation, &mut props.velocity_variation_z),
            ("Acceleration", &mut props.acceleration, &mut props.acceleration_z),
        ] {
            let mut vector = xy.push(*z);
            fields(key, Field::Numbers(vector.as_mut_slice()));
            (*xy, *z) = (vector.xy(), vector.z);
        }
        fields("ColorBegin", Field::Color(&mut props.color_begin));
        fields("ColorEnd", Field::Color(&mut props.color_end));
        fields("SizeBegin", Field::Number(&mut props.size_begin, POSITIVE));
        fields("SizeEnd", Field::Number(&mut props.size_end, POSITIVE));
        fields("SizeVariation", Field::Number(&mut props.size_variation, POSITIVE));
        fields("Softness", Field::OptionalNumber(&mut self.softness, POSITIVE));
        fields("TexturePath", Field::Path(&mut self.texture));
        self.layering.fields(fields);
    }
}
