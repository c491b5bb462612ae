//! Casts and overlaps, and making, fitting and lowering onto solid meshes.

use super::*;

#[test]
fn casts_and_overlaps_see_the_scene_as_it_is_now() {
    for kind in ["", "RigidbodyComponent: {}", "RigidbodyComponent: {BodyType: Kinematic}", DYNAMIC]
    {
        let sensor = "at: [-3, 0, 0]; SphereColliderComponent: {Sensor: true}";
        let mut runtime = weightless(&[
            &format!("Scale: [2, 2, 2]; BoxColliderComponent: {{}}, {kind}")[..],
            sensor,
        ]);
        for x in [0.0, 3.0, 40.0] {
            component::<Transform>(&mut runtime, 1).translation.x = x;
            for _ in 0..2 {
                let (world, ends) = (runtime.world_mut(), [[-9.0, 0.2, 0.0], [90.0, 0.2, 0.0]]);
                let capsule = CastShape::Capsule { radius: 0.3, height: 2.0 };
                for (shape, reach) in [
                    (CastShape::Point, 0.0),
                    (CastShape::Sphere(0.5), 0.5),
                    (CastShape::Box(vec3(4.0, 1.0, 1.0)), 2.0),
                    (capsule, 0.3),
                ] {
                    let hit = world.cast_shape(shape, ends[0], ends[1], |_, _| true).unwrap();
                    assert_near(
                        [hit.distance, hit.point.x, hit.normal.x],
                        [x + 8.0 - reach, x - 1.0, -1.0],
                        2e-3,
                    );
                }
                assert!(
                    world
                        .cast_shape(CastShape::Point, ends[0], ends[1], |scene, hit| scene.tag(hit)
                            != "E1")
                        .is_none()
                );
                assert!(
                    world.cast_ray_3d([x, 0.0, 0.0], [x, 9.0, 0.0]).is_none(),
                    "it starts inside"
                );
                assert_eq!(
                    world.overlap_shape(CastShape::Point, [x + 0.9, 0.9, 0.9]),
                    [EntityId(1)]
                );
                assert_eq!(
                    world.overlap_shape(CastShape::Sphere(0.6), [-4.0, 0.0, 0.0]),
                    [EntityId(2)]
                );
                assert_eq!(world.overlap_shape(CastShape::Sphere(0.6), [x + 1.5, 1.5, 0.0]), []);
                runtime.step();
            }
        }
    }
}

fn height_at(runtime: &mut Runtime, x: f32) -> Option<f32> {
    let hit = runtime.world_mut().cast_ray_3d([x, 9.0, 0.01], [x, -9.0, 0.01]);
    hit.map(|hit| (hit.point.y * 100.0).round() / 100.0)
}

#[test]
fn one_mesh_collider_makes_all_under_it_solid_and_make_solid_does_so_for_any_scene() {
    let mut scene = scene_of(
        "",
        &[
            "at: [0, 1, 0];",
            "at: [0, 0, 0]; Parent: 1, MeshComponent: {}",
            "at: [3, 1, 0]; Parent: 2, MeshComponent: {}",
            "at: [6, 0, 0]; Parent: 1, MeshComponent: {}, SphereColliderComponent: {Sensor: true}",
            "at: [9, 0, 0]; MeshComponent: {}",
            "at: [3, 1, 0]; Parent: 5, MeshComponent: {}",
            "at: [15, 0, 0]; MeshComponent: {ModelPath: 'filbert:/assets/models/sprout.glb'}, \
             AnimatorComponent: {}",
            "at: [18, 0, 0]; PointLightComponent: {}",
        ],
    );
    for root in [1, 5, 7, 8, 1] {
        scene.make_solid(EntityId(root));
    }
    assert_eq!(scene.entities_with::<&MeshColliderComponent>(), [1, 5, 6].map(EntityId));
    assert_eq!(scene.entities_with::<&CapsuleColliderComponent>(), [EntityId(7)]);
    let mut runtime = Runtime::new(&Game::new(), scene);
    let heights = [0.0, 3.0, 6.0, 9.0, 12.0].map(|x| height_at(&mut runtime, x));
    assert_eq!(heights, [Some(1.5), Some(2.5), None, Some(0.5), Some(1.5)]);
    assert!(height_at(&mut runtime, 15.0).is_some_and(|y| y > 1.3));
}

#[test]
fn a_mesh_collider_follows_a_mesh_that_is_built_in_code() {
    let mut runtime = start(&["; MeshComponent: {}, MeshColliderComponent: {}"]);
    let ground = DynamicMesh::<MeshVertex>::new();
    component::<MeshComponent>(&mut runtime, 1).mesh = Some(ground.mesh().clone());
    for y in [1.0, 2.0] {
        let corners = [[-1.0, y, 1.0], [1.0, y, 1.0], [0.0, y, -1.0]]
            .map(|corner| MeshVertex::new(corner, [0.0, 1.0, 0.0], [0.0; 2]));
        ground.set(&corners, &[0, 1, 2]).unwrap();
        runtime.step();
        assert_eq!(height_at(&mut runtime, 0.0), Some(y));
    }
}

#[test]
fn a_fitted_collider_holds_the_meshes_of_its_entity_and_those_under_it() {
    let mut scene = scene_of(
        "",
        &[
            "at: [7, 7, 7], Scale: [3, 3, 3]; BoxColliderComponent: {}, \
             CharacterControllerComponent: {}",
            "at: [0, 2, 0], Scale: [1, 4, 2]; Parent: 1, MeshComponent: {}",
            "; MeshComponent: {Shape: Plane}, BoxColliderComponent: {}",
        ],
    );
    let [cuboid, character] = [
        ComponentKind::of::<BoxColliderComponent>(),
        ComponentKind::of::<CharacterControllerComponent>(),
    ];
    for (id, kind) in [(1, cuboid), (1, character), (3, cuboid)] {
        scene.fit_collider(EntityId(id), kind).unwrap();
    }
    let fitted = |id| scene.read::<BoxColliderComponent>(EntityId(id)).unwrap();
    assert_eq!([fitted(1).offset, fitted(1).half_size], [vec3(0.0, 2.0, 0.0), vec3(0.5, 2.0, 1.0)]);
    assert_near(
        [fitted(3).offset.y + fitted(3).half_size.y, fitted(3).half_size.y],
        [0.0, 0.005],
        1e-6,
    );
    let character = scene.read::<CharacterControllerComponent>(EntityId(1)).unwrap();
    assert_eq!((character.offset, character.height), (Vec3::zeros(), 4.0));
}

#[test]
fn the_surface_under_a_mesh_is_found_without_colliders() {
    let height = |line: &str| {
        let table = "at: [0, 1, 0], Scale: [2, 0.2, 2]; MeshComponent: {}";
        let roof = "at: [0, 6, 0], Scale: [90, 1, 90]; MeshComponent: {}";
        let ramp = "at: [10, 1, 0], Rotation: [0, 0, 0.5], Scale: [4, 1, 4]; \
            MeshComponent: {Shape: Plane}";
        let floor = "Scale: [30, 1, 30]; MeshComponent: {Shape: Plane}";
        scene_of("", &[line, table, roof, ramp, floor]).height_above_surface(EntityId(1))
    };
    let cube = |at: &str| height(&format!("at: [{at}]; MeshComponent: {{}}"));
    for (at, expected) in [
        ("1.3, 4, 0", 2.4),
        ("1.6, 4, 0", 3.5),
        ("1.5, 1, 0", 0.5),
        ("5, 0.2, 0", -0.3),
        ("5, 0.5, 0", 0.0),
    ] {
        assert_near([cube(at).unwrap()], [expected], 1e-3);
    }
    assert_eq!(cube("20, 4, 0"), None);
    assert_near(
        [height("at: [10, 4, 0]; MeshComponent: {Shape: Sphere}").unwrap()],
        [3.0 - 0.5 / 0.5_f32.cos()],
        0.01,
    );
    assert_near([height("at: [0, 4, 0]; PointLightComponent: {}").unwrap()], [2.9], 1e-3);
    assert_near([height("at: [5, 4, 0]; CharacterControllerComponent: {}").unwrap()], [4.0], 0.01);
}
