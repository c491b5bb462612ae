//! Assets that are read on another thread, and then take the place of what a scene had.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::assets::NamedModel;
use super::ledger::{AssetKind, AssetName};
use super::retained::Staleness;
use super::{Result, Scene};
use crate::asset::{Environment, Font, Handle, Image, Model, Progress};

pub(crate) struct Delivery {
    name: AssetName,
    /// `None` if it could not be read.
    asset: Option<Asset>,
    pub warnings: Vec<String>,
}

enum Asset {
    Image(Handle<Image>),
    Font(Handle<Font>),
    Sky(Handle<Environment>),
    Model(Handle<NamedModel>),
}

impl AssetName {
    pub fn read(self) -> Delivery {
        let (path, mut warnings) = (&self.path, Vec::new());
        let asset: Result<Asset> = match self.kind {
            AssetKind::Image => Image::load(path).map(|it| Asset::Image(Handle::new(it))),
            AssetKind::Font => Font::load(path).map(|it| Asset::Font(Handle::new(it))),
            AssetKind::Sky => Environment::load(path).map(|it| Asset::Sky(Handle::new(it))),
            AssetKind::Model(scene) => Model::read(path, scene, &Progress::default())
                .map(|it| Asset::Model(Handle::new(NamedModel::new(it, &mut warnings)))),
        };
        let asset = asset.map_err(|error| warnings.push(error.to_string())).ok();
        Delivery { name: self, asset, warnings }
    }
}

impl Scene {
    /// From now on it loads nothing itself. Returns what it is waiting for.
    pub(crate) fn awaited_assets(&mut self) -> &[AssetName] {
        self.assets.ledger.defers = true;
        &self.assets.ledger.awaited
    }

    /// Makes a copy of such a scene load for itself again.
    pub(crate) fn load_for_itself(&mut self) {
        self.assets.ledger.defers = false;
        for name in self.assets.ledger.awaited.clone() {
            self.receive(&name.read());
        }
    }

    pub(crate) fn asset_names(&self) -> &FxHashSet<AssetName> {
        &self.assets.ledger.all
    }

    /// Its own file and, for a model, those of its materials and textures.
    pub(crate) fn files_of(&self, AssetName { kind, path }: &AssetName) -> Vec<PathBuf> {
        let model = match kind {
            AssetKind::Model(scene) => {
                self.assets.models.get(scene).and_then(|it| it.get(path)?.0.as_ref())
            }
            _ => None,
        };
        model.iter().flat_map(|it| &it.model.files).chain([path]).cloned().collect()
    }

    /// After a failure, such as from a file that is half written, it keeps what it had.
    pub(crate) fn receive(&mut self, Delivery { name, asset, .. }: &Delivery) {
        let (assets, path) = (&mut self.assets, name.path.clone());
        assets.ledger.awaited.retain(|awaited| awaited != name);
        match (asset, name.kind) {
            (Some(Asset::Image(image)), _) => assets.set_image(path, image.clone()),
            (Some(Asset::Font(font)), _) => {
                _ = assets.fonts.insert(path, (Some(font.clone()), true))
            }
            (Some(Asset::Sky(sky)), _) => {
                _ = assets.environments.insert(path, (Some(sky.clone()), true))
            }
            (Some(Asset::Model(model)), AssetKind::Model(scene)) => {
                assets.models.entry(scene).or_default().insert(path, (Some(model.clone()), true));
            }
            _ => {}
        }
        // These go by addresses, which what has been replaced may leave to another.
        assets.materials.clear();
        assets.font_pairs.clear();
        assets.font_weights.clear();
        self.scratch = Default::default();
        self.retained.staleness = Staleness::Changed;
    }
}
