//! A rendering engine on a hand-written OpenGL backend, to read beside The Cherno's Game Engine
//! series.
//!
//! It is built in floors, and each uses only those below it. Start on whichever suits you.
//!
//! | module | what it gives you |
//! |---|---|
//! | [`app`] | a window, layers, events and input |
//! | [`scene`] | entities, components and scene files |
//! | [`renderer`] | [`Renderer2D`], and [`SceneRenderer`] for a submitted [`Frame`] |
//! | [`opengl`] | buffers, shaders, textures and framebuffers |
//! | [`asset`] | meshes, images, materials and fonts, and their loaders |
//! | [`spec`] | buffer layouts, formats and specifications |
//!
//! Every item is also at the crate's root, and in the [`prelude`].
//!
//! # Conventions
//!
//! Space is right-handed with y up, and angles are in radians. Pixels of images, picks and the
//! mouse are physical ones, counted from the top left; texture coordinates start at the bottom
//! left. Colours are authored in sRGB, lit and blended in linear light, and encoded once.

#![warn(missing_docs)]

// So that `vertex!` can say `::filbert` in this crate too.
extern crate self as filbert;

pub mod app;
pub mod asset;
#[cfg(doctest)]
mod doc_pages;
pub mod opengl;
pub mod renderer;
pub mod scene;
pub mod spec;

#[cfg(feature = "egui")]
pub use egui;
pub use {bytemuck, half, nalgebra_glm as glm};

#[doc(no_inline)]
pub use self::{app::*, asset::*, opengl::*, renderer::*, scene::*, spec::*};

/// Everything at once: `use filbert::prelude::*`.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::glm::{self, Mat4, Vec2, Vec3, Vec4, vec2, vec3, vec4};
    #[doc(no_inline)]
    pub use crate::{app::*, asset::*, opengl::*, renderer::*, scene::*, spec::*, vertex};
}
