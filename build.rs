//! Names the condition for the 128-bit kernels, and says how to link the command.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = var("TARGET").unwrap_or_default();
    let has_instructions =
        |name| var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.split(',').any(|one| one == name));

    let has_neon = target.starts_with("aarch64-") && has_instructions("neon");
    println!("cargo::rustc-check-cfg=cfg(simd128)");
    if has_neon || target.starts_with("wasm32-") && has_instructions("simd128") {
        println!("cargo::rustc-cfg=simd128");
    }

    // Loading `libgcc_s`, which the command needs only to unwind a panic, takes a sixth of the time of one `solve`.
    // With the same code linked in, the linker drops that library.
    if target.ends_with("linux-gnu") && !has_instructions("crt-static") {
        // They are three arguments, since Zig's linker driver knows `-l` only as an argument of its own.
        for argument in ["-Wl,--whole-archive", "-lgcc_eh", "-Wl,--no-whole-archive"] {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
}
