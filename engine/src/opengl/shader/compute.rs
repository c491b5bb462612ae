//! Running a compute shader.

use super::Shader;
use crate::opengl::{GlError, Result};

impl Shader {
    /// Runs a compute shader on this many work groups along x, y and z. Later draws, dispatches and
    /// reads see what it wrote.
    #[doc(alias = "compute")]
    pub fn dispatch(&self, groups @ [x, y, z]: [u32; 3]) -> Result<()> {
        self.check_is_compute()?;
        self.check_work_groups(groups)?;
        self.bind_and_dispatch(|| self.context().gl().dispatch_compute(x, y, z))
    }

    pub(super) fn check_is_compute(&self) -> Result<()> {
        if self.stages.is_compute {
            return Ok(());
        }
        let (shader, cause) = (self.name.clone(), "it has no `#type compute` line");
        Err(GlError::WrongStages { shader, how: "dispatched", cause })
    }

    pub(super) fn check_work_groups(&self, groups: [u32; 3]) -> Result<()> {
        let limit = self.context().limits().work_groups;
        for count in groups {
            GlError::check_limit("the number of work groups", count as usize, limit)?;
        }
        Ok(())
    }

    pub(super) fn bind_and_dispatch(&self, dispatch: impl FnOnce()) -> Result<()> {
        self.bind(None)?;
        self.with_chosen_levels(dispatch);
        self.finish_writes();
        self.context().gl().platform.check_not_lost()
    }
}
