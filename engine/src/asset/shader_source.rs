//! The series' one-file shaders: `#type` sections and `#include`, turned into plain GLSL.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::declarations::{declared, is_in_a_word, tokens};
use super::files::{self, MIB, tidy};
use super::{AssetError, Finder, Result, Stage};

const INCLUDE_EXTENSIONS: [&str; 2] =
    ["GL_GOOGLE_include_directive", "GL_ARB_shading_language_include"];
/// What is put before a name of ours that a shader takes for itself.
pub(crate) const RENAMED: &str = "filbert_";
const DEEPEST_INCLUDE: usize = 32;
/// For one stage, with its includes.
const MAX_LINES: usize = 1 << 20;

/// The text of a shader file, with its includes in place.
///
/// - `#type vertex` and `#type fragment` (or `pixel`) start the stages. Between them there may be a
///   `tess_control`, a `tess_evaluation` and a `geometry` stage; a `compute` stage stands alone.
///   Lines above the first go to all.
/// - `#capture v_Position v_Velocity` names the outputs that
///   [transform feedback](crate::RenderCommand::capture) writes. The fragment stage is then optional.
/// - `#include "file"` looks beside the including file, then in the engine's `shaders/`. A stage
///   gets each file once, in whichever branch of an `#if` is compiled.
/// - Unless a stage has a `#version` line, it is `330 core`, or the first version that has the
///   file's stages. A context puts its own in place of one that it lacks.
/// - If a shader declares a name that one of the engine's includes has too, the shader's own wins:
///   ours is renamed to `filbert_` and that name. `u_Time` needs no declaration.
/// - An included varying is `centroid` if the other stage says so, since GLSL requires them to agree.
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
    /// The `#if` branches that the next line is in, each by the place of its first line.
    branches: Vec<usize>,
    /// The first line that is after every `#extension`, and after the `#if` around that.
    end_of_extensions: usize,
    is_in_extensions: bool,
    /// Each file that has been included, and the branches that it was in.
    included: Vec<(PathBuf, Vec<usize>)>,
}

#[derive(Clone, Debug, Default)]
struct Line {
    text: String,
    file: usize,
    number: usize,
    is_in_a_branch: bool,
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
        let (text, mut code, mut current) = (without_block_comments(text), Vec::new(), None);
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
        for stage in &mut source.texts {
            stage.give_way_to_the_user(&source.files);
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
        let version =
            format!("#version {}\n", version.as_deref().unwrap_or(self.default_version()));
        let defines = self.defines.iter().map(|definition| format!("#define {definition}\n"));
        let lines =
            lines.iter().map(|line| format!("{}\n", self.with_matching_centroid(stage, line)));
        [version].into_iter().chain(defines).chain(lines).collect()
    }

    /// The first GLSL that has all of its stages.
    pub(crate) fn default_version(&self) -> &'static str {
        self.stages.iter().map(|stage| stage.first_version()).max().unwrap_or_default()
    }

    /// So that an include suits a stage that was written with `centroid`, and one without.
    fn with_matching_centroid<'a>(&self, stage: Stage, line: &'a Line) -> Cow<'a, str> {
        let plain = line.text.trim_start_matches("centroid ");
        let varying = if stage == Stage::Fragment { "in " } else { "out " };
        if line.file == 0 || !plain.starts_with(varying) {
            return line.text.as_str().into();
        }
        let name = plain.trim_end_matches(';').rsplit(' ').next();
        let place = self.stages.iter().position(|own| *own == stage).unwrap_or(0);
        let place = if stage == Stage::Fragment { place.wrapping_sub(1) } else { place + 1 };
        let Some(other) = self.stages.get(place) else { return plain.into() };
        let other = &self.texts[*other as usize];
        let mut declarations = other
            .lines
            .iter()
            .filter(|line| line.text.contains("centroid"))
            .flat_map(|line| line.text.split(';'));
        let agrees = declarations.any(|declaration| {
            let mut words = declaration.split([' ', '\t', ',', '[']);
            words.any(|word| word == "centroid") && words.any(|word| Some(word) == name)
        });
        if agrees { format!("centroid {plain}").into() } else { plain.into() }
    }

    /// The outputs that `#capture` names.
    pub(crate) fn captures(&self) -> &[String] {
        &self.captures
    }

    /// Every name and keyword in a stage, whichever `#if` it is in.
    pub(crate) fn words(&self, stage: Stage) -> impl Iterator<Item = &str> {
        let lines = self.texts[stage as usize].lines.iter().map(|line| &line.text);
        let code = lines.chain(&self.defines).filter_map(|text| text.split("//").next());
        let words = code.flat_map(|text| text.split(|letter| !is_in_a_word(letter)));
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
        let is_one_of = |names: &[&str]| names.iter().any(|name| directive(line, name).is_some());
        if is_one_of(&["elif", "else", "endif"]) {
            text.branches.pop();
        }
        if is_one_of(&["if", "ifdef", "ifndef", "elif", "else"]) {
            text.branches.push(text.lines.len());
        }
        match directive(line, "version") {
            Some(version) => text.version = Some(version.into()),
            // Some compilers refuse what is not ASCII even in a comment, and C strings end at a 0.
            None => {
                let ascii = line.trim_end().replace(|c: char| !c.is_ascii() || c == '\0', "?");
                let is_in_a_branch = !text.branches.is_empty();
                let line = Line { text: ascii, file, number, is_in_a_branch };
                match directive(&line.text, "extension") {
                    // We have dealt with the includes, and most drivers know neither of these.
                    Some(name) if INCLUDE_EXTENSIONS.iter().any(|own| name.starts_with(own)) => {}
                    // It must come before any code, such as an include's.
                    Some(_) if text.branches.is_empty() => {
                        text.lines.insert(text.end_of_extensions, line);
                        text.end_of_extensions += 1;
                    }
                    extension => {
                        text.is_in_extensions |= extension.is_some();
                        text.lines.push(line);
                    }
                }
            }
        }
        if text.branches.is_empty() && std::mem::take(&mut text.is_in_extensions) {
            text.end_of_extensions = text.lines.len();
        }
        Ok(())
    }

    /// Only the driver knows which branches of an `#if` are compiled. So within one, a file gets an
    /// include guard, and a fault becomes an `#error`.
    fn include(&mut self, stage: Stage, open: &[usize], number: usize, name: &str) -> Result<()> {
        let file = open[open.len() - 1];
        let (parent, text) = (self.files[file].clone(), &mut self.texts[stage as usize]);
        let failed = |cause: String| AssetError::at_line(&parent, number, cause);
        let line = |text: String| Line { text, file, number, is_in_a_branch: false };
        if text.lines.len() > MAX_LINES || open.len() > DEEPEST_INCLUDE {
            return Err(failed(format!(
                "includes may go {DEEPEST_INCLUDE} deep, and make {MAX_LINES} lines"
            )));
        }
        let is_conditional = !text.branches.is_empty();
        let path = match find_include(&parent, name) {
            Ok(path) => path,
            Err(cause) if is_conditional => {
                let is_odd =
                    |letter: char| !letter.is_ascii_alphanumeric() && !" ./_-".contains(letter);
                text.lines.push(line(format!("#error {}", cause.replace(is_odd, ""))));
                return Ok(());
            }
            Err(cause) => return Err(failed(cause)),
        };
        if !is_conditional && open.iter().any(|&file| self.files[file] == path) {
            return Err(failed(format!("including `{name}` makes a loop")));
        }

        let identity = files::identity(&path);
        let mut earlier = text.included.iter().filter(|(known, _)| *known == identity);
        if earlier.any(|(_, branches)| text.branches.starts_with(branches)) {
            return Ok(());
        }
        let first = text.included.iter().position(|(known, _)| *known == identity);
        let guard = (is_conditional || first.is_some())
            .then(|| format!("FILBERT_INCLUDED_{}", first.unwrap_or(text.included.len())));
        text.included.push((identity, text.branches.clone()));
        if let Some(guard) = &guard {
            text.lines.extend([format!("#ifndef {guard}"), format!("#define {guard}")].map(line));
        }

        let code = files::read_text(&path, 16 * MIB)?;
        let open = [open, &[self.files.len()]].concat();
        self.files.push(path);
        for (number, line) in (1..).zip(without_block_comments(&code).lines()) {
            self.add_line(stage, &open, number, line)?;
        }
        self.texts[stage as usize].lines.extend(guard.map(|_| line("#endif".into())));
        Ok(())
    }
}

impl StageText {
    /// Renames what the engine's includes declare if the user does too, and adds what is implied.
    fn give_way_to_the_user(&mut self, files: &[PathBuf]) {
        let is_ours = |line: &Line| line.file > 0 && files::is_builtin(&files[line.file]);
        let text_of = |wanted| {
            self.lines.iter().filter(move |line| is_ours(line) == wanted).map(|line| &*line.text)
        };
        let (ours, users) = (declared(text_of(true)), declared(text_of(false)));
        let mut displaced: Vec<String> = Vec::new();
        // Only the driver knows whether a branch is compiled. Until the user's is, a name means ours.
        let (mut top, mut added) = (Vec::new(), Vec::new());
        for user in users.iter().filter(|user| ours.iter().any(|own| user.displaces(own))) {
            let name = displaced.push_mut(user.name.into());
            let holds_it =
                |text: &str| text.as_bytes().as_ptr_range().contains(&user.name.as_ptr());
            let place =
                self.lines.iter().position(|line| line.is_in_a_branch && holds_it(&line.text));
            if let Some(place) =
                place.filter(|at| directive(&self.lines[*at].text, "define").is_none())
            {
                top.push(format!("#define {name} {RENAMED}{name}"));
                added.push((place, format!("#undef {name}")));
            }
        }
        let lacks_time = users.iter().all(|user| user.name != "u_Time");
        if lacks_time && self.lines.iter().any(|line| line.text.contains("u_Time")) {
            top.push("uniform float u_Time;".into());
        }

        let prefix =
            |token: &str| if displaced.iter().any(|name| name == token) { RENAMED } else { "" };
        for line in self.lines.iter_mut().filter(|line| is_ours(line) && !displaced.is_empty()) {
            line.text = tokens(&line.text).flat_map(|token| [prefix(token), token]).collect();
        }
        added.splice(..0, top.into_iter().map(|text| (self.end_of_extensions, text)));
        added.sort_by_key(|(place, _)| *place);
        for (place, text) in added.into_iter().rev() {
            self.lines.insert(place, Line { text, number: 1, ..Line::default() });
        }
    }
}

/// Looks beside the including file, and then among the engine's shaders.
fn find_include(parent: &Path, name: &str) -> std::result::Result<PathBuf, String> {
    let builtin = Path::new("filbert:/shaders");
    let folder = files::folder_of(parent);
    let ours = |folder: &Path| {
        let path = tidy(&folder.join(name.replace('\\', "/")));
        Some(path).filter(|path| files::is_builtin(path) && files::exists(path))
    };
    if let Some(path) = ours(folder) {
        return Ok(path);
    }
    let beside = Finder::default().find_include(folder, name).map(|path| tidy(&path));
    beside.or_else(|cause| ours(builtin).ok_or(format!("the included file {cause}")))
}

/// Each `/* */` becomes a space and its line breaks, so that no directive is seen inside one.
fn without_block_comments(text: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(slash) = rest.find('/') {
        let (before, after) = rest.split_at(slash);
        code += before;
        let length = match after.as_bytes().get(1) {
            Some(b'/') => after.find('\n').unwrap_or(after.len()),
            Some(b'*') => after[2..].find("*/").map_or(after.len(), |end| end + 4),
            _ => 1,
        };
        let (part, later) = after.split_at(length);
        // One that never ends is left for the driver to name.
        if part.starts_with("/*") && part.ends_with("*/") {
            code.extend([" "].into_iter().chain(part.matches('\n')));
        } else {
            code += part;
        }
        rest = later;
    }
    code + rest
}

/// What follows `#name`, if the line is that directive.
fn directive<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix(name)?;
    let closing_quote =
        rest.match_indices('"').nth(1).filter(|_| rest.trim_start().starts_with('"'));
    let after_quotes = closing_quote.map_or(0, |(at, _)| at);
    let comment = rest[after_quotes..].find("//").map_or(rest.len(), |at| after_quotes + at);
    let argument = &rest[..comment];
    (!rest.starts_with(char::is_alphanumeric)).then_some(argument.trim())
}
