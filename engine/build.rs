//! Writes the table that embeds `shaders/` and `assets/` in the library.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // Asked for as it runs, since cargo keeps this program when the checkout is moved.
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    // A checkout has the folders at its top level, which works even where git made no symbolic
    // links. A packaged crate has its own copies.
    let checkout = package.parent().filter(|top| top.join("engine") == package);
    let root = checkout.unwrap_or(&package);

    let mut table = String::new();
    for folder in ["shaders", "assets"] {
        println!("cargo::rerun-if-changed={}", root.join(folder).display());
        add_rows(root, folder, &mut table)?;
    }
    println!("cargo::rustc-env=FILBERT_SOURCE_ROOT={}", root.display());
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("embedded.rs"), format!("&[\n{table}]"))
}

fn add_rows(root: &Path, name: &str, table: &mut String) -> io::Result<()> {
    let path = root.join(name);
    if path.is_file() {
        return writeln!(table, "({name:?}, include_bytes!({path:?})),").map_err(io::Error::other);
    }
    let mut entries = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    entries.iter().try_for_each(|entry| {
        add_rows(root, &format!("{name}/{}", entry.file_name().display()), table)
    })
}
