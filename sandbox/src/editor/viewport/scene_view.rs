//! The viewport's framebuffer, drawn again only when something in it has changed.

use filbert::prelude::*;
use rustc_hash::FxHashSet;

use crate::editor::Document;

/// The width of the image that says which ids are selected, as `overlay.glsl` expects.
const IDS_IN_A_ROW: u32 = 256;

pub struct SceneView {
    pub target: Framebuffer,
    pub renderer: SceneRenderer,
    pub grid: bool,
    pub pictures_drawn: u64,
    frame: Frame,
    drawn: Option<Subject>,
}

/// All that the picture depends on.
#[derive(PartialEq)]
struct Subject {
    revision: u64,
    selection: Option<EntityId>,
    camera: Camera,
    grid: Option<EditorCamera>,
    size: [u32; 2],
    settings: RenderSettings,
}

impl SceneView {
    pub fn new(context: &Context, settings: RenderSettings) -> Result<Self> {
        let specification = FramebufferSpecification::new(16, 9, [TextureFormat::Rgba8]);
        Ok(Self {
            target: Framebuffer::new(context, specification.label("viewport"))?,
            renderer: SceneRenderer::new(context, settings)?,
            grid: true,
            pictures_drawn: 0,
            frame: Frame::new(),
            drawn: None,
        })
    }

    pub fn lens(&self) -> Projection {
        self.frame.camera().projection
    }

    pub fn mark_stale(&mut self) {
        self.drawn = None;
    }

    /// `orbit` is the editor's camera, if that is the one in use: the grid follows it.
    pub fn draw(
        &mut self,
        document: &mut Document,
        camera: Camera,
        orbit: Option<EditorCamera>,
        size: [u32; 2],
    ) -> Result<()> {
        let (revision, selection) = (document.revision(), document.selection);
        let (grid, settings) = (orbit.filter(|_| self.grid), self.renderer.settings);
        let subject = Some(Subject { revision, selection, camera, grid, size, settings });
        if subject == self.drawn {
            return Ok(());
        }
        self.drawn = subject;
        self.pictures_drawn += 1;

        self.target.resize(size[0], size[1])?;
        self.frame.clear();
        document.scene_to_draw().submit(&mut self.frame);
        self.frame.submit_camera(camera);
        if grid.is_some() || selection.is_some() {
            self.frame.submit_post_effect(&Handle::new(overlay(document, grid)));
        }
        Ok(self.renderer.render(&self.frame, &self.target)?)
    }
}

fn overlay(document: &Document, grid: Option<EditorCamera>) -> Effect {
    let mut effect = Effect::new("filbert:/shaders/editor/overlay.glsl");
    if let Some(orbit) = grid {
        effect = effect.define("GRID").parameter("u_Orbit", orbit.focus.push(orbit.distance));
    }
    if let Some(entity) = document.selection {
        let selected = Handle::new(selected_ids(document.scene(), entity));
        effect = effect.define("OUTLINE").texture("u_Selected", &selected);
    }
    effect
}

/// A texel for each id, white for the entity and all that is under it.
fn selected_ids(scene: &Scene, root: EntityId) -> Image {
    let ids = scene.tree(Some(root)).into_iter().filter_map(|(entity, _)| scene.pick_id(entity));
    let ids: FxHashSet<u32> = ids.map(i32::cast_unsigned).collect();
    let rows = ids.iter().max().map_or(0, |highest| highest / IDS_IN_A_ROW) + 1;
    let texel = |x, y| match ids.contains(&((rows - 1 - y) * IDS_IN_A_ROW + x)) {
        true => Color::WHITE,
        false => Color::BLACK,
    };
    Image::from_fn(IDS_IN_A_ROW, rows, texel).linear().filter(Filter::Nearest).mipmaps(false)
}
