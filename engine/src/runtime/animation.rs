//! The systems that only change how things look: flip-books and particles.

use super::{STEP, within};
use crate::renderer::ParticleSystem;
use crate::scene::{FlipbookComponent, ParticleEmitterComponent, Scene, SpriteComponent};

/// Past this, an emitter's new particles replace its oldest.
const MAX_PARTICLES: usize = 20_000;

pub(super) fn step_flipbooks(scene: &mut Scene) {
    for (_, (animation, sprite)) in scene.query::<(&mut FlipbookComponent, &mut SpriteComponent)>()
    {
        animation.time += STEP;
        sprite.cell = animation.flipbook.cell_at(animation.time);
    }
}

pub(super) fn step_particles(scene: &mut Scene) {
    for entity in scene.entities_with::<&ParticleEmitterComponent>() {
        let origin = scene.world_transform(entity).column(3).xyz();
        let Some(emitter) = scene.get_mut::<ParticleEmitterComponent>(entity) else { continue };
        emitter.owed += within(emitter.rate * STEP, 0.0, MAX_PARTICLES as f32);
        let count =
            (emitter.owed as usize).saturating_add(std::mem::take(&mut emitter.burst) as usize);
        emitter.owed = emitter.owed.fract();

        let new_pool = || ParticleSystem::new(MAX_PARTICLES, entity.0);
        let particles = emitter.particles.get_or_insert_with(new_pool);
        particles.update(STEP);
        for _ in 0..count.min(MAX_PARTICLES) {
            particles.emit(origin, &emitter.props);
        }
    }
}
