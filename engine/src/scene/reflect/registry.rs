//! The types of component that a scene knows: the engine's, those that a program has registered,
//! and those that it has only inserted.

use std::any::{TypeId, type_name};

use rustc_hash::FxHashMap;

use super::kind::{Copier, copy};
use crate::scene::file::UnreadYaml;
use crate::scene::prefabs::Link;
use crate::scene::{AroundCamera, Component, ComponentKind, Hidden, Scene};

#[derive(Clone)]
pub(crate) struct Registry {
    pub registered: Vec<ComponentKind>,
    /// The name of each type that has been inserted, and how to copy one if that is known.
    types: FxHashMap<TypeId, (&'static str, Option<Copier>)>,
}

impl Default for Registry {
    fn default() -> Self {
        let mut registry = Self { registered: Vec::new(), types: FxHashMap::default() };
        registry.allow_cloning::<Hidden>();
        registry.allow_cloning::<AroundCamera>();
        registry.allow_cloning::<UnreadYaml>();
        registry.allow_cloning::<Link>();
        registry
    }
}

impl Registry {
    pub fn kinds(&self) -> impl Iterator<Item = &ComponentKind> {
        ComponentKind::ALL.iter().chain(&self.registered)
    }

    pub fn name_of(&self, id: TypeId) -> Option<&'static str> {
        let kind = self.kinds().find(|kind| kind.type_id == id);
        kind.map(|kind| (kind.type_name)()).or(self.types.get(&id).map(|(name, _)| *name))
    }

    /// Clones each of an entity's components that can be cloned, and returns the type names of the
    /// rest.
    pub fn copy(&self, from: hecs::EntityRef, to: &mut hecs::EntityBuilder) -> Vec<&'static str> {
        let mut left_out = Vec::new();
        for id in from.component_types() {
            match (self.kinds().find(|kind| kind.type_id == id), self.types.get(&id)) {
                (Some(kind), _) => (kind.copy)(from, to),
                (_, Some((_, Some(copy)))) => copy(from, to),
                (_, Some((name, None))) => left_out.push(*name),
                (None, None) => {}
            }
        }
        left_out
    }

    /// Takes the type names and the clone functions that another scene's registry has.
    pub fn learn_types_of(&mut self, other: &Self) {
        for (id, (name, copier)) in &other.types {
            let (_, known) = self.types.entry(*id).or_insert((name, None));
            *known = known.or(*copier);
        }
    }

    pub fn note_type<C: 'static>(&mut self) {
        self.types.entry(TypeId::of::<C>()).or_insert((type_name::<C>(), None));
    }

    fn allow_cloning<C: Clone + Send + Sync + 'static>(&mut self) {
        self.types.insert(TypeId::of::<C>(), (type_name::<C>(), Some(copy::<C>)));
    }
}

impl Scene {
    /// Registers a component type of your own, so that it is saved, undone and shown in the editor
    /// as the engine's are. If the scene's file had components with its key, they are read now.
    pub fn register<C: Component>(&mut self) {
        self.register_kind(ComponentKind::of::<C>());
    }

    pub(crate) fn register_kind(&mut self, kind: ComponentKind) {
        let known = self.registry.kinds().find(|known| known.key() == kind.key()).copied();
        if known.is_none() {
            self.registry.registered.push(kind);
            self.read_from_unread_yaml(kind);
        } else if known.is_some_and(|known| known.type_id != kind.type_id) {
            self.warn(format!("a second type cannot be registered as `{}`", kind.key()));
        }
    }

    /// The engine's kinds of component, and then those that were registered.
    pub fn kinds(&self) -> Vec<ComponentKind> {
        self.registry.kinds().copied().collect()
    }

    /// Lets [`duplicate`](Self::duplicate) and [`copy`](Self::copy) clone a type of your own that
    /// is not registered. A type that has been given to [`add`](Self::add) needs no such call.
    pub fn allow_cloning<C: Clone + Send + Sync + 'static>(&mut self) {
        self.registry.allow_cloning::<C>();
    }
}
