//! Each channel is divided by 255.

use filbert::prelude::*;

pub fn create(_: &Context) -> Result<impl Layer + use<>> {
    Ok(|tick: &mut Tick| {
        RenderCommand::new(tick.target).clear(Color::rgb(1.0, 128.0 / 255.0, 0.0))?;
        Ok(())
    })
}
