//! Running a compute shader.

use super::Shader;
use crate::opengl::{GlError, Result};

impl Shader {
    /// Runs a compute shader on so many work groups along x, y and z. Whatever comes next sees what
    /// it wrote.
    #[doc(alias = "compute")]
    pub fn dispatch(&self, groups @ [x, y, z]: [u32; 3]) -> Result<()> {
        if !self.stages.is_compute {
            let (shader, cause) = (self.name.clone(), "it has no `#type compute` line");
            return Err(GlError::WrongStages { shader, how: "dispatched", cause });
        }
        let context = self.context();
        for count in groups {
            let limit = context.limits().work_groups;
            GlError::check_limit("the number of work groups", count as usize, limit)?;
        }
        self.bind(None)?;
        self.with_chosen_levels(|| context.gl().dispatch_compute(x, y, z));
        self.publish_writes();
        context.gl().platform.check_not_lost()
    }
}
