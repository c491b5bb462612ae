//! What the chapters quote is what the code says and does.

use std::fs;

use crate::docs::pages;
use crate::support::*;

/// A fenced block, with the code span that ends the line before it, as in "From `a.rs`:".
struct Block {
    place: String,
    language: String,
    source: Option<String>,
    lines: Vec<String>,
}

pub fn chapters() -> impl Iterator<Item = (String, String)> {
    let named = pages().map(|(path, text)| (path.file_name().unwrap().display().to_string(), text));
    named.filter(|(name, _)| name.starts_with(|first: char| first.is_ascii_digit()))
}

fn blocks() -> Vec<Block> {
    let mut blocks = Vec::new();
    let tutorial = pages().filter(|(path, _)| path.ends_with("first-game.md"));
    for (page, text) in chapters().chain(tutorial.map(|(_, text)| ("first-game.md".into(), text))) {
        let (mut lines, mut lead) = (text.lines().zip(1..), "");
        while let Some((line, number)) = lines.next() {
            if let Some(language) = line.strip_prefix("```") {
                let inside = lines.by_ref().map(|(line, _)| line).take_while(|line| *line != "```");
                blocks.push(Block {
                    place: format!("{page}:{number}"),
                    language: language.into(),
                    source: lead
                        .strip_suffix("`:")
                        .and_then(|lead| lead.rsplit('`').next())
                        .map(Into::into),
                    lines: inside.map(Into::into).collect(),
                });
                lead = "";
            } else if !line.is_empty() {
                lead = line;
            }
        }
    }
    blocks
}

/// Returns the first line of the first run that the whole lacks. A line of `...` or `// ...` stands
/// for any lines, and neither indentation nor blank lines count.
fn missing_from<'a>(whole: &str, excerpt: &'a [String]) -> Option<&'a str> {
    let whole: Vec<&str> = whole.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let excerpt: Vec<&str> =
        excerpt.iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect();
    let mut rest = &whole[..];
    for run in excerpt
        .split(|line| ["...", "// ...", "# ..."].contains(line))
        .filter(|run| !run.is_empty())
    {
        match rest.windows(run.len()).position(|lines| lines == run) {
            Some(start) => rest = &rest[start + run.len()..],
            None => return Some(run[0]),
        }
    }
    None
}

#[test]
fn every_excerpt_in_a_chapter_is_in_the_file_that_it_names() {
    let (mut faults, mut checked) = (Vec::new(), 0);
    for Block { place, language, source, lines } in blocks() {
        let is_command = source.as_ref().is_some_and(|source| source.ends_with("--trace"));
        let whole = source.and_then(|source| fs::read_to_string(checkout().join(source)).ok());
        let is_call = |line: &String| {
            line.trim().strip_prefix("gl").is_some_and(|rest| rest.starts_with(char::is_uppercase))
        };
        let has_calls = lines.iter().any(is_call);
        match whole {
            Some(whole) => {
                checked += 1;
                let missing = missing_from(&whole, &lines);
                faults
                    .extend(missing.map(|line| format!("{place}: no such lines from `{line}` on")));
            }
            // Plain `rust` blocks are doc tests, and traces have the test below.
            None if ["rust,ignore", "glsl", "rhai"].contains(&&language[..])
                || has_calls && !is_command =>
            {
                faults.push(format!("{place}: the line before must end with `its/file`:"));
            }
            None => {}
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(checked > 100);
}

#[test]
#[ignore = "needs llvmpipe, whose calls the chapters show"]
fn every_trace_in_a_chapter_is_what_its_command_prints() {
    let (desk, mut faults, mut checked) = (Desk::new(), Vec::new(), 0);
    for Block { place, source, lines, .. } in blocks() {
        let Some(command) = source.filter(|source| source.ends_with("--trace")) else { continue };
        let trace = desk.run(command.trim_start_matches("cargo run -- "));
        let lines: Vec<String> = lines.iter().map(|line| without_names(line)).collect();
        let trace: Vec<String> = trace.lines().map(without_names).collect();
        let missing = missing_from(&trace.join("\n"), &lines);
        faults.extend(missing.map(|line| format!("{place}: no such lines from `{line}` on")));
        checked += 1;
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(checked > 10);
}

#[test]
fn every_live_demo_has_its_sliders_and_its_file() {
    let (desk, beyond_webgl) = (Desk::new(), ["31-", "35-", "37-", "38-"]);
    for (page, text) in chapters() {
        let marker =
            text.lines().find_map(|line| line.strip_prefix("<!-- live: ")?.strip_suffix(" -->"));
        assert_eq!(marker.is_none(), beyond_webgl.contains(&&page[..3]), "{page}");
        let value = |key| marker?.split('&').find_map(|pair| pair.strip_prefix(key));
        assert!(value("file=").is_none_or(|file| checkout().join(file).is_file()), "{page}");

        let Some(demo) = value("demo=") else { continue };
        let known = desk.sliders(demo);
        assert!(known.contains("the demo has `"), "{page}: {known}");
        for name in
            ["sliders=", "set="].into_iter().filter_map(value).flat_map(|list| list.split(','))
        {
            assert!(
                known.contains(&format!("`{}`", name.split(':').next().unwrap())),
                "{page}: {name}"
            );
        }
    }
}

#[test]
fn every_page_is_in_the_contents_and_every_picture_is_shown() {
    let all: String = pages().map(|(_, text)| text).collect();
    let contents = fs::read_to_string(checkout().join("docs/SUMMARY.md")).unwrap();
    for (path, _) in pages().filter(|(path, _)| !path.ends_with("SUMMARY.md")) {
        assert!(
            contents.contains(&format!("({})", path.file_name().unwrap().display())),
            "{path:?}"
        );
    }
    // The gallery shows each demo's.
    let demos = Desk::new().run("list");
    for folder in ["diagrams", "pictures", "pictures/steps"] {
        for file in fs::read_dir(checkout().join("docs").join(folder)).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            let Some((stem, _)) = name.split_once('.') else { continue };
            let is_a_demos = demos.lines().any(|line| line.split(' ').next() == Some(stem));
            assert!(is_a_demos || all.contains(&format!("{folder}/{name}")), "{folder}/{name}");
        }
    }
}

/// Drops the number before each label, as in `7 "scene"`, which any new GL object would change.
fn without_names(call: &str) -> String {
    let parts =
        call.split(" \"").map(|part| part.trim_end_matches(|last: char| last.is_ascii_digit()));
    parts.collect::<Vec<_>>().join(" \"")
}
