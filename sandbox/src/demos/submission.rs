//! A game on its own thread. It holds handles and fills frames, and never sees the renderer.

use filbert::prelude::*;

use super::Demo;
use super::common::Captions;

struct Game {
    cube: Handle<Mesh>,
    sphere: Handle<Mesh>,
    paint: Handle<Effect>,
    ripple: Handle<Effect>,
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
    }
}

pub struct Submission {
    simulation: SimulationLayer,
    captions: Captions,
}

pub fn create(context: &Context, settings: RenderSettings) -> Result<Submission> {
    let ripple = Effect::new("filbert:/shaders/demos/ripple.glsl");
    let game = Game {
        cube: Handle::new(Shape::Cube.mesh()),
        sphere: Handle::new(Shape::Sphere.mesh()),
        paint: Material::new(Color::hex(0xf0a050)).roughness(0.35).effect(),
        ripple: Handle::new(ripple.parameter("u_Glow", Color::hex(0x3cf0c8).to_linear())),
    };
    let renderer = SceneRenderer::new(context, settings)?;
    let simulation = SimulationLayer::new(renderer, game, Threading::Threaded)?;
    Ok(Submission { simulation, captions: Captions::new(context) })
}

impl Layer for Submission {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        self.simulation.on_update(tick)?;
        self.captions.draw_line(
            tick.target,
            "Hold Space to hide the cube, or Shift to change the sphere's effect",
        )
    }
}

impl Demo for Submission {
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
