//! A framebuffer with the scene in it, drawn again only when something in it has changed.

use crate::prelude::*;

use super::navigation::ViewCamera;
use crate::editor::{Document, theme};

/// The width of the image that says which ids are selected, as `overlay.glsl` expects.
const IDS_IN_A_ROW: usize = 256;

pub struct SceneView {
    pub target: Framebuffer,
    pub renderer: SceneRenderer,
    pub pictures_drawn: u64,
    pub frame: Frame,
    drawn: Option<(ViewOptions, [u64; 2], RenderSettings)>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct ViewOptions {
    /// The camera to draw with, or `None` for the scene's own.
    pub camera: Option<Camera>,
    /// The camera that the grid follows, and the side of its squares.
    pub grid: Option<(ViewCamera, f32)>,
    pub outlines_selection: bool,
    /// Whether to add the screen UI, and the drawing and the widgets of a game that is playing.
    pub shows_hud: bool,
    pub size: [u32; 2],
}

impl SceneView {
    pub fn new(context: &Context, renderer: SceneRenderer) -> Result<Self> {
        let specification = FramebufferSpecification::new(16, 9, [TextureFormat::Rgba8]);
        let target = Framebuffer::new(context, specification.label("viewport"))?;
        Ok(Self { target, renderer, pictures_drawn: 0, frame: Frame::new(), drawn: None })
    }

    pub fn mark_stale(&mut self) {
        self.drawn = None;
    }

    pub fn draw(
        &mut self,
        ui: &egui::Ui,
        document: &mut Document,
        options: ViewOptions,
    ) -> Result<()> {
        let now = Some((
            options,
            [document.revision(), document.selection.version],
            self.renderer.settings,
        ));
        if std::mem::replace(&mut self.drawn, now) == now && !self.renderer.is_settling() {
            return Ok(());
        }
        self.pictures_drawn += 1;

        self.target.resize(options.size[0], options.size[1])?;
        self.frame.clear();
        document.submit(&mut self.frame, options.size, options.shows_hud);
        if let Some(camera) = options.camera {
            self.frame.submit_camera(camera);
        }
        let outlines = options.outlines_selection && document.selection().is_some();
        if options.grid.is_some() || outlines {
            let mut effect = Effect::new("filbert:/shaders/editor/overlay.glsl");
            if let Some((view, side)) = options.grid {
                effect = with_grid(effect, view, side);
            }
            if outlines {
                effect = effect
                    .define("OUTLINE")
                    .texture("u_Selected", &Handle::new(selected_ids(document)?));
            }
            self.frame.submit_post_effect(&Handle::new(effect));
        }
        self.redraw()?;
        if options.shows_hud {
            document.draw_game_gui(ui, &self.target)?;
        }
        Ok(())
    }

    /// Draws the last frame again.
    pub fn redraw(&mut self) -> Result<()> {
        Ok(self.renderer.render(&self.frame, &self.target)?)
    }

    /// Returns the view-space depth of the surface at a pixel, or `None` for the background.
    pub fn depth_at(&self, pixel: [u32; 2]) -> Option<f32> {
        let (target, attachment) = self.renderer.target(SceneTarget::Depth)?;
        let [x, y] =
            [0, 1].map(|axis| pixel[axis] * target.size()[axis] / self.target.size()[axis]);
        let depth = target.read_pixel::<f32>(attachment, x, y).ok().filter(|depth| *depth < 1.0)?;
        Some(self.frame.camera().projection.distance_of(depth))
    }
}

fn with_grid(effect: Effect, view: ViewCamera, side: f32) -> Effect {
    let (normal, EditorCamera { focus, distance, .. }) = (view.grid_axis(), view.orbit);
    let [first, second] = [[2, 1], [0, 2], [0, 1]][normal];
    let to_grid =
        glm::Mat3::from_rows(&[first, normal, second].map(|axis| Vec3::ith(axis, 1.0).transpose()));
    let color =
        |axis: usize| Vec3::from_fn(|channel, _| f32::from(theme::AXES[axis][channel]) / 255.0);
    // From very near or very far, the grid's spacing changes by powers of ten.
    let tens = (distance / side / 2.0)
        .log10()
        .floor()
        .min((distance / side / 80.0).log10().ceil().max(0.0));
    effect
        .define("GRID")
        .parameter("u_Orbit", focus.push(distance))
        .parameter("u_ToGrid", to_grid)
        .parameter("u_FirstColor", color(first))
        .parameter("u_SecondColor", color(second))
        .parameter("u_Spacing", side * 10_f32.powf(tens))
}

/// Makes an image with a texel for each entity id, which is white for the selection and its
/// descendants.
fn selected_ids(document: &Document) -> Result<Image> {
    let ids: Vec<_> = document
        .selected_trees()
        .filter_map(|entity| Some(document.scene().pick_id(entity)? as usize))
        .collect();
    let rows = ids.iter().max().map_or(0, |highest| highest / IDS_IN_A_ROW) + 1;
    let mut texels = vec![[0; 4]; rows * IDS_IN_A_ROW];
    for id in ids {
        texels[(rows - 1 - id / IDS_IN_A_ROW) * IDS_IN_A_ROW + id % IDS_IN_A_ROW] = [255; 4];
    }
    let image = Image::from_rgba8(IDS_IN_A_ROW as u32, rows as u32, texels.into_flattened())?;
    Ok(image.linear().filter(Filter::Nearest).mipmaps(false))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::{Game, Runtime};

    /// A red HUD square at the bottom left, and a green button at the top left that quits.
    fn game() -> Game {
        let hud = Game::new().draw(|_, frame| {
            frame.hud_mut().draw_quad(Quad::new([8.0, 8.0], [16.0, 16.0]).color(Color::RED));
        });
        hud.gui(|ui, world| {
            let button = egui::Button::new("").fill(egui::Color32::GREEN);
            if ui.add_sized([30.0, 30.0], button).clicked() {
                world.quit();
            }
        })
    }

    #[test]
    fn a_game_draws_and_takes_clicks_in_the_viewport_only_while_it_is_played() {
        let context = crate::turns::context_in_turn();
        let renderer = game().renderer(&context, RenderSettings::low()).unwrap();
        let mut view = SceneView::new(&context, renderer).unwrap();
        let mut shows_hud_and_gui = |document: &mut Document, shows_hud| {
            let size = [64, 64];
            let options = ViewOptions {
                camera: None,
                grid: None,
                outlines_selection: false,
                shows_hud,
                size,
            };
            let _ = egui::Context::default()
                .run_ui(Default::default(), |ui| view.draw(ui, document, options).unwrap());
            let pixel = |x, y| view.target.read_pixel::<[u8; 4]>(0, x, y).unwrap();
            [pixel(8, 56) == [255, 0, 0, 255], pixel(15, 15) == [0, 255, 0, 255]]
        };

        let mut document = Document::new(Scene::new());
        assert_eq!(shows_hud_and_gui(&mut document, true), [false; 2]);
        document.play(&game(), Runtime::simulation);
        assert_eq!(shows_hud_and_gui(&mut document, true), [false; 2]);
        document.play(&game(), Runtime::new);
        assert_eq!(shows_hud_and_gui(&mut document, false), [false; 2]);
        assert_eq!(shows_hud_and_gui(&mut document, true), [true; 2]);

        document.send(&Event::MouseMoved(vec2(15.0, 15.0)), true);
        document.send(&Event::MousePressed(MouseButton::Left), true);
        assert!(!document.runtime().unwrap().world().input.is_button_down(MouseButton::Left));
        document.send(&Event::MouseReleased(MouseButton::Left), true);
        document.advance(0.01);
        shows_hud_and_gui(&mut document, true);
        assert!(document.runtime().unwrap().world().has_quit());

        document.stop();
        assert_eq!(shows_hud_and_gui(&mut document, true), [false; 2]);
        context.check_errors().unwrap();
    }
}
