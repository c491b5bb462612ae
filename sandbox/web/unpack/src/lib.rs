//! Unpacks the program in the page. As xz it is a fifth smaller than as gzip, which is all that a
//! browser can unpack by itself on any static host.

use std::io::Read;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn unpack(xz: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut plain = Vec::new();
    let read = lzma_rust2::XzReader::new(xz, false).read_to_end(&mut plain);
    read.map_err(|_| JsError::new("What arrived was damaged, or was only a part."))?;
    Ok(plain)
}
