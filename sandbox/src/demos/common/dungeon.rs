//! A level of any size: a square of roofed rooms, each with doorways, props, two guards and a torch.

use std::f32::consts::FRAC_PI_2;

use filbert::asset::animation::Animator;
use filbert::prelude::*;

use crate::demos::skinning::SPROUT;

pub const ROOM: f32 = 12.0;
const HEIGHT: f32 = 4.0;
const PROPS: [(Shape, u32); 5] = [
    (Shape::Cylinder, 0x9a5b34),
    (Shape::Sphere, 0x3f7fb5),
    (Shape::Cube, 0xb08a4f),
    (Shape::Cone, 0xb5483f),
    (Shape::Torus, 0xd9b44a),
];

/// About so many rooms. The camera stands in the first, and looks down a row of doorways.
pub fn scene(rooms: u32) -> Scene {
    let mut scene = Scene::new();
    scene.settings.look = scene.settings.look.with_indirect_light();
    let camera = scene.spawn("Camera", Transform::at([0.6, 1.8, 4.0]).rotation([-0.05, 0.1, 0.0]));
    scene.add::<CameraComponent>(camera, |camera| {
        (camera.primary, camera.orthographic, camera.perspective_fov) = (true, false, 1.0);
        (camera.perspective_near, camera.perspective_far) = (0.1, 500.0);
    });
    let sun = scene.spawn("Sun", Transform::default().rotation([-0.9, 0.6, 0.0]));
    scene.add::<DirectionalLightComponent>(sun, |_| {});
    add(
        &mut scene,
        "Crate",
        Shape::Cube,
        0xc9873c,
        Transform::at([-2.5, 0.6, 0.5]).scale([1.2; 3]),
    );

    let side = rooms.isqrt().max(1);
    for column in 0..side {
        for row in 0..side {
            add_room(&mut scene, [column, row], side);
        }
    }
    scene
}

fn add_room(scene: &mut Scene, [column, row]: [u32; 2], side: u32) {
    let middle = vec3(ROOM * column as f32, 0.0, -ROOM * row as f32);
    let at = |x: f32, y: f32, z: f32| Transform::at(middle + vec3(x, y, z));
    for tile in 0..9 {
        let (x, z) = (4.0 * (tile % 3 - 1) as f32, 4.0 * (tile / 3 - 1) as f32);
        let shade = if tile % 2 == 0 { 0xa59d92 } else { 0x8f887e };
        add(scene, "Floor", Shape::Cube, shade, at(x, -0.1, z).scale([4.0, 0.2, 4.0]));
        add(scene, "Roof", Shape::Cube, 0x9c7a58, at(x, HEIGHT + 0.1, z).scale([4.0, 0.2, 4.0]));
    }

    // Each room builds two of its walls, and those at the edge of the level build the others too.
    let walls = [
        (0.0, true, row > 0),
        (-1.0, true, column > 0),
        (2.0, row + 1 == side, false),
        (1.0, column + 1 == side, false),
    ];
    for (quarters, _, has_door) in walls.into_iter().filter(|(_, is_built, _)| *is_built) {
        let turn: f32 = quarters * FRAC_PI_2;
        for along in [-4.0, 0.0, 4.0] {
            let place = glm::rotate_y_vec3(&vec3(along, 0.0, ROOM / 2.0), turn);
            let height = if has_door && along == 0.0 { 1.0 } else { HEIGHT };
            let wall = at(place.x, HEIGHT - height / 2.0, place.z).rotation([0.0, turn, 0.0]);
            add(scene, "Wall", Shape::Cube, 0xb9b4a8, wall.scale([4.0, height, 0.5]));
        }
    }

    let places =
        [-4.3_f32, -2.6, 2.6, 4.3].into_iter().flat_map(|x| [-4.3, -2.6, 2.6, 4.3].map(|z| (x, z)));
    for (index, (x, z)) in (0..).zip(places.filter(|(x, z)| x.abs().max(f32::abs(*z)) > 4.0)) {
        let (shape, color) = PROPS[(7 * index + 3 * column + row) as usize % PROPS.len()];
        let height = if shape == Shape::Torus { 0.2 } else { 0.6 };
        add(scene, "Prop", shape, color, at(x, height, z).scale([1.2; 3]));
    }
    let torch = scene.spawn("Torch", at(-3.0, 2.9, -3.6));
    scene.add::<PointLightComponent>(torch, |light| {
        (light.color, light.intensity) = (Color::hex(0xffc890), 40.0);
        (light.range, light.casts_shadows) = (Some(14.0), true);
    });
    for x in [-1.8, 1.8] {
        let guard = scene.spawn("Guard", at(x, 0.0, -2.0));
        scene.add::<MeshComponent>(guard, |mesh| mesh.model = Some(SPROUT.into()));
        scene.insert(guard, Animator::new("Idle"));
    }
}

fn add(scene: &mut Scene, tag: &str, shape: Shape, color: u32, transform: Transform) {
    let entity = scene.spawn(tag, transform);
    scene.add::<MeshComponent>(entity, |mesh| {
        (mesh.shape, mesh.color, mesh.roughness) = (shape, Some(Color::hex(color)), Some(0.8));
    });
}
