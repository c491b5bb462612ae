//! 2D drawing that is written down, to be done later or on another thread.

use std::ops::Range;

use nalgebra_glm::{Mat4, Vec3};

use super::assembler::{Fault, Format, Geometry};
use super::canvas::Sealed;
use super::{Assembled, Assembler, Canvas, Circle, Item, Quad, Scene2D, Text};
use crate::asset::{Effect, Handle, Image, TextStyle};

/// A recording of [`Canvas`] calls, as plain data.
///
/// A [`Frame`](crate::Frame) keeps its sprites in one. Behind a [`Handle`], one is a retained
/// batch, for what does not move: see [`Canvas::draw_retained`].
#[derive(Default)]
pub struct DrawList {
    /// Each with the point that it is sorted by.
    commands: Vec<(Vec3, Command)>,
    letters: String,
    vertices: Vec<u8>,
    indices: Vec<u32>,
}

enum Command {
    Quad(Quad<'static>, Option<Handle<Image>>),
    Circle(Circle),
    Text { letters: Range<usize>, style: TextStyle, transform: Mat4, entity: i32 },
    Assembled(Recorded),
    Retained(Handle<DrawList>),
}

struct Recorded {
    effect: Option<Handle<Effect>>,
    image: Option<Handle<Image>>,
    entity: i32,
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
        self.commands.clear();
        self.letters.clear();
        self.vertices.clear();
        self.indices.clear();
    }

    pub(in crate::renderer) fn centers(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.commands.iter().map(|(center, _)| *center)
    }

    /// Makes one of the calls again.
    pub(in crate::renderer) fn replay(&self, index: usize, scene: &mut Scene2D) {
        let (center, command) = &self.commands[index];
        match command {
            Command::Quad(quad, image) => scene.draw_quad(quad.with_image(image.as_ref())),
            Command::Circle(circle) => scene.draw_circle(*circle),
            Command::Text { letters, style, transform, entity } => {
                scene.draw_text(
                    Text::from_transform(&self.letters[letters.clone()], transform, style)
                        .entity(*entity),
                );
            }
            Command::Assembled(Recorded {
                effect,
                image,
                entity,
                format,
                vertices,
                indices,
                fault,
            }) => {
                let item = Item {
                    effect: effect.as_ref(),
                    image: image.as_ref(),
                    center: *center,
                    entity: *entity,
                };
                let (vertices, indices) =
                    (&self.vertices[vertices.clone()], &self.indices[indices.clone()]);
                scene.draw_geometry(
                    item,
                    Geometry { format: *format, vertices, indices, fault: *fault },
                );
            }
            Command::Retained(list) => scene.draw_retained(list),
        }
    }
}

impl Sealed for DrawList {}

impl Canvas for DrawList {
    fn draw_quad(&mut self, quad: Quad) {
        self.commands
            .push((quad.center, Command::Quad(quad.with_image(None), quad.image.cloned())));
    }

    fn draw_circle(&mut self, circle: Circle) {
        self.commands.push((circle.quad.center, Command::Circle(circle)));
    }

    fn draw_text(&mut self, Text { text, style, transform, entity }: Text) {
        let letters = self.letters.len()..self.letters.len() + text.len();
        self.letters.push_str(text);
        self.commands.push((
            transform.column(3).xyz(),
            Command::Text { letters, style: style.clone(), transform, entity },
        ));
    }

    fn draw<A: Assembler>(&mut self, assembled: &mut Assembled<A>) {
        let (item, Geometry { format, vertices, indices, fault }) = assembled.geometry();
        let recorded = Recorded {
            effect: item.effect.cloned(),
            image: item.image.cloned(),
            entity: item.entity,
            format,
            vertices: append(&mut self.vertices, vertices),
            indices: append(&mut self.indices, indices),
            fault,
        };
        self.commands.push((item.center, Command::Assembled(recorded)));
    }

    /// In a 3D scene, the whole list is sorted by its first item.
    fn draw_retained(&mut self, list: &Handle<DrawList>) {
        self.commands
            .push((list.centers().next().unwrap_or_default(), Command::Retained(list.clone())));
    }
}

fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Range<usize> {
    all.extend_from_slice(more);
    all.len() - more.len()..all.len()
}
