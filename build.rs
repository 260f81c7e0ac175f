//! Links the command at a fixed address on Linux. Otherwise the loader rewrites some 17,000 pointers, mostly those of the
//! Parquet libraries, which takes a tenth of the time of one `solve`. The heap, the stack and shared libraries still move.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_static = std::env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu")) && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
