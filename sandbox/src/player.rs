//! The player: the program that `sandbox export` puts in a game's folder, under the game's name.

// A game opens no console window.
#![windows_subsystem = "windows"]

#[cfg(not(target_family = "wasm"))]
mod messages;
#[cfg(not(target_family = "wasm"))]
mod play;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    play::run_exported(filbert::scene::Project::beside_program())
}

/// An exported game's page calls the functions of `web`.
#[cfg(target_family = "wasm")]
fn main() {}

#[cfg(target_family = "wasm")]
mod web {
    use filbert::prelude::*;
    use filbert::runtime::Game;
    use filbert::scene::Project;
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub fn mount(name: &str, bytes: Vec<u8>) {
        files::mount(name, bytes);
    }

    #[wasm_bindgen]
    pub fn play(project: &str) -> Result<(), JsError> {
        Ok(Game::new().play(Application::for_project(&Project::load(project)?), project)?)
    }
}
