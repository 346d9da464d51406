fn main() {
    sealbook_app::worker::start();
}

/// The benchmark times the worker that ships, through these two.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn lower_ends(differences: &[f64], pairs: usize) -> Vec<f64> {
    sealbook_core::speed::lower_ends(differences, pairs)
}

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn p_values(differences: &[f64], pairs: usize) -> Vec<f64> {
    sealbook_core::speed::p_values(differences, pairs)
}
