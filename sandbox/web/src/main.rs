//! Writes the site: the program, a gallery of the demos, and pages of their sources and chapters.
//! It runs at the top of the checkout, and is given the `.wasm` file and the folder to write.

use std::error::Error;
use std::fs;
use std::num::NonZeroU64;
use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let [_, program, out] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: site PROGRAM.wasm FOLDER".into());
    };
    let out = Path::new(out);
    write_program(program, out)?;
    copy_files("sandbox/web/site", out)?;
    copy_files("docs/pictures", &out.join("docs/pictures"))?;
    write_chapters(&out.join("docs"))?;

    fs::create_dir_all(out.join("source"))?;
    let guide = fs::read_to_string("docs/README.md")?;
    let cards = demos()?.into_iter().map(|[name, module, shows]| {
        let path = format!("sandbox/src/demos/{module}.rs");
        let source = format!("<h1>{path}</h1><pre>{}</pre>", escaped(&fs::read_to_string(&path)?));
        fs::write(out.join(format!("source/{name}.html")), page(&path, &source))?;
        card(&name, &shows, &guide)
    });
    let cards = cards.collect::<Result<String>>()?;
    let index = fs::read_to_string(out.join("index.html"))?;
    Ok(fs::write(out.join("index.html"), index.replace("<!-- demos -->", &cards))?)
}

fn write_program(program: &str, out: &Path) -> Result<()> {
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(program)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(out)?;
    compress(&out.join("sandbox_bg.wasm"), &out.join("sandbox.wasm.bin"))?;
    compress(&out.join("sandbox.js"), &out.join("sandbox.js.bin"))
}

/// Replaces a file with its gzip, so that the download is small on any server.
fn compress(plain: &Path, compressed: &Path) -> Result<()> {
    // Zopfli writes gzip that is 4% smaller. More iterations gain little.
    let options = zopfli::Options {
        iteration_count: NonZeroU64::try_from(5)?,
        maximum_block_splits: 500,
        ..Default::default()
    };
    let mut packed = Vec::new();
    zopfli::compress(options, zopfli::Format::Gzip, &fs::read(plain)?[..], &mut packed)?;
    fs::write(compressed, packed)?;
    Ok(fs::remove_file(plain)?)
}

fn copy_files(from: &str, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for file in fs::read_dir(from)? {
        let file = file?;
        fs::copy(file.path(), to.join(file.file_name()))?;
    }
    Ok(())
}

/// The name, the module and the description in each row of the sandbox's table.
fn demos() -> Result<Vec<[String; 3]>> {
    let table = fs::read_to_string("sandbox/src/demos/mod.rs")?;
    let row = |line: &str| {
        let [_, name, middle, shows, ";"] = line.split('"').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some([name, middle.split(',').nth(1)?.trim(), shows].map(String::from))
    };
    Ok(table.lines().filter_map(row).collect())
}

/// The guide's tables say which chapter has a demo, and which version of OpenGL it needs.
fn card(name: &str, shows: &str, guide: &str) -> Result<String> {
    let row =
        guide.lines().find(|line| line.starts_with("| [") && line.contains(&format!("`{name}`")));
    let row = row.ok_or(format!("docs/README.md has no chapter for the demo `{name}`"))?;
    let chapter = row.split(['(', ')']).nth(1).unwrap_or_default().replace(".md", ".html");
    let needs = row.split('|').nth(3).filter(|needs| needs.contains("OpenGL"));
    let lack = needs.map(|needs| format!("<p class=\"lack\">Not in WebGL: it needs{needs}</p>"));
    Ok(format!(
        "<li id=\"demo-{name}\"><a href=\"?demo={name}\"><img src=\"docs/pictures/{name}.png\" alt=\"\" \
         loading=\"lazy\"><h2>{name}</h2></a><p>{}</p>{}<nav><a href=\"source/{name}.html\">Source</a> \
         <a href=\"docs/{chapter}\">Chapter</a></nav></li>\n",
        escaped(shows),
        lack.unwrap_or_default(),
    ))
}

fn write_chapters(out: &Path) -> Result<()> {
    for file in fs::read_dir("docs")? {
        let path = file?.path();
        let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".md"))
        else {
            continue;
        };
        let (text, mut html) = (fs::read_to_string(&path)?, String::new());
        let events = Parser::new_ext(&text, Options::ENABLE_TABLES).map(|mut event| {
            if let Event::Start(Tag::Link { dest_url, .. }) = &mut event {
                *dest_url = dest_url.replace(".md", ".html").into();
            }
            event
        });
        pulldown_cmark::html::push_html(&mut html, events);
        let title = text.lines().next().unwrap_or(name).trim_start_matches("# ");
        fs::write(out.join(format!("{name}.html")), page(title, &html))?;
    }
    Ok(())
}

/// For a file that is one folder down.
fn page(title: &str, body: &str) -> String {
    format!(
        "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><title>{}</title>\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <link rel=\"icon\" href=\"data:,\"><link rel=\"stylesheet\" href=\"../style.css\">\
         <article><nav><a href=\"../index.html\">Gallery</a> <a href=\"../docs/README.html\">Guide</a></nav>\
         {body}</article></html>",
        escaped(title)
    )
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    // Writing to a string cannot fail.
    pulldown_cmark_escape::escape_html(&mut html, text).ok();
    html
}
