//! What several demos share, so that each of their files can keep to its own subject.

mod attachment_view;
mod captions;
mod crates;
pub mod dungeon;
mod notice;
mod particles;
mod props;
pub mod replay;
pub mod shapes;
mod viewer;

pub use attachment_view::AttachmentView;
pub use captions::Captions;
pub use crates::{Crates, sun_view_projection, to_sun};
use filbert::Color;
pub use notice::or_notice;
pub use particles::{Particle, ParticleView, STEP, Steps, random};
pub use props::Props;
pub use replay::Replay;
pub use viewer::Viewer;

pub const BACKGROUND: Color = Color::hex(0x1a1c26);
