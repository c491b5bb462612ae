//! Rewrites Tiled's XML into the one form that the `tiled` crate reads safely.
//!
//! Left to itself, that crate refuses zstd and XML tiles, old tile sets and colours that are not
//! set. It also trusts every size in the file, and follows templates and groups to any depth.

use std::io::{Cursor, Read};
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

use super::super::MAX_FILE_BYTES;
use super::super::level::Level;
use crate::asset::files;

const MAX_DEPTH: usize = 64;
const MAX_TILES_IN_A_SET: u64 = 1 << 20;
/// The most tiles in all the layers of a map.
const MAX_TILES: u64 = 1 << 26;
/// The largest coordinate of an infinite map's chunk.
const MAX_COORDINATE: u64 = 1 << 24;

/// An element's start tag, with attributes that can be changed.
struct Tag {
    name: String,
    attributes: Vec<(String, String)>,
}

impl Tag {
    fn read(start: &BytesStart) -> Result<Self, quick_xml::Error> {
        let (text, mut attributes) =
            (|bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned(), Vec::new());
        for attribute in start.attributes() {
            let attribute = attribute?;
            attributes.push((text(attribute.key.0), attribute.unescape_value()?.into()));
        }
        Ok(Self { name: text(start.name().0), attributes })
    }

    fn get(&self, key: &str) -> &str {
        self.attributes.iter().find(|(name, _)| name == key).map_or("", |(_, value)| value)
    }

    /// An attribute as a count. One that is missing or is no number is 0.
    fn count(&self, key: &str) -> u64 {
        self.get(key).parse::<i32>().map_or(0, |count| count.unsigned_abs().into())
    }

    fn remove(&mut self, key: &str) {
        self.attributes.retain(|(name, _)| name != key);
    }

    fn set(&mut self, key: &str, value: impl ToString) {
        self.remove(key);
        self.attributes.push((key.into(), value.to_string()));
    }

    fn to_start(&self) -> BytesStart<'_> {
        BytesStart::new(&self.name)
            .with_attributes(self.attributes.iter().map(|(key, value)| (&key[..], &value[..])))
    }
}

/// Returns the text of a map, a tile set or a template, in which every path has been found and made
/// whole. `first_gids` gets the first global id of each of a map's tile sets.
pub(super) fn normalize(
    level: &mut Level,
    path: &Path,
    first_gids: &mut Vec<u32>,
) -> Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>> {
    let (text, folder, is_map) =
        (files::read_text(path, MAX_FILE_BYTES)?, files::folder_of(path), path == level.path);
    let text = text.replace("\r\n", "\n");
    let (mut reader, mut writer) = (Reader::from_str(&text), Writer::new(Vec::new()));
    reader.expand_empty_elements(true);
    // The elements that are open, and the tiles of the innermost as they have been written.
    let (mut open, mut data, mut total) = (Vec::<Tag>::new(), String::new(), 0);
    let mut after_start = 0;
    loop {
        match reader.read_event()? {
            Event::Eof if open.is_empty() => return Ok(writer.into_inner()),
            Event::Eof => return Err("it ends too early".into()),
            Event::Start(start) if start.name().0 == b"tile" && holds_tiles(&open) => {
                data += &format!("{},", Tag::read(&start)?.get("gid").parse().unwrap_or(0_u32));
                reader.read_to_end(start.name())?;
            }
            Event::Start(_) if open.len() >= MAX_DEPTH => {
                return Err(format!("it is more than {MAX_DEPTH} levels deep").into());
            }
            Event::Start(start) => {
                let original = open.push_mut(Tag::read(&start)?);
                let mut tag =
                    Tag { name: original.name.clone(), attributes: original.attributes.clone() };
                mend(&mut tag, level, folder, is_map)?;
                first_gids.extend(tag.get("firstgid").parse::<u32>().ok().filter(|_| is_map));
                writer.write_event(Event::Start(tag.to_start()))?;
                after_start = writer.get_ref().len();
            }
            Event::Text(text) if holds_tiles(&open) => data += &text.unescape()?,
            Event::CData(text) if holds_tiles(&open) => data += &String::from_utf8_lossy(&text),
            Event::End(end) => {
                let is_chunked = open.first().is_some_and(|map| map.get("infinite") == "1")
                    && end.name().0 == b"data";
                if holds_tiles(&open) && !is_chunked {
                    let find = |name: &str| open.iter().rfind(|tag| tag.name == name);
                    let (layer, form) =
                        find("layer").zip(find("data")).ok_or("a chunk is outside any layer")?;
                    let area = find("chunk").unwrap_or(layer);
                    let count = area.count("width") * area.count("height");
                    total += count;
                    if total > MAX_TILES || area.count("x").max(area.count("y")) > MAX_COORDINATE {
                        return Err(format!(
                            "it has more than {MAX_TILES} tiles, or some are too far out"
                        )
                        .into());
                    }
                    let tiles = decode(&data, form, count)
                        .map_err(|cause| format!("the layer `{}` {cause}", layer.get("name")))?;
                    writer
                        .write_event(Event::Text(BytesText::new(&BASE64_STANDARD.encode(tiles))))?;
                }
                data.clear();
                open.pop();
                let written = writer.get_mut();
                if written[after_start..].trim_ascii().is_empty() {
                    // The crate takes the end tag of an outside tile set for the end of the map.
                    written.splice(after_start - 1.., *b"/>");
                } else {
                    writer.write_event(Event::End(end))?;
                }
            }
            Event::Decl(_) => {}
            other => writer.write_event(other)?,
        }
    }
}

/// Whether the innermost of these elements has a layer's tiles as its content.
fn holds_tiles(open: &[Tag]) -> bool {
    let [.., outer, inner] = open else { return false };
    inner.name == "chunk" || inner.name == "data" && outer.name == "layer"
}

fn mend(tag: &mut Tag, level: &mut Level, folder: &Path, is_map: bool) -> Result<(), String> {
    match &tag.name[..] {
        "data" => {
            tag.set("encoding", "base64");
            tag.remove("compression");
        }
        "tileset" if !tag.get("source").is_empty() => {
            if ["json", "tsj"].contains(&&files::extension(tag.get("source").as_ref())[..]) {
                return Err(format!(
                    "save the tile set `{}` from Tiled as .tsx, not as JSON",
                    tag.get("source")
                ));
            }
            tag.set("source", relative(folder, &level.find_part(folder, tag.get("source"))?));
        }
        "tileset" if tag.count("tilecount") > MAX_TILES_IN_A_SET => {
            return Err(format!(
                "the tile set `{}` has more than {MAX_TILES_IN_A_SET} tiles",
                tag.get("name")
            ));
        }
        "tileset" => {
            // Cells are counted from the image as it is now, as Tiled counts them.
            tag.set("tilecount", 0);
            tag.set("columns", 1);
        }
        "object" if !is_map => tag.remove("template"),
        "object" if !tag.get("template").is_empty() => {
            match level.find_part(folder, tag.get("template")) {
                Ok(path) => tag.set("template", relative(folder, &path)),
                Err(cause) => {
                    level.warn(format!("the template {cause}"));
                    tag.remove("template");
                }
            }
        }
        // The crate passes over a tag that it does not know.
        "image" if tag.get("source").is_empty() && tag.get("format").is_empty() => {
            tag.name = "no-image".into()
        }
        "image" => {
            if tag.get("source").is_empty() {
                level.warn(
                    "an image that is embedded in the map is not shown: save it as a file".into(),
                );
            }
            let path = level.find_image(folder, tag.get("source"));
            // The image may have been resized since the map was saved.
            let has_no_size = tag.count("width") * tag.count("height") == 0;
            if let Some((width, height)) = size_of_image(&path).or(has_no_size.then_some((1, 1))) {
                tag.set("width", width);
                tag.set("height", height);
            }
            tag.set("source", relative(folder, &path));
        }
        "property" if tag.get("type") == "color" && tag.get("value").is_empty() => {
            tag.set("type", "string")
        }
        "property" if tag.get("type") == "object" && tag.get("value").is_empty() => {
            tag.set("value", 0)
        }
        _ => {}
    }
    Ok(())
}

fn size_of_image(path: &Path) -> Option<(u32, u32)> {
    let bytes = Cursor::new(files::read(path, MAX_FILE_BYTES).ok()?);
    image::ImageReader::new(bytes).with_guessed_format().ok()?.into_dimensions().ok()
}

/// A name that leads to `path` when it is joined to `folder`, as the crate does with each.
fn relative(folder: &Path, path: &Path) -> String {
    let up = if path.is_absolute() { 0 } else { folder.components().count() };
    format!("{}{}", "../".repeat(up), path.display())
}

/// Returns the global id of each tile, as four little-endian bytes.
fn decode(data: &str, form: &Tag, count: u64) -> Result<Vec<u8>, String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("is damaged: {cause}");
    let mut tiles = Vec::new();
    if form.get("encoding") == "base64" {
        let packed = BASE64_STANDARD
            .decode(String::from_iter(data.split_whitespace()))
            .map_err(|cause| damaged(&cause))?;
        let reader: Box<dyn Read> = match form.get("compression") {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
            "zstd" => Box::new(
                ruzstd::decoding::StreamingDecoder::new(&packed[..])
                    .map_err(|cause| damaged(&cause))?,
            ),
            other => return Err(format!("has the unknown compression `{other}`")),
        };
        reader.take(4 * count + 1).read_to_end(&mut tiles).map_err(|cause| damaged(&cause))?;
    } else {
        for number in data.split(',').map(str::trim).filter(|number| !number.is_empty()) {
            tiles.extend(number.parse::<u32>().map_err(|cause| damaged(&cause))?.to_le_bytes());
        }
    }
    if tiles.len() as u64 == 4 * count {
        Ok(tiles)
    } else {
        Err(format!("does not have its {count} tiles"))
    }
}
