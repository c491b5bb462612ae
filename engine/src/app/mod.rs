//! The window and its loop, the layers that run in it, and their input.

mod application;
#[cfg(target_family = "wasm")]
mod browser;
mod editor_camera;
mod error;
mod event;
mod gamepad;
#[cfg(feature = "gamepad")]
mod gamepad_devices;
#[cfg(feature = "egui")]
mod gui;
#[cfg(feature = "egui")]
mod gui_input;
#[cfg(feature = "egui")]
mod gui_typing;
mod handler;
mod input;
mod key_names;
mod layer;
mod offscreen;
mod orthographic_controller;
mod running;
mod simulation;
mod tick;
mod touch;

pub use application::Application;
pub use editor_camera::EditorCamera;
pub use error::{Error, Result};
pub use event::{Event, Key, MouseButton};
pub use gamepad::{Gamepad, GamepadAxis, GamepadButton, GamepadEvent};
#[cfg(feature = "egui")]
pub(crate) use gui_input::GuiInput;
pub use input::Input;
pub use key_names::key_named;
pub use layer::{Layer, LayerStack, Propagation};
pub use offscreen::Offscreen;
pub use orthographic_controller::OrthographicCameraController;
pub use simulation::{Simulation, SimulationLayer, Step, Threading};
pub use tick::Tick;
pub use touch::Touch;
#[cfg(target_os = "android")]
pub use winit::platform::android::activity::AndroidApp;
