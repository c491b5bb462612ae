//! Writes the program, what unpacks it, and the scripts that bind both to the browser.

use std::fs;
use std::io::Write;
use std::path::Path;

use lzma_rust2::{XzOptions, XzWriter};

use crate::Result;

pub fn write_player(player: &str, out: &Path) -> Result<()> {
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    Ok(bindings
        .input_path(player)
        .out_name("player")
        .web(true)?
        .remove_name_section(true)
        .generate(out)?)
}

pub fn write(program: &str, unpacker: &str, out: &Path) -> Result<()> {
    for module in [program, unpacker] {
        wasm_bindgen_cli_support::Bindgen::new()
            .input_path(module)
            .web(true)?
            .typescript(true)
            .remove_name_section(true)
            .generate(out)?;
    }
    let plain = out.join("sandbox_bg.wasm");
    // A higher preset gains little, and its dictionary takes a phone's memory.
    let mut xz = XzWriter::new(Vec::new(), XzOptions::with_preset(6))?;
    xz.write_all(&fs::read(&plain)?)?;
    fs::write(out.join("sandbox.wasm.bin"), xz.finish()?)?;
    Ok(fs::remove_file(plain)?)
}
