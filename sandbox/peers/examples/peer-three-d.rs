//! The mesh workloads through three-d, as separate objects or as one `InstancedMesh` per material.

use peers::meshes::{self, MATERIALS, Scene, transform};
use peers::{Args, CLEAR, HEIGHT, Timer, WIDTH, unorm};
use three_d::context::{PixelPackData, RGBA, UNSIGNED_BYTE};
use three_d::*;

fn main() {
    let args = Args::parse();
    let scene = Scene::new(&args);
    let count = scene.count;
    let window = Window::new(WindowSettings {
        initial_size: Some((WIDTH, HEIGHT)),
        surface_settings: SurfaceSettings { vsync: false, multisamples: 0, ..Default::default() },
        ..Default::default()
    })
    .expect("open a window");
    let context = window.gl();

    let cube = meshes::cube();
    let cube = CpuMesh {
        positions: Positions::F32(cube.positions.into_iter().map(Vec3::from).collect()),
        normals: Some(cube.normals.into_iter().map(Vec3::from).collect()),
        indices: Indices::U16(cube.indices),
        ..Default::default()
    };
    let materials = MATERIALS.map(|albedo| PhysicalMaterial {
        albedo: albedo.into(),
        metallic: 0.0,
        roughness: 0.5,
        lighting_model: LightingModel::Blinn,
        render_states: RenderStates { cull: Cull::Back, ..Default::default() },
        ..Default::default()
    });

    match args.variant.as_str() {
        "objects" => {
            let objects = (0..count)
                .map(|i| Gm::new(Mesh::new(&context, &cube), materials[i % 4].clone()))
                .collect();
            run(window, &args, scene, objects, |i, mesh: &mut Mesh, t| {
                mesh.set_transformation(transform(i, t).into());
            });
        }
        "instanced" => {
            let mut instances = Instances::default();
            let objects = materials
                .map(|material| Gm::new(InstancedMesh::new(&context, &instances, &cube), material));
            run(window, &args, scene, objects.into(), move |first, mesh, t| {
                let cubes = (first..count).step_by(MATERIALS.len());
                instances.transformations.clear();
                instances.transformations.extend(cubes.map(|i| Mat4::from(transform(i, t))));
                mesh.set_instances(&instances);
            });
        }
        other => panic!("unknown variant {other}"),
    }
}

fn run<G: Geometry + 'static>(
    window: Window,
    args: &Args,
    scene: Scene,
    mut objects: Vec<Gm<G, PhysicalMaterial>>,
    mut update: impl FnMut(usize, &mut G, f32) + 'static,
) {
    let gl = window.gl();
    let mut camera = Camera::new_perspective(
        Viewport::new_at_origo(WIDTH, HEIGHT),
        meshes::EYE.into(),
        Vec3::zero(),
        Vec3::unit_y(),
        degrees(meshes::FOV_Y_DEGREES),
        meshes::NEAR,
        meshes::FAR,
    );
    camera.tone_mapping = ToneMapping::None;
    let direction = meshes::LIGHT_DIRECTION.into();
    let mut light = DirectionalLight::new(&gl, meshes::LIGHT_INTENSITY, Srgba::WHITE, direction);
    let [r, g, b, a] = unorm(CLEAR);

    let mut timer = Timer::new(args);
    window.render_loop(move |input| {
        if !timer.running() {
            return FrameOutput { exit: true, ..Default::default() };
        }
        let t = timer.begin();
        for (i, object) in objects.iter_mut().enumerate() {
            update(i, &mut object.geometry, t);
        }
        if scene.shadows {
            light.generate_shadow_map(meshes::SHADOW_SIZE, &objects).expect("shadow pass");
        }
        let screen = input.screen();
        screen.clear(ClearState::color_and_depth(r, g, b, a, 1.0));
        screen.render(&camera, &objects, &[&light]);
        // SAFETY: the context is current inside the render loop.
        timer.finish(
            || unsafe { gl.finish() },
            |rgba| unsafe {
                let out = PixelPackData::Slice(Some(rgba));
                gl.read_pixels(0, 0, WIDTH as i32, HEIGHT as i32, RGBA, UNSIGNED_BYTE, out);
            },
        );
        if !timer.running() {
            timer.report("three-d", scene.count, None);
        }
        FrameOutput::default()
    });
}
