//! Text is filled from its outlines, so zoom in as far as you like. Type to add to the last line.

use filbert::prelude::*;

use super::Demo;
use super::common::BACKGROUND;

const GOLD: Color = Color::hex(0xf0be60);
const GREY: Color = Color::hex(0x4a5068);

pub struct Lettering {
    renderer: Renderer2D,
    controller: OrthographicCameraController,
    typed: String,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Lettering> {
    let controller = OrthographicCameraController::new([0.0; 2], 10.0);
    Ok(Lettering { renderer: Renderer2D::new(context), controller, typed: "Type here".into() })
}

impl Layer for Lettering {
    fn on_event(&mut self, event: &Event) -> Propagation {
        match event {
            Event::Typed(character) => self.typed.push(*character),
            Event::KeyPressed(Key::Backspace) | Event::KeyRepeated(Key::Backspace) => {
                _ = self.typed.pop()
            }
            // So that typing a W does not move the camera as well.
            Event::KeyPressed(key) if *key != Key::Escape => {}
            _ => return Propagation::Pass,
        }
        Propagation::Consume
    }

    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        self.controller.update(tick);
        RenderCommand::new(tick.target).clear(BACKGROUND)?;
        let mut scene = self.renderer.begin_scene(tick.target, &self.controller.camera());
        let centered = |size| TextStyle::new(size).align(Align::Center);

        // Measuring comes first, so that the box fits and all the text shares one batch.
        let width = centered(0.7).measure(&self.typed).x;
        scene.draw_rect(Quad::new([0.0, -3.8], [width + 0.6, 1.1]).color(GOLD), 0.04);
        let columns = [(-7.5, Align::Left), (0.0, Align::Center), (7.5, Align::Right)];
        for (x, _) in columns {
            scene.draw_line(Line::new([x, -0.4], [x, -2.4], 0.03).color(GREY));
        }

        scene.draw_text(Text::new("Filbert", [0.0, 2.5], &centered(2.4).color(GOLD)));
        scene.draw_text(Text::new(
            "AVATAR, To, Wave: the font's own kerning",
            [0.0, 1.4],
            &centered(0.6),
        ));
        let greetings = "Grüße · Привет · Γειά σου · ½ € · a box for what it lacks: 榛";
        scene.draw_text(Text::new(greetings, [0.0, 0.5], &centered(0.6)));
        for (x, align) in columns {
            let lines = format!("Several lines,\neach of them aligned\n{align:?}");
            scene.draw_text(Text::new(&lines, [x, -0.95], &TextStyle::new(0.55).align(align)));
        }
        let swinging = Transform::at([5.2, 3.2, 0.0]).rotation([0.0, 0.0, 0.3 * tick.time.cos()]);
        scene.draw_text(Text::from_transform("any transform", &swinging.matrix(), &centered(0.5)));
        scene.draw_text(Text::new(
            "This line is sharp too: use the wheel.",
            [-5.5, 3.2],
            &centered(0.2),
        ));
        scene.draw_text(Text::new(&self.typed, [0.0, -4.0], &centered(0.7)));
        scene.end()?;
        Ok(())
    }
}

impl Demo for Lettering {}
