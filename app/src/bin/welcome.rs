//! A first visit's home screen.

fn main() {
    wasm_bindgen_futures::spawn_local(sealbook_app::page::welcome::start());
}
