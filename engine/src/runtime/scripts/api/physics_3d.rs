//! 3D physics in scripts, with the same words as in 2D. Each function here replaces the 2D one of
//! its name, and calls that when it is not about 3D.

use nalgebra_glm::Vec3;
use rhai::{Array, Dynamic, Engine};

use super::physics::{CastFilter, hit};
use super::{array, functions};
use crate::runtime::CastShape;
use crate::runtime::scripts::host::{ScriptContext, SharedContext};
use crate::runtime::scripts::values::{Entity, ScriptResult, Vector, to_number};
use crate::scene::{CharacterControllerComponent, RigidbodyComponent, Scene};

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    functions! { engine, shared;
        call "apply_impulse" |context, entity: Entity, impulse: Vector|
            context.apply_impulse_3d(&entity, impulse, None)?;
        call "apply_impulse" |context, entity: Entity, impulse: Vector, point: Vector|
            context.apply_impulse_3d(&entity, impulse, Some(point))?;
        call "cast_ray" |context, from: Vector, to: Vector| context.cast_ray_3d(from, to, None)?;
        call "cast_ray" |context, from: Vector, to: Vector, filter: Dynamic|
            context.cast_ray_3d(from, to, Some(filter))?;
        call "cast_sphere" |context, from: Vector, to: Vector, radius: Dynamic|
            context.cast(CastShape::Sphere(to_number(&radius)?), from, to, None)?;
        call "cast_sphere" |context, from: Vector, to: Vector, radius: Dynamic, filter: Dynamic|
            context.cast(CastShape::Sphere(to_number(&radius)?), from, to, Some(filter))?;
        call "cast_box" |context, from: Vector, to: Vector, size: Vector|
            context.cast(CastShape::Box(xyz(size)), from, to, None)?;
        call "cast_box" |context, from: Vector, to: Vector, size: Vector, filter: Dynamic|
            context.cast(CastShape::Box(xyz(size)), from, to, Some(filter))?;
        call "overlap_point" |context, point: Vector| match context.is_3d(&[point]) {
            true => context.overlap(CastShape::Point, point),
            false => array(context.world.overlap_circle(point.numbers.xy(), 0.0)),
        };
        call "overlap_sphere" |context, center: Vector, radius: Dynamic|
            context.overlap(CastShape::Sphere(to_number(&radius)?), center);
        call "overlap_box" |context, center: Vector, size: Vector| {
            match context.is_3d(&[center, size]) {
                true => context.overlap(CastShape::Box(xyz(size)), center),
                false => array(context.world.overlap_box(center.numbers.xy(), size.numbers.xy())),
            }
        };
        get "crushed" |context, entity: &mut Entity| {
            context.read::<CharacterControllerComponent>(entity)?.is_crushed()
        };
        call "make_solid" |context, entity: Entity| {
            let id = context.id(&entity)?;
            context.world.scene.make_solid(id);
        };
    }
}

fn xyz(vector: Vector) -> Vec3 {
    vector.numbers.xyz()
}

impl ScriptContext {
    /// Whether a query is about 3D colliders. A 2D game passes `vec3` too, as `.position` is one.
    fn is_3d(&mut self, vectors: &[Vector]) -> bool {
        let world = &mut self.world;
        vectors.iter().all(|vector| vector.count > 2)
            && world.physics_3d.sync_changes(&mut world.scene)
    }

    fn apply_impulse_3d(
        &mut self,
        entity: &Entity,
        impulse: Vector,
        point: Option<Vector>,
    ) -> ScriptResult<()> {
        let is_character = self.has::<CharacterControllerComponent>(entity);
        if !is_character && !self.has::<RigidbodyComponent>(entity) {
            return self.apply_impulse(entity, impulse, point);
        }
        let id = self.id(entity)?;
        match point.filter(|_| !is_character) {
            Some(point) => self.world.apply_impulse_at_3d(id, xyz(impulse), xyz(point)),
            None => self.world.apply_impulse_3d(id, xyz(impulse)),
        }
        Ok(())
    }

    fn cast_ray_3d(
        &mut self,
        from: Vector,
        to: Vector,
        filter: Option<Dynamic>,
    ) -> ScriptResult<Dynamic> {
        match self.is_3d(&[from, to]) {
            true => self.cast(CastShape::Point, from, to, filter),
            false => self.cast_ray(from, to, filter),
        }
    }

    fn cast(
        &mut self,
        shape: CastShape,
        from: Vector,
        to: Vector,
        filter: Option<Dynamic>,
    ) -> ScriptResult<Dynamic> {
        let filter = CastFilter::new(filter)?;
        let can_hit = |scene: &Scene, entity| filter.can_hit(scene, entity);
        let found = self.world.cast_shape(shape, xyz(from), xyz(to), can_hit);
        Ok(found.map_or(Dynamic::UNIT, hit))
    }

    fn overlap(&mut self, shape: CastShape, center: Vector) -> Array {
        array(self.world.overlap_shape(shape, xyz(center)))
    }
}
