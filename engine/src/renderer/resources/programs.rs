//! Compiled programs: shared between effects, and compiled again when their files are saved.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant, SystemTime};

use rustc_hash::FxHashMap;

use super::Variant;
use crate::asset::{Effect, ShaderSource, files};
use crate::opengl::{Context, Shader};
use crate::renderer::Result;

/// Asking a few files for their dates costs microseconds, and works with every editor's way of
/// saving and on every file system.
const LOOK_EVERY: Duration = Duration::from_millis(200);

pub(super) struct Program(RefCell<Rc<Shader>>);

impl Program {
    pub fn shader(&self) -> Rc<Shader> {
        self.0.borrow().clone()
    }
}

#[derive(Default)]
pub(super) struct Programs {
    files: FxHashMap<PathBuf, ShaderFile>,
    last_look: Option<Instant>,
}

struct ShaderFile {
    /// The last text that compiled.
    source: ShaderSource,
    dates: Vec<(PathBuf, Option<SystemTime>)>,
    programs: FxHashMap<Key, Weak<Program>>,
    error: Option<String>,
}

/// Effects share a program only if they set the same inputs, or one would see what another left.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    defines: Vec<String>,
    inputs: Vec<String>,
}

impl Programs {
    pub fn get(
        &mut self,
        context: &Context,
        effect: &Effect,
        variant: Variant,
    ) -> Result<Rc<Program>> {
        let parameters = effect.parameters.iter().map(|(name, _)| name.clone());
        let key = Key {
            defines: effect.defines.iter().cloned().chain(variant.defines()).collect(),
            inputs: parameters
                .chain(effect.textures.iter().map(|(name, _)| name.clone()))
                .collect(),
        };
        let file = match self.files.entry(effect.shader.clone()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let source = ShaderSource::load(&effect.shader)?;
                entry.insert(ShaderFile {
                    dates: dates(&source),
                    source,
                    programs: FxHashMap::default(),
                    error: None,
                })
            }
        };
        if let Some(program) = file.programs.get(&key).and_then(Weak::upgrade) {
            return Ok(program);
        }
        let program = Rc::new(Program(compile(context, &file.source, &key)?.into()));
        file.programs.insert(key, Rc::downgrade(&program));
        Ok(program)
    }

    /// Returns whether any file had been saved.
    pub fn maintain(&mut self, context: &Context) -> bool {
        self.files.retain(|_, file| {
            file.programs.retain(|_, program| program.strong_count() > 0);
            !file.programs.is_empty()
        });
        if self.last_look.is_some_and(|last| last.elapsed() < LOOK_EVERY) {
            return false;
        }
        self.last_look = Some(Instant::now());
        let mut any_saved = false;
        for (path, file) in &mut self.files {
            let mut saved = false;
            for (path, date) in &mut file.dates {
                saved |= std::mem::replace(date, files::modified(path)) != *date;
            }
            if saved {
                any_saved = true;
                file.error = file.reload(context, path).err().map(|error| error.to_string());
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
    fn reload(&mut self, context: &Context, path: &Path) -> Result<()> {
        let source = ShaderSource::load(path)?;
        self.dates = dates(&source);
        let live =
            self.programs.iter().filter_map(|(key, program)| Some((key, program.upgrade()?)));
        let compiled = live.map(|(key, program)| Ok((program, compile(context, &source, key)?)));
        for (program, shader) in compiled.collect::<Result<Vec<_>>>()? {
            program.0.replace(shader);
        }
        self.source = source;
        Ok(())
    }
}

fn compile(context: &Context, source: &ShaderSource, key: &Key) -> Result<Rc<Shader>> {
    Ok(Rc::new(Shader::new(
        context,
        &key.defines.iter().fold(source.clone(), ShaderSource::define),
    )?))
}

fn dates(source: &ShaderSource) -> Vec<(PathBuf, Option<SystemTime>)> {
    source.files().iter().map(|path| (files::on_disk(path).into(), files::modified(path))).collect()
}
