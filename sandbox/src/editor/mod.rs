//! The editor. Panels change the open document, or ask for an [`Action`], which is carried out
//! once all of them have drawn.

mod action;
mod document;
mod history;
mod import;
mod menu;
mod panels;
mod presets;
mod shortcuts;
mod storage;
mod theme;
mod viewport;

use action::Action;
pub use document::Document;
use filbert::egui;
use filbert::prelude::*;
use panels::Dock;
use storage::Storage;
pub use storage::{Loaded, Loading};
use viewport::Viewport;

use crate::messages::warn_of;

pub struct Editor {
    document: Document,
    viewport: Viewport,
    dock: Dock,
    storage: Storage,
    actions: Vec<Action>,
    /// Empty before the first frame.
    title: String,
}

impl Editor {
    /// `document` is shown until `loading`, if there is any, has finished.
    pub fn new(
        context: &Context,
        settings: RenderSettings,
        document: Document,
        loading: Option<Loading>,
    ) -> Result<Self> {
        Ok(Self {
            viewport: Viewport::new(context, settings)?,
            dock: Dock::new(document.folder()),
            storage: Storage::new(loading),
            document,
            actions: Vec::new(),
            title: String::new(),
        })
    }

    fn show_title(&mut self, tick: &mut Tick) {
        let unsaved = if self.document.has_unsaved_changes() { "*" } else { "" };
        let title = format!("{}{unsaved} - Filbert", self.document.name());
        if title != self.title {
            tick.set_title(&title);
            self.title = title;
        }
    }
}

impl Layer for Editor {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        // Whatever moves asks egui for another frame.
        tick.rest();
        Ok(RenderCommand::new(tick.target).clear(Color::from_rgba8(theme::WELL.to_array()))?)
    }

    fn on_event(&mut self, event: &Event) -> Propagation {
        match event {
            Event::CloseRequested => self.actions.push(Action::Quit),
            Event::FileDropped(path) => self.actions.push(Action::Import(path.clone(), None)),
            _ => self.viewport.send_to_demo(event),
        }
        Propagation::Consume
    }

    fn on_idle(&mut self) -> bool {
        self.storage.autosave(&self.document);
        self.viewport.reload_shaders()
    }

    fn on_gui(&mut self, ui: &mut egui::Ui, tick: &mut Tick) -> Result<()> {
        if self.title.is_empty() {
            theme::apply(ui);
        }
        // Escape closes a menu or a colour picker, and should do no more than that.
        if !self.storage.is_asking() && !egui::Popup::is_any_open(ui) {
            self.actions.extend(shortcuts::pressed(ui, self.viewport.demo().is_some()));
        }

        egui::Panel::top("menu").show_inside(ui, |ui| menu::show(self, ui));
        self.dock.show(ui, tick, &mut self.document, &mut self.viewport, &mut self.actions);
        self.actions.extend(self.storage.show(ui, &mut self.document));

        for action in std::mem::take(&mut self.actions) {
            self.document.finish_step();
            self.perform(action, tick);
            ui.request_repaint();
        }
        // A drag, or what is typed into one field, is a single step to undo.
        if !ui.input(|input| input.pointer.any_down()) && !ui.egui_wants_keyboard_input() {
            self.document.finish_step();
        }

        warn_of(self.document.take_warnings());
        self.storage.autosave(&self.document);
        self.show_title(tick);
        Ok(())
    }
}
