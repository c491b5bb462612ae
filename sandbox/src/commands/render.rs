//! `sandbox render SOURCE -o OUT.png`

use filbert::prelude::*;
use filbert::renderer::false_color;
use filbert::runtime::Game;
use serde_json::{Value, json};

use super::model;
use crate::cli::{Picture, Quality, RenderOptions, Source};
use crate::demos::{Demo, Viewer, set_slider};
use crate::failure::Failure;
use crate::messages::{print, warnings};

const MAX_BYTES: u64 = 4 << 30;
const MAX_SETTLING_FRAMES: u32 = 32;

pub fn run(options: &RenderOptions, json: bool) -> Result<()> {
    let is_model = matches!(&options.source, Source::File(path) if model::is_model(path));
    if !is_model {
        options.model.refuse(&[
            ("camera", options.camera.is_some()),
            ("variant", options.variant.is_some()),
        ])?;
    }
    let context = Context::headless()?;
    let settings = settings(&context, options)?;
    let samples = match &options.source {
        Source::Demo(demo) => demo.output_samples(settings.samples),
        Source::File(_) => 1,
    };
    let mut scene = match &options.source {
        Source::Demo(_) => Scene::new(),
        Source::File(path) if is_model => model::scene(path, options)?,
        Source::File(path) => Scene::load(path)?,
    };
    if options.walk {
        super::walk::add_walker(&mut scene);
    }
    // A game that keeps its shape is drawn between black bars, as it is in a window.
    let area = scene.screen.picture_in(options.size);
    let is_on_nothing = scene.settings.look.srgb_blending && scene.settings.background.a == 0.0;
    // It stands in for a window, so making it is no part of a trace.
    let mut screen = Offscreen::new(&context, [area.width, area.height], samples)?;
    if options.trace {
        context.start_trace();
    }

    let set_up = context.debug_group("set-up");
    let mut demo: Box<dyn Demo> = match &options.source {
        Source::Demo(demo) if options.play => {
            return Err(Failure::DemoCannotBePlayed(demo.name).into());
        }
        Source::Demo(demo) => (demo.create)(&context, settings)?,
        Source::File(_) => {
            let scene = match options.play {
                true => crate::play::played(Game::new(), scene, &options.press, options.time),
                false => scene,
            };
            let mut viewer = Viewer::new(&context, settings, scene)?;
            viewer.previews_animation = !options.play;
            Box::new(viewer)
        }
    };
    for (name, value) in &options.set {
        set_slider(&mut *demo, name, *value)?;
    }
    // A scene renderer makes its targets, its shaders and its sky in its first frame.
    if demo.renderer().is_some() && (options.trace || json) {
        screen.update(&mut demo, options.time)?;
        settle(&mut screen, &mut demo, options.time)?;
    }
    drop(set_up);

    let (frame, before) = (context.debug_group("frame"), context.counters());
    screen.update(&mut demo, options.time)?;
    let draw_calls = context.counters().draw_calls - before.draw_calls;
    drop(frame);
    let trace = context.finish_trace();
    settle(&mut screen, &mut demo, options.time)?;

    let picks = options.pick.iter().map(|&pixel| Ok((pixel, pick(&*demo, pixel, area)?)));
    let picks = picks.collect::<Result<Vec<_>>>()?;
    context.check_errors()?;
    if let Some(path) = &options.output {
        let mut picture = picture(&*demo, screen.target(), options)?;
        if is_on_nothing && options.attachment == Picture::Color {
            picture = with_straight_alpha(&picture);
        }
        between_bars(picture, area, options)?.save_png(path)?;
    }

    if json {
        let picks = picks.iter().map(|([x, y], tag)| json!({ "x": x, "y": y, "entity": tag }));
        let (picks, warnings) = (picks.collect::<Value>(), warnings());
        let mut report = json!({ "draw_calls": draw_calls, "picks": picks, "warnings": warnings });
        if options.trace {
            report["trace"] = trace.into();
        }
        return print(report);
    }
    trace.iter().try_for_each(print)?;
    picks.iter().try_for_each(|([x, y], tag)| match tag {
        Some(tag) => print(format!("{x},{y}: {tag:?}")),
        None => print(format!("{x},{y}: nothing")),
    })
}

impl Quality {
    pub fn settings(self) -> RenderSettings {
        match self {
            Self::Low => RenderSettings::low(),
            Self::Medium => RenderSettings::default(),
            Self::High => RenderSettings::high(),
        }
    }
}

/// Draws the same moment again until the picture is finished, which with TAA takes several frames.
fn settle(screen: &mut Offscreen, demo: &mut Box<dyn Demo>, time: f32) -> Result<()> {
    for _ in 0..MAX_SETTLING_FRAMES {
        if demo.renderer().is_some_and(SceneRenderer::is_settling) {
            screen.update(demo, time)?;
        }
    }
    Ok(())
}

/// Refuses what the driver or the memory cannot give, before any of it is taken.
fn settings(context: &Context, options: &RenderOptions) -> Result<RenderSettings> {
    let mut settings = options.quality.settings();
    settings.normals = options.attachment == Picture::Normal;

    // The renderer has a stand-in for a format that the driver cannot draw to.
    let has_floats = context.features().has(filbert::opengl::Feature::HalfFloatTargets);
    let light = if has_floats { settings.color_format } else { TextureFormat::Srgb8Alpha8 };
    let formats = [light, TextureFormat::Depth];
    let max_samples = Framebuffer::max_samples(context, &formats, settings.samples).unwrap_or(1);
    settings.samples = options.samples.unwrap_or(max_samples);
    Framebuffer::new(
        context,
        FramebufferSpecification::new(1, 1, formats).samples(settings.samples),
    )?;

    let [width, height] = options.size;
    let memory = |formats: &[TextureFormat], samples| {
        FramebufferSpecification::new(width, height, formats.iter().copied())
            .samples(samples)
            .memory()
    };
    let geometry = memory(&[&formats[..], &[TextureFormat::RedInteger]].concat(), settings.samples);
    match geometry.saturating_add(memory(&[TextureFormat::Rgba8, TextureFormat::Depth], 1)) {
        ..=MAX_BYTES => Ok(settings),
        bytes => Err(GlError::AttachmentsTooLarge { width, height, mib: bytes >> 20 }.into()),
    }
}

fn pick(demo: &dyn Demo, [x, y]: [u32; 2], area: Rect) -> Result<Option<String>> {
    let Rect { width, height, .. } = area;
    let (column, row) = (x.wrapping_sub(area.x), y.wrapping_sub(area.y));
    if column >= width || row >= height {
        log::warn!("{x},{y} is outside the {width}x{height} picture, so nothing is picked there");
        return Ok(None);
    }
    demo.pick(column, row)
}

/// Blending over nothing leaves each colour multiplied by its alpha, which a PNG's must not be.
fn with_straight_alpha(picture: &Image) -> Image {
    let [width, height] = picture.size();
    Image::from_fn(width, height, |x, y| {
        let Color { r, g, b, a } = Color::from_rgba8(picture.pixel(x, y));
        let [r, g, b] = [r, g, b].map(|part| if a > 0.0 { part / a } else { part });
        Color::rgba(r, g, b, a)
    })
}

fn between_bars(picture: Image, area: Rect, options: &RenderOptions) -> Result<Image> {
    if [area.width, area.height] == options.size || options.attachment == Picture::Shadow {
        return Ok(picture);
    }
    let whole = Image::from_fn(options.size[0], options.size[1], |_, _| Color::BLACK);
    whole.write(area, &picture.pixels())?;
    Ok(whole)
}

fn picture(demo: &dyn Demo, output: &Framebuffer, options: &RenderOptions) -> Result<Image> {
    let (which, projection) = match options.attachment {
        Picture::Color => return Ok(output.read_image()?),
        Picture::Normal => (SceneTarget::Normals, None),
        Picture::Id => (SceneTarget::EntityIds, None),
        Picture::Depth => (SceneTarget::Depth, demo.projection()),
        Picture::Shadow => (SceneTarget::Shadow, None),
    };
    let missing = || Failure::NoSuchPicture {
        name: match &options.source {
            Source::Demo(demo) => format!("the demo `{}`", demo.name),
            Source::File(path) => path.display().to_string(),
        },
        attachment: format!("{:?}", options.attachment).to_lowercase(),
    };
    Ok(false_color(demo.target(which).ok_or_else(missing)?, projection, u32::MAX)?)
}
