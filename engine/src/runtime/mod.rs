//! Plays a scene, by running a list of systems at a fixed time step.
//!
//! A [`Game`] says what your program adds to the engine. A [`Runtime`] plays one scene of it, with
//! or without a window. 2D physics, 3D physics, Rhai scripts and sound are behind the features
//! `physics`, `physics3d`, `scripts` and `audio`.

mod animation;
#[cfg(feature = "audio")]
mod audio;
mod behaviour;
mod callback;
mod clips;
mod collider_shapes;
#[cfg(feature = "physics")]
mod collision;
mod contact;
mod each;
mod game;
#[cfg(feature = "egui")]
mod game_gui;
mod game_layer;
#[cfg(feature = "physics")]
mod physics;
#[cfg(feature = "physics3d")]
mod physics_3d;
mod polygons;
mod saves;
#[cfg(feature = "scripts")]
pub(crate) mod scripts;
mod stepping;
mod system;
mod time;
mod ui;
mod world;

#[cfg(feature = "audio")]
pub use audio::AudioOutput;
pub use behaviour::Behaviour;
pub use collider_shapes::ColliderShape;
#[cfg(feature = "physics")]
pub use collision::RayHit;
pub use contact::Contact;
pub use each::Parts;
pub use game::Game;
#[cfg(feature = "egui")]
pub(crate) use game_gui::GameGui;
pub use game_layer::GameLayer;
#[cfg(feature = "physics3d")]
pub use physics_3d::{CastShape, ColliderOutline};
pub use saves::{SaveFile, SavedValue, Saves};
pub use stepping::Runtime;
pub use system::{System, SystemOutput};
pub use time::{Easing, Tween, TweenError};
pub use ui::{UiEvent, UiRect};
pub use world::{Volumes, World};

/// The length of one step, in seconds.
#[doc(alias = "Timestep")]
pub const STEP: f32 = 1.0 / 60.0;

/// Clamps a value. Unlike `f32::clamp`, this turns NaN into `low`.
fn clamp_or_low(value: f32, low: f32, high: f32) -> f32 {
    if value.is_nan() { low } else { value.clamp(low, high) }
}
