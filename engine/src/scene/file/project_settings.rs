//! The settings of a game as a whole: its window, its icon and its design resolution.

use strum::VariantArray;

use crate::scene::reflect::{choice, pixel_size_field};
use crate::scene::{Field, Fields, Scaling, Screen};

/// The keys of a project file that Hazel does not have. Each is saved only if it is not the
/// default.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProjectSettings {
    /// The name that the game's saved data goes by, so that the game can be renamed. If this is
    /// empty, it is the project's name.
    pub id: String,
    /// The icon's image file, relative to the asset folder. It is empty if there is none.
    pub icon: String,
    /// The window's first size, in logical pixels.
    pub window_size: [u32; 2],
    /// Whether the window starts by filling its screen.
    pub fullscreen: bool,
    /// Whether the player can change the window's size.
    pub resizable: bool,
    /// The design resolution, and how the picture is fitted to the window.
    pub screen: Screen,
}

impl Default for ProjectSettings {
    fn default() -> Self {
        Self {
            id: String::new(),
            icon: String::new(),
            window_size: [1280, 720],
            fullscreen: false,
            resizable: true,
            screen: Screen::default(),
        }
    }
}

impl ProjectSettings {
    /// Calls `fields` with each setting, as [`Component::fields`](crate::Component::fields) does.
    pub fn fields(&mut self, fields: &mut Fields) {
        fields("Id", Field::Text(&mut self.id));
        fields("Icon", Field::Text(&mut self.icon));
        pixel_size_field(fields, "WindowSize", &mut self.window_size);
        fields("Fullscreen", Field::Bool(&mut self.fullscreen));
        fields("Resizable", Field::Bool(&mut self.resizable));
        pixel_size_field(fields, "DesignSize", &mut self.screen.design_size);
        choice!(fields, "Scaling", &mut self.screen.scaling, Scaling::VARIANTS);
    }
}
