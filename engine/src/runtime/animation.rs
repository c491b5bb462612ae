//! The systems that only change how things look: flip-books and particles.

use super::{STEP, clamp_or_low};
use crate::renderer::ParticleSystem;
use crate::scene::entities::{Previous, Record};
use crate::scene::{
    Assets, FlipbookComponent, ParticleEmitterComponent, Scene, SheetFrame, SpriteComponent,
};

/// Beyond this many particles, an emitter's new ones replace its oldest.
const MAX_PARTICLES: usize = 20_000;

pub(super) fn step_flipbooks(scene: &mut Scene) {
    for (_, animation) in scene.query::<&mut FlipbookComponent>() {
        animation.time += STEP;
    }
    let (mut changed, assets) = (Vec::new(), &mut scene.assets);
    for (record, animation, sprite) in
        scene.entities.world.query_mut::<(&Record, &FlipbookComponent, &SpriteComponent)>()
    {
        let cell = cell_to_show(animation, sprite, assets);
        changed.extend(cell.filter(|cell| *cell != sprite.cell).map(|cell| (record.keys.id, cell)));
    }
    for (entity, cell) in changed {
        if let Some(sprite) = scene.get_mut::<SpriteComponent>(entity) {
            sprite.cell = cell;
        }
    }
}

fn cell_to_show(
    animation: &FlipbookComponent,
    sprite: &SpriteComponent,
    assets: &mut Assets,
) -> Option<u32> {
    let FlipbookComponent { flipbook, clip, frames, time } = animation;
    let repeats = (!flipbook.looping).then_some(1);
    if clip.is_empty() {
        return SheetFrame::cell_at(frames, *time, repeats).or(Some(flipbook.cell_at(*time)));
    }
    let image =
        Some(assets.image(sprite.texture.as_deref()?)).filter(|image| !image.is_stand_in())?;
    let clips = image.animations().map_or(&[][..], |sheet| &sheet.clips);
    let Some(found) = clips.iter().find(|candidate| candidate.name == *clip) else {
        let names: Vec<_> = clips.iter().map(|known| &known.name).collect();
        assets.warn_once(format!(
            "{} has no tag `{clip}` from Aseprite, only {names:?}",
            image.name()
        ));
        return None;
    };
    SheetFrame::cell_at(&found.frames, *time, found.repeats.or(repeats))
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
        if !scene.is_enabled(entity) {
            continue;
        }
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
