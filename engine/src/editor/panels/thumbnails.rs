//! Thumbnails of assets. Each asset is loaded into a scene of its own in the background, and that
//! scene is then drawn like any other.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{ColorImage, TextureHandle, TextureId, Ui};
use rustc_hash::FxHashMap;

use crate::asset::FileKind;
use crate::asset::files::Stamp;
use crate::editor::job::Job;
use crate::prelude::*;

const SIDE: u32 = 128;
/// The largest file that gets a thumbnail.
const MAX_FILE_BYTES: u64 = 32 * files::MIB;

type Preview = (Scene, Camera);

#[derive(Default)]
pub struct Thumbnails {
    /// Each file's stamp and thumbnail. A file that gave no thumbnail is not tried again until it
    /// changes.
    known: FxHashMap<PathBuf, (Option<Stamp>, Option<TextureHandle>)>,
    loading: Option<(PathBuf, Job<Option<Preview>>)>,
    renderer_and_target: Option<(SceneRenderer, Framebuffer)>,
}

impl Thumbnails {
    /// Returns a file's thumbnail. If there is none yet and no other is loading, this starts to
    /// load it.
    pub fn get(&mut self, ui: &Ui, path: &Path) -> Option<TextureId> {
        let (date, kind) = (files::stamp(path), FileKind::of(path));
        let can_have_one = matches!(
            kind,
            Some(FileKind::Model | FileKind::Image | FileKind::Sky | FileKind::Font)
        );
        if can_have_one
            && self.known.get(path).is_none_or(|(known, _)| *known != date)
            && self.loading.is_none()
        {
            self.known.entry(path.into()).or_default().0 = date;
            let file = path.to_path_buf();
            self.loading =
                Some((path.into(), Job::start("thumbnail", move || load_preview(&file))));
            ui.request_repaint();
        }
        self.known.get(path)?.1.as_ref().map(TextureHandle::id)
    }

    pub fn draw_the_next(&mut self, ui: &Ui, context: &Context) {
        if self.loading.is_some() {
            ui.request_repaint_after(Duration::from_millis(30));
        }
        if let Some((path, job)) = self.loading.take_if(|(_, job)| job.is_finished()) {
            let image = job.finish().flatten().and_then(|preview| self.draw(context, preview).ok());
            let image = image.map(|image| {
                ColorImage::from_rgba_unmultiplied([SIDE as usize; 2], &image.pixels())
            });
            self.known.entry(path).or_default().1 =
                image.map(|image| ui.load_texture("thumbnail", image, Default::default()));
        }
    }

    fn draw(&mut self, context: &Context, (mut scene, camera): Preview) -> Result<Image> {
        let (renderer, target) = match &mut self.renderer_and_target {
            Some(renderer_and_target) => renderer_and_target,
            none => {
                let settings =
                    RenderSettings { hdr: false, shadow_size: 256, ..RenderSettings::low() };
                let specification = FramebufferSpecification::new(
                    SIDE,
                    SIDE,
                    [TextureFormat::Rgba8, TextureFormat::Depth],
                );
                none.insert((
                    SceneRenderer::new(context, settings)?,
                    Framebuffer::new(context, specification)?,
                ))
            }
        };
        let mut frame = Frame::new();
        scene.submit(&mut frame);
        frame.submit_camera(camera);
        renderer.render(&frame, target)?;
        Ok(target.read_image()?)
    }
}

fn load_preview(path: &Path) -> Option<Preview> {
    if path.metadata().is_ok_and(|file| file.len() > MAX_FILE_BYTES) {
        return None;
    }
    let (mut scene, kind) = (Scene::new(), FileKind::of(path)?);
    if kind == FileKind::Model {
        scene.spawn_model(path, Model::load(path).ok()?);
        let camera = EditorCamera::framing(&scene.bounds(None), 1.0).camera();
        return Some((scene, camera));
    }
    (scene.settings.sky, scene.settings.look.tone_mapping) = (SkyMode::Off, ToneMapping::None);
    let entity = scene.spawn("", Transform::default());
    if kind == FileKind::Font {
        scene.add::<TextComponent>(entity, |text| {
            (text.text, text.font) = ("Aa".into(), Some(path.into()))
        });
    } else {
        let image = Image::load(path).ok()?;
        let ([width, height], is_small) =
            (image.size(), image.size().iter().all(|side| *side < SIDE));
        scene.set_image(path, &Handle::new(image));
        scene.insert(entity, Transform::default().scale([width as f32, height as f32, 1.0]));
        scene.add::<SpriteComponent>(entity, |sprite| {
            (sprite.texture, sprite.pixel_art) = (Some(path.into()), is_small)
        });
    }
    let bounds = scene.bounds(None);
    let camera = Camera::orthographic(bounds.center().xy(), 2.0 * bounds.half_size().max());
    scene.take_warnings().is_empty().then_some((scene, camera))
}
