//! The demos, one to a file, in the order of the series. They use the engine's public API alone.

mod assemblers;
mod batcher;
mod billboards;
mod blend;
mod blending;
mod bodies;
mod breakout;
mod camera;
mod character;
mod circles;
mod clear;
pub mod common;
mod compressed;
mod compute;
mod cubes;
mod deferred;
mod depth_pyramid;
mod entities;
mod entity_ids;
mod events;
mod feedback;
mod follow;
mod framebuffer;
mod glass;
mod indices;
mod layers;
mod layouts;
mod level;
mod lighting;
mod lights;
mod materials;
mod mirror;
mod model;
mod normals;
mod per_sample;
mod physics;
mod picking;
mod pipeline;
mod post_effect;
mod render_targets;
mod room;
mod sampling;
mod scripts;
mod scrolling;
mod settings;
mod shadow_map;
mod shadows;
mod sheets;
pub mod showcase;
pub mod skinning;
mod sprites;
mod stencil;
mod stride;
mod submission;
mod terrain;
mod text;
mod texture;
mod triangle;
mod uniforms;
mod volume;
mod voxels;

pub use common::Viewer;
pub use filbert::editor::{Demo, DemoEntry, Slider};
pub use settings::set_slider;

pub const PLATFORMER: &str = "filbert:/assets/platformer/Platformer.hproj";

/// The project of one of the example games.
pub fn example_game(name: &str) -> Option<&'static str> {
    match name {
        "platformer" => Some(PLATFORMER),
        "cellar" => Some("filbert:/assets/cellar/Cellar.hproj"),
        "windfall" => Some("filbert:/assets/windfall/Windfall.hproj"),
        _ => None,
    }
}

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
    "clear", clear, Directly, "A frame that is one colour";
    "events", events, Directly, "Two layers, and which of them gets a click";
    "breakout", breakout, Directly, "A whole game in one file";
    "pipeline", pipeline, Offscreen, "A triangle in clip space, and the pixels that it covers";
    "uniforms", uniforms, Directly, "Two numbers that a shader is given for a whole draw";
    "indices", indices, Directly, "Two triangles from four vertices";
    "triangle", triangle, Directly, "A buffer layout, a vertex array and a shader";
    "stride", stride, Directly, "The same bytes, read by a right layout and by wrong ones";
    "layouts", layouts, Directly, "The same vertices interleaved, split, packed and instanced";
    "camera", camera, Directly, "An orthographic camera that moves, turns and zooms";
    "texture", texture, Directly, "A quad with a texture and a uniform";
    "sampling", sampling, Directly, "Filters, mipmaps and wrapping";
    "blending", blending, Directly, "Panes of glass, in the right order and the wrong one";
    "batcher", batcher, Directly, "A batch renderer in a hundred lines, as the series writes it";
    "sprites", sprites, Directly, "Quads, sheets, circles and lines in a batch, with a 2D camera";
    "text", text, Directly, "Kerning, alignment and measuring, sharp at any zoom";
    "sheets", sheets, Directly, "A tile map, a flip-book and particles, from code";
    "framebuffer", framebuffer, Directly, "A picture that is drawn to a texture, and then shown twice";
    "entities", entities, Offscreen, "Entities, components, parents and a system";
    "cubes", cubes, Directly, "Perspective, the depth test and culling";
    "entity-ids", entity_ids, Offscreen, "A second attachment that says what is under the mouse";
    "picking", picking, Offscreen, "Three quads in one draw call, told apart by an id attachment";
    "render-targets", render_targets, Offscreen, "One pass that writes four attachments";
    "lighting", lighting, Directly, "Ambient, diffuse and specular light";
    "shadow-map", shadow_map, Directly, "A shadow map, with acne and with too much bias";
    "shadows", shadows, Offscreen, "A depth-only pass, and the shadows that come of it";
    "lights", lights, Offscreen, "Point and spot lights, each with its shadows";
    "model", model, Offscreen, "An OBJ file with its materials, to orbit and click";
    "physics", physics, Offscreen, "A ball that bounces and a crate that slides";
    "circles", circles, Directly, "A circle that a shader cuts from a quad, and a line";
    "scripts", scripts, Offscreen, "An entity that a script moves";
    "assemblers", assemblers, Directly, "Simple, tiled and nine-slice sprites, and one of your own";
    "scrolling", scrolling, Directly, "A custom vertex format: 1,152 speeds in one draw call";
    "submission", submission, Offscreen, "A simulation thread that only submits frames";
    "materials", materials, Offscreen, "Roughness against metalness, under the sky";
    "post-effect", post_effect, Offscreen, "A full-screen pass of your own";
    "showcase", showcase, Offscreen, "All of the 3D renderer in one scene";
    "mirror", mirror, Offscreen, "Two passes of your own: a mirror, and a minimap on the HUD";
    "deferred", deferred, Offscreen, "A G-buffer and 200 lights, in place of the geometry pass";
    "depth-pyramid", depth_pyramid, Offscreen, "Mip levels that read each other, and occlusion tests";
    "per-sample", per_sample, Offscreen, "Bright edges kept smooth, by tone-mapping each sample";
    "stencil", stencil, Directly, "An outline, from two draws and the stencil test";
    "compressed", compressed, Directly, "One picture in five compressed formats, with their sizes";
    "volume", volume, Directly, "A 3D texture, drawn by marching rays through it";
    "normals", normals, Directly, "A geometry shader that draws each vertex's normal";
    "feedback", feedback, Directly, "Particles that a vertex shader moves, by transform feedback";
    "compute", compute, Directly, "Particles that a compute shader moves";
    "terrain", terrain, Directly, "Tessellation that spends its triangles near the camera";
    "skinning", skinning, Offscreen, "Joints, clips, a cross-fade and a lamp in a hand";
    "layers", layers, Offscreen, "Glass, varnish, velvet, brushed metal and a film of oil";
    "voxels", voxels, Offscreen, "Terrain to dig and build, in 8 bytes a vertex";
    "room", room, Offscreen, "Each kind of indirect light, on a switch";
    "level", level, Offscreen, "Hundreds of rooms, at the cost of those in view";
    "glass", glass, Offscreen, "Glass behind glass, tinted shadows and a fence into the distance";
    "bodies", bodies, Offscreen, "A ball thrown at a wall of crates";
    "character", character, Offscreen, "A character who climbs a stair and pushes a crate";
    "follow", follow, Offscreen, "A third-person camera that stays out of walls";
    "blend", blend, Offscreen, "Idle and walk blended by speed, with an event at each footfall";
    "billboards", billboards, Offscreen, "A label and soft smoke that face the camera";
}

pub fn find(name: &str) -> Option<&'static DemoEntry> {
    ALL.iter().find(|demo| demo.name == name)
}
