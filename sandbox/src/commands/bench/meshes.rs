//! The mesh workloads: one `submit` for each cube.

use std::f32::consts::FRAC_PI_4;

use filbert::prelude::*;

use super::BACKGROUND;

/// Rows of a hundred cubes that ride a wave.
struct Cubes {
    count: usize,
    mesh: Handle<Mesh>,
    paints: [Handle<Effect>; 4],
    camera: Camera,
    sun: Light,
}

pub fn direct(context: &Context, count: usize, shadows: bool) -> Result<impl Layer + use<>> {
    let (cubes, mut renderer, mut frame) =
        (Cubes::new(count, shadows), renderer(context)?, Frame::new());
    Ok(move |tick: &mut Tick| {
        frame.clear();
        cubes.submit(&mut frame, tick.time);
        Ok(renderer.render(&frame, tick.target)?)
    })
}

pub fn simulated(context: &Context, count: usize, threading: Threading) -> Result<SimulationLayer> {
    SimulationLayer::new(renderer(context)?, Cubes::new(count, true), threading)
}

/// The same cubes as `direct`, each an entity with a colour of its own.
pub fn entities(context: &Context, count: usize, they_move: bool) -> Result<impl Layer + use<>> {
    struct Index(usize);
    let (Cubes { camera, sun, .. }, mut scene) = (Cubes::new(count, false), Scene::new());
    let light = scene.spawn("Sun", Transform::default().looking_at(sun.direction));
    scene.add::<DirectionalLightComponent>(light, |component| {
        (component.intensity, component.casts_shadows) = (sun.intensity, false)
    });
    for index in 0..count {
        let (entity, hue) =
            (scene.spawn("Cube", Transform::default()), index as f32 / count as f32);
        scene.add::<MeshComponent>(entity, |mesh| mesh.color = Some(Color::hsv(hue, 0.6, 0.9)));
        scene.insert(entity, Index(index));
    }
    let update = |scene: &mut Scene, time: f32| {
        for (_, (transform, Index(index))) in scene.query::<(&mut Transform, &Index)>() {
            let (place, angle) = ride(*index, time);
            *transform = Transform::at(place).rotation([angle, angle, 0.0]);
        }
    };
    update(&mut scene, 0.0);
    super::entities::layer(context, scene, camera, they_move.then_some(update))
}

/// With the passes that the peers lack turned off.
pub fn renderer(context: &Context) -> Result<SceneRenderer> {
    let mut settings = RenderSettings::default();
    (settings.hdr, settings.cascades, settings.soft_shadows) = (false, 1, false);
    Ok(SceneRenderer::new(context, settings)?)
}

impl Cubes {
    fn new(count: usize, shadows: bool) -> Self {
        // With more than a hundred rows, the camera draws back to see them all.
        let scale = count.div_ceil(100).max(100) as f32 / 100.0;
        let middle = vec3(0.0, 0.0, 75.0 * (1.0 - scale));
        let mut camera = Camera::perspective(middle + vec3(0.0, 122.0, 148.0) * scale, middle);
        camera.projection =
            Projection::Perspective { fov_y: FRAC_PI_4, near: scale, far: 500.0 * scale };
        Self {
            count,
            mesh: Handle::new(Shape::Cube.mesh()),
            paints: [0xe65a46, 0x5ad26e, 0x5a8cf0, 0xf0dc6e]
                .map(|rgb| Material::new(Color::hex(rgb)).effect()),
            camera,
            sun: Light::directional([-1.0, -0.5, -0.6], 3.0).casts_shadows(shadows),
        }
    }

    fn submit(&self, frame: &mut Frame, time: f32) {
        frame.submit_background_color(BACKGROUND);
        frame.submit_camera(self.camera);
        frame.submit_light(self.sun);
        frame.look_mut().tone_mapping = ToneMapping::None;
        for index in 0..self.count {
            frame.submit(&self.mesh, &self.paints[index % 4], transform(index, time));
        }
    }
}

impl Simulation for Cubes {
    fn update(&mut self, step: &Step, frame: &mut Frame) {
        self.submit(frame, step.time);
    }
}

/// Where a cube is, and its angle.
fn ride(index: usize, time: f32) -> ([f32; 3], f32) {
    let (column, row) = ((index % 100) as f32, (index / 100) as f32);
    let height = 4.0 * (0.3 * column + 0.2 * row + 2.0 * time).sin();
    ([1.5 * (column - 49.5), height, 1.5 * (49.5 - row)], 0.1 * (index % 63) as f32 + time)
}

/// A translation, times a turn about y, times the same turn about x.
fn transform(index: usize, time: f32) -> Mat4 {
    let ([x, y, z], angle) = ride(index, time);
    let (sin, cos) = angle.sin_cos();
    Mat4::from([
        [cos, 0.0, -sin, 0.0],
        [sin * sin, cos, cos * sin, 0.0],
        [sin * cos, -sin, cos * cos, 0.0],
        [x, y, z, 1.0],
    ])
}
