//! The components that say whether an entity is visible and enabled, which groups it is in, and
//! what properties a map gave it.

use crate::scene::{Component, EntityId, Field, Fields, Scene, ScriptField, ScriptValue};

/// Switches that apply to an entity and all of its descendants. An entity with no such component is
/// visible and enabled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatusComponent {
    /// Whether the entity is drawn. One that is not still collides, and runs its script.
    pub visible: bool,
    /// Whether the entity takes part at all. One that does not is not drawn, heard, hit or updated.
    #[doc(alias = "active")]
    pub enabled: bool,
    /// Whether the entity's script, timers, tweens and sound ignore the pause and the time scale.
    /// An element of the screen UI ignores both, whatever this says.
    pub runs_while_paused: bool,
}

impl Default for StatusComponent {
    fn default() -> Self {
        Self { visible: true, enabled: true, runs_while_paused: false }
    }
}

impl Component for StatusComponent {
    const KEY: &'static str = "StatusComponent";
    const SAVED_ONLY_IF_SET: &'static str = "RunsWhilePaused";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Visible", Field::Bool(&mut self.visible));
        fields("Enabled", Field::Bool(&mut self.enabled));
        fields("RunsWhilePaused", Field::Bool(&mut self.runs_while_paused));
    }
}

/// The groups that an entity is in, such as `Enemies`. See [`Scene::find_group`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GroupsComponent {
    /// The name of each group.
    pub names: Vec<String>,
}

impl Component for GroupsComponent {
    const KEY: &'static str = "GroupsComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Names", Field::List(&mut self.names));
    }
}

/// Named values that belong to no script, such as the custom properties of a map's object.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PropertiesComponent {
    /// Each property's name and value.
    pub values: Vec<ScriptField>,
}

impl PropertiesComponent {
    /// The value of the property with this name, if there is one.
    pub fn get(&self, name: &str) -> Option<&ScriptValue> {
        self.values.iter().find(|field| field.name == name).map(|field| &field.value)
    }
}

impl Component for PropertiesComponent {
    const KEY: &'static str = "PropertiesComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Values", Field::List(&mut self.values));
    }
}

impl Scene {
    /// An entity's own switches, whatever its ancestors' are.
    pub fn status(&self, entity: EntityId) -> StatusComponent {
        self.get(entity).as_deref().copied().unwrap_or_default()
    }

    /// Changes an entity's switches. It has the component only while one of them is not the
    /// default.
    pub fn set_status(&mut self, entity: EntityId, change: impl FnOnce(&mut StatusComponent)) {
        let mut status = self.status(entity);
        change(&mut status);
        match status {
            _ if status == self.status(entity) => {}
            _ if status == StatusComponent::default() => _ = self.remove::<StatusComponent>(entity),
            _ => self.insert(entity, status),
        }
    }

    /// Whether an entity and all of its ancestors are enabled.
    pub fn is_enabled(&self, entity: EntityId) -> bool {
        self.lineage(entity).all(|above| self.status(above).enabled)
    }

    /// Whether an entity is drawn: it and all of its ancestors are visible and enabled.
    pub fn is_visible(&self, entity: EntityId) -> bool {
        !self.entities.is_hidden(entity)
    }

    /// Whether an entity runs on real time, since it or an ancestor asks to or is a part of the
    /// screen UI.
    pub fn runs_while_paused(&self, entity: EntityId) -> bool {
        let asks = |above| self.status(above).runs_while_paused || self.is_ui(above);
        self.lineage(entity).any(asks)
    }

    /// The entities that are in a group, in the scene's order.
    pub fn find_group(&self, group: &str) -> Vec<EntityId> {
        let mut members = self.entities_with::<&GroupsComponent>();
        members.retain(|entity| self.is_in_group(*entity, group));
        members
    }

    /// Whether an entity is in a group.
    pub fn is_in_group(&self, entity: EntityId, group: &str) -> bool {
        let groups = self.get::<GroupsComponent>(entity);
        groups.is_some_and(|groups| groups.names.iter().any(|name| name == group))
    }

    /// Puts an entity in a group, unless it is in it already.
    pub fn add_to_group(&mut self, entity: EntityId, group: &str) {
        if !self.is_in_group(entity, group) {
            let mut groups = self.read::<GroupsComponent>(entity).unwrap_or_default();
            groups.names.push(group.into());
            self.insert(entity, groups);
        }
    }

    /// Takes an entity out of a group.
    pub fn remove_from_group(&mut self, entity: EntityId, group: &str) {
        if let Some(groups) = self.get_mut::<GroupsComponent>(entity) {
            groups.names.retain(|name| name != group);
        }
    }
}
