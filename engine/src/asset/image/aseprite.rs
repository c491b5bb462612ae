//! Loads Aseprite's animations as a sheet with one whole cell for each frame, however they were
//! packed.

use std::ops::RangeInclusive;
use std::path::Path;

use image::{GenericImageView, RgbaImage, imageops};
use serde_json::Value;

use super::animations::{SheetAnimations, SheetClip, SheetFrame};
use super::{Image, MAX_BYTES, MAX_SIDE};
use crate::asset::files::{self, MIB};
use crate::asset::{AssetError, Finder, Result};

/// The name of the clip that has all of a file's frames.
const ALL_FRAMES: &str = "All";
const MAX_REPEATS: u32 = 1000;

struct Tag<'a> {
    name: &'a str,
    frames: RangeInclusive<usize>,
    is_reversed: bool,
    is_ping_pong: bool,
    repeats: Option<u32>,
}

/// A sheet that frames are laid onto, row by row.
struct Grid {
    pixels: RgbaImage,
    frame_size: [u32; 2],
    frames: Vec<SheetFrame>,
}

impl Grid {
    fn new(path: &Path, frame_size @ [width, height]: [u32; 2], count: usize) -> Result<Self> {
        let columns = (count as f64 * f64::from(height) / f64::from(width)).sqrt().ceil();
        let columns = (columns as u64).min(count as u64).max(1);
        let size =
            [columns * u64::from(width), (count as u64).div_ceil(columns) * u64::from(height)];
        if size.iter().any(|side| !(1..=MAX_SIDE.into()).contains(side))
            || 4 * size[0] * size[1] > MAX_BYTES
        {
            let cause = format!("{count} frames of {width}x{height} pixels do not make an image");
            return Err(AssetError::invalid(path, cause));
        }
        Ok(Self {
            pixels: RgbaImage::new(size[0] as u32, size[1] as u32),
            frame_size,
            frames: Vec::new(),
        })
    }

    /// Adds a frame, whose picture may have been trimmed to start at `offset`.
    fn add(&mut self, picture: &RgbaImage, offset: [u32; 2], milliseconds: u32) {
        let ([width, height], cell) = (self.frame_size, self.frames.len() as u32);
        let columns = self.pixels.width() / width;
        let mut room = imageops::crop(
            &mut self.pixels,
            cell % columns * width,
            cell / columns * height,
            width,
            height,
        );
        imageops::replace(&mut *room, picture, offset[0].into(), offset[1].into());
        self.frames.push(SheetFrame { cell, seconds: milliseconds as f32 / 1000.0 });
    }

    fn finish<'a>(
        self,
        path: &Path,
        tags: impl Iterator<Item = Tag<'a>>,
    ) -> (RgbaImage, SheetAnimations) {
        let mut sheet = SheetAnimations {
            frame_size: self.frame_size,
            files: vec![path.into()],
            ..Default::default()
        };
        for tag in tags {
            match self.frames.get(tag.frames.clone()).filter(|frames| !frames.is_empty()) {
                Some(frames) => sheet.clips.push(tag.clip(frames)),
                None => sheet.warnings.push(format!(
                    "{}: the sheet lacks frames of the tag `{}`: export it with all of them",
                    path.display(),
                    tag.name
                )),
            }
        }
        sheet.clips.push(SheetClip { name: ALL_FRAMES.into(), frames: self.frames, repeats: None });
        (self.pixels, sheet)
    }
}

impl Tag<'_> {
    fn clip(&self, frames: &[SheetFrame]) -> SheetClip {
        let (name, mut frames) = (self.name.into(), frames.to_vec());
        if self.is_reversed {
            frames.reverse();
        }
        if !self.is_ping_pong || frames.len() < 2 {
            return SheetClip { name, frames, repeats: self.repeats };
        }
        // The frames at the ends show once at each turn. Each way counts as one repeat.
        let steps = frames.len() - 1;
        let there_and_back = frames.iter().chain(frames[1..steps].iter().rev()).copied();
        let count =
            self.repeats.map_or(2 * steps, |repeats| 1 + steps * repeats.min(MAX_REPEATS) as usize);
        SheetClip {
            name,
            frames: there_and_back.cycle().take(count).collect(),
            repeats: self.repeats.map(|_| 1),
        }
    }
}

/// Loads what File > Export Sprite Sheet writes, as a hash or as an array.
pub(super) fn load_exported(path: &Path) -> Result<(RgbaImage, SheetAnimations)> {
    let failed = |cause: String| AssetError::invalid(path, cause);
    let json: Value = serde_json::from_str(&files::read_text(path, 64 * MIB)?)
        .map_err(|cause| failed(cause.to_string()))?;
    let frames: Vec<&Value> = match &json["frames"] {
        Value::Array(frames) => frames.iter().collect(),
        Value::Object(frames) => frames.values().collect(),
        _ => return Err(failed("this is no sheet from Aseprite: it has no `frames`".into())),
    };
    let name = json["meta"]["image"]
        .as_str()
        .map_or(path.with_extension("png").to_string_lossy().into(), String::from);
    let picture_path =
        Finder::default().find_part(files::folder_of(path), &name).map_err(failed)?;
    let picture = Image::decode(&files::read(&picture_path, MAX_BYTES)?, &picture_path)?.pixels().0;

    let number =
        |value: &Value| value.as_u64().map_or(0, |number| number.min(u32::MAX.into()) as u32);
    let size_of =
        |frame: &Value, key| number(&frame["sourceSize"][key]).max(number(&frame["frame"][key]));
    let frame_size =
        ["w", "h"].map(|key| frames.iter().map(|frame| size_of(frame, key)).max().unwrap_or(0));
    let mut grid = Grid::new(path, frame_size, frames.len())?;
    for (index, frame) in frames.iter().enumerate() {
        let [x, y, width, height] = ["x", "y", "w", "h"].map(|key| number(&frame["frame"][key]));
        let Ok(part) = picture.try_view(x, y, width, height) else {
            return Err(failed(format!(
                "frame {index} reaches outside `{name}`: export both files again"
            )));
        };
        let offset = ["x", "y"].map(|key| number(&frame["spriteSourceSize"][key]));
        grid.add(&part.to_image(), offset, number(&frame["duration"]));
    }

    let tags = json["meta"]["frameTags"].as_array().into_iter().flatten().map(|tag| {
        let direction = tag["direction"].as_str().unwrap_or_default();
        // Aseprite writes this number as text.
        let repeats = tag["repeat"]
            .as_str()
            .and_then(|text| text.parse().ok())
            .unwrap_or(number(&tag["repeat"]));
        Tag {
            name: tag["name"].as_str().unwrap_or_default(),
            frames: number(&tag["from"]) as usize..=number(&tag["to"]) as usize,
            is_reversed: direction.ends_with("reverse"),
            is_ping_pong: direction.starts_with("pingpong"),
            repeats: (repeats > 0).then_some(repeats),
        }
    });
    let (pixels, mut sheet) = grid.finish(path, tags);
    sheet.files.push(picture_path);
    Ok((pixels, sheet))
}

/// Loads Aseprite's own file, with its visible layers flattened.
#[cfg(feature = "decoders")]
pub(super) fn load_source(path: &Path) -> Result<(RgbaImage, SheetAnimations)> {
    use ah_asefile::{AnimationDirection::*, AsepriteFile};

    let mut bytes = files::read(path, MAX_BYTES)?.to_vec();
    // The crate refuses a file with this direction, so it is told of a plain ping-pong.
    const PING_PONG_REVERSE: u8 = 3;
    let mut starts_at_end = Vec::new();
    for at in tag_directions(&bytes).unwrap_or_default() {
        starts_at_end.push(bytes[at] == PING_PONG_REVERSE);
        bytes[at] = bytes[at].min(PingPong as u8);
    }
    let read = || {
        let file =
            AsepriteFile::read(&bytes[..]).map_err(|cause| AssetError::invalid(path, cause))?;
        let mut grid = Grid::new(
            path,
            [file.width() as u32, file.height() as u32],
            file.num_frames() as usize,
        )?;
        for frame in (0..file.num_frames()).map(|index| file.frame(index)) {
            grid.add(&frame.image(), [0, 0], frame.duration());
        }
        let tags = (0..file.num_tags()).map(|index| file.tag(index));
        let tags = tags.zip(&starts_at_end).map(|(tag, starts_at_end)| Tag {
            name: tag.name(),
            frames: tag.from_frame() as usize..=tag.to_frame() as usize,
            is_reversed: *starts_at_end || matches!(tag.animation_direction(), Reverse),
            is_ping_pong: matches!(tag.animation_direction(), PingPong),
            repeats: tag.repeat().map(Into::into),
        });
        Ok(grid.finish(path, tags))
    };
    // The reader trusts a file's own indices.
    std::panic::catch_unwind(read)
        .unwrap_or_else(|_| Err(AssetError::invalid(path, "the file is damaged")))
}

/// Finds the byte that holds each tag's direction. The tags are one of the first frame's chunks.
#[cfg(feature = "decoders")]
fn tag_directions(file: &[u8]) -> Option<Vec<usize>> {
    const FIRST_CHUNK: usize = 128 + 16;
    const TAGS_CHUNK: usize = 0x2018;
    let word = |at: usize| Some(usize::from(u16::from_le_bytes(*file.get(at..)?.first_chunk()?)));
    // A chunk starts with its size, in two words, and its type.
    let mut at = FIRST_CHUNK;
    while word(at + 4)? != TAGS_CHUNK {
        at += (word(at)? | word(at + 2)? << 16).clamp(6, file.len());
    }
    let count = word(at + 6)?;
    at += 16;
    // A tag has 17 bytes, and then its name after that name's length.
    let next_direction = |_| {
        let direction = at + 4;
        at += 19 + word(at + 17)?;
        Some(direction)
    };
    (0..count).map(next_direction).collect()
}

#[cfg(not(feature = "decoders"))]
pub(super) fn load_source(path: &Path) -> Result<(RgbaImage, SheetAnimations)> {
    Err(AssetError::invalid(path, "Aseprite's own files need Filbert's cargo feature `decoders`"))
}
