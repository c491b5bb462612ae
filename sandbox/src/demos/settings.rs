//! Moves a demo's sliders by name, for the command line and for a page.

use filbert::{Error, Result};

use super::{Demo, Slider};

#[derive(Debug, thiserror::Error)]
#[error("`{name}` cannot be set to {value}: the demo has {}", listed(sliders))]
struct NoSuchSetting {
    name: String,
    value: f32,
    sliders: Vec<Slider>,
}

fn listed(sliders: &[Slider]) -> String {
    let describe = |&Slider { name, min, max, is_whole, .. }: &Slider| {
        format!("`{name}` ({}{min} to {max})", if is_whole { "whole, " } else { "" })
    };
    let all: Vec<String> = sliders.iter().map(describe).collect();
    if all.is_empty() { "no sliders".into() } else { all.join(", ") }
}

pub fn set_slider(demo: &mut dyn Demo, name: &str, value: f32) -> Result<()> {
    let sliders = demo.sliders();
    let Some(slider) = sliders.iter_mut().find(|own| own.name == name && own.allows(value)) else {
        let refused = NoSuchSetting { name: name.into(), value, sliders: sliders.into() };
        return Err(Error::Other(refused.into()));
    };
    slider.value = value;
    Ok(())
}
