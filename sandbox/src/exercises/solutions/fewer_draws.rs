//! Things of one kind are drawn together.

use filbert::prelude::*;

use crate::demos::common::shapes::GRAY;

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    let mut renderer = Renderer2D::new(context);
    let places: Vec<Vec2> =
        (0..100).map(|index| vec2((index % 20) as f32, (index / 20) as f32 * 2.0)).collect();

    Ok(move |tick: &mut Tick| {
        RenderCommand::new(tick.target).clear(GRAY)?;
        let mut scene = renderer.begin_scene(tick.target, &Camera::orthographic([9.5, 4.0], 12.0));
        for &place in &places {
            scene.draw_quad(Quad::new(place, [0.9, 1.5]).color(Color::hex(0x1a4d80)));
        }
        for &place in &places {
            scene.draw_circle(Circle::new(place, 0.3).color(Color::hex(0xe69933)));
        }
        scene.end()?;
        Ok(())
    })
}
