//! The window and its loop, the layers that run in it, and their input.

mod application;
mod editor_camera;
mod error;
mod event;
#[cfg(feature = "egui")]
mod gui;
mod input;
mod layer;
mod offscreen;
mod orthographic_controller;
mod running;
mod simulation;
mod tick;

pub use application::Application;
pub use editor_camera::EditorCamera;
pub use error::{Error, Result};
pub use event::{Event, Key, MouseButton};
pub use input::Input;
pub use layer::{Layer, LayerStack, Propagation};
pub use offscreen::Offscreen;
pub use orthographic_controller::OrthographicCameraController;
pub use simulation::{Simulation, SimulationLayer, Step, Threading};
pub use tick::Tick;
