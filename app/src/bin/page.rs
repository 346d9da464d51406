//! The whole page.

use wasm_bindgen::prelude::*;

/// `app/start.js` awaits this, so that the welcome stays until the page has drawn itself.
#[wasm_bindgen]
pub async fn start() -> Result<(), JsValue> {
    sealbook_app::page::start()
        .await
        .map_err(|problem| problem.code.into())
}

fn main() {}
