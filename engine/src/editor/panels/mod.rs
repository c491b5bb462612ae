//! The docked panels, one to a file.

mod arithmetic;
mod attachments;
mod browse;
mod console;
mod content;
mod fields;
mod hierarchy;
mod inspector;
mod layout_strip;
mod marks;
mod material;
mod new_files;
mod palette;
mod parameters;
mod project;
mod properties;
mod references;
mod relevance;
#[cfg(feature = "scripts")]
mod script;
mod statistics;
mod thumbnails;

use crate::{RenderSettings, Tick};
use browse::Browser;
use console::Console;
use content::Content;
use egui::{Ui, WidgetText};
use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};
use hierarchy::Hierarchy;
use inspector::Inspector;
use properties::Properties;

use super::shortcuts::{self, Keyboard};
use super::viewport::Viewport;
use super::{Action, Document, theme};
use crate::runtime::Game;

type Show = dyn FnMut(&mut Ui, &mut Document);

/// A panel that the program has added with `Editor::panel`.
pub struct UserPanel {
    pub title: &'static str,
    pub show: Box<Show>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tab {
    Viewport,
    Hierarchy,
    Properties,
    Content,
    Statistics,
    Console,
    Inspector,
    Draw,
    /// A panel of the program's: its title, and its index among those panels.
    User(&'static str, usize),
}

pub struct Dock {
    layout: DockState<Tab>,
    hierarchy: Hierarchy,
    content: Content,
    console: Console,
    inspector: Inspector,
    properties: Properties,
    browser: Browser,
    user_panels: Vec<UserPanel>,
}

impl Dock {
    pub fn new(
        game: &Game,
        document: &Document,
        user_panels: Vec<UserPanel>,
        settings: RenderSettings,
    ) -> Self {
        Self {
            layout: default_layout(&user_panels),
            hierarchy: Hierarchy::default(),
            content: Content::new(document),
            console: Console::default(),
            inspector: Inspector::new(settings),
            browser: Browser::default(),
            properties: Properties::new(game),
            user_panels,
        }
    }

    pub fn reset_layout(&mut self) {
        self.layout = default_layout(&self.user_panels);
    }

    /// Clears the state that belongs to the previous document.
    pub fn reset(&mut self, document: &Document) {
        self.hierarchy = Hierarchy::default();
        self.content.stay_within(document.asset_folder());
    }

    /// Recompiles the script whose fields are shown, if its file was saved. Returns whether it was.
    pub fn reload_scripts(&mut self) -> bool {
        self.properties.reload_script()
    }

    pub fn show_debugger(&mut self) {
        for tab in [Tab::Viewport, Tab::Inspector, Tab::Draw] {
            self.bring_to_front(tab);
        }
    }

    pub fn hide_debugger(&mut self) {
        self.bring_to_front(Tab::Content);
    }

    fn bring_to_front(&mut self, tab: Tab) {
        if let Some(path) = self.layout.find_tab(&tab) {
            _ = self.layout.set_active_tab(path);
        }
    }

    /// The entity whose row of the hierarchy the pointer is on.
    pub fn row_under_pointer(&self) -> Option<crate::EntityId> {
        self.hierarchy.hovered
    }

    pub fn answer_file_field(&mut self, path: std::path::PathBuf) {
        self.browser.answer(path);
    }

    pub fn rename(&mut self, document: &Document) {
        self.hierarchy.rename(document);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        tick: &mut Tick,
        document: &mut Document,
        viewport: &mut Viewport,
        actions: &mut Vec<Action>,
    ) {
        let Self { layout, hierarchy, content, inspector, properties, user_panels, .. } = self;
        let seen_before =
            (document.revision(), document.selection.version, viewport.view.renderer.settings);
        // Use the selection from the start of the frame, so that a field can finish its edit after
        // a click on another entity.
        let (selection, context) = (document.selection(), tick.target.context().clone());
        let has_arrow_keys =
            matches!(viewport.keyboard(document), Keyboard::Editor | Keyboard::EditorWhilePlaying);
        let draw = |ui: &mut Ui, tab| match tab {
            Tab::Viewport => viewport.show(ui, tick, document, actions),
            Tab::Hierarchy => _ = hierarchy.show(ui, document, has_arrow_keys, actions),
            Tab::Properties => properties.show(ui, document, selection, actions),
            Tab::Content => content.show(ui, &context, document, actions),
            Tab::Statistics => statistics::show(ui, viewport, document),
            Tab::Console => console::show(ui),
            Tab::Inspector => inspector.show(ui, viewport, document, actions),
            Tab::Draw => match &mut viewport.debugger {
                Some(debugger) => debugger.show_details(ui),
                None => actions.extend(shortcuts::CAPTURE.button(ui, true)),
            },
            Tab::User(_, index) => (user_panels[index].show)(ui, document),
        };
        DockArea::new(layout)
            .style(theme::dock(ui))
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut Tabs(draw));

        // A panel may have changed something that an earlier panel has already drawn.
        if seen_before
            != (document.revision(), document.selection.version, viewport.view.renderer.settings)
        {
            ui.request_repaint();
        }
        self.browser.show(ui);
        if self.console.has_new_problem() {
            self.bring_to_front(Tab::Console);
            ui.request_repaint();
        }
    }
}

fn default_layout(user_panels: &[UserPanel]) -> DockState<Tab> {
    let mut right = vec![Tab::Properties, Tab::Inspector];
    right
        .extend(user_panels.iter().enumerate().map(|(index, panel)| Tab::User(panel.title, index)));
    let mut layout = DockState::new(vec![Tab::Viewport]);
    let tree = layout.main_surface_mut();
    let [rest, _] = tree.split_right(NodeIndex::root(), 0.76, right);
    let [rest, _] =
        tree.split_below(rest, 0.73, vec![Tab::Content, Tab::Console, Tab::Statistics, Tab::Draw]);
    tree.split_left(rest, 0.21, vec![Tab::Hierarchy]);
    layout
}

struct Tabs<F>(F);

impl<F: FnMut(&mut Ui, Tab)> TabViewer for Tabs<F> {
    type Tab = Tab;

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        match tab {
            Tab::Inspector => "GL inspector".into(),
            Tab::User(title, _) => (*title).into(),
            _ => format!("{tab:?}").into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        (self.0)(ui, *tab);
    }

    fn is_closeable(&self, _: &Tab) -> bool {
        false
    }

    /// The lists scroll themselves, to lay out only the rows in view.
    fn scroll_bars(&self, tab: &Tab) -> [bool; 2] {
        [false, matches!(tab, Tab::Properties | Tab::Statistics | Tab::Inspector | Tab::User(..))]
    }
}
