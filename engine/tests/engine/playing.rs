//! The runtime: its fixed step, its input, behaviours in Rust, and components of a user's own.

use std::cell::RefCell;
use std::rc::Rc;

use filbert::app::{GamepadAxis, GamepadButton, GamepadEvent, Touch};
use filbert::prelude::*;
use filbert::runtime::{Behaviour, Game, GameLayer, Runtime, STEP, World};
use filbert::scene::{ListItem, NativeScriptComponent, Project};

use crate::support::*;

#[derive(Clone, Debug, Default, PartialEq)]
struct Guard {
    lives: i32,
    target: Option<EntityId>,
    route: Vec<Stop>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Stop {
    post: Option<EntityId>,
    wait: f32,
}

impl Component for Guard {
    const KEY: &'static str = "GuardComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Lives", Field::Integer(&mut self.lives, 0..=9));
        fields("Target", Field::Entity(&mut self.target));
        fields("Route", Field::List(&mut self.route));
    }
}

impl ListItem for Stop {
    fn fields(&mut self, fields: &mut Fields) {
        fields("Post", Field::Entity(&mut self.post));
        fields("Wait", Field::Number(&mut self.wait, 0.0..=60.0));
    }
}

/// Makes a scene with a guard, a post that is its child, and a post that is not.
fn guarded() -> (Scene, [EntityId; 3], Guard) {
    let mut scene = Scene::new();
    scene.register::<Guard>();
    let entities = ["Guard", "Post", "Post"].map(|tag| scene.spawn(tag, Transform::default()));
    let [guard, near, far] = entities;
    scene.set_parent(near, Some(guard)).unwrap();
    let route = vec![Stop { post: Some(near), wait: 1.5 }, Stop::default()];
    let component = Guard { lives: 3, target: Some(far), route };
    scene.insert(guard, component.clone());
    (scene, entities, component)
}

#[test]
fn a_registered_component_survives_a_program_that_does_not_know_it() {
    let ((scene, [guard, ..], component), folder) = (guarded(), Folder::new());
    scene.save(folder.path("a.hazel")).unwrap();
    let mut unaware = Scene::load(folder.path("a.hazel")).unwrap();
    assert_eq!(unaware.unknown_keys(guard), ["GuardComponent"]);
    unaware.save(folder.path("b.hazel")).unwrap();

    let again = Game::new().component::<Guard>().load(folder.path("b.hazel")).unwrap();
    unaware.register::<Guard>();
    for scene in [again, unaware] {
        assert_eq!(
            (&*scene.get::<Guard>(guard).unwrap(), scene.unknown_keys(guard).len()),
            (&component, 0)
        );
    }
}

#[test]
fn a_duplicate_names_its_own_children_and_a_snapshot_brings_a_component_back() {
    let (mut scene, [guard, near, far], component) = guarded();
    let copy = scene.duplicate(guard).unwrap();
    let copied = scene.get::<Guard>(copy).unwrap().clone();
    let post = copied.route[0].post.unwrap();
    assert_eq!((copied.target, scene.parent(post)), (Some(far), Some(copy)));

    let before = scene.snapshot(guard);
    scene.get_mut::<Guard>(guard).unwrap().route.clear();
    assert_ne!(scene.snapshot(guard), before);
    scene.restore(guard, before.as_ref());
    assert_eq!(*scene.get::<Guard>(guard).unwrap(), component);

    assert_eq!(scene.entities_with::<(&Guard, &Transform)>(), [guard, copy]);
    assert_eq!(scene.find_all("Post").collect::<Vec<_>>(), [near, far, post]);
}

/// A game that moves every sprite right by one unit in each step.
fn marching() -> Game {
    Game::new().system("march", |world: &mut World| {
        for (_, (transform, _)) in world.scene.query::<(&mut Transform, &SpriteComponent)>() {
            transform.translation.x += 1.0;
        }
    })
}

#[test]
fn steps_are_fixed_and_what_is_drawn_lies_between_the_last_two() {
    let (gl, mut scene) = (Gl::new(), Scene::new());
    let square = scene.spawn("Square", Transform::default());
    scene.insert(square, SpriteComponent::default());
    let camera = scene.spawn("Camera", Transform::default());
    scene.add::<CameraComponent>(camera, |camera| {
        (camera.orthographic, camera.orthographic_size) = (true, 1.0)
    });
    (scene.settings.sky, scene.settings.background) = (SkyMode::Off, Color::BLACK);

    let mut layer = GameLayer::new(Runtime::new(&marching(), scene.copy()), gl.scene_renderer());
    let mut screen = Offscreen::new(&gl, [80, 10], 1).unwrap();
    for steps in [0.4, 0.9, 2.5] {
        screen.update(&mut layer, steps * STEP).unwrap();
    }
    assert_eq!(layer.runtime.world().scene.get::<Transform>(square).unwrap().translation.x, 3.0);
    // Ten pixels are a unit, and the square is drawn from 2 to 3.
    let is_lit = |x| pixel(screen.target(), x, 5)[0] > 128;
    assert_eq!([58, 61, 68, 71].map(is_lit), [false, true, true, false]);
    assert_eq!(*scene.get::<Transform>(square).unwrap(), Transform::default());
}

#[test]
fn a_pause_stops_time_but_not_a_single_step() {
    let mut runtime = Runtime::new(&Game::new(), Scene::new());
    runtime.set_paused(true);
    runtime.advance(0.1);
    runtime.step();
    assert_eq!(runtime.world().time(), STEP);
}

#[test]
fn a_press_shows_in_one_step_however_frames_fall() {
    let presses = Rc::new(RefCell::new(0));
    let counter = presses.clone();
    let game = Game::new().system("count", move |world: &mut World| {
        *counter.borrow_mut() += u32::from(world.input.was_key_pressed(Key::Space));
    });
    let mut runtime = Runtime::new(&game, Scene::new());
    runtime.advance(0.1 * STEP);
    for frame in [0.1 * STEP, 4.0 * STEP] {
        runtime.send(&Event::KeyPressed(Key::Space));
        runtime.send(&Event::KeyReleased(Key::Space));
        for _ in 0..20 {
            runtime.advance(frame);
        }
    }
    assert_eq!(*presses.borrow(), 2);
}

#[test]
fn gamepads_and_fingers_reach_the_input() {
    let mut runtime = Runtime::new(&Game::new(), Scene::new());
    let events = [
        Event::Gamepad(1, GamepadEvent::Pressed(GamepadButton::South)),
        Event::Gamepad(1, GamepadEvent::Moved(GamepadAxis::LeftX, 0.8)),
        Event::Gamepad(1, GamepadEvent::Moved(GamepadAxis::LeftY, 0.05)),
        Event::Gamepad(99, GamepadEvent::Connected),
        Event::TouchStarted(Touch::new(7, [10.0, 0.0])),
    ];
    for event in &events {
        runtime.send(event);
    }
    let input = runtime.world().input;
    assert!(input.gamepad(1).was_pressed(GamepadButton::South) && !input.gamepad(0).is_connected());
    assert_eq!(
        (input.gamepad(1).left_stick(), input.is_button_down(MouseButton::Left)),
        (vec2(0.8, 0.0), true)
    );

    runtime.send(&Event::TouchStarted(Touch::new(8, [20.0, 0.0])));
    runtime.send(&Event::TouchMoved(Touch::new(8, [40.0, 0.0])));
    let input = runtime.world().input;
    assert_eq!(
        (input.pinch(), input.touches().count(), input.is_button_down(MouseButton::Left)),
        (3.0, 2, false)
    );
}

#[derive(Default)]
struct Mayfly(u32);

impl Behaviour for Mayfly {
    fn on_create(&mut self, _: EntityId, world: &mut World) {
        world.scene.name += " born";
    }

    fn on_update(&mut self, entity: EntityId, world: &mut World) {
        self.0 += 1;
        if self.0 == 3 {
            world.destroy(entity);
        }
    }

    fn on_destroy(&mut self, _: EntityId, world: &mut World) {
        world.scene.name += format!(" died at {}", self.0).as_str();
    }
}

#[test]
fn a_behaviour_is_created_updated_and_destroyed_and_an_unknown_one_is_a_warning() {
    let mut scene = Scene::new();
    for class in ["Mayfly", "Mayfy"] {
        let entity = scene.spawn(class, Transform::default());
        scene.add::<NativeScriptComponent>(entity, |script| script.class_name = class.into());
    }
    let mut runtime = Runtime::new(&Game::new().behaviour::<Mayfly>("Mayfly"), scene);
    runtime.run_for(1.0);
    let scene = &mut runtime.world_mut().scene;
    assert_eq!((&*scene.name, scene.entities().len()), ("Untitled born died at 3", 1));
    assert!(matches!(&scene.take_warnings()[..], [only] if only.contains("`Mayfy`")));
}

#[test]
fn a_project_is_made_changed_and_opened_and_never_made_over_another() {
    let (folder, mut scene) = (Folder::new(), Scene::new());
    let path = folder.path("My game.hproj");
    let mut project = Project::create(&path, &scene).unwrap();
    assert!(Project::create(&path, &scene).is_err());

    scene.name = "Second".into();
    let second = project.asset_folder().join("Scenes/Level #2.hazel");
    scene.save(&second).unwrap();
    assert!(
        !project.set_start_scene(folder.path("outside.hazel")) && project.set_start_scene(&second)
    );
    project.save().unwrap();
    assert_eq!(Scene::load(&path).unwrap().name, "Second");
    assert_eq!(Project::around(&second).unwrap().name, "My game");
}

#[test]
fn saving_a_project_keeps_what_hazel_put_there() {
    let text = "# Ours\nProject:\n  Name: A\n  StartScene: a.hazel\n  AssetDirectory: Assets\n  ScriptModulePath: Bin/A.dll\n";
    let (folder, expected) = (Folder::new(), ["# Ours", "Bin/A.dll", "Name: B"]);
    let mut project = Project::load(folder.write("a.hproj", text)).unwrap();
    project.name = "B".into();
    project.save().unwrap();
    let saved = std::fs::read_to_string(project.path()).unwrap();
    assert!(expected.iter().all(|part| saved.contains(part)), "{saved}");
}
