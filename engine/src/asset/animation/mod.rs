//! Skeletal and morph animation. A model has a tree of [`Node`]s and [`Clip`]s that move them. A
//! [`Pose`] is where they all are at one moment, and an [`Animator`] advances that moment.
//!
//! ```
//! use filbert::asset::animation::{Animator, Pose};
//! use filbert::prelude::*;
//!
//! let model = Model::load("filbert:/assets/models/sprout.glb")?;
//! let effects: Vec<_> = model.parts.iter().map(|part| model.material(part.material).effect()).collect();
//! let (mut animator, mut pose) = (Animator::new("Walk"), Pose::new(&model));
//!
//! // In each frame:
//! let mut frame = Frame::new();
//! animator.advance(1.0 / 60.0);
//! animator.apply(&mut pose);
//! for (part, effect) in model.parts.iter().zip(&effects) {
//!     frame.submit_posed(part, &pose, effect, Mat4::identity(), filbert::NO_ENTITY);
//! }
//! # Ok::<(), filbert::AssetError>(())
//! ```

mod affine;
mod animator;
mod clip;
mod deform;
mod node;
mod pose;

pub(crate) use affine::Affine;
pub use animator::Animator;
pub(crate) use animator::Blend;
pub use clip::Clip;
pub(super) use clip::{Channel, Interpolation, Property};
pub(crate) use deform::Rigging;
pub use node::{Node, NodeTransform};
pub(super) use node::{Rig, Skin};
pub use pose::Pose;
