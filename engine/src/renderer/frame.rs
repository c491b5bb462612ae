//! Everything that a game wants drawn, as plain data that can cross to another thread.

use nalgebra_glm::Mat4;
use rustc_hash::FxHashMap;

use super::{Camera, DrawList, Light, NO_ENTITY};
use crate::asset::{Effect, Environment, Handle, Mesh};
use crate::spec::Color;

/// How light that is brighter than white is fitted onto the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ToneMapping {
    /// It is cut off.
    None,
    /// Khronos PBR Neutral: true colours, with soft highlights.
    #[default]
    Neutral,
    /// The look of film, with more contrast.
    Aces,
}

/// What the camera does with the light that it gets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// Multiplies all light. It is 1 unless set.
    pub exposure: f32,
    /// How strongly light above white glows. At 0, the default, the pass is off.
    pub bloom: f32,
    /// Neutral unless set.
    pub tone_mapping: ToneMapping,
}

impl Default for Look {
    fn default() -> Self {
        Self { exposure: 1.0, bloom: 0.0, tone_mapping: ToneMapping::default() }
    }
}

/// An environment that lights a frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// The light from each direction.
    pub environment: Handle<Environment>,
    /// Multiplies that light.
    pub intensity: f32,
    /// Whether it is drawn behind everything, in place of the background colour.
    pub visible: bool,
}

impl Sky {
    /// A visible sky at full strength.
    pub fn new(environment: Environment) -> Self {
        Self { environment: Handle::new(environment), intensity: 1.0, visible: true }
    }
}

crate::vertex! {
    /// All that is kept of one submitted draw. It goes to the GPU as it is.
    pub(super) struct Instance {
        /// The top three rows of the model matrix: the fourth is always (0, 0, 0, 1).
        pub rows: [[f32; 4]; 3] => "a_Transform",
        pub entity: i32 => "a_EntityID",
    }
}

// The memory budget: a handle is one pointer, and a draw at most 80 bytes.
const _: () = assert!(size_of::<Handle<Mesh>>() <= size_of::<usize>());
const _: () = assert!(size_of::<Handle<Effect>>() <= size_of::<usize>());
const _: () = assert!(size_of::<Instance>() <= 80);

/// The draws that can go in one instanced call.
pub(super) struct Group {
    pub mesh: Handle<Mesh>,
    pub effect: Handle<Effect>,
    /// A mirror turns the winding of triangles round.
    pub mirrored: bool,
    pub instances: Vec<Instance>,
}

/// One frame's camera, lights, meshes and sprites. Fill it, render it, [`clear`](Self::clear) it
/// and fill it again: once it has grown to fit, that allocates nothing.
///
/// It keeps what it was given alive, so a game may drop a mesh while a frame still shows it.
#[derive(Default)]
pub struct Frame {
    background: Option<Color>,
    pub(super) camera: Camera,
    pub(super) time: f32,
    pub(super) look: Look,
    pub(super) sky: Option<Sky>,
    pub(super) lights: Vec<Light>,
    pub(super) groups: Vec<Group>,
    pub(super) sprites: DrawList,
    pub(super) post_effects: Vec<Handle<Effect>>,
    /// Where each group is, by the addresses of its mesh and effect.
    places: FxHashMap<(usize, usize, bool), usize>,
    spare_lists: Vec<Vec<Instance>>,
}

impl Frame {
    /// An empty frame.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties it, letting go of its assets but keeping its memory.
    pub fn clear(&mut self) {
        (self.background, self.camera, self.time, self.look, self.sky) = Default::default();
        self.lights.clear();
        self.sprites.clear();
        self.post_effects.clear();
        self.places.clear();
        // In reverse, so that each group finds its own list again next time.
        self.spare_lists.extend(self.groups.drain(..).rev().map(|group| group.instances));
    }

    /// Sets what shows where nothing is drawn. It is black unless set, and is never tone mapped.
    pub fn submit_background_color(&mut self, color: Color) {
        self.background = Some(color);
    }

    /// Sets the camera.
    pub fn submit_camera(&mut self, camera: Camera) {
        self.camera = camera;
    }

    /// Sets `u_Time`, for effects that move.
    pub fn submit_time(&mut self, seconds: f32) {
        self.time = seconds;
    }

    /// Sets the sky. Without one, only the lights give light.
    pub fn submit_sky(&mut self, sky: &Sky) {
        self.sky = Some(sky.clone());
    }

    /// Adds a light.
    pub fn submit_light(&mut self, light: Light) {
        self.lights.push(light);
    }

    /// Adds a full-screen pass, which runs after tone mapping and after those added before it.
    ///
    /// Its vertex stage includes `fullscreen.glsl`. It may declare `sampler2D u_Screen` (the
    /// picture so far, in sRGB), `sampler2D u_Depth`, `sampler2D u_Normals`,
    /// `isampler2D u_EntityIDs`, `mat4 u_ViewProjection`, `mat4 u_InverseViewProjection` and
    /// `float u_Time`.
    pub fn submit_post_effect(&mut self, effect: &Handle<Effect>) {
        self.post_effects.push(effect.clone());
    }

    /// Adds a mesh that picking does not find.
    #[inline]
    pub fn submit(&mut self, mesh: &Handle<Mesh>, effect: &Handle<Effect>, transform: Mat4) {
        self.submit_entity(mesh, effect, transform, NO_ENTITY);
    }

    /// Adds a mesh, with the id that picking finds on it.
    #[inline]
    pub fn submit_entity(
        &mut self,
        mesh: &Handle<Mesh>,
        effect: &Handle<Effect>,
        transform: Mat4,
        entity: i32,
    ) {
        let [x, y, z, _]: [[f32; 4]; 4] = transform.transpose().into();
        let determinant = x[0] * (y[1] * z[2] - y[2] * z[1])
            + x[1] * (y[2] * z[0] - y[0] * z[2])
            + x[2] * (y[0] * z[1] - y[1] * z[0]);
        let key = (mesh.address(), effect.address(), determinant < 0.0);
        let place = match self.places.get(&key) {
            Some(&place) => place,
            None => self.add_group(mesh, effect, key.2),
        };
        self.groups[place].instances.push(Instance { rows: [x, y, z], entity });
    }

    #[cold]
    fn add_group(&mut self, mesh: &Handle<Mesh>, effect: &Handle<Effect>, mirrored: bool) -> usize {
        let mut instances = self.spare_lists.pop().unwrap_or_default();
        instances.clear();
        self.places.insert((mesh.address(), effect.address(), mirrored), self.groups.len());
        self.groups.push(Group { mesh: mesh.clone(), effect: effect.clone(), mirrored, instances });
        self.groups.len() - 1
    }

    /// Where sprites, circles, lines and text go. They share depth with the meshes, and are drawn
    /// back to front with the meshes that blend.
    pub fn sprites_mut(&mut self) -> &mut DrawList {
        &mut self.sprites
    }

    /// Exposure, bloom and tone mapping, to be changed in place.
    pub fn look_mut(&mut self) -> &mut Look {
        &mut self.look
    }

    pub(super) fn background(&self) -> Color {
        self.background.unwrap_or(Color::BLACK)
    }

    /// The camera that was submitted.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }
}
