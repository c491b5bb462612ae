//! What scripts can do with 3D bodies, characters and clips.

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime};

use crate::support::*;

/// Plays for two seconds, and returns the text that the script of `Hero` has put on it. The floor's
/// top is at y = 0, and a wall's face is at x = 4.
#[track_caller]
fn said(components: &str, script: &str) -> String {
    let folder = Folder::new();
    let say = "fn say(all) {
        this.entity.text += all.map(|n| (n * 10.0).round() / 10.0 + 0.0).to_string();
    }";
    folder.write("Hero.rhai", format!("{script}\n{say}"));
    let text = format!(
        "Scene: S
Version: 1
Entities:
  - {{Entity: 1, TagComponent: {{Tag: Hero}}, TransformComponent: {{Translation: [0, 1, 0]}},
     TextComponent: {{TextString: ''}}, ScriptComponent: {{ClassName: Hero}}, {components}}}
  - {{Entity: 2, TagComponent: {{Tag: Floor}}, BoxColliderComponent: {{Friction: 0}},
     TransformComponent: {{Translation: [0, -0.5, 0], Scale: [99, 1, 99]}}}}
  - {{Entity: 3, TagComponent: {{Tag: Wall}}, BoxColliderComponent: {{}},
     CollisionLayerComponent: {{Layer: Walls}},
     TransformComponent: {{Translation: [5, 2, 0], Scale: [2, 4, 9]}}}}
  - {{Entity: 4, TagComponent: {{Tag: Prop}}, MeshComponent: {{}},
     TransformComponent: {{Translation: [0, 1, -5]}}}}"
    );
    let scene = Scene::load(folder.write("a.hazel", text)).unwrap();
    let mut runtime = Runtime::new(&Game::new(), scene);
    runtime.run_for(2.0);
    let scene = &mut runtime.world_mut().scene;
    assert_eq!(scene.take_warnings(), [""; 0]);
    scene.read::<TextComponent>(EntityId(1)).unwrap().text
}

#[test]
fn a_script_moves_a_3d_body_with_the_words_of_2d() {
    let body =
        "RigidbodyComponent: {BodyType: Dynamic, Mass: 2}, SphereColliderComponent: {Friction: 0}";
    let script = r#"
        fn on_create() {
            this.entity.velocity = vec3(1, 0, 0);
            this.entity.apply_impulse(vec3(0, 0, 6));
            this.entity.angular_velocity = vec3(0, 2, 0);
            after(1, "report");
        }
        fn on_contact(other, contact) {
            this.entity.text += other.tag;
            this.say([contact.normal.y.abs()]);
        }
        fn report() {
            let me = this.entity;
            this.say([me.velocity.x, me.velocity.z, me.angular_velocity.y, me.mass]);
            me.text += `${me.on_ground} ${me.contacts.len}`;
        }"#;
    assert_eq!(said(body, script), "Floor[1.0][1.0, 3.0, 2.0, 2.0]true 1");
}

#[test]
fn a_script_walks_a_character_up_to_a_wall() {
    let script = r#"
        fn on_create() { after(0.8, "report"); after(1.9, "report"); }
        fn on_update() { this.entity.velocity.x = 3; }
        fn on_contact(other) { this.entity.text += other.tag; }
        fn report() {
            this.say([this.entity.position.x, this.entity.speed]);
            this.entity.text += this.entity.on_ground;
        }"#;
    let character = "CharacterControllerComponent: {Radius: 0.5}";
    assert_eq!(said(character, script), "Floor[2.4, 3.0]trueWall[3.5, 0.0]true");
}

#[test]
fn a_script_casts_rays_and_shapes_and_makes_a_mesh_solid() {
    let script = r#"
        fn on_create() {
            let me = this.entity;
            let from = me.position;
            let to = from + me.right * 9;
            let ray = cast_ray(from, to);
            this.say([ray.distance, ray.normal.x, ray.point.y]);
            let hits = [cast_sphere(from, to, 0.5), cast_box(from, to, vec3(2, 1, 1))];
            this.say(hits.map(|hit| hit.distance));
            me.text += cast_ray(from, to - me.up * 9, "Walls") == ();
            me.text += overlap_sphere(vec3(3.8, 0.1, 0), 0.5).len;
            me.text += ` ${overlap_point(vec3(5, 1, 9)).len}`;

            me.text += cast_ray(from, from + me.forward * 9) == ();
            find("Prop").make_solid();
            this.say([cast_ray(from, from + me.forward * 9).distance]);
        }"#;
    assert_eq!(said("", script), "[4.0, -1.0, 1.0][3.5, 3.0]true2 0true[4.5]");
}

#[test]
fn a_script_hears_of_the_events_of_its_clip() {
    let model = "MeshComponent: {ModelPath: 'filbert:/assets/models/sprout.glb'}, \
        AnimatorComponent: {Clip: Walk}, \
        ClipEventsComponent: {Events: [{Clip: Walk, Time: 0.5, Name: Step}]}";
    let script = "fn on_clip_event(name) { this.entity.text += name; this.say([time()]); }";
    assert_eq!(said(model, script), "Step[0.5]Step[1.4]");
}

#[test]
fn a_character_looks_with_its_front_and_is_knocked_back() {
    let script = r#"
        fn on_create() {
            let me = this.entity;
            me.look_at(find("Wall"));
            me.apply_impulse(me.forward * -2);
            this.say([me.forward.x, me.right.z, me.up.y, me.velocity.x]);

            let behind = vec3(-3, 2, 0);
            me.layer = "Heroes";
            for filter in ["Heroes", me, [me, "Heroes", "Walls"]] {
                me.text += cast_ray(behind, vec3(9, 2, 0), filter).entity.tag;
            }
            me.text += me.crushed;
        }"#;
    assert_eq!(
        said("CharacterControllerComponent: {}", script),
        "[1.0, 1.0, 1.0, -2.0]HeroWallWallfalse"
    );
}
