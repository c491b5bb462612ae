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
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    commands::run(clap::Parser::parse())
}

/// The page calls one of the functions of `web`.
#[cfg(target_family = "wasm")]
fn main() {}
