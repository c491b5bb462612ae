//! Clear the picture to the orange that a paint program calls 255, 128, 0. This tries to, and gets
//! yellow.
//!
//! `cargo run -- check clear-color`

use filbert::prelude::*;

pub fn create(_: &Context) -> Result<impl Layer + use<>> {
    Ok(|tick: &mut Tick| {
        RenderCommand::new(tick.target).clear(Color::rgb(255.0, 128.0, 0.0))?;
        Ok(())
    })
}
