//! Embeds the parts of pages if `scripts/build-web` has made them, and gives the Windows program its icon and stack.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

/// Blocks nest 600 deep, and reading and writing them recurses. Windows gives the main thread 1 MB.
const STACK_BYTES: usize = 16 << 20;

fn embed_page_parts() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(&std::env::var("CARGO_MANIFEST_DIR")?).join("../web/built");
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut parts = String::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        write!(parts, "({:?}, include_bytes!({:?})),", entry.file_name(), entry.path())?;
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("page_parts.rs"), format!("&[{parts}]"))?)
}

fn main() -> Result<(), Box<dyn Error>> {
    embed_page_parts()?;
    if std::env::var("CARGO_CFG_TARGET_OS")? == "windows" {
        let option = if std::env::var("CARGO_CFG_TARGET_ENV")? == "msvc" { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={option}{STACK_BYTES}");
        println!("cargo::rerun-if-changed=windows");
        let mut resources = winresource::WindowsResource::new();
        resources.set_icon("windows/pounce.ico").set_manifest_file("windows/pounce.manifest");
        resources.set("ProductName", "Pounce").set("FileDescription", "Pounce").compile()?;
    }
    Ok(())
}
