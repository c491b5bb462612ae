//! The systems that only change how things look: flip-books and particles.

use super::{STEP, within};
use crate::renderer::ParticleSystem;
use crate::scene::entities::Previous;
use crate::scene::{FlipbookComponent, ParticleEmitterComponent, Scene, SpriteComponent};

/// Past this, an emitter's new particles replace its oldest.
const MAX_PARTICLES: usize = 20_000;

pub(super) fn step_flipbooks(scene: &mut Scene) {
    let mut turned = Vec::new();
    for (entity, (animation, sprite)) in scene.query::<(&mut FlipbookComponent, &SpriteComponent)>()
    {
        animation.time += STEP;
        let cell = animation.flipbook.cell_at(animation.time);
        turned.extend((cell != sprite.cell).then_some((entity, cell)));
    }
    for (entity, cell) in turned {
        scene.get_mut::<SpriteComponent>(entity).into_iter().for_each(|sprite| sprite.cell = cell);
    }
}

/// Call before anything moves in a step.
pub(super) fn remember_emitters(scene: &mut Scene) {
    for entity in scene.entities_with::<&ParticleEmitterComponent>() {
        let origin = scene.world_transform(entity).column(3).xyz();
        if let Some(emitter) = scene.get_mut::<ParticleEmitterComponent>(entity) {
            emitter.last_origin = Some(origin);
        }
    }
}

/// Each particle starts at its own moment within the step, where its emitter was then. Started all at
/// once, fast ones would lie in heaps.
pub(super) fn step_particles(scene: &mut Scene) {
    for entity in scene.entities_with::<&ParticleEmitterComponent>() {
        let origin = scene.world_transform(entity).column(3).xyz();
        // It, or one above it, has been spawned or teleported in this step.
        let has_jumped = scene.lineage(entity).any(|above| scene.get::<Previous>(above).is_none());
        let Some(emitter) = scene.get_mut::<ParticleEmitterComponent>(entity) else { continue };
        let start = emitter.last_origin.filter(|_| !has_jumped).unwrap_or(origin);
        let new_pool = || ParticleSystem::new(MAX_PARTICLES, entity.0);
        let particles = emitter.particles.get_or_insert_with(new_pool);
        particles.update(STEP);

        let in_a_step = within(emitter.rate * STEP, 0.0, MAX_PARTICLES as f32);
        let owed = emitter.owed + in_a_step;
        for number in 1..=owed as usize {
            let moment = ((number as f32 - emitter.owed) / in_a_step).min(1.0);
            particles.emit_aged(start.lerp(&origin, moment), &emitter.props, (1.0 - moment) * STEP);
        }
        emitter.owed = owed.fract();
        for _ in 0..MAX_PARTICLES.min(std::mem::take(&mut emitter.burst) as usize) {
            particles.emit(origin, &emitter.props);
        }
    }
}
