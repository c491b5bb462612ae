//! The texture statements of an MTL file: their options, their files, and what each is used for.

use std::path::{Path, PathBuf};

use nalgebra_glm::{self as glm, vec2, vec3};
use rustc_hash::FxHashMap;

use super::lines::number;
use crate::asset::{AssetError, Finder, Handle, Image, Result, TextureMap, files};
use crate::spec::{Color, Wrap};

/// What a material uses a map for, which decides how the image is converted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Color,
    Number,
    /// Opacity, which is read from the alpha channel if the image has any transparency.
    Opacity,
    /// The opposite of roughness.
    Gloss,
    /// A normal map, or a grey height map. Exporters write both under the same keywords.
    Normal,
}

/// A texture map, with the strength that its statement gave.
pub(super) struct LoadedMap {
    pub map: TextureMap,
    /// The bump multiplier, from the `-bm` option.
    pub strength: f32,
}

/// The images loaded so far, which materials share.
#[derive(Default)]
pub(super) struct Maps {
    finder: Finder,
    /// The image of each file, or `None` if it failed to load, so that it is reported only once.
    decoded: FxHashMap<PathBuf, Option<Image>>,
    prepared: FxHashMap<(PathBuf, Role, Wrap), TextureMap>,
}

impl Maps {
    /// Loads the map that a statement names, looking beside each of `files_naming_it` in turn.
    pub fn load(
        &mut self,
        role: Role,
        statement: &str,
        files_naming_it: [&Path; 2],
    ) -> Result<Option<LoadedMap>> {
        let options = Options::parse(statement);
        let [first, second] = files_naming_it;
        let mut find = |file| self.finder.find_part(files::folder_of(file), &options.file);
        let path = find(first)
            .or_else(|cause| find(second).or(Err(cause)))
            .map_err(|cause| AssetError::invalid(first, format!("the texture {cause}")))?;

        // One file may have many names.
        let file = path.canonicalize().unwrap_or_else(|_| path.clone());
        if !self.decoded.contains_key(&file) {
            let slot = self.decoded.entry(file.clone()).or_default();
            *slot = Some(Image::load(&path)?);
        }
        let Some(image) = &self.decoded[&file] else { return Ok(None) };
        let prepared = self.prepared.entry((file, role, options.wrap));
        let mut map =
            prepared.or_insert_with(|| prepare(image.clone(), role, options.wrap)).clone();
        map.transform = glm::scale2d(&glm::translation2d(&options.offset), &options.scale);
        map.channel = options.channel.unwrap_or(map.channel);
        Ok(Some(LoadedMap { map, strength: options.strength }))
    }
}

/// Converts an image for its role: gloss becomes roughness, and a height map becomes a normal map.
fn prepare(image: Image, role: Role, wrap: Wrap) -> TextureMap {
    let [width, height] = image.size();
    let value = |x: u32, y: u32| f32::from(image.pixel(x % width, y % height)[0]) / 255.0;
    let all = |test: fn(&[u8; 4]) -> bool| image.pixels().as_chunks().0.iter().all(test);
    let is_grey = || all(|[r, g, b, _]| r.abs_diff(*g) < 8 && g.abs_diff(*b) < 8);
    let uses_alpha = role == Role::Opacity && !all(|[.., alpha]| *alpha == 255);

    let prepared = match role {
        Role::Color => image,
        Role::Gloss => {
            Image::from_fn(width, height, |x, y| Color::rgb(1.0 - value(x, y), 0.0, 0.0)).linear()
        }
        Role::Normal if is_grey() => Image::from_fn(width, height, |x, y| {
            // White stands four texels higher than black.
            let across = value(x + width - 1, y) - value(x + 1, y);
            let up = value(x, y + 1) - value(x, y + height - 1);
            let normal = vec3(across, up, 0.5).normalize().map(|part| 0.5 + 0.5 * part);
            Color::rgb(normal.x, normal.y, normal.z)
        })
        .linear(),
        Role::Normal | Role::Number | Role::Opacity => image.linear(),
    };
    let channel = if uses_alpha { 3 } else { 0 };
    TextureMap { channel, ..TextureMap::new(&Handle::new(prepared.wrap(wrap))) }
}

/// The file name and the options of a texture statement.
struct Options {
    file: String,
    scale: glm::Vec2,
    offset: glm::Vec2,
    wrap: Wrap,
    strength: f32,
    channel: Option<usize>,
}

impl Options {
    /// Parses a statement. Options may come before or after the file's name, which may contain
    /// spaces.
    fn parse(statement: &str) -> Self {
        let (scale, offset, wrap) = (vec2(1.0, 1.0), vec2(0.0, 0.0), Wrap::Repeat);
        let mut options =
            Self { file: String::new(), scale, offset, wrap, strength: 1.0, channel: None };
        let finite = |word: &str| number(word).filter(|number| number.is_finite());
        let mut name = Vec::new();
        let mut words = statement.split_whitespace().peekable();

        while let Some(word) = words.next() {
            let mut numbers = |most: usize| -> Vec<f32> {
                (0..most)
                    .map_while(|_| words.next_if(|word| finite(word).is_some()).and_then(finite))
                    .collect()
            };
            match word {
                "-s" => overwrite(&mut options.scale, numbers(3)),
                "-o" => overwrite(&mut options.offset, numbers(3)),
                "-bm" => options.strength = numbers(1).pop().unwrap_or(1.0),
                "-t" | "-mm" | "-boost" | "-texres" => drop(numbers(3)),
                "-clamp" => {
                    options.wrap =
                        if words.next() == Some("on") { Wrap::ClampToEdge } else { Wrap::Repeat };
                }
                "-imfchan" => {
                    options.channel = words.next().and_then(|channel| "rgbm".find(channel))
                }
                "-blendu" | "-blendv" | "-cc" | "-type" | "-colorspace" => drop(words.next()),
                "#" => break,
                _ => name.push(word),
            }
        }
        Self { file: name.join(" ").trim_matches('"').into(), ..options }
    }
}

/// Sets as many of a vector's components as there are numbers.
fn overwrite(vector: &mut glm::Vec2, numbers: Vec<f32>) {
    for (component, number) in vector.iter_mut().zip(numbers) {
        *component = number;
    }
}
