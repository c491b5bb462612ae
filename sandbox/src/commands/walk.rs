//! `--walk`: makes a scene or a model into a level to walk about in.

use filbert::prelude::*;
use filbert::scene::{CharacterControllerComponent, PlayerControlsComponent};

/// Makes everything solid, and puts a first-person player on the floor under the camera. If there
/// is none there, the player starts in the middle of the level. A scene that has a player keeps
/// that.
pub fn add_walker(scene: &mut Scene) {
    let roots: Vec<_> = scene.entities().filter(|entity| scene.parent(*entity).is_none()).collect();
    for root in roots {
        scene.make_solid(root);
    }
    if scene.query::<&PlayerControlsComponent>().next().is_some() {
        return;
    }
    let (view, bounds) = (scene.primary_camera(), scene.bounds(None));
    let top = vec3(bounds.center().x, bounds.max.y, bounds.center().z);
    let starts = view.map(|view| view.position()).into_iter().chain([bounds.center(), top]);
    let Some(feet) = starts.into_iter().find_map(|start| floor_under(scene, start)) else {
        return log::warn!("there is no floor under the camera or the middle, so nobody can walk");
    };

    for (_, camera) in scene.query::<&mut CameraComponent>() {
        camera.primary = false;
    }
    let [player, _] = scene.spawn_player(feet, 0.0);
    // Many kits have stairs of half a unit.
    scene.add::<CharacterControllerComponent>(player, |walker| walker.step_height = 0.55);
    let ahead = view.unwrap_or_default().forward();
    scene.insert(player, Transform::at(feet).rotation([0.0, ahead.x.atan2(ahead.z), 0.0]));
}

fn floor_under(scene: &mut Scene, point: Vec3) -> Option<Vec3> {
    let plumb = scene.spawn("Plumb", Transform::at(point));
    let height = scene.height_above_surface(plumb);
    scene.despawn(plumb);
    Some(point - Vec3::y() * height?)
}
