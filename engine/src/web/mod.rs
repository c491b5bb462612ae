//! Access to the web page, for a program that runs in a browser.

pub(crate) mod page;
pub(crate) mod storage;

/// Replaces the picture with a text message. The engine does this when a program fails.
pub fn show_message(text: &str) {
    page::show_message(text);
}
