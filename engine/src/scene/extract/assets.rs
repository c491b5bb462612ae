//! The assets that components name, and what is made from those. What cannot be loaded is a warning
//! and a placeholder.

use std::hash::Hash;
use std::path::Path;

use nalgebra_glm::Mat4;
use rustc_hash::{FxHashMap, FxHashSet};

use super::materials::MaterialKey;
use crate::asset::animation::Pose;
use crate::asset::*;
use crate::renderer::Tint;
use crate::scene::{MeshComponent, Parameter, Scene, TextComponent, TileMapComponent};
use crate::spec::{Color, Filter};

const GREY: Color = Color::hex(0xc0c0c0);

#[derive(Default)]
pub(crate) struct Assets {
    pub store: AssetStore,
    /// Of the mistakes that are met in every frame.
    warned_of: FxHashSet<String>,
    pub(super) effects: Memo<MaterialKey, Effect>,
    models: Memo<Handle<Model>, NamedModel>,
    /// The same pixels with no filter.
    pixel_art: Memo<Handle<Image>, Image>,
    with_fallback: Memo<(Option<Handle<Font>>, Handle<Font>), Font>,
    with_weight: Memo<(Handle<Font>, u16), Font>,
    shapes: FxHashMap<Shape, Handle<Mesh>>,
    default_sky: Option<Handle<Environment>>,
    placeholder: Option<Handle<Image>>,
    /// For an image that is being loaded in the background.
    grey: Option<Handle<Image>>,
    /// For a tile map that has no sheet.
    white: Option<Handle<Image>>,
}

/// Values that are made from assets. A key holds those by their handles, so an asset that is
/// replaced is another key, and nothing needs to be cleared. The flag is set by use.
pub(super) struct Memo<K, V>(FxHashMap<K, (Handle<V>, bool)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Hash + Eq, V> Memo<K, V> {
    pub fn get_or_make(&mut self, key: K, make: impl FnOnce() -> Handle<V>) -> Handle<V> {
        let (value, is_used) = self.0.entry(key).or_insert_with(|| (make(), true));
        *is_used = true;
        value.clone()
    }

    fn sweep(&mut self) {
        self.0.retain(|_, (value, is_used)| std::mem::take(is_used) || value.is_shared());
    }
}

/// What one mesh of a component is drawn with.
pub(super) struct Piece {
    pub mesh: Handle<Mesh>,
    pub effect: Handle<Effect>,
    pub tint: Option<Tint>,
    /// Its model, if it is from one, and its place among the parts of that.
    part: Option<(Handle<NamedModel>, usize)>,
}

impl Piece {
    /// The part that it is, in this pose or else at rest.
    pub fn posed<'a>(&'a self, pose: Option<&'a Pose>) -> Option<(&'a ModelPart, &'a Pose)> {
        let (named, place) = self.part.as_ref()?;
        Some((&named.model.parts[*place], pose.unwrap_or(&named.rest)))
    }

    /// Unless it is skinned or morphed: where it is at rest within its entity, if not at the origin.
    pub fn rigid_offset(&self) -> Option<Option<Mat4>> {
        let Some((part, pose)) = self.posed(None) else { return Some(None) };
        let deformation = pose.deformation(part);
        let is_rigid = !deformation.is_skinned() && !deformation.is_morphed();
        is_rigid.then(|| Some(deformation.placement.matrix()))
    }
}

/// A model, with the places of the parts of each name. The empty name has them all.
pub(crate) struct NamedModel {
    pub model: Handle<Model>,
    pub rest: Pose,
    places: FxHashMap<String, Vec<usize>>,
    bounds: Bounds,
    /// Whether any of it can be seen in the dark.
    glows: bool,
}

impl NamedModel {
    fn new(model: Handle<Model>) -> Self {
        let mut places = FxHashMap::<String, Vec<usize>>::default();
        for (place, part) in model.parts.iter().enumerate() {
            places.entry(part.name.clone()).or_default().push(place);
        }
        places.insert(String::new(), (0..model.parts.len()).collect());
        let glows = model.materials.iter().any(|own| own.unlit || own.emissive != Color::BLACK);
        Self { bounds: model.bounds(), rest: Pose::new(&model), glows, model, places }
    }

    /// The places of those that a component shows.
    pub fn parts(&self, component: &MeshComponent) -> Option<&[usize]> {
        let named = self.places.get(&component.part_name)?;
        component.part.map_or(Some(&named[..]), |part| named.get(part..=part))
    }
}

impl Scene {
    /// The image that it shows for this file, to be [written](Image::write) to or to
    /// [show a texture](crate::Texture::show_as). If there is no such file, the image is blank.
    pub fn image(&mut self, path: impl AsRef<Path>) -> Handle<Image> {
        let path = path.as_ref();
        if !self.assets.store.has::<Image>(path) && !files::exists(path) {
            self.set_image(path, &Handle::new(Image::blank([1, 1])));
        }
        self.assets.image(path)
    }

    /// Makes it show an image of yours in place of this file.
    pub fn set_image(&mut self, path: impl AsRef<Path>, image: &Handle<Image>) {
        self.assets.store.set(path.as_ref(), None, image);
    }

    /// The first mesh that an entity shows.
    pub fn mesh(&mut self, entity: crate::EntityId) -> Option<Handle<Mesh>> {
        let (component, mut first) = (self.entities.get::<MeshComponent>(entity)?, None);
        self.assets.pieces(&component, |piece| _ = first.get_or_insert(piece.mesh));
        first
    }
}

impl Assets {
    /// For a copy of the scene, which loads for itself and has no warnings yet.
    pub(in crate::scene) fn for_copy(&self) -> Self {
        let (mut store, default_sky) = (self.store.clone(), self.default_sky.clone());
        (store.in_background, store.warnings) = Default::default();
        Self { store, default_sky, shapes: self.shapes.clone(), ..Self::default() }
    }

    pub fn image(&mut self, path: &Path) -> Handle<Image> {
        match self.store.get(path, None) {
            Some(image) => image,
            None if self.store.is_arriving::<Image>(path, None) => plain(&mut self.grey, 1, GREY),
            None => self.placeholder(),
        }
    }

    pub(super) fn sprite_image(&mut self, path: &Path, is_pixel_art: bool) -> Handle<Image> {
        let image = self.image(path);
        let sharp = || Handle::new(Image::clone(&image).filter(Filter::Nearest).mipmaps(false));
        if is_pixel_art { self.pixel_art.get_or_make(image.clone(), sharp) } else { image }
    }

    pub(super) fn sheet_image(&mut self, map: &TileMapComponent) -> Handle<Image> {
        match &map.texture {
            Some(path) => self.sprite_image(path, map.pixel_art),
            None => plain(&mut self.white, 256, Color::WHITE),
        }
    }

    pub(super) fn is_placeholder(&self, image: &Handle<Image>) -> bool {
        self.placeholder.as_ref() == Some(image)
    }

    fn placeholder(&mut self) -> Handle<Image> {
        self.placeholder.get_or_insert_with(|| Handle::new(Image::placeholder())).clone()
    }

    pub(super) fn text_style(&mut self, text: &TextComponent) -> TextStyle {
        let mut font = text.font.as_deref().and_then(|path| self.store.get::<Font>(path, None));
        for path in text.fallback_fonts.iter().flatten() {
            let Some(fallback) = self.store.get::<Font>(path, None) else { continue };
            let pair = || font.as_deref().unwrap_or(&Font::default()).with_fallback(&fallback);
            let key = (font.clone(), fallback.clone());
            font = Some(self.with_fallback.get_or_make(key, || Handle::new(pair())));
        }
        if let Some((regular, weight)) = font.clone().zip(text.font_weight) {
            let weight = weight.clamp(1.0, 1000.0) as u16;
            let weighted = || Handle::new(regular.with_weight(weight.into()));
            font = Some(self.with_weight.get_or_make((regular.clone(), weight), weighted));
        }
        let TextComponent { color, align, kerning, line_spacing, wrap_width, .. } = *text;
        let style = TextStyle { font, color, align, wrap_width, ..TextStyle::new(1.0) };
        TextStyle { letter_spacing: kerning, line_spacing, ..style }
    }

    pub(super) fn environment(&mut self, path: Option<&Path>) -> Handle<Environment> {
        path.and_then(|path| self.store.get(path, None)).unwrap_or_else(|| {
            self.default_sky.get_or_insert_with(|| Handle::new(Environment::sky())).clone()
        })
    }

    pub(super) fn pieces(&mut self, component: &MeshComponent, mut visit: impl FnMut(Piece)) {
        let mut texture = component.texture.as_deref().map(|path| self.image(path));
        if let Some(named) = self.model(component) {
            let variant = self.variant(&named.model, &component.variant);
            for &place in named.parts(component).unwrap_or_default() {
                let part = &named.model.parts[place];
                let base = Some((named.clone(), part.material_in(variant)));
                let (effect, tint) = self.effect(base, component, texture.as_ref());
                let (mesh, part) = (part.mesh.clone(), Some((named.clone(), place)));
                visit(Piece { mesh, effect, tint, part });
            }
            return;
        }
        match &component.model {
            Some(path) if self.store.is_arriving::<Model>(path, component.scene) => return,
            Some(_) => texture = Some(self.placeholder()),
            None => {}
        }
        let (effect, tint) = self.effect(None, component, texture.as_ref());
        visit(Piece { mesh: self.shape(component.shape), effect, tint, part: None });
    }

    /// Loads what a component names. Returns a box that it fits in, and whether it might be seen
    /// with no light. Unlike `pieces`, this costs the same however many parts there are.
    pub(in crate::scene) fn outline(&mut self, component: &MeshComponent) -> (Bounds, bool) {
        let texture = component.texture.as_deref().map(|path| self.image(path));
        self.parameter_images(component);
        component.maps.all().into_iter().flatten().for_each(|path| _ = self.image(path));
        let glows = component.emissive.is_some()
            || component.maps.emissive.is_some()
            || component.shader.is_some()
            || texture.is_some_and(|image| self.is_placeholder(&image));
        match self.model(component) {
            Some(model) => (model.bounds, glows || model.glows),
            None => (self.shape(component.shape).bounds(), glows || component.model.is_some()),
        }
    }

    pub(super) fn parameter_images(&mut self, component: &MeshComponent) -> Vec<Handle<Image>> {
        let mut images = Vec::new();
        for (name, parameter) in &component.parameters {
            parameter.for_each_value(name, &mut |_, value| {
                if let Parameter::Path(path) = value {
                    images.push(self.image(path));
                }
            });
        }
        images
    }

    /// The component's model, if that loads and has the parts that it names.
    pub fn model(&mut self, component: &MeshComponent) -> Option<Handle<NamedModel>> {
        let path = component.model.as_ref()?;
        let model = self.store.get::<Model>(path, component.scene)?;
        let named = self.models.get_or_make(model.clone(), || Handle::new(NamedModel::new(model)));
        if named.parts(component).is_none() {
            let (name, number) = (&component.part_name, component.part.unwrap_or(0));
            self.warn_once(format!("{}: it has no part {number} named `{name}`", path.display()));
            return None;
        }
        Some(named)
    }

    fn shape(&mut self, shape: Shape) -> Handle<Mesh> {
        self.shapes.entry(shape).or_insert_with(|| Handle::new(shape.mesh())).clone()
    }

    pub fn variant(&mut self, model: &Model, name: &str) -> Option<usize> {
        let found = model.find_variant(Some(name).filter(|name| !name.is_empty())?);
        if found.is_none() {
            self.warn_once(format!("a model has no variant `{name}`, only {:?}", model.variants));
        }
        found
    }

    /// Returns whether it is news.
    pub fn warn_once(&mut self, warning: String) -> bool {
        let is_news = self.warned_of.insert(warning.clone());
        self.store.warnings.extend(is_news.then_some(warning));
        is_news
    }

    /// Drops what is no longer in use, as dragging a slider leaves many.
    pub(super) fn sweep(&mut self) {
        self.effects.sweep();
        self.models.sweep();
        self.pixel_art.sweep();
        self.with_fallback.sweep();
        self.with_weight.sweep();
    }
}

fn plain(kept: &mut Option<Handle<Image>>, side: u32, color: Color) -> Handle<Image> {
    kept.get_or_insert_with(|| Handle::new(Image::from_fn(side, side, |_, _| color))).clone()
}
