//! Strips the player, since every exported game carries a copy of it.

fn main() {
    // MSVC keeps symbols in a file of their own, and other linkers do not take this option.
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "gnu") {
        println!("cargo::rustc-link-arg-bin=filbert-player=-s");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
