//! The velocity of a 2D body, a 3D body or a character in scripts.

use rhai::{Dynamic, Engine};

use super::functions;
use crate::runtime::scripts::host::{ScriptContext, SharedContext};
use crate::runtime::scripts::values::{Entity, ScriptResult, Vector, number, to_number};
use crate::scene::{CharacterControllerComponent, Rigidbody2DComponent, RigidbodyComponent};

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    functions! { engine, shared;
        get "velocity" |context, entity: &mut Entity| context.velocity(entity)?;
        set "velocity" |context, entity: &mut Entity, to: Vector|
            to.write_to(context.velocity_mut(entity)?)?;
        get "speed" |context, entity: &mut Entity| {
            number(match context.has::<CharacterControllerComponent>(entity) {
                true => context.read::<CharacterControllerComponent>(entity)?.speed(),
                false => context.velocity(entity)?.numbers.norm(),
            })
        };
        get "angular_velocity" |context, entity: &mut Entity| context.angular_velocity(entity)?;
        set "angular_velocity" |context, entity: &mut Entity, to: Dynamic|
            context.set_angular_velocity(entity, &to)?;
    }
}

impl ScriptContext {
    /// Reads an entity's 2D body, once it is known to have no 3D one.
    pub(super) fn read_body(&self, entity: &Entity) -> ScriptResult<Rigidbody2DComponent> {
        let (id, scene) = (self.id(entity)?, &self.world.scene);
        let missing =
            || format!("`{}` has no Rigidbody2DComponent or RigidbodyComponent", scene.tag(id));
        scene.read(id).map_err(|_| missing().into())
    }

    fn velocity(&self, entity: &Entity) -> ScriptResult<Vector> {
        Ok(if self.has::<CharacterControllerComponent>(entity) {
            self.read::<CharacterControllerComponent>(entity)?.velocity.into()
        } else if self.has::<RigidbodyComponent>(entity) {
            self.read::<RigidbodyComponent>(entity)?.velocity.into()
        } else {
            self.read_body(entity)?.velocity.into()
        })
    }

    fn velocity_mut(&mut self, entity: &Entity) -> ScriptResult<&mut [f32]> {
        Ok(if self.has::<CharacterControllerComponent>(entity) {
            self.write::<CharacterControllerComponent>(entity)?.velocity.as_mut_slice()
        } else if self.has::<RigidbodyComponent>(entity) {
            self.write::<RigidbodyComponent>(entity)?.velocity.as_mut_slice()
        } else {
            self.read_body(entity)?;
            self.write::<Rigidbody2DComponent>(entity)?.velocity.as_mut_slice()
        })
    }

    fn angular_velocity(&self, entity: &Entity) -> ScriptResult<Dynamic> {
        Ok(match self.has::<RigidbodyComponent>(entity) {
            true => Dynamic::from(Vector::from(
                self.read::<RigidbodyComponent>(entity)?.angular_velocity,
            )),
            false => number(self.read_body(entity)?.angular_velocity),
        })
    }

    fn set_angular_velocity(&mut self, entity: &Entity, to: &Dynamic) -> ScriptResult<()> {
        if self.has::<RigidbodyComponent>(entity) {
            let spin = *to.read_lock::<Vector>().ok_or("a 3D body's angular velocity is a vec3")?;
            return spin.write_to(
                self.write::<RigidbodyComponent>(entity)?.angular_velocity.as_mut_slice(),
            );
        }
        self.read_body(entity)?;
        self.write::<Rigidbody2DComponent>(entity)?.angular_velocity = to_number(to)?;
        Ok(())
    }
}
