//! Conditional rendering: the GPU skips a draw if an occlusion query counted no samples.

use crate::opengl::object::Name;
use crate::opengl::{Feature, GlError, Query, QueryKind, RenderCommand, Result};

impl<'a> RenderCommand<'a> {
    /// Makes draws happen only if some sample passed in the last measurement of an occlusion query.
    /// Clears happen either way.
    ///
    /// The GPU decides, so the CPU does not wait for the answer. The usual use is to measure a cheap
    /// bounding box, and then to draw the costly model inside it on this condition.
    #[must_use]
    #[doc(alias("glBeginConditionalRender", "conditional rendering"))]
    pub fn only_if(self, query: &'a Query) -> Self {
        Self { condition: Some(query), ..self }
    }

    pub(super) fn check_condition(&self) -> Result<()> {
        let Some(query) = self.condition else { return Ok(()) };
        let context = self.target.context();
        context.require(Feature::ConditionalRendering)?;
        context.check_owns("query", &query.object.context)?;
        let cause = if !matches!(query.kind, QueryKind::AnySamplesPassed | QueryKind::SamplesPassed)
        {
            "its kind must be `AnySamplesPassed` or `SamplesPassed`"
        } else if !query.has_ended.get() {
            "it has not finished a measurement"
        } else {
            return Ok(());
        };
        Err(GlError::UnsuitableState { what: "the query in `only_if`", cause })
    }

    /// Calls `draw`, under the command's condition if it has one.
    pub(super) fn with_condition(&self, draw: impl FnOnce()) {
        let Some(query) = self.condition else { return draw() };
        let gl = self.target.context().gl();
        // SAFETY: `check_condition` found that the context has this call. It takes no pointer.
        unsafe { gl.begin_conditional_render(query.object.name.number(), glow::QUERY_WAIT) };
        draw();
        // SAFETY: this call comes with the one above, and takes nothing.
        unsafe { gl.end_conditional_render() };
    }
}
