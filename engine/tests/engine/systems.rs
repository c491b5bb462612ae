//! Systems that reach other entities, and the errors that their mistakes give.

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime, World};

use crate::support::*;

#[derive(Clone, Debug, PartialEq)]
struct Health(i32);

/// Starts a scene with entities A, B and C, whose health is 1, 2 and 3.
fn start(game: Game) -> Runtime {
    let mut scene = Scene::new();
    for (tag, health) in [("A", 1), ("B", 2), ("C", 3)] {
        let entity = scene.spawn(tag, Transform::default());
        scene.insert(entity, Health(health));
    }
    Runtime::new(&game, scene)
}

#[test]
fn each_may_change_spawn_and_delete_others_and_writes_its_own_back() {
    let mut runtime = start(Game::new());
    let (world, mut seen) = (runtime.world_mut(), Vec::new());
    let [a, b, c] = ["A", "B", "C"].map(|tag| world.scene.named(tag).unwrap());
    let visited = world.each::<(&mut Health, &Tag, Option<&mut SpriteComponent>)>(
        |world, entity, (health, tag, sprite)| {
            seen.push((tag.0.clone(), health.0, sprite.is_some()));
            health.0 *= 10;
            if entity == a {
                world.scene.despawn(b);
                world.scene.write::<Health>(c)?.0 += 4;
                let new = world.scene.spawn("D", Transform::default());
                world.scene.insert(new, Health(0));
            }
            Ok(())
        },
    );
    visited.unwrap();
    assert_eq!(seen, [("A".into(), 1, false), ("C".into(), 7, false)]);
    assert_eq!(
        [a, c].map(|entity| world.scene.read(entity).ok()),
        [Some(Health(10)), Some(Health(70))]
    );
}

#[test]
fn a_mistake_is_an_error_that_names_the_component() {
    let mut runtime = start(Game::new());
    let world = runtime.world_mut();
    let a = world.scene.named("A").unwrap();
    assert_fails(world.scene.named("Z"), &["`Z`"]);
    assert_fails(world.scene.read::<SpriteComponent>(a), &["`A` has no", "SpriteComponent"]);
    assert_fails(world.scene.write::<Health>(EntityId(0)), &["Health", "does not exist"]);
    assert_fails(world.each::<(&Tag, &mut Health, &Health)>(|_, _, _| Ok(())), &["Health` twice"]);
    let twice = world.each::<&mut Transform>(|world, entity, _| {
        world.set_position(entity, [1.0; 3]);
        Ok(())
    });
    assert_fails(twice, &["Transform` of `A`", "through the world"]);
}

#[test]
fn a_query_that_names_a_component_twice_finds_nothing_and_says_so_once() {
    let mut runtime = start(Game::new());
    let scene = &mut runtime.world_mut().scene;
    let heard = warnings(|| {
        (0..2).for_each(|_| assert_eq!(scene.query::<(&mut Transform, &Transform)>().count(), 0))
    });
    assert!(matches!(&heard[..], [only] if only.contains("Transform` twice")), "{heard:?}");
    assert_eq!(scene.query::<(&Transform, &Transform)>().count(), 3);
}

#[test]
fn a_system_that_fails_is_one_warning_with_its_name_and_goes_on() {
    let mut runtime = start(Game::new().system("hurt", |world: &mut World| -> Result<()> {
        let a = world.scene.named("A")?;
        world.scene.write::<Health>(a)?.0 -= 1;
        world.scene.named("Medic")?;
        Ok(())
    }));
    for expected in [&["the system `hurt` failed: no entity has the tag `Medic`"][..], &[]] {
        runtime.run_for(0.5);
        assert_eq!(runtime.world_mut().scene.take_warnings(), expected);
    }
    let scene = &runtime.world().scene;
    assert_eq!(scene.read(scene.named("A").unwrap()), Ok(Health(-59)));
}

#[test]
fn each_may_run_a_large_query_over_others() {
    let mut runtime = start(Game::new());
    let world = runtime.world_mut();
    for _ in 0..100 {
        let coin = world.scene.spawn("Coin", Transform::default());
        world.scene.insert(coin, CircleComponent::default());
    }
    let spin_coins = world.each::<(&Health, &mut Transform)>(|world, _, _| {
        for (_, (_, transform)) in world.scene.query::<(&CircleComponent, &mut Transform)>() {
            transform.rotation.z += 1.0;
        }
        Ok(())
    });
    spin_coins.unwrap();
    assert_eq!(world.scene.pose_2d(world.scene.named("Coin").unwrap()).1, 3.0);
}
