//! Writes the site: the course as an mdBook, the sources that it names, a gallery, and the program.
//! It runs at the top of the checkout, and is given the folder to write and the `.wasm` files.
//! Given only one of those, it writes the player that exports for the web use.

mod book;
mod gallery;
mod program;

use std::error::Error;
use std::fs;
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    match &std::env::args().collect::<Vec<_>>()[..] {
        [_, out, player] => program::write_player(player, out.as_ref()),
        [_, out, program, unpacker] => write_site(out, program, unpacker),
        _ => Err("usage: site FOLDER PROGRAM.wasm UNPACK.wasm, or site FOLDER PLAYER.wasm".into()),
    }
}

fn write_site(out: &str, program: &str, unpacker: &str) -> Result<()> {
    let out = std::path::absolute(out)?;
    let demos = gallery::demos()?;
    let sources = book::write(&out.join("docs"), &demos)?;

    for file in fs::read_dir("sandbox/web/site")? {
        let file = file?;
        fs::copy(file.path(), out.join(file.file_name()))?;
    }
    let index = fs::read_to_string(out.join("index.html"))?;
    fs::write(out.join("index.html"), index.replace("<!-- demos -->", &gallery::cards(&demos)?))?;

    for source in sources.into_iter().chain(demos.iter().map(gallery::Demo::source)) {
        // A host may hide names that start with a dot, and may not know a source file for text.
        let copy = out.join(format!("source/{}.txt", source.trim_start_matches('.')));
        fs::create_dir_all(copy.parent().unwrap_or(Path::new("")))?;
        fs::copy(source, copy)?;
    }
    program::write(program, unpacker, &out)
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    // Writing to a string cannot fail.
    pulldown_cmark_escape::escape_html(&mut html, text).ok();
    html
}
