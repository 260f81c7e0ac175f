//! Whatever happens to a table's file, the result is the right answer or exit code 3 with the file and the cure.

use std::fs;

use crate::{
    sandbox::{LOCKED, Random, Sandbox},
    tables::EIGHT,
};

const HEADER: usize = 4096;

/// Makes the checksums agree with the bytes again, as `tables/README.md` describes them.
fn reseal(file: &mut [u8]) {
    let (seed, length) =
        (u32::from_le_bytes(file[12..16].try_into().unwrap()), u64::from_le_bytes(file[16..24].try_into().unwrap()));
    let checksum = crc32fast::hash(&file[..HEADER - 4]);
    file[HEADER - 4..HEADER].copy_from_slice(&checksum.to_le_bytes());
    let (payload, sums) = file[HEADER..].split_at_mut(length as usize);
    for (block, sum) in payload.chunks(4096).zip(sums.chunks_mut(4)) {
        let mut hasher = crc32fast::Hasher::new_with_initial(seed);
        hasher.update(block);
        sum.copy_from_slice(&hasher.finalize().to_le_bytes());
    }
}

/// Spoils the table in many ways, and runs the boards each time.
pub fn assert_survives(sandbox: &Sandbox, name: &str, boards: &str, flips: usize, is_small: bool) {
    assert_survives_with(sandbox, name, "", boards, flips, is_small);
}

pub fn assert_survives_with(sandbox: &Sandbox, name: &str, options: &str, boards: &str, flips: usize, is_small: bool) {
    let command = format!("batch --fields distance,moves,next {options}");
    let (path, mut random) = (sandbox.tables.join(name), Random(10));
    let expected = sandbox.feed(&command, boards).ok();
    let sound = fs::read(&path).unwrap();
    let flipped = |at: usize| {
        let mut file = sound.clone();
        file[at] ^= 1 << (at % 8);
        file
    };
    let mut newer = sound.clone();
    newer[8] += 1;
    reseal(&mut newer);
    let other = Sandbox::bare();
    other.run("build 3x3 --goal snail").ok();
    let other = fs::read(other.tables.join("3x3-blank4-complete.tbl")).unwrap();
    let spliced = [&sound[..HEADER], &other[HEADER..]].concat();
    let whole_files = [vec![], sound[..100].to_vec(), sound[..sound.len() - 1].to_vec(), newer, other, spliced];
    let places: Vec<_> = [0, 8, 12, 16, 99, HEADER - 1, HEADER, sound.len() - 1]
        .into_iter()
        .chain((0..flips).map(|_| random.below(sound.len())))
        .collect();

    for (number, spoilt) in whole_files.into_iter().chain(places.into_iter().map(flipped)).enumerate() {
        fs::write(&path, spoilt).unwrap();
        sandbox.run(&format!("tables verify {name}")).says(name).says("`tilebase ").exits(3);
        let run = sandbox.feed(&command, boards);
        assert!(
            run.code == 0 && run.out == expected || !is_small && run.code == 3 && expected.starts_with(&run.out),
            "{name}, case {number}: {run:?}"
        );
        if run.code == 3 {
            run.says(name).says("`tilebase ");
        } else if run.err.contains("rebuilding it") {
            assert!(fs::read(&path).unwrap() == sound);
        }
    }
    fs::write(&path, sound).unwrap();
}

fn small_tables() -> [(&'static str, String); 3] {
    let sample = |flags: &str| Sandbox::new().run(&format!("sample --seed 1 {flags}")).ok();
    [
        (EIGHT, sample("-n 3000")),
        ("3x4-blank0-small.tbl", sample("-n 40 --size 4x3")),
        ("shift.tbl", sample("-n 9 --puzzle shift --unsolvable") + LOCKED),
    ]
}

#[test]
fn a_damaged_small_table_is_rebuilt_and_the_answers_are_right() {
    for (name, boards) in small_tables() {
        assert_survives(&Sandbox::bare(), name, &boards, 12, true);
    }
}

#[test]
fn a_table_from_a_newer_release_is_left_alone() {
    let sandbox = Sandbox::bare();
    sandbox.run("build 3x3").ok();
    let mut file = fs::read(sandbox.tables.join(EIGHT)).unwrap();
    file[8] = 2;
    reseal(&mut file);
    fs::write(sandbox.tables.join(EIGHT), &file).unwrap();
    assert_eq!(sandbox.run("solve --fields distance 234150768").says("format version 2").ok(), "19\n");
    sandbox.run("build 3x3").says("format version 2").exits(3);
    assert!(fs::read(sandbox.tables.join(EIGHT)).unwrap() == file);
}

#[test]
fn a_link_or_a_pipe_in_a_tables_place_is_replaced_and_not_written_through() {
    for impostor in ["ln -s ../precious", "mkfifo"] {
        let script = format!(
            "mkdir tables; echo mine > precious; {impostor} tables/{EIGHT}; tilebase solve --fields distance 234150768; cat precious"
        );
        assert_eq!(Sandbox::bare().shell(&script).says("rebuilding").ok(), "19\nmine\n");
    }
}

#[test]
fn a_damaged_large_table_is_named_with_its_cure() {
    let sandbox = Sandbox::bare();
    fs::create_dir(&sandbox.tables).unwrap();
    fs::write(sandbox.tables.join("4x4-blank0-large.tbl"), "").unwrap();
    let run = sandbox.run(&format!("solve '{}'", crate::tables::FIFTEEN));
    assert_eq!(
        run.says("4x4-blank0-large.tbl: the table is damaged").says("`tilebase build 4x4 --force`").exits(3),
        ""
    );
    sandbox.shell("mv tables 'my tables'").ok();
    let run = sandbox.run(&format!("solve --tables 'my tables' '{}'", crate::tables::FIFTEEN));
    run.says("`tilebase build 4x4 --force --tables 'my tables'`").exits(3);
}

#[test]
fn deep_verification_finds_a_wrong_entry_under_right_checksums() {
    for (name, boards) in small_tables() {
        let sandbox = Sandbox::bare();
        sandbox.feed("batch", boards).ok();
        let sound = fs::read(sandbox.tables.join(name)).unwrap();
        for at in [sound.len() / 5, sound.len() * 4 / 5] {
            let mut file = sound.clone();
            file[at] ^= 2;
            reseal(&mut file);
            fs::write(sandbox.tables.join(name), file).unwrap();
            sandbox.run("tables verify").ok();
            sandbox.run("tables verify --deep").says("contradict").exits(3);
        }
    }
}
