//! A game on its own thread. It holds handles and fills frames, and never sees the renderer.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use filbert::prelude::*;

use super::common::Captions;
use super::{Demo, Slider};

struct Game {
    cube: Handle<Mesh>,
    sphere: Handle<Mesh>,
    paint: Handle<Effect>,
    ripple: Handle<Effect>,
    /// Set by the window's thread, from a slider.
    moons: Arc<AtomicU32>,
}

const NAMES: [&str; 2] = ["Cube", "Sphere"];

impl Simulation for Game {
    fn update(&mut self, step: &Step, frame: &mut Frame) {
        frame.submit_background_color(Color::NAVY);
        frame.submit_camera(Camera::perspective([0.0, 0.8, 3.6], [0.0; 3]));
        frame.submit_light(Light::directional([0.3, -0.6, -0.8], 3.0));
        frame.submit_light(Light::point([3.0, -1.0, 1.5], 8.0).color(Color::hex(0x6688ff)));

        if !step.input.is_key_down(Key::Space) {
            let transform = Transform::at([-1.0, 0.0, 0.0]).rotation([0.4, step.time + 0.8, 0.0]);
            frame.submit_entity(&self.cube, &self.paint, transform.matrix(), 0);
        }
        let effect = if step.input.is_shift_down() { &self.ripple } else { &self.paint };
        let transform = Transform::at([1.0, 0.0, 0.0]).scale([1.4; 3]);
        frame.submit_entity(&self.sphere, effect, transform.matrix(), 1);

        // These share a mesh and an effect, so any number of them is one draw call.
        for moon in 0..self.moons.load(Relaxed) {
            let (sin, cos) = (2.4 * moon as f32 + 0.2 * step.time).sin_cos();
            let out = 2.2 + 0.03 * (moon as f32).sqrt();
            let transform = Transform::at([out * sin, -0.8, out * cos - 1.0]).scale([0.06; 3]);
            frame.submit(&self.cube, &self.paint, transform.matrix());
        }
    }
}

pub struct Submission {
    simulation: SimulationLayer,
    moons: Arc<AtomicU32>,
    sliders: [Slider; 1],
    captions: Captions,
}

pub fn create(context: &Context, settings: RenderSettings) -> Result<Submission> {
    let ripple = Effect::new("filbert:/shaders/demos/ripple.glsl");
    let moons = Arc::new(AtomicU32::new(0));
    let game = Game {
        moons: moons.clone(),
        cube: Handle::new(Shape::Cube.mesh()),
        sphere: Handle::new(Shape::Sphere.mesh()),
        paint: Material::new(Color::hex(0xf0a050)).roughness(0.35).effect(),
        ripple: Handle::new(ripple.parameter("u_Glow", Color::hex(0x3cf0c8).to_linear())),
    };
    let renderer = SceneRenderer::new(context, settings)?;
    let simulation = SimulationLayer::new(renderer, game, Threading::Threaded)?;
    let sliders = [Slider::whole("moons", 0, 0..=5000)];
    Ok(Submission { simulation, moons, sliders, captions: Captions::new(context) })
}

impl Layer for Submission {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        self.moons.store(self.sliders[0].count(), Relaxed);
        self.simulation.on_update(tick)?;
        self.captions.draw_line(
            tick.target,
            "Hold Space to hide the cube, or Shift to change the sphere's effect",
        )
    }
}

impl Demo for Submission {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }

    fn renderer(&self) -> Option<&SceneRenderer> {
        Some(&self.simulation.renderer)
    }

    fn projection(&self) -> Option<Projection> {
        Some(self.simulation.frame().camera().projection)
    }

    fn pick(&self, x: u32, y: u32) -> Result<Option<String>> {
        let id = self.simulation.renderer.pick(x, y)?;
        Ok(id.and_then(|id| NAMES.get(id as usize)).map(|&name| name.into()))
    }
}
