//! A logger, like the series' `Log`. It prints to standard error or the browser's console, and
//! keeps the messages for the editor's console.
//!
//! The engine logs through the `log` crate, so any other logger works too.
//!
//! ```no_run
//! filbert::console::start();
//! log::warn!("the bridge is out");
//! assert_eq!(filbert::console::warnings(), ["the bridge is out"]);
//! ```

use std::collections::VecDeque;

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use log::{Level, LevelFilter, Log, Metadata, Record};

/// How many messages the editor's console keeps.
const MAX_LINES: usize = 300;

pub(crate) struct Messages {
    /// The latest messages, oldest first.
    pub lines: VecDeque<(Level, String)>,
    /// All warnings and errors.
    pub problems: Vec<(Level, String)>,
}

struct Logger(Mutex<Messages>);

static LOGGER: Logger =
    Logger(Mutex::new(Messages { lines: VecDeque::new(), problems: Vec::new() }));

impl Log for Logger {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        // Cargo gives the program's own files relative paths, and its dependencies' files absolute
        // ones.
        let is_own = record.file().is_some_and(|file| !Path::new(file).has_root());
        if !is_own && !record.target().starts_with("filbert") {
            return;
        }
        let (level, text) = (record.level(), record.args().to_string());
        print(level, &text);

        let mut messages = messages();
        if level <= Level::Warn {
            messages.problems.push((level, text.clone()));
        }
        if messages.lines.len() == MAX_LINES {
            messages.lines.pop_front();
        }
        messages.lines.push_back((level, text));
    }

    fn flush(&self) {}
}

#[cfg(not(target_family = "wasm"))]
fn print(level: Level, text: &str) {
    use std::io::Write;

    let label = match level {
        Level::Error => "error",
        Level::Warn => "warning",
        _ => "note",
    };
    // If standard error is closed, there is nowhere left to say so.
    writeln!(std::io::stderr(), "{label}: {}", printable(text)).ok();
}

#[cfg(target_family = "wasm")]
fn print(level: Level, text: &str) {
    crate::web::page::log(&level.as_str().to_lowercase(), text);
}

/// Installs this logger for the engine's messages and the program's own, unless a logger is already
/// installed.
#[doc(alias("Log", "HZ_INFO", "HZ_CORE_INFO"))]
pub fn start() {
    if log::set_logger(&LOGGER).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

/// All the warnings so far, oldest first.
pub fn warnings() -> Vec<String> {
    logged_at(Level::Warn)
}

/// All the errors that have been logged so far, oldest first.
pub fn errors() -> Vec<String> {
    logged_at(Level::Error)
}

fn logged_at(wanted: Level) -> Vec<String> {
    let messages = messages();
    let chosen = messages.problems.iter().filter(|(level, _)| *level == wanted);
    chosen.map(|(_, text)| text.clone()).collect()
}

/// Escapes the control characters in `text`, so that a name from a file cannot send commands to a
/// terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character.is_control() && !matches!(character, '\n' | '\t') {
            true => shown += &format!("\\u{:04x}", u32::from(character)),
            false => shown.push(character),
        }
    }
    shown
}

pub(crate) fn messages() -> MutexGuard<'static, Messages> {
    LOGGER.0.lock().unwrap_or_else(PoisonError::into_inner)
}
