//! The demos, one to a file, in the order of the series. They use the engine's public API alone.

mod assemblers;
mod batcher;
mod breakout;
mod common;
mod compressed;
mod compute;
mod deferred;
mod depth_pyramid;
mod feedback;
mod layers;
mod layouts;
mod lights;
mod materials;
mod mirror;
mod model;
mod normals;
mod per_sample;
mod picking;
mod post_effect;
mod render_targets;
mod scrolling;
mod shadows;
mod sheets;
pub mod showcase;
pub mod skinning;
mod sprites;
mod stencil;
mod submission;
mod terrain;
mod text;
mod texture;
mod triangle;
mod volume;
mod voxels;

pub use common::Viewer;
pub use filbert::editor::{Demo, DemoEntry};

pub const PLATFORMER: &str = "filbert:/assets/platformer/Platformer.hproj";

/// `Directly` draws straight to its target, and `Offscreen` to framebuffers of its own.
macro_rules! demos {
    ($($name:literal, $module:ident, $draws:ident, $shows:literal;)*) => {
        pub const ALL: &[DemoEntry] = &[$(demos!(@$draws DemoEntry::new($name, $shows, |context, settings| {
            common::or_notice(context, $module::create(context, settings))
        }))),*];
    };
    (@Directly $entry:expr) => { $entry };
    (@Offscreen $entry:expr) => { $entry.offscreen() };
}

demos! {
    "triangle", triangle, Directly, "A buffer layout, a vertex array and a shader";
    "layouts", layouts, Directly, "The same vertices interleaved, split, packed and instanced";
    "texture", texture, Directly, "A quad with a texture and a uniform";
    "batcher", batcher, Directly, "A batch renderer in a hundred lines, as the series writes it";
    "sprites", sprites, Directly, "Quads, sheets, circles and lines in a batch, with a 2D camera";
    "text", text, Directly, "Kerning, alignment and measuring, sharp at any zoom";
    "assemblers", assemblers, Directly, "Simple, tiled and nine-slice sprites, and one of your own";
    "scrolling", scrolling, Directly, "A custom vertex format: 1,152 speeds in one draw call";
    "sheets", sheets, Directly, "A tile map, a flip-book and particles, from code";
    "breakout", breakout, Directly, "A whole game in one file";
    "render-targets", render_targets, Offscreen, "One pass that writes four attachments";
    "picking", picking, Offscreen, "Three quads in one draw call, told apart by an id attachment";
    "shadows", shadows, Offscreen, "A depth-only pass, and the shadows that come of it";
    "model", model, Offscreen, "An OBJ file with its materials, to orbit and click";
    "materials", materials, Offscreen, "Roughness against metalness, under the sky";
    "layers", layers, Offscreen, "Glass, varnish, velvet, brushed metal and a film of oil";
    "skinning", skinning, Offscreen, "Joints, clips, a cross-fade and a lamp in a hand";
    "lights", lights, Offscreen, "Point and spot lights, each with its shadows";
    "post-effect", post_effect, Offscreen, "A full-screen pass of your own";
    "submission", submission, Offscreen, "A simulation thread that only submits frames";
    "showcase", showcase, Offscreen, "All of the 3D renderer in one scene";
    "mirror", mirror, Offscreen, "Two passes of your own: a mirror, and a minimap on the HUD";
    "deferred", deferred, Offscreen, "A G-buffer and 200 lights, in place of the geometry pass";
    "depth-pyramid", depth_pyramid, Offscreen, "Mip levels that read each other, and occlusion tests";
    "voxels", voxels, Offscreen, "Terrain to dig and build, in 8 bytes a vertex";
    "stencil", stencil, Directly, "An outline, from two draws and the stencil test";
    "compressed", compressed, Directly, "One picture in five compressed formats, with their sizes";
    "volume", volume, Directly, "A 3D texture, drawn by marching rays through it";
    "per-sample", per_sample, Offscreen, "Bright edges kept smooth, by tone-mapping each sample";
    "normals", normals, Directly, "A geometry shader that draws each vertex's normal";
    "feedback", feedback, Directly, "Particles that a vertex shader moves, by transform feedback";
    "compute", compute, Directly, "Particles that a compute shader moves";
    "terrain", terrain, Directly, "Tessellation that spends its triangles near the camera";
}

pub fn find(name: &str) -> Option<&'static DemoEntry> {
    ALL.iter().find(|demo| demo.name == name)
}
