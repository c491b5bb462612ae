//! What is hard about see-through things: glass behind glass, their shadows, fog, and a far cut-out.

use filbert::asset::layers::Transmission;
use filbert::prelude::*;

use super::{Demo, Slider};

pub struct Glass {
    renderer: SceneRenderer,
    frame: Frame,
    cube: Handle<Mesh>,
    ground: Handle<Effect>,
    fence: Handle<Effect>,
    panes: [Handle<Effect>; 3],
    sky: Sky,
    sliders: [Slider; 3],
}

pub fn create(context: &Context, settings: RenderSettings) -> Result<Glass> {
    let pane = |rgb| {
        let mut glass = Material::new(Color::hex(rgb)).roughness(0.0);
        glass.layers.transmission = Some(Transmission::default());
        glass.effect()
    };
    // A lattice that covers a quarter of its square, so its mean alpha is well under the cut-off.
    let is_wire = |x: u32, y: u32| (x + y) % 32 < 4 || (x + 64 - y) % 32 < 4;
    let lattice = Image::from_fn(64, 64, |x, y| Color {
        a: f32::from(is_wire(x, y)),
        ..Color::hex(0x30343a)
    });
    let mut map = TextureMap::new(&Handle::new(lattice.wrap(Wrap::Repeat).mipmaps(true)));
    map.transform = glm::scaling2d(&vec2(120.0, 4.0));
    let mut fence = Material::new(Color::WHITE).alpha_mode(AlphaMode::Mask(0.5));
    fence.base_color_map = Some(map);

    Ok(Glass {
        renderer: SceneRenderer::new(context, settings)?,
        frame: Frame::new(),
        cube: Handle::new(Shape::Cube.mesh()),
        ground: Material::new(Color::hex(0xd8d4cc)).roughness(0.9).effect(),
        fence: fence.effect(),
        panes: [0x70e8ff, 0xfff060, 0xff80d8].map(pane),
        sky: Sky::new(Environment::sky()),
        sliders: [
            Slider::new("sun", 2.3, 0.0..=6.3),
            Slider::new("spread", 0.9, 0.0..=2.0),
            Slider::new("fog", 0.0, 0.0..=0.2),
        ],
    })
}

impl Layer for Glass {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let ([sun, spread, fog], frame) =
            (self.sliders.map(|slider| slider.value), &mut self.frame);
        frame.clear();
        frame.submit_camera(Camera::perspective([0.0, 2.0, 5.5], [0.3, 0.7, 0.0]));
        frame.submit_sky(&self.sky);
        frame.submit_light(Light::directional([sun.cos(), -0.9, sun.sin()], 2.6));
        (frame.look_mut().fog, frame.look_mut().fog_color) = (fog, Some(Color::hex(0xc8d0d8)));

        let placed = |at: [f32; 3], size: [f32; 3]| Transform::at(at).scale(size).matrix();
        frame.submit(&self.cube, &self.ground, placed([0.0, -0.5, 0.0], [200.0, 1.0, 200.0]));
        frame.submit(&self.cube, &self.fence, placed([3.0, 1.0, -28.0], [0.001, 2.0, 60.0]));
        for (step, pane) in [-1.0, 0.0, 1.0].into_iter().zip(&self.panes) {
            frame.submit(
                &self.cube,
                pane,
                placed([spread * step, 0.8, 0.7 * step], [1.6, 1.6, 0.03]),
            );
        }
        frame.sprites_mut().draw_circle(Circle::new([0.0, 1.2, -2.0], 0.6).color(Color::WHITE));
        Ok(self.renderer.render(frame, tick.target)?)
    }
}

impl Demo for Glass {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }

    fn renderer(&self) -> Option<&SceneRenderer> {
        Some(&self.renderer)
    }
}
