//! The Properties panel: the selection's components, or with no selection the project's and the
//! scene's settings.

use egui::{Align, Layout, RichText, Ui};

use super::fields::{FieldContext, label_for, row, table, widget};
use super::marks::Marks;
use super::material::{self, Sharing};
use super::palette::Palette;
use super::{project, relevance};
use crate::asset::animation::Animator;
use crate::editor::animation::{Preview, show_clips};
use crate::editor::viewport::Tool;
use crate::editor::{Action, Document, presets, theme};
use crate::runtime::Game;
use crate::scene::*;

/// The components that can be fitted to a mesh.
const FITTED: [&str; 4] = [
    BoxColliderComponent::KEY,
    SphereColliderComponent::KEY,
    CapsuleColliderComponent::KEY,
    CharacterControllerComponent::KEY,
];

pub struct Properties {
    /// The names of the game's behaviours.
    behaviours: Vec<&'static str>,
    /// A copy of the document's preview clock, for use while its scene is borrowed.
    preview: Preview,
    palette: Palette,
    marks: Marks,
    /// The name of each shared material, and the meshes that use it.
    materials: Vec<(String, Vec<EntityId>)>,
    /// The document's identity and revision when `materials` was listed.
    materials_of: Option<[u64; 2]>,
    sharing: Option<Sharing>,
    /// The collider that has just been added or fitted. Each selected entity fits its own mesh.
    to_fit: Option<ComponentKind>,
    #[cfg(feature = "scripts")]
    script: super::script::ScriptFields,
}

impl Properties {
    pub fn new(game: &Game) -> Self {
        Self {
            behaviours: game.behaviours.iter().map(|(name, _)| *name).collect(),
            preview: Preview::default(),
            palette: Palette::default(),
            marks: Marks::default(),
            materials: Vec::new(),
            materials_of: None,
            sharing: None,
            to_fit: None,
            #[cfg(feature = "scripts")]
            script: super::script::ScriptFields::default(),
        }
    }

    pub fn reload_script(&mut self) -> bool {
        #[cfg(feature = "scripts")]
        return self.script.reload();
        #[cfg(not(feature = "scripts"))]
        false
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        selection: Option<EntityId>,
        actions: &mut Vec<Action>,
    ) {
        let (mut context, revision) = (FieldContext::new(document, selection), document.revision());
        context.inherited = selection
            .map_or(Vec::new(), |entity| material::inherited(document.scene_to_draw(), entity));
        let now = Some([document.identity(), revision]);
        if !context.inherited.is_empty() && self.materials_of != now {
            (self.materials_of, self.materials) = (now, document.materials());
        }
        let is_current = selection == document.selection();
        let selected =
            if is_current { document.selected().to_vec() } else { selection.into_iter().collect() };
        let before = selection.and_then(|entity| document.scene().snapshot(entity));
        let camera =
            selection.filter(|entity| document.scene().get::<CameraComponent>(*entity).is_some());
        let primaries = document.primary_cameras();
        self.palette.brush = document.brush;
        if selection.is_none() && !document.is_playing() {
            project::show(ui, document);
        }
        self.marks.follow(document);
        if let Some(root) = selection.and_then(|entity| document.scene().prefab_root(entity)) {
            self.show_prefab(ui, document, root, actions);
        }
        #[cfg(feature = "scripts")]
        self.script.follow(document, selection);
        self.preview = if document.is_playing() { Preview::default() } else { document.preview };
        // Each entity gets its own widget ids, so that text being typed for one cannot land in the
        // next.
        ui.push_id(selection, |ui| {
            document.lend(selection, |scene| match selection {
                Some(entity) => self.show_entity(ui, scene, (entity, &selected), &context),
                None => show_settings(ui, scene, &context),
            });
        });
        if !document.is_playing() {
            document.preview = self.preview;
        }
        if document.revision() != revision {
            match (before, selection) {
                (Some(before), _) if is_current => document.repeat_on_selection(&before),
                (_, Some(entity)) => document.share_material(entity),
                (_, None) => {}
            }
            document.keep_one_primary(&primaries, camera);
        }
        if let Some(kind) = self.to_fit.take().filter(|kind| FITTED.contains(&kind.key())) {
            for &entity in &selected {
                document.edit(entity).fit_collider(entity, kind);
            }
        }
        if let Some(sharing) = self.sharing.take() {
            sharing.apply(document);
        }
        if let Some(field) = self.marks.to_unify.take() {
            document.unify_selection(&field);
        }
        document.brush = self.palette.brush;
        if std::mem::take(&mut self.palette.was_used) {
            actions.push(Action::Use(Tool::Paint));
        }
    }

    /// Shows which prefab the selection is an instance of, and what can be done with that.
    fn show_prefab(
        &self,
        ui: &mut Ui,
        document: &Document,
        root: EntityId,
        actions: &mut Vec<Action>,
    ) {
        let path = document
            .scene()
            .read::<PrefabComponent>(root)
            .ok()
            .and_then(|instance| instance.path)
            .unwrap_or_default();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let count = self.marks.overrides.len();
        ui.label(heading(&format!("From {name}"))).on_hover_text(format!(
            "{count} of this entity's values are its own. They have a blue line"
        ));
        ui.horizontal(|ui| {
            if ui
                .add_enabled(crate::files::extension(&path) == "hazel", egui::Button::new("Open"))
                .clicked()
            {
                actions.push(Action::OpenRecent(path.clone()));
            }
            if ui
                .button("Revert")
                .on_hover_text("Take all values but the position from the file again")
                .clicked()
            {
                actions.push(Action::RevertPrefab(root));
            }
            if ui.button("Unpack").on_hover_text("Stop following the file").clicked() {
                actions.push(Action::UnpackPrefab(root));
            }
        });
        ui.separator();
    }

    fn show_entity(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        (entity, selected): (EntityId, &[EntityId]),
        context: &FieldContext,
    ) -> bool {
        let is_listed = |kind: &ComponentKind| {
            ![PrefabComponent::KEY, PrefabPartComponent::KEY, StatusComponent::KEY]
                .contains(&kind.key())
        };
        let (mut present, absent): (Vec<_>, Vec<_>) =
            scene.kinds().into_iter().filter(is_listed).partition(|kind| kind.is_on(scene, entity));
        if selected.len() > 1 {
            ui.label(heading(&format!("{} selected", selected.len())));
            ui.weak(format!(
                "These are the values of {}. A change applies to all selected entities.",
                scene.tag(entity)
            ));
            ui.separator();
            present.retain(|kind| {
                kind.key() != Tag::KEY && selected.iter().all(|other| kind.is_on(scene, *other))
            });
        }
        let mut changed = show_status(ui, scene, entity);
        for kind in present {
            ui.horizontal(|ui| {
                ui.label(heading(&label_for(kind.key())));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if !kind.is_required() && ui.small_button("Remove").clicked() {
                        kind.remove_from(scene, entity);
                        changed = true;
                    }
                    if FITTED.contains(&kind.key())
                        && ui.small_button("Fit").on_hover_text("Fit it to the mesh").clicked()
                    {
                        self.to_fit = Some(kind);
                    }
                });
            });
            changed |= self.show_component(ui, scene, entity, kind, context);
            ui.separator();
        }
        for key in scene.unknown_keys(entity) {
            ui.weak(format!("{key} is unknown here, and is saved unchanged"));
        }
        ui.menu_button("Add component", |ui| {
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            egui::ScrollArea::vertical().max_height(500.0).show(ui, |ui| {
                for kind in absent {
                    if ui.button(label_for(kind.key())).clicked() {
                        match kind.key() {
                            CameraComponent::KEY => scene.insert(entity, presets::camera(false)),
                            _ => kind.add_to(scene, entity),
                        }
                        self.to_fit = Some(kind);
                        changed = true;
                    }
                }
            });
        });
        changed
    }

    fn show_component(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        entity: EntityId,
        kind: ComponentKind,
        context: &FieldContext,
    ) -> bool {
        #[cfg(feature = "scripts")]
        if kind.key() == crate::scene::ScriptComponent::KEY {
            return scene
                .get_mut(entity)
                .is_some_and(|script| self.script.show(ui, script, (context, &mut self.marks)));
        }
        let (unused, mut changed) = (relevance::unused_fields(scene, entity, kind.key()), false);
        if kind.key() == TileMapComponent::KEY {
            changed |= self.palette.show(ui, scene, entity).unwrap_or(false);
        }
        ui.push_id(kind.key(), |ui| {
            kind.edit(scene, entity, &mut |key, field| match field {
                _ if unused.contains(&key) => {}
                Field::Text(name) if (kind.key(), key) == (MeshComponent::KEY, "Material/Name") => {
                    self.sharing =
                        row(ui, "Material", |ui| material::show_sharing(ui, name, &self.materials));
                }
                field => {
                    let show = |ui: &mut Ui| row(ui, key, |ui| widget(ui, key, field, context));
                    changed |= self.marks.around(ui, format!("{}/{key}", kind.key()), show);
                }
            });
        });
        if kind.key() == FlipbookComponent::KEY {
            changed |= show_tags(ui, scene, entity).is_some();
        }
        if kind.key() == Animator::KEY {
            changed |= show_clips(ui, scene, entity, &mut self.preview);
        }
        let native = scene.get_mut::<NativeScriptComponent>(entity);
        if let Some(native) = native.filter(|_| kind.key() == NativeScriptComponent::KEY) {
            ui.horizontal_wrapped(|ui| {
                for &name in &self.behaviours {
                    changed |=
                        ui.selectable_value(&mut native.class_name, name.into(), name).changed();
                }
            });
        }
        changed
    }
}

/// Shows the switches that every entity has. Returns whether one has changed.
fn show_status(ui: &mut Ui, scene: &mut Scene, entity: EntityId) -> bool {
    let before = scene.status(entity);
    ui.horizontal_wrapped(|ui| {
        scene.set_status(entity, |status| {
            ui.checkbox(&mut status.visible, "Visible");
            ui.checkbox(&mut status.enabled, "Enabled");
            ui.checkbox(&mut status.runs_while_paused, "In a pause")
                .on_hover_text("Its script goes on while the game is paused");
        });
    });
    scene.status(entity) != before
}

/// Shows a button for each tag of a sprite's Aseprite sheet. Returns `Some` if one has been chosen.
fn show_tags(ui: &mut Ui, scene: &mut Scene, entity: EntityId) -> Option<()> {
    let path = scene.get::<SpriteComponent>(entity)?.texture.clone()?;
    let (image, animation) =
        (scene.assets.image(&path), scene.get_mut::<FlipbookComponent>(entity)?);
    let (clips, before) = (&image.animations()?.clips, animation.clip.clone());
    ui.horizontal_wrapped(|ui| {
        for clip in clips {
            ui.selectable_value(&mut animation.clip, clip.name.clone(), &clip.name);
        }
    });
    (animation.clip != before).then_some(())
}

fn show_settings(ui: &mut Ui, scene: &mut Scene, context: &FieldContext) -> bool {
    ui.label(heading("Scene"));
    table(ui, "settings", context, |fields| {
        fields("Name", Field::Text(&mut scene.name));
        let unused = relevance::unused_settings(&scene.settings);
        scene.settings.fields(&mut |key, field| {
            if !unused.contains(&key) {
                fields(key, field);
            }
        });
    })
}

pub fn heading(text: &str) -> RichText {
    RichText::new(text).color(theme::ACCENT)
}
