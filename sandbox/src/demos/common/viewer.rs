//! Shows a scene: drag to orbit, and click to name what is under the mouse.

use filbert::prelude::*;

use super::Captions;
use crate::demos::{Demo, Slider};

pub struct Viewer {
    scene: Scene,
    frame: Frame,
    renderer: SceneRenderer,
    /// With none, the scene's own camera is used, or one is made that fits the scene.
    orbit: Option<EditorCamera>,
    animate: fn(&mut Scene, f32, &[Slider]),
    decorate: fn(&mut Scene, &mut Frame),
    sliders: Vec<Slider>,
    /// The sliders as they stood when `adjust` last ran.
    applied: Vec<Slider>,
    adjust: fn(&mut Scene, &[Slider]),
    post_effect: Option<Handle<Effect>>,
    captions: Captions,
    clicked: Option<String>,
    /// Whether its models are shown as they will be at the time of each frame.
    pub previews_animation: bool,
    /// Whether a caption says what the frame cost.
    pub shows_cost: bool,
}

impl Viewer {
    pub fn new(context: &Context, settings: RenderSettings, scene: Scene) -> Result<Self> {
        Ok(Self {
            scene,
            frame: Frame::new(),
            renderer: SceneRenderer::new(context, settings)?,
            orbit: None,
            animate: |_, _, _| (),
            decorate: |_, _| (),
            sliders: Vec::new(),
            applied: Vec::new(),
            adjust: |_, _| (),
            post_effect: None,
            captions: Captions::new(context),
            clicked: None,
            previews_animation: true,
            shows_cost: false,
        })
    }

    pub fn orbiting(self, eye: [f32; 3], focus: [f32; 3]) -> Self {
        Self { orbit: Some(EditorCamera::new(eye, focus)), ..self }
    }

    /// `animate` is given the scene, the time and the sliders before each frame.
    pub fn animated(self, animate: fn(&mut Scene, f32, &[Slider])) -> Self {
        Self { animate, ..self }
    }

    /// `adjust` is given the scene and the sliders at first, and whenever one has moved.
    pub fn adjusted(self, sliders: &[Slider], adjust: fn(&mut Scene, &[Slider])) -> Self {
        Self { sliders: sliders.into(), adjust, ..self }
    }

    /// `decorate` can add to each frame, after the scene.
    pub fn decorated(self, decorate: fn(&mut Scene, &mut Frame)) -> Self {
        Self { decorate, ..self }
    }

    pub fn renderer_mut(&mut self) -> &mut SceneRenderer {
        &mut self.renderer
    }

    pub fn post_effect(self, effect: Effect) -> Self {
        Self { post_effect: Some(Handle::new(effect)), ..self }
    }
}

impl Layer for Viewer {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        if self.applied != self.sliders {
            (self.adjust)(&mut self.scene, &self.sliders);
            self.applied.clone_from(&self.sliders);
        }
        if self.previews_animation {
            self.scene.preview_animation(tick.time);
        }
        if self.orbit.is_none() && self.scene.primary_camera().is_none() {
            self.orbit =
                Some(EditorCamera::framing(&self.scene.bounds(None), tick.target.aspect_ratio()));
        }
        (self.animate)(&mut self.scene, tick.time, &self.sliders);

        self.frame.clear();
        self.frame.submit_time(tick.time);
        self.scene.submit(&mut self.frame);
        self.scene.submit_ui(&mut self.frame, tick.target.size());
        (self.decorate)(&mut self.scene, &mut self.frame);
        self.scene.take_warnings().iter().for_each(|warning| log::warn!("{warning}"));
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
        if self.shows_cost {
            let cost = self.renderer.statistics();
            let (seen, all, triangles) = (cost.visible_meshes, cost.meshes, cost.triangles);
            let line = format!(
                "{seen} of {all} meshes, {triangles} triangles, {} draw calls",
                cost.draw_calls()
            );
            return self.captions.draw_line(tick.target, &line);
        }
        self.clicked.iter().try_for_each(|tag| self.captions.draw_line(tick.target, tag))
    }
}

impl Demo for Viewer {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }

    fn renderer(&self) -> Option<&SceneRenderer> {
        Some(&self.renderer)
    }

    fn projection(&self) -> Option<Projection> {
        Some(self.frame.camera().projection)
    }

    fn pick(&self, x: u32, y: u32) -> Result<Option<String>> {
        let entity = self.renderer.pick(x, y)?.and_then(|id| self.scene.picked(id));
        Ok(entity.map(|entity| self.scene.tag(entity)))
    }
}
