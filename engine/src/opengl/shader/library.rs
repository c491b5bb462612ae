//! Shaders kept by name.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use super::Shader;
use crate::opengl::{Context, GlError, Result};

/// A set of shaders that are looked up by name.
#[derive(Debug, Default)]
pub struct ShaderLibrary {
    shaders: HashMap<String, Shader>,
}

impl ShaderLibrary {
    /// Creates an empty library.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a shader under a name that is not in use.
    pub fn add(&mut self, name: impl Into<String>, shader: Shader) -> Result<&Shader> {
        match self.shaders.entry(name.into()) {
            Entry::Vacant(entry) => Ok(entry.insert(shader)),
            Entry::Occupied(entry) => Err(GlError::DuplicateShader { name: entry.key().clone() }),
        }
    }

    /// Compiles a file and adds it under its stem: `shaders/flat.glsl` becomes `flat`.
    pub fn load(&mut self, context: &Context, path: impl AsRef<Path>) -> Result<&Shader> {
        let name = path.as_ref().file_stem().unwrap_or_default().to_string_lossy();
        self.add(name, Shader::load(context, &path)?)
    }

    /// Looks a shader up by name.
    pub fn get(&self, name: &str) -> Result<&Shader> {
        self.shaders.get(name).ok_or_else(|| GlError::UnknownShader { name: name.into() })
    }

    /// Whether there is a shader of this name.
    pub fn exists(&self, name: &str) -> bool {
        self.shaders.contains_key(name)
    }
}
