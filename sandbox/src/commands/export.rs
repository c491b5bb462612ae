//! `sandbox export PROJECT -o FOLDER`

use std::path::{Path, PathBuf};
use std::process::Command;

use filbert::editor::{ExportError, Exporter, Platform};
use filbert::prelude::*;
use filbert::runtime::Game;
use serde_json::json;

use crate::cli::ExportOptions;
use crate::failure::Failure;
use crate::messages::{print, warn_of, warnings};

pub fn run(options: &ExportOptions, json: bool) -> Result<()> {
    let platform = match options {
        ExportOptions { web: true, .. } => Platform::Web,
        ExportOptions { windows: true, .. } => Platform::Windows,
        _ => Platform::Desktop,
    };
    let exported = exporter().export(project_file(&options.project)?, platform, &options.output)?;
    warn_of(&exported.warnings);
    if json {
        let (program, files, bytes) =
            (exported.program.to_string_lossy(), exported.files, exported.bytes);
        return print(
            json!({ "program": program, "files": files, "bytes": bytes, "warnings": warnings() }),
        );
    }
    print(exported.program.display())
}

/// The project that a path names: a project's file, or a folder that has exactly one.
fn project_file(path: &Path) -> Result<PathBuf> {
    let inside = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut projects = inside.chain([path.into()]).filter(|file| files::extension(file) == "hproj");
    match (projects.next(), projects.next()) {
        (Some(only), None) => Ok(only),
        _ => Err(Failure::NotAProject(path.into()).into()),
    }
}

pub fn exporter() -> Exporter {
    Exporter::new(&Game::new()).player(find_player)
}

fn find_player(platform: Platform) -> Result<PathBuf, ExportError> {
    if platform != Platform::Desktop {
        return platform.plain_player();
    }
    build_player_under_cargo();
    platform.plain_player().or_else(|missing| {
        log::warn!("{missing}. Until then the sandbox stands in, which is much larger");
        std::env::current_exe().map_err(|_| missing)
    })
}

/// `cargo run` builds only the sandbox, so the player beside it may be missing or out of date.
fn build_player_under_cargo() {
    let is_ours = std::env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"));
    let Some(cargo) = std::env::var_os("CARGO").filter(|_| is_ours) else { return };
    let mut build = Command::new(cargo);
    build.args([
        "build",
        "--bin",
        "filbert-player",
        "--manifest-path",
        env!("CARGO_MANIFEST_PATH"),
    ]);
    build
        .args((!cfg!(debug_assertions)).then_some("--release"))
        .args(cfg!(feature = "gamepad").then_some("--features=gamepad"));
    if !build.status().is_ok_and(|status| status.success()) {
        log::warn!("cargo could not build the player");
    }
}
