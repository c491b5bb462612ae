//! The quads of a draw list, side by side.
//!
//! Quads that come one after another in one plane of z, with one order, are a run. Nothing can come
//! between them when the list is sorted, so a run is sorted as one item.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use nalgebra_glm::Vec3;

use super::batch_key::{ItemKind, multiplies};
use super::instancing::QuadInstance;
use super::sheet_cell::SheetCell;
use super::{Quad, Scene2D};
use crate::asset::{Effect, Handle, Image};
use crate::renderer::resources::Define;
use crate::renderer::visibility::Placement;
use crate::spec::Blend;

/// This many of the latest materials are searched for one that a quad can share.
const RECENT_MATERIALS: usize = 16;

#[derive(Default)]
pub(super) struct QuadRuns {
    /// The quads get their `tex_index` only when they are drawn.
    pub quads: Vec<QuadInstance>,
    materials: Vec<QuadMaterial>,
    /// For each span of quads with one material: where it ends, and the index of that material.
    spans: Vec<(usize, usize)>,
}

/// How a quad is drawn: all that is not in its instance.
#[derive(Clone)]
pub(super) struct QuadMaterial {
    pub image: Option<Handle<Image>>,
    pub effect: Option<Handle<Effect>>,
    pub blend: Option<Blend>,
    pub cell: Option<SheetCell>,
    /// A tint that lets anything through leaves no solid part.
    pub may_be_solid: bool,
}

impl QuadMaterial {
    fn of(quad: &Quad) -> Self {
        let (image, effect) = (quad.image.cloned(), quad.effect.cloned());
        Self { image, effect, blend: quad.blend, cell: quad.cell, may_be_solid: may_be_solid(quad) }
    }

    #[inline]
    fn matches(&self, quad: &Quad) -> bool {
        self.image.as_ref() == quad.image
            && self.effect.as_ref() == quad.effect
            && (self.blend, self.cell, self.may_be_solid)
                == (quad.blend, quad.cell, may_be_solid(quad))
    }

    pub fn fingerprint(&self, hasher: &mut impl Hasher) {
        let image = self.image.as_ref().map(|image| (image, image.revision()));
        let effect = self.effect.as_ref().map(|effect| (effect, effect.revision()));
        (image, effect, self.blend).hash(hasher);
    }
}

#[inline]
fn may_be_solid(quad: &Quad) -> bool {
    quad.effect.map_or(quad.color[3] == u8::MAX, |effect| !effect.is_soft_particle())
}

/// A quad that a scene keeps from frame to frame. It can be replaced alone, so it names its own material.
#[derive(Clone)]
pub(crate) struct SharedQuad {
    pub(super) instance: QuadInstance,
    pub(super) material: Arc<QuadMaterial>,
}

impl SharedQuad {
    /// Stores a quad, which shares its material with `neighbor` if it can.
    pub fn new(quad: &Quad, neighbor: Option<&Self>) -> Self {
        let material =
            neighbor.map(|neighbor| &neighbor.material).filter(|material| material.matches(quad));
        let material = material.cloned().unwrap_or_else(|| Arc::new(QuadMaterial::of(quad)));
        Self { instance: QuadInstance::new(quad, 0), material }
    }

    pub fn set(&mut self, quad: &Quad) {
        self.instance = QuadInstance::new(quad, 0);
        if !self.material.matches(quad) {
            *Arc::make_mut(&mut self.material) = QuadMaterial::of(quad);
        }
    }

    /// Gives the quad the corners of another quad.
    #[inline]
    pub fn move_to(&mut self, quad: &Quad) {
        let instance = &mut self.instance;
        (instance.center, instance.across, instance.up) = (quad.center, quad.across, quad.up);
    }
}

impl QuadRuns {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.materials.clear();
        self.spans.clear();
    }

    #[inline]
    pub fn push(&mut self, quad: &Quad) -> &QuadInstance {
        let back = self
            .materials
            .iter()
            .rev()
            .take(RECENT_MATERIALS)
            .position(|material| material.matches(quad));
        if back.is_none() {
            self.materials.push(QuadMaterial::of(quad));
        }
        let material = self.materials.len() - 1 - back.unwrap_or(0);
        match self.spans.last_mut() {
            Some((end, last)) if *last == material => *end += 1,
            _ => self.spans.push((self.quads.len() + 1, material)),
        }
        self.quads.push_mut(QuadInstance::new(quad, 0))
    }

    pub fn has_soft_quads(&self) -> bool {
        self.materials
            .iter()
            .flat_map(|material| &material.effect)
            .any(|effect| effect.is_soft_particle())
    }

    pub fn multiplies(&self) -> bool {
        self.materials.iter().any(|material| multiplies(material.effect.as_ref(), material.blend))
    }

    pub fn by_material(
        &self,
        mut places: Range<usize>,
    ) -> impl Iterator<Item = (&QuadMaterial, &[QuadInstance])> {
        let first = self.spans.partition_point(|(end, _)| *end <= places.start);
        self.spans[first..].iter().map_while(move |&(end, material)| {
            let end = end.min(places.end);
            let own = std::mem::replace(&mut places.start, end)..end;
            (!own.is_empty()).then(|| (&self.materials[material], &self.quads[own]))
        })
    }
}

impl Scene2D<'_> {
    /// Draws quads that have one material. `instance` finds each in its item.
    #[inline]
    pub(super) fn draw_run<T>(
        &mut self,
        material: &QuadMaterial,
        mut items: &[T],
        instance: impl Fn(&T) -> &QuadInstance,
    ) {
        if self.destination.variant.has(Define::SolidOnly) && !material.may_be_solid {
            return;
        }
        while !items.is_empty() {
            let kind = ItemKind::Quad(material.effect.as_ref());
            let tex_index = self.make_room(kind, material.blend, material.image.as_ref(), 4);
            let batch = &mut self.batcher.batch;
            let fitting = items.split_off(..items.len().min(batch.room() / 4)).unwrap_or_default();
            batch.push_instances(
                fitting.iter().map(|item| QuadInstance { tex_index, ..*instance(item) }),
            );
            if let Some(cell) = material.cell {
                batch.mark_cell(4 * fitting.len(), cell);
            }
        }
    }
}

impl QuadInstance {
    #[inline]
    pub fn placement(&self, order: i32) -> Placement {
        let normal = if self.faces_z() { Vec3::z() } else { self.across.cross(&self.up) };
        Placement { center: self.center, normal, order }
    }

    /// Whether the quad can be in the run that starts with `first`.
    #[inline]
    pub fn is_coplanar_with(&self, first: &Placement) -> bool {
        self.faces_z() && first.faces_z() && self.center.z == first.center.z
    }
}
