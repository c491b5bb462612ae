//! One script file: found by its class's name, compiled, and compiled again when it is saved.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;

use rhai::{AST, EvalAltResult, Map, Position, Scope, Stmt};

use super::AssetFolders;
use super::limits::LimitExceeded;
use super::values::Vector;
use super::{Host, callbacks, memory, modules, values};
use crate::asset::{AssetError, Watch};
use crate::scene::ScriptField;

pub(crate) struct Class {
    pub path: PathBuf,
    pub(super) watch: RefCell<Watch>,
    /// The latest version of the file that compiled.
    code: RefCell<Option<Rc<Code>>>,
    /// How many instances of this class have exceeded their time or memory limit in this step.
    pub(super) runaways: Cell<u32>,
}

pub(crate) struct Code {
    /// The script's functions. Its only statements are its imports, which each call needs again.
    pub ast: AST,
    /// The script's top-level variables, which each instance starts with.
    pub variables: Map,
    /// The approximate size of `variables`, in bytes.
    pub bytes: usize,
    /// The variables that a scene may set, in the file's order.
    pub fields: Vec<ScriptField>,
    /// The names of the fields that were made with `rgb` or `rgba`.
    #[allow(dead_code, reason = "only a colour picker needs this, and a game has none")]
    pub colors: Vec<String>,
}

impl Class {
    /// Finds the file of a class. The error is a message that says where the file should be.
    pub fn find(folders: &AssetFolders, class_name: &str) -> Result<PathBuf, String> {
        let last = class_name.rsplit('.').next().unwrap_or(class_name);
        let mut names = [class_name.replace('.', "/"), class_name.into(), last.into()].into_iter();
        let find = |name| {
            folders
                .find(&format!("Scripts/{name}.rhai"))
                .or_else(|| folders.find(&format!("{name}.rhai")))
        };
        names.find_map(find).ok_or_else(|| {
            format!(
                "the class `{class_name}` has no script: that would be Scripts/{last}.rhai, beside \
                 the scene or in its project's asset folder"
            )
        })
    }

    pub fn new(path: PathBuf) -> Self {
        let watch = RefCell::new(Watch::default().with(std::slice::from_ref(&path)));
        Self { path, watch, code: RefCell::default(), runaways: Cell::new(0) }
    }

    pub fn was_saved(&self) -> bool {
        self.watch.borrow_mut().take_saved()
    }

    /// Compiles the file, and runs its top-level statements against an empty scene. Returns its
    /// likely mistakes.
    pub fn compile(&self, host: &Host) -> Result<Vec<String>, String> {
        let folders = host.modules.borrow().folders.clone();
        host.modules.borrow_mut().reset(folders);
        let mut scope = Scope::new();
        let ast = host.limited(0, |engine| {
            let ast = modules::compile(engine, &self.path)?;
            engine.run_ast_with_scope(&mut scope, &ast).map(|()| ast)
        });
        let imported = host.modules.borrow().files();
        if !imported.is_empty() {
            self.watch
                .replace(Watch::default().with(std::slice::from_ref(&self.path)).with(&imported));
        }
        let whole = ast.map_err(|error| self.describe(*error))?;
        let imports =
            whole.statements().iter().filter(|statement| matches!(statement, Stmt::Import(..)));
        let mut ast = AST::new(imports.cloned(), whole.shared_lib().clone());
        ast.set_source(whole.source().unwrap_or_default());

        let mut colors = Vec::new();
        let (mut variables, mut fields) = (Map::new(), Vec::<ScriptField>::new());
        for (name, is_constant, value) in scope.iter() {
            let is_field = !is_constant && name.starts_with(char::is_uppercase);
            if let Some(value) = values::to_field(&value).filter(|_| is_field) {
                fields.retain(|field| field.name != name);
                fields.push(ScriptField { name: name.into(), value });
            }
            colors.extend(
                value.read_lock::<Vector>().filter(|vector| vector.is_color).map(|_| name.into()),
            );
            variables.insert(name.into(), value);
        }
        let bytes = memory::measure(&variables.clone().into())
            .map_err(|limit| self.at(Position::NONE, limit.describe()))?;
        self.code.replace(Some(Rc::new(Code { ast, variables, bytes, fields, colors })));
        Ok(callbacks::misspelt(&whole)
            .into_iter()
            .map(|(position, warning)| self.at(position, warning))
            .collect())
    }

    pub fn code(&self) -> Option<Rc<Code>> {
        self.code.borrow().clone()
    }

    /// Formats a script error, with the file and the line where it arose.
    pub(super) fn describe(&self, mut error: EvalAltResult) -> String {
        let (mut path, mut position) = (self.path.clone(), error.take_position());
        while let EvalAltResult::ErrorInFunctionCall(_, file, inner, _)
        | EvalAltResult::ErrorInModule(file, inner, _) = error
        {
            error = *inner;
            let inner = error.take_position();
            if !inner.is_none() {
                (path, position) = (if file.is_empty() { path } else { file.into() }, inner);
            }
        }
        let cause = match error {
            _ if let Some(limit) = LimitExceeded::of(&error) => limit.describe(),
            EvalAltResult::ErrorParsing(cause, _) => cause.to_string(),
            EvalAltResult::ErrorRuntime(cause, _) => values::shortened(&cause.to_string()).into(),
            EvalAltResult::ErrorVariableNotFound(name, _) if name.contains("::") => {
                format!("there is no `{name}`. A module shares what it marks with `export const`")
            }
            EvalAltResult::ErrorVariableNotFound(name, _) if path != self.path => {
                format!("there is no `{name}` here. A module's constant is `global::{name}`")
            }
            EvalAltResult::ErrorUnboundThis(_) => {
                "there is no `this` here: call it as `this.name()`, or pass what it needs".into()
            }
            EvalAltResult::ErrorVariableNotFound(name, _) => {
                format!("there is no `{name}` here. A variable of the top level is `this.{name}`")
            }
            other => other.to_string(),
        };
        AssetError::Invalid { path, line: position.line(), cause }.to_string()
    }

    pub(super) fn at(&self, position: Position, cause: impl ToString) -> String {
        AssetError::Invalid {
            path: self.path.clone(),
            line: position.line(),
            cause: cause.to_string(),
        }
        .to_string()
    }
}
