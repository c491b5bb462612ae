//! Builds `docs/` with mdBook. The pages also read well as plain Markdown, so what only a site can do
//! is added here: links to sources and demos, and the live demos.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use mdbook_driver::MDBook;
use mdbook_preprocessor::book::Book;
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::gallery::Demo;
use crate::{Result, escaped};

/// Returns the source files that the pages link to.
pub fn write(out: &Path, demos: &[Demo]) -> Result<BTreeSet<String>> {
    let sources = Rc::default();
    let demos = demos.iter().map(|demo| demo.name.clone()).collect();
    let mut book = MDBook::load("sandbox/web")?;
    book.config.build.build_dir = out.into();
    book.with_preprocessor(Links { demos, sources: Rc::clone(&sources) }).build()?;
    Ok(sources.take())
}

struct Links {
    demos: Vec<String>,
    sources: Rc<RefCell<BTreeSet<String>>>,
}

impl Preprocessor for Links {
    fn name(&self) -> &str {
        "filbert"
    }

    fn run(
        &self,
        _: &PreprocessorContext,
        mut book: Book,
    ) -> mdbook_preprocessor::errors::Result<Book> {
        book.for_each_chapter_mut(|page| page.content = self.rewrite(&page.content, &page.name));
        Ok(book)
    }
}

impl Links {
    fn rewrite(&self, text: &str, title: &str) -> String {
        let (mut page, mut copied, mut is_in_link) = (String::new(), 0, false);
        for (event, place) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
            let old = &text[place.clone()];
            let new = match event {
                Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => {
                    is_in_link = !is_in_link;
                    None
                }
                Event::Code(code) if !is_in_link => {
                    self.address_of(&code, title).map(|address| format!("[{old}](../{address})"))
                }
                Event::Html(html) => live_demo(&html),
                // mdBook colours neither of these, and each is close to a language that it knows.
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => match &*language {
                    "glsl" => Some(old.replacen("glsl", "c", 1)),
                    "rhai" => Some(old.replacen("rhai", "rust,ignore", 1)),
                    _ => None,
                },
                _ => None,
            };
            if let Some(new) = new {
                page += &text[copied..place.start];
                page += &new;
                copied = place.end;
            }
        }
        (page + &text[copied..]).replace("](README.md", "](index.md")
    }

    /// Where a code span leads, if it is a source file or a command that runs a demo.
    fn address_of(&self, code: &str, title: &str) -> Option<String> {
        if code.starts_with("docs/") && code.ends_with(".md") {
            return Some(code.replace(".md", ".html"));
        }
        let is_ours = ["engine/", "sandbox/", "shaders/", "assets/", "docs/", ".ci/", "Cargo.toml"];
        if is_ours.iter().any(|top| code.starts_with(top)) && std::fs::read_to_string(code).is_ok()
        {
            self.sources.borrow_mut().insert(code.into());
            return Some(format!("source.html?file={code}"));
        }
        let command =
            code.strip_prefix("cargo run -- demo ").or(code.strip_prefix("sandbox demo "));
        let name = command.or((title == "Episodes").then_some(code))?;
        self.demos.iter().any(|demo| demo == name).then(|| format!("index.html?demo={name}"))
    }
}

/// Turns `<!-- live: demo=NAME&... -->` into that demo's page, in a frame.
fn live_demo(html: &str) -> Option<String> {
    let query = escaped(html.trim().strip_prefix("<!-- live:")?.strip_suffix("-->")?.trim());
    Some(format!(
        "<iframe class=\"live\" title=\"Live demo\" loading=\"lazy\" allow=\"fullscreen\" \
         src=\"../index.html?{query}&amp;embedded\"></iframe>\n"
    ))
}
