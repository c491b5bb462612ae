//! What `page.js` and `storage.js` offer to the editor. Their comments say what each does.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/src/web/page.js")]
extern "C" {
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files();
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
    pub fn stored(key: &str) -> Option<String>;
    /// Returns why it could not, if it could not.
    pub fn store(key: &str, text: Option<&str>) -> Option<String>;
}
