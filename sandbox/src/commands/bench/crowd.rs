//! The `crowd` workload: walking characters of 24 joints, each at its own time.

use filbert::asset::animation::{Animator, Pose};
use filbert::prelude::*;

use super::BACKGROUND;
use crate::demos::skinning::SPROUT;

const IN_A_ROW: usize = 40;

pub fn walking(context: &Context, count: usize) -> Result<impl Layer + use<>> {
    let model = Model::load(SPROUT)?;
    let effects: Vec<_> =
        model.parts.iter().map(|part| model.material(part.material).effect()).collect();
    let mut walkers = vec![(Animator::new("Walk"), Pose::new(&model)); count];
    let depth = count.div_ceil(IN_A_ROW).max(25) as f32;
    let camera = Camera::perspective([0.0, 0.9 * depth, 0.9 * depth], [0.0, 0.0, -0.4 * depth]);
    let (mut renderer, mut frame) = (super::meshes::renderer(context)?, Frame::new());

    Ok(move |tick: &mut Tick| {
        frame.clear();
        frame.submit_background_color(BACKGROUND);
        frame.submit_camera(camera);
        frame.submit_light(Light::directional([-1.0, -0.5, -0.6], 3.0).casts_shadows(false));
        for (index, (animator, pose)) in walkers.iter_mut().enumerate() {
            animator.time = tick.time + 0.137 * index as f32;
            animator.apply(pose);
            let (column, row) = ((index % IN_A_ROW) as f32, (index / IN_A_ROW) as f32);
            let place = glm::translation(&vec3(column - 19.5, 0.0, -row));
            for (part, effect) in model.parts.iter().zip(&effects) {
                frame.submit_posed(part, pose, effect, place, filbert::NO_ENTITY);
            }
        }
        Ok(renderer.render(&frame, tick.target)?)
    })
}
