//! 2D drawing that is written down, to be done later or on another thread.

use std::ops::Range;

use nalgebra_glm::{Mat4, Vec3};

use super::assembler::{Fault, Format, Geometry};
use super::canvas::Sealed;
use super::quad_runs::QuadRuns;
use super::{Assembled, Assembler, Canvas, Circle, Item, Quad, Scene2D, Text};
use crate::asset::{Effect, Handle, Image, TextStyle};
use crate::renderer::NO_ENTITY;
use crate::renderer::back_to_front::Placement;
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
}

debug_as!(DrawList, |it| { items: it.entries.len() });

struct Entry {
    placement: Placement,
    entity: i32,
    command: Command,
}

enum Command {
    /// A run, by its places among the list's quads.
    Quads(Range<usize>),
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

/// What an item had only borrowed.
struct Assets {
    image: Option<Handle<Image>>,
    effect: Option<Handle<Effect>>,
}

/// A [`Geometry`] that lies in the list's own vectors.
struct Triangles {
    format: Format,
    vertices: Range<usize>,
    indices: Range<usize>,
    fault: Option<Fault>,
}

impl DrawList {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties it, keeping its memory.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.runs.clear();
        self.letters.clear();
        self.vertices.clear();
        self.indices.clear();
    }

    /// Whether nothing has been drawn on it.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Of each item, with its entity id.
    pub(in crate::renderer) fn placements(&self) -> impl Iterator<Item = (&Placement, i32)> {
        self.entries.iter().map(|entry| (&entry.placement, entry.entity))
    }

    /// The same of each quad of an item, if that is a run of several.
    pub(in crate::renderer) fn parts(
        &self,
        index: usize,
    ) -> Option<impl Iterator<Item = (Placement, i32)>> {
        let Entry { placement, command: Command::Quads(run), .. } = &self.entries[index] else {
            return None;
        };
        let quads = self.runs.quads[run.clone()].iter();
        (run.len() > 1).then(|| quads.map(|quad| (quad.placement(placement.order), quad.entity)))
    }

    /// Whether picking could find anything in it.
    pub(in crate::renderer) fn has_entities(&self) -> bool {
        self.entries.iter().any(|entry| entry.entity != NO_ENTITY)
    }

    /// Draws an item, or one of its [`parts`](Self::parts).
    pub(in crate::renderer) fn replay(&self, index: usize, part: Option<u32>, scene: &mut Scene2D) {
        let Entry { entity, command, .. } = &self.entries[index];
        match command {
            Command::Quads(run) => {
                let one = part.map(|part| run.start + part as usize);
                scene.draw_run(&self.runs, one.map_or(run.clone(), |one| one..one + 1));
            }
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

    /// Adds the quads of another list, and nothing else of it.
    pub(crate) fn append_quads(&mut self, other: &Self) {
        let first = self.runs.quads.len();
        self.runs.append(&other.runs);
        for Entry { placement, entity, command } in &other.entries {
            if let Command::Quads(run) = command {
                let command = Command::Quads(first + run.start..first + run.end);
                self.entries.push(Entry { placement: *placement, entity: *entity, command });
            }
        }
    }

    /// Puts each quad in turn where the `next` one is. If one that faces z would leave its plane, or
    /// another would come to face z, it gives up and returns false.
    pub(crate) fn move_quads<'a>(&mut self, mut next: impl FnMut() -> Quad<'a>) -> bool {
        for Entry { placement, command, .. } in &mut self.entries {
            let Command::Quads(run) = command else { continue };
            for quad in &mut self.runs.quads[run.clone()] {
                Quad { center: quad.center, across: quad.across, up: quad.up, .. } = next();
                if !quad.is_level_with(placement) && (quad.faces_z() || placement.faces_z()) {
                    return false;
                }
            }
            *placement = self.runs.quads[run.start].placement(placement.order);
        }
        true
    }

    fn push_quad(&mut self, quad: &Quad, command: Command) {
        let normal = quad.across.cross(&quad.up);
        let placement = Placement { center: quad.center, normal, order: quad.order };
        self.entries.push(Entry { placement, entity: quad.entity, command });
    }
}

impl Sealed for DrawList {}

impl Canvas for DrawList {
    #[inline]
    fn draw_quad(&mut self, quad: Quad) {
        let place = self.runs.quads.len();
        let added = self.runs.push(&quad);
        match self.entries.last_mut() {
            Some(Entry { placement, entity, command: Command::Quads(run) })
                if placement.order == quad.order && added.is_level_with(placement) =>
            {
                run.end += 1;
                if *entity == NO_ENTITY {
                    *entity = quad.entity;
                }
            }
            _ => {
                let (placement, command) =
                    (added.placement(quad.order), Command::Quads(place..place + 1));
                self.entries.push(Entry { placement, entity: quad.entity, command });
            }
        }
    }

    fn draw_circle(&mut self, circle: Circle) {
        self.push_quad(&circle.quad, Command::Circle(circle));
    }

    fn draw_text(&mut self, Text { text, style, transform, entity, blend, order }: Text) {
        let letters = self.letters.len()..self.letters.len() + text.len();
        self.letters.push_str(text);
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
        let assets = Assets { image: image.cloned(), effect: effect.cloned() };
        let item = Item { effect: None, image: None, center, normal, order, blend, entity, cell };
        let command = Command::Assembled(item, assets, triangles);
        self.entries.push(Entry {
            placement: Placement { center, normal, order },
            entity,
            command,
        });
    }

    /// In a 3D scene, the whole list is sorted by its first item.
    fn draw_retained(&mut self, list: &Handle<DrawList>) {
        let nowhere = Placement { center: Vec3::zeros(), normal: Vec3::z(), order: 0 };
        let (placement, entity) = list.placements().next().unwrap_or((&nowhere, NO_ENTITY));
        let command = Command::Retained(list.clone());
        self.entries.push(Entry { placement: *placement, entity, command });
    }
}

fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Range<usize> {
    all.extend_from_slice(more);
    all.len() - more.len()..all.len()
}
