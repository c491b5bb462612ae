//! What all components share. Each lists its fields once, and that list loads it, saves it and
//! builds its widgets in the editor.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use nalgebra_glm::Vec3;

use super::components::{
    CameraComponent, CircleComponent, DirectionalLightComponent, MeshComponent,
    PointLightComponent, SpotLightComponent, SpriteComponent, Tag, TextComponent,
};
use super::{EntityId, Scene, Transform};
use crate::spec::Color;

/// One value of a component, lent out to be read or changed.
#[non_exhaustive]
pub enum Field<'a> {
    /// On or off.
    Bool(&'a mut bool),
    /// A number, and the values that make sense for it.
    Number(&'a mut f32, RangeInclusive<f32>),
    /// An angle in radians.
    Angle(&'a mut f32),
    /// Two, three or four numbers.
    Numbers(&'a mut [f32]),
    /// Three angles in radians.
    Angles(&'a mut Vec3),
    /// A colour.
    Color(&'a mut Color),
    /// Any text.
    Text(&'a mut String),
    /// A file, or none.
    Path(&'a mut Option<PathBuf>),
    /// One of a list, saved by name.
    Choice(&'a mut usize, &'a [String]),
    /// One of a list, saved by its number, as the series does.
    NumberedChoice(&'a mut usize, &'a [String]),
    /// A place in some list, or none.
    OptionalIndex(&'a mut Option<usize>),
    /// A number that overrides another if it is there.
    OptionalNumber(&'a mut Option<f32>, RangeInclusive<f32>),
    /// A colour that overrides another if it is there.
    OptionalColor(&'a mut Option<Color>),
}

/// Is shown each field in turn, with its key in a scene file. `A/B` is `B` inside `A`.
pub type Fields<'a> = dyn FnMut(&'static str, Field) + 'a;

/// Shows `fields` an enum as a choice between the names of its variants.
pub(super) fn choice<T: Copy + PartialEq + std::fmt::Debug>(
    fields: &mut Fields,
    key: &'static str,
    value: &mut T,
    all: &[T],
) {
    let names: Vec<String> = all.iter().map(|variant| format!("{variant:?}")).collect();
    let mut index = all.iter().position(|variant| variant == value).unwrap_or(0);
    fields(key, Field::Choice(&mut index, &names));
    *value = all.get(index).copied().unwrap_or(*value);
}

/// Data that an entity can have. To add one, write its struct in `components.rs` with this trait,
/// list it in [`ComponentKind::ALL`], and draw it in `submit.rs`.
pub trait Component: Clone + Default + Send + Sync + 'static {
    /// Its key in a scene file.
    const KEY: &'static str;

    /// Shows `fields` each of its fields.
    fn fields(&mut self, fields: &mut Fields);
}

/// A type of component, for code that treats them all alike.
#[derive(Clone, Copy)]
pub struct ComponentKind {
    key: &'static str,
    has: fn(&Scene, EntityId) -> bool,
    add: fn(&mut Scene, EntityId),
    remove: fn(&mut Scene, EntityId),
    edit: fn(&mut Scene, EntityId, &mut Fields),
    /// Shows the fields of a copy.
    pub(super) read: fn(&Scene, EntityId, &mut Fields),
    pub(super) build: fn(&mut hecs::EntityBuilder, &mut Fields),
}

impl ComponentKind {
    /// Every kind, in the order of a scene file. All entities have the first two.
    pub const ALL: &[Self] = &[
        Self::of::<Tag>(),
        Self::of::<Transform>(),
        Self::of::<CameraComponent>(),
        Self::of::<SpriteComponent>(),
        Self::of::<CircleComponent>(),
        Self::of::<TextComponent>(),
        Self::of::<MeshComponent>(),
        Self::of::<DirectionalLightComponent>(),
        Self::of::<PointLightComponent>(),
        Self::of::<SpotLightComponent>(),
    ];

    const fn of<C: Component>() -> Self {
        Self {
            key: C::KEY,
            has: |scene, entity| scene.get::<C>(entity).is_some(),
            add: |scene, entity| scene.insert(entity, C::default()),
            remove: |scene, entity| drop(scene.remove::<C>(entity)),
            edit: |scene, entity, fields| {
                scene.get_mut::<C>(entity).into_iter().for_each(|own| own.fields(fields))
            },
            read: |scene, entity, fields| {
                scene.get::<C>(entity).into_iter().for_each(|own| C::clone(&own).fields(fields))
            },
            build: |builder, fields| {
                let mut component = C::default();
                component.fields(fields);
                builder.add(component);
            },
        }
    }

    /// Its key in a scene file.
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// Whether every entity has one, which cannot be removed.
    pub fn is_required(&self) -> bool {
        [Tag::KEY, Transform::KEY].contains(&self.key)
    }

    /// Whether an entity has one.
    pub fn is_on(&self, scene: &Scene, entity: EntityId) -> bool {
        (self.has)(scene, entity)
    }

    /// Gives an entity one with default values.
    pub fn add_to(&self, scene: &mut Scene, entity: EntityId) {
        (self.add)(scene, entity);
    }

    /// Takes it off an entity.
    pub fn remove_from(&self, scene: &mut Scene, entity: EntityId) {
        (self.remove)(scene, entity);
    }

    /// Shows `fields` the fields of an entity's component, if it has one.
    pub fn edit(&self, scene: &mut Scene, entity: EntityId, fields: &mut Fields) {
        (self.edit)(scene, entity, fields);
    }
}
