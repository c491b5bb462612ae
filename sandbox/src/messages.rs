//! What the program says. Results go to standard output. Warnings and errors go to standard error,
//! and are kept for `--json` and for the editor's console.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use filbert::Result;
use log::{Level, LevelFilter, Log, Metadata, Record};

use crate::failure::Failure;

#[derive(Clone)]
pub struct Message {
    pub level: Level,
    pub text: String,
}

struct Logger(Mutex<Vec<Message>>);

static LOGGER: Logger = Logger(Mutex::new(Vec::new()));

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        ["filbert", "sandbox"].iter().any(|ours| metadata.target().starts_with(ours))
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let (level, text) = (record.level(), record.args().to_string());
            let label = match level {
                Level::Error => "error",
                Level::Warn => "warning",
                _ => "note",
            };
            // If standard error is closed, there is nowhere left to say so.
            writeln!(io::stderr(), "{label}: {}", printable(&text)).ok();
            logged().push(Message { level, text });
        }
    }

    fn flush(&self) {}
}

pub fn start_logging() {
    if log::set_logger(&LOGGER).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

/// All that has been logged, oldest first.
pub fn logged() -> MutexGuard<'static, Vec<Message>> {
    LOGGER.0.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Logs the error, for a caller that carries on without the value.
pub fn reported<T>(result: std::result::Result<T, impl Display>) -> Option<T> {
    result.inspect_err(|error| log::error!("{error}")).ok()
}

pub fn warn_of(warnings: impl IntoIterator<Item: Display>) {
    warnings.into_iter().for_each(|warning| log::warn!("{warning}"));
}

pub fn warnings() -> Vec<String> {
    let all = logged();
    all.iter().filter(|message| message.level == Level::Warn).map(|m| m.text.clone()).collect()
}

/// Prints a line. A reader that has stopped, as `head` does, is no failure.
pub fn print(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{}", printable(&line.to_string())) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Output(error).into())
        }
        _ => Ok(()),
    }
}

/// A name from a file must not be able to steer the terminal.
fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character.is_control() && !matches!(character, '\n' | '\t') {
            true => shown += &format!("\\u{:04x}", u32::from(character)),
            false => shown.push(character),
        }
    }
    shown
}
