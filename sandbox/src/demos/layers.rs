//! The layers that a material can have, each on a ball, before a wall for the glass to bend.

use filbert::asset::layers::{Anisotropy, Clearcoat, Iridescence, Sheen, Transmission};
use filbert::prelude::*;

use super::common::Captions;
use super::{Demo, Slider};

struct Balls {
    renderer: SceneRenderer,
    frame: Frame,
    orbit: EditorCamera,
    sky: Sky,
    ball: Handle<Mesh>,
    block: Handle<Mesh>,
    tiles: Handle<Effect>,
    /// One for each ball, and the sliders that they were made with.
    effects: Option<([Handle<Effect>; 6], [Slider; 2])>,
    captions: Captions,
    sliders: [Slider; 2],
}

pub fn create(context: &Context, settings: RenderSettings) -> Result<impl Demo + use<>> {
    let mut tiles = Material::new(Color::WHITE).roughness(0.8);
    let image = Handle::new(Image::load("filbert:/assets/textures/tiles.png")?);
    tiles.base_color_map = Some(TextureMap::new(&image).tiled(14.0));
    Ok(Balls {
        renderer: SceneRenderer::new(context, settings)?,
        frame: Frame::new(),
        orbit: EditorCamera::new([0.0, 1.7, 3.7], [0.0, 1.0, 0.0]),
        sky: Sky::new(Environment::sky()),
        ball: Handle::new(Shape::Sphere.mesh().with_tangents()),
        block: Handle::new(Shape::Cube.mesh()),
        tiles: tiles.effect(),
        effects: None,
        captions: Captions::new(context),
        sliders: [
            Slider::new("index-of-refraction", 1.5, 1.0..=2.5),
            Slider::new("thickness", 0.4, 0.0..=1.5),
        ],
    })
}

fn materials([ior, thickness]: [Slider; 2]) -> [Material; 6] {
    let mut glass = Material::new(Color::WHITE).roughness(0.0);
    glass.layers.transmission.insert(Transmission::default()).thickness = thickness.value;
    glass.layers.ior = ior.value;

    let mut frosted = glass.clone().roughness(0.35);
    let volume = frosted.layers.transmission.get_or_insert_default();
    (volume.attenuation_color, volume.attenuation_distance) = (Color::hex(0x90e8d0), 0.5);

    let mut lacquer = Material::new(Color::hex(0xb01818)).metallic(0.6).roughness(0.5);
    lacquer.layers.clearcoat = Some(Clearcoat::default());

    let mut velvet = Material::new(Color::hex(0x201050)).roughness(1.0);
    velvet.layers.sheen.insert(Sheen::default()).color = Color::hex(0xc0a0ff);

    let mut brushed = Material::new(Color::hex(0xe8d8c0)).metallic(1.0).roughness(0.25);
    brushed.layers.anisotropy.insert(Anisotropy::default()).strength = 0.9;

    let mut oil = Material::new(Color::hex(0xa8a8a8)).metallic(1.0).roughness(0.15);
    oil.layers.iridescence = Some(Iridescence::default());
    [glass, frosted, lacquer, velvet, brushed, oil]
}

impl Layer for Balls {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        self.orbit.update(tick.input, tick.target.size());
        let frame = &mut self.frame;
        frame.clear();
        frame.submit_camera(self.orbit.camera());
        frame.submit_sky(&self.sky);
        frame.submit_light(Light::directional([0.4, -0.6, -0.8], 4.0));
        for middle in [[0.0, -6.0, 0.0], [0.0, 6.0, -7.0]] {
            frame.submit(&self.block, &self.tiles, Transform::at(middle).scale([12.0; 3]).matrix());
        }
        self.effects.take_if(|(_, made_with)| *made_with != self.sliders);
        let make = || (materials(self.sliders).map(|material| material.effect()), self.sliders);
        for (place, effect) in self.effects.get_or_insert_with(make).0.iter().enumerate() {
            let at = [1.2 * (place % 3) as f32 - 1.2, 1.6 - 1.1 * (place / 3) as f32, 0.0];
            frame.submit(&self.ball, effect, Transform::at(at).matrix());
        }
        self.renderer.render(frame, tick.target)?;
        self.captions.draw_line(
            tick.target,
            "transmission, volume, clearcoat, sheen, anisotropy, iridescence",
        )
    }
}

impl Demo for Balls {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }

    fn renderer(&self) -> Option<&SceneRenderer> {
        Some(&self.renderer)
    }

    fn projection(&self) -> Option<Projection> {
        Some(self.frame.camera().projection)
    }
}
