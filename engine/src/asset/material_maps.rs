//! Hands a material's maps and layers to its shader, within the texture units that there are.

use nalgebra_glm::{Mat3, Vec4};

use super::{Effect, TextureMap};

/// Of the 16 units that every driver has, the rest are for shadows, the sky, the backdrop of
/// glass, and skinning.
const MAX_MAPS: usize = 10;

/// From v to 1 - v.
const FLIP_V: Mat3 = Mat3::new(1.0, 0.0, 0.0, 0.0, -1.0, 1.0, 0.0, 0.0, 1.0);

/// The inputs of one material's effect, as they are gathered.
#[derive(Default)]
pub(super) struct Recipe<'a> {
    defines: Vec<String>,
    numbers: Vec<(String, Vec4)>,
    /// Each with the start of its uniforms' names: `u_Normal` has `u_NormalMap` and so on.
    maps: Vec<(String, &'a TextureMap)>,
    /// The places in `maps` of those that have a texture unit of their own.
    units: Vec<usize>,
    /// The names of the maps that there was no room for.
    pub left_out: Vec<&'static str>,
}

impl<'a> Recipe<'a> {
    /// One of those that `lit.glsl` declares.
    pub fn map(&mut self, name: &str, map: &'a Option<TextureMap>) {
        let Some(map) = map else { return };
        self.defines.push(format!("HAS_{name}Map"));
        self.units.push(self.maps.len());
        self.maps.push((format!("u_{name}"), map));
    }

    pub fn layer(&mut self, name: &str, numbers: Vec4) {
        if self.numbers.is_empty() {
            self.defines.push("FILBERT_LAYERS".into());
        }
        self.defines.push(format!("FILBERT_{}", name.to_uppercase()));
        self.numbers(name, numbers);
    }

    pub fn numbers(&mut self, name: &str, numbers: Vec4) {
        self.numbers.push((format!("filbert_{name}"), numbers));
    }

    /// Layers often keep their numbers in the channels of one image, which then takes one unit.
    pub fn layer_map(&mut self, name: &'static str, map: &'a Option<TextureMap>) {
        let Some(map) = map else { return };
        let twin = self.layer_units().find(|(_, other)| other.image == map.image);
        match twin.map(|(twin, _)| format!("filbert_{name}Map {twin}Map")) {
            Some(alias) => self.defines.push(alias),
            None if self.units.len() < MAX_MAPS => self.units.push(self.maps.len()),
            None => return self.left_out.push(name),
        }
        self.defines.push(format!("FILBERT_HAS_{name}Map"));
        self.maps.push((format!("filbert_{name}"), map));
    }

    fn layer_units(&self) -> impl Iterator<Item = &(String, &'a TextureMap)> {
        let all = self.units.iter().map(|&place| &self.maps[place]);
        all.filter(|(name, _)| name.starts_with("filbert_"))
    }

    pub fn finish(mut self, mut effect: Effect) -> Effect {
        let samplers: Vec<_> = self.layer_units().map(|(name, _)| format!("{name}Map")).collect();
        if !samplers.is_empty() {
            self.defines.push(format!("FILBERT_LAYER_MAPS {}", samplers.join(", ")));
        }
        if self.maps.iter().any(|(_, map)| map.tex_coord_set == 1) {
            self.defines.push("FILBERT_SECOND_TEX_COORD".into());
        }
        effect.defines.append(&mut self.defines);
        for (name, numbers) in self.numbers {
            effect = effect.parameter(name, numbers.map(finite));
        }
        for (place, (name, map)) in self.maps.iter().enumerate() {
            if self.units.contains(&place) {
                effect = effect.texture(format!("{name}Map"), &map.image);
            }
            let mut transform =
                if map.image.is_top_down() { FLIP_V * map.transform } else { map.transform };
            // A 2D transform has no use for its bottom row, so that says which set to use.
            transform.m31 = f32::from(map.tex_coord_set == 1);
            effect = effect.parameter(format!("{name}Transform"), transform.map(finite));
            let whole = ["Color", "Normal", "Emissive", "Anisotropy", "Glossiness"];
            if !whole.iter().any(|end| name.ends_with(end)) {
                effect =
                    effect.parameter(format!("{name}Channel"), Vec4::ith(map.channel.min(3), 1.0));
            }
        }
        effect
    }
}

pub(super) fn finite(number: f32) -> f32 {
    if number.is_finite() { number } else { 0.0 }
}
