//! Our answers to the Rust exercises. They draw the pictures that a check compares with.

pub mod add_format;
pub mod back_to_front;
pub mod buffer_order;
pub mod clear_color;
pub mod clip_space;
pub mod depth_test;
pub mod fewer_draws;
pub mod fixed_step;
pub mod handle_event;
pub mod house;
pub mod packed_colors;
pub mod project_path;
pub mod resize_target;
pub mod slow_frame;
pub mod system;
pub mod timestep;
pub mod wrong_layout;
