//! Hands a material's maps and layers to its shader, within the texture units that there are.
//!
//! Maps that are channels of one image share its unit. If that leaves too many images, the last ones
//! become the layers of array textures.

use nalgebra_glm::{Mat3, Vec4};

use super::{Effect, Handle, Image, TextureMap};

/// The most texture units that a material takes. Every driver has 16, and a frame needs nine for its
/// shadows, sky, probes, reflections, occlusion and lights.
const MAX_UNITS: usize = 7;
/// The start of the name of each sampler that holds maps.
pub(super) const SAMPLER: &str = "u_MaterialMaps";

/// Maps the texture coordinate v to 1 - v.
const FLIP_V: Mat3 = Mat3::new(1.0, 0.0, 0.0, 0.0, -1.0, 1.0, 0.0, 0.0, 1.0);

/// The inputs of one material's effect, as they are gathered.
#[derive(Default)]
pub(super) struct Recipe<'a> {
    defines: Vec<String>,
    numbers: Vec<(String, Vec4)>,
    /// The most important maps come first.
    maps: Vec<Map<'a>>,
}

struct Map<'a> {
    name: &'static str,
    is_of_layer: bool,
    source: &'a TextureMap,
}

/// The images that share one texture unit.
type Unit<'a> = Vec<&'a Handle<Image>>;

impl<'a> Recipe<'a> {
    /// Adds a map that `lit.glsl` reads.
    pub fn map(&mut self, name: &'static str, map: &'a Option<TextureMap>) {
        self.maps.extend(map.as_ref().map(|source| Map { name, is_of_layer: false, source }));
    }

    /// Switches a layer on, and sets its uniform: `u_SheenLayer` for "Sheen".
    pub fn layer(&mut self, name: &str, numbers: Vec4) {
        if self.numbers.is_empty() {
            self.defines.push("MATERIAL_HAS_LAYERS".into());
        }
        self.defines.push(format!("MATERIAL_HAS_{}", name.to_uppercase()));
        self.numbers(&format!("{name}Layer"), numbers);
    }

    /// Sets the uniform whose name is `u_` and `name`.
    pub fn numbers(&mut self, name: &str, numbers: Vec4) {
        self.numbers.push((format!("u_{name}"), numbers));
    }

    /// Adds a map that a file in `shaders/materials/` reads.
    pub fn layer_map(&mut self, name: &'static str, map: &'a Option<TextureMap>) {
        self.maps.extend(map.as_ref().map(|source| Map { name, is_of_layer: true, source }));
    }

    /// The names of the maps that there is no room for. That takes many different samplers, since
    /// the layers of an array share one.
    pub fn left_out(&self) -> Vec<&'static str> {
        let units = self.units();
        self.maps.iter().filter(|map| map.place_in(&units).is_none()).map(|map| map.name).collect()
    }

    fn units(&self) -> Vec<Unit<'a>> {
        let mut units: Vec<Unit> = Vec::new();
        for map in &self.maps {
            if map.place_in(&units).is_none() {
                units.push(vec![&map.source.image]);
            }
        }
        // The first two images keep their own size and compression.
        for last in (2..units.len()).rev() {
            let is_alike = |other: &usize| units[*other][0].is_sampled_like(units[last][0]);
            if let Some(other) = (2..last).rev().find(is_alike).filter(|_| units.len() > MAX_UNITS)
            {
                let images = units.remove(last);
                units[other].extend(images);
            }
        }
        units.truncate(MAX_UNITS);
        units
    }

    pub fn finish(mut self, mut effect: Effect) -> Effect {
        effect.defines.append(&mut self.defines);
        let units = self.units();
        effect = add_samplers(effect, &units);
        for map in &self.maps {
            effect = map.add_to(effect, &units);
        }
        if self.maps.iter().any(|map| map.source.tex_coord_set == 1) {
            effect = effect.define("SECOND_TEX_COORD");
        }
        for (name, numbers) in self.numbers {
            effect = effect.parameter(name, numbers.map(finite));
        }
        effect
    }
}

fn add_samplers(mut effect: Effect, units: &[Unit]) -> Effect {
    let (mut flat, mut arrays) = (Vec::new(), Vec::new());
    for (number, images) in units.iter().enumerate() {
        let name = format!("{SAMPLER}{number}");
        if let [only] = images[..] {
            effect = effect.texture(&name, only);
            flat.push(name);
            continue;
        }
        let stack = Image::stack(&images.iter().map(|image| &***image).collect::<Vec<_>>());
        effect = effect.texture(&name, &Handle::new(stack));
        arrays.push(name);
    }
    for (define, names) in [("MATERIAL_MAPS", flat), ("MATERIAL_MAP_ARRAYS", arrays)] {
        if !names.is_empty() {
            effect = effect.define(format!("{define} {}", names.join(", ")));
        }
    }
    effect
}

impl Map<'_> {
    /// The map's texture unit, and its layer there.
    fn place_in(&self, units: &[Unit]) -> Option<(usize, usize)> {
        let layer_in =
            |unit: &Unit| unit.iter().position(|image| image.is_twin_of(&self.source.image));
        units.iter().enumerate().find_map(|(number, unit)| Some((number, layer_in(unit)?)))
    }

    fn add_to(&self, mut effect: Effect, units: &[Unit]) -> Effect {
        let Some((unit, layer)) = self.place_in(units) else { return effect };
        let Self { name, is_of_layer, source } = *self;
        let is_stacked = units[unit].len() > 1;
        // `readMap` takes a sampler, or an array and a layer.
        let layer = if is_stacked { format!(", {layer}.0") } else { String::new() };
        effect = effect.define(format!("MATERIAL_{name}Map {SAMPLER}{unit}{layer}"));
        effect = effect.define(format!("HAS_{name}Map"));
        if is_of_layer {
            effect.has_layer_maps = true;
        } else {
            // A user's shader may declare the map by this name.
            effect = effect.optional_texture(format!("u_{name}Map"), &source.image);
        }

        let is_top_down = source.image.is_top_down() && !is_stacked;
        let mut transform = if is_top_down { FLIP_V * source.transform } else { source.transform };
        // A 2D transform has no use for its bottom row, so that says which set to use.
        transform.m31 = f32::from(source.tex_coord_set == 1);
        effect = effect.parameter(format!("u_{name}Transform"), transform.map(finite));
        if ["Color", "Normal", "Emissive", "Anisotropy", "Glossiness"]
            .iter()
            .any(|end| name.ends_with(end))
        {
            return effect;
        }
        effect.parameter(format!("u_{name}Channel"), Vec4::ith(source.channel.min(3), 1.0))
    }
}

pub(super) fn finite(number: f32) -> f32 {
    if number.is_finite() { number } else { 0.0 }
}
