//! Reads the `assets/` folder of an Android package as if it were the working folder, which on
//! Android is `/`.

use std::ffi::CString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use winit::platform::android::activity::AndroidApp;

static APP: Mutex<Option<AndroidApp>> = Mutex::new(None);

/// Makes the assets in this app's package visible to every loader.
pub(crate) fn use_package_of(app: &AndroidApp) {
    *APP.lock().unwrap_or_else(PoisonError::into_inner) = Some(app.clone());
}

fn app_and_name(path: &Path) -> Option<(AndroidApp, CString)> {
    let app = APP.lock().unwrap_or_else(PoisonError::into_inner).clone()?;
    Some((app, CString::new(path.strip_prefix("/").ok()?.to_str()?).ok()?))
}

pub(super) fn open(path: &Path) -> Option<impl Read + use<>> {
    let (app, name) = app_and_name(path)?;
    app.asset_manager().open(&name)
}

pub(super) fn read(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// The names of the files in one of the package's folders. Android does not list subfolders.
pub(super) fn names_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let listing = app_and_name(folder).and_then(|(app, name)| app.asset_manager().open_dir(&name));
    listing.into_iter().flatten().filter_map(|name| Some(name.into_string().ok()?.into()))
}
