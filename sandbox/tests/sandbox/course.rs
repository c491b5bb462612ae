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

fn chapters() -> impl Iterator<Item = (String, String)> {
    let named = pages().map(|(path, text)| (path.file_name().unwrap().display().to_string(), text));
    named.filter(|(name, _)| name.starts_with(|first: char| first.is_ascii_digit()))
}

fn blocks() -> Vec<Block> {
    let mut blocks = Vec::new();
    for (page, text) in chapters() {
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
        let has_calls =
            lines.iter().any(|line| line.trim().starts_with("gl") && line.contains('('));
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

/// Drops the number before each label, as in `7 "scene"`, which any new GL object would change.
fn without_names(call: &str) -> String {
    let parts =
        call.split(" \"").map(|part| part.trim_end_matches(|last: char| last.is_ascii_digit()));
    parts.collect::<Vec<_>>().join(" \"")
}
