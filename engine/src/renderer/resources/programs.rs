//! Compiled programs: shared between effects, and compiled again when their files are saved.

use std::cell::{Cell, RefCell};
use std::collections::hash_map::Entry;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Variant;
use super::compile_queue::CompileQueue;
use crate::asset::{Effect, ShaderSource, Stage, Watch};
use crate::opengl::{Context, Shader};
use crate::renderer::Result;

pub(super) struct Program {
    shader: RefCell<Rc<Shader>>,
    /// The whole of the first variant that asked for it, to compile it again with.
    variant: Variant,
    is_shareable: Cell<bool>,
}

impl Program {
    pub fn shader(&self) -> Rc<Shader> {
        self.shader.borrow().clone()
    }

    /// False once an edit has changed which variants its file can tell apart.
    pub fn is_shareable(&self) -> bool {
        self.is_shareable.get()
    }
}

/// By the shader's path, and the decoder of a mesh's own vertex format.
type Files = FxHashMap<(PathBuf, Option<Arc<Path>>), ShaderFile>;

#[derive(Default)]
pub(super) struct Programs {
    files: Files,
    pub queue: CompileQueue,
}

struct ShaderFile {
    /// The last text that compiled.
    source: ShaderSource,
    /// The defines that the file mentions. Variants that differ only in others share a program.
    mentions: Variant,
    /// Whether both stages have the includes that work out motion vectors.
    writes_motion: bool,
    watch: Watch,
    programs: FxHashMap<Key, Weak<Program>>,
    error: Option<String>,
}

/// Effects share a program only if they set the same inputs, or one would see what another left.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    defines: Vec<String>,
    variant: Variant,
    inputs: Vec<String>,
}

impl Programs {
    pub fn get(
        &mut self,
        context: &Context,
        effect: &Effect,
        variant: Variant,
        decoder: Option<Arc<Path>>,
    ) -> Result<Rc<Program>> {
        let path = FxBuildHasher.hash_one((&effect.shader, &decoder));
        let file = Self::file(&mut self.files, effect, decoder)?;
        let parameters = effect.parameters.iter().map(|parameter| parameter.name.clone());
        let textures = effect.textures.iter().map(|texture| texture.name.clone());
        let lists =
            effect.number_lists.iter().map(|list| format!("{} {}", list.name, list.value.len()));
        let key = Key {
            defines: effect.defines.clone(),
            variant: variant.within(file.mentions),
            inputs: parameters.chain(textures).chain(lists).collect(),
        };
        if let Some(program) = file.programs.get(&key).and_then(Weak::upgrade) {
            return Ok(program);
        }
        let source = || with_defines(&file.source, &key.defines, variant);
        let shader = self.queue.compile(context, FxBuildHasher.hash_one((path, &key)), source)?;
        let shader = RefCell::new(Rc::new(shader));
        let program = Rc::new(Program { shader, variant, is_shareable: Cell::new(true) });
        file.programs.insert(key, Rc::downgrade(&program));
        Ok(program)
    }

    pub fn writes_motion(&mut self, effect: &Effect, decoder: Option<Arc<Path>>) -> Result<bool> {
        Ok(Self::file(&mut self.files, effect, decoder)?.writes_motion)
    }

    fn file<'a>(
        files: &'a mut Files,
        effect: &Effect,
        decoder: Option<Arc<Path>>,
    ) -> Result<&'a mut ShaderFile> {
        Ok(match files.entry((effect.shader.clone(), decoder.clone())) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let source = ShaderSource::load_with_decoder(&effect.shader, decoder.as_deref())?;
                entry.insert(ShaderFile {
                    watch: Watch::default().with(source.files()),
                    mentions: Variant::mentioned_in(&source),
                    writes_motion: writes_motion(&source),
                    source,
                    programs: FxHashMap::default(),
                    error: None,
                })
            }
        })
    }

    /// Returns whether any file had been saved.
    pub fn maintain(&mut self, context: &Context) -> bool {
        self.files.retain(|_, file| {
            file.programs.retain(|_, program| program.strong_count() > 0);
            !file.programs.is_empty()
        });
        let mut any_saved = false;
        for ((path, decoder), file) in &mut self.files {
            if file.watch.take_saved() {
                any_saved = true;
                let reloaded = file.reload(context, path, decoder.as_deref());
                file.error = reloaded.err().map(|error| error.to_string());
                match &file.error {
                    Some(error) => log::error!("{error}"),
                    None => log::info!("reloaded {}", path.display()),
                }
            }
        }
        any_saved
    }

    pub fn errors(&self) -> impl Iterator<Item = &str> {
        self.files.values().filter_map(|file| file.error.as_deref())
    }
}

impl ShaderFile {
    /// Replaces every program or none.
    fn reload(&mut self, context: &Context, path: &Path, decoder: Option<&Path>) -> Result<()> {
        let source = ShaderSource::load_with_decoder(path, decoder)?;
        self.watch = Watch::default().with(source.files());
        let mut compiled = Vec::new();
        for (key, program) in &self.programs {
            if let Some(program) = program.upgrade() {
                let shader =
                    Shader::new(context, &with_defines(&source, &key.defines, program.variant))?;
                compiled.push((Rc::new(shader), program));
            }
        }
        let mentions = Variant::mentioned_in(&source);
        for (shader, program) in compiled {
            program.shader.replace(shader);
            program.is_shareable.set(mentions == self.mentions);
        }
        if mentions != self.mentions {
            self.programs.clear();
        }
        self.writes_motion = writes_motion(&source);
        (self.source, self.mentions) = (source, mentions);
        Ok(())
    }
}

fn writes_motion(source: &ShaderSource) -> bool {
    let has_motion = |stage| source.words(stage).any(|word| word == "v_PreviousPosition");
    has_motion(Stage::Vertex) && has_motion(Stage::Fragment)
}

fn with_defines(source: &ShaderSource, defines: &[String], variant: Variant) -> ShaderSource {
    let defines = defines.iter().cloned().chain(variant.defines());
    defines.fold(source.clone(), ShaderSource::define)
}
