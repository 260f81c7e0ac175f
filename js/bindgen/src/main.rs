//! `bindgen MODULE FOLDER` writes a WebAssembly module's JavaScript bindings. It is the one use of the `wasm-bindgen`
//! command that the package needs, and compiles in a fraction of the time.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("solver").web(true)?.typescript(true).omit_default_module_path(true);
    // A profiler needs the functions' names.
    bindgen.remove_name_section(env::var_os("TILEBASE_KEEP_NAMES").is_none()).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
