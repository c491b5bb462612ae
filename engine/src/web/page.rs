//! Bindings to the functions of `page.js`, which documents them.

use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext};

#[wasm_bindgen(module = "/src/web/page.js")]
extern "C" {
    pub fn canvas() -> HtmlCanvasElement;
    #[wasm_bindgen(js_name = isInLargerPage)]
    pub fn is_in_larger_page() -> bool;
    #[wasm_bindgen(js_name = hiddenCanvas)]
    pub fn hidden_canvas() -> HtmlCanvasElement;
    pub fn webgl2(canvas: &HtmlCanvasElement, antialias: bool) -> Option<WebGl2RenderingContext>;
    #[wasm_bindgen(js_name = noteFrame)]
    pub fn note_frame();
    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);
    #[wasm_bindgen(js_name = showMessage)]
    pub fn show_message(text: &str);
    pub fn log(level: &str, text: &str);
    pub fn random() -> f64;

    /// `take` is a closure that gets each file's name and bytes.
    #[wasm_bindgen(js_name = fetchFiles)]
    pub fn fetch_files(names: Vec<String>, take: JsValue, done: JsValue);
    #[wasm_bindgen(js_name = listenForFiles)]
    pub fn listen_for_files(take: JsValue, done: JsValue);
    #[cfg(feature = "egui")]
    #[wasm_bindgen(js_name = takePasted)]
    pub fn take_pasted() -> Vec<String>;
    #[cfg(feature = "egui")]
    pub fn copy(text: &str);
    #[cfg(feature = "audio")]
    /// `mix` is a closure that takes a number of frames and returns their samples.
    #[wasm_bindgen(js_name = playSound)]
    pub fn play_sound(sample_rate: u32, mix: JsValue);
}
