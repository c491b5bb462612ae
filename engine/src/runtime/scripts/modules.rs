//! `import`: code that several scripts share. A module is a script file, found as a class's is.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use rhai::{AST, Engine, EvalAltResult, Module, ModuleResolver, Position, Scope, Shared};
use rustc_hash::FxHashMap;

use super::metering::metered;
use super::values::ScriptResult;
use super::{AssetFolders, memory};
use crate::asset::files::{self, MIB};

/// The modules that have been compiled.
#[derive(Default)]
pub(super) struct Modules {
    pub folders: AssetFolders,
    /// The file of each name that has been imported.
    found: FxHashMap<String, PathBuf>,
    /// A module that is still being loaded is `None`.
    loaded: FxHashMap<PathBuf, Option<Shared<Module>>>,
    /// The size of all their variables.
    bytes: usize,
}

impl Modules {
    /// Forgets every module, so that each is read again.
    pub fn reset(&mut self, folders: AssetFolders) {
        *self = Self { folders, ..Self::default() };
    }

    /// The files that have been imported since the last reset.
    pub fn files(&self) -> Vec<PathBuf> {
        self.found.values().cloned().collect()
    }

    fn find(&mut self, name: &str, importer: Option<&str>) -> Option<PathBuf> {
        let stem = name.strip_suffix(".rhai").unwrap_or(name);
        let beside = importer.map(|file| files::folder_of(Path::new(file)).to_owned());
        let key = format!("{}/{stem}", importer.unwrap_or_default());
        if let Some(path) = self.found.get(&key) {
            return Some(path.clone());
        }
        let path = self.folders.find_from(beside.as_deref(), &format!("{stem}.rhai"));
        let path = path.or_else(|| self.folders.find(&format!("Scripts/{stem}.rhai")))?;
        if self.found.len() < super::limits::MAX_SHARED_VALUES {
            self.found.insert(key, path.clone());
        }
        Some(path)
    }
}

/// Compiles a file, so that its memory is metered and its errors can name it.
pub(super) fn compile(engine: &Engine, path: &Path) -> ScriptResult<AST> {
    let text = files::read_text(path, MIB).map_err(|error| error.to_string())?;
    let mut ast = metered(engine, &engine.compile(text)?);
    ast.set_source(path.to_string_lossy().as_ref());
    Ok(ast)
}

pub(super) struct Resolver(pub Shared<RefCell<Modules>>);

impl ModuleResolver for Resolver {
    fn resolve(
        &self,
        engine: &Engine,
        importer: Option<&str>,
        name: &str,
        position: Position,
    ) -> ScriptResult<Shared<Module>> {
        let failed = |cause: String| Box::new(EvalAltResult::ErrorRuntime(cause.into(), position));
        let missing =
            || failed(format!("there is no `{name}` to import, beside this file or in Scripts"));
        let path = self.0.borrow_mut().find(name, importer).ok_or_else(missing)?;
        let known = self.0.borrow().loaded.get(&path).cloned();
        if let Some(known) = known {
            return known.ok_or_else(|| {
                failed(format!("`{name}` imports itself, perhaps through another file"))
            });
        }

        self.0.borrow_mut().loaded.insert(path.clone(), None);
        let module = compile(engine, &path)
            .and_then(|ast| Module::eval_ast_as_new(Scope::new(), &ast, engine));
        let mut modules = self.0.borrow_mut();
        modules.loaded.remove(&path);
        let mut module = module.map_err(|inner| {
            EvalAltResult::ErrorInModule(path.to_string_lossy().into(), inner, position)
        })?;
        for (_, value) in module.iter_var() {
            modules.bytes += memory::measure(value).map_err(|limit| limit.error())?;
        }
        if modules.bytes > memory::MAX_KEPT_BYTES {
            return Err(failed(
                "the constants of all imported files together are too large".into(),
            ));
        }
        module.build_index();
        let module = Shared::new(module);
        modules.loaded.insert(path, Some(module.clone()));
        Ok(module)
    }
}
