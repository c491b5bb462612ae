//! The GPU's copies of assets: made at first use, and freed once the asset has gone.

mod cache;
mod compile_queue;
mod dynamic_buffers;
mod effects;
mod gpu_image;
mod meshes;
mod programs;
mod published;
mod skies;
mod texel_table;
mod variant;

pub(super) use cache::{Cache, find_or_push};
pub(super) use effects::{Effects, builtin};
pub(super) use gpu_image::GpuImage;
pub(super) use meshes::Meshes;
pub(super) use skies::Skies;
pub(super) use texel_table::TexelTable;
pub(super) use variant::{Define, Variant};
