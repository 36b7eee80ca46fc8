//! Unpacks the other parts of a page. Browsers unpack only gzip for a script, which would make a page a third larger.

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn unpack(mut packed: &[u8]) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    brotli_decompressor::BrotliDecompress(&mut packed, &mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}

fn main() {}
