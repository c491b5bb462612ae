//! Motion vectors: how far each point has moved on the screen since the last frame.
//!
//! A frame says only where things are now. `visibility/tracker.rs` remembers where they were, and
//! this hands that to the vertex shaders.

use nalgebra_glm::Mat4;

use super::Result;
use super::resources::TexelTable;
use super::visibility::{Draw, Visibility};
use crate::opengl::{Context, Shader};

#[derive(Default)]
pub(super) struct Motion {
    /// The camera's matrix without jitter, in this frame and in the last.
    current: Option<Mat4>,
    pub previous: Mat4,
    texels: Vec<[f32; 4]>,
    table: TexelTable,
    is_uploaded: bool,
}

impl Motion {
    pub fn begin_frame(&mut self, view_projection: Mat4) {
        self.previous = self.current.replace(view_projection).unwrap_or(view_projection);
        self.is_uploaded = false;
    }

    /// Fills the table of `motion.glsl` for all the instances that have been culled. Those of the
    /// frame's own view come first and stay, so they are uploaded once.
    pub fn upload(
        &mut self,
        context: &Context,
        visibility: &Visibility,
        is_main_view: bool,
    ) -> Result<()> {
        let Visibility { tracker, list, .. } = visibility;
        if std::mem::replace(&mut self.is_uploaded, true) && is_main_view {
            return Ok(());
        }
        let first_pose = 4 * list.instances.len() as i32;
        self.texels.clear();
        for (_, group, run) in &list.origins {
            for index in run.clone() {
                let (instance, pose) = tracker.batches[*group].earlier(index, tracker.number);
                let pose = pose.map_or(0, |pose| if pose < 0 { -1 } else { first_pose + pose });
                let [x, y, z] = instance.rows;
                self.texels.extend([x, y, z, [pose as f32; 4]]);
            }
        }
        self.texels.extend(&tracker.earlier_pose_texels);
        self.table.fill(context, &self.texels)
    }

    /// Gives a mesh shader what it needs to write the motion of one draw.
    pub fn set_inputs(&self, shader: &Shader, draw: &Draw) -> Result<()> {
        if let Some(table) = self.table.texture() {
            shader.offer_texture("u_PreviousInstances", table)?;
        }
        shader.offer_uniform("u_FirstInstance", draw.instances.start as i32)?;
        shader.offer_uniform("u_MotionViewProjection", self.current.unwrap_or_default())?;
        shader.offer_uniform("u_PreviousViewProjection", self.previous)
    }

    /// Takes a point of the background from this frame's clip space to the last frame's.
    pub fn background_reprojection(&self) -> Mat4 {
        let current = self.current.unwrap_or_default().cast::<f64>();
        let mut to_world = current.try_inverse().unwrap_or_default();
        // With perspective, the background is a direction: its offset from the eye, with w = 0.
        let eye = to_world.column(2).into_owned();
        if current.row(3).columns(0, 3).norm() > 0.0 {
            to_world -= eye * to_world.row(3) / eye.w;
        }
        (self.previous.cast::<f64>() * to_world).cast()
    }
}
