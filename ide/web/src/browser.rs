//! The functions of the page's scripts. Each is described where it is written.

use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    // files.js
    #[wasm_bindgen(js_name = fileSize)]
    pub fn file_size(path: &str) -> Option<f64>;
    #[wasm_bindgen(js_name = namesIn)]
    pub fn names_in(folder: &str) -> Vec<String>;
    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(path: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = writeFile)]
    pub fn write_file(path: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = removeFiles)]
    pub fn remove_files(path: &str);

    // keeping.js
    #[wasm_bindgen(js_name = setLock)]
    pub fn set_lock(path: &str, is_held: bool);
    #[wasm_bindgen(js_name = isLocked)]
    pub fn is_locked(path: &str) -> bool;

    // picking.js
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files(what: &str, endings: &str, picked: JsValue);

    // parts.js
    #[wasm_bindgen(js_name = readPart)]
    pub fn read_part(name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = unpackPart)]
    pub fn unpack_part(name: &str) -> Option<Vec<u8>>;

    // sound.js
    pub type SoundBuffer;
    pub type Voice;
    #[wasm_bindgen(js_name = makeSound)]
    pub fn make_sound(left: &[f32], right: &[f32], rate: u32) -> Option<SoundBuffer>;
    #[wasm_bindgen(js_name = playSound)]
    pub fn play_sound(
        sound: &SoundBuffer,
        position: f64,
        volume: f64,
        pan: f32,
        speed: f64,
        loops: bool,
    ) -> Option<Voice>;
    #[wasm_bindgen(method)]
    pub fn adjust(voice: &Voice, volume: f64, pan: f32, speed: f64);
    #[wasm_bindgen(method)]
    pub fn stop(voice: &Voice);
    #[wasm_bindgen(method, getter, js_name = isOver)]
    pub fn is_over(voice: &Voice) -> bool;

    // microphone.js
    pub type Listener;
    #[wasm_bindgen(js_name = openMicrophone)]
    pub fn open_microphone() -> Listener;
    #[wasm_bindgen(method, js_name = takeSamples)]
    pub fn take_samples(listener: &Listener) -> Vec<f32>;
    #[wasm_bindgen(method, getter)]
    pub fn rate(listener: &Listener) -> u32;
    #[wasm_bindgen(method, getter, js_name = hasFailed)]
    pub fn has_failed(listener: &Listener) -> bool;
    #[wasm_bindgen(method)]
    pub fn close(listener: &Listener);

    // controls.js
    #[wasm_bindgen(js_name = readGamepads)]
    pub fn read_gamepads() -> Vec<f64>;
    #[wasm_bindgen(js_name = hasTouchScreen)]
    pub fn has_touch_screen() -> bool;
    #[wasm_bindgen(js_name = placeButtons)]
    pub fn place_buttons(names: Array, rects: &[f32]);

    // lettering.js
    #[wasm_bindgen(js_name = drawLettering)]
    pub fn draw_lettering(json: &str) -> Option<Vec<u8>>;

    // page.js
    pub fn soon(work: JsValue);
    #[wasm_bindgen(js_name = showTitle)]
    pub fn show_title(title: &str, language: &str);
    #[wasm_bindgen(js_name = showNotice)]
    pub fn show_notice(text: &str);
    #[wasm_bindgen(js_name = showFault)]
    pub fn show_fault(detail: &str);
    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(is_on: bool);
    #[wasm_bindgen(js_name = isFullScreen)]
    pub fn is_full_screen() -> bool;
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str);

    // The browser's own.
    #[wasm_bindgen(js_name = setTimeout)]
    pub fn set_timeout(work: JsValue, milliseconds: f64);
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}
