//! The series' one-file shaders: `#type` sections and `#include`, turned into plain GLSL.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::declarations::{Kind, Names, is_in_a_word};
use super::files::{self, MIB, tidy};
use super::namespace::Namespace;
use super::stage_text::{Line, StageText, directive, without_block_comments};
use super::{AssetError, Finder, Result, Stage};

const DEEPEST_INCLUDE: usize = 32;
/// The most lines that one stage may have, with its includes.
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
/// - If a shader declares a name that one of the engine's includes has too, the shader's own wins.
///   `filbert_` before a name always means the engine's. `u_Time` needs no declaration.
/// - An included varying is `centroid` if the other stage says so, since GLSL requires them to agree.
#[derive(Clone, Debug)]
pub struct ShaderSource {
    name: String,
    files: Vec<PathBuf>,
    defines: Vec<String>,
    /// The stages that the file has, in the pipeline's order.
    stages: Vec<Stage>,
    texts: [StageText; Stage::IN_ORDER.len()],
    captures: Vec<String>,
    namespace: Namespace,
    /// The GLSL file that reads a mesh's own vertex format: see `custom_attributes.glsl`.
    vertex_decoder: Option<PathBuf>,
}

impl ShaderSource {
    /// Reads a shader file and what it includes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with_decoder(path.as_ref(), None)
    }

    /// Reads a mesh shader, for the standard vertex or for the format that a decoder reads.
    pub(crate) fn load_with_decoder(path: &Path, vertex_decoder: Option<&Path>) -> Result<Self> {
        Self::parse_with_decoder(path, &files::read_text(path, 16 * MIB)?, vertex_decoder)
    }

    /// Reads `text` as if it were the file at `path`, which need not exist.
    pub fn parse(path: impl AsRef<Path>, text: &str) -> Result<Self> {
        Self::parse_with_decoder(path.as_ref(), text, None)
    }

    fn parse_with_decoder(path: &Path, text: &str, vertex_decoder: Option<&Path>) -> Result<Self> {
        let path = tidy(path);
        let mut source = Self {
            name: path.display().to_string(),
            files: vec![path.clone()],
            defines: Vec::new(),
            stages: Vec::new(),
            texts: Default::default(),
            captures: Vec::new(),
            namespace: Namespace::default(),
            vertex_decoder: vertex_decoder.map(tidy),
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
        let namespace = Namespace::new(&mut source.texts);
        Ok(Self { stages, namespace, ..source })
    }

    /// The stages that it has, in the pipeline's order.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// Adds a `#define` to every stage: `"FOG"`, or `"STEPS 4"`.
    #[must_use]
    pub fn define(mut self, definition: impl Into<String>) -> Self {
        self.namespace.add_macro(self.defines.push_mut(definition.into()));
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
        let resolve = |text: &str, is_engines| {
            format!("{}\n", self.namespace.resolve(stage as usize, text, is_engines))
        };
        let defines =
            self.defines.iter().map(|definition| resolve(&format!("#define {definition}"), false));
        let lines = lines
            .iter()
            .map(|line| resolve(&self.with_matching_centroid(stage, line), line.is_engines));
        [version].into_iter().chain(defines).chain(lines).collect()
    }

    /// The first GLSL that has all of its stages.
    pub(crate) fn default_version(&self) -> &'static str {
        self.stages.iter().map(|stage| stage.first_version()).max().unwrap_or_default()
    }

    /// Gives an included varying `centroid` exactly if the stage at its other end has it.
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

    /// Whether the shader has taken a name of the engine's, which then goes by its long form.
    pub(crate) fn has_renamed(&self, name: &str) -> bool {
        self.namespace.is_renamed(name)
    }

    /// The names of the fragment stage's `int` outputs, if the shader's own code writes to any.
    pub(crate) fn int_outputs(&self) -> Vec<&str> {
        let lines = &self.texts[Stage::Fragment as usize].lines;
        let users = || lines.iter().filter(|line| !line.is_engines).map(|line| &line.text);
        let mentions = |name: &str| users().any(|text| text.contains(name));
        let writes_all = ["writeTargets", "emitSurface", "emitColor"].into_iter().any(mentions);
        let declared = Names::find(lines.iter().map(|line| line.text.as_str())).top_level;
        let outputs = declared.into_iter().filter(|output| output.kind == Kind::Output("int"));
        outputs.map(|output| output.name).filter(|name| writes_all || mentions(name)).collect()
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
        if let Some(name) = directive(line, "include") {
            return self.include(stage, open, number, name.trim_matches(['"', '<', '>']));
        }
        let (text, file) = (line.to_owned(), open[open.len() - 1]);
        let is_engines = file > 0 && files::is_builtin(&self.files[file]);
        self.texts[stage as usize].push(Line { text, file, number, is_engines, ..Line::default() });
        Ok(())
    }

    /// Only the driver knows which branches of an `#if` are compiled. So within one, a file gets an
    /// include guard, and a fault becomes an `#error`.
    fn include(&mut self, stage: Stage, open: &[usize], number: usize, name: &str) -> Result<()> {
        let file = open[open.len() - 1];
        let (parent, text) = (self.files[file].clone(), &mut self.texts[stage as usize]);
        let failed = |cause: String| AssetError::at_line(&parent, number, cause);
        let line = |text: String| Line { text, file, number, ..Line::default() };
        if text.lines.len() > MAX_LINES || open.len() > DEEPEST_INCLUDE {
            return Err(failed(format!(
                "includes may go {DEEPEST_INCLUDE} deep, and make {MAX_LINES} lines"
            )));
        }
        let is_conditional = !text.branches.is_empty();
        let found = match (name, &self.vertex_decoder) {
            ("mesh_attributes.glsl", Some(_)) => find_include(&parent, "custom_attributes.glsl"),
            ("VERTEX_DECODER", Some(decoder)) => Ok(decoder.clone()),
            _ => find_include(&parent, name),
        };
        let path = match found {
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
