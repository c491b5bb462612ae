//! Everything that a game wants drawn, as plain data that can cross to another thread.

use std::ops::Range;

use nalgebra_glm::Mat4;
use rustc_hash::FxHashMap;

use super::instances::{Group, Instance, Kind, MeshBatchKey, Posed, Tint};
use super::{Camera, DrawList, Light, Look, NO_ENTITY};
use crate::asset::animation::Affine;
use crate::asset::{Effect, Environment, Handle, Mesh};
use crate::spec::{Blend, Color};

/// The addresses of a group's mesh and effect, and its kind.
type GroupKey = (usize, usize, u8);
const RECENT_GROUPS: usize = 32;

/// An environment that lights a frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// The light from each direction.
    pub environment: Handle<Environment>,
    /// Multiplies the environment's light.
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

/// One frame's camera, lights, meshes and sprites. Fill it, render it, [`clear`](Self::clear) it
/// and fill it again: once it has grown to fit, that allocates nothing.
///
/// It keeps what it was given alive, so a game may drop a mesh while a frame still shows it.
///
/// ```
/// use filbert::prelude::*;
///
/// let cube = Handle::new(Shape::Cube.mesh());
/// let red = Material::new(Color::RED).effect();
///
/// let mut frame = Frame::new();
/// frame.submit_camera(Camera::perspective([0.0, 0.0, 3.0], [0.0; 3]));
/// frame.submit_light(Light::directional([0.0, 0.0, -1.0], 3.0));
/// frame.submit_entity(&cube, &red, Mat4::identity(), 7);
///
/// let context = Context::headless()?;
/// let output = Framebuffer::new(&context, FramebufferSpecification::new(64, 64, [TextureFormat::Rgba8]))?;
/// let mut renderer = SceneRenderer::new(&context, RenderSettings::default())?;
/// renderer.render(&frame, &output)?;
/// assert_eq!(renderer.pick(32, 32)?, Some(7));
/// # Ok::<(), GlError>(())
/// ```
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
    pub(super) overlay: DrawList,
    pub(super) hud: DrawList,
    pub(super) post_effects: Vec<Handle<Effect>>,
    /// The weights and the joints of all posed instances: see `posed.rs`.
    pub(super) pose_texels: Vec<[f32; 4]>,
    /// Where each group is, and a few of those that were last looked up.
    places: FxHashMap<GroupKey, usize>,
    recent: [(GroupKey, usize); RECENT_GROUPS],
    spare_lists: Vec<(Vec<Instance>, Vec<Posed>)>,
}

debug_as!(Frame, |frame| { camera: frame.camera, lights: frame.lights, sprites: frame.sprites });

impl Frame {
    /// An empty frame.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties the frame, letting go of its assets but keeping its memory.
    pub fn clear(&mut self) {
        self.background = None;
        self.camera = Camera::default();
        self.time = 0.0;
        self.look = Look::default();
        self.sky = None;
        self.lights.clear();
        self.sprites.clear();
        self.overlay.clear();
        self.hud.clear();
        self.post_effects.clear();
        self.pose_texels.clear();
        self.places.clear();
        self.recent = Default::default();
        // In reverse, so that each group finds its own list again next time.
        let with_lists = self.groups.drain(..).rev().filter(|group| group.shared.is_none());
        self.spare_lists.extend(with_lists.map(|group| (group.own, group.poses)));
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
    /// `isampler2D u_EntityIDs`, `sampler2D u_Motion`, `mat4 u_ViewProjection` and
    /// `mat4 u_InverseViewProjection`. If its state blends, it is blended over the picture.
    pub fn submit_post_effect(&mut self, effect: &Handle<Effect>) {
        self.post_effects.push(effect.clone());
    }

    /// Adds a mesh that picking does not find.
    #[inline(always)]
    pub fn submit(&mut self, mesh: &Handle<Mesh>, effect: &Handle<Effect>, transform: Mat4) {
        self.submit_entity(mesh, effect, transform, NO_ENTITY);
    }

    /// Adds a mesh, with the id that picking finds on it.
    #[inline(always)]
    pub fn submit_entity(
        &mut self,
        mesh: &Handle<Mesh>,
        effect: &Handle<Effect>,
        transform: Mat4,
        entity: i32,
    ) {
        self.submit_tinted(mesh, effect, transform, entity, None);
    }

    // Inlined, the matrix stays in registers all the way to its list.
    #[inline(always)]
    pub(crate) fn submit_tinted(
        &mut self,
        mesh: &Handle<Mesh>,
        effect: &Handle<Effect>,
        transform: Mat4,
        entity: i32,
        tint: Option<Tint>,
    ) {
        let transform = Affine::from(transform);
        let kind =
            Kind { mirrored: transform.is_mirror(), tinted: tint.is_some(), ..Kind::default() };
        self.group(mesh, effect, kind).own.push(Instance::new(transform, entity, tint));
    }

    /// Adds some instances without copying them. They share a draw call with those added just
    /// before, if they can. `source` is the same in each frame for the same list.
    pub(crate) fn submit_shared(
        &mut self,
        source: u64,
        key: &MeshBatchKey,
        instances: &Handle<Vec<Instance>>,
        run: Range<usize>,
    ) {
        let MeshBatchKey { ref mesh, ref effect, mirrored, tinted } = *key;
        let kind = Kind { mirrored, tinted, ..Kind::default() };
        let is_alike =
            |last: &&Group| (&last.mesh, &last.effect, last.kind) == (mesh, effect, kind);
        let leader =
            self.groups.last().filter(is_alike).map_or(self.groups.len(), |last| last.leader);
        self.groups.push(Group {
            mesh: mesh.clone(),
            effect: effect.clone(),
            kind,
            own: Vec::new(),
            shared: Some((instances.clone(), run)),
            leader,
            source,
            poses: Vec::new(),
        });
    }

    #[inline(always)]
    pub(super) fn group(
        &mut self,
        mesh: &Handle<Mesh>,
        effect: &Handle<Effect>,
        kind: Kind,
    ) -> &mut Group {
        let flags = [kind.mirrored, kind.skinned, kind.morphed, kind.tinted];
        let bits = flags.into_iter().fold(0, |bits, flag| bits << 1 | u8::from(flag));
        let key = (mesh.address(), effect.address(), bits);
        // Most submissions go to a group that has just had one, and this finds it sooner than the map.
        let slot = (key.0 ^ key.1).wrapping_mul(0x9e37_79b9) >> 20 & (RECENT_GROUPS - 1);
        if self.recent[slot].0 != key {
            self.recent[slot] = (key, self.find_or_add_group(key, mesh, effect, kind));
        }
        &mut self.groups[self.recent[slot].1]
    }

    fn find_or_add_group(
        &mut self,
        key: GroupKey,
        mesh: &Handle<Mesh>,
        effect: &Handle<Effect>,
        kind: Kind,
    ) -> usize {
        if let Some(&place) = self.places.get(&key) {
            return place;
        }
        let (mut own, mut poses) = self.spare_lists.pop().unwrap_or_default();
        own.clear();
        poses.clear();
        self.places.insert(key, self.groups.len());
        self.groups.push(Group {
            mesh: mesh.clone(),
            effect: effect.clone(),
            kind,
            own,
            shared: None,
            leader: self.groups.len(),
            source: 0,
            poses,
        });
        self.groups.len() - 1
    }

    /// How many instances of a mesh the frame has whose entity ids pass a test.
    pub fn count_instances(&self, mesh: &Handle<Mesh>, counts: impl Fn(i32) -> bool) -> usize {
        let groups = self.groups.iter().filter(|group| group.mesh == *mesh);
        groups.flat_map(Group::instances).filter(|instance| counts(instance.entity)).count()
    }

    /// Whether any of its meshes has an effect that passes a test.
    pub fn has_effect(&self, test: impl Fn(&Effect) -> bool) -> bool {
        self.groups.iter().any(|group| test(&group.effect))
    }

    /// Where sprites, circles, lines and text go. They share depth with the meshes, and are drawn
    /// back to front with the meshes that blend.
    pub fn sprites_mut(&mut self) -> &mut DrawList {
        &mut self.sprites
    }

    /// Where 2D things go that stand in the world but show over all of it, with their colours as
    /// authored: labels and markers. They come after tone mapping and the post effects.
    pub fn overlay_mut(&mut self) -> &mut DrawList {
        &mut self.overlay
    }

    /// Where the heads-up display goes. It is drawn last, with its colours as authored, in pixels of
    /// the output from its bottom left.
    pub fn hud_mut(&mut self) -> &mut DrawList {
        &mut self.hud
    }

    /// What has been drawn on the [overlay](Self::overlay_mut).
    pub fn overlay(&self) -> &DrawList {
        &self.overlay
    }

    /// What has been drawn on the [HUD](Self::hud_mut).
    pub fn hud(&self) -> &DrawList {
        &self.hud
    }

    /// The post effects that were submitted, in order.
    pub fn post_effects(&self) -> &[Handle<Effect>] {
        &self.post_effects
    }

    /// Exposure, bloom and tone mapping, to be changed in place.
    pub fn look_mut(&mut self) -> &mut Look {
        &mut self.look
    }

    /// Exposure, bloom and tone mapping.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// The time that was submitted.
    pub fn time(&self) -> f32 {
        self.time
    }

    /// The lights that were submitted.
    pub fn lights(&self) -> &[Light] {
        &self.lights
    }

    /// The sky that was submitted.
    pub fn sky(&self) -> Option<&Sky> {
        self.sky.as_ref()
    }

    /// The colour that shows where nothing is drawn.
    pub fn background(&self) -> Color {
        self.background.unwrap_or(Color::BLACK)
    }

    /// Whether a sprite or a mesh has [`Blend::Multiply`].
    pub(super) fn multiplies(&self) -> bool {
        self.sprites.multiplies()
            || self.groups.iter().any(|group| group.effect.state.blend == Blend::Multiply)
    }

    /// The camera that was submitted.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }
}
