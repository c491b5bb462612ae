//! The sandbox's tests: they run the real program.

#[cfg(target_os = "linux")]
mod build_script;
mod cases;
mod cellar;
mod command_line;
mod course;
mod docs;
#[cfg(target_os = "linux")]
mod drivers;
mod exercises;
mod exporting;
#[cfg(target_os = "linux")]
mod extending;
mod growth;
mod playing;
mod released;
mod reported;
mod support;
#[cfg(target_os = "linux")]
mod tiled;
mod traced;
mod windfall;
#[cfg(target_os = "linux")]
mod window;
