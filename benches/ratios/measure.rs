//! Runs whole processes in turn, and prints their times as ratios.

use std::{
    fs::File,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::OnceLock,
    time::Instant,
};

use wait4::Wait4;

pub const TILEBASE: &str = env!("CARGO_BIN_EXE_tilebase");

/// Another build of tilebase, which then takes its turn after each job of this one.
pub static OTHER_BUILD: OnceLock<PathBuf> = OnceLock::new();

/// A process to time, in the work folder.
#[derive(Clone)]
pub struct Job {
    words: Vec<String>,
    input: Option<String>,
    /// A folder to remove before each run.
    fresh: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Timing {
    pub seconds: f64,
    pub peak_bytes: u64,
    /// This time over the other build's, as the median of the rounds.
    pub against_other: Option<f64>,
}

impl Job {
    pub fn new(program: impl AsRef<Path>, arguments: &str) -> Job {
        let words = [program.as_ref().to_str().unwrap()].into_iter().chain(arguments.split_whitespace());
        Job { words: words.map(String::from).collect(), input: None, fresh: None }
    }

    pub fn shell(script: &str) -> Job {
        Job { words: vec!["sh".into(), "-c".into(), script.into()], input: None, fresh: None }
    }

    pub fn reading(self, input: &str) -> Job {
        Job { input: Some(input.into()), ..self }
    }

    pub fn without(self, folder: &str) -> Job {
        Job { fresh: Some(folder.into()), ..self }
    }

    fn command(&self) -> Command {
        self.fresh.iter().for_each(|folder| _ = std::fs::remove_dir_all(folder));
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stderr(Stdio::null());
        command.stdin(self.input.as_ref().map_or(Stdio::null(), |input| File::open(input).unwrap().into()));
        command
    }

    pub fn output(&self) -> String {
        let output = String::from_utf8(self.command().output().unwrap().stdout).unwrap();
        assert!(!output.is_empty(), "{:?} printed nothing", self.words);
        output
    }

    /// Odd rounds start with the other build, so that neither always follows the same job.
    fn time_both(&self, round: usize) -> Timing {
        let Some(other) = OTHER_BUILD.get().filter(|_| self.words.iter().any(|word| word.contains(TILEBASE))) else {
            return self.time();
        };
        let words = self.words.iter().map(|word| word.replace(TILEBASE, other.to_str().unwrap())).collect();
        let twin = Job { words, ..self.clone() };
        let early = (round % 2 == 1).then(|| twin.time());
        let own = self.time();
        Timing { against_other: Some(own.seconds / early.unwrap_or_else(|| twin.time()).seconds), ..own }
    }

    fn time(&self) -> Timing {
        let mut command = self.command();
        let started = Instant::now();
        let usage = command.stdout(Stdio::null()).spawn().and_then(|mut child| child.wait4()).unwrap();
        assert!(matches!(usage.status.code(), Some(0..=2)), "{:?} failed", self.words);
        Timing { seconds: started.elapsed().as_secs_f64(), peak_bytes: usage.rusage.maxrss, against_other: None }
    }
}

/// Each job's median over the rounds. They take turns, so that a noisy moment hits them all.
pub fn race<const N: usize>(rounds: usize, jobs: [&Job; N]) -> [Timing; N] {
    let runs: Vec<_> = (0..rounds).map(|round| jobs.map(|job| job.time_both(round))).collect();
    std::array::from_fn(|job| {
        let mut own: Vec<_> = runs.iter().map(|round| round[job]).collect();
        own.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let mut ratios: Vec<_> = own.iter().filter_map(|timing| timing.against_other).collect();
        ratios.sort_by(f64::total_cmp);
        Timing { against_other: ratios.get(rounds / 2).copied(), ..own[rounds / 2] }
    })
}

impl Timing {
    pub fn per(self, cases: usize) -> Timing {
        Timing { seconds: self.seconds / cases as f64, ..self }
    }
}

/// How to put the ratio to the baseline.
pub enum Ratio {
    Times,
    Faster,
}

fn duration(seconds: f64) -> String {
    let (scale, unit) = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")]
        .into_iter()
        .find(|(scale, _)| seconds * scale >= 1.0)
        .unwrap_or((1e9, "ns"));
    format!("{} {unit}", rounded(seconds * scale))
}

fn rounded(number: f64) -> String {
    format!(
        "{number:.*}",
        if number >= 100.0 {
            0
        } else if number >= 10.0 {
            1
        } else if number >= 0.1 {
            2
        } else {
            4
        }
    )
}

pub fn print_heading() {
    let (name, rule) = if OTHER_BUILD.get().is_some() { (" against the other build |", "--:|") } else { ("", "") };
    println!("| work | time | peak | baseline | its time | ratio |{name}\n|---|--:|--:|---|--:|--:|{rule}");
}

pub fn print_row(work: &str, own: Timing, baseline: &str, theirs: Timing, form: Ratio) {
    let ratio = match form {
        Ratio::Times => format!("{}×", rounded(own.seconds / theirs.seconds)),
        Ratio::Faster => format!("{}× faster", rounded(theirs.seconds / own.seconds)),
    };
    let peak = if own.peak_bytes == 0 { String::new() } else { format!("{} MB", own.peak_bytes.div_ceil(1_000_000)) };
    let against = own.against_other.map_or(String::new(), |ratio| format!(" {}× |", rounded(ratio)));
    println!(
        "| {work} | {} | {peak} | {baseline} | {} | {ratio} |{against}",
        duration(own.seconds),
        duration(theirs.seconds)
    );
}

/// Relative paths would break once the benchmark enters its work folder.
pub fn absolute(path: &str) -> std::io::Result<PathBuf> {
    std::path::absolute(path)
}

/// The time of `md5sum` on 10⁹ cached bytes.
pub fn gigabyte_hash() -> Job {
    if std::fs::metadata("gigabyte").is_err() {
        crate::inputs::write("gigabyte", std::iter::repeat_n("x".repeat(999), 1_000_000));
    }
    md5sum("gigabyte")
}

pub fn md5sum(file: &str) -> Job {
    Job::new("md5sum", file)
}
