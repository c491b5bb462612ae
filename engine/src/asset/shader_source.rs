//! The series' one-file shaders: `#type` sections and `#include`, turned into plain GLSL.

use std::path::{Path, PathBuf};

use super::files::{self, MIB, tidy};
use super::{AssetError, Result, Stage};

const DEEPEST_INCLUDE: usize = 32;

/// The text of a shader file, with its includes in place.
///
/// - `#type vertex` and `#type fragment` (or `pixel`) start the stages. Between them there may be a
///   `tess_control`, a `tess_evaluation` and a `geometry` stage; a `compute` stage stands alone.
///   Lines above the first go to all.
/// - `#capture v_Position v_Velocity` names the outputs that
///   [transform feedback](crate::RenderCommand::capture) writes. The fragment stage is then optional.
/// - `#include "file"` looks beside the including file, then in the engine's `shaders/`. A stage
///   gets each file once.
/// - Unless a stage has a `#version` line, it is `330 core`, or the first version that has the
///   file's stages. A context puts its own in place of one that it lacks.
/// - An included varying stays `centroid` only if the other stage says so too, as GLSL requires.
#[derive(Clone, Debug)]
pub struct ShaderSource {
    name: String,
    files: Vec<PathBuf>,
    defines: Vec<String>,
    /// Those that the file has, in the pipeline's order.
    stages: Vec<Stage>,
    texts: [StageText; Stage::IN_ORDER.len()],
    captures: Vec<String>,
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
        let mut source = Self {
            name: path.display().to_string(),
            files: vec![path.clone()],
            defines: Vec::new(),
            stages: Vec::new(),
            texts: Default::default(),
            captures: Vec::new(),
        };

        // Each line of code, and its stage unless it is for all.
        let (mut code, mut current) = (Vec::new(), None);
        for (number, line) in (1..).zip(text.lines()) {
            if let Some(name) = directive(line, "type") {
                let stage = Stage::named(name);
                current = Some(stage.map_err(|cause| AssetError::at_line(&path, number, cause))?);
                source.stages.extend(current);
            } else if let Some(names) = directive(line, "capture") {
                let names =
                    names.split(|c: char| !c.is_ascii_alphanumeric() && !"_.[]".contains(c));
                source.captures.extend(names.filter(|name| !name.is_empty()).map(String::from));
            } else {
                code.push((current, number, line));
            }
        }
        let stages: Vec<Stage> =
            Stage::IN_ORDER.into_iter().filter(|stage| source.stages.contains(stage)).collect();
        Stage::check_pipeline(&stages, !source.captures.is_empty())
            .map_err(|cause| AssetError::invalid(&path, cause))?;
        for (only, number, line) in code {
            for &stage in stages.iter().filter(|&&stage| only.is_none_or(|only| only == stage)) {
                source.add_line(stage, &[0], number, line)?;
            }
        }
        Ok(Self { stages, ..source })
    }

    /// The stages that it has, in the pipeline's order.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// Adds a `#define` to every stage: `"FOG"`, or `"STEPS 4"`.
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
        let StageText { version, lines, .. } = &self.texts[stage as usize];
        let default = self.stages.iter().map(|stage| stage.first_version()).max();
        let version = format!("#version {}\n", version.as_deref().or(default).unwrap_or_default());
        let defines = self.defines.iter().map(|definition| format!("#define {definition}\n"));
        let lines =
            lines.iter().map(|line| format!("{}\n", self.with_matching_centroid(stage, line)));
        [version].into_iter().chain(defines).chain(lines).collect()
    }

    /// So that an include can say `centroid` beside a stage that was written without.
    fn with_matching_centroid<'a>(&self, stage: Stage, line: &'a Line) -> &'a str {
        let Some(plain) = line.text.strip_prefix("centroid ").filter(|_| line.file != 0) else {
            return &line.text;
        };
        let name = plain.trim_end_matches(';').rsplit(' ').next();
        let place = self.stages.iter().position(|own| *own == stage).unwrap_or(0);
        let place = if stage == Stage::Fragment { place - 1 } else { place + 1 };
        let Some(other) = self.stages.get(place) else { return plain };
        let other = &self.texts[*other as usize];
        let mut declarations = other.lines.iter().flat_map(|line| line.text.split(';'));
        let agrees = declarations.any(|declaration| {
            let mut words = declaration.split([' ', '\t', ',', '[']);
            words.any(|word| word == "centroid") && words.any(|word| Some(word) == name)
        });
        if agrees { &line.text } else { plain }
    }

    /// For an effect, which may use `u_Time` with or without declaring it.
    pub(crate) fn with_time(mut self) -> Self {
        for stage in &mut self.texts {
            let mut lines: Vec<_> = stage.lines.iter_mut().map(|line| &mut line.text).collect();
            super::time_uniform::declare_once(&mut lines);
        }
        self
    }

    /// The outputs that `#capture` names.
    pub(crate) fn captures(&self) -> &[String] {
        &self.captures
    }

    /// Every name and keyword in a stage, whichever `#if` it is in.
    pub(crate) fn words(&self, stage: Stage) -> impl Iterator<Item = &str> {
        let lines = self.texts[stage as usize].lines.iter().map(|line| &line.text);
        let code = lines.chain(&self.defines).filter_map(|text| text.split("//").next());
        let words = code.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
        words.filter(|word| !word.is_empty())
    }

    /// The main file and all that it includes.
    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The file and line that a line of [`glsl`](Self::glsl) came from. Lines count from 1.
    pub(crate) fn origin(&self, stage: Stage, line: usize) -> Option<(&Path, usize)> {
        let index = line.checked_sub(2 + self.defines.len())?;
        let line = self.texts[stage as usize].lines.get(index)?;
        Some((&self.files[line.file], line.number))
    }

    /// `open` lists the files that are being read, the innermost last.
    fn add_line(&mut self, stage: Stage, open: &[usize], number: usize, line: &str) -> Result<()> {
        let (text, file) = (&mut self.texts[stage as usize], open[open.len() - 1]);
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
        let included = &mut self.texts[stage as usize].included;
        let identity = files::identity(&path);
        if included.contains(&identity) {
            return Ok(());
        }
        included.push(identity);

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
