//! Where entities are drawn, for many of them in a row.

use std::cell::RefCell;

use hecs::{Or, PreparedQuery, PreparedView, Satisfies};
use nalgebra_glm::Mat4;
use rustc_hash::FxHashMap;

use super::motion::Previous;
use super::*;
use crate::renderer::Quad;

/// An entity, with its pick id.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub entity: hecs::Entity,
    pub id: i32,
    has_parent: bool,
}

impl Place {
    pub fn of(entity: hecs::Entity, record: &Record) -> Self {
        Self { entity, id: record.order as i32, has_parent: record.parent.is_some() }
    }
}

/// Each ancestor is worked out once, however many are under it. This keeps its memory between uses.
#[derive(Default)]
pub(super) struct Ancestors {
    known: FxHashMap<EntityId, Mat4>,
    path: Vec<EntityId>,
}

type Motion<'a> = (&'a Transform, Option<&'a Previous>);
type Parts<'a> = (
    &'a Record,
    Option<&'a JointAttachmentComponent>,
    Option<&'a MeshComponent>,
    Option<&'a SpriteComponent>,
    Satisfies<Or<IsFlat<'a>, IsLight<'a>>>,
);
type IsFlat<'a> = Or<
    Or<&'a CircleComponent, &'a TextComponent>,
    Or<&'a TileMapComponent, &'a ParticleEmitterComponent>,
>;
type IsLight<'a> =
    Or<&'a DirectionalLightComponent, Or<&'a PointLightComponent, &'a SpotLightComponent>>;

thread_local! {
    /// A plain query allocates each time. These cannot cross threads, so a scene cannot hold them.
    static QUERIES: RefCell<(PreparedQuery<Motion<'static>>, PreparedQuery<Parts<'static>>)> = RefCell::default();
}

pub(super) struct Placer<'a> {
    scene: &'a Scene,
    motion: PreparedView<'a, Motion<'static>>,
    /// The last says whether the entity draws anything else, or is a light.
    pub parts: &'a PreparedView<'a, Parts<'static>>,
    ancestors: &'a mut Ancestors,
}

impl Placer<'_> {
    pub fn with<T>(
        scene: &Scene,
        ancestors: &mut Ancestors,
        work: impl FnOnce(&mut Placer) -> T,
    ) -> T {
        ancestors.known.clear();
        QUERIES.with_borrow_mut(|(motion, parts)| {
            let (mut motion, mut parts) = (motion.query(&scene.world), parts.query(&scene.world));
            work(&mut Placer { scene, motion: motion.view(), parts: &parts.view(), ancestors })
        })
    }

    /// From its own space to the world's.
    pub fn matrix(&mut self, place: &Place) -> Mat4 {
        let own = self.transform(place).matrix();
        if place.has_parent { self.space_above(place) * own } else { own }
    }

    /// Its unit square. Most sprites turn only about z, which needs no matrix.
    #[inline(always)]
    pub fn quad(&mut self, place: &Place) -> Quad<'static> {
        let Transform { translation, rotation, scale } = self.transform(place);
        if place.has_parent || rotation.x != 0.0 || rotation.y != 0.0 {
            return Quad::from_transform(&self.matrix(place));
        }
        Quad::new(translation, [scale.x, scale.y]).rotation(rotation.z)
    }

    #[inline(always)]
    fn transform(&self, place: &Place) -> Transform {
        match self.motion.get(place.entity) {
            Some((now, previous)) => self.scene.shown_transform(now, previous),
            None => Transform::default(),
        }
    }

    fn space_above(&mut self, place: &Place) -> Mat4 {
        let Some((&Record { parent: Some(parent), .. }, attachment, ..)) =
            self.parts.get(place.entity)
        else {
            return Mat4::identity();
        };
        let Ancestors { known, path } = &mut *self.ancestors;
        if !known.contains_key(&parent) {
            path.extend(self.scene.lineage(parent).take_while(|it| !known.contains_key(it)));
        }
        let above = path.last().map_or(Some(parent), |top| self.scene.parent(*top));
        let mut matrix =
            above.and_then(|it| known.get(&it).copied()).unwrap_or_else(Mat4::identity);
        for ancestor in path.drain(..).rev() {
            matrix *= self.scene.local_matrix(ancestor);
            known.insert(ancestor, matrix);
        }
        attachment.and_then(|it| it.matrix).map_or(matrix, |joint| matrix * joint)
    }
}
