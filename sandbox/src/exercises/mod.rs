//! The course's exercises, which `sandbox check` runs.
//!
//! To add one, write its starter and its solution, and give it a row in `list.rs`. Rust goes in
//! `starters/` and `solutions/`, shaders in `shaders/exercises/`, and other files in
//! `assets/exercises/`.

mod exercise;
mod list;
mod solutions;
mod stages;
mod starters;

pub use exercise::{Create, Exercise, Limit, Moment, readers_file};
pub use list::all;
