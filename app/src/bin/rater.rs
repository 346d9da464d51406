//! The rater's page of an HTML packet.

fn main() {
    wasm_bindgen_futures::spawn_local(sealbook_app::rater::start());
}
