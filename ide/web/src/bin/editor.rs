//! The program in the editor's page.

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(js_name = openEditor)]
pub fn open_editor() -> Result<(), String> {
    let make = || {
        let mut editor = pounce_editor::Editor::new(&pounce_web::host());
        editor.take_page_parts();
        editor.offer_lost_work();
        Ok(editor)
    };
    pounce_web::install([1000.0, 560.0], make).map(drop)
}

fn main() {}
