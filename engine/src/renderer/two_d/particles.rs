//! The particle system of the episode "Particle System in One Hour": quads that move, shrink and
//! fade.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use nalgebra_glm::{Vec2, Vec3, Vec4, vec2};

use super::{Canvas, Quad};
use crate::spec::Color;

/// What a new particle is like.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleProps {
    /// The mean starting velocity, in units a second.
    pub velocity: Vec2,
    /// The width of the random range around `velocity`.
    pub velocity_variation: Vec2,
    /// A constant acceleration, such as gravity.
    pub acceleration: Vec2,
    /// The z of `velocity`, for particles in 3D.
    pub velocity_z: f32,
    /// The z of `velocity_variation`.
    pub velocity_variation_z: f32,
    /// The z of `acceleration`.
    pub acceleration_z: f32,
    /// A particle's colour when it is emitted.
    pub color_begin: Color,
    /// A particle's colour at the end of its life.
    pub color_end: Color,
    /// A particle's mean width when it is emitted.
    pub size_begin: f32,
    /// A particle's width at the end of its life.
    pub size_end: f32,
    /// The width of the random range around `size_begin`.
    pub size_variation: f32,
    /// How long a particle lives, in seconds.
    pub life_time: f32,
}

impl Default for ParticleProps {
    /// Sparks that rise.
    fn default() -> Self {
        Self {
            velocity: vec2(0.0, 1.5),
            velocity_variation: vec2(2.0, 1.0),
            acceleration: Vec2::zeros(),
            velocity_z: 0.0,
            velocity_variation_z: 0.0,
            acceleration_z: 0.0,
            color_begin: Color::hex(0xffd47b),
            color_end: Color::hex(0xfe6d29).with_alpha(0.0),
            size_begin: 0.3,
            size_end: 0.0,
            size_variation: 0.2,
            life_time: 1.0,
        }
    }
}

/// A pool of particles. When it is full, a new one replaces the oldest. The same calls always give
/// the same particles.
#[derive(Clone, Debug)]
pub struct ParticleSystem {
    particles: VecDeque<Particle>,
    capacity: usize,
    random: u64,
}

#[derive(Clone, Debug)]
struct Particle {
    /// The emitter's properties, with this particle's random velocity and size.
    props: ParticleProps,
    origin: Vec3,
    rotation: f32,
    age: f32,
}

impl ParticleSystem {
    /// An empty pool with room for `capacity` particles. Pools with different seeds differ.
    pub fn new(capacity: usize, seed: u64) -> Self {
        Self { particles: VecDeque::new(), capacity: capacity.max(1), random: seed }
    }

    /// How many particles are alive.
    pub fn count(&self) -> usize {
        self.particles.len()
    }

    /// Emits a particle at a place in the world.
    pub fn emit(&mut self, origin: impl super::Position, props: &ParticleProps) {
        self.emit_aged(origin.xyz(), props, 0.0);
    }

    /// Emits a particle that left `origin` `age` seconds ago.
    pub(crate) fn emit_aged(&mut self, origin: Vec3, props: &ParticleProps, age: f32) {
        let [x, y, size, turn] = [(); 4].map(|()| crate::random::fraction(&mut self.random) - 0.5);
        let is_flat = props.velocity_variation_z == 0.0;
        let z = if is_flat { 0.0 } else { crate::random::fraction(&mut self.random) - 0.5 };
        let props = ParticleProps {
            velocity_z: props.velocity_z + props.velocity_variation_z * z,
            velocity: props.velocity + props.velocity_variation.component_mul(&vec2(x, y)),
            size_begin: props.size_begin + props.size_variation * size,
            ..*props
        };
        if self.particles.len() == self.capacity {
            self.particles.pop_front();
        }
        self.particles.push_back(Particle { props, origin, rotation: TAU * turn, age });
    }

    /// Ages the particles, and removes those whose life is over.
    pub fn update(&mut self, seconds: f32) {
        self.particles.retain_mut(|particle| {
            particle.age += seconds;
            particle.age < particle.props.life_time
        });
    }

    /// Draws a quad for each particle, once `finish` has given it an image or a blend.
    pub fn draw<'a>(&self, canvas: &mut impl Canvas, finish: impl Fn(Quad<'a>) -> Quad<'a>) {
        for (_, quad) in self.quads(0.0) {
            canvas.draw_quad(finish(quad));
        }
    }

    /// The centre and the quad of each particle as it was `seconds` ago, for drawing between two
    /// steps.
    pub(crate) fn quads(&self, seconds: f32) -> impl Iterator<Item = (Vec3, Quad<'static>)> {
        let emitted = self.particles.iter().filter(move |particle| particle.age >= seconds);
        emitted.map(move |Particle { props, origin, rotation, age }| {
            let age = age - seconds;
            let velocity = props.velocity.push(props.velocity_z);
            let acceleration = props.acceleration.push(props.acceleration_z);
            let center = origin + (velocity * age + acceleration * (0.5 * age * age));
            let spent = (age / props.life_time).min(1.0);
            let size = props.size_begin + (props.size_end - props.size_begin) * spent;
            let [begin, end] =
                [props.color_begin, props.color_end].map(|color| Vec4::from(color.to_array()));
            let color: [f32; 4] = begin.lerp(&end, spent).into();
            (
                center,
                Quad::new(center, [size; 2]).rotation(rotation + 0.6 * age).color(color.into()),
            )
        })
    }
}
