//! What can go wrong in the sandbox itself, beside the engine's own errors.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{name} has no `{attachment}` attachment to show")]
    NoSuchPicture { name: String, attachment: String },
    #[error("{}: has no {kind} `{name}`; it has {}", path.display(), listed(known))]
    NotInModel { path: PathBuf, kind: &'static str, name: String, known: Vec<String> },
    #[error("`--{0}` needs a model: an OBJ or glTF file")]
    NeedsModel(&'static str),
    #[error("the window was closed before the benchmark had finished")]
    BenchmarkCutShort,
    #[error(
        "`--scene`, `--size` and `--quality` are only for the workloads `level` and `level-still`"
    )]
    NeedsLevel,
    #[error("the benchmark did not do its work: {warning}")]
    BenchmarkWentWrong { warning: String },
    #[error("`--play` needs a scene or a project, and {0} is a demo")]
    DemoCannotBePlayed(&'static str),
    #[error("{}: only a project can be exported: name its .hproj, or a folder that has one", .0.display())]
    NotAProject(PathBuf),
    #[error("`{0}` is not right yet")]
    NotRightYet(&'static str),
    #[error(
        "{file} is Rust, so each change must be compiled. In Filbert's checkout, run \
         `cargo run -- check {name}`"
    )]
    ExerciseNeedsBuild { name: &'static str, file: &'static str },
    #[error("{0} is there already. To start again, delete it first")]
    AlreadyStarted(&'static str),
    #[error("the working folder cannot be changed: {0}")]
    WorkingFolder(io::Error),
}

fn listed(names: &[String]) -> String {
    if names.is_empty() { "none".into() } else { format!("`{}`", names.join("`, `")) }
}

impl From<Failure> for filbert::Error {
    fn from(failure: Failure) -> Self {
        Self::Other(failure.into())
    }
}
