//! `pounce-pack WASM_FOLDER`, run in `ide/web`: turns the programs of the web build into the parts in `built/`.

use std::error::Error;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::SystemTime;

use lzma_rust2::{LzmaOptions, LzmaWriter};

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// Both pages have these scripts, and then their own.
const SCRIPTS: [&str; 8] = ["page", "parts", "files", "keeping", "sound", "controls", "lettering", "program"];
const FONT: &str = "../../engine/fonts/NotoSansCJKsc-GB2312.otf";
const LOGO: &str = "../../projects/library/art/logo.svg";

fn changed_at(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|about| about.modified()).ok()
}

/// A part that is written again makes the desktop program build again, so one that has not changed is left alone.
fn write_part(name: &str, bytes: &[u8]) -> Outcome {
    let file = Path::new("built").join(name);
    if fs::read(&file).ok().as_deref() != Some(bytes) {
        fs::write(file, bytes)?;
    }
    Ok(())
}

/// Packing is slow, so it is done only if `source` is newer than the part.
fn write_packed(name: &str, source: &Path, bytes: &[u8]) -> Outcome {
    let file = Path::new("built").join(name);
    if changed_at(&file) > changed_at(source) {
        return Ok(());
    }
    // WebAssembly keeps to no alignment, so a byte is best guessed from the one before it.
    let options = LzmaOptions { pb: 0, lc: 4, nice_len: LzmaOptions::NICE_LEN_MAX, ..LzmaOptions::with_preset(7) };
    let mut packer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    packer.write_all(bytes)?;
    Ok(fs::write(file, packer.finish()?)?)
}

/// A program as a browser loads it, and an expression in JavaScript for its functions.
fn bind(wasm: &Path) -> Outcome<(Vec<u8>, String)> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).no_modules(true)?.omit_default_module_path(true);
    let mut output = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    Ok((output.wasm_mut().emit_wasm(), format!("(() => {{\n{}\nreturn wasm_bindgen;\n}})()", output.js())))
}

fn write_page(folder: &Path, name: &str, own_scripts: &[&str], unpacker: &str) -> Outcome {
    let source = folder.join(format!("{name}.wasm"));
    let (wasm, program) = bind(&source)?;
    write_packed(&format!("{name}.wasm.lzma"), &source, &wasm)?;
    let mut script = format!("(() => {{\n'use strict';\nconst unpacker = {unpacker};\nconst program = {program};\n");
    for file in SCRIPTS.iter().chain(own_scripts) {
        script += &fs::read_to_string(format!("page/{file}.js"))?;
    }
    let icon: String = fs::read(LOGO)?.iter().map(|byte| format!("%{byte:02x}")).collect();
    let page = fs::read_to_string("page/page.html")?
        .replacen("svg+xml,", &format!("svg+xml,{icon}"), 1)
        .replacen("<style>", &format!("<style>\n{}", fs::read_to_string("page/page.css")?), 1)
        .replacen("<script>", &format!("<script>\n{script}}})();\n"), 1);
    // Only comments have other letters.
    write_part(&format!("{name}.html"), page.replace(|c: char| !c.is_ascii(), "?").as_bytes())
}

fn main() -> Outcome {
    let folder = std::env::args_os().nth(1).ok_or("usage: pounce-pack WASM_FOLDER")?;
    let folder = Path::new(&folder);
    let (wasm, unpacker) = bind(&folder.join("unpack.wasm"))?;
    write_part("unpack.wasm", &wasm)?;
    std::thread::scope(|scope| {
        let editor = scope.spawn(|| write_page(folder, "editor", &["picking", "microphone", "editor"], &unpacker));
        write_page(folder, "player", &["player"], &unpacker)?;
        write_packed("font.lzma", Path::new(FONT), &fs::read(FONT)?)?;
        editor.join().map_err(|_| "the editor was not packed")?
    })
}
