//! The page that a program runs in, in a browser.

pub(crate) mod page;
pub(crate) mod storage;

/// Shows a message in place of the picture, as text. The engine does so when a program fails.
pub fn show_message(text: &str) {
    page::show_message(text);
}
