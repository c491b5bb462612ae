//! The series' one-file shaders: `#type` sections and `#include`, turned into plain GLSL.

use std::path::{Path, PathBuf};

use super::files::{self, MIB, tidy};
use super::{AssetError, Result};

const DEEPEST_INCLUDE: usize = 32;

/// One of the two programmable stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum Stage {
    Vertex,
    Fragment,
}

/// The text of a shader file, with its includes in place.
///
/// - `#type vertex` and `#type fragment` (or `pixel`) start the stages. Lines above both go to
///   both.
/// - `#include "file"` looks beside the including file, then in the engine's `shaders/`. A stage
///   gets each file once.
/// - The version is `330 core` unless the stage has a `#version` line.
#[derive(Clone, Debug)]
pub struct ShaderSource {
    name: String,
    files: Vec<PathBuf>,
    defines: Vec<String>,
    stages: [StageText; 2],
}

#[derive(Clone, Debug, Default)]
struct StageText {
    version: Option<String>,
    lines: Vec<Line>,
    included: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
struct Line {
    text: String,
    file: usize,
    number: usize,
}

impl ShaderSource {
    /// Reads a shader file and what it includes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse(&path, &files::read_text(path.as_ref(), 16 * MIB)?)
    }

    /// Reads `text` as if it were the file at `path`, which need not exist.
    pub fn parse(path: impl AsRef<Path>, text: &str) -> Result<Self> {
        let path = tidy(path.as_ref());
        let (defines, stages) = Default::default();
        let name = path.display().to_string();
        let mut source = Self { name, files: vec![path.clone()], defines, stages };

        let mut current: &[Stage] = &[Stage::Vertex, Stage::Fragment];
        let mut missing = vec![Stage::Vertex, Stage::Fragment];
        for (number, line) in (1..).zip(text.lines()) {
            current = match directive(line, "type") {
                Some("vertex") => &[Stage::Vertex],
                Some("fragment" | "pixel") => &[Stage::Fragment],
                Some(other) => {
                    let cause = format!("`#type {other}` is neither `vertex` nor `fragment`");
                    return Err(AssetError::at_line(&path, number, cause));
                }
                None => {
                    current
                        .iter()
                        .try_for_each(|&stage| source.add_line(stage, &[0], number, line))?;
                    continue;
                }
            };
            missing.retain(|stage| *stage != current[0]);
        }
        match missing.first() {
            Some(Stage::Vertex) => Err(AssetError::invalid(&path, "it has no `#type vertex` line")),
            Some(Stage::Fragment) => {
                Err(AssetError::invalid(&path, "it has no `#type fragment` line"))
            }
            None => Ok(source),
        }
    }

    /// Adds a `#define` to both stages: `"FOG"`, or `"STEPS 4"`.
    #[must_use]
    pub fn define(mut self, definition: impl Into<String>) -> Self {
        self.defines.push(definition.into());
        self
    }

    /// The path of the main file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the driver is given for one stage.
    pub fn glsl(&self, stage: Stage) -> String {
        let StageText { version, lines, .. } = &self.stages[stage as usize];
        let version = format!("#version {}\n", version.as_deref().unwrap_or("330 core"));
        let defines = self.defines.iter().map(|definition| format!("#define {definition}\n"));
        let lines = lines.iter().map(|line| format!("{}\n", line.text));
        [version].into_iter().chain(defines).chain(lines).collect()
    }

    /// The main file and all that it includes.
    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The file and line that a line of [`glsl`](Self::glsl) came from. Lines count from 1.
    pub(crate) fn origin(&self, stage: Stage, line: usize) -> Option<(&Path, usize)> {
        let index = line.checked_sub(2 + self.defines.len())?;
        let line = self.stages[stage as usize].lines.get(index)?;
        Some((&self.files[line.file], line.number))
    }

    /// `open` lists the files that are being read, the innermost last.
    fn add_line(&mut self, stage: Stage, open: &[usize], number: usize, line: &str) -> Result<()> {
        let (text, file) = (&mut self.stages[stage as usize], open[open.len() - 1]);
        if let Some(name) = directive(line, "include") {
            return self.include(stage, open, number, name.trim_matches(['"', '<', '>']));
        }
        match directive(line, "version") {
            Some(version) => text.version = Some(version.into()),
            // Some compilers refuse what is not ASCII even in a comment, and C strings end at a 0.
            None => {
                let ascii = line.trim_end().replace(|c: char| !c.is_ascii() || c == '\0', "?");
                text.lines.push(Line { text: ascii, file, number });
            }
        }
        Ok(())
    }

    fn include(&mut self, stage: Stage, open: &[usize], number: usize, name: &str) -> Result<()> {
        let parent = self.files[open[open.len() - 1]].clone();
        let failed = |cause: String| AssetError::at_line(&parent, number, cause);
        let folders = [files::folder_of(&parent), Path::new("filbert:/shaders")];
        let mut candidates =
            folders.iter().map(|folder| tidy(&folder.join(name.replace('\\', "/"))));
        let path = candidates.find(|path| files::exists(path));
        let path =
            path.ok_or_else(|| failed(format!("the included file `{name}` was not found")))?;

        if open.len() > DEEPEST_INCLUDE || open.iter().any(|&file| self.files[file] == path) {
            return Err(failed(format!("including `{name}` makes a loop")));
        }
        let included = &mut self.stages[stage as usize].included;
        if included.contains(&path) {
            return Ok(());
        }
        included.push(path.clone());

        let text = files::read_text(&path, 16 * MIB)?;
        let open = [open, &[self.files.len()]].concat();
        self.files.push(path);
        (1..)
            .zip(text.lines())
            .try_for_each(|(number, line)| self.add_line(stage, &open, number, line))
    }
}

/// What follows `#name`, if the line is that directive.
fn directive<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix(name)?;
    let argument = rest.split("//").next().unwrap_or_default();
    (!rest.starts_with(char::is_alphanumeric)).then_some(argument.trim())
}
