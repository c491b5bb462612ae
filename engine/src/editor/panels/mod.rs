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
mod material;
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

/// One that the program has added.
pub struct OwnPanel {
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
    /// With its place in the list of them.
    Own(&'static str, usize),
}

pub struct Dock {
    layout: DockState<Tab>,
    hierarchy: Hierarchy,
    content: Content,
    console: Console,
    inspector: Inspector,
    properties: Properties,
    browser: Browser,
    own: Vec<OwnPanel>,
}

impl Dock {
    pub fn new(
        game: &Game,
        document: &Document,
        own: Vec<OwnPanel>,
        settings: RenderSettings,
    ) -> Self {
        Self {
            layout: first_layout(&own),
            hierarchy: Hierarchy::default(),
            content: Content::new(document),
            console: Console::default(),
            inspector: Inspector::new(settings),
            browser: Browser::default(),
            properties: Properties::new(game),
            own,
        }
    }

    pub fn reset_layout(&mut self) {
        self.layout = first_layout(&self.own);
    }

    /// Forgets all that it knew of the last document.
    pub fn start_over(&mut self, document: &Document) {
        self.hierarchy = Hierarchy::default();
        self.content.go_to(document.asset_folder());
    }

    /// Returns whether the script whose fields are shown had been saved.
    pub fn reload_scripts(&mut self) -> bool {
        self.properties.reload_script()
    }

    pub fn show_debugger(&mut self) {
        [Tab::Viewport, Tab::Inspector, Tab::Draw]
            .into_iter()
            .for_each(|tab| self.bring_to_front(tab));
    }

    pub fn hide_debugger(&mut self) {
        self.bring_to_front(Tab::Content);
    }

    fn bring_to_front(&mut self, tab: Tab) {
        self.layout.find_tab(&tab).map(|place| self.layout.set_active_tab(place));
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
        let Self { layout, hierarchy, content, inspector, properties, own, .. } = self;
        let seen_before =
            (document.revision(), document.selection.version, viewport.view.renderer.settings);
        // A click on another entity must leave a field one more frame in which to finish.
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
            Tab::Own(_, index) => (own[index].show)(ui, document),
        };
        DockArea::new(layout)
            .style(theme::dock(ui))
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut Tabs(draw));

        // A panel may have changed what one before it has already drawn.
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

fn first_layout(own: &[OwnPanel]) -> DockState<Tab> {
    let mut right = vec![Tab::Properties, Tab::Inspector];
    right.extend(own.iter().enumerate().map(|(index, panel)| Tab::Own(panel.title, index)));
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
            Tab::Own(title, _) => (*title).into(),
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
        [false, matches!(tab, Tab::Properties | Tab::Statistics | Tab::Inspector | Tab::Own(..))]
    }
}
