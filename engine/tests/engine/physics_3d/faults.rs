//! Slips and bad numbers: each is a warning, and none is a panic.

use super::*;

#[test]
fn a_slip_that_would_do_nothing_is_one_warning_that_names_its_entity() {
    let flat_floor = "; Rigidbody2DComponent: {}, BoxCollider2DComponent: {}";
    let flat_body = "Rigidbody2DComponent: {BodyType: Dynamic}";
    let cases = [
        (format!("MeshComponent: {{}}, {DYNAMIC}"), FLOOR, "no 3D collider"),
        (format!("BoxColliderComponent: {{}}, {flat_body}"), FLOOR, "needs a RigidbodyComponent"),
        (format!("BoxCollider2DComponent: {{}}, {flat_body}"), FLOOR, "the ground is 3D"),
        (format!("BoxColliderComponent: {{}}, {DYNAMIC}"), flat_floor, "the ground is 2D"),
        (format!("BoxCollider2DComponent: {{}}, {DYNAMIC}"), FLOOR, "its body is 3D"),
        ("RigidbodyComponent: {Velocity: [1, 0, 0]}".into(), FLOOR, "is Static"),
        (format!("JointComponent: {{Other: 99}}, {DYNAMIC}"), FLOOR, "its Other"),
        (format!("JointComponent: {{Limits: [-90, 90]}}, {DYNAMIC}"), FLOOR, "radians"),
        (
            "CharacterControllerComponent: {}, PlayerControlsComponent: {}".into(),
            "; MeshComponent: {}",
            "make the level solid",
        ),
    ];
    for (components, other, expected) in cases {
        let mut runtime = start(&[&format!("at: [0, 5, 0]; {components}"), other]);
        runtime.run_for(0.1);
        let warnings = runtime.world_mut().scene.take_warnings();
        let is_right = |warning: &String| warning.contains("`E1`") && warning.contains(expected);
        assert!(
            matches!(&warnings[..], [warning] if is_right(warning)),
            "{expected}: {warnings:?}"
        );
    }
}

#[test]
fn a_bad_value_is_one_warning_that_names_its_entity() {
    type Edit = fn(&mut Runtime);
    let edits: [(Edit, &str); 9] = [
        (|runtime| body(runtime).velocity.x = f32::NAN, "not finite"),
        (|runtime| body(runtime).mass = Some(-1.0), "mass"),
        (|runtime| component::<Transform>(runtime, 1).scale.y = 0.0, "size is zero"),
        (|runtime| component::<Transform>(runtime, 1).translation.y = 1e30, "over a million"),
        (
            |runtime| component::<BoxColliderComponent>(runtime, 1).half_size.x = -1.0,
            "size is zero or less",
        ),
        (
            |runtime| component::<BoxColliderComponent>(runtime, 1).material.friction = f32::NAN,
            "friction",
        ),
        (
            |runtime| runtime.world_mut().scene.add::<MeshColliderComponent>(EntityId(1), |_| {}),
            "no MeshComponent",
        ),
        (
            |runtime| {
                runtime
                    .world_mut()
                    .scene
                    .add::<JointComponent>(EntityId(1), |joint| joint.axis.y = 0.0)
            },
            "axis is zero",
        ),
        (
            |runtime| {
                runtime.world_mut().scene.add::<ConvexColliderComponent>(EntityId(1), |hull| {
                    hull.points = vec![Vec3::x(), Vec3::y()]
                })
            },
            "one line",
        ),
    ];
    for (edit, cause) in edits {
        let mut runtime = start(&[
            falling("at: [0, 1, 0]", "", "Box"),
            falling("at: [5, 1, 0]", "", "Box"),
            FLOOR.into(),
        ]);
        edit(&mut runtime);
        runtime.run_for(1.0);
        let warnings = runtime.world_mut().scene.take_warnings();
        assert!(
            warnings.len() <= 2
                && warnings.iter().all(|warning| warning.contains("`E1` (entity 1)")),
            "{warnings:?}"
        );
        assert!(warnings.iter().any(|warning| warning.contains(cause)), "{cause}: {warnings:?}");
        assert_near(place(&runtime, 2), [5.0, 0.5, 0.0], 0.01);
    }
}

fn odd_number() -> impl Strategy<Value = f32> {
    prop_oneof![
        6 => -3.0..3.0_f32,
        2 => prop::sample::select(
            &[0.0, 1.0, -1.0, 1e-7, 1e-3, 1e5, -1e6, 1e30, f32::NAN, f32::INFINITY][..]
        ),
    ]
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn no_number_in_any_component_makes_a_step_panic(
        edits in prop::collection::vec((0..1000_usize, odd_number()), 1..12),
    ) {
        let mut runtime = start(&[
            "at: [0, 1, 2]; CharacterControllerComponent: {}, PlayerControlsComponent: {}",
            &format!(
                "{}, JointComponent: {{Other: 3}}",
                falling("at: [0, 1, 0]", "Mass: 1", "Box")
            ),
            &format!("{}, CapsuleColliderComponent: {{}}", falling("at: [1, 1, 0]", "", "Sphere")),
            "at: [0, 1, 0]; Parent: 2, MeshComponent: {Shape: Cone}, ConvexColliderComponent: {}",
            "Scale: [9, 1, 9]; MeshComponent: {Shape: Plane}, MeshColliderComponent: {}, \
             RigidbodyComponent: {BodyType: Kinematic}",
            "; CameraComponent: {}, FollowCameraComponent: {}",
        ]);
        for (which, number) in edits {
            let (scene, entity) = (&mut runtime.world_mut().scene, EntityId(1 + which as u64 % 6));
            let (kinds, mut count) = (scene.kinds(), 0);
            for kind in kinds {
                kind.edit(scene, entity, &mut |_, field| {
                    let numbers = match field {
                        Field::Number(value, _)
                        | Field::Angle(value)
                        | Field::OptionalNumber(Some(value), _) => std::slice::from_mut(value),
                        Field::Numbers(values) => values,
                        Field::Angles(values) => values.as_mut_slice(),
                        _ => &mut [],
                    };
                    for value in numbers {
                        count += 1;
                        *value = if count % 29 == which / 6 % 29 { number } else { *value };
                    }
                });
            }
            runtime.run_for(0.05);
            runtime.world_mut().cast_shape(
                CastShape::Sphere(number),
                [0.0, 5.0, 0.0],
                [0.0, number, 0.0],
                |_, _| true,
            );
        }
    }
}
