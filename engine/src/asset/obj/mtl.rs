//! Finds a model's MTL material libraries, normalises them for tobj, and converts their materials
//! to ours.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::{Statements, number, words};
use super::maps::{Maps, Role};
use crate::asset::files::{self, MIB};
use crate::asset::{AlphaMode, AssetError, Finder, Material};
use crate::spec::Color;

/// The materials of all of a model's libraries. A material's textures are loaded only if a face
/// uses it.
pub(super) struct Library<'a> {
    model: &'a Path,
    /// Each material, and the file that it is in.
    defined: FxHashMap<String, (tobj::Material, PathBuf)>,
    /// The index in `used` of each material that has been converted, by name.
    slots: FxHashMap<String, usize>,
    /// Whether every library was loaded. Once one is missing, there is no need to report each of
    /// its materials too.
    complete: bool,
    maps: Maps,
    pub used: Vec<Material>,
    pub warnings: Vec<String>,
}

impl<'a> Library<'a> {
    pub fn load(model: &'a Path, statements: &[String]) -> Self {
        let mut library = Self {
            model,
            defined: FxHashMap::default(),
            slots: FxHashMap::default(),
            complete: true,
            maps: Maps::default(),
            used: Vec::new(),
            warnings: Vec::new(),
        };
        let mut finder = Finder::default();
        let mut find =
            |name: &str| finder.find_part(files::folder_of(model), name.trim_matches('"'));
        let mut seen = FxHashSet::default();

        for statement in statements.iter().filter(|statement| seen.insert(*statement)) {
            // The statement is one name with spaces in it, or several names.
            let several =
                find(statement).is_err() && words(statement).any(|name| find(name).is_ok());
            let names = if several { words(statement).collect() } else { vec![statement.as_str()] };
            for name in names {
                let missing =
                    |cause| AssetError::invalid(model, format!("the material library {cause}"));
                if let Err(error) = find(name).map_err(missing).and_then(|path| library.read(&path))
                {
                    library.warnings.push(error.to_string());
                    library.complete = false;
                }
            }
        }
        library
    }

    fn read(&mut self, path: &Path) -> Result<(), AssetError> {
        let text = normalize(&files::read_text(path, 256 * MIB)?, path, &mut self.warnings);
        let parsed = tobj::load_mtl_buf(&mut text.as_bytes());
        for material in parsed.map_err(|cause| AssetError::invalid(path, cause))?.0 {
            let name = material.name.clone();
            let earlier = self.defined.insert(name.clone(), (material, path.into()));
            if earlier.is_some() && name.contains(char::REPLACEMENT_CHARACTER) {
                self.warnings.push(format!(
                    "{}: two materials both read as `{name}`, since their names are not UTF-8: \
                     saving the OBJ and MTL files as UTF-8 mends it",
                    path.display()
                ));
            }
        }
        Ok(())
    }

    /// Converts the material with this name if it is new, and returns its index in `used`.
    pub fn use_material(&mut self, name: &str) -> Option<usize> {
        if let Some(&slot) = self.slots.get(name) {
            return Some(slot);
        }
        let Some((source, path)) = self.defined.get(name) else {
            if self.complete && !["", "(null)"].contains(&name) {
                self.warnings.push(format!(
                    "{}: no library defines the material `{name}`",
                    self.model.display()
                ));
            }
            return None;
        };
        let mut map = |role, statement: Option<&String>| {
            let loaded = self.maps.load(role, statement?, [path, self.model]);
            loaded.map_err(|error| self.warnings.push(error.to_string())).ok()?
        };
        let material = convert(source, &mut map);
        if material.base_color.a == 0.0 {
            let cause = format!("the material `{name}` cannot be seen: it has `d 0` or `Tr 1`");
            self.warnings.push(AssetError::invalid(path, cause).to_string());
        }
        self.used.push(material);
        self.slots.insert(name.into(), self.used.len() - 1);
        Some(self.used.len() - 1)
    }
}

/// Keeps the statements that we use, spelled as tobj wants them. A faulty statement is skipped with
/// a warning.
fn normalize(text: &str, path: &Path, warnings: &mut Vec<String>) -> String {
    let mut plain = String::new();
    for statement in Statements::new(text) {
        let (keyword, rest) = statement.split();
        let numbers: Vec<f32> = words(rest).filter_map(number).filter(|n| n.is_finite()).collect();
        let (keyword, value) = match (keyword.to_lowercase().as_str(), &numbers[..]) {
            (_, _) if rest.is_empty() => continue,
            ("newmtl", _) => ("newmtl".into(), rest.into()),
            (key @ ("kd" | "ks" | "ke"), &([r, g, b, ..] | [r @ g @ b])) => {
                (key.replacen('k', "K", 1), format!("{r} {g} {b}"))
            }
            ("ns", [value, ..]) => ("Ns".into(), value.to_string()),
            (key @ ("d" | "tr" | "pr" | "pm"), [value, ..]) => (key.into(), value.to_string()),
            ("kd" | "ks" | "ke" | "ns" | "d" | "tr" | "pr" | "pm", _) => {
                let cause = format!("`{keyword} {rest:.40}` has no usable number, and is left out");
                warnings.push(AssetError::at_line(path, statement.line, cause).to_string());
                continue;
            }
            // In lower case, tobj hands most maps over in `unknown_param`.
            (key, _) if key.starts_with("map_") || ["bump", "norm"].contains(&key) => {
                (key.into(), rest.into())
            }
            _ => continue,
        };
        // tobj trims more kinds of space than we do, and refuses what is then empty.
        if !value.trim().is_empty() && !keyword.contains(char::is_whitespace) {
            let _ = writeln!(plain, "{keyword} {value}");
        }
    }
    plain
}

/// Converts an MTL material to a metallic-roughness one. `map` loads the map that a statement
/// names.
fn convert(
    source: &tobj::Material,
    map: &mut impl FnMut(Role, Option<&String>) -> Option<super::maps::LoadedMap>,
) -> Material {
    let other = |key: &str| source.unknown_param.get(key);
    let scalar = |key: &str| Some(other(key)?.parse::<f32>().ok()?.clamp(0.0, 1.0));
    let color = |[r, g, b]: [f32; 3]| Color::rgb(r.max(0.0), g.max(0.0), b.max(0.0));

    let base = map(Role::Color, other("map_kd"));
    let opacity = map(Role::Opacity, source.dissolve_texture.as_ref());
    let bump =
        map(Role::Normal, other("norm").or(other("map_norm")).or(source.normal_texture.as_ref()));
    let roughness = map(Role::Number, other("map_pr"))
        .or_else(|| map(Role::Gloss, source.shininess_texture.as_ref()));
    let metallic = map(Role::Number, other("map_pm"));
    let emissive = map(Role::Color, other("map_ke"));

    // A map with no colour beside it, or with a black one, is meant to be seen as it is.
    let color_with_map = |rgb: Option<[f32; 3]>, mapped: bool| match rgb {
        None | Some([0.0, 0.0, 0.0]) if mapped => Some(Color::WHITE),
        _ => rgb.map(color),
    };
    let alpha =
        source.dissolve.or(scalar("tr").map(|clear| 1.0 - clear)).unwrap_or(1.0).clamp(0.0, 1.0);
    // The roughness whose highlight is as wide as that of this Blinn-Phong exponent.
    let from_exponent =
        source.shininess.map(|exponent| (2.0 / (exponent.max(0.0) + 2.0)).powf(0.25));
    let plain = Material::default();

    Material {
        name: source.name.clone(),
        base_color: color_with_map(source.diffuse, base.is_some())
            .unwrap_or(plain.base_color)
            .with_alpha(alpha),
        metallic: scalar("pm").unwrap_or(metallic.is_some().into()),
        roughness: scalar("pr")
            .or(roughness.as_ref().map(|_| 1.0))
            .or(from_exponent)
            .unwrap_or(plain.roughness),
        // Blender writes the usual reflectance as a Ks of 0.5.
        specular: source.specular.map_or(1.0, |[r, g, b]| (r.max(g).max(b) * 2.0).clamp(0.0, 2.0)),
        emissive: color_with_map(source.emissive, emissive.is_some()).unwrap_or(Color::BLACK),
        alpha_mode: match (alpha < 1.0, &opacity) {
            (true, _) => AlphaMode::Blend,
            (false, Some(_)) => AlphaMode::Mask(0.5),
            (false, None) => AlphaMode::Opaque,
        },
        // OBJ cannot say whether a face has one side or two, and most programs show both.
        double_sided: true,
        normal_scale: bump.as_ref().map_or(1.0, |bump| bump.strength),
        base_color_map: base.map(|loaded| loaded.map),
        opacity_map: opacity.map(|loaded| loaded.map),
        metallic_map: metallic.map(|loaded| loaded.map),
        roughness_map: roughness.map(|loaded| loaded.map),
        specular_map: map(Role::Number, other("map_ks")).map(|loaded| loaded.map),
        normal_map: bump.map(|loaded| loaded.map),
        emissive_map: emissive.map(|loaded| loaded.map),
        ..plain
    }
}
