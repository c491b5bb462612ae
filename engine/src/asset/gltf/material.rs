//! glTF materials, textures and samplers as ours.

use gltf::json::extensions::texture::TextureTransform;
use gltf::texture::{Info, MagFilter, MinFilter, WrappingMode};
use gltf::{Document, Texture};
use nalgebra_glm::{self as glm, Mat3};
use rustc_hash::FxHashMap;

use super::{Import, read_uri};
use crate::asset::{AlphaMode, Handle, Image, Material, Result, TextureMap};
use crate::spec::{Color, Filter, Sampler, Wrap};

const TRANSFORM: &str = "KHR_texture_transform";

/// Each image is decoded once, however many ways it is sampled.
#[derive(Default)]
pub(super) struct Images {
    decoded: FxHashMap<usize, Image>,
    shared: FxHashMap<(usize, Sampler, Holds), Handle<Image>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holds {
    Colors,
    Numbers,
}

/// A texture, the set of coordinates that it uses, and their transform.
type Reference<'a> = (Texture<'a>, u32, Mat3);

impl Import<'_> {
    /// The material's place in the model, or `None` for the default one.
    pub(super) fn use_material(
        &mut self,
        document: &Document,
        source: &gltf::Material,
    ) -> Option<usize> {
        let index = source.index()?;
        if !self.material_places.contains_key(&index) {
            let material = self.convert(document, source, index);
            self.material_places.insert(index, self.model.materials.len());
            self.model.materials.push(material);
        }
        Some(self.material_places[&index])
    }

    fn convert(&mut self, document: &Document, source: &gltf::Material, index: usize) -> Material {
        let (pbr, normal, occlusion) =
            (source.pbr_metallic_roughness(), source.normal_texture(), source.occlusion_texture());
        let [r, g, b] = source.emissive_factor();
        let mut map = |reference: Option<Reference>, holds, channel| {
            let map = self.texture_map(document, reference?, holds, channel);
            map.map_err(|error| self.model.warnings.push(error.to_string())).ok()
        };
        let normal_reference = normal
            .as_ref()
            .map(|n| (n.texture(), n.tex_coord(), from_json(n.extension_value(TRANSFORM))));
        let occlusion_reference = occlusion
            .as_ref()
            .map(|o| (o.texture(), o.tex_coord(), from_json(o.extension_value(TRANSFORM))));

        Material {
            name: source.name().map_or_else(|| format!("material {index}"), Into::into),
            base_color: Color::from_linear(pbr.base_color_factor()),
            metallic: pbr.metallic_factor(),
            roughness: pbr.roughness_factor(),
            emissive: Color::from_linear([r, g, b, 1.0]),
            emissive_strength: source.emissive_strength().unwrap_or(1.0),
            alpha_mode: match source.alpha_mode() {
                gltf::material::AlphaMode::Opaque => AlphaMode::Opaque,
                gltf::material::AlphaMode::Mask => {
                    AlphaMode::Mask(source.alpha_cutoff().unwrap_or(0.5))
                }
                gltf::material::AlphaMode::Blend => AlphaMode::Blend,
            },
            double_sided: source.double_sided(),
            unlit: source.unlit(),
            normal_scale: normal.map_or(1.0, |normal| normal.scale()),
            occlusion_strength: occlusion.map_or(1.0, |occlusion| occlusion.strength()),
            base_color_map: map(pbr.base_color_texture().map(reference), Holds::Colors, 0),
            roughness_map: map(pbr.metallic_roughness_texture().map(reference), Holds::Numbers, 1),
            metallic_map: map(pbr.metallic_roughness_texture().map(reference), Holds::Numbers, 2),
            normal_map: map(normal_reference, Holds::Numbers, 0),
            occlusion_map: map(occlusion_reference, Holds::Numbers, 0),
            emissive_map: map(source.emissive_texture().map(reference), Holds::Colors, 0),
            ..Material::default()
        }
    }

    fn texture_map(
        &mut self,
        document: &Document,
        reference: Reference,
        holds: Holds,
        channel: usize,
    ) -> Result<TextureMap> {
        let (texture, set, transform) = reference;
        if set != 0 {
            return Err(self.invalid("a texture that uses a second set of coordinates is left out"));
        }
        let (index, sampler) = (texture.source().index(), sampler(&texture.sampler()));
        if !self.images.decoded.contains_key(&index) {
            self.images.decoded.insert(index, self.decode(document, index)?);
        }
        let image = self.images.shared.entry((index, sampler, holds)).or_insert_with(|| {
            let image = self.images.decoded[&index].clone().with_sampler(sampler);
            Handle::new(if holds == Holds::Numbers { image.linear() } else { image })
        });
        Ok(TextureMap { image: image.clone(), transform, channel })
    }

    fn decode(&self, document: &Document, index: usize) -> Result<Image> {
        let source = &document.as_json().images[index];
        let name = format!("{} image {index}", self.path.display());
        let view = source.buffer_view.and_then(|view| document.views().nth(view.value()));
        match (view.and_then(|view| self.view(&view)), &source.uri) {
            (Some(bytes), _) => Image::decode(bytes, name.as_ref()),
            (None, Some(uri)) => Image::decode(&read_uri(self.path, uri)?, name.as_ref()),
            (None, None) => Err(self.invalid(format!("image {index} has no data"))),
        }
    }
}

fn sampler(source: &gltf::texture::Sampler) -> Sampler {
    let wrap = [source.wrap_s(), source.wrap_t()].map(|wrap| match wrap {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::MirroredRepeat => Wrap::MirroredRepeat,
        WrappingMode::ClampToEdge => Wrap::ClampToEdge,
    });
    let filter = (source.mag_filter() == Some(MagFilter::Nearest)).then_some(Filter::Nearest);
    let mipmaps = !matches!(source.min_filter(), Some(MinFilter::Nearest | MinFilter::Linear));
    Sampler { filter, wrap, mipmaps, comparison: None }
}

fn reference(info: Info) -> Reference {
    let transform = info
        .texture_transform()
        .map(|given| matrix(given.offset(), given.rotation(), given.scale()));
    (info.texture(), info.tex_coord(), transform.unwrap_or_else(Mat3::identity))
}

/// The crate reads the extension for colour textures only.
fn from_json(extension: Option<&gltf::json::Value>) -> Mat3 {
    let given = extension.and_then(|json| {
        gltf::json::deserialize::from_value::<TextureTransform>(json.clone()).ok()
    });
    given.map_or_else(Mat3::identity, |given| {
        matrix(given.offset.0, given.rotation.0, given.scale.0)
    })
}

fn matrix(offset: [f32; 2], rotation: f32, scale: [f32; 2]) -> Mat3 {
    // glTF's transform works on its own coordinates, in which v runs down.
    let flip = Mat3::new(1.0, 0.0, 0.0, 0.0, -1.0, 1.0, 0.0, 0.0, 1.0);
    flip * glm::translation2d(&offset.into())
        * glm::rotation2d(-rotation)
        * glm::scaling2d(&scale.into())
        * flip
}
