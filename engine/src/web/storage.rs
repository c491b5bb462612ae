//! What `storage.js` offers. Its comments say what each does.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/src/web/storage.js")]
extern "C" {
    /// `take` is a closure of a name and its bytes.
    #[wasm_bindgen(js_name = restoreFiles)]
    pub fn restore_files(take: JsValue, done: JsValue);
    #[wasm_bindgen(js_name = keepFile)]
    pub fn keep_file(name: &str, bytes: &[u8]);
}

#[cfg(feature = "editor")]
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
