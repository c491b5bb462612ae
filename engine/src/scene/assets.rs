//! The files that a scene's components name, each loaded once. What cannot be loaded is a warning
//! and a placeholder.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::animation::Poses;
use super::ledger::{AssetKind, AssetName, Ledger};
use super::materials::Materials;
use super::{MeshComponent, Parameter, Result, TextComponent};
use crate::asset::animation::Pose;
use crate::asset::{
    Bounds, Effect, Environment, Font, Handle, Image, Mesh, Model, ModelPart, Progress, Shape,
};
use crate::renderer::Tint;
use crate::spec::{Color, Filter};

const RECENT_IMAGES: usize = 16;

/// What one mesh of a component is drawn with.
pub(super) struct Piece {
    pub mesh: Handle<Mesh>,
    pub effect: Handle<Effect>,
    pub tint: Option<Tint>,
    /// Its model, if it is from one, and its place among the parts of that.
    part: Option<(Handle<NamedModel>, usize)>,
}

/// `None` is a file that failed. The flag is set by use.
type Loaded<T> = FxHashMap<PathBuf, (Option<Handle<T>>, bool)>;

#[derive(Clone, Default)]
pub(super) struct Assets {
    pub(super) images: Loaded<Image>,
    /// The same pixels with no filter, by the address of the image.
    pixel_art: FxHashMap<usize, Handle<Image>>,
    /// The first few that sprites asked for. Comparing bytes is much quicker than hashing a path.
    recent: Vec<(PathBuf, bool, Handle<Image>)>,
    pub(super) fonts: Loaded<Font>,
    /// Each font with a fallback, by the addresses of the two.
    pub(super) font_pairs: FxHashMap<[usize; 2], Handle<Font>>,
    /// Each font at another weight, by its address and that.
    pub(super) font_weights: FxHashMap<(usize, u16), Handle<Font>>,
    /// By which of its file's scenes each is.
    pub(super) models: FxHashMap<Option<usize>, Loaded<NamedModel>>,
    pub(super) poses: Poses,
    /// Of the mistakes that are met in every frame.
    warned_of: FxHashSet<String>,
    pub(super) environments: Loaded<Environment>,
    shapes: FxHashMap<Shape, Handle<Mesh>>,
    default_sky: Option<Handle<Environment>>,
    placeholder: Option<Handle<Image>>,
    /// For an image that is being loaded in the background.
    stand_in: Option<Handle<Image>>,
    pub(super) materials: Materials,
    pub(super) ledger: Ledger,
    /// Only while the scene is being loaded.
    pub progress: Option<Progress>,
    pub warnings: Vec<String>,
}

fn load<T>(
    known: &mut Loaded<T>,
    (ledger, warnings): (&mut Ledger, &mut Vec<String>),
    (kind, path): (AssetKind, &Path),
    load: impl FnOnce(&mut Vec<String>) -> Result<T>,
) -> Option<Handle<T>> {
    if let Some((asset, used)) = known.get_mut(path) {
        *used = true;
        return asset.clone();
    }
    let asset =
        ledger.should_load_now(AssetName { kind, path: path.into() }).then(|| load(warnings));
    let asset = asset
        .and_then(|it| it.map_err(|error| warnings.push(error.to_string())).ok())
        .map(Handle::new);
    known.insert(path.into(), (asset.clone(), true));
    asset
}

/// A file that failed is tried again if it is named again.
fn forget_unused_failures<T>(known: &mut Loaded<T>) {
    known.retain(|_, (asset, used)| std::mem::take(used) || asset.is_some());
}

/// A model, with the places of the parts of each name. The empty name has them all.
pub(super) struct NamedModel {
    pub model: Model,
    pub rest: Pose,
    places: FxHashMap<String, Vec<usize>>,
    bounds: Bounds,
    /// Whether any of it can be seen in the dark.
    glows: bool,
}

impl NamedModel {
    pub fn new(model: Model, warnings: &mut Vec<String>) -> Self {
        warnings.extend_from_slice(&model.warnings);
        let mut places = FxHashMap::<String, Vec<usize>>::default();
        for (place, part) in model.parts.iter().enumerate() {
            places.entry(part.name.clone()).or_default().push(place);
        }
        places.insert(String::new(), (0..model.parts.len()).collect());
        let glows = model.materials.iter().any(|it| it.unlit || it.emissive != Color::BLACK);
        Self { bounds: model.bounds(), rest: Pose::new(&model), glows, model, places }
    }

    /// The places of those that a component shows.
    pub fn parts(&self, component: &MeshComponent) -> Option<&[usize]> {
        let named = self.places.get(&component.part_name)?;
        component.part.map_or(Some(&named[..]), |part| named.get(part..=part))
    }
}

impl Assets {
    pub fn image(&mut self, path: &Path) -> Handle<Image> {
        let notes = (&mut self.ledger, &mut self.warnings);
        match load(&mut self.images, notes, (AssetKind::Image, path), |_| Image::load(path)) {
            Some(image) => image,
            None if self.ledger.is_on_its_way(path) => {
                let grey = || Handle::new(Image::from_fn(1, 1, |_, _| Color::hex(0xc0c0c0)));
                self.stand_in.get_or_insert_with(grey).clone()
            }
            None => self.placeholder(),
        }
    }

    pub fn sprite_image(&mut self, path: &Path, is_pixel_art: bool) -> Handle<Image> {
        let is_it =
            |it: &&(PathBuf, bool, _)| it.0.as_os_str() == path.as_os_str() && it.1 == is_pixel_art;
        if let Some((.., image)) = self.recent.iter().find(is_it) {
            return image.clone();
        }
        let mut image = self.image(path);
        let is_worth_keeping = self.has_image(path) && self.recent.len() < RECENT_IMAGES;
        if is_pixel_art {
            let sharp = || Handle::new(Image::clone(&image).filter(Filter::Nearest).mipmaps(false));
            image = self.pixel_art.entry(image.address()).or_insert_with(sharp).clone();
        }
        self.recent.extend(is_worth_keeping.then(|| (path.into(), is_pixel_art, image.clone())));
        image
    }

    pub fn has_image(&self, path: &Path) -> bool {
        matches!(self.images.get(path), Some((Some(_), _)))
    }

    pub fn set_image(&mut self, path: PathBuf, image: Handle<Image>) {
        if self.images.insert(path, (Some(image), true)).is_some() {
            // The one that it replaces may leave its address to another.
            self.recent.clear();
            self.pixel_art.clear();
            self.materials.clear();
        }
    }

    pub fn is_placeholder(&self, image: &Handle<Image>) -> bool {
        self.placeholder.as_ref() == Some(image)
    }

    fn placeholder(&mut self) -> Handle<Image> {
        self.placeholder.get_or_insert_with(|| Handle::new(Image::placeholder())).clone()
    }

    /// `None` is the built-in font.
    pub fn font_of(&mut self, text: &TextComponent) -> Option<Handle<Font>> {
        let mut font = text.font.as_deref().and_then(|path| self.font(path));
        for path in text.fallback_fonts.iter().flatten() {
            let Some(fallback) = self.font(path) else { continue };
            let pair = || {
                Handle::new(font.as_deref().unwrap_or(&Font::default()).with_fallback(&fallback))
            };
            let addresses = [font.as_ref().map_or(0, Handle::address), fallback.address()];
            font = Some(self.font_pairs.entry(addresses).or_insert_with(pair).clone());
        }
        let Some((regular, weight)) = font.as_ref().zip(text.font_weight) else { return font };
        let weight = weight.clamp(1.0, 1000.0) as u16;
        let weighted = self.font_weights.entry((regular.address(), weight));
        Some(weighted.or_insert_with(|| Handle::new(regular.with_weight(weight.into()))).clone())
    }

    fn font(&mut self, path: &Path) -> Option<Handle<Font>> {
        let notes = (&mut self.ledger, &mut self.warnings);
        load(&mut self.fonts, notes, (AssetKind::Font, path), |_| Font::load(path))
    }

    pub fn environment(&mut self, path: Option<&Path>) -> Handle<Environment> {
        let loaded = path.and_then(|path| {
            let notes = (&mut self.ledger, &mut self.warnings);
            load(&mut self.environments, notes, (AssetKind::Sky, path), |_| Environment::load(path))
        });
        loaded.unwrap_or_else(|| {
            self.default_sky.get_or_insert_with(|| Handle::new(Environment::sky())).clone()
        })
    }

    pub fn add_model(&mut self, path: PathBuf, model: Model) {
        let models = self.models.entry(model.scene).or_default();
        self.ledger.note(AssetName { kind: AssetKind::Model(model.scene), path: path.clone() });
        models.insert(path, (Some(Handle::new(NamedModel::new(model, &mut self.warnings))), true));
        // The model that this replaces may leave its address to another.
        self.materials.clear();
    }

    pub fn pieces(&mut self, component: &MeshComponent, mut visit: impl FnMut(Piece)) {
        let mut texture = component.texture.as_deref().map(|path| self.image(path));
        if let Some(path) = &component.model {
            if let Some(model) = self.model(component) {
                let variant = self.variant(&model.model, &component.variant);
                for &place in model.parts(component).unwrap_or_default() {
                    let part = &model.model.parts[place];
                    let material = Some((&model, part.material_in(variant)));
                    let (effect, tint) = self.effect(material, component, texture.as_ref());
                    visit(Piece {
                        mesh: part.mesh.clone(),
                        effect,
                        tint,
                        part: Some((model.clone(), place)),
                    });
                }
                return;
            }
            if self.ledger.is_on_its_way(path) {
                return;
            }
            texture = Some(self.placeholder());
        }
        let (effect, tint) = self.effect(None, component, texture.as_ref());
        visit(Piece { mesh: self.shape(component.shape), effect, tint, part: None });
    }

    /// The part that a piece is, and how the entity with this pick id is posed.
    #[inline]
    pub fn posed<'a>(
        &'a self,
        piece: &'a Piece,
        pick_id: i32,
    ) -> Option<(&'a ModelPart, &'a Pose)> {
        let (model, place) = piece.part.as_ref()?;
        Some((&model.model.parts[*place], self.poses.of(pick_id).unwrap_or(&model.rest)))
    }

    /// Loads what a component names. Returns a box that it fits in, and whether it might be seen
    /// with no light. Unlike `pieces`, this costs the same however many parts there are.
    pub fn outline(&mut self, component: &MeshComponent) -> (Bounds, bool) {
        let texture = component.texture.as_deref().map(|path| self.image(path));
        for (name, parameter) in &component.parameters {
            parameter.for_each_value(name, &mut |_, value| {
                if let Parameter::Path(path) = value {
                    self.image(path);
                }
            });
        }
        for path in component.maps.all().into_iter().flatten() {
            self.image(path);
        }
        let glows = component.emissive.is_some()
            || component.maps.emissive.is_some()
            || component.shader.is_some()
            || texture.is_some_and(|image| self.is_placeholder(&image));
        match self.model(component) {
            Some(model) => (model.bounds, glows || model.glows),
            None => (self.shape(component.shape).bounds(), glows || component.model.is_some()),
        }
    }

    /// The component's model, if that loads and has the parts that it names.
    pub fn model(&mut self, component: &MeshComponent) -> Option<Handle<NamedModel>> {
        let (path, scene) = (component.model.as_ref()?, component.scene);
        let (known, notes) =
            (self.models.entry(scene).or_default(), (&mut self.ledger, &mut self.warnings));
        let model = load(known, notes, (AssetKind::Model(scene), path), |warnings| {
            let model = Model::read(path, scene, &self.progress.clone().unwrap_or_default())?;
            Ok(NamedModel::new(model, warnings))
        })?;
        if model.parts(component).is_none() {
            let (name, number) = (&component.part_name, component.part.unwrap_or(0));
            self.warn_once(format!("{}: it has no part {number} named `{name}`", path.display()));
            return None;
        }
        Some(model)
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

    pub fn warn_once(&mut self, warning: String) {
        if self.warned_of.insert(warning.clone()) {
            self.warnings.push(warning);
        }
    }

    /// Drops the effects that were not used since the last call, as dragging a colour leaves many.
    pub fn sweep(&mut self) {
        self.materials.sweep();
        forget_unused_failures(&mut self.images);
        forget_unused_failures(&mut self.fonts);
        self.models.values_mut().for_each(forget_unused_failures);
        forget_unused_failures(&mut self.environments);
    }
}
