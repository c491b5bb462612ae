//! The engine's tests, in one binary so that they link once. They need a GL driver but no display.

mod allocations;
mod application;
mod buffers;
mod damaged_files;
mod framebuffers;
mod gltf;
mod images;
mod light;
mod model_tables;
mod obj;
mod scene_files;
mod scene_renderer;
mod shaders;
mod sprites;
mod support;
mod textures;
