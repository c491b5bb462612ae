//! Submits an emitter's particles. Among meshes they face the camera, and are soft.

use super::Assets;
use super::world_transforms::ResolvedEntity;
use crate::asset::{Effect, Handle};
use crate::renderer::{Billboard, Canvas, DrawList};
use crate::scene::{BillboardComponent, ParticleEmitterComponent};
use crate::spec::Blend;

/// `is_3d` says whether the scene has any mesh.
pub(super) fn submit(
    list: &mut DrawList,
    emitter: &ParticleEmitterComponent,
    resolved: ResolvedEntity,
    is_3d: bool,
    assets: &mut Assets,
) {
    let Some(particles) = &emitter.particles else { return };
    let (layering, props) = (emitter.layering, &emitter.props);
    let image = emitter.texture.as_deref().map(|path| assets.image(path));
    let softness = emitter.softness.unwrap_or(props.size_begin.max(props.size_end) / 2.0);
    let effect = (is_3d && softness > 0.0 && !layering.overlay)
        .then(|| assets.soft_effect(softness, layering.blend));
    let billboard = resolved.components.get::<&BillboardComponent>().map(|billboard| *billboard);
    let billboard = billboard.or(is_3d.then(BillboardComponent::default));

    for (center, quad) in particles.quads(resolved.moment.seconds_early) {
        let quad = quad.order(layering.order).blend(layering.blend).entity(resolved.pick_id);
        let quad = image.as_ref().map_or(quad, |image| quad.texture(image));
        let quad = effect.as_ref().map_or(quad, |effect| quad.effect(effect));
        match billboard {
            Some(BillboardComponent { upright }) => {
                list.billboard(Billboard { pivot: center, upright }, |list| list.draw_quad(quad))
            }
            None => list.draw_quad(quad),
        }
    }
}

impl Assets {
    fn soft_effect(&mut self, softness: f32, blend: Blend) -> Handle<Effect> {
        let make = || Handle::new(Effect::soft_particle(softness, blend));
        self.soft_effects.get_or_make((softness.to_bits(), blend), make)
    }
}
