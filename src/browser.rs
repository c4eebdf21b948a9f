//! What the page does for the program. Each function is in `web/host.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// Its size and its time in milliseconds.
    #[wasm_bindgen(js_name = fileFacts)]
    pub fn file_facts(path: &str) -> Option<Vec<f64>>;
    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(path: &str, most: f64) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = writeFile)]
    pub fn write_file(path: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = removeFile)]
    pub fn remove_file(path: &str) -> bool;
    #[wasm_bindgen(js_name = listFiles)]
    pub fn list_files(folder: &str) -> Vec<String>;

    /// `accept` is a list of extensions, as in `.ron,.json`.
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file(accept: &str);
    /// The path once the picker has closed, which is empty if it was cancelled.
    #[wasm_bindgen(js_name = pickedFile)]
    pub fn picked_file() -> Option<String>;

    pub fn later(milliseconds: f64, call: &JsValue);
    /// Has a worker do the named work, and gives it a number. `hear` gets each message's kind and bytes.
    #[wasm_bindgen(js_name = sendWork)]
    pub fn send_work(name: &str, work: &[u8], is_long: bool, hear: &JsValue) -> u32;
    #[wasm_bindgen(js_name = stopWork)]
    pub fn stop_work(number: u32);
    /// From a worker to the page.
    pub fn tell(kind: &str, bytes: &[u8]);

    /// What has happened to the page since it was last asked, as JSON.
    #[wasm_bindgen(js_name = takeNews)]
    pub fn take_news() -> String;
    #[wasm_bindgen(js_name = onNews)]
    pub fn on_news(wake: &JsValue);
    /// Says that a frame is done, where any caret is, and whether leaving would lose work.
    #[wasm_bindgen(js_name = endFrame)]
    pub fn end_frame(caret: Option<Vec<f32>>, is_over_text: bool, has_unsaved_work: bool);
    #[wasm_bindgen(js_name = playSound)]
    pub fn play_sound(samples: &[f32], rate: u32, gain: f32);
    /// The page's own, without any link.
    pub fn address() -> String;
    #[wasm_bindgen(js_name = isInspected)]
    pub fn is_inspected() -> bool;
    pub fn report(json: &str);
    pub fn crash(cause: &str);
}
