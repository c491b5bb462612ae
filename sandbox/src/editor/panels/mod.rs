//! The docked panels, one to a file.

mod console;
mod content;
mod fields;
mod hierarchy;
mod inspector;
mod layout_strip;
mod properties;
mod statistics;

use std::path::PathBuf;

use console::Console;
use content::Content;
use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};
use filbert::Tick;
use filbert::egui::{Ui, WidgetText};
use hierarchy::Hierarchy;
pub use hierarchy::icon;
use inspector::Inspector;

use super::viewport::Viewport;
use super::{Action, Document, theme};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tab {
    Viewport,
    Hierarchy,
    Properties,
    Content,
    Statistics,
    Console,
    Inspector,
}

pub struct Dock {
    layout: DockState<Tab>,
    hierarchy: Hierarchy,
    content: Content,
    console: Console,
    inspector: Inspector,
}

impl Dock {
    pub fn new(folder: PathBuf) -> Self {
        let (hierarchy, console, inspector) = Default::default();
        Self {
            layout: first_layout(),
            hierarchy,
            content: Content::new(folder),
            console,
            inspector,
        }
    }

    pub fn reset_layout(&mut self) {
        self.layout = first_layout();
    }

    /// Forgets all that it knew of the last document.
    pub fn start_over(&mut self, folder: PathBuf) {
        (self.hierarchy, self.content) = (Hierarchy::default(), Content::new(folder));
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
        let Self { layout, hierarchy, content, console, inspector } = self;
        let seen_before =
            (document.revision(), document.selection, viewport.view.renderer.settings);
        let draw = |ui: &mut Ui, tab| match tab {
            Tab::Viewport => viewport.show(ui, tick, document, actions),
            Tab::Hierarchy => _ = hierarchy.show(ui, document, actions),
            Tab::Properties => properties::show(ui, document),
            Tab::Content => content.show(ui, actions),
            Tab::Statistics => statistics::show(ui, viewport, document),
            Tab::Console => console::show(ui),
            Tab::Inspector => inspector.show(ui, viewport, document),
        };
        DockArea::new(layout)
            .style(theme::dock(ui))
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut Tabs(draw));

        // A panel may have changed what one before it has already drawn.
        if seen_before != (document.revision(), document.selection, viewport.view.renderer.settings)
        {
            ui.request_repaint();
        }
        if console.has_new_problem() {
            layout.find_tab(&Tab::Console).map(|console| layout.set_active_tab(console));
            ui.request_repaint();
        }
    }
}

fn first_layout() -> DockState<Tab> {
    let mut layout = DockState::new(vec![Tab::Viewport]);
    let tree = layout.main_surface_mut();
    let [rest, _] =
        tree.split_right(NodeIndex::root(), 0.76, vec![Tab::Properties, Tab::Inspector]);
    let [rest, _] = tree.split_below(rest, 0.76, vec![Tab::Content, Tab::Console, Tab::Statistics]);
    tree.split_left(rest, 0.21, vec![Tab::Hierarchy]);
    layout
}

struct Tabs<F>(F);

impl<F: FnMut(&mut Ui, Tab)> TabViewer for Tabs<F> {
    type Tab = Tab;

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        match tab {
            Tab::Inspector => "GL inspector".into(),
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
        [false, matches!(tab, Tab::Properties | Tab::Statistics | Tab::Inspector)]
    }
}
