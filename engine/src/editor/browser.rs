//! Bindings to the editor's functions in `page.js` and `storage.js`, which document them.

use wasm_bindgen::prelude::*;

pub use crate::web::storage::{store, stored};

#[wasm_bindgen(module = "/src/web/page.js")]
extern "C" {
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files(for_a_field: bool);
    #[wasm_bindgen(js_name = isForAField)]
    pub fn is_for_a_field() -> bool;
    #[wasm_bindgen(js_name = askForName)]
    pub fn ask_for_name(suggested: &str) -> Option<String>;
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = askYesOrNo)]
    pub fn confirm(question: &str) -> bool;
    #[wasm_bindgen(js_name = dateText)]
    pub fn date_text(milliseconds: f64) -> String;
}

#[wasm_bindgen(module = "/src/web/storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = takeFailures)]
    pub fn take_failures() -> Vec<String>;
    #[wasm_bindgen(js_name = askBeforeLeaving)]
    pub fn ask_before_leaving(ask: bool);

    pub fn lock(key: &str);
    #[wasm_bindgen(js_name = abandonedKey)]
    pub fn abandoned_key() -> Option<String>;
}
