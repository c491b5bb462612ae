//! `sandbox formats`: tries every texture format on this driver, and prints a table of the results.

use filbert::asset::TextureData;
use filbert::prelude::*;
use filbert::spec::{CompressedFormat, TextureRegion};
use serde_json::{Value, json};

use crate::messages::print;

/// What this driver does with one format.
struct Row {
    name: &'static str,
    variant: String,
    kind: FormatKind,
    /// The width and height of a block, if the format is compressed.
    block: Option<[u32; 2]>,
    bytes: usize,
    supported: bool,
    /// The most samples that an attachment can have, or `None` if the format cannot be drawn to.
    samples: Option<u32>,
    round_trip: bool,
}

pub fn run(json: bool) -> Result<()> {
    let context = Context::headless()?;
    let plain = TextureFormat::ALL.iter().map(|&format| plain(&context, format));
    let compressed = CompressedFormat::ALL.iter().map(|&format| compressed(&context, format));
    let rows = plain.chain(compressed);
    if json {
        return print(rows.map(Row::into_json).collect::<Value>());
    }

    let titles =
        ["format", "variant", "kind", "block", "bytes", "texture", "samples", "round trip"];
    let mut table = vec![titles.map(String::from)];
    table.extend(rows.map(Row::into_cells));
    let width_of = |column: usize| table.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..titles.len()).map(width_of).collect();

    print(format!("{}, {}", context.renderer(), context.version()))?;
    for row in &table {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  "));
        print(cells.collect::<String>().trim_end())?;
    }
    Ok(())
}

impl Row {
    fn into_json(self) -> Value {
        json!({
            "name": self.name,
            "supported": self.supported,
            "compressed": self.block.is_some(),
            "renderable": self.samples.is_some(),
            "max_samples": self.samples.unwrap_or(0),
            "round_trip": self.round_trip,
        })
    }

    fn into_cells(self) -> [String; 8] {
        let yes_or_no = |yes| if yes { "yes" } else { "no" }.to_owned();
        [
            self.name.into(),
            self.variant,
            format!("{:?}", self.kind),
            self.block.map_or("1x1".into(), |[across, down]| format!("{across}x{down}")),
            self.bytes.to_string(),
            yes_or_no(self.supported),
            self.samples.map_or("none".into(), |samples| samples.to_string()),
            yes_or_no(self.round_trip),
        ]
    }
}

fn plain(context: &Context, format: TextureFormat) -> Row {
    let texture = Texture::new(context, TextureSpecification::new(1, 1, format));
    Row {
        name: format.name(),
        variant: format!("{format:?}"),
        kind: format.kind(),
        block: None,
        bytes: format.bytes_per_pixel(),
        supported: texture.is_ok(),
        samples: Framebuffer::max_samples(context, &[format], u32::MAX),
        round_trip: texture.is_ok_and(|texture| texel_round_trips(&texture).unwrap_or(false)),
    }
}

/// Uploads a texel, and checks that a shader can sample it and that it reads back unchanged.
fn texel_round_trips(texture: &Texture) -> Result<bool> {
    let format = texture.specification().format;
    // In any format, these bytes are an ordinary number above 0.
    let texel = vec![0x3d_u8; format.bytes_per_pixel()];
    texture.set_data(&texel)?;
    let whole = TextureRegion::WHOLE;
    let is_seen = match format.kind() {
        FormatKind::Int => texture.sample::<i32>(whole)?[0] as u8 == texel[0],
        FormatKind::UInt | FormatKind::Stencil => {
            texture.sample::<u32>(whole)?[0] as u8 == texel[0]
        }
        _ => texture.sample::<f32>(whole)?[0] > 0.0,
    };
    // Depth is padded to a whole word, and has a stencil that not every driver gives back.
    let compared =
        if format.kind() == FormatKind::Depth { 1..texel.len().min(4) } else { 0..texel.len() };
    Ok(is_seen && texture.read(whole)?[compared.clone()] == texel[compared])
}

fn compressed(context: &Context, format: CompressedFormat) -> Row {
    let [width, height] = format.block_size();
    let texture = Texture::new(context, TextureSpecification::compressed(width, height, format));
    Row {
        name: format.name(),
        variant: format!("{format:?}"),
        kind: format.decoded().kind(),
        block: Some([width, height]),
        bytes: format.bytes_per_block(),
        supported: texture.is_ok(),
        samples: None,
        round_trip: texture
            .is_ok_and(|texture| block_round_trips(context, &texture, format).unwrap_or(false)),
    }
}

/// Uploads a block, and checks that a shader samples what the CPU decodes from it.
fn block_round_trips(
    context: &Context,
    texture: &Texture,
    format: CompressedFormat,
) -> Result<bool> {
    // Any bytes are a block of most formats. These first three make a valid one of ASTC too.
    let start = [0x42, 0x80, 0x51].into_iter().chain((0..=255).map(|n: u8| n.wrapping_mul(167)));
    let block: Vec<u8> = start.take(format.bytes_per_block()).collect();
    texture.set_data(&block)?;
    let sampled = texture.sample::<[f32; 4]>(TextureRegion::WHOLE)?;
    let Ok(decoded) = TextureData::new(texture.specification().clone(), vec![block])?.decoded()
    else {
        // With no decoder to compare with, only check that the texels are not all alike.
        return Ok(sampled.iter().any(|texel| *texel != sampled[0]));
    };
    let expected =
        Texture::from_data(context, &decoded)?.sample::<[f32; 4]>(TextureRegion::WHOLE)?;
    let mut pairs = sampled.as_flattened().iter().zip(expected.as_flattened());
    Ok(pairs.all(|(found, expected)| (found - expected).abs() < 0.04 * expected.abs().max(1.0)))
}
