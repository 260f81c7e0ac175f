//! The README's two commands, in a fresh clone of what is committed.

use super::measure::{Job, Ratio::Times, gigabyte_hash, print_row, race};

pub fn measure() {
    let root = env!("CARGO_MANIFEST_DIR");
    Job::shell(&format!("rm -rf clone && git clone -q '{root}' clone && cd clone && cargo fetch && echo done"))
        .output();
    for (work, command) in [
        ("a clean `cargo run --release -- solve …`", "cargo run --release -- solve 2 3 4 1 5 x 7 6 8"),
        ("`./test.sh` after that", "./test.sh"),
    ] {
        // A job may end with the codes that the command gives for boards.
        let job = Job::shell(&format!("cd clone && env -u CARGO_TARGET_DIR {command} || exit 3"));
        let [hash] = race(3, [&gigabyte_hash()]);
        let [own] = race(1, [&job]);
        print_row(work, own, "a gigabyte-hash", hash, Times);
    }
    let bytes = std::fs::metadata("clone/target/release/tilebase").unwrap().len();
    println!("| the command's size | | {:.1} MB | | | |", bytes as f64 / 1e6);
}
