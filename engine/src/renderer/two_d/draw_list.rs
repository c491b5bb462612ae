//! 2D drawing that is written down, to be done later or on another thread.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use nalgebra_glm::{Mat4, Vec3};

use super::assembler::{Geometry, IndexFault, VertexFormat};
use super::batch_key::multiplies;
use super::canvas::Sealed;
use super::quad_runs::{QuadRuns, SharedQuad};
use super::{
    Assembled, Assembler, Billboard, Canvas, Circle, Item, Quad, Scene2D, Text, TileLayer,
};
use crate::asset::{Effect, Handle, Image, TextStyle};
use crate::renderer::NO_ENTITY;
use crate::renderer::visibility::Placement;
use crate::spec::Blend;

/// A recording of [`Canvas`] calls, as plain data.
///
/// A [`Frame`](crate::Frame) keeps its sprites in one. Behind a [`Handle`], one is a retained
/// batch, for what does not move: see [`Canvas::draw_retained`].
#[derive(Default)]
pub struct DrawList {
    entries: Vec<Entry>,
    runs: QuadRuns,
    letters: String,
    vertices: Vec<u8>,
    indices: Vec<u32>,
    /// The billboard that new items belong to.
    billboard: Option<Billboard>,
    /// Whether any item but a quad has [`Blend::Multiply`].
    multiplies: bool,
}

debug_as!(DrawList, |list| { items: list.entries.len() });

struct Entry {
    placement: Placement,
    entity: i32,
    /// For an item of a billboard, whether that is upright. Its pivot is the placement's centre.
    is_upright: Option<bool>,
    command: Command,
}

enum Command {
    /// A run of quads, as a range of the list's own.
    Quads(Range<usize>),
    /// A run of quads, as a range of those that a scene keeps.
    SharedQuads(Handle<Vec<SharedQuad>>, Range<usize>),
    Tiles(TileLayer),
    Circle(Circle),
    Text {
        letters: Range<usize>,
        style: TextStyle,
        transform: Mat4,
        blend: Option<Blend>,
    },
    Assembled(Item<'static>, Assets, Triangles),
    Retained(Handle<DrawList>),
}

/// The handles that an [`Item`] only borrows, which a recording must own.
struct Assets {
    image: Option<Handle<Image>>,
    effect: Option<Handle<Effect>>,
}

/// A [`Geometry`] that lies in the list's own vectors.
struct Triangles {
    format: VertexFormat,
    vertices: Range<usize>,
    indices: Range<usize>,
    fault: Option<IndexFault>,
}

impl DrawList {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties the list, keeping its memory.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.runs.clear();
        self.letters.clear();
        self.vertices.clear();
        self.indices.clear();
        self.multiplies = false;
    }

    /// Whether nothing has been drawn on it.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Makes all that `draw` draws face the camera. Draw it as if the camera looked along -z. Its
    /// items are sorted as one, and among themselves by their order.
    pub fn billboard(&mut self, billboard: Billboard, draw: impl FnOnce(&mut Self)) {
        let outer = self.billboard.replace(billboard);
        draw(self);
        self.billboard = outer;
    }

    pub(in crate::renderer) fn has_soft_quads(&self) -> bool {
        self.runs.has_soft_quads()
    }

    /// Whether any item has [`Blend::Multiply`]. Quads that a scene keeps never have.
    pub(in crate::renderer) fn multiplies(&self) -> bool {
        self.multiplies || self.runs.multiplies()
    }

    /// The placement and the entity id of each item.
    pub(in crate::renderer) fn placements(&self) -> impl Iterator<Item = (&Placement, i32)> {
        self.entries.iter().map(|entry| (&entry.placement, entry.entity))
    }

    /// The placement and the entity id of each quad of an item, if that is a run of several.
    pub(in crate::renderer) fn parts(
        &self,
        index: usize,
    ) -> Option<impl Iterator<Item = (Placement, i32)>> {
        let Entry { placement, command, .. } = &self.entries[index];
        let (own, shared) = match command {
            Command::Quads(run) => (&self.runs.quads[run.clone()], &[][..]),
            Command::SharedQuads(all, run) => (&[][..], &all[run.clone()]),
            _ => return None,
        };
        let quads = own.iter().chain(shared.iter().map(|quad| &quad.instance));
        let is_several = own.len() + shared.len() > 1;
        is_several.then(|| quads.map(|quad| (quad.placement(placement.order), quad.entity)))
    }

    /// Whether any item has an entity id, so that picking could find it.
    pub fn has_entities(&self) -> bool {
        self.entries.iter().any(|entry| entry.entity != NO_ENTITY)
    }

    /// Draws an item, or one of its [`parts`](Self::parts).
    pub(in crate::renderer) fn replay(&self, index: usize, part: Option<u32>, scene: &mut Scene2D) {
        let entry = &self.entries[index];
        let Some(upright) = entry.is_upright else { return self.draw_entry(entry, part, scene) };
        let view_projection = scene.destination.view_projection;
        let turn = Billboard { pivot: entry.placement.center, upright }.matrix(&view_projection);
        // Quads are turned here, so that many share a draw call. Anything else turns the view.
        if let Command::Quads(run) = &entry.command {
            for (material, quads) in self.runs.by_material(run.clone()) {
                for quad in quads {
                    scene.draw_run(material, &[quad.transformed(&turn)], |quad| quad);
                }
            }
        } else {
            scene.flush(None);
            scene.destination.view_projection *= turn;
            self.draw_entry(entry, part, scene);
            scene.flush(None);
            scene.destination.view_projection = view_projection;
        }
    }

    fn draw_entry(
        &self,
        Entry { entity, command, .. }: &Entry,
        part: Option<u32>,
        scene: &mut Scene2D,
    ) {
        let part_of = |run: &Range<usize>| match part {
            Some(part) => run.start + part as usize..run.start + part as usize + 1,
            None => run.clone(),
        };
        match command {
            Command::Quads(run) => {
                for (material, quads) in self.runs.by_material(part_of(run)) {
                    scene.draw_run(material, quads, |quad| quad);
                }
            }
            Command::SharedQuads(all, run) => {
                for quads in
                    all[part_of(run)].chunk_by(|a, b| Arc::ptr_eq(&a.material, &b.material))
                {
                    scene.draw_run(&quads[0].material, quads, |quad| &quad.instance);
                }
            }
            Command::Tiles(layer) => scene.draw_tiles(layer),
            Command::Circle(circle) => scene.draw_circle(*circle),
            Command::Text { letters, style, transform, blend } => {
                let text = Text::from_transform(&self.letters[letters.clone()], transform, style);
                scene.draw_text(Text { entity: *entity, blend: *blend, ..text });
            }
            Command::Assembled(item, Assets { image, effect }, triangles) => {
                let geometry = Geometry {
                    format: triangles.format,
                    vertices: &self.vertices[triangles.vertices.clone()],
                    indices: &self.indices[triangles.indices.clone()],
                    fault: triangles.fault,
                };
                let item = Item { image: image.as_ref(), effect: effect.as_ref(), ..*item };
                scene.draw_geometry(item, geometry);
            }
            Command::Retained(list) => scene.draw_retained(list),
        }
    }

    /// Hashes all that decides its picture, so that what was drawn from it can be known to be
    /// stale.
    pub(in crate::renderer) fn fingerprint(&self, hasher: &mut impl Hasher) {
        (bytemuck::cast_slice::<_, u8>(&self.runs.quads), &self.letters).hash(hasher);
        (&self.vertices, &self.indices).hash(hasher);
        for Entry { placement, is_upright, command, .. } in &self.entries {
            (placement.order, is_upright).hash(hasher);
            match command {
                Command::Quads(run) => {
                    for (material, quads) in self.runs.by_material(run.clone()) {
                        material.fingerprint(hasher);
                        quads.len().hash(hasher);
                    }
                }
                Command::SharedQuads(all, run) => {
                    for SharedQuad { instance, material } in &all[run.clone()] {
                        hasher.write(bytemuck::bytes_of(instance));
                        material.fingerprint(hasher);
                    }
                }
                Command::Tiles(layer) => layer.fingerprint(hasher),
                Command::Circle(circle) => {
                    (bytemuck::bytes_of(&circle.vertices()), circle.quad.blend).hash(hasher)
                }
                Command::Text { letters, style, transform, blend } => {
                    (letters, &style.font, style.color.to_rgba8(), style.size.to_bits())
                        .hash(hasher);
                    (super::text::Spacing::of(style), bytemuck::bytes_of(transform), blend)
                        .hash(hasher);
                }
                Command::Assembled(item, Assets { image, effect }, _) => {
                    let image = image.as_ref().map(|image| (image, image.revision()));
                    let effect = effect.as_ref().map(|effect| (effect, effect.revision()));
                    (image, effect, item.blend).hash(hasher);
                }
                Command::Retained(list) => list.fingerprint(hasher),
            }
        }
    }

    /// Adds a run of quads without copying them. They have one order, and lie in one plane of z.
    pub(crate) fn draw_shared(
        &mut self,
        quads: &Handle<Vec<SharedQuad>>,
        run: Range<usize>,
        order: i32,
    ) {
        let first = &quads[run.start].instance;
        let command = Command::SharedQuads(quads.clone(), run);
        self.push(first.placement(order), first.entity, command);
    }

    pub(crate) fn draw_tiles(&mut self, layer: TileLayer, order: i32) {
        let plane = Quad::from_transform(&layer.style.transform).entity(layer.style.entity);
        self.multiplies |= layer.style.blend == Blend::Multiply;
        self.push_quad(&plane.order(order), Command::Tiles(layer));
    }

    fn push_quad(&mut self, quad: &Quad, command: Command) {
        let normal = quad.across.cross(&quad.up);
        let placement = Placement { center: quad.center, normal, order: quad.order };
        self.push(placement, quad.entity, command);
    }

    #[inline]
    fn push(&mut self, mut placement: Placement, entity: i32, command: Command) {
        if let Some(billboard) = self.billboard {
            (placement.center, placement.normal) = (billboard.pivot, Vec3::zeros());
        }
        let is_upright = self.billboard.map(|billboard| billboard.upright);
        self.entries.push(Entry { placement, entity, is_upright, command });
    }
}

impl Scene2D<'_> {
    /// Draws a list's items by their order, and otherwise as they came.
    pub(in crate::renderer) fn replay(&mut self, list: &DrawList) {
        let mut order = std::mem::take(&mut self.batcher.order);
        order.extend(list.placements().map(|(placement, _)| placement.order).zip(0..));
        order.sort_unstable();
        for (_, index) in order.drain(..) {
            list.replay(index, None, self);
        }
        self.batcher.order = order;
    }

    /// Draws a list's items from the farthest along `forward` to the nearest, and by their order
    /// within a plane.
    pub(in crate::renderer) fn replay_back_to_front(&mut self, list: &DrawList, forward: Vec3) {
        let key = |placement: &Placement| match placement.faces_z() {
            true => (-placement.center.z * forward.z + 0.0, placement.order),
            false => (-placement.center.dot(&forward) + 0.0, placement.order),
        };
        let mut items: Vec<_> =
            list.placements().map(|(placement, _)| key(placement)).zip(0..).collect();
        items.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for (_, index) in items {
            list.replay(index, None, self);
        }
    }
}

impl Sealed for DrawList {}

impl Canvas for DrawList {
    #[inline]
    fn draw_quad(&mut self, quad: Quad) {
        let place = self.runs.quads.len();
        let added = self.runs.push(&quad);
        match self.entries.last_mut() {
            Some(Entry { placement, entity, command: Command::Quads(run), .. })
                if self.billboard.is_none()
                    && placement.order == quad.order
                    && added.is_coplanar_with(placement) =>
            {
                run.end += 1;
                if *entity == NO_ENTITY {
                    *entity = quad.entity;
                }
            }
            _ => {
                let (placement, command) =
                    (added.placement(quad.order), Command::Quads(place..place + 1));
                self.push(placement, quad.entity, command);
            }
        }
    }

    fn draw_circle(&mut self, circle: Circle) {
        self.multiplies |= circle.quad.blend == Some(Blend::Multiply);
        self.push_quad(&circle.quad, Command::Circle(circle));
    }

    fn draw_text(&mut self, Text { text, style, transform, entity, blend, order }: Text) {
        let letters = self.letters.len()..self.letters.len() + text.len();
        self.letters.push_str(text);
        self.multiplies |= blend == Some(Blend::Multiply);
        let plane = Quad::from_transform(&transform).entity(entity).order(order);
        self.push_quad(&plane, Command::Text { letters, style: style.clone(), transform, blend });
    }

    fn draw<A: Assembler>(&mut self, assembled: &mut Assembled<A>) {
        let (item, geometry) = assembled.geometry();
        let triangles = Triangles {
            format: geometry.format,
            vertices: append(&mut self.vertices, geometry.vertices),
            indices: append(&mut self.indices, geometry.indices),
            fault: geometry.fault,
        };
        let Item { effect, image, center, normal, order, blend, entity, cell } = item;
        self.multiplies |= multiplies(effect, blend);
        let assets = Assets { image: image.cloned(), effect: effect.cloned() };
        let item = Item { effect: None, image: None, center, normal, order, blend, entity, cell };
        let command = Command::Assembled(item, assets, triangles);
        self.push(Placement { center, normal, order }, entity, command);
    }

    /// In a 3D scene, the whole list is sorted by its first item.
    fn draw_retained(&mut self, list: &Handle<DrawList>) {
        let nowhere = Placement { center: Vec3::zeros(), normal: Vec3::z(), order: 0 };
        let (placement, entity) = list.placements().next().unwrap_or((&nowhere, NO_ENTITY));
        let command = Command::Retained(list.clone());
        self.multiplies |= list.multiplies();
        self.push(*placement, entity, command);
    }
}

fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Range<usize> {
    all.extend_from_slice(more);
    all.len() - more.len()..all.len()
}
