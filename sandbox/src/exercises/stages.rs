//! The programs that show a reader's shader, scene, model or script.

use std::path::Path;

use filbert::FramebufferTextureFormat as Format;
use filbert::prelude::*;
use filbert::runtime::{AudioOutput, Game, GameLayer, Runtime};

use crate::demos::Viewer;
use crate::demos::common::replay::play_until;
use crate::demos::common::shapes::{GRAY, Square, upload, wood};
use crate::demos::common::{AttachmentView, Crates, sun_view_projection, to_sun};

/// A reader's shader need not use all that its stage offers.
fn offer(shader: &Shader, name: &str, value: impl Into<Uniform>) -> Result<(), GlError> {
    if shader.has_uniform(name) { shader.set_uniform(name, value) } else { Ok(()) }
}

fn offer_texture(shader: &Shader, name: &str, texture: &Texture) -> Result<(), GlError> {
    if shader.has_sampler(name) { shader.set_texture(name, texture) } else { Ok(()) }
}

/// Draws a square with the shader, in the place that `place` gives for each time.
fn flat(
    context: &Context,
    file: &Path,
    image: Image,
    place: fn(f32) -> Transform,
) -> Result<impl Layer + use<>> {
    let (square, shader) = (Square::new(context)?, Shader::load(context, file)?);
    let texture = Texture::from_image(context, &image)?;
    Ok(move |tick: &mut Tick| {
        let camera = Camera::orthographic([0.0, 0.0], 1.2);
        offer(&shader, "u_ViewProjection", camera.view_projection(tick.target.aspect_ratio()))?;
        offer(&shader, "u_Transform", place(tick.time).matrix())?;
        offer(&shader, "u_Cell", tick.time as i32 % 4)?;
        offer_texture(&shader, "u_Texture", &texture)?;

        let state = RenderState::OVERWRITE.blend(Blend::Alpha);
        let command = RenderCommand::new(tick.target).state(state);
        command.clear(GRAY)?;
        Ok(command.draw(&shader, &square.0)?)
    })
}

pub fn square(context: &Context, file: &Path) -> Result<impl Layer + use<>> {
    // With mipmaps, an answer that wraps its own coordinates would have a seam.
    flat(context, file, wood()?.mipmaps(false), |_| Transform::default())
}

pub fn turning_square(context: &Context, file: &Path) -> Result<impl Layer + use<>> {
    flat(context, file, wood()?, |time| {
        Transform::at([0.5, 0.0, 0.0]).rotation([0.0, 0.0, 0.4 + time]).scale([0.6; 3])
    })
}

pub fn sheet_square(context: &Context, file: &Path) -> Result<impl Layer + use<>> {
    let sheet = Image::load("filbert:/assets/textures/sheet.png")?.linear();
    flat(context, file, sheet.filter(Filter::Nearest).mipmaps(false), |_| Transform::default())
}

/// Three squares in a row, and a camera that goes around them.
pub fn squares_in_space(context: &Context, file: &Path) -> Result<impl Layer + use<>> {
    let (square, shader) = (Square::new(context)?, Shader::load(context, file)?);
    let texture = Texture::from_image(context, &wood()?)?;
    Ok(move |tick: &mut Tick| {
        let (sin, cos) = (1.0 + tick.time).sin_cos();
        let camera = Camera::perspective([5.5 * sin, 2.0, 5.5 * cos], [0.0; 3]);
        offer(&shader, "u_View", camera.view())?;
        offer(&shader, "u_Projection", camera.projection.matrix(tick.target.aspect_ratio()))?;
        offer_texture(&shader, "u_Texture", &texture)?;

        let command = RenderCommand::new(tick.target).state(RenderState::OPAQUE.cull(Cull::None));
        command.clear(GRAY)?;
        for x in [-2.5, 0.0, 2.5] {
            offer(&shader, "u_Center", vec3(x, 0.0, 0.0))?;
            command.draw(&shader, &square.0)?;
        }
        Ok(())
    })
}

/// The colours on the left, and the ids on the right.
pub fn crates_and_ids(context: &Context, file: &Path) -> Result<impl Layer + use<>> {
    let attachments = [
        FramebufferTextureSpecification::new(Format::Rgba8).clear_value(GRAY),
        FramebufferTextureSpecification::new(Format::RedInteger).clear_value(NO_ENTITY),
        Format::Depth.into(),
    ];
    let mut target = Framebuffer::new(context, FramebufferSpecification::new(1, 1, attachments))?;
    let (crates, view) = (Crates::new(context)?, AttachmentView::new(context)?);
    let shader = Shader::load(context, file)?;
    Ok(move |tick: &mut Tick| {
        let [width, height] = tick.target.size();
        target.resize(width.div_ceil(2), height)?;
        target.clear();
        let command = RenderCommand::new(&target).state(RenderState::OPAQUE);
        crates.draw(command, &shader, crates.camera().view_projection(target.aspect_ratio()))?;

        for (attachment, x) in [(0, 0), (1, width / 2)] {
            let half = Rect::new(x, 0, width.div_ceil(2), height);
            let command = RenderCommand::new(tick.target).viewport(half);
            view.draw(command, target.color_attachment(attachment)?)?;
        }
        Ok(())
    })
}

/// The crates under a sun that goes around them, with its shadow map.
pub fn sunlit_crates(context: &Context, file: &Path) -> Result<impl Layer + use<>> {
    let depth = FramebufferTextureSpecification::new(Format::Depth24).filter(Filter::Nearest);
    let map = Framebuffer::new(context, FramebufferSpecification::new(2048, 2048, [depth]))?;
    let depth_only = Shader::load(context, "filbert:/shaders/demos/depth_only.glsl")?;
    let (crates, shader) = (Crates::new(context)?, Shader::load(context, file)?);
    Ok(move |tick: &mut Tick| {
        let to_light = to_sun(-52.0 + 55.0 * tick.time, 42.0);
        let sun = sun_view_projection(to_light, 4.5);
        map.clear();
        let command = RenderCommand::new(&map).state(RenderState::OPAQUE);
        crates.draw(command, &depth_only, sun)?;

        offer(&shader, "u_ToLight", to_light)?;
        offer(&shader, "u_LightViewProjection", sun)?;
        offer_texture(&shader, "u_ShadowMap", map.depth_attachment()?)?;
        let command = RenderCommand::new(tick.target).state(RenderState::OPAQUE);
        command.clear(GRAY)?;
        crates.draw(command, &shader, crates.camera().view_projection(tick.target.aspect_ratio()))
    })
}

pub fn scene(context: &Context, file: &Path) -> Result<Viewer> {
    Viewer::new(context, RenderSettings::low(), Scene::load(file)?)
}

/// A model that turns half way around in three seconds. Its back faces are culled.
pub fn model(context: &Context, file: &Path) -> Result<impl Layer + use<>> {
    let mut parts = Vec::new();
    for ModelPart { mesh, .. } in Model::load(file)?.parts {
        parts.push(upload(context, &mesh)?);
    }
    let shader = Shader::load(context, "filbert:/shaders/demos/matte.glsl")?;
    shader.set_uniform("u_Color", vec4(1.0, 0.5, 0.1, 1.0))?;
    Ok(move |tick: &mut Tick| {
        let camera = Camera::perspective([1.6, 1.6, 3.0], [0.0, 0.5, 0.0]);
        shader
            .set_uniform("u_ViewProjection", camera.view_projection(tick.target.aspect_ratio()))?;
        shader.set_uniform("u_Transform", glm::rotation(tick.time, &Vec3::y()))?;
        let command = RenderCommand::new(tick.target).state(RenderState::OPAQUE.cull(Cull::Back));
        command.clear(GRAY)?;
        Ok(parts.iter().try_for_each(|part| command.draw(&shader, part))?)
    })
}

/// A scene as it is after playing for the frame's time.
pub fn played_scene(context: &Context, file: &Path) -> Result<impl Layer + use<>> {
    played(context, Scene::load(file)?)
}

/// The `follow` demo's passage, seen through a camera that runs the script.
pub fn scripted_camera(context: &Context, file: &Path) -> Result<impl Layer + use<>> {
    let class = file.file_stem().unwrap_or_default().display();
    let text = format!(
        "Scene: Stage
Version: 1
Settings: {{Sky: Visible}}
Entities:
  - Entity: 1
    PrefabComponent: {{Path: 'filbert:/assets/scenes/passage.hazel'}}
  - Entity: 2
    TransformComponent: {{Rotation: [-0.2, 0.6, 0]}}
    CameraComponent: {{Camera: {{PerspectiveFOV: 1}}}}
    ScriptComponent: {{ClassName: {class}}}
  - Entity: 3
    TransformComponent: {{Rotation: [-0.9, -0.5, 0]}}
    DirectionalLightComponent: {{}}"
    );
    let mut scene = scene_beside(file, text)?;
    if let Some(own_camera) = scene.find("Camera") {
        scene.despawn(own_camera);
    }
    played(context, scene)
}

fn played(context: &Context, scene: Scene) -> Result<impl Layer + use<>> {
    let (mut game, mut frame) = (play(context, scene)?, Frame::new());
    Ok(move |tick: &mut Tick| {
        play_until(&mut game.runtime, tick.time, &mut frame);
        Ok(game.renderer.render(&frame, tick.target)?)
    })
}

pub fn scripted_square(context: &Context, file: &Path) -> Result<GameLayer> {
    let class = file.file_stem().unwrap_or_default().display();
    let text = format!(
        "Scene: Stage
Entities:
  - {{Entity: 1, CameraComponent: {{Camera: {{ProjectionType: 1}}}}}}
  - Entity: 2
    SpriteRendererComponent: {{}}
    ScriptComponent: {{ClassName: {class}, ScriptFields: [{{Name: Speed, Type: Float, Data: 9}}]}}"
    );
    play(context, scene_beside(file, text)?)
}

/// A script is found beside its scene, so the scene is put there, in memory.
fn scene_beside(script: &Path, text: String) -> Result<Scene> {
    let scene = script.with_extension("hazel");
    files::mount(&scene, text.into_bytes());
    Ok(Scene::load(scene)?)
}

fn play(context: &Context, scene: Scene) -> Result<GameLayer> {
    let game = Game::new().audio(AudioOutput::silent());
    Ok(GameLayer::new(Runtime::new(&game, scene), game.renderer(context, RenderSettings::low())?))
}
