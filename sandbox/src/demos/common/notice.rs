//! What stands in for a demo that needs more than the driver has.

use filbert::prelude::*;

use super::{BACKGROUND, Captions};
use crate::demos::Demo;

struct Notice {
    captions: Captions,
    message: String,
}

/// The demo or, if it failed for want of a feature, one that says so on screen.
pub fn or_notice(context: &Context, demo: Result<impl Demo + 'static>) -> Result<Box<dyn Demo>> {
    match demo {
        Ok(demo) => Ok(Box::new(demo)),
        Err(Error::Gl(lack @ GlError::Unsupported { .. })) => {
            log::warn!("{lack}");
            let message = format!("This demo cannot run here: {lack}").replace(": ", ":\n");
            Ok(Box::new(Notice { captions: Captions::new(context), message }))
        }
        Err(other) => Err(other),
    }
}

impl Layer for Notice {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        RenderCommand::new(tick.target).clear(BACKGROUND)?;
        self.captions.draw(tick.target, [([0.5, 0.45], &self.message[..])])
    }
}

impl Demo for Notice {}
