//! Parses the bytes of a `.gltf` or `.glb` file into a validated document.
//!
//! The gltf crate refuses a whole file for a flaw in any part, and for much that the specification
//! allows. So it is given only the core of the file, with the defaults that it lacks filled in. We
//! read animations, skins, cameras and extensions from the JSON, where a flaw loses only that part.

use gltf::Document;
use gltf::json::validation::{Error, Validate};
use gltf::json::{self, Root, Value};

const ATTRIBUTES: [&str; 6] =
    ["POSITION", "NORMAL", "TANGENT", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0"];

pub(super) struct Parsed<'a> {
    pub document: Document,
    /// The file's JSON without its accessors, buffers and images, which may hold megabytes of data.
    pub json: Value,
    /// A `.glb`'s binary chunk.
    pub binary: Option<&'a [u8]>,
    /// A warning for each extension that is ignored.
    pub warnings: Vec<String>,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Parsed<'_>, String> {
    let (text, binary) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    // Some exporters pad the text with zeros, where it should be spaces.
    let length = text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let mut root: Value =
        json::deserialize::from_slice(&text[..length]).map_err(|cause| cause.to_string())?;

    check_version(&root)?;
    let warnings = super::extensions::check(&root)?;
    convert_whole_floats(&mut root);
    let lists = root.as_object().into_iter().flatten();
    let lists =
        lists.filter(|(key, _)| !["accessors", "buffers", "images"].contains(&key.as_str()));
    let json = lists.map(|(key, list)| (key, list.clone())).collect();
    strip_to_core(&mut root);
    let root: Root = json::deserialize::from_value(root).map_err(|cause| cause.to_string())?;
    validate(&root)?;
    Ok(Parsed { document: Document::from_json_without_validation(root), json, binary, warnings })
}

/// Splits a `.glb` into its JSON and its binary chunk. The file is a header and then chunks, each
/// with a length and a type. Unknown chunks are skipped.
fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (Some(version), Some(length)) = (number(4), number(8)) else {
        return Err("its header is cut short".into());
    };
    if version != 2 {
        return Err(format!("it is version {version} of glTF, but only version 2 can be read"));
    }
    if !(12..=bytes.len()).contains(&length) {
        return Err(format!("its header says {length} bytes, but it has {}", bytes.len()));
    }
    let (mut at, mut text, mut binary) = (12, None, None);
    while let Some(size) = number(at).filter(|_| at + 8 <= length) {
        let data = bytes[at + 8..length].get(..size).ok_or("a chunk runs past its end")?;
        match &bytes[at + 4..at + 8] {
            b"JSON" => text = text.or(Some(data)),
            b"BIN\0" => binary = binary.or(Some(data)),
            _ => {}
        }
        at += 8 + size;
    }
    Ok((text.ok_or("it has no JSON chunk")?, binary))
}

/// Checks the glTF version. A later 2.x can be read as 2.0, unless its `minVersion` says otherwise.
fn check_version(root: &Value) -> Result<(), String> {
    let asset = &root["asset"];
    let version = asset["version"].as_str().ok_or("it names no glTF version in `asset`")?;
    let needed = match asset["minVersion"].as_str() {
        _ if version.split('.').next() != Some("2") => version,
        Some(least) if least != "2.0" => least,
        _ => return Ok(()),
    };
    Err(format!("it needs version {needed} of glTF, but only version 2.0 can be read"))
}

/// Turns `4.0` into `4` everywhere. The specification allows a count in either form, but the gltf
/// crate does not.
fn convert_whole_floats(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(convert_whole_floats),
        Value::Object(keys) => keys.values_mut().for_each(convert_whole_floats),
        _ => {
            if let Some(number) = value.as_f64()
                && f64::from(number as u32) == number
            {
                *value = (number as u32).into();
            }
        }
    }
}

/// Removes every `extras` key, which any object may have with a value of any type.
fn remove_extras(value: &mut Value) {
    remove(value, "extras");
    match value {
        Value::Array(items) => items.iter_mut().for_each(remove_extras),
        Value::Object(keys) => keys.values_mut().for_each(remove_extras),
        _ => {}
    }
}

/// Removes the parts of the file that we read ourselves, so that the gltf crate cannot refuse them.
fn strip_to_core(root: &mut Value) {
    remove_extras(root);
    for key in ["animations", "cameras", "skins", "extensions", "extensionsRequired"] {
        remove(root, key);
    }
    for scene in list(root, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for node in list(root, "nodes") {
        remove(node, "camera");
        remove(node, "skin");
    }
    for mesh in list(root, "meshes") {
        for primitive in list(mesh, "primitives") {
            remove(primitive, "targets");
            if let Some(Value::Object(attributes)) = primitive.get_mut("attributes") {
                attributes.retain(|name, _| ATTRIBUTES.contains(&name.as_str()));
            }
        }
    }
    for accessor in list(root, "accessors") {
        remove(accessor, "min");
        remove(accessor, "max");
    }
}

fn list<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

fn remove(object: &mut Value, key: &str) {
    object.as_object_mut().map(|object| object.remove(key));
}

/// Checks that every index in the document is in range, except a texture's `source`.
fn validate(root: &Root) -> Result<(), String> {
    // The crate's validation would follow a primitive's positions without checking.
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut accessors = primitives.flat_map(|primitive| primitive.attributes.values());
    if let Some(index) = accessors.find(|index| index.value() >= root.accessors.len()) {
        return Err(format!(
            "a mesh uses accessor {index}, but there are {}",
            root.accessors.len()
        ));
    }
    // Whatever the crate finds missing is optional: bounds, positions, a texture's image, an
    // accessor's data.
    let mut first_error = None;
    root.validate(root, json::Path::new, &mut |json_path, error| {
        if error != Error::Missing {
            first_error.get_or_insert_with(|| format!("{}: {error}", json_path()));
        }
    });
    first_error.map_or(Ok(()), Err)
}
