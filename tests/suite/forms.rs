//! Boards and plain files as people write them.

use crate::{
    plain,
    sandbox::{LOCKED, NINETEEN, Random, Sandbox},
};

const BOARD: &str = "2 3 4/1 5 0/7 6 8";
const OTHER: &str = "3 8 1/6 5 4/0 2 7";

#[track_caller]
fn boards(flags: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    let run = Sandbox::new().feed(&format!("batch --fields line,board {flags}"), input);
    run.out.lines().map(|line| line.replace('\t', ": ").trim_end().into()).collect()
}

#[test]
fn every_way_of_writing_one_board_reads_the_same() {
    let forms = [
        "234150768",
        "23415X768",
        "23415_768",
        "234 15. 768",
        "234/15*/768",
        "'234150768",
        "=\"234150768\"",
        "234150768.0",
        "23415b768",
        "2 3 4 1 5 x 7 6 8",
        "\t2\t3\t4\t1\t5\t0\t7\t6\t8 ",
        "2,3,4,1,5,0,7,6,8,",
        "2;3;4;1;5;0;7;6;8",
        "2|3|4|1|5|0|7|6|8",
        "2,3,4,1,5,,7,6,8",
        "2 3 4 1 5 -1 7 6 8",
        "2 3 4 1 5 9 7 6 8",
        "02 03 04 01 05 00 07 06 08",
        "2\u{a0}3 4 1 5 \u{2212}1 7 6 8",
        "2 3 4 1 5 0 7 6 8 # the first",
        "(2, 3, 4, 1, 5, 0, 7, 6, 8)",
        "{{2,3,4},{1,5,0},{7,6,8}}",
        "[[2, 3, 4], [1, 5, NONE], [7, 6, 8]]",
        "[2,3,4,1,5,null,7,6,8]",
        "['2', '3', '4', '1', '5', ' ', '7', '6', '8']",
        "[\"2\",\"3\",\"4\",\"1\",\"5\",\"\",\"7\",\"6\",\"8\"]",
        "['234', '150', '768']",
        "2,3,4; 1,5,0; 7,6,8",
        "2 3 4 | 1 5 0 | 7 6 8",
        "3x3:234150768",
        "3X3: 2 3 4 1 5 0 7 6 8",
        "[np.int64(2), np.int64(3), 4, 1, 5, 0, 7, 6, 8]",
        "2 3 4\n1 5 _\n7 6 8",
        "234\n150\n768",
        "2\t3\t4\n1\t5\t\n7\t6\t8",
        "2,3,4\n1,5,\n7,6,8",
        "2\t3\t4\t1\t5\t\t7\t6\t8",
        "2\t\t3\t\t4\n1\t\t5\t\t0\n7\t\t6\t\t8",
        "array([2., 3., 4., 1., 5., 0., 7.,\n       6., 8.])",
        "|   |   |   |\n|---|---|---|\n| 2 | 3 | 4 |\n| 1 | 5 |   |\n| 7 | 6 | 8 |",
        "3\n2 3 4\n1 5 0\n7 6 8",
        "3 3\n2 3 4\n1 5 0\n7 6 8",
        "3x3\n234\n150\n768",
        "2 3 4\n1 5 9\n7 6 8",
        "[[2 3 4]\n [1 5 0]\n [7 6 8]]",
        "[[2. 3. 4.]\n [1. 5. 0.]\n [7. 6. 8.]]",
        "array([[2, 3, 4],\n       [1, 5, 0],\n       [7, 6, 8]], dtype=uint8)",
        "[\n  [2, 3, 4],\n  [1, 5, 0],\n  [7, 6, 8]\n]",
        "2.0e+00 3.0e+00 4.0e+00\n1.0e+00 5.0e+00 0.0e+00\n7.0e+00 6.0e+00 8.0e+00",
        "+---+---+---+\n| 2 | 3 | 4 |\n+---+---+---+\n| 1 | 5 |   |\n+---+---+---+\n| 7 | 6 | 8 |\n+---+---+---+",
        "┌─┬─┬─┐\n│2│3│4│\n├─┼─┼─┤\n│1│5│ │\n├─┼─┼─┤\n│7│6│8│\n└─┴─┴─┘",
        "-------\n| 2 3 4 |\n| 1 5 . |\n| 7 6 8 |\n-------",
        "| 2 | 3 | 4 |\n|:-:|:-:|:-:|\n| 1 | 5 |   |\n| 7 | 6 | 8 |",
        "```text\n2 3 4\n# middle\n1 5 0\n7 6 8\n```",
    ];
    let sandbox = Sandbox::new();
    for form in forms {
        assert_eq!(sandbox.feed("solve --fields board", form).out.trim_end(), BOARD, "solve {form}");
        let run = sandbox.feed("batch --from text", format!("{form}\n{form}\n"));
        assert_eq!(run.out, NINETEEN.repeat(2), "batch {form}");
        assert_eq!(run.err.lines().count(), usize::from(form.contains(" 9")), "batch {form}: {}", run.err);
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let text = format!("Boards for Zoë\n\n{BOARD}\n3 8 1\n6 5 4\n0 2 7\n");
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let files = [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace('\n', "\r\r\n").into_bytes(),
        format!("\u{feff}{text}\x1a").into_bytes(),
        text.chars().map(|c| c as u8).collect(),
        wide(&format!("\u{feff}{text}"), u16::to_le_bytes),
        wide(&format!("\u{feff}{text}"), u16::to_be_bytes),
    ];
    for file in files {
        assert_eq!(boards("", file), [format!("3: {BOARD}"), format!("4: {OTHER}")]);
    }
}

#[test]
fn titles_and_counts_are_skipped_with_a_note_but_bad_boards_are_not() {
    for title in [
        "Week 3 puzzles",
        "2",
        "150",
        "1000000",
        "board",
        "2026-12-25",
        "Puzzles, week 3:",
        "c0 c1 c2 c3 c4 c5 c6 c7 c8",
    ] {
        assert_eq!(
            Sandbox::new().feed("batch", format!("{title}\n{BOARD}\n")).says("<stdin>:1: skipped").ok(),
            NINETEEN
        );
    }
    for bad in [
        "1 2 3 4 4 6 7 8 0",
        "1 2 3 4 a 6 7 8 0",
        "12345a780",
        "1 2 3 4 5 6 7 0",
        "412503",
        "12345678",
        "A B C D E F G J _",
        "[]",
        "\x01\x02junk",
        "RRRR0 GGGG0 RRRR0 RRRR0 RRRR0",
    ] {
        assert_eq!(boards("", format!("{bad}\n{BOARD}\n")), ["1:".into(), format!("2: {BOARD}")], "{bad}");
    }
    assert_eq!(Sandbox::new().feed("batch", "hello\nworld\n").exits(2), "invalid\t\t\n".repeat(2));
}

#[test]
fn one_slip_makes_one_bad_record() {
    for bad in [
        "1 2 3",
        "7",
        "oops",
        "1 2 3\n4 5\n6 7 8",
        "1 2 3\n4 4 6\n7 8 0",
        "1 2 3\n4 5 6\n7 80 0",
        "1 2 3\n4 ? 6\n7 8 0",
        "3\n1 2 3\n4 5 0\n",
    ] {
        let found = boards("", format!("{BOARD}\n{bad}\n{OTHER}\n"));
        assert!(found.len() == 3 && found[1].ends_with(':') && found[2].ends_with(OTHER), "{bad}: {found:?}");
    }
    assert_eq!(boards("", "1 2 3\n4 5 6\n7 80 0\n2 3 4\n1 5 0\n7 6 8\n"), ["1:".into(), format!("4: {BOARD}")]);
    assert_eq!(boards("", "1 2 3 4 5 6 7 0\n2 1 3 4 5 6 7 0\n4 1 2 5 0 3\n4 1 2 5 3 0\n"), ["1:", "2:", "3:", "4:"]);
}

#[test]
fn a_slip_among_stacked_grids_spoils_no_other() {
    let stack = format!("{BOARD}/{OTHER}/").replace('/', "\n").repeat(20);
    for bad in [
        "1 2 3\n4 5 6\n7 8 0 1",
        "1 2 3 1\n4 5 6\n7 8 0",
        "1 2 3\n456\n7 8 0",
        "1 2 3\n4 5 6",
        "1 123456708",
        "1 2 3\n4 5 6\n7 8 8",
    ] {
        for flags in ["", "--size 3x3"] {
            let run = Sandbox::new().feed(&format!("batch --fields distance {flags}"), format!("{bad}\n{stack}"));
            assert_eq!(run.exits(2), format!("\n{}", "19\n26\n".repeat(20)), "{bad} {flags}");
        }
    }
    assert_eq!(boards("", "1 123456708\n2 123456078\n"), ["1:", "2:"]);
}

#[test]
fn grids_of_any_shape_end_where_they_should() {
    let mut random = Random(6);
    for (width, height) in [(2, 2), (3, 2), (6, 2), (4, 3), (3, 4), (2, 6), (4, 4), (5, 5), (9, 9), (10, 10), (16, 16)]
    {
        let boards_in =
            [plain::blank_last(width * height), random.board(width * height)].map(|board| plain::text(&board, width));
        let grids = boards_in.clone().map(|board| board.replace('/', "\n"));
        let read =
            |flags: &str, input: String| Sandbox::new().feed(&format!("batch --fields board {flags}"), input).out;
        let expected = boards_in.join("\n") + "\n";
        assert_eq!(read(&format!("--size {width}x{height}"), grids.join("\n")), expected);
        assert_eq!(read("", grids.clone().map(|grid| format!("{width}x{height}\n{grid}\n")).concat()), expected);
        if width == height {
            assert_eq!(read("", grids.clone().map(|grid| format!("{width}\n{grid}\n")).concat()), expected);
        }
        if width < 9 {
            assert_eq!(read("", grids.join("\n\n")), expected);
        }
    }
    assert_eq!(boards("", "[[4 1 2]\n [5 0 3]]\n[[1 2]\n [3 0]\n [5 4]]\n"), ["1: 4 1 2/5 0 3", "3: 1 2/3 0/5 4"]);
    assert_eq!(
        boards("", "[[2 3 4 1 5 0 7 6 8]\n [3 8 1 6 5 4 0 2 7]]\n"),
        [format!("1: {BOARD}"), format!("2: {OTHER}")]
    );
    assert_eq!(boards("", "123456789ABCDE0F"), ["1: 1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"]);
    assert_eq!(boards("", LOCKED.to_lowercase().replace('/', "\n")), [format!("1: {LOCKED}")]);
}

#[test]
fn what_is_ambiguous_names_the_flag_that_settles_it() {
    let sandbox = Sandbox::new();
    sandbox.feed("batch", "412503").says("--size 3x2").exits(2);
    assert_eq!(boards("--size 2x3", "412503"), ["1: 4 1/2 5/0 3"]);
    assert_eq!(boards("--goal 123/450", "4 1 2 5 0 3"), ["1: 4 1 2/5 0 3"]);
    assert_eq!(sandbox.feed("batch --goal 123450", "412/503").ok(), "solvable\t5\tlurrd\n");
    sandbox.feed("batch", "87632541").says("leading 0, give --size 3x3").exits(2);
    assert_eq!(boards("--size 3x3", "87632541"), ["1: 0 8 7/6 3 2/5 4 1"]);
    sandbox.feed("batch", "2 3 4 1 5 ? 7 6 8").says("--blank").exits(2);
    assert_eq!(boards("--blank ?", "2 3 4 1 5 ? 7 6 8"), [format!("1: {BOARD}")]);
    assert_eq!(boards("--blank 8", "123048657"), [format!("1: {BOARD}")]);
    assert_eq!(boards("--blank x", "1 2 3 0 4 x 6 5 7"), [format!("1: {BOARD}")]);
    assert_eq!(
        boards("--strict", format!("title\n\n# note\n2 3 4\n{BOARD}")),
        ["1:".into(), "2:".into(), "3:".into(), "4:".into(), format!("5: {BOARD}")]
    );
}

#[test]
fn a_bad_board_is_told_its_place_and_cause() {
    let causes = [
        ("", "1 2 3 4 4 6 7 8 0", "tile 4 appears twice and tile 5 is missing"),
        ("", "1 2 3 4 0 6 7 8 0", "the blank appears twice and tile 5 is missing"),
        ("", "1 2 3 4 12 6 7 8 0", "tile 12 is not on a 3x3 board"),
        ("", "1 2 3 4 261 6 7 8 0", "tile 5 is missing"),
        ("", "1 2 3 4 4294967301 6 7 8 0", "`4294967301`"),
        ("", "1 2 3 4 5.5 6 7 8 0", "`5.5`"),
        ("", "1 2 3 4 5 6 7 8 9 10 0", "11 cells"),
        ("", "1 2 3/4 5/6 7 8 0", "row 2 has 2 cells"),
        ("", "2.34151E+08", "spreadsheet"),
        ("", "\x1b[2J\x00\x07", "binary"),
        ("--size 4x3", "1 2 3/4 5 6/7 8 9/10 11 0", "its rows make it 3x4, but --size is 4x3"),
        ("--goal 123/450", BOARD, "the board is 3x3, but the goal is 3x2"),
        ("", &"[".repeat(33), "limit of 32"),
        (
            "",
            &plain::text(&plain::blank_last(100), 10).replace("77", "78"),
            "tile 78 appears twice and tile 77 is missing",
        ),
        ("", &"1 ".repeat(289), "limit of 256"),
    ];
    for (flags, board, cause) in causes {
        let run = Sandbox::new().write("in.txt", format!("# boards\n{board}\n")).run(&format!("batch in.txt {flags}"));
        assert!(run.err.starts_with("in.txt:2: ") && !run.err.contains('\x1b'), "{run:?}");
        assert_eq!(run.says(cause).exits(2), "invalid\t\t\n");
    }
}

#[test]
fn labels_names_hyphens_gaps_and_decimal_commas_are_read() {
    let forms = [
        "2-3-4-1-5-0-7-6-8",
        "234-150-768",
        "2-3-4\n1-5-_\n7-6-8",
        "2 - 3 - 4\n1 - 5 - x\n7 - 6 - 8",
        "2-3-4\n1-5--1\n7-6-8",
        "2 3 4\n1 5  \n7 6 8",
        "| 2 3 4 |\n| 1 5   |\n| 7 6 8 |",
        "start = 234150768",
        "Puzzle 12: 2 3 4 1 5 0 7 6 8",
        "7: 2 3 4/1 5 0/7 6 8",
        "int b[3][3] = {{2,3,4},{1,5,0},{7,6,8}};",
        "x = np.array([[2, 3, 4],\n              [1, 5, 0],\n              [7, 6, 8]])",
        "const board = [\n  [2, 3, 4],\n  [1, 5, 0],\n  [7, 6, 8],\n];",
        "Row 1: 2 3 4\nRow 2: 1 5 0\nRow 3: 7 6 8",
        "   C0 C1 C2\nR0  2  3  4\nR1  1  5  .\nR2  7  6  8",
        "|    | c1 | c2 | c3 |\n|----|----|----|----|\n| r1 | 2 | 3 | 4 |\n| r2 | 1 | 5 |   |\n| r3 | 7 | 6 | 8 |",
        "3 -1\n2 3 4\n1 5 0\n7 6 8",
        "2,0;3,0;4,0;1,0;5,0;0,0;7,0;6,0;8,0",
        "2,00\t3,00\t4,00\n1,00\t5,00\t0,00\n7,00\t6,00\t8,00",
        "234150768,0",
    ];
    let sandbox = Sandbox::new();
    for form in forms {
        assert_eq!(sandbox.feed("solve --fields board", form).out.trim_end(), BOARD, "solve {form}");
        let run = sandbox.feed("batch --from text", format!("{form}\n{form}\n"));
        assert_eq!((run.out.as_str(), run.err.as_str()), (NINETEEN.repeat(2).as_str(), ""), "batch {form}");
    }
    for form in [
        "   0  1  2\n0  2  3  4\n1  1  5  0\n2  7  6  8",
        "  1 2 3\nA 2 3 4\nB 1 5 _\nC 7 6 8",
        "1 | 2 3 4\n2 | 1 5 0\n3 | 7 6 8",
    ] {
        assert_eq!(sandbox.feed("solve --fields board", form).out.trim_end(), BOARD, "{form}");
    }
    let sheet = "a1;a2;a3;a4;a5;a6;a7;a8;a9;x\n2,0;3,0;4,0;1,0;5,0;0,0;7,0;6,0;8,0;0,5\n";
    assert_eq!(sandbox.write("in.csv", sheet).run("batch in.csv --to text").ok(), NINETEEN);
    assert_eq!(sandbox.run(&format!("solve --time-limit 0,5 --fields distance '{BOARD}'")).ok(), "19\n");
}

#[test]
fn a_gap_is_the_blank_wherever_it_is() {
    for (side, pitch) in [(3, 3), (4, 3), (4, 5)] {
        let mut random = Random(11);
        for board in (0..30).map(|_| random.board(side * side)) {
            let cell = |&tile: &u8| if tile == 0 { " ".repeat(pitch) } else { format!("{tile:pitch$}") };
            let rows: Vec<String> = board.chunks(side).map(|row| row.iter().map(cell).collect()).collect();
            for text in [rows.join("\n"), rows.iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("\n")] {
                assert_eq!(
                    text.parse::<tilebase::Board>().map(|read| read.to_string()),
                    Ok(plain::text(&board, side)),
                    "{text}"
                );
            }
        }
    }
    Sandbox::new().feed("solve", "1  2  3\n4  5\n7  8  6").says("ends early").ok();
    for unclear in ["1 2 3\n4 5\n7 8 6", "1  2  3\n 4  5\n7  8  6", "[[1, 2, 3],\n [4, 5, 6],\n [7, 8]]"] {
        Sandbox::new().feed("solve", unclear).says("cells, but row 1 has 3").exits(2);
    }
}

#[test]
fn a_missing_value_is_a_bad_record_and_no_comment_or_title() {
    for missing in
        ["#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NV", "\"\"", "N/A", "<NA>", "ERROR: timeout", "234151000", "23415"]
    {
        assert_eq!(
            boards("", format!("{missing}\n{BOARD}\n{missing}\n")),
            ["1:".into(), format!("2: {BOARD}"), "3:".into()],
            "{missing}"
        );
    }
    assert_eq!(boards("", format!("#1\n#TODO\n#\n# N/A\n{BOARD} #NOTE\n")), [format!("5: {BOARD}")]);
    for title in ["Count: 3", "seed = 12345", "25000000", "20160", "Week 3: 10 puzzles"] {
        assert_eq!(Sandbox::new().feed("batch", format!("{title}\n{BOARD}\n")).says("skipped").ok(), NINETEEN);
    }
}

#[test]
fn a_guess_gets_one_note() {
    let sandbox = Sandbox::new();
    let run = sandbox.feed("batch --fields distance", format!("{BOARD}\n{}", "123456798\n".repeat(100_000)));
    assert_eq!(run.err.lines().count(), 1);
    run.says("<stdin>:2: took the largest").says("--blank").says("--puzzle shift").ok();
    sandbox.run("check 123456798 r").says("--puzzle shift").ok();
    for flags in ["--blank 9", "--puzzle slide"] {
        assert_eq!(sandbox.run(&format!("solve {flags} 123456798")).err, "");
    }
    let run = sandbox.feed("solve --fields distance", format!("Week 3\n4\n{}", BOARD.replace('/', "\n")));
    assert_eq!(run.says("<stdin>:1: skipped `Week 3`").says("<stdin>:2: skipped `4`").ok(), "19\n");
}

#[test]
fn no_message_advises_an_option_that_was_given() {
    for (command, option, input) in [
        ("solve", "--blank ?", "1 2 3 4 5 6 7 ! 8"),
        ("solve", "--goal first", "123456708\n123456780"),
        ("solve --puzzle shift", "--goal ABCDEFGHI", "ABCDEFGHZ"),
        ("solve", "--size 4x4", "87632541"),
        ("batch", "--from parquet", "123456708"),
        ("batch", "--from json", "{\n\"boards\": [\"123456708\"]\n}"),
        ("batch", "--column 1..8", "1 2 3 4 5 6 7 0 8 0"),
        ("batch --fields distance", "--max-distance 1", "123456078"),
    ] {
        let message = Sandbox::new().feed(&format!("{command} {option}"), input).err;
        let name = option.split(' ').next().unwrap();
        let advises =
            ["give", "with", "try", "raise", "or"].iter().any(|verb| message.contains(&format!("{verb} {name}")));
        assert!(!message.is_empty() && !advises, "{option}: {message}");
    }
}
