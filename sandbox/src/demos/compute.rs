//! Stars in orbit, by a compute shader. It changes the vertex buffer in place, as a storage buffer,
//! so one buffer is enough.

use std::f32::consts::PI;

use filbert::prelude::*;

use super::Demo;
use super::common::{Particle, ParticleView, STEP, Steps, random};

const COUNT: u32 = 60_000;
/// The shader's `local_size_x`.
const GROUP_SIZE: u32 = 64;
const PULL: f32 = 9.0;

pub struct Galaxy {
    stars: VertexArray,
    step: Shader,
    steps: Steps,
    view: ParticleView,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Galaxy> {
    let step = Shader::load(context, "filbert:/shaders/demos/orbits.glsl")?;
    let buffer =
        VertexBuffer::from_vertices(context, &(0..COUNT).map(in_orbit).collect::<Vec<_>>())?;
    step.set_storage_buffer("Particles", &buffer)?;
    step.set_uniform("u_Step", 0.25 * STEP)?;
    step.set_uniform("u_Pull", PULL)?;

    let mut stars = VertexArray::new(context)?;
    stars.add_vertex_buffer(&buffer)?;
    Ok(Galaxy { stars, step, steps: Steps::default(), view: ParticleView::new(context)? })
}

/// A star in one of two arms, at the speed that keeps it on a circle.
fn in_orbit(index: u32) -> Particle {
    let [out, first, second, height] = random(index);
    let radius = 0.15 + 3.2 * out * out;
    let (sin, cos) = (PI * (index % 2) as f32 - 2.2 * radius + 1.1 * (first - second)).sin_cos();
    Particle {
        position: vec4(radius * sin, 0.1 * (height - 0.5), radius * cos, 0.0),
        velocity: vec4(cos, 0.0, -sin, 0.0) * (PULL / radius).sqrt(),
    }
}

impl Layer for Galaxy {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        for _ in 0..self.steps.due(tick.time) {
            self.step.dispatch([COUNT.div_ceil(GROUP_SIZE), 1, 1])?;
        }
        self.view.draw(
            tick.target,
            Camera::perspective([0.0, 3.6, 4.6], [0.0, -0.4, 0.0]),
            &self.stars,
        )
    }
}

impl Demo for Galaxy {}
