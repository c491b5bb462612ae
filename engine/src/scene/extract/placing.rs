//! Where entities are drawn, for many of them in a row.

use std::cell::RefCell;

use hecs::{PreparedQuery, PreparedView};
use nalgebra_glm::Mat4;
use rustc_hash::FxHashMap;

use crate::renderer::Quad;
use crate::scene::entities::{Entities, Moment, Previous, Record};
use crate::scene::{EntityId, Transform};

/// What it takes to find an entity's transform.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub handle: hecs::Entity,
    pub pick_id: i32,
    has_parent: bool,
}

impl Place {
    pub fn of(Record { listed, parent, .. }: &Record) -> Self {
        Self { handle: listed.handle, pick_id: listed.order as i32, has_parent: parent.is_some() }
    }
}

/// An entity as it is shown.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub entities: &'a Entities,
    pub components: hecs::EntityRef<'a>,
    pub pick_id: i32,
    pub transform: Mat4,
    pub moment: Moment,
}

/// Each ancestor is worked out once, however many are under it. This keeps its memory between uses.
#[derive(Default)]
pub(super) struct Ancestors {
    known: FxHashMap<EntityId, Mat4>,
    path: Vec<EntityId>,
}

type Motion<'a> = (&'a Transform, Option<&'a Previous>);

thread_local! {
    /// A plain query allocates each time. This cannot cross threads, so a scene cannot hold it.
    static MOTION: RefCell<PreparedQuery<Motion<'static>>> = RefCell::default();
}

pub(super) struct Placer<'a> {
    pub entities: &'a Entities,
    pub moment: Moment,
    motion: PreparedView<'a, Motion<'static>>,
    ancestors: &'a mut Ancestors,
}

impl<'a> Placer<'a> {
    pub fn with(
        entities: &Entities,
        moment: Moment,
        ancestors: &mut Ancestors,
        work: impl FnOnce(&mut Placer),
    ) {
        ancestors.known.clear();
        MOTION.with_borrow_mut(|motion| {
            let mut motion = motion.query(&entities.world);
            work(&mut Placer { entities, moment, motion: motion.view(), ancestors });
        });
    }

    pub fn placed(&mut self, place: &Place) -> Option<Placed<'a>> {
        let (entities, moment, transform) = (self.entities, self.moment, self.matrix(place));
        let components = entities.world.entity(place.handle).ok()?;
        Some(Placed { entities, components, pick_id: place.pick_id, transform, moment })
    }

    /// From its own space to the world's.
    pub fn matrix(&mut self, place: &Place) -> Mat4 {
        let own = self.transform(place).matrix();
        match place.has_parent.then(|| self.space_above(place)) {
            Some(Some(above)) => above * own,
            _ => own,
        }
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
        let motion = self.motion.get(place.handle);
        motion
            .map_or_else(Transform::default, |(now, previous)| self.moment.transform(now, previous))
    }

    fn space_above(&mut self, place: &Place) -> Option<Mat4> {
        let (entities, Ancestors { known, path }) = (self.entities, &mut *self.ancestors);
        let Record { listed, parent, .. } = *entities.world.get::<&Record>(place.handle).ok()?;
        if !known.contains_key(&parent?) {
            path.extend(entities.lineage(parent?).take_while(|above| !known.contains_key(above)));
        }
        let above = path.last().map_or(parent, |top| entities.parent(*top));
        let mut matrix =
            above.and_then(|above| known.get(&above).copied()).unwrap_or_else(Mat4::identity);
        for ancestor in path.drain(..).rev() {
            matrix *= entities.local_matrix(ancestor, self.moment);
            known.insert(ancestor, matrix);
        }
        Some(entities.joint_matrix(listed.id).map_or(matrix, |joint| matrix * joint))
    }
}
