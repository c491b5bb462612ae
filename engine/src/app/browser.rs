//! Starting in a browser, and taking in the files that are dropped on it.

use std::cell::RefCell;
use std::path::PathBuf;

use wasm_bindgen::prelude::Closure;
use winit::application::ApplicationHandler;
use winit::event_loop::EventLoop;
use winit::platform::web::EventLoopExtWebSys;

use crate::asset::{Model, files};
use crate::web::page;

thread_local! {
    /// Those of a drop that is still being read, and those that the layer has yet to hear of.
    static ARRIVING: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
    static DROPPED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn start(
    event_loop: EventLoop<()>,
    files: Vec<String>,
    handler: impl ApplicationHandler + 'static,
) {
    crate::console::start();
    std::panic::set_hook(Box::new(|panic| {
        page::log("error", &panic.to_string());
        page::show_message(&format!("The program has crashed: {panic}"));
    }));
    let mount =
        Closure::<dyn Fn(_, _)>::new(|name: String, bytes: Vec<u8>| files::mount(name, bytes));
    let run = Closure::once_into_js(|| {
        event_loop.spawn_app(handler);
        listen_for_files();
    });
    page::fetch_files(files, mount.into_js_value(), run);
}

fn listen_for_files() {
    let take = Closure::<dyn Fn(_, _)>::new(|name: String, bytes: Vec<u8>| {
        let path = PathBuf::from("/").join(name);
        files::mount(&path, bytes);
        ARRIVING.with_borrow_mut(|arriving| arriving.push(path));
    });
    let done = Closure::<dyn Fn()>::new(|| {
        DROPPED.with_borrow_mut(|dropped| dropped.extend(main_files(ARRIVING.take())));
    });
    page::listen_for_files(take.into_js_value(), done.into_js_value());
}

/// A page cannot look beside a file. So a model comes with its textures, and a scene with its models,
/// and those are not meant to be opened by themselves.
fn main_files(all: Vec<PathBuf>) -> Vec<PathBuf> {
    for (extensions, most) in
        [(&["hproj"][..], 1), (&["hazel"], 1), (Model::EXTENSIONS, usize::MAX)]
    {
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
