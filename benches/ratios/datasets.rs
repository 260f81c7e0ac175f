//! The same 3×3 boards in each format, and replies to them.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    iter::once,
};

use super::{
    inputs,
    measure::{Job, Ratio::Times, TILEBASE, md5sum, print_row, race},
};

const BOARDS: usize = 2_000_000;
const LONG_REPLIES: usize = 100_000;

/// An id, a board with spaces between its cells, and a reply.
fn rows() -> impl Iterator<Item = (usize, String, String)> {
    let mut random = inputs::Random(3);
    BufReader::new(File::open("solved.txt").unwrap()).lines().enumerate().map(move |(id, line)| {
        let (board, moves) = line.as_ref().unwrap().split_once('\t').unwrap();
        (id, board.replace('/', " "), inputs::reply(moves, &mut random))
    })
}

fn batch(arguments: &str) -> Job {
    Job::new(TILEBASE, &format!("batch {arguments} --tables tables"))
}

fn write_inputs() {
    inputs::write("boards.txt", inputs::boards(3, 3, " ").take(BOARDS));
    inputs::write("grids.txt", inputs::boards(3, 3, "\n").take(BOARDS));
    race(1, [&batch("boards.txt --fields board,moves -o solved.txt")]);
    let packed = rows().map(|(id, board, _)| format!("{id},{}", board.replace(' ', "")));
    inputs::write("boards.csv", once("id,board".into()).chain(packed));
    inputs::write(
        "boards.jsonl",
        rows().map(|(id, board, _)| format!(r#"{{"id":{id},"board":[{}]}}"#, board.replace(' ', ","))),
    );
    let replies = rows().map(|(id, board, reply)| format!("{id},{board},{reply}"));
    inputs::write("replies.csv", once("id,board,reply".into()).chain(replies));
    let thought =
        r#"The blank is next to 5, so I could move it left or up.\nLet me try \"left\" first: 1 2 3 / 4 0 6. "#
            .repeat(104);
    let long_reply = |(id, board, reply)| {
        format!(r#"{{"id":{id},"board":"{board}","reply":"<think>{thought}</think>\nFinal answer: {reply}"}}"#)
    };
    inputs::write("long.jsonl", rows().take(LONG_REPLIES).map(long_reply));
    // The line is an integer id, and the only field that is written.
    race(1, [&batch("boards.csv --keep board --fields line -o boards.parquet")]);
}

pub fn measure() {
    write_inputs();
    let digest = |arguments: &str| {
        Job::shell(&format!("{TILEBASE} batch {arguments} --to text --tables tables | md5sum")).output()
    };
    let expected = digest("boards.txt --max-distance 99");
    assert!(["grids.txt", "boards.csv", "boards.jsonl", "boards.parquet"].iter().all(|file| digest(file) == expected));

    for (work, file, flags) in [
        ("CSV of an id and a packed board", "boards.csv", ""),
        ("JSON Lines of an id and a list", "boards.jsonl", ""),
        ("three-line grids", "grids.txt", ""),
        ("plain lines, `--fields next`", "boards.txt", "--fields next"),
        ("CSV, `--answers`", "replies.csv", "--answers reply"),
        ("100,000 replies of 10 kB, `--extract`", "long.jsonl", "--answers reply --extract"),
    ] {
        let [own, hash] = race(7, [&batch(&format!("{file} {flags}")), &md5sum(file)]);
        print_row(work, own, "`md5sum` on the file", hash, Times);
    }
    let [parquet, csv, answers] =
        race(41, [&batch("boards.parquet"), &batch("boards.csv"), &batch("replies.csv --answers reply")]);
    print_row("Parquet in and out, an id and a packed board", parquet, "that as CSV", csv, Times);
    print_row("the same", parquet, "CSV, `--answers`", answers, Times);
    for (work, file, flags) in
        [("CSV, `--answers`", "replies.csv ", "--answers reply"), ("Parquet", "boards.parquet ", "")]
    {
        let [tenfold, once] = race(1, [10, 1].map(|times| batch(&(file.repeat(times) + flags))).each_ref());
        print_row(&format!("{work}, ten times the rows"), tenfold, "2 M rows", once, Times);
    }
}
