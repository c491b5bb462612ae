//! Bindings to the functions of `storage.js`, which documents them.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/src/web/storage.js")]
extern "C" {
    /// `take` is a closure that gets each file's name and bytes.
    #[wasm_bindgen(js_name = restoreFiles)]
    pub fn restore_files(take: JsValue, done: JsValue);
    #[wasm_bindgen(js_name = keepFile)]
    pub fn keep_file(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = forgetFile)]
    pub fn forget_file(name: &str);
    pub fn stored(key: &str) -> Option<String>;
    /// Stores `text` under `key`, or removes the key. Returns the cause if that fails.
    pub fn store(key: &str, text: Option<&str>) -> Option<String>;
}
