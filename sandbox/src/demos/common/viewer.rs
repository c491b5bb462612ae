//! Shows a scene: drag to orbit, and click to name what is under the mouse.

use filbert::prelude::*;

use super::Captions;
use crate::demos::Demo;
use crate::messages::warn_of;

pub struct Viewer {
    scene: Scene,
    frame: Frame,
    renderer: SceneRenderer,
    /// With none, the scene's own camera is used, or one is made that fits the scene.
    orbit: Option<EditorCamera>,
    animate: fn(&mut Scene, f32),
    post_effect: Option<Handle<Effect>>,
    captions: Captions,
    clicked: Option<String>,
}

impl Viewer {
    pub fn new(context: &Context, settings: RenderSettings, scene: Scene) -> Result<Self> {
        Ok(Self {
            scene,
            frame: Frame::new(),
            renderer: SceneRenderer::new(context, settings)?,
            orbit: None,
            animate: |_, _| (),
            post_effect: None,
            captions: Captions::new(context),
            clicked: None,
        })
    }

    pub fn orbiting(self, eye: [f32; 3], focus: [f32; 3]) -> Self {
        Self { orbit: Some(EditorCamera::new(eye, focus)), ..self }
    }

    /// `animate` is given the scene and the time before each frame.
    pub fn animated(self, animate: fn(&mut Scene, f32)) -> Self {
        Self { animate, ..self }
    }

    pub fn post_effect(self, effect: Effect) -> Self {
        Self { post_effect: Some(Handle::new(effect)), ..self }
    }

    /// A camera that has all of the scene in view. A scene that is flat is seen from the front.
    pub fn framing(scene: &mut Scene, aspect_ratio: f32) -> EditorCamera {
        let (mut camera, bounds) = (EditorCamera::default(), scene.bounds(None));
        if !bounds.is_empty() && bounds.half_size().z <= 0.05 * bounds.half_size().xy().min() {
            (camera.yaw, camera.pitch) = (0.0, 0.0);
        }
        camera.frame(&bounds, aspect_ratio);
        camera
    }
}

impl Layer for Viewer {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        if self.orbit.is_none() && self.scene.primary_camera().is_none() {
            self.orbit = Some(Self::framing(&mut self.scene, tick.target.aspect_ratio()));
        }
        (self.animate)(&mut self.scene, tick.time);

        self.frame.clear();
        self.frame.submit_time(tick.time);
        self.scene.submit(&mut self.frame);
        warn_of(self.scene.take_warnings());
        if let Some(orbit) = &mut self.orbit {
            orbit.update(tick.input, tick.target.size());
            self.frame.submit_camera(orbit.camera());
        }
        if let Some(effect) = &self.post_effect {
            self.frame.submit_post_effect(effect);
        }
        self.renderer.render(&self.frame, tick.target)?;

        if let Some([x, y]) = tick.input.clicked_pixel() {
            self.clicked = self.pick(x, y)?;
        }
        self.clicked.iter().try_for_each(|tag| self.captions.draw_line(tick.target, tag))
    }
}

impl Demo for Viewer {
    fn renderer(&self) -> Option<&SceneRenderer> {
        Some(&self.renderer)
    }

    fn lens(&self) -> Option<Projection> {
        Some(self.frame.camera().projection)
    }

    fn pick(&self, x: u32, y: u32) -> Result<Option<String>> {
        let entity = self.renderer.pick(x, y)?.and_then(|id| self.scene.picked(id));
        Ok(entity.map(|entity| self.scene.tag(entity)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_scene_is_seen_from_above_so_that_the_grid_shows() {
        assert!(Viewer::framing(&mut Scene::new(), 1.5).pitch > 0.2);
    }
}
