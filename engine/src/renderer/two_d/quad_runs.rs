//! The quads of a draw list, side by side.
//!
//! Those that come one after another in one plane of z, with one order, are a run. Nothing can come
//! between them when the list is sorted, so a run is sorted as one item.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use nalgebra_glm::Vec3;

use super::Quad;
use super::batch::SheetCell;
use super::quad_instance::QuadInstance;
use crate::asset::{Effect, Handle, Image};
use crate::renderer::back_to_front::Placement;
use crate::spec::Blend;

/// So many of the latest looks are searched for one that a quad can share.
const RECENT_LOOKS: usize = 16;

#[derive(Default)]
pub(super) struct QuadRuns {
    /// They get their `tex_index` only when they are drawn.
    pub quads: Vec<QuadInstance>,
    looks: Vec<QuadLook>,
    /// For each stretch of quads with one look: where it ends, and the place of that look.
    stretches: Vec<(usize, usize)>,
}

/// All of a quad that is not in its instance.
#[derive(Clone)]
pub(super) struct QuadLook {
    pub image: Option<Handle<Image>>,
    pub effect: Option<Handle<Effect>>,
    pub blend: Option<Blend>,
    pub cell: Option<SheetCell>,
    /// A tint that lets anything through leaves no solid part.
    pub may_be_solid: bool,
}

impl QuadLook {
    fn of(quad: &Quad) -> Self {
        let (image, effect) = (quad.image.cloned(), quad.effect.cloned());
        Self { image, effect, blend: quad.blend, cell: quad.cell, may_be_solid: may_be_solid(quad) }
    }

    #[inline]
    fn is_that_of(&self, quad: &Quad) -> bool {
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
    quad.color[3] == u8::MAX || quad.effect.is_some()
}

/// A quad that a scene keeps from frame to frame. It can be replaced alone, so it names its own look.
#[derive(Clone)]
pub(crate) struct SharedQuad {
    pub(super) instance: QuadInstance,
    pub(super) look: Arc<QuadLook>,
}

impl SharedQuad {
    /// It shares its look with `neighbor` if it can.
    pub fn new(quad: &Quad, neighbor: Option<&Self>) -> Self {
        let look = neighbor.map(|neighbor| &neighbor.look).filter(|look| look.is_that_of(quad));
        let look = look.cloned().unwrap_or_else(|| Arc::new(QuadLook::of(quad)));
        Self { instance: QuadInstance::new(quad, 0), look }
    }

    pub fn set(&mut self, quad: &Quad) {
        self.instance = QuadInstance::new(quad, 0);
        if !self.look.is_that_of(quad) {
            *Arc::make_mut(&mut self.look) = QuadLook::of(quad);
        }
    }

    /// Gives it the corners of another quad.
    #[inline]
    pub fn move_to(&mut self, quad: &Quad) {
        let own = &mut self.instance;
        (own.center, own.across, own.up) = (quad.center, quad.across, quad.up);
    }
}

impl QuadRuns {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.looks.clear();
        self.stretches.clear();
    }

    #[inline]
    pub fn push(&mut self, quad: &Quad) -> &QuadInstance {
        let back =
            self.looks.iter().rev().take(RECENT_LOOKS).position(|look| look.is_that_of(quad));
        if back.is_none() {
            self.looks.push(QuadLook::of(quad));
        }
        let look = self.looks.len() - 1 - back.unwrap_or(0);
        match self.stretches.last_mut() {
            Some((end, last)) if *last == look => *end += 1,
            _ => self.stretches.push((self.quads.len() + 1, look)),
        }
        self.quads.push_mut(QuadInstance::new(quad, 0))
    }

    pub fn by_look(
        &self,
        mut places: Range<usize>,
    ) -> impl Iterator<Item = (&QuadLook, &[QuadInstance])> {
        let first = self.stretches.partition_point(|(end, _)| *end <= places.start);
        self.stretches[first..].iter().map_while(move |&(end, look)| {
            let end = end.min(places.end);
            let own = std::mem::replace(&mut places.start, end)..end;
            (!own.is_empty()).then(|| (&self.looks[look], &self.quads[own]))
        })
    }
}

impl QuadInstance {
    #[inline]
    pub fn placement(&self, order: i32) -> Placement {
        let normal = if self.faces_z() { Vec3::z() } else { self.across.cross(&self.up) };
        Placement { center: self.center, normal, order }
    }

    /// Whether it can be in the run that starts with `first`.
    #[inline]
    pub fn is_level_with(&self, first: &Placement) -> bool {
        self.faces_z() && first.faces_z() && self.center.z == first.center.z
    }
}
