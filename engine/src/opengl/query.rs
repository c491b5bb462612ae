//! Asking the GPU to count something while it draws.

use std::cell::Cell;

use super::object::Object;
use super::{Context, Feature, GlError, Result};

/// The quantity that a [`Query`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum QueryKind {
    /// 1 if any sample passed the depth and stencil tests, and otherwise 0.
    #[doc(alias = "occlusion")]
    AnySamplesPassed,
    /// The number of samples that passed the depth and stencil tests.
    SamplesPassed,
    /// The number of points, lines or triangles that came out of the last stage before rasterizing.
    PrimitivesGenerated,
    /// The number of points, lines or triangles that a [capture](crate::RenderCommand::capture)
    /// wrote.
    PrimitivesCaptured,
    /// The time that the GPU took, in nanoseconds.
    TimeElapsed,
}

impl QueryKind {
    /// The query's GL target, the feature that it needs, and its bit in `running_queries`. Kinds
    /// that share a bit cannot run at the same time.
    fn row(self) -> (u32, Option<Feature>, u8) {
        match self {
            Self::AnySamplesPassed => (glow::ANY_SAMPLES_PASSED, None, 1),
            Self::SamplesPassed => (glow::SAMPLES_PASSED, Some(Feature::SampleCounts), 1),
            Self::PrimitivesGenerated => (glow::PRIMITIVES_GENERATED, Some(Feature::Geometry), 2),
            Self::PrimitivesCaptured => (glow::TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, None, 4),
            Self::TimeElapsed => (glow::TIME_ELAPSED, Some(Feature::TimerQueries), 8),
        }
    }
}

/// A counter on the GPU. Its result comes later, when the GPU has caught up.
pub struct Query {
    pub(super) object: Object<glow::Query>,
    pub(super) kind: QueryKind,
    pub(super) has_ended: Cell<bool>,
}

debug_as!(Query, |query| { kind: query.kind });

impl Query {
    /// Creates a query that has measured nothing yet.
    pub fn new(context: &Context, kind: QueryKind) -> Result<Self> {
        if let (_, Some(feature), _) = kind.row() {
            context.require(feature)?;
        }
        let object = Object::new(context, context.gl().create_query())?;
        Ok(Self { object, kind, has_ended: Cell::new(false) })
    }

    /// Counts over the draws that `work` makes. This replaces any earlier result.
    pub fn measure<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        if !self.can_start() {
            return Err(GlError::NestedQuery { kind: self.kind });
        }
        Ok(self.run(work))
    }

    /// Returns the result if the GPU has it ready. This never waits.
    pub fn poll(&self) -> Option<u64> {
        let (gl, name) = (self.object.context.gl(), self.object.name);
        let is_ready = self.has_ended.get()
            && gl.get_query_parameter_u32(name, glow::QUERY_RESULT_AVAILABLE) != 0;
        if is_ready { self.result() } else { None }
    }

    /// Waits for the result, which is `None` if nothing has been measured. A browser cannot wait,
    /// so there this is [`poll`](Self::poll).
    pub fn wait(&self) -> Option<u64> {
        if super::IS_WEBGL { self.poll() } else { self.result() }
    }

    fn result(&self) -> Option<u64> {
        let (gl, name) = (self.object.context.gl(), self.object.name);
        self.has_ended.get().then(|| match gl.version.es {
            true => gl.get_query_parameter_u32(name, glow::QUERY_RESULT).into(),
            false => gl.get_query_parameter_u64(name, glow::QUERY_RESULT),
        })
    }

    pub(super) fn can_start(&self) -> bool {
        let (.., bit) = self.kind.row();
        self.object.context.state().running_queries.get() & bit == 0
    }

    pub(super) fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        let (context, (target, _, bit)) = (&self.object.context, self.kind.row());
        let running = &context.state().running_queries;
        self.has_ended.set(false);
        running.update(|bits| bits | bit);
        context.gl().begin_query(target, self.object.name);
        let result = work();
        context.gl().end_query(target);
        running.update(|bits| bits & !bit);
        self.has_ended.set(true);
        result
    }
}
