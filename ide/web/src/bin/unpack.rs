//! Unpacks the other parts of a page. Browsers unpack only gzip for a script, which would make a page a third larger.

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, String> {
    use std::io::Read;
    let (reader, mut bytes) = (lzma_rust2::LzmaReader::new_mem_limit(packed, u32::MAX, None), Vec::new());
    reader.and_then(|mut reader| reader.read_to_end(&mut bytes)).map_err(|error| error.to_string())?;
    Ok(bytes)
}

fn main() {}
