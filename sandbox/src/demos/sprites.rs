//! What `Renderer2D` draws. The caption says how many draw calls that took, and why.

use std::f32::consts::TAU;

use filbert::prelude::*;

use super::Demo;
use super::common::{BACKGROUND, Captions};

pub struct Sprites {
    renderer: Renderer2D,
    controller: OrthographicCameraController,
    /// The ground never moves, so it is uploaded once.
    ground: Handle<DrawList>,
    wood: Handle<Image>,
    tiles: Handle<Image>,
    gem: SubTexture,
    captions: Captions,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Sprites> {
    let sheet = Image::load("filbert:/assets/textures/sheet.png")?;
    let sheet = Handle::new(sheet.filter(Filter::Nearest).mipmaps(false));
    let [brick, grass, water, gem] =
        [0, 1, 2, 3].map(|column| SubTexture::cell(&sheet, [column, 0], [16, 16]));

    let mut ground = DrawList::new();
    for column in -20..=20_i8 {
        let top = if (2..=5).contains(&column) { &water } else { &grass };
        for (y, cell) in [(-2.0, top), (-3.0, &brick)] {
            ground.draw_quad(Quad::new([f32::from(column), y], [1.0; 2]).sub_texture(cell));
        }
    }
    Ok(Sprites {
        renderer: Renderer2D::new(context),
        controller: OrthographicCameraController::new([0.0, 0.4], 9.6),
        ground: Handle::new(ground),
        wood: Handle::new(Image::load("filbert:/assets/textures/crate.png")?),
        tiles: Handle::new(Image::load("filbert:/assets/textures/tiles.png")?),
        gem,
        captions: Captions::new(context),
    })
}

impl Layer for Sprites {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        self.controller.update(tick);
        let (camera, time) = (self.controller.camera(), tick.time);
        RenderCommand::new(tick.target).clear(BACKGROUND)?;
        let mut scene = self.renderer.begin_scene(tick.target, &camera);
        scene.draw_retained(&self.ground);

        // Two textures, plain colours, lines and outlines all share one batch.
        scene.draw_quad(Quad::new([-6.0, -0.5], [2.0; 2]).texture(&self.wood));
        scene.draw_quad(
            Quad::new([-4.2, -0.9], [1.2; 2]).texture(&self.wood).color(Color::hex(0x90d0ff)),
        );
        scene.draw_quad(Quad::new([-5.5, 2.8], [3.0; 2]).texture(&self.tiles).tiling_factor(3.0));
        let spinning = Quad::new([-5.5, 2.8], [1.4; 2]).rotation(time + 0.4);
        scene.draw_quad(spinning.texture(&self.wood));
        scene.draw_rect(Quad::new([-5.5, 2.8], [3.4; 2]).color(Color::hex(0xf0be60)), 0.08);
        for step in 0..24_u8 {
            let turn = f32::from(step) / 24.0;
            let angle = TAU * turn + 0.2 * time;
            let (middle, out) = (vec2(-0.5, 2.0), vec2(angle.cos(), angle.sin()));
            let color = Color::hsv(turn, 0.65, 1.0);
            scene.draw_line(
                Line::new(middle + out * 0.5, middle + out * 1.6, 0.02 + 0.1 * turn).color(color),
            );
            scene.draw_quad(
                Quad::new(middle + out * 2.2, [0.6; 2])
                    .rotation(angle)
                    .color(color.with_alpha(0.7)),
            );
        }

        // The sheet has another sampler, and circles another vertex format: a new batch for each.
        for x in [2.0, 3.0, 4.0, 5.0] {
            let height = 0.2 * (3.0 * time + x).sin() - 0.7;
            scene.draw_quad(Quad::new([x, height], [0.8; 2]).sub_texture(&self.gem));
        }
        scene.draw_circle(Circle::new([5.3, 2.7], 1.9).fade(0.9).color(Color::hex(0xff9a3c)));
        scene.draw_circle(Circle::new([5.3, 2.7], 0.8).color(Color::hex(0xffe9a8)));
        scene.draw_circle(Circle::new([5.3, 2.7], 1.9).thickness(0.04));
        if let Some(mouse) = tick.input.mouse_position() {
            let pointer = camera.screen_to_world(mouse, tick.target.size());
            scene.draw_circle(Circle::new(pointer, 0.3).thickness(0.2));
        }

        let statistics = scene.end()?;
        self.captions
            .draw_line(tick.target, &format!("{statistics}. Drag or use WASD; the wheel zooms"))
    }
}

impl Demo for Sprites {}
