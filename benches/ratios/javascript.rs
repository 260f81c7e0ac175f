//! The JavaScript package in Node, against the command on one thread. Both start with no tables.

use std::{fs, io::Write, path::Path};

use flate2::{Compression, write::GzEncoder};

use crate::measure::{Job, Ratio::Times, TILEBASE, Timing, gigabyte_hash, print_row, race};

const PACKAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/js/dist");
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/js/scripts/bench.js");

/// `options` are names, each followed by its value.
fn compare(work: &str, boards: &str, field: &str, options: &[[&str; 2]]) {
    fs::write("boards.txt", boards).unwrap();
    let flags: String = options.iter().map(|[name, value]| format!(" --{name} {value}")).collect();
    let native = format!("batch boards.txt --fields {field}{flags} --threads 1 --tables fresh");
    let native = Job::new(TILEBASE, &native).without("fresh");
    let node = Job::new("node", &format!("{SCRIPT} boards.txt {field} {}", options.as_flattened().join(" ")));
    assert!(native.output() == node.output());
    let [node, native] = race(3, [&node, &native]);
    print_row(work, node, "the command on one thread", native, Times);
}

/// All but the router's weights, the types and what only Node loads.
fn first_download() -> usize {
    let is_loaded = |name: &str| name.ends_with(".wasm") || name.ends_with(".js") && !name.starts_with("node");
    let gzipped = |path: &Path| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&fs::read(path).unwrap()).unwrap();
        encoder.finish().unwrap().len()
    };
    let files = fs::read_dir(PACKAGE).unwrap().map(Result::unwrap);
    files.filter(|file| is_loaded(&file.file_name().to_string_lossy())).map(|file| gzipped(&file.path())).sum()
}

pub fn measure(fifteen: Option<&Path>) {
    if !Path::new(PACKAGE).exists() {
        return eprintln!("leaving out JavaScript, which needs `npm ci && npm run build` in js/");
    }
    let mut times: Vec<f64> = (0..15).map(|_| Job::new("node", SCRIPT).output().trim().parse().unwrap()).collect();
    times.sort_by(f64::total_cmp);
    let first_answer = Timing { seconds: times[times.len() / 2], peak_bytes: 0, against_other: None };
    let [hash] = race(3, [&gigabyte_hash()]);
    print_row("from `import` to the first 3×3 answer", first_answer, "a gigabyte-hash", hash, Times);
    let seconds = Job::new("node", &format!("{SCRIPT} --games")).output().trim().parse().unwrap();
    print_row(
        "the slowest call of games up to 7×7",
        Timing { seconds, ..first_answer },
        "a gigabyte-hash",
        hash,
        Times,
    );

    let boards = |arguments: &str| Job::new(TILEBASE, &format!("{arguments} --tables tables")).output();
    let sample = |flags: &str| boards(&format!("sample --seed 1 {flags}"));
    let fifteen = fifteen.map_or_else(
        || sample("--size 4x4 --goal first -n 100"),
        |file| boards(&format!("batch {} --goal first --max-distance 0 --to text --fields board", file.display())),
    );
    compare("100 4×4 boards, table included", &fifteen, "moves", &[["goal", "first"]]);
    compare("`normal` routes for 50 random 5×5 boards", &sample("--size 5x5 -n 50"), "route", &[]);
    compare("5 4×4 boards in multi-tile moves", &sample("--size 4x4 -n 5"), "moves", &[["metric", "multi"]]);
    println!("| the download before the first 3×3 or 4×4 answer, gzipped | | {} kB | | | |", first_download() / 1000);
}
