//! One entity's running script: its `this` object, and the calls made to it.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{CallFnOptions, Dynamic, Map, Position, Scope};

use super::class::Code;
use super::limits::LimitExceeded;
use super::{Class, Host, api, memory, values};
use crate::runtime::{Behaviour, Contact, STEP, UiEvent, World};
use crate::scene::{EntityId, ScriptComponent, ScriptField, ScriptValue};

pub(super) struct Script(Rc<RefCell<State>>);

pub(super) struct State {
    host: Rc<Host>,
    class: Rc<Class>,
    /// The code that this instance last ran. It switches when its class is recompiled.
    code: Option<Rc<Code>>,
    this: Dynamic,
    /// The size of `this` when it was last measured.
    bytes: usize,
    /// How many bytes the script has allocated since then.
    bytes_made: usize,
    /// The fields as they last were in the component, to detect changes made by others.
    shown: Vec<ScriptField>,
    is_created: bool,
    /// Set by an error, and cleared when the script's file is saved.
    is_stopped: bool,
}

impl Script {
    pub fn new(host: Rc<Host>, class: Rc<Class>) -> Self {
        let this = Map::new().into();
        let state = State {
            host,
            class,
            code: None,
            this,
            bytes: 0,
            bytes_made: 0,
            shown: Vec::new(),
            is_created: false,
            is_stopped: false,
        };
        Self(Rc::new(RefCell::new(state)))
    }
}

impl Behaviour for Script {
    fn on_create(&mut self, entity: EntityId, world: &mut World) {
        let mut state = self.0.borrow_mut();
        state.host.instances.borrow_mut().insert(entity, Rc::downgrade(&self.0));
        state.switch_to_new_code(entity, world);
    }

    fn on_update(&mut self, entity: EntityId, world: &mut World) {
        let mut state = self.0.borrow_mut();
        state.switch_to_new_code(entity, world);
        state.call(entity, world, "on_update", vec![values::number(STEP)]);
    }

    fn on_contact(&mut self, entity: EntityId, contact: &Contact, world: &mut World) {
        let name = if contact.began { "on_contact" } else { "on_contact_end" };
        let arguments = vec![
            Dynamic::from(values::Entity(Some(contact.other_body))),
            api::contact(contact, &world.scene),
        ];
        self.0.borrow_mut().call(entity, world, name, arguments);
    }

    fn on_timer(&mut self, entity: EntityId, name: &str, world: &mut World) {
        let mut state = self.0.borrow_mut();
        state.warn_unless_it_has(name, "it has a timer for", world);
        state.call(entity, world, name, Vec::new());
    }

    fn on_clip_event(&mut self, entity: EntityId, name: &str, world: &mut World) {
        self.0.borrow_mut().call(entity, world, "on_clip_event", vec![name.into()]);
    }

    fn on_ui(&mut self, entity: EntityId, event: UiEvent, world: &mut World) {
        let name = if let UiEvent::Clicked(_) = event { "on_click" } else { "on_change" };
        self.0.borrow_mut().call(
            entity,
            world,
            name,
            vec![Dynamic::from(values::Entity(Some(event.widget())))],
        );
    }

    fn on_destroy(&mut self, entity: EntityId, world: &mut World) {
        let mut state = self.0.borrow_mut();
        state.call(entity, world, "on_destroy", Vec::new());
        state.host.instances.borrow_mut().remove(&entity);
        state.host.bytes.update(|all| all - state.bytes);
    }
}

pub(super) fn deliver_messages(host: &Host, world: &mut World) {
    let next = || host.context.borrow_mut().messages.pop_front();
    while let Some((entity, name, argument)) = next() {
        let state = host.instances.borrow().get(&entity).and_then(std::rc::Weak::upgrade);
        let Some(state) = state else { continue };
        let mut state = state.borrow_mut();
        state.warn_unless_it_has(&name, "it was sent", world);
        state.call(entity, world, &name, argument.iter().map(values::from_field).collect());
    }
}

/// Returns how many arguments to pass to a function, if it exists. A script may leave out trailing
/// parameters.
fn parameter_count(code: &Code, name: &str, offered: usize) -> Option<usize> {
    let counts = || {
        code.ast
            .iter_functions()
            .filter(|function| function.name == name)
            .map(|function| function.params.len())
    };
    // If the function takes too many, call it anyway, so that Rhai reports the mistake.
    counts().filter(|count| *count <= offered).max().or(counts().next())
}

impl State {
    fn warn_unless_it_has(&self, function: &str, how: &str, world: &mut World) {
        if self.code.as_ref().is_some_and(|code| parameter_count(code, function, 1).is_none()) {
            world.scene.warn(
                self.class
                    .at(Position::NONE, format!("{how} `{function}`, but has no such function")),
            );
        }
    }

    /// Switches to the class's latest code. The instance keeps its variables, and gains any new
    /// ones.
    fn switch_to_new_code(&mut self, entity: EntityId, world: &mut World) {
        let Some(code) = self.class.code() else { return };
        if self.code.as_ref().is_some_and(|current| Rc::ptr_eq(current, &code)) {
            return;
        }
        let earlier = self.code.replace(code.clone());
        if let Ok(mut this) = self.this.as_map_mut() {
            for (name, value) in &code.variables {
                // If a variable's initial value was edited in the file, the new value wins.
                let before = earlier.as_ref().and_then(|earlier| earlier.variables.get(name));
                if before.is_none_or(|before| values::to_field(before) != values::to_field(value)) {
                    this.insert(name.clone(), value.clone());
                }
            }
            this.insert("entity".into(), Dynamic::from(values::Entity(Some(entity))));
        }
        self.is_stopped = false;
        let kept = self.count_bytes(code.bytes);
        self.stop_on(kept, world);
        self.read_fields(entity, world);
        self.write_fields(entity, world);
        if !self.is_created {
            self.call(entity, world, "on_create", Vec::new());
            self.is_created = !self.is_stopped;
        }
    }

    fn call(
        &mut self,
        entity: EntityId,
        world: &mut World,
        name: &str,
        mut arguments: Vec<Dynamic>,
    ) {
        let Some(code) = self.code.clone().filter(|_| !self.is_stopped) else { return };
        let Some(count) = parameter_count(&code, name, arguments.len()) else { return };
        arguments.truncate(count);

        self.read_fields(entity, world);
        let options = CallFnOptions::new().bind_this_ptr(&mut self.this);
        let result = self.host.in_world((entity, world), self.class.runaways.get(), |engine| {
            engine.call_fn_with_options(options, &mut Scope::new(), &code.ast, name, arguments)
        });
        let result = result.map_err(|error| {
            let has_run_away =
                LimitExceeded::of(&error).is_some_and(|limit| limit != LimitExceeded::Stack);
            self.class.runaways.update(|count| count + u32::from(has_run_away));
            self.class.describe(*error)
        });
        let kept = self.count_bytes(self.host.usage.memory.made());
        self.stop_on(result.and(kept), world);
        self.write_fields(entity, world);
    }

    fn stop_on(&mut self, result: Result<(), String>, world: &mut World) {
        if let Err(error) = result {
            self.is_stopped = true;
            world.scene.warn(format!("{error} (the script is stopped)"));
        }
    }

    /// Checks the size of the variables against the limits. Measuring takes time in proportion to
    /// that size, so it waits until the size may have doubled.
    fn count_bytes(&mut self, made: usize) -> Result<(), String> {
        self.bytes_made = self.bytes_made.saturating_add(made);
        if self.bytes_made < self.bytes {
            return Ok(());
        }
        self.bytes_made = 0;
        let others = self.host.bytes.get() - self.bytes;
        let bytes = match memory::measure(&self.this) {
            Ok(bytes) if others + bytes <= memory::MAX_KEPT_BYTES => Ok(bytes),
            Ok(_) => Err(format!(
                "the variables of all scripts together exceed the limit of {} MiB",
                memory::MAX_KEPT_BYTES >> 20
            )),
            Err(limit) => Err(limit.describe()),
        };
        if bytes.is_err() {
            (self.this, self.is_created) = (Map::new().into(), false);
        }
        self.bytes = *bytes.as_ref().unwrap_or(&0);
        self.host.bytes.set(others + self.bytes);
        bytes.map(drop).map_err(|cause| self.class.at(Position::NONE, cause))
    }

    /// Copies into `this` the fields that the scene, the editor or another script has changed in
    /// the component.
    fn read_fields(&mut self, entity: EntityId, world: &World) {
        let component = world.scene.get::<ScriptComponent>(entity);
        let (Some(component), Ok(mut this)) = (component, self.this.as_map_mut()) else { return };
        for field in component.fields.iter().filter(|field| !self.shown.contains(field)) {
            let value = match (this.get(field.name.as_str()), &field.value) {
                // Keep a float a float, so that a speed of `5` in a file does not get integer
                // division.
                (Some(current), ScriptValue::Int(number)) if current.is_float() => {
                    f64::from(*number).into()
                }
                _ => values::from_field(&field.value),
            };
            this.insert(field.name.as_str().into(), value);
        }
        self.shown.clone_from(&component.fields);
    }

    fn write_fields(&mut self, entity: EntityId, world: &mut World) {
        let (Some(code), Ok(this)) = (&self.code, self.this.as_map_ref()) else { return };
        for ScriptField { name, .. } in &code.fields {
            let Some(value) = this.get(name.as_str()).and_then(values::to_field) else { continue };
            // Skip a field that the script has not changed, since it may have been set through its
            // entity.
            match self.shown.iter_mut().find(|shown| shown.name == *name) {
                Some(shown) if shown.value == value => continue,
                Some(shown) => shown.value = value.clone(),
                None => self.shown.push(ScriptField { name: name.clone(), value: value.clone() }),
            }
            if let Some(component) = world.scene.get_mut::<ScriptComponent>(entity) {
                component.set(name, value);
            }
        }
    }
}
