//! What the series makes of a sprite sheet: a tile map, a flip-book, and particles.
//! Hold the mouse to make sparks.

use filbert::prelude::*;
use filbert::renderer::{Flipbook, ParticleProps, ParticleSystem, SpriteSheet, TileMap};

use super::{Demo, Slider};

const SKY: Color = Color::hex(0x3a4a7a);
const COIN: Flipbook = Flipbook::new(8, 4, 8.0);
const STEP: f32 = 1.0 / 60.0;

const LEVEL: [&str; 9] = [
    "................",
    "..cC.......cC...",
    "................",
    "................",
    ".........[==]...",
    "................",
    ".b..f.......b.f.",
    "################",
    "dddddddddddddddd",
];

pub struct Sheets {
    renderer: Renderer2D,
    sheet: SpriteSheet,
    map: TileMap,
    sparks: ParticleSystem,
    /// How far the particles have got. They start early, so that the first frame has some.
    simulated: f32,
    sliders: [Slider; 3],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Sheets> {
    let image = Image::load("filbert:/assets/platformer/Assets/Textures/Sheet.png")?;
    let image = Handle::new(image.filter(Filter::Nearest).mipmaps(false));
    let legend = |letter| Some(16 + "#d[=]bfcC".find(letter)? as u32);
    Ok(Sheets {
        renderer: Renderer2D::new(context),
        sheet: SpriteSheet::new(&image, [16, 16]),
        map: TileMap::from_letters(LEVEL, legend),
        sparks: ParticleSystem::new(1000, 1),
        simulated: -1.0,
        sliders: [
            Slider::new("frames-per-second", 10.0, 0.0..=30.0),
            Slider::whole("sparks-per-step", 3, 0..=12),
            Slider::new("gravity", -7.0, -20.0..=5.0),
        ],
    })
}

impl Layer for Sheets {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [rate, sparks, gravity] = self.sliders;
        let camera = Camera::orthographic([8.0, -4.5], 9.0);
        let mouse =
            tick.input.mouse_position().filter(|_| tick.input.is_button_down(MouseButton::Left));
        let source = mouse.map_or(vec2(3.0, -6.8), |pixel| {
            camera.screen_to_world(pixel, tick.target.size()).xy()
        });

        let mut spark = ParticleProps::default();
        (spark.velocity, spark.acceleration) = (vec2(0.0, 6.0), vec2(0.0, gravity.value));
        spark.velocity_variation = vec2(3.0, 2.5);
        self.simulated = self.simulated.max(tick.time - 1.0);
        while self.simulated < tick.time {
            self.sparks.update(STEP);
            (0..sparks.count()).for_each(|_| self.sparks.emit(source, &spark));
            self.simulated += STEP;
        }

        RenderCommand::new(tick.target).clear(SKY)?;
        let mut scene = self.renderer.begin_scene(tick.target, &camera);
        self.map.draw(&mut scene, &self.sheet, &Mat4::identity(), |tile| tile);

        let runner = self.sheet.cell(Flipbook::new(2, 4, rate.value).cell_at(tick.time));
        let x = (7.0 + 3.0 * tick.time) % 18.0 - 1.0;
        scene.draw_quad(Quad::new([x, -6.5], [1.0, 1.0]).sub_texture(&runner));
        for column in 0..4_u8 {
            let coin = self.sheet.cell(COIN.cell_at(tick.time + f32::from(column) / 8.0));
            scene.draw_quad(
                Quad::new([9.5 + f32::from(column), -3.3], [1.0, 1.0]).sub_texture(&coin),
            );
        }
        self.sparks.draw(&mut scene, |quad| quad);
        scene.end()?;
        Ok(())
    }
}

impl Demo for Sheets {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
