//! `sandbox convert IN OUT.hazel`

use std::path::Path;

use filbert::Result;
use filbert::runtime::Game;
use serde_json::json;

use crate::messages::{print, warn_of, warnings};

pub fn run(input: &Path, output: &Path, json: bool) -> Result<()> {
    let mut scene = Game::new().load(input)?;
    warn_of(scene.take_warnings());
    scene.save(output)?;
    if json { print(json!({ "warnings": warnings() })) } else { Ok(()) }
}
