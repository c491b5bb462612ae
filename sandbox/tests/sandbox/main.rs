//! The sandbox's tests: they run the real program.

mod command_line;
mod docs;
mod support;
#[cfg(target_os = "linux")]
mod window;
