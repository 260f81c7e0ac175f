//! What the JavaScript worker does for the WebAssembly module, which has no clock and no files. `js/src/host.ts` has
//! them.

use tilebase::internal::Host;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// Milliseconds from some start.
    fn now() -> f64;

    /// The router's network for this side, which takes a download. The host warns if that fails.
    #[wasm_bindgen(js_name = loadWeights)]
    fn load_weights(side: usize, length: usize) -> Option<Vec<u8>>;

    /// Hands over a table's payload. Cancelling a call ends its worker, and this saves the next one from making it
    /// again.
    #[wasm_bindgen(js_name = keepTable)]
    fn keep_table(name: &str, payload: &[u8]);

    #[wasm_bindgen(js_name = takeTable)]
    fn take_table(name: &str) -> Option<Vec<u8>>;
}

pub(crate) fn install() {
    Host { now, load_weights, keep_table, take_table }.install();
}
