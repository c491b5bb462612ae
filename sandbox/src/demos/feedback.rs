//! A fountain by transform feedback. A vertex shader reads each particle from one buffer and writes
//! it, a step later, to another. The CPU never sees them again.

use filbert::prelude::*;

use super::common::{Particle, ParticleView, STEP, Steps, random};
use super::{Demo, Slider};

const COUNT: u32 = 30_000;

pub struct Fountain {
    /// A draw cannot write to what it reads, so these take turns. The first is the newer.
    buffers: [(VertexBuffer, VertexArray); 2],
    step: Shader,
    steps: Steps,
    view: ParticleView,
    sliders: [Slider; 1],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Fountain> {
    let particles: Vec<Particle> = (0..COUNT).map(in_flight).collect();
    let buffer = || -> Result<_> {
        let buffer = VertexBuffer::from_vertices(context, &particles)?;
        let mut array = VertexArray::new(context)?;
        array.add_vertex_buffer(&buffer)?;
        Ok((buffer, array))
    };
    let step = Shader::load(context, "filbert:/shaders/demos/fountain.glsl")?;
    let view = ParticleView::new(context)?;
    Ok(Fountain {
        buffers: [buffer()?, buffer()?],
        step,
        sliders: [Slider::new("speed", 1.0, 0.0..=2.0)],
        steps: Steps::default(),
        view,
    })
}

/// A particle of one of twelve jets, some way along its arc. Its w is its age.
fn in_flight(index: u32) -> Particle {
    let [spread, lean, speed, age] = random(index);
    let (sin, cos) =
        (((index % 12) as f32 + 0.15 * spread) * std::f32::consts::TAU / 12.0).sin_cos();
    let (out, up) = (1.5 + 0.25 * lean, 6.5 + 0.5 * speed);
    let (launch, gravity, age) =
        (vec3(out * sin, up, out * cos), vec3(0.0, -9.8, 0.0), age * up / 4.9);
    Particle {
        position: (launch * age + gravity * (0.5 * age * age)).push(age),
        velocity: (launch + gravity * age).push(0.0),
    }
}

impl Layer for Fountain {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        self.step.set_uniform("u_Step", STEP * self.sliders[0].value)?;
        let points = RenderCommand::new(tick.target).primitive(Primitive::Points);
        for _ in 0..self.steps.due(tick.time) {
            let [(_, newer), (older, _)] = &self.buffers;
            points.capture(older).draw(&self.step, newer)?;
            self.buffers.swap(0, 1);
        }
        let camera = Camera::perspective([0.6, 3.0, 5.4], [0.0, 0.8, 0.0]);
        self.view.draw(tick.target, camera, &self.buffers[0].1)
    }
}

impl Demo for Fountain {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
