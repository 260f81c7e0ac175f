//! Names the conditions that several parts of the source depend on, and says how to link the command.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = var("TARGET").unwrap_or_default();
    let has_instructions =
        |name| var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.split(',').any(|one| one == name));

    let has_feature = |name| var(format!("CARGO_FEATURE_{name}")).is_ok();

    let is_javascript = has_feature("JAVASCRIPT") && target.starts_with("wasm32-");
    define("javascript", is_javascript);
    // Options and fields by name, and advice that names them.
    define("front_end", is_javascript || has_feature("CLI"));
    let has_neon = target.starts_with("aarch64-") && has_instructions("neon");
    define("simd128", has_neon || target.starts_with("wasm32-") && has_instructions("simd128"));

    // Without a fixed address the loader rewrites some 17,000 pointers, mostly those of the Parquet libraries, which
    // takes a tenth of the time of one `solve`. The heap, the stack and shared libraries still move.
    if target.ends_with("linux-gnu") && !has_instructions("crt-static") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}

fn define(name: &str, holds: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if holds {
        println!("cargo::rustc-cfg={name}");
    }
}
