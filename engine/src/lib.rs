//! Filbert.
#![warn(missing_docs)]
extern crate self as filbert;
pub mod asset;
pub mod opengl;
pub mod renderer;
pub mod spec;
pub use asset::*;
pub use opengl::*;
pub use renderer::*;
pub use spec::*;
pub use {bytemuck, half, nalgebra_glm as glm};
