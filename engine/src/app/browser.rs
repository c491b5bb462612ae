//! Starts a program in a browser, and receives the files that are dropped on its page.

use std::cell::RefCell;
use std::path::PathBuf;

use wasm_bindgen::prelude::Closure;
use winit::application::ApplicationHandler;
use winit::event_loop::EventLoop;
use winit::platform::web::EventLoopExtWebSys;

use crate::asset::{Model, files};
use crate::web::{page, storage};

thread_local! {
    /// The names and bytes of the files of a drop that is still arriving.
    static ARRIVING: RefCell<Vec<(PathBuf, Vec<u8>)>> = const { RefCell::new(Vec::new()) };
    /// Dropped files that the layer has not been told about yet.
    static DROPPED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn start(
    event_loop: EventLoop<()>,
    files: Vec<String>,
    keeps_files: bool,
    handler: impl ApplicationHandler + 'static,
) {
    crate::console::start();
    std::panic::set_hook(Box::new(|panic| {
        page::log("error", &panic.to_string());
        page::show_message(&format!("The program has crashed: {panic}"));
    }));
    let mount = || {
        let mount = |name: String, bytes: Vec<u8>| files::mount(name, bytes);
        Closure::<dyn Fn(_, _)>::new(mount).into_js_value()
    };
    let mut run = Closure::once_into_js(|| {
        event_loop.spawn_app(handler);
        listen_for_files();
    });
    if keeps_files {
        run = Closure::once_into_js(move || storage::restore_files(mount(), run));
    }
    page::fetch_files(files, mount(), run);
}

fn listen_for_files() {
    let take = Closure::<dyn Fn(_, _)>::new(|name: String, bytes: Vec<u8>| {
        ARRIVING.with_borrow_mut(|arriving| {
            arriving.push((name.trim_start_matches('/').into(), bytes))
        });
    });
    let done = Closure::<dyn Fn()>::new(|| {
        DROPPED.with_borrow_mut(|dropped| {
            dropped.extend(main_files(store_dropped_files(ARRIVING.take())))
        });
    });
    page::listen_for_files(take.into_js_value(), done.into_js_value());
}

/// Stores the files of one drop without replacing any other file, and returns their paths. The
/// files may refer to each other, so if one name is taken they all go to a new folder.
fn store_dropped_files(arrivals: Vec<(PathBuf, Vec<u8>)>) -> Vec<PathBuf> {
    let folders = || {
        (1..).map(
            |number| if number == 1 { "/".into() } else { PathBuf::from(format!("/{number}")) },
        )
    };
    let takes_all = |folder: &PathBuf| {
        arrivals.iter().all(|(name, bytes)| files::can_take(&folder.join(name), bytes))
    };
    let shared = folders().find(takes_all).unwrap_or_default();
    let mut paths = Vec::new();
    for (name, bytes) in arrivals {
        // Even one drop may have two files of one name.
        let mut places =
            [shared.clone()].into_iter().chain(folders()).map(|folder| folder.join(&name));
        let path = places.find(|path| files::can_take(path, &bytes)).unwrap_or_default();
        match files::write(&path, &bytes) {
            Ok(()) => paths.push(path),
            Err(error) => log::error!("{error}"),
        }
    }
    paths
}

/// Picks the files of a drop that should be opened. A page cannot read a file's neighbours, so
/// users drop a model with its textures and a scene with its models.
fn main_files(all: Vec<PathBuf>) -> Vec<PathBuf> {
    for (extensions, most) in [
        (&["hproj"][..], 1),
        (&["hazel"], 1),
        (&["tmx", "ldtk"], 1),
        (Model::EXTENSIONS, usize::MAX),
    ] {
        let is_one = |path: &&PathBuf| extensions.contains(&files::extension(path).as_str());
        let found: Vec<PathBuf> = all.iter().filter(is_one).take(most).cloned().collect();
        if !found.is_empty() {
            return found;
        }
    }
    all
}

pub(super) fn take_dropped_files() -> Vec<PathBuf> {
    DROPPED.take()
}
