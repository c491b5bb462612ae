//! One frame of the editor. Panels change the open document, or ask for an [`Action`], which is
//! carried out once all of them have drawn.

use super::import::SpawnPoint;
use super::panels::{Dock, UserPanel};
use super::storage::{Loading, Recent, Storage};
use super::typing::{self, Typing};
use super::viewport::Viewport;
use super::{Action, DemoEntry, Document, menu, shortcuts, theme};
use crate::prelude::*;
use crate::runtime::Game;

pub struct EditorLayer {
    pub game: Game,
    pub demos: Vec<DemoEntry>,
    pub document: Document,
    pub viewport: Viewport,
    pub dock: Dock,
    pub storage: Storage,
    #[cfg(not(target_family = "wasm"))]
    pub exporting: super::exporting::Exporting,
    pub actions: Vec<Action>,
    /// The text that was last copied in the editor.
    pub clipboard: String,
    pub recent: Recent,
    typing: Typing,
    /// The window's title. It is empty before the first frame.
    title: String,
}

impl EditorLayer {
    /// Creates the editor. `document` is shown until `loading`, if there is one, has finished.
    pub fn new(
        context: &Context,
        game: Game,
        mut document: Document,
        loading: Option<Loading>,
        panels: Vec<UserPanel>,
        demos: Vec<DemoEntry>,
    ) -> Result<Self> {
        // The viewport is only a part of the window, so it can afford full resolution.
        let settings = RenderSettings { resolution: 1.0, ..RenderSettings::for_context(context) };
        if context.is_software() {
            let driver = context.renderer();
            log::info!(
                "{driver} draws on the CPU, so the viewport starts at a lower quality: see the GL inspector"
            );
        }
        document.register(&game);
        Ok(Self {
            viewport: Viewport::new(context, &game, settings)?,
            dock: Dock::new(&game, &document, panels, settings),
            storage: Storage::new(&game, loading),
            #[cfg(not(target_family = "wasm"))]
            exporting: super::exporting::Exporting::new(super::Exporter::new(&game)),
            game,
            demos,
            document,
            actions: Vec::new(),
            clipboard: String::new(),
            recent: Recent::of_this_user(),
            typing: Typing::default(),
            title: String::new(),
        })
    }

    /// Whether a dialog is open, which takes all input.
    fn is_asking(&self) -> bool {
        #[cfg(not(target_family = "wasm"))]
        if self.exporting.is_asking() {
            return true;
        }
        self.storage.is_asking()
    }

    fn show_title(&mut self, tick: &mut Tick) {
        let unsaved = if self.document.has_unsaved_changes() { "*" } else { "" };
        let title = format!("{}{unsaved} - Filbert", self.document.name());
        if title != self.title {
            tick.set_title(&title);
            #[cfg(target_family = "wasm")]
            super::browser::ask_before_leaving(!unsaved.is_empty());
            if let (Some(file), "") = (&self.document.path, unsaved) {
                self.recent.add(file);
            }
            self.title = title;
        }
    }
}

/// Whether the files that arrive are those that a field's Browse has asked a browser for.
fn is_for_a_field() -> bool {
    #[cfg(target_family = "wasm")]
    return super::browser::is_for_a_field();
    #[cfg(not(target_family = "wasm"))]
    false
}

/// Autosaves when an error, such as a lost context, ends the editor.
impl Drop for EditorLayer {
    fn drop(&mut self) {
        self.storage.autosave_now(&self.document);
    }
}

impl Layer for EditorLayer {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let is_frozen = self.viewport.debugger.is_some();
        let previews = !is_frozen
            && self.viewport.demo().is_none()
            && self.document.advance_preview(tick.delta);
        if previews {
            self.viewport.view.mark_stale();
        } else if is_frozen || !self.document.is_running() {
            // Anything else that moves asks egui for another frame.
            tick.rest();
        } else if !self.is_asking() {
            self.document.advance(tick.delta);
        }
        let requests = self.document.runtime().map(|runtime| &runtime.world().requests);
        let has_input = self.viewport.game_has_input(&self.document) && !self.is_asking();
        tick.grab_cursor(has_input && requests.is_some_and(|requests| requests.grab_cursor));
        if requests.is_some_and(|requests| requests.quit) {
            self.actions.push(Action::Stop);
        }
        Ok(RenderCommand::new(tick.target)
            .clear(Color::from_rgba8(theme::BACKGROUND.to_array()))?)
    }

    fn on_event(&mut self, event: &Event) -> Propagation {
        let is_for_editor = self.typing.is_typing() || self.is_asking();
        match event {
            Event::CloseRequested => self.actions.push(Action::Quit),
            Event::FileDropped(path) if is_for_a_field() => {
                self.dock.answer_file_field(path.clone())
            }
            Event::FileDropped(path) => {
                let on_row = self
                    .dock
                    .row_under_pointer()
                    .map(|entity| SpawnPoint::on(self.document.scene(), entity));
                let spawn_point = self.viewport.spawn_point_at_pointer(&self.document).or(on_row);
                self.actions.push(Action::Import(path.clone(), spawn_point));
            }
            Event::Suspended => self.storage.autosave_now(&self.document),
            Event::KeyPressed(_) if is_for_editor => {}
            _ => self.viewport.forward(event, &mut self.document),
        }
        Propagation::Consume
    }

    fn on_idle(&mut self) -> bool {
        self.storage.autosave(&self.document);
        self.document.refresh_assets()
            || self.viewport.reload_shaders()
            || self.dock.reload_scripts()
            || self.document.file_has_changed()
    }

    fn on_gui(&mut self, ui: &mut egui::Ui, tick: &mut Tick) -> Result<()> {
        if self.title.is_empty() {
            theme::apply(ui);
            typing::set_up(ui);
        }
        // Escape cancels an edit, or closes a menu or a colour picker, and does no more than that.
        let cancels = self.typing.is_cancelled(ui);
        if cancels {
            self.viewport.release_gizmo();
            self.document.cancel_step();
        } else if !self.is_asking() && !egui::Popup::is_any_open(ui) {
            self.actions.extend(shortcuts::pressed(ui, self.viewport.keyboard(&self.document)));
        }
        if !self.actions.is_empty() {
            typing::commit(ui);
        }

        egui::Panel::top("menu").show_inside(ui, |ui| menu::show(self, ui));
        self.dock.show(ui, tick, &mut self.document, &mut self.viewport, &mut self.actions);
        self.actions.extend(self.storage.show(ui, &mut self.document));

        #[cfg(not(target_family = "wasm"))]
        if !self.storage.is_asking() {
            self.exporting.show(ui, &self.document);
        }
        for action in std::mem::take(&mut self.actions) {
            self.document.finish_step();
            self.perform(action, ui, tick);
            ui.request_repaint();
        }
        if self.typing.ends_step(ui) {
            self.document.finish_step();
        }

        if self.document.refresh_assets() {
            ui.request_repaint_after(std::time::Duration::from_millis(30));
        }
        #[cfg(target_family = "wasm")]
        for cause in super::browser::take_failures() {
            log::error!("{cause}");
        }
        for warning in self.document.take_warnings() {
            log::warn!("{warning}");
        }
        self.storage.autosave(&self.document);
        self.show_title(tick);
        Ok(())
    }
}
