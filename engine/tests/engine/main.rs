//! The engine's tests, in one binary so that they link once. They need a GL driver but no display.

mod allocations;
mod animation;
mod application;
mod aseprite;
mod asset_store;
mod billboards;
mod buffers;
#[cfg(feature = "physics3d")]
mod characters;
mod clips;
mod comments;
mod copied_passes;
mod damaged_files;
mod dynamic_meshes;
mod edges;
mod floor;
mod formats;
mod framebuffers;
mod game_drawing;
#[cfg(feature = "egui")]
mod game_gui;
#[cfg(feature = "scripts")]
mod game_scripts;
mod gltf;
mod gltf_builder;
#[cfg(feature = "decoders")]
mod gltf_compression;
mod gltf_features;
mod hosted;
mod images;
mod indirect_light;
#[cfg(feature = "physics")]
mod joints_and_layers;
mod layered_images;
mod levels;
mod light;
mod live_images;
#[cfg(feature = "maps")]
mod maps;
mod material_layers;
mod mistakes;
mod model_tables;
mod motion;
mod naming;
mod obj;
mod passes;
#[cfg(feature = "physics")]
mod physics;
#[cfg(feature = "physics3d")]
mod physics_3d;
mod playing;
mod portability;
mod prefabs;
mod quad_instancing;
mod raw_calls;
mod render_state;
mod retained;
#[cfg(feature = "physics3d")]
mod revisions;
mod saved_data;
mod saving;
mod scene_files;
mod scene_renderer;
mod screen_ui;
#[cfg(feature = "scripts")]
mod script_limits;
#[cfg(feature = "scripts")]
mod scripts;
#[cfg(all(feature = "scripts", feature = "physics3d"))]
mod scripts_3d;
mod see_through;
mod shader_names;
mod shaders;
mod sheets;
#[cfg(feature = "audio")]
mod sound;
mod sprite_order;
mod sprites;
mod stages;
mod support;
mod systems;
mod temporal;
mod text;
#[cfg(feature = "decoders")]
mod texture_files;
mod texture_shapes;
mod textures;
#[cfg(feature = "physics")]
mod tile_maps;
mod turns;
mod typed_scenes;
mod user_shaders;
