//! After any edits, the caches of a scene and of its physics give what a fresh copy of the scene
//! does.

use filbert::asset::animation::Animator;
use filbert::prelude::*;
use filbert::runtime::{Game, Runtime, STEP, World};
use filbert::scene::*;
use proptest::prelude::*;

use crate::retained::{picture, quick_renderer};
use crate::support::*;

const KINDS_OF_EDIT: u8 = 39;
const SHEET: &str = "sheet.png";

type Edit = (u8, usize, f32);

fn edits(count: usize) -> impl Strategy<Value = Vec<Vec<Edit>>> {
    let edit = (0..KINDS_OF_EDIT, 0..100_usize, -2.0..2.0_f32);
    prop::collection::vec(prop::collection::vec(edit, 1..4), count)
}

/// Six entities that are `gap` apart, with enough others between them to lie in several chunks.
fn start(gap: f32, others: usize) -> Runtime {
    let mut scene = Scene::new();
    scene.settings.sky = SkyMode::Off;
    scene.set_image(
        SHEET,
        &Handle::new(Image::from_fn(2, 2, |x, y| Color::rgb(x as f32, y as f32, 1.0))),
    );
    for index in 0..6_u8 {
        let entity = scene
            .spawn("Actor", Transform::at([gap * f32::from(index), 0.0, f32::from(index % 2)]));
        scene.add::<SpriteComponent>(entity, |sprite| {
            sprite.color = Color::hsv(f32::from(index) / 6.0, 1.0, 1.0)
        });
        scene.insert(entity, BoxCollider2DComponent::default());
        scene.add::<Rigidbody2DComponent>(entity, |body| body.body_type = body_type(index.into()));
        for _ in 0..others {
            scene.spawn("", Transform::default());
        }
    }
    Runtime::new(&Game::new(), scene)
}

fn body_type(number: usize) -> BodyType {
    [BodyType::Static, BodyType::Dynamic, BodyType::Kinematic][number % 3]
}

fn change<C: Component>(scene: &mut Scene, entity: EntityId, change: impl FnOnce(&mut C)) {
    match scene.get_mut::<C>(entity) {
        Some(component) => change(component),
        None => scene.add::<C>(entity, change),
    }
}

fn edit(world: &mut World, kept: &mut Vec<(EntityId, Snapshot)>, (kind, which, number): Edit) {
    let scene = &mut world.scene;
    let all: Vec<_> = scene.find_all("Actor").collect();
    let (entity, other) = (all[which % all.len()], all[which / 7 % all.len()]);
    let color = Color::hsv(number, 1.0, 1.0).with_alpha(if which % 3 == 0 { 0.7 } else { 1.0 });
    match kind {
        0 => change::<Transform>(scene, entity, |transform| transform.translation.y += number),
        1 => {
            change::<Transform>(scene, entity, |transform| transform.translation.z = number.round())
        }
        2 => change::<Transform>(scene, entity, |transform| transform.rotation.z = number),
        3 => change::<Transform>(scene, entity, |transform| {
            transform.scale = Vec3::repeat(1.0 + number.abs())
        }),
        4 => {
            for (_, transform) in scene.query::<&mut Transform>() {
                transform.translation.y -= number / 4.0;
            }
        }
        5 => {
            for (_, sprite) in scene.query::<&mut SpriteComponent>() {
                sprite.color.g = number.abs();
            }
        }
        6 => change::<SpriteComponent>(scene, entity, |sprite| sprite.color = color),
        7 => {
            change::<SpriteComponent>(scene, entity, |sprite| sprite.layering.order = number as i32)
        }
        8 => change::<SpriteComponent>(scene, entity, |sprite| sprite.texture = Some(SHEET.into())),
        9 => change::<SpriteComponent>(scene, entity, |sprite| sprite.layering.overlay ^= true),
        10 => change::<MeshComponent>(scene, entity, |mesh| mesh.color = Some(color)),
        11 => change::<MeshComponent>(scene, entity, |mesh| mesh.texture = Some(SHEET.into())),
        12 => change::<MeshComponent>(scene, entity, |mesh| {
            mesh.model = Some("filbert:/assets/models/sprout.glb".into())
        }),
        13 => change::<Animator>(scene, entity, |animator| animator.time = number.abs()),
        14 => change::<CircleComponent>(scene, entity, |circle| circle.color = color),
        15 => change::<TextComponent>(scene, entity, |text| text.text = which.to_string()),
        16 | 17 => change::<TileMapComponent>(scene, entity, |map| {
            (map.texture, map.cell_size) = (Some(SHEET.into()), [1, 1]);
            map.legend = vec![TileKind::new('#', u32::from(kind % 4), true)];
            map.set_letter(which as u16 % 3, 0, '#');
        }),
        18 => {
            _ = scene.set_tile(
                entity,
                which as u16 % 3,
                which as u16 % 2,
                if number > 0.0 { '#' } else { '.' },
            )
        }
        19 => scene.set_image(SHEET, &Handle::new(Image::from_fn(2, 2, |_, _| color))),
        20 => scene.image(SHEET).set_pixel(0, 0, color).unwrap(),
        21 => {
            let mut present = scene.kinds();
            present.retain(|kind| kind.is_on(scene, entity));
            present[which % present.len()].remove_from(scene, entity);
        }
        22 => _ = scene.set_parent(entity, Some(other).filter(|_| number > -1.0)),
        23 if scene.tree(Some(entity)).len() < all.len() => scene.despawn(entity),
        24 if scene.parent(entity).is_none() && all.len() < 20 => {
            let copy = scene.duplicate(entity).unwrap();
            change::<Transform>(scene, copy, |transform| transform.translation.y += 3.0 * number);
        }
        25 => kept.push((entity, scene.snapshot(entity).unwrap())),
        26 => {
            _ = kept
                .pop_if(|_| scene.children(entity).count() == 0)
                .map(|(id, was)| scene.restore(id, Some(&was)))
        }
        27 if scene.remove::<Hidden>(entity).is_none() => scene.insert(entity, Hidden),
        28 => change::<Rigidbody2DComponent>(scene, entity, |body| {
            body.body_type = body_type(which / 7)
        }),
        29 => change::<Rigidbody2DComponent>(scene, entity, |body| body.velocity.y = number),
        30 => change::<BoxCollider2DComponent>(scene, entity, |collider| {
            collider.size.y = 0.2 + number.abs()
        }),
        31 => change::<CircleCollider2DComponent>(scene, entity, |collider| {
            collider.radius = 0.2 + number.abs()
        }),
        32 => world.apply_impulse(entity, [0.0, number]),
        33 => {
            let place = scene.world_transform(entity).column(3).xyz();
            world.teleport(entity, place + vec3(0.0, number, 0.0));
        }
        34 => change::<BillboardComponent>(scene, entity, |board| board.upright = number > 0.0),
        35 => change::<BoxColliderComponent>(scene, entity, |collider| {
            collider.half_size.y = 0.2 + number.abs()
        }),
        36 => change::<SphereColliderComponent>(scene, entity, |ball| ball.offset.y = number),
        37 => scene.insert(entity, MeshColliderComponent::default()),
        38 => scene.make_solid(entity),
        _ => {}
    }
}

/// For each actor: its place and angle, its speed, its mass if that counts, and where a ray meets it.
fn measure(world: &World) -> Vec<f32> {
    let of = |entity| {
        let ((place, angle, _), body) = (
            world.scene.pose_2d(entity),
            world.scene.read::<Rigidbody2DComponent>(entity).unwrap_or_default(),
        );
        let mass = world.mass(entity).filter(|_| body.body_type == BodyType::Dynamic);
        [place.x, place.y, angle, body.velocity.y, mass.unwrap_or(0.0)]
    };
    world.scene.find_all("Actor").flat_map(of).chain(rays(world)).collect()
}

fn rays(world: &World) -> Vec<f32> {
    let down_on = |entity| {
        let x = world.scene.pose_2d(entity).0.x + 0.137;
        world.cast_ray([x, 90.0], [x, -90.0]).map_or(0.0, |hit| hit.distance)
    };
    world.scene.find_all("Actor").map(down_on).collect()
}

fn rays_3d(world: &mut World) -> Vec<f32> {
    let down_on = |entity| {
        let place = world.scene.world_transform(entity).column(3).xyz() + vec3(0.137, 0.0, 0.09);
        let [from, to] = [90.0, -90.0].map(|y| vec3(place.x, y, place.z));
        (from, to)
    };
    let all: Vec<_> = world.scene.find_all("Actor").map(down_on).collect();
    let cast = |(from, to)| world.cast_ray_3d(from, to).map_or(0.0, |hit| hit.distance);
    all.into_iter().map(cast).collect()
}

fn are_near(first: &[f32], second: &[f32]) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(a, b)| (a - b).abs() < 0.01)
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn after_any_edits_a_scene_draws_what_a_fresh_copy_does(rounds in edits(20)) {
        let (gl, mut runtime, mut kept) = (Gl::new(), start(0.4, 300), Vec::new());
        let mut renderer = quick_renderer(&gl);
        for round in rounds {
            // A frame between two steps shows things where they are not, which must not last.
            runtime.advance(round[0].2 * STEP);
            runtime.submit(&mut Frame::new());
            for one in &round {
                edit(runtime.world_mut(), &mut kept, *one);
            }
            let scene = &mut runtime.world_mut().scene;
            let shown = picture(&gl, &mut renderer, |frame| scene.submit(frame));
            prop_assert!(shown == picture(&gl, &mut renderer, |frame| scene.copy().submit(frame)), "{round:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn after_any_edits_the_next_step_of_physics_is_that_of_a_fresh_copy(rounds in edits(16)) {
        let (mut runtime, mut kept) = (start(30.0, 12), Vec::new());
        for round in rounds {
            for one in &round {
                edit(runtime.world_mut(), &mut kept, *one);
                rays(runtime.world());
            }
            let mut fresh = Runtime::new(&Game::new(), runtime.world().scene.copy());
            prop_assert!(are_near(&rays(runtime.world()), &rays(fresh.world())), "{round:?}");
            runtime.step();
            fresh.step();
            // A contact is solved from the impulses of the step before, which no copy has.
            let is_touching = |world: &World| world.scene.find_all("Actor").any(|other| !world.touching(other).is_empty());
            if is_touching(runtime.world()) || is_touching(fresh.world()) {
                break;
            }
            let (found, expected) = (measure(runtime.world()), measure(fresh.world()));
            prop_assert!(are_near(&found, &expected), "{round:?}\n{found:?}\n{expected:?}");
        }
    }

    #[test]
    fn after_any_edits_the_3d_colliders_are_those_of_a_fresh_copy(rounds in edits(8)) {
        let (mut runtime, mut kept) = (start(30.0, 12), Vec::new());
        for round in rounds {
            for one in &round {
                edit(runtime.world_mut(), &mut kept, *one);
                rays_3d(runtime.world_mut());
            }
            runtime.step();
            let mut fresh = Runtime::new(&Game::new(), runtime.world().scene.copy());
            let (found, expected) = (rays_3d(runtime.world_mut()), rays_3d(fresh.world_mut()));
            prop_assert!(are_near(&found, &expected), "{round:?}\n{found:?}\n{expected:?}");
        }
    }

    #[test]
    fn after_any_edits_the_indexes_find_what_a_search_does(rounds in edits(8)) {
        let (mut runtime, mut kept) = (start(30.0, 1), Vec::new());
        for one in rounds.concat() {
            edit(runtime.world_mut(), &mut kept, one);
            let scene = &mut runtime.world_mut().scene;
            let renamed = scene.entities().nth(one.1 % 9).filter(|other| scene.tag(*other) != "Actor");
            if let Some(entity) = renamed {
                scene.insert(entity, Tag(one.0.to_string()));
            }
            for entity in scene.entities() {
                let tag = scene.tag(entity);
                prop_assert!(scene.find_all(&tag).eq(scene.entities().filter(|other| scene.tag(*other) == tag)));
                prop_assert!(scene.children(entity).eq(scene.entities().filter(|other| scene.parent(*other) == Some(entity))));
            }
        }
    }
}

#[test]
fn a_body_that_physics_moves_is_drawn_there_by_a_plain_submit() {
    let (gl, mut scene) = (Gl::new(), Scene::new());
    scene.settings.look.tone_mapping = ToneMapping::None;
    let entity = scene.spawn("", Transform::at([-2.5, 0.5, 0.0]));
    scene.add::<SpriteComponent>(entity, |sprite| sprite.color = Color::RED);
    scene.add::<Rigidbody2DComponent>(entity, |body| {
        (body.body_type, body.velocity.x) = (BodyType::Kinematic, 4.0)
    });
    let (mut runtime, target) = (Runtime::new(&Game::new(), scene), gl.screen(8, 8));
    for column in [1, 5] {
        let mut frame = front_view();
        runtime.world_mut().scene.submit(&mut frame);
        quick_renderer(&gl).render(&frame, &target).unwrap();
        assert_pixel(pixel(&target, column, 3), RED);
        runtime.run_for(1.0);
    }
}

#[test]
fn more_changes_than_the_log_lists_are_all_seen() {
    let mut runtime = start(30.0, 1000);
    let (first, all): (_, Vec<_>) =
        (runtime.world().scene.find("Actor").unwrap(), runtime.world().scene.entities().collect());
    for entity in all {
        let scene = &mut runtime.world_mut().scene;
        scene.write::<Transform>(entity).unwrap().translation.y = 5.0;
        scene.write::<Tag>(entity).unwrap().0.push('!');
    }
    assert_eq!(runtime.world().scene.find("Actor!"), Some(first));
    for _ in 0..2 {
        assert_eq!(runtime.world().cast_ray([0.0, 9.0], [0.0, -9.0]).unwrap().point.y, 5.5);
        runtime.step();
    }
}

#[test]
fn a_world_that_is_given_another_scene_forgets_the_bodies_of_the_last() {
    let mut runtime = start(30.0, 0);
    runtime.world_mut().scene = Scene::new();
    for _ in 0..2 {
        assert!(runtime.world().cast_ray([0.0, 9.0], [0.0, -9.0]).is_none());
        runtime.step();
    }
}
