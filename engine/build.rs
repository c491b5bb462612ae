//! Writes the table that embeds `shaders/` and `assets/` in the library.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The course asks its readers to edit these. A checkout's program reads them from the disk, so an
/// edit must not make cargo build the engine again.
const EDITED_BY_READERS: [&str; 3] = ["shaders/course", "shaders/exercises", "assets/exercises"];

fn main() -> io::Result<()> {
    // Asked for as it runs, since cargo keeps this program when the checkout is moved.
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    // A checkout has the folders at its top level, which works even where git made no symbolic
    // links. A packaged crate has its own copies.
    let checkout = package.parent().filter(|top| top.join("engine") == package);
    let root = checkout.unwrap_or(&package);
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    // A browser has no disk, so its copies must never be stale.
    let has_disk = env::var_os("CARGO_CFG_TARGET_FAMILY").is_none_or(|family| family != "wasm");

    let mut table = String::new();
    for name in [children(root, "shaders")?, children(root, "assets")?].concat() {
        if !has_disk && name.ends_with("/exercises") {
            // Only the command line checks exercises, so a page need not download them.
        } else if has_disk && EDITED_BY_READERS.contains(&&name[..]) {
            add_rows(root, &name, Some(&out), &mut table)?;
        } else {
            println!("cargo::rerun-if-changed={}", root.join(&name).display());
            add_rows(root, &name, None, &mut table)?;
        }
    }
    // Cargo cannot watch a folder without all that is in it. A new file at the top of one is found
    // when the code or the shader that names it changes.
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=FILBERT_SOURCE_ROOT={}", root.display());
    fs::write(out.join("embedded.rs"), format!("&[\n{table}]"))
}

/// The names of what is in a folder, counted from `root`, in order.
fn children(root: &Path, folder: &str) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(root.join(folder))? {
        names.push(format!("{folder}/{}", entry?.file_name().display()));
    }
    names.sort();
    Ok(names)
}

/// The compiler watches each file that it embeds. With `copies`, it is given a copy in that folder.
fn add_rows(root: &Path, name: &str, copies: Option<&Path>, table: &mut String) -> io::Result<()> {
    let mut path = root.join(name);
    if path.is_dir() {
        let children = children(root, name)?;
        return children.iter().try_for_each(|child| add_rows(root, child, copies, table));
    }
    if let Some(folder) = copies {
        let copy = folder.join(name.replace('/', "-"));
        fs::write(&copy, fs::read(path)?)?;
        path = copy;
    }
    writeln!(table, "({name:?}, include_bytes!({path:?})),").map_err(io::Error::other)
}
