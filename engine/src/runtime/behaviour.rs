//! Behaviours: code that belongs to one entity, written in Rust or as a Rhai script.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::time::Clock;
use super::{Contact, Game, UiEvent, World};
use crate::scene::entities::Record;
use crate::scene::entities::log::{Changed, Revision, Topic, presence, value};
use crate::scene::{
    EntityId, NativeScriptComponent, Scene, ScriptComponent, StatusComponent, UiElementComponent,
};

/// An entity's logic, written in Rust: the series' `ScriptableEntity`. Register it under a name
/// with [`Game::behaviour`], and give an entity a [`NativeScriptComponent`] with that name.
#[doc(alias = "ScriptableEntity")]
pub trait Behaviour {
    /// Called once, before any other method.
    fn on_create(&mut self, _entity: EntityId, _world: &mut World) {}

    /// Called in every step. A step is [`STEP`](super::STEP) seconds long.
    fn on_update(&mut self, _entity: EntityId, _world: &mut World) {}

    /// Called when a collider of the entity, or of its body, starts or stops touching something.
    fn on_contact(&mut self, _entity: EntityId, _contact: &Contact, _world: &mut World) {}

    /// Called when one of the entity's [timers](World::after) rings.
    fn on_timer(&mut self, _entity: EntityId, _name: &str, _world: &mut World) {}

    /// Called when the animator of the entity, or of a descendant, passes one of its
    /// [events](crate::scene::ClipEventsComponent).
    fn on_clip_event(&mut self, _entity: EntityId, _name: &str, _world: &mut World) {}

    /// Called when the player has used a button or a slider that is the entity, or is under it.
    fn on_ui(&mut self, _entity: EntityId, _event: UiEvent, _world: &mut World) {}

    /// Called once, when the entity is [destroyed](World::destroy), loses the component, or its
    /// scene ends.
    fn on_destroy(&mut self, _entity: EntityId, _world: &mut World) {}
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Language {
    Rust,
    #[cfg(feature = "scripts")]
    Rhai,
}

impl Language {
    const ALL: &[Self] = &[
        Self::Rust,
        #[cfg(feature = "scripts")]
        Self::Rhai,
    ];

    /// The class that an entity's component names.
    fn class_of(self, scene: &Scene, entity: EntityId) -> Option<String> {
        match self {
            Self::Rust => Some(scene.get::<NativeScriptComponent>(entity)?.class_name.clone()),
            #[cfg(feature = "scripts")]
            Self::Rhai => Some(scene.get::<ScriptComponent>(entity)?.class_name.clone()),
        }
    }
}

/// An entity's position in its scene's order, and a language. An entity may have one behaviour in
/// each language.
type Key = (u64, Language);

/// The changes that may disable an entity and its descendants, or put them on another clock.
const INHERITED: &[Topic] =
    &[value::<StatusComponent>(), value::<Record>(), presence::<UiElementComponent>()];

struct Instance {
    entity: EntityId,
    class_name: String,
    /// The time that the behaviour runs on, or `None` while its entity is disabled.
    clock: Option<Clock>,
    /// The running behaviour, or `None` if there is no such class.
    behaviour: Option<Box<dyn Behaviour>>,
}

/// The behaviours of a scene's entities, which run in the scene's order.
pub(super) struct Behaviours {
    game: Game,
    instances: BTreeMap<Key, Instance>,
    unknown_classes: FxHashSet<String>,
    is_started: bool,
    seen: Revision,
    changed: Changed,
    #[cfg(feature = "scripts")]
    scripts: super::scripts::Scripts,
}

impl Behaviours {
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            instances: BTreeMap::new(),
            unknown_classes: FxHashSet::default(),
            is_started: false,
            seen: Revision::default(),
            changed: Changed::default(),
            #[cfg(feature = "scripts")]
            scripts: super::scripts::Scripts::default(),
        }
    }

    pub fn start(&mut self, world: &mut World) {
        self.is_started = true;
        #[cfg(feature = "scripts")]
        self.scripts.enter(&world.scene);
        self.sync_instances(world);
    }

    /// Reloads the scripts that have been saved, and tells the behaviours what the player did to
    /// the widgets.
    pub fn begin_tick(&mut self, world: &mut World) {
        #[cfg(feature = "scripts")]
        self.scripts.begin_step(&mut world.scene);
        self.sync_instances(world);
        for event in world.ui.events.clone() {
            for entity in world.scene.lineage(event.widget()).collect::<Vec<_>>() {
                for behaviour in self.of(&world.scene, entity) {
                    behaviour.on_ui(entity, event, world);
                }
            }
        }
    }

    pub fn update(&mut self, world: &mut World, clock: Clock) {
        self.sync_instances(world);
        let rung = world.timers().to_vec();
        for timer @ (entity, name) in &rung {
            // One timer's call may cancel another that has rung in the same step.
            if world.timers().len() == rung.len() || world.timers().contains(timer) {
                for behaviour in self.of(&world.scene, *entity) {
                    behaviour.on_timer(*entity, name, world);
                }
            }
        }
        let due = self.instances.values_mut().filter(|instance| instance.clock == Some(clock));
        for Instance { entity, behaviour, .. } in due {
            let is_running = world.scene.contains(*entity) && world.scene.is_enabled(*entity);
            if let Some(behaviour) = behaviour.as_mut().filter(|_| is_running) {
                behaviour.on_update(*entity, world);
            }
        }
        self.finish_calls(world);
    }

    pub fn report_contacts(&mut self, world: &mut World) {
        if self.instances.is_empty() {
            return;
        }
        for index in 0..world.contacts.len() {
            self.report(world.contacts[index], world);
        }
        self.finish_calls(world);
    }

    pub fn report_clip_events(&mut self, world: &mut World) {
        if world.clip_events.is_empty() {
            return;
        }
        for (animated, name) in world.clip_events.clone() {
            for entity in world.scene.lineage(animated).collect::<Vec<_>>() {
                for behaviour in self.of(&world.scene, entity) {
                    behaviour.on_clip_event(entity, &name, world);
                }
            }
        }
        self.finish_calls(world);
    }

    fn report(&mut self, contact: Contact, world: &mut World) {
        let body = Some(contact.body).filter(|body| *body != contact.entity);
        for entity in [contact.entity].into_iter().chain(body) {
            for behaviour in self.of(&world.scene, entity) {
                if !contact.began || world.scene.is_enabled(entity) {
                    behaviour.on_contact(entity, &contact, world);
                }
            }
        }
    }

    /// Destroys the entities that [`World::destroy`] has queued. Any that an `on_destroy` queues
    /// wait for the next step.
    pub fn destroy_queued(&mut self, world: &mut World) {
        let mut to_destroy: Vec<_> = world.to_destroy.drain().collect();
        to_destroy.sort_unstable_by_key(|(_, turn)| *turn);
        let roots: Vec<_> = to_destroy.into_iter().map(|(entity, _)| entity).collect();
        #[cfg(feature = "physics")]
        self.report_ended_contacts(&roots, world);
        for root in roots {
            for (entity, _) in world.scene.tree(Some(root)) {
                for (_, instance) in
                    self.instances.extract_if(keys_of(&world.scene, entity), |_, _| true)
                {
                    instance.destroy(world);
                }
            }
            world.scene.despawn(root);
        }
    }

    /// Reports the end of each contact with an entity that is about to be destroyed, while that
    /// entity can still be read.
    #[cfg(feature = "physics")]
    fn report_ended_contacts(&mut self, roots: &[EntityId], world: &mut World) {
        if roots.is_empty() {
            return;
        }
        let to_destroy = world.scene.entities.trees(roots).into_iter().map(|(entity, _)| entity);
        let to_destroy: FxHashSet<EntityId> = to_destroy.collect();
        let ended = world.physics.end_contacts_of(&to_destroy);
        #[cfg(feature = "physics3d")]
        let ended = [ended, world.physics_3d.end_contacts_of(&to_destroy)].concat();
        for contact in ended {
            world.contacts.push(contact);
            if !to_destroy.contains(&contact.entity) {
                self.report(contact, world);
            }
        }
    }

    pub fn stop(&mut self, world: &mut World) {
        for instance in std::mem::take(&mut self.instances).into_values() {
            instance.destroy(world);
        }
    }

    /// Starts the behaviours of newly spawned entities, and delivers the messages that scripts have
    /// sent.
    fn finish_calls(&mut self, world: &mut World) {
        self.sync_instances(world);
        #[cfg(feature = "scripts")]
        self.scripts.deliver_messages(world);
    }

    fn of(
        &mut self,
        scene: &Scene,
        entity: EntityId,
    ) -> impl Iterator<Item = &mut Box<dyn Behaviour>> + use<'_> {
        self.instances
            .range_mut(keys_of(scene, entity))
            .filter_map(|(_, instance)| instance.behaviour.as_mut())
    }

    /// Makes an instance for each component that is new, and ends those whose components have gone.
    fn sync_instances(&mut self, world: &mut World) {
        if !self.is_started {
            return;
        }
        let (scene, topics) =
            (&world.scene, [value::<NativeScriptComponent>(), value::<ScriptComponent>()]);
        let seen = std::mem::replace(&mut self.seen, scene.entities.log.revision());
        let mut orders: Vec<_> = match self.changed.since(&scene.entities, seen, INHERITED, &topics)
        {
            Some(changed) => changed.iter().map(|entity| entity.order).collect(),
            None => self
                .instances
                .keys()
                .map(|key| &key.0)
                .chain(scene.entities.in_order.keys())
                .copied()
                .collect(),
        };
        orders.sort_unstable();
        orders.dedup();

        let (mut ended, mut new) = (Vec::new(), Vec::new());
        for key in orders
            .into_iter()
            .flat_map(|order| Language::ALL.iter().map(move |language| (order, *language)))
        {
            let entity = scene.entities.in_order.get(&key.0).map(|entity| entity.id);
            let wanted = entity.and_then(|entity| Some((entity, key.1.class_of(scene, entity)?)));
            let clock = wanted
                .as_ref()
                .filter(|(entity, _)| scene.is_enabled(*entity))
                .map(|(entity, _)| Clock::of(scene, *entity));
            match self.instances.get_mut(&key) {
                Some(running)
                    if wanted.as_ref().is_some_and(|(entity, name)| {
                        (entity, name) == (&running.entity, &running.class_name)
                    }) =>
                {
                    running.clock = clock;
                }
                _ => {
                    ended.extend(self.instances.remove(&key));
                    // The behaviour of a disabled entity starts when that is first enabled.
                    new.extend(
                        wanted
                            .filter(|_| clock.is_some())
                            .map(|(entity, class_name)| (key, entity, class_name, clock)),
                    );
                }
            }
        }
        for instance in ended {
            instance.destroy(world);
        }
        for (key, entity, class_name, clock) in new {
            let mut behaviour = self.make(key.1, &class_name, &mut world.scene);
            if let Some(behaviour) = &mut behaviour {
                behaviour.on_create(entity, world);
            }
            self.instances.insert(key, Instance { entity, class_name, clock, behaviour });
        }
    }

    fn make(
        &mut self,
        language: Language,
        class_name: &str,
        scene: &mut Scene,
    ) -> Option<Box<dyn Behaviour>> {
        match language {
            _ if class_name.is_empty() => None,
            #[cfg(feature = "scripts")]
            Language::Rhai => self.scripts.instantiate(class_name, scene),
            Language::Rust => {
                let found = self.game.behaviours.iter().find(|(name, _)| *name == class_name);
                if found.is_none() && self.unknown_classes.insert(class_name.into()) {
                    scene.warn(format!(
                        "this game has no behaviour `{class_name}`: see `Game::behaviour`"
                    ));
                }
                found.map(|(_, make)| make())
            }
        }
    }
}

impl Instance {
    fn destroy(self, world: &mut World) {
        if let Some(mut behaviour) = self.behaviour {
            behaviour.on_destroy(self.entity, world);
        }
    }
}

/// The range of keys of an entity's behaviours. It is empty for an entity that does not exist.
fn keys_of(scene: &Scene, entity: EntityId) -> std::ops::Range<Key> {
    let (start, end) =
        scene.entities.keys_of(entity).map_or((0, 0), |keys| (keys.order, keys.order + 1));
    (start, Language::Rust)..(end, Language::Rust)
}
