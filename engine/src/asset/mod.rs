//! Meshes, images, materials, effects and fonts as plain CPU data, and the code that loads them.
//!
//! Nothing here knows of OpenGL, so any thread can load an asset, with or without a context.

#[cfg(target_os = "android")]
pub(crate) mod android;
pub mod animation;
mod bounds;
mod declarations;
mod dynamic_mesh;
mod effect;
mod environment;
mod error;
pub mod files;
mod finder;
mod fixtures;
mod font;
mod gltf;
mod image;
pub mod layers;
mod material;
mod material_maps;
mod mesh;
mod model;
mod mounted;
mod namespace;
mod namespace_edits;
pub(crate) mod naming;
mod obj;
mod progress;
mod shader_source;
mod shapes;
mod simplify;
mod stage;
mod stage_text;
pub(crate) mod store;
mod streams;
mod tangents;
mod texture_data;

pub use bounds::Bounds;
pub(crate) use declarations::is_in_a_word;
pub use dynamic_mesh::DynamicMesh;
pub(crate) use dynamic_mesh::SharedGeometry;
pub use effect::Effect;
pub(crate) use effect::EffectInput;
pub use environment::Environment;
pub use error::AssetError;
pub(crate) use finder::Finder;
pub use fixtures::{ModelCamera, ModelLight};
pub(crate) use font::GlyphId;
pub use font::{Align, Font, TextStyle};
pub use material::{AlphaMode, Material, TextureMap};
pub use mesh::{Mesh, MeshVertex};
pub use model::{Model, ModelPart};
pub(crate) use namespace::LONG_PREFIX;
pub use progress::Progress;
pub use shader_source::ShaderSource;
pub use shapes::Shape;
pub(crate) use simplify::{LevelOfDetail, levels_of_detail};
pub use stage::Stage;
pub(crate) use stage_text::without_block_comments;
pub(crate) use store::{AssetStore, Watch, WeakHandle};
pub use store::{FileKind, Handle};
pub use texture_data::TextureData;

pub(crate) use self::image::{Contents as ImageContents, bleed};
pub use self::image::{Image, Pixels, SheetFrame};

type Result<T> = std::result::Result<T, AssetError>;
