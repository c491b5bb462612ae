//! Moves animators on by a step: blends their clips by speed, and finds the events that they pass.

use super::STEP;
use crate::asset::Handle;
use crate::asset::animation::{Animator, Blend, Pose};
use crate::scene::*;

/// The share of the way to the true speed that the blend's speed goes in a step.
const SMOOTHING: f32 = 0.2;

/// Advances every animator. `events` gets each event that one passes, with its entity.
pub(super) fn step_animators(scene: &mut Scene, events: &mut Vec<(EntityId, String)>) {
    events.clear();
    for (_, animator) in scene.query::<hecs::Without<&mut Animator, &SpeedBlendComponent>>() {
        animator.blend = None;
    }
    for entity in scene.entities_with::<&SpeedBlendComponent>() {
        blend_by_speed(scene, entity);
    }
    for entity in scene.entities_with::<&ClipEventsComponent>() {
        find_events(scene, entity, events);
    }
    scene.animate(STEP);
}

fn blend_by_speed(scene: &mut Scene, entity: EntityId) -> Option<()> {
    let model = animated_model(scene, entity, SpeedBlendComponent::KEY)?;
    let speed = smoothed_speed(scene, entity)?;
    let mut clips = Vec::new();
    for BlendClip { clip, speed } in scene.read::<SpeedBlendComponent>(entity).ok()?.clips {
        clips.extend(
            find_clip(scene, entity, &model.rest, &clip)
                .filter(|_| speed.is_finite())
                .map(|index| (index, speed)),
        );
    }
    clips.sort_by(|a, b| a.1.total_cmp(&b.1));

    let animator = scene.get_mut::<Animator>(entity)?;
    let playing = model.rest.find_clip(&animator.clip);
    let is_blending =
        animator.clip.is_empty() || clips.iter().any(|(clip, _)| playing == Some(*clip));
    let earlier = animator.blend.take();
    let faster = clips.iter().position(|(_, own)| *own > speed).unwrap_or(clips.len());
    let (first, low) = *clips.get(faster.saturating_sub(1)).filter(|_| is_blending)?;
    let (second, high) = *clips.get(faster).unwrap_or(&(first, low));

    let weight = if high > low { (speed - low) / (high - low) } else { 0.0 };
    // A clip's stride is how far it goes in one loop. To keep the feet from sliding, the blend must
    // loop once in each of its own strides.
    let [slow, fast] = [first, second].map(|clip| model.rest.clips()[clip].duration().max(STEP));
    let stride = low * slow + (high * fast - low * slow) * weight;
    let rate = if stride > 0.0 { speed / stride } else { fast.recip() };
    let phase = earlier.map_or(animator.time / fast, |earlier| earlier.phase);
    let starts_idle = low <= 0.0;
    animator.blend = Some(Blend { clips: [first, second], weight, phase, rate, starts_idle });
    Some(())
}

fn smoothed_speed(scene: &mut Scene, entity: EntityId) -> Option<f32> {
    let position = scene.world_transform(entity).column(3).xyz();
    let character = scene
        .lineage(entity)
        .find_map(|above| Some(scene.get::<CharacterControllerComponent>(above)?.speed()));
    // An entity that has just been teleported has no earlier place.
    let has_jumped =
        scene.lineage(entity).any(|above| !scene.entities.has::<&entities::Previous>(above));
    let blend = scene.get_mut::<SpeedBlendComponent>(entity)?;
    let last = blend.last_position.replace(position).filter(|_| !has_jumped);
    let measured = last.map_or(0.0, |last| (position - last).xz().norm() / STEP);
    let speed = super::clamp_or_low(blend.speed.or(character).unwrap_or(measured), 0.0, 1e6);
    let smoothed = blend.smoothed_speed.map_or(speed, |last| last + (speed - last) * SMOOTHING);
    Some(*blend.smoothed_speed.insert(if (smoothed - speed).abs() < 1e-3 {
        speed
    } else {
        smoothed
    }))
}

fn find_events(
    scene: &mut Scene,
    entity: EntityId,
    found: &mut Vec<(EntityId, String)>,
) -> Option<()> {
    let model = animated_model(scene, entity, ClipEventsComponent::KEY)?;
    let (playing, [from, to], loops) =
        scene.get::<Animator>(entity)?.span_of_next(STEP, &model.rest)?;
    let mut passed = Vec::new();
    for ClipEvent { clip, time, name } in scene.read::<ClipEventsComponent>(entity).ok()?.events {
        let Some(index) = find_clip(scene, entity, &model.rest, &clip) else { continue };
        let duration = model.rest.clips()[index].duration();
        if !(0.0..=duration + 1e-3).contains(&time) {
            let tag = scene.tag(entity);
            scene.assets.warn_once(format!(
                "the event `{name}` of `{tag}` never comes: its clip is {duration} s long"
            ));
            continue;
        }
        // How long after the step's start the moment comes, in the direction of play.
        let ahead = (time.min(duration) - from) * (to - from).signum();
        let ahead = if loops && duration > 0.0 { ahead.rem_euclid(duration) } else { ahead };
        if index == playing && (0.0..(to - from).abs()).contains(&ahead) {
            passed.push((ahead, name));
        }
    }
    passed.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.extend(passed.into_iter().map(|(_, name)| (entity, name)));
    Some(())
}

/// The model that an enabled entity's animator plays. Warns if there is no animator.
fn animated_model(
    scene: &mut Scene,
    entity: EntityId,
    needed_by: &str,
) -> Option<Handle<IndexedModel>> {
    if !scene.entities.has::<&Animator>(entity) {
        let tag = scene.tag(entity);
        scene.assets.warn_once(format!(
            "the {needed_by} of `{tag}` does nothing: it has no AnimatorComponent"
        ));
        return None;
    }
    scene.is_enabled(entity).then(|| scene.first_model(entity))?
}

fn find_clip(scene: &mut Scene, entity: EntityId, pose: &Pose, name: &str) -> Option<usize> {
    let found = pose.find_clip(name);
    if found.is_none() {
        let names: Vec<_> = pose.clips().iter().map(|clip| clip.name()).collect();
        let tag = scene.tag(entity);
        scene
            .assets
            .warn_once(format!("the model of `{tag}` has no clip `{name}`, only {names:?}"));
    }
    found
}
