//! `sandbox formats`

use filbert::prelude::*;
use serde_json::{Value, json};

use crate::messages::print;

pub fn run(json: bool) -> Result<()> {
    let context = Context::headless()?;
    let rows = TextureFormat::ALL.iter().map(|&format| {
        let samples = Framebuffer::max_samples(&context, &[format], u32::MAX);
        (format, samples, round_trip(&context, format).unwrap_or(false))
    });
    if json {
        let rows = rows.map(|(format, samples, round_trip)| {
            json!({
                "name": format.name(),
                "supported": samples.is_some(),
                "max_samples": samples.unwrap_or(0),
                "round_trip": round_trip,
            })
        });
        return print(rows.collect::<Value>());
    }

    print(context.renderer())?;
    print("format              variant           kind   bytes  samples  round trip")?;
    rows.into_iter().try_for_each(|(format, samples, round_trip)| {
        print(format!(
            "{:20}{:18}{:7}{:5}{:>9}  {}",
            format.name(),
            format!("{format:?}"),
            format!("{:?}", format.kind()),
            format.bytes_per_pixel(),
            samples.map_or("none".into(), |samples| samples.to_string()),
            if round_trip { "yes" } else { "no" },
        ))
    })
}

/// Writes a value that any format of the kind can hold, and reads it back.
fn round_trip(context: &Context, format: TextureFormat) -> Result<bool> {
    let target = Framebuffer::new(context, FramebufferSpecification::new(1, 1, [format]))?;
    let is_near = |read: f32| (read - 0.4).abs() < 0.02;
    Ok(match format.kind() {
        FormatKind::Int => {
            target.clear_attachment(0, -99)?;
            target.read_pixel::<i32>(0, 0, 0)? == -99
        }
        FormatKind::UInt => {
            target.clear_attachment(0, 199_u32)?;
            target.read_pixel::<u32>(0, 0, 0)? == 199
        }
        FormatKind::Depth => {
            target.clear_attachment(Attachment::Depth, ClearValue::Depth(0.4))?;
            is_near(target.read_pixel(Attachment::Depth, 0, 0)?)
        }
        _ => {
            target.clear_attachment(0, ClearValue::Float([0.4; 4]))?;
            is_near(target.read_pixel(0, 0, 0)?)
        }
    })
}
