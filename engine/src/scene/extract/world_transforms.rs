//! Works out the world transforms at which many entities are drawn, sharing the work on their
//! ancestors.

use std::cell::RefCell;

use hecs::{PreparedQuery, PreparedView};
use nalgebra_glm::Mat4;
use rustc_hash::FxHashMap;

use crate::renderer::Quad;
use crate::scene::entities::{Entities, Moment, Previous, Record};
use crate::scene::{EntityId, Transform};

/// Identifies an entity that is drawn, with just enough to find its transform quickly.
#[derive(Clone, Copy)]
pub(super) struct DrawableId {
    pub handle: hecs::Entity,
    pub pick_id: i32,
    has_parent: bool,
}

impl DrawableId {
    pub fn of(Record { keys, parent, .. }: &Record) -> Self {
        Self { handle: keys.handle, pick_id: keys.order as i32, has_parent: parent.is_some() }
    }
}

/// An entity's components, with the world transform at which it is drawn.
#[derive(Clone, Copy)]
pub(super) struct ResolvedEntity<'a> {
    pub entities: &'a Entities,
    pub components: hecs::EntityRef<'a>,
    pub pick_id: i32,
    pub transform: Mat4,
    pub moment: Moment,
}

/// A cache of ancestors' world transforms, so that each is worked out once however many descendants
/// it has.
#[derive(Default)]
pub(super) struct AncestorCache {
    known: FxHashMap<EntityId, Mat4>,
    path: Vec<EntityId>,
}

type Motion<'a> = (&'a Transform, Option<&'a Previous>);

thread_local! {
    /// A prepared query, since a plain one allocates each time. It cannot cross threads, so a scene
    /// cannot hold it.
    static MOTION: RefCell<PreparedQuery<Motion<'static>>> = RefCell::default();
}

/// Works out world transforms for one moment of a scene.
pub(super) struct TransformResolver<'a> {
    pub entities: &'a Entities,
    pub moment: Moment,
    motion: PreparedView<'a, Motion<'static>>,
    ancestors: &'a mut AncestorCache,
}

impl<'a> TransformResolver<'a> {
    /// Calls `work` with a resolver for the scene at `moment`.
    pub fn with(
        entities: &Entities,
        moment: Moment,
        ancestors: &mut AncestorCache,
        work: impl FnOnce(&mut TransformResolver),
    ) {
        ancestors.known.clear();
        MOTION.with_borrow_mut(|motion| {
            let mut motion = motion.query(&entities.world);
            work(&mut TransformResolver { entities, moment, motion: motion.view(), ancestors });
        });
    }

    pub fn resolve(&mut self, drawable: &DrawableId) -> Option<ResolvedEntity<'a>> {
        let (entities, moment, transform) = (self.entities, self.moment, self.matrix(drawable));
        let components = entities.world.entity(drawable.handle).ok()?;
        Some(ResolvedEntity { entities, components, pick_id: drawable.pick_id, transform, moment })
    }

    /// The transform from an entity's own space to the world's.
    pub fn matrix(&mut self, drawable: &DrawableId) -> Mat4 {
        let local = self.transform(drawable).matrix();
        match drawable.has_parent.then(|| self.parent_transform(drawable)) {
            Some(Some(above)) => above * local,
            _ => local,
        }
    }

    /// An entity's unit square, in the world. Most sprites rotate only about z, which needs no
    /// matrix.
    #[inline(always)]
    pub fn quad(&mut self, drawable: &DrawableId) -> Quad<'static> {
        let Transform { translation, rotation, scale } = self.transform(drawable);
        if drawable.has_parent || rotation.x != 0.0 || rotation.y != 0.0 {
            return Quad::from_transform(&self.matrix(drawable));
        }
        Quad::new(translation, [scale.x, scale.y]).rotation(rotation.z)
    }

    #[inline(always)]
    fn transform(&self, drawable: &DrawableId) -> Transform {
        let motion = self.motion.get(drawable.handle);
        motion
            .map_or_else(Transform::default, |(now, previous)| self.moment.transform(now, previous))
    }

    /// The world transform of an entity's parent, or of the joint that the entity is attached to.
    fn parent_transform(&mut self, drawable: &DrawableId) -> Option<Mat4> {
        let (entities, AncestorCache { known, path }) = (self.entities, &mut *self.ancestors);
        let Record { keys, parent, .. } = *entities.world.get::<&Record>(drawable.handle).ok()?;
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
        Some(entities.joint_matrix(keys.id).map_or(matrix, |joint| matrix * joint))
    }
}
