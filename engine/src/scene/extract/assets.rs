//! Loads the assets that components name, and caches what is made from them. An asset that cannot
//! be loaded gives a warning and a placeholder.

use std::hash::Hash;
use std::path::{Path, PathBuf};

use nalgebra_glm::Mat4;
use rustc_hash::{FxHashMap, FxHashSet};

use super::materials::MaterialKey;
use crate::asset::animation::Pose;
use crate::asset::*;
use crate::renderer::Tint;
use crate::scene::{MeshComponent, Parameter, Scene, TextComponent, TileMapComponent};
use crate::spec::{Blend, Color, Filter, Wrap};

const GREY: Color = Color::hex(0xc0c0c0);

/// A scene's asset store, and the effects, fonts and placeholders that are made from its assets.
#[derive(Default)]
pub(crate) struct Assets {
    pub store: AssetStore,
    /// The warnings that have been given, so that a mistake which is met in every frame is reported
    /// once.
    warned_of: FxHashSet<String>,
    pub(super) effects: Memo<MaterialKey, Effect>,
    /// The effects of soft particles, by the bits of their softness and by their blend.
    pub(super) soft_effects: Memo<(u32, Blend), Effect>,
    models: Memo<Handle<Model>, IndexedModel>,
    /// Each image as sprites sample it, by whether it is pixel art and whether it repeats.
    sampled: Memo<(Handle<Image>, bool, bool), Image>,
    color_keyed: Memo<(Handle<Image>, [u8; 4]), Image>,
    with_fallback: Memo<(Option<Handle<Font>>, Handle<Font>), Font>,
    with_weight: Memo<(Handle<Font>, u16), Font>,
    shapes: FxHashMap<Shape, Handle<Mesh>>,
    default_sky: Option<Handle<Environment>>,
    placeholder: Option<Handle<Image>>,
    /// The stand-in for an image that is being loaded in the background.
    grey: Option<Handle<Image>>,
    /// The stand-in for the sheet of a tile map that has none.
    white: Option<Handle<Image>>,
}

/// A cache of values that are made from assets. A key holds its assets by their handles, so a
/// reloaded asset makes a new key, and nothing needs to be invalidated. The `bool` marks an entry
/// as used since the last sweep.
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

/// One mesh of a `MeshComponent`, with the effect that draws it. A shape is one submesh, and a
/// model has one for each part.
pub(super) struct Submesh {
    pub mesh: Handle<Mesh>,
    pub effect: Handle<Effect>,
    pub tint: Option<Tint>,
    /// The model that the submesh is from, if any, and the index of its part there.
    part: Option<(Handle<IndexedModel>, usize)>,
}

impl Submesh {
    /// The submesh's model part, with `pose` or else the model's rest pose. A shape gives `None`.
    pub fn posed<'a>(&'a self, pose: Option<&'a Pose>) -> Option<(&'a ModelPart, &'a Pose)> {
        let (indexed, index) = self.part.as_ref()?;
        Some((&indexed.model.parts[*index], pose.unwrap_or(&indexed.rest)))
    }

    /// The submesh's transform within its entity, in the rest pose. The outer `None` means that it
    /// is skinned or morphed, and the inner one that it needs no transform.
    pub fn rigid_offset(&self) -> Option<Option<Mat4>> {
        let Some((part, pose)) = self.posed(None) else { return Some(None) };
        let deformation = pose.deformation(part);
        let is_rigid = !deformation.is_skinned() && !deformation.is_morphed();
        is_rigid.then(|| Some(deformation.placement.matrix()))
    }
}

/// A model with its rest pose, and the indices of its parts by name. The empty name lists every
/// part.
pub(crate) struct IndexedModel {
    pub model: Handle<Model>,
    pub rest: Pose,
    part_indices: FxHashMap<String, Vec<usize>>,
    bounds: Bounds,
    /// Whether any of the model's materials can be seen without light.
    glows: bool,
}

impl IndexedModel {
    fn new(model: Handle<Model>) -> Self {
        let mut part_indices = FxHashMap::<String, Vec<usize>>::default();
        for (index, part) in model.parts.iter().enumerate() {
            part_indices.entry(part.name.clone()).or_default().push(index);
        }
        part_indices.insert(String::new(), (0..model.parts.len()).collect());
        let glows = model
            .materials
            .iter()
            .any(|material| material.unlit || material.emissive != Color::BLACK);
        Self { bounds: model.bounds(), rest: Pose::new(&model), glows, model, part_indices }
    }

    /// The indices of the parts that a component shows, or `None` if the model has no such parts.
    pub fn parts(&self, component: &MeshComponent) -> Option<&[usize]> {
        let indices = self.part_indices.get(&component.part_name)?;
        component.part.map_or(Some(&indices[..]), |part| indices.get(part..=part))
    }
}

impl Scene {
    /// The image that the scene shows for this file, which you can [write](Image::write) to or have
    /// [show a texture](crate::Texture::show_as). If there is no such file, the image is blank.
    pub fn image(&mut self, path: impl AsRef<Path>) -> Handle<Image> {
        let path = path.as_ref();
        if !self.assets.store.has::<Image>(path) && !files::exists(path) {
            self.set_image(path, &Handle::new(Image::blank([1, 1])));
        }
        self.assets.image(path)
    }

    /// Makes the scene show an image of yours instead of this file.
    pub fn set_image(&mut self, path: impl AsRef<Path>, image: &Handle<Image>) {
        self.assets.store.set(path.as_ref(), None, image);
    }

    /// The first mesh that an entity shows.
    pub fn mesh(&mut self, entity: crate::EntityId) -> Option<Handle<Mesh>> {
        let (component, mut first) = (self.entities.get::<MeshComponent>(entity)?, None);
        self.assets.for_each_submesh(&component, |submesh| _ = first.get_or_insert(submesh.mesh));
        first
    }
}

impl Assets {
    /// The assets for a copy of the scene, which loads on the calling thread and has no warnings
    /// yet.
    pub(in crate::scene) fn for_copy(&self) -> Self {
        let (mut store, default_sky) = (self.store.clone(), self.default_sky.clone());
        (store.in_background, store.warnings) = Default::default();
        Self { store, default_sky, shapes: self.shapes.clone(), ..Self::default() }
    }

    pub fn image(&mut self, path: &Path) -> Handle<Image> {
        match self.store.get(path, None) {
            Some(image) => image,
            None if self.store.is_loading::<Image>(path, None) => self
                .grey
                .get_or_insert_with(|| Handle::new(Image::from_fn(1, 1, |_, _| GREY).standing_in()))
                .clone(),
            None => self.placeholder(),
        }
    }

    /// Unless the image `repeats`, it is clamped, so that one edge does not bleed into the other.
    pub fn sprite_image(
        &mut self,
        path: &Path,
        is_pixel_art: bool,
        color_key: Option<Color>,
        repeats: bool,
    ) -> Handle<Image> {
        let mut image = self.image(path);
        if let Some(key) = color_key.map(Color::to_rgba8) {
            let keyed = || Handle::new(image.without_color(key));
            image = self.color_keyed.get_or_make((image.clone(), key), keyed);
        }
        self.sampled.get_or_make((image.clone(), is_pixel_art, repeats), || {
            let wrap = if repeats { Wrap::Repeat } else { Wrap::ClampToEdge };
            let image = Image::clone(&image).wrap(wrap);
            Handle::new(if is_pixel_art {
                image.filter(Filter::Nearest).mipmaps(false)
            } else {
                image
            })
        })
    }

    pub(super) fn sheet_image(&mut self, map: &TileMapComponent) -> Handle<Image> {
        match &map.texture {
            Some(path) => self.sprite_image(path, map.pixel_art, map.color_key, false),
            None => self
                .white
                .get_or_insert_with(|| {
                    Handle::new(Image::from_fn(1, 1, |_, _| Color::WHITE).standing_in())
                })
                .clone(),
        }
    }

    pub(super) fn is_placeholder(&self, image: &Handle<Image>) -> bool {
        self.placeholder.as_ref() == Some(image)
    }

    fn placeholder(&mut self) -> Handle<Image> {
        self.placeholder
            .get_or_insert_with(|| Handle::new(Image::placeholder().standing_in()))
            .clone()
    }

    /// A font with its fallbacks, or `None` for the built-in font alone.
    pub fn font(
        &mut self,
        path: Option<&Path>,
        fallbacks: &[Option<PathBuf>],
    ) -> Option<Handle<Font>> {
        let mut font = path.and_then(|path| self.store.get::<Font>(path, None));
        for path in fallbacks.iter().flatten() {
            let Some(fallback) = self.store.get::<Font>(path, None) else { continue };
            let pair = || font.as_deref().unwrap_or(&Font::default()).with_fallback(&fallback);
            let key = (font.clone(), fallback.clone());
            font = Some(self.with_fallback.get_or_make(key, || Handle::new(pair())));
        }
        font
    }

    pub(super) fn text_style(&mut self, text: &TextComponent) -> TextStyle {
        let mut font = self.font(text.font.as_deref(), &text.fallback_fonts);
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

    /// Calls `visit` with each submesh that a component draws. A model that failed to load is drawn
    /// as the component's shape with the placeholder texture.
    pub(super) fn for_each_submesh(
        &mut self,
        component: &MeshComponent,
        mut visit: impl FnMut(Submesh),
    ) {
        let mut texture = component.texture.as_deref().map(|path| self.image(path));
        if let Some(indexed) = self.model(component) {
            let variant = self.variant(&indexed.model, &component.variant);
            for &index in indexed.parts(component).unwrap_or_default() {
                let part = &indexed.model.parts[index];
                let base = Some((indexed.clone(), part.material_in(variant)));
                let (effect, tint) = self.effect(base, component, texture.as_ref());
                let (mesh, part) = (part.mesh.clone(), Some((indexed.clone(), index)));
                visit(Submesh { mesh, effect, tint, part });
            }
            return;
        }
        match &component.model {
            _ if component.mesh.is_some() => {}
            Some(path) if self.store.is_loading::<Model>(path, component.scene) => return,
            Some(_) => texture = Some(self.placeholder()),
            None => {}
        }
        let (effect, tint) = self.effect(None, component, texture.as_ref());
        visit(Submesh { mesh: self.plain_mesh(component), effect, tint, part: None });
    }

    /// Loads the assets that a component names. Returns its bounding box, and whether it might be
    /// seen without light. Unlike `for_each_submesh`, this costs the same however many parts there
    /// are.
    pub fn load_and_measure(&mut self, component: &MeshComponent) -> (Bounds, bool) {
        let texture = component.texture.as_deref().map(|path| self.image(path));
        self.parameter_images(component);
        for path in component.maps.all().into_iter().flatten() {
            self.image(path);
        }
        let glows = component.emissive.is_some()
            || component.maps.emissive.is_some()
            || component.shader.is_some()
            || texture.is_some_and(|image| self.is_placeholder(&image));
        match self.model(component) {
            Some(model) => (model.bounds, glows || model.glows),
            None => (self.plain_mesh(component).bounds(), glows || component.model.is_some()),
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
    pub fn model(&mut self, component: &MeshComponent) -> Option<Handle<IndexedModel>> {
        let path = component.model.as_ref().filter(|_| component.mesh.is_none())?;
        let model = self.store.get::<Model>(path, component.scene)?;
        let indexed =
            self.models.get_or_make(model.clone(), || Handle::new(IndexedModel::new(model)));
        if indexed.parts(component).is_none() {
            let (name, number) = (&component.part_name, component.part.unwrap_or(0));
            self.warn_once(format!("{}: it has no part {number} named `{name}`", path.display()));
            return None;
        }
        Some(indexed)
    }

    /// The mesh of a component that shows no model: its own, or else its shape's.
    pub(super) fn plain_mesh(
        &mut self,
        MeshComponent { mesh, shape, .. }: &MeshComponent,
    ) -> Handle<Mesh> {
        let of_shape =
            || self.shapes.entry(*shape).or_insert_with(|| Handle::new(shape.mesh())).clone();
        mesh.clone().unwrap_or_else(of_shape)
    }

    pub fn variant(&mut self, model: &Model, name: &str) -> Option<usize> {
        let found = model.find_variant(Some(name).filter(|name| !name.is_empty())?);
        if found.is_none() {
            self.warn_once(format!("a model has no variant `{name}`, only {:?}", model.variants));
        }
        found
    }

    /// Adds a warning unless it has been given before, and returns whether it is new.
    pub fn warn_once(&mut self, warning: String) -> bool {
        let is_new = self.warned_of.insert(warning.clone());
        self.store.warnings.extend(is_new.then_some(warning));
        is_new
    }

    /// Drops the cached values that are no longer used. Dragging a slider in the editor leaves
    /// many.
    pub(super) fn sweep(&mut self) {
        self.effects.sweep();
        self.soft_effects.sweep();
        self.models.sweep();
        self.sampled.sweep();
        self.color_keyed.sweep();
        self.with_fallback.sweep();
        self.with_weight.sweep();
    }
}
