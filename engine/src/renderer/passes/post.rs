//! The user's own full-screen passes. Each reads the picture that the one before it drew.

use nalgebra_glm::Mat4;

use super::{FINISHED_COLORS, GeometryTargets, Gpu, fit};
use crate::opengl::{Attachment, Context, Framebuffer, RenderCommand};
use crate::renderer::resources::Variant;
use crate::renderer::{Frame, Result};
use crate::spec::{FramebufferSpecification, TextureFormat};

#[derive(Default)]
pub(in crate::renderer) struct PostPass {
    /// A pass cannot read what it draws to, so these two take turns.
    pictures: [Option<Framebuffer>; 2],
}

impl PostPass {
    /// Makes as many targets as the frame's effects need, which may be none.
    pub fn prepare(&mut self, context: &Context, frame: &Frame, size: [u32; 2]) -> Result<()> {
        for (index, slot) in self.pictures.iter_mut().enumerate() {
            if index < frame.post_effects.len() {
                fit(slot, context, size, || {
                    FramebufferSpecification::new(1, 1, [TextureFormat::Rgba8]).label("post")
                })?;
            } else {
                *slot = None;
            }
        }
        Ok(())
    }

    /// The first is where the composite pass should draw.
    pub fn pictures(&self) -> impl Iterator<Item = &Framebuffer> + Clone {
        self.pictures.iter().flatten()
    }

    pub fn run(
        &self,
        gpu: &mut Gpu,
        frame: &Frame,
        view_projection: &Mat4,
        scene: &GeometryTargets,
        output: &Framebuffer,
    ) -> Result<()> {
        let inputs = self.pictures().cycle();
        let targets = inputs.clone().skip(1).take(frame.post_effects.len() - 1).chain([output]);
        // In doubles: a far plane makes this matrix nearly singular.
        let inverse = view_projection.cast::<f64>().try_inverse().unwrap_or_default().cast::<f32>();

        for ((effect, input), target) in frame.post_effects.iter().zip(inputs).zip(targets) {
            let shader = gpu.effects.bind(effect, Variant::default())?;
            shader.set_texture("u_Screen", input.color_attachment(0)?)?;
            shader.set_texture("u_Depth", scene.main.depth_attachment()?)?;
            for (name, attachment) in [("u_Normals", scene.normals()), ("u_EntityIDs", scene.ids())]
            {
                if let Some((framebuffer, Attachment::Color(index))) = attachment {
                    shader.set_texture(name, framebuffer.color_attachment(index)?)?;
                }
            }
            shader.set_uniform("u_ViewProjection", *view_projection)?;
            shader.set_uniform("u_InverseViewProjection", inverse)?;
            shader.set_uniform("u_Time", frame.time)?;
            gpu.draw_fullscreen(RenderCommand::new(target).state(FINISHED_COLORS), &shader)?;
        }
        Ok(())
    }
}
