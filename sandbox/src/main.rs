//! The sandbox: Filbert's editor, demos and command-line tools.

#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod commands;
mod demos;
#[cfg(not(target_family = "wasm"))]
mod exercises;
#[cfg(not(target_family = "wasm"))]
mod failure;
#[cfg(not(target_family = "wasm"))]
mod messages;
#[cfg(not(target_family = "wasm"))]
mod play;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    match filbert::scene::Project::beside_program() {
        // A sandbox that has lost its player exports itself in its place.
        Ok(project) => play::run_exported(Ok(project)),
        Err(_) => commands::run(clap::Parser::parse()),
    }
}

/// The page calls one of the functions of `web`.
#[cfg(target_family = "wasm")]
fn main() {}
