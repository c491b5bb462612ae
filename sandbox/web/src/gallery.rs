//! The gallery's cards. The tables of the course say which chapter and which episode each demo has.

use std::fs;

use crate::{Result, escaped};

pub struct Demo {
    pub name: String,
    module: String,
    shows: String,
}

impl Demo {
    pub fn source(&self) -> String {
        format!("sandbox/src/demos/{}.rs", self.module)
    }
}

/// The rows of the sandbox's table.
pub fn demos() -> Result<Vec<Demo>> {
    let table = fs::read_to_string("sandbox/src/demos/mod.rs")?;
    let row = |line: &str| {
        let [_, name, middle, shows, ";"] = line.split('"').collect::<Vec<_>>()[..] else {
            return None;
        };
        let module = middle.split(',').nth(1)?.trim();
        Some(Demo { name: name.into(), module: module.into(), shows: shows.into() })
    };
    Ok(table.lines().filter_map(row).collect())
}

pub fn cards(demos: &[Demo]) -> Result<String> {
    let chapters = fs::read_to_string("docs/README.md")?;
    let episodes = fs::read_to_string("docs/episodes.md")?;
    demos.iter().map(|demo| card(demo, &chapters, &episodes)).collect()
}

fn card(demo: &Demo, chapters: &str, episodes: &str) -> Result<String> {
    let (name, shows, source) = (&demo.name, escaped(&demo.shows), demo.source());
    let row = rows_naming(name, chapters).next();
    let row = row.ok_or(format!("docs/README.md has no chapter for the demo `{name}`"))?;
    let (title, page) = link(row[1]);
    let page = page.unwrap_or_default();
    let needs = row.iter().find(|cell| cell.starts_with("OpenGL"));
    let lack = needs.map(|needs| format!("<p class=\"lack\">Not in WebGL: it needs {needs}</p>"));

    // The file that the chapter lets its reader edit, if this is the demo that it shows.
    let text = fs::read_to_string(format!("docs/{page}"))?;
    let marker = text.lines().find(|line| line.starts_with(&format!("<!-- live: demo={name}&")));
    let file =
        marker.and_then(|line| line.split(['&', ' ']).find_map(|part| part.strip_prefix("file=")));

    Ok(format!(
        "<li id=\"demo-{name}\" data-file=\"{}\"><a href=\"?demo={name}\">\
         <img src=\"docs/pictures/{name}.png\" alt=\"\" loading=\"lazy\"><h2>{name}</h2></a>\
         <p>{shows}</p>{}<nav><a href=\"docs/{}\">Chapter {}</a> {} \
         <a href=\"source.html?file={source}\">Source</a></nav></li>\n",
        file.unwrap_or_default(),
        lack.unwrap_or_default(),
        page.replace(".md", ".html"),
        title.split('.').next().unwrap_or_default(),
        episode(name, episodes),
    ))
}

/// A link to the demo's episode. Of several, it is the first whose video is known.
fn episode(name: &str, episodes: &str) -> String {
    let rows = rows_naming(name, episodes).filter(|row| row[1].parse::<u32>().is_ok());
    match rows.min_by_key(|row| link(row[2]).1.is_none()) {
        Some(row) => {
            let (title, video) = link(row[2]);
            let address = escaped(video.unwrap_or("docs/episodes.html"));
            format!("<a href=\"{address}\">Episode {}: {}</a>", row[1], escaped(title))
        }
        None => "<a href=\"docs/episodes.html\">No episode</a>".into(),
    }
}

/// The cells of each row of a page's tables that has the demo's name in it.
fn rows_naming<'a>(name: &str, page: &'a str) -> impl Iterator<Item = Vec<&'a str>> {
    let name = format!("`{name}`");
    let rows = page.lines().filter(move |line| line.starts_with('|') && line.contains(&name));
    rows.map(|row| row.split('|').map(str::trim).collect())
}

/// A cell's words, and its address if it is a link.
fn link(cell: &str) -> (&str, Option<&str>) {
    let parts = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(')')?.rsplit_once("]("));
    parts.map_or((cell, None), |(words, address)| (words, Some(address)))
}
