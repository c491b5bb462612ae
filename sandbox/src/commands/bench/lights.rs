//! The `lights` workload: small moving point lights over a floor with blocks on it.

use filbert::prelude::*;

use super::BACKGROUND;

pub fn swarm(context: &Context, count: usize) -> Result<impl Layer + use<>> {
    let (mut renderer, mut frame) = (super::meshes::renderer(context)?, Frame::new());
    let (cube, paint) = (Handle::new(Shape::Cube.mesh()), Material::default().effect());
    Ok(move |tick: &mut Tick| {
        frame.clear();
        frame.submit_background_color(BACKGROUND);
        frame.submit_camera(Camera::perspective([0.0, 34.0, 30.0], [0.0, 0.0, 3.0]));
        frame.submit(
            &cube,
            &paint,
            Transform::at([0.0, -0.5, 0.0]).scale([70.0, 1.0, 50.0]).matrix(),
        );
        for block in 0..96_u8 {
            let (column, row) = (f32::from(block % 12), f32::from(block / 12));
            frame.submit(
                &cube,
                &paint,
                Transform::at([5.0 * column - 27.5, 0.5, 5.0 * row - 17.5]).matrix(),
            );
        }
        for index in 0..count {
            // Steps by two irrational numbers fill a rectangle evenly, for any count.
            let [across, along] =
                [0.754_877_666, 0.569_840_291].map(|step| (index as f64 * step).fract() as f32);
            let (sin, cos) = (tick.time + index as f32).sin_cos();
            let place = [60.0 * across - 30.0 + sin, 0.6, 40.0 * along - 20.0 + cos];
            frame.submit_light(
                Light::point(place, 1.5).color(Color::hsv(across, 0.7, 1.0)).range(1.5),
            );
        }
        Ok(renderer.render(&frame, tick.target)?)
    })
}
