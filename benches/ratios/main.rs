//! The benchmark: `cargo bench -- --help`. It makes its own inputs, runs whole processes in turn with their baselines,
//! stops if their answers differ, and prints ratios and peak memory as a Markdown table.

mod building;
mod datasets;
mod first_use;
mod games;
mod inputs;
mod javascript;
mod measure;
mod outlines;
mod routes;
mod rules;
mod samples;
mod searches;

use std::{fs, path::PathBuf};

use clap::{Parser, ValueEnum};
use measure::{
    Job,
    Ratio::{Faster, Times},
    TILEBASE, Timing, absolute, gigabyte_hash, md5sum, print_row, race,
};

/// Rows that need another program are left out unless its path is given.
#[derive(Parser)]
struct Arguments {
    /// What to measure [default: everything]
    parts: Vec<Part>,
    /// A contest solution to POJ 1077 that answers one board a process
    #[arg(long, value_parser = absolute)]
    poj1077: Option<PathBuf>,
    /// A contest solution to HDU 4531
    #[arg(long, value_parser = absolute)]
    hdu4531: Option<PathBuf>,
    /// The `slidy` command
    #[arg(long, value_parser = absolute)]
    slidy: Option<PathBuf>,
    /// A Python that has the tilebase package with both its extras
    #[arg(long, value_parser = absolute)]
    python: Option<PathBuf>,
    /// Fifteen-puzzle boards with the blank first in their goal, such as Korf's 100 [default: 100 random ones]
    #[arg(long, value_parser = absolute)]
    fifteen: Option<PathBuf>,
    /// Twenty-four-puzzle boards with the blank first in their goal, such as some of Korf and Felner's
    #[arg(long, value_parser = absolute)]
    twenty_four: Option<PathBuf>,
    /// The easiest of those, to be solved in move order as well
    #[arg(long, value_parser = absolute, requires = "twenty_four")]
    in_order: Option<PathBuf>,
    /// Fifteen-puzzle boards with the blank last in their goal, such as the 17 farthest
    #[arg(long, value_parser = absolute)]
    farthest: Option<PathBuf>,
    /// Sheets of far boards with the columns `board` and `published`, a length, whose goal has the blank last
    #[arg(long, value_parser = absolute)]
    routes: Vec<PathBuf>,
    /// The same with the blank first, such as Korf and Felner's 50
    #[arg(long, value_parser = absolute)]
    routes_first: Vec<PathBuf>,
    /// Fifteen-puzzle boards to solve under the other rules [default: 20 random ones]
    #[arg(long, value_parser = absolute)]
    rules: Option<PathBuf>,
    /// 4×4 shift boards [default: 50 random ones]
    #[arg(long, value_parser = absolute)]
    shifts: Option<PathBuf>,
    /// Boards with walls whose goal is `home`, such as those of Google's DevQuiz 2011 [default: 100 random ones]
    #[arg(long, value_parser = absolute)]
    walls: Option<PathBuf>,
    /// A twenty-four-puzzle board with the blank first in its goal, to be solved on Dask too
    #[arg(long, requires = "python")]
    shared: Option<String>,
    /// A sheet of long sliding solves, with the columns `board` and `solve`, in which a move names where the tile goes
    #[arg(long, value_parser = absolute)]
    solves: Option<PathBuf>,
    /// Another build of tilebase to time beside this one, on every row
    #[arg(long, value_parser = absolute)]
    against: Option<PathBuf>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Eight,
    Single,
    Shift,
    Twelve,
    Fifteen,
    Far,
    Labels,
    Samples,
    Routes,
    OtherRoutes,
    Rules,
    Outlines,
    Games,
    FirstUse,
    Sheets,
    Python,
    Javascript,
    Build,
}

fn tilebase(arguments: &str) -> Job {
    Job::new(TILEBASE, &format!("{arguments} --tables tables"))
}

fn digest(arguments: &str) -> String {
    Job::shell(&format!("{arguments} --tables tables | md5sum")).output()
}

/// `slidy solve`, which takes only solvable boards.
fn slidy(arguments: &Arguments, boards: &str) -> Option<Job> {
    let cache = absolute("slidy").unwrap();
    let program = arguments.slidy.as_ref()?;
    Some(Job::new("env", &format!("XDG_CACHE_HOME={} {} solve", cache.display(), program.display())).reading(boards))
}

/// Requires slidy's solutions, such as `R2DL`, to be as long as tilebase's.
fn compare_with(slidy: &Job, boards: &str) {
    let length = |moves: &str| {
        let runs = moves.split(|c: char| c.is_ascii_alphabetic()).skip(1);
        runs.map(|run| run.parse().unwrap_or(1)).sum::<usize>().to_string() + "\n"
    };
    let own = tilebase(&format!("batch --fields distance {boards}")).output();
    assert!(slidy.output().lines().map(length).collect::<String>() == own);
}

fn eight(arguments: &Arguments) {
    let boards = || inputs::boards(3, 3, " ").take(10_000_000);
    inputs::write("eight.txt", boards());
    inputs::write("crlf.txt", boards().map(|board| board + "\r"));
    inputs::write(
        "bad.txt",
        boards().enumerate().map(|(line, board)| if line % 1000 == 999 { board.replace('1', "2") } else { board }),
    );
    assert_eq!(
        digest(&format!("{TILEBASE} batch eight.txt")),
        digest(&format!("TILEBASE_SIMD=off {TILEBASE} batch crlf.txt"))
    );

    let piped = Job::shell(&format!("cat eight.txt | {TILEBASE} batch --tables tables"));
    let pipe_alone = Job::shell("cat eight.txt | cat");
    let [clean, distance, crlf, bad, one, two] = [
        "eight.txt",
        "eight.txt --fields distance",
        "crlf.txt",
        "bad.txt",
        "eight.txt --threads 1",
        "eight.txt --threads 2",
    ]
    .map(|flags| tilebase(&format!("batch {flags}")));
    let [hash, clean, distance, crlf, bad, one, two, piped, pipe_alone] =
        race(15, [&md5sum("eight.txt"), &clean, &distance, &crlf, &bad, &one, &two, &piped, &pipe_alone]);
    print_row("10 M 3×3 boards, with moves", clean, "`md5sum` on the file", hash, Times);
    print_row("the same, `--fields distance`", distance, "`md5sum` on the file", hash, Times);
    print_row("the same, with CRLF", crlf, "the clean file", clean, Times);
    print_row("the same, one bad line in 1,000", bad, "the clean file", clean, Times);
    print_row("the same, through a pipe", piped, "the clean file", clean, Times);
    print_row("the same, through a pipe", piped, "the pipe alone, `cat` to `cat`", pipe_alone, Times);
    print_row("the same, two threads", two, "one thread", one, Faster);

    if let Some(slidy) = slidy(arguments, "some.txt") {
        let some = tilebase("sample -n 100000 --seed 1").output();
        fs::write("some.txt", &some).unwrap();
        inputs::write("many.txt", some.lines().cycle().take(10_000_000).map(String::from));
        compare_with(&slidy, "some.txt");
        let [own, theirs] = race(3, [&tilebase("batch many.txt"), &slidy]);
        print_row("a solvable 3×3 board in a batch", own.per(10_000_000), "slidy", theirs.per(100_000), Faster);
    }
}

fn single(arguments: &Arguments) {
    tilebase("build").output();
    let shift = |flags: &str| {
        tilebase(&format!("solve {}", tilebase(&format!("sample --puzzle shift --seed 1 {flags}")).output()))
    };
    let jobs = [
        &Job::new("/bin/true", ""),
        &Job::new(TILEBASE, "--version"),
        &tilebase("solve 867254301"),
        &shift("--distance 4"),
        &shift("--unsolvable"),
    ];
    let [nothing, version, slide, shift, unsolvable] = race(999, jobs);
    print_row("`tilebase --version`", version, "`/bin/true`", nothing, Times);
    print_row("`solve`, a 31-move 3×3 board", slide, "`/bin/true`", nothing, Times);
    print_row("`solve`, a 4-move shift board", shift, "`--version`", version, Times);
    print_row("`solve`, a shift board that takes every layer", unsolvable, "`--version`", version, Times);

    let Some(program) = &arguments.poj1077 else { return };
    fs::write("hardest.txt", "8 6 7 2 5 4 3 x 1\n").unwrap();
    let judge = tilebase("judge poj1077").reading("hardest.txt");
    let reference = Job::new(program, "").reading("hardest.txt");
    assert_eq!(judge.output().trim(), reference.output().trim());
    let [judge, reference, build] =
        race(31, [&judge, &reference, &Job::new(TILEBASE, "build --tables fresh").without("fresh")]);
    print_row("`judge poj1077`, a 31-move board", judge, "a contest solution", reference, Faster);
    print_row("`build 3x3 shift`", build, "that solution on that board", reference, Times);
}

fn shift(arguments: &Arguments) {
    const FEW: usize = 30;
    let pictures = tilebase("sample --puzzle shift --distance 0 -n 5000 --seed 1").output();
    let write = |name: &str, kind: &str, count: usize| {
        inputs::write(name, [count.to_string()].into_iter().chain(inputs::shift_cases(kind, &pictures).take(count)))
    };
    for (kind, count) in
        [("random", 500_000), ("near", 50_000), ("deep", 100_000), ("solvable", 300_000), ("locked", 300_000)]
    {
        write("many.in", kind, count);
        write("few.in", kind, FEW);
        let stored = tilebase("judge hdu4531 many.in");
        let live = tilebase("judge hdu4531 few.in --no-tables");
        let (baseline, reference) = match &arguments.hdu4531 {
            Some(program) => ("a contest solution", Job::new(program, "").reading("few.in")),
            None => ("`--no-tables`", live.clone()),
        };
        assert!([&reference, &live].iter().all(|job| job.output() == tilebase("judge hdu4531 few.in").output()));
        let [stored, live, reference] = race(3, [&stored, &live, &reference]);
        print_row(
            &format!("`judge hdu4531`, a `{kind}` case"),
            stored.per(count),
            baseline,
            reference.per(FEW),
            Faster,
        );
        if kind == "near" && arguments.hdu4531.is_some() {
            print_row("the same, `--no-tables`", live.per(FEW), baseline, reference.per(FEW), Faster);
        }
    }
    let board = tilebase("sample --puzzle shift --unsolvable --seed 1").output();
    let [two, one] = [2, 1].map(|threads| tilebase(&format!("solve --no-tables --threads {threads} {board}")));
    let [two, one] = race(99, [&two, &one]);
    print_row("one unsolvable shift board, `--no-tables`, two threads", two, "one thread", one, Faster);
}

/// Times a build on two threads and on one, and leaves the table in `tables`.
fn build(size: &str) -> [Timing; 2] {
    let [two, one] = [2, 1].map(|threads| {
        Job::new(TILEBASE, &format!("build {size} --tables fresh --threads {threads}")).without("fresh")
    });
    let [two, one, hash] = race(3, [&two, &one, &gigabyte_hash()]);
    print_row(&format!("`build {size}`, two threads"), two, "one thread", one, Faster);
    tilebase(&format!("build {size}")).output();
    [two, hash]
}

fn twelve(arguments: &Arguments) {
    let [built, _] = build("4x3");
    fs::write("farthest.txt", "0 3 2 1/8 7 6 5/4 11 10 9\n").unwrap();
    let query = tilebase("solve").reading("farthest.txt");
    if let Some(slidy) = slidy(arguments, "farthest.txt") {
        let [their_build] = race(1, [&slidy.clone().without("slidy")]);
        compare_with(&slidy, "farthest.txt");
        print_row("`build 4x3`", built, "slidy's build", their_build, Faster);
        let [own, theirs] = race(5, [&query, &slidy]);
        print_row("`solve`, a 53-move 4×3 board", own, "slidy", theirs, Faster);
    }
    let [query, small] = race(499, [&query, &tilebase("solve 867254301")]);
    print_row("`solve`, a 53-move 4×3 board", query, "a 3×3 board", small, Times);

    inputs::write("twelve.txt", inputs::boards(4, 3, "/").take(1_000_000));
    inputs::write("some.txt", inputs::boards(4, 3, "/").take(5_000));
    assert_eq!(
        digest(&format!("{TILEBASE} batch some.txt")),
        digest(&format!("{TILEBASE} batch some.txt --no-tables"))
    );
    let [batch, hash] = race(5, [&tilebase("batch twelve.txt"), &gigabyte_hash()]);
    print_row("1 M 4×3 boards, with moves", batch, "a gigabyte-hash", hash, Times);
}

fn fifteen(arguments: &Arguments) {
    let [built, hash] = build("4x4");
    print_row("`build 4x4`", built, "a gigabyte-hash", hash, Times);
    let source = arguments.fifteen.as_ref().map_or("sample --size 4x4 --goal first -n 100 --seed 1".into(), |file| {
        format!("batch {} --goal first --to text --fields board", file.display())
    });
    // Turned half round and renumbered, the same boards have the blank last in their goal, which every solver knows.
    let turn = |board: &str| {
        let cells: Vec<_> =
            board.rsplit([' ', '/']).map(|tile| ((16 - tile.parse::<u8>().unwrap()) % 16).to_string()).collect();
        cells.chunks(4).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
    };
    inputs::write("fifteen.txt", tilebase(&source).output().lines().map(turn));
    let large = tilebase("batch fifteen.txt --threads 2");
    let small = Job::new(TILEBASE, "batch fifteen.txt --tables fresh").without("fresh");
    assert_eq!(large.output(), small.output());
    let [two, one, hash] = race(9, [&large, &tilebase("batch fifteen.txt --threads 1"), &gigabyte_hash()]);
    print_row("100 4×4 boards, large table", two, "a gigabyte-hash", hash, Times);
    searches::print_nodes("batch fifteen.txt");
    print_row("the same, two threads", two, "one thread", one, Faster);
    if let Some(slidy) = slidy(arguments, "fifteen.txt") {
        compare_with(&slidy, "fifteen.txt");
        let [small, slidy] = race(1, [&small, &slidy]);
        print_row("the same from an empty folder", small, "slidy, tables built", slidy, Faster);
    }
}

fn python(arguments: &Arguments) {
    let Some(python) = &arguments.python else { return };
    let times_of = |script: &str, board: &str| -> Vec<_> {
        let output =
            Job::new(python, &format!("{}/benches/{script} {TILEBASE} {board}", env!("CARGO_MANIFEST_DIR"))).output();
        let timing = |seconds: &str| Timing { seconds: seconds.parse().unwrap(), peak_bytes: 0, against_other: None };
        output.split_whitespace().map(timing).collect()
    };
    let rows = [
        ("Python `distances`, 10 M 3×3 `uint8` boards", "`hashlib.md5` on the array"),
        ("Python `solve`, one list", "`json.loads` of that list"),
        ("Python `label`, an Arrow table of 2 M packed boards", "`batch` on that as CSV"),
        ("a step of the vector environment, 4,096 3×3 boards", "`distances` of those"),
    ];
    for ((work, baseline), times) in rows.into_iter().zip(times_of("calls.py", "").chunks(2)) {
        print_row(work, times[0], baseline, times[1], Times);
    }
    if let Some(board) = &arguments.shared {
        tilebase("build 5x5").output();
        let times = times_of("cluster.py", board);
        print_row("a 5×5 board on two Dask workers of one thread", times[0], "the command", times[1], Times);
    }
}

fn main() {
    let arguments = Arguments::parse();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    std::env::set_current_dir(&folder).unwrap();
    if let Some(program) = &arguments.against {
        measure::OTHER_BUILD.get_or_init(|| program.clone());
    }
    measure::print_heading();
    for part in if arguments.parts.is_empty() { Part::value_variants() } else { &arguments.parts } {
        match part {
            Part::Eight => eight(&arguments),
            Part::Single => single(&arguments),
            Part::Shift => shift(&arguments),
            Part::Twelve => twelve(&arguments),
            Part::Fifteen => fifteen(&arguments),
            Part::Far => searches::far(&arguments),
            Part::Labels => searches::labels(&arguments),
            Part::Samples => samples::measure(),
            Part::Routes => routes::measure(&arguments.routes_first, &arguments.routes),
            Part::OtherRoutes => routes::measure_other_rules(),
            Part::Rules => {
                rules::measure(arguments.rules.as_deref(), arguments.shifts.as_deref(), arguments.slidy.as_deref())
            }
            Part::Outlines => outlines::measure(arguments.walls.as_deref()),
            Part::Games => games::measure(),
            Part::FirstUse => first_use::measure(),
            Part::Sheets => datasets::measure(),
            Part::Build => building::measure(),
            Part::Javascript => javascript::measure(arguments.fifteen.as_deref()),
            Part::Python => python(&arguments),
        }
    }
}
