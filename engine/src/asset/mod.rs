//! Meshes, images, materials, effects and fonts as plain CPU data, and the code that loads them.
//!
//! Nothing here knows of OpenGL, so any thread can load an asset, with or without a context.

mod bounds;
mod effect;
mod environment;
mod error;
pub mod files;
mod font;
mod gltf;
mod handle;
mod image;
mod material;
mod mesh;
mod model;
mod obj;
mod progress;
mod shader_source;
mod shapes;
mod tangents;

pub use bounds::Bounds;
pub use effect::Effect;
pub use environment::Environment;
pub use error::AssetError;
pub(crate) use font::GlyphId;
pub use font::{Align, Font, TextStyle};
pub use handle::Handle;
pub(crate) use handle::WeakHandle;
pub use material::{AlphaMode, Material, TextureMap};
pub use mesh::{Mesh, MeshVertex};
pub use model::{Model, ModelPart};
pub use progress::Progress;
pub use shader_source::{ShaderSource, Stage};
pub use shapes::Shape;

pub use self::image::Image;

type Result<T> = std::result::Result<T, AssetError>;
