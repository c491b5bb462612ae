//! The systems that only change how things look: flip-books and particles.

use super::{STEP, clamp_or_low};
use crate::renderer::ParticleSystem;
use crate::scene::entities::Previous;
use crate::scene::{FlipbookComponent, ParticleEmitterComponent, Scene, SpriteComponent};

/// Beyond this many particles, an emitter's new ones replace its oldest.
const MAX_PARTICLES: usize = 20_000;

pub(super) fn step_flipbooks(scene: &mut Scene) {
    let mut changed = Vec::new();
    for (entity, (animation, sprite)) in scene.query::<(&mut FlipbookComponent, &SpriteComponent)>()
    {
        animation.time += STEP;
        let cell = animation.flipbook.cell_at(animation.time);
        if cell != sprite.cell {
            changed.push((entity, cell));
        }
    }
    for (entity, cell) in changed {
        if let Some(sprite) = scene.get_mut::<SpriteComponent>(entity) {
            sprite.cell = cell;
        }
    }
}

/// Records where each emitter is. Call this before anything moves in a step.
pub(super) fn remember_emitters(scene: &mut Scene) {
    for entity in scene.entities_with::<&ParticleEmitterComponent>() {
        let origin = scene.world_transform(entity).column(3).xyz();
        if let Some(emitter) = scene.get_mut::<ParticleEmitterComponent>(entity) {
            emitter.last_origin = Some(origin);
        }
    }
}

/// Moves and emits particles. Each new one starts at its own moment within the step, where its
/// emitter was then. If all started together, a fast emitter would leave clumps.
pub(super) fn step_particles(scene: &mut Scene) {
    for entity in scene.entities_with::<&ParticleEmitterComponent>() {
        let origin = scene.world_transform(entity).column(3).xyz();
        // The emitter or an ancestor was spawned or teleported in this step, so it leaves no trail.
        let has_jumped = scene.lineage(entity).any(|above| scene.get::<Previous>(above).is_none());
        let Some(emitter) = scene.get_mut::<ParticleEmitterComponent>(entity) else { continue };
        let start = emitter.last_origin.filter(|_| !has_jumped).unwrap_or(origin);
        let new_pool = || ParticleSystem::new(MAX_PARTICLES, entity.0);
        let particles = emitter.particles.get_or_insert_with(new_pool);
        particles.update(STEP);

        let in_a_step = clamp_or_low(emitter.rate * STEP, 0.0, MAX_PARTICLES as f32);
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
