//! Runs the binary in a folder of its own.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{LazyLock, mpsc},
    thread,
    time::Duration,
};

use tempfile::TempDir;

/// Under an emulator, it is built with the path of a script that runs the command there.
pub const BINARY: &str = match option_env!("TILEBASE_EMULATED") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_tilebase"),
};
pub const NINETEEN: &str = "solvable\t19\tldruullddrurdllurrd\n";
pub const LOCKED: &str = "OOOO0 RRRR1 OOOO0/OOOO0 OOOO0 OOOO0/OOOO0 RRRR0 OOOO0";

/// A fresh folder, so that no table outlives the code that made it, and a lock that shows that it is in use.
static SHARED_TABLES: LazyLock<(TempDir, fs::File)> = LazyLock::new(|| {
    let runs = Path::new(env!("CARGO_TARGET_TMPDIR")).join("runs");
    fs::create_dir_all(&runs).unwrap();
    let turn = fs::File::open(&runs).unwrap();
    turn.lock().unwrap();
    // A static is never dropped, so each run clears up after those that have ended.
    for old in fs::read_dir(&runs).unwrap().map(|entry| entry.unwrap().path()) {
        if fs::File::open(&old).is_ok_and(|folder| folder.try_lock().is_ok()) {
            fs::remove_dir_all(old).unwrap();
        }
    }
    let folder = TempDir::new_in(runs).unwrap();
    let in_use = fs::File::open(&folder).unwrap();
    in_use.lock().unwrap();
    (folder, in_use)
});

/// No test takes nearly this long, even under an emulator.
const LONGEST_TEST: Duration = Duration::from_secs(15 * 60);

/// Ends the whole run unless the result is dropped in time, since a thread that waits for ever cannot be stopped.
fn start_watchdog() -> mpsc::Sender<()> {
    let test = thread::current().name().unwrap_or("a test").to_string();
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        if receiver.recv_timeout(LONGEST_TEST) == Err(mpsc::RecvTimeoutError::Timeout) {
            // `eprintln` would be captured, and lost.
            _ = writeln!(std::io::stderr(), "{test} has hung");
            std::process::exit(101);
        }
    });
    sender
}

pub struct Sandbox {
    _watchdog: mpsc::Sender<()>,
    folder: TempDir,
    pub tables: PathBuf,
    pub environment: Vec<(&'static str, &'static str)>,
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// The output, if the exit code is this one.
    #[track_caller]
    pub fn exits(self, code: i32) -> String {
        assert_eq!(self.code, code, "{}\n{:.2000}", self.err, self.out);
        self.out
    }

    #[track_caller]
    pub fn ok(self) -> String {
        self.exits(0)
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Run {
        assert!(self.err.contains(words) || self.out.contains(words), "no {words:?} in {self:?}");
        self
    }

    pub fn of(mut child: Child, input: &[u8]) -> Run {
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!err.contains("panicked"), "{err}");
        Run { code: output.status.code().unwrap_or(-1), out, err }
    }
}

/// Splits at spaces, except inside single quotes.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split('\'')
        .enumerate()
        .flat_map(|(i, part)| if i % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
}

impl Sandbox {
    /// With tables that the tests of this run share.
    pub fn new() -> Sandbox {
        Sandbox { tables: SHARED_TABLES.0.path().into(), ..Sandbox::bare() }
    }

    /// With no tables.
    pub fn bare() -> Sandbox {
        let folder = TempDir::new().unwrap();
        Sandbox { tables: folder.path().join("tables"), folder, environment: Vec::new(), _watchdog: start_watchdog() }
    }

    pub fn portable(mut self) -> Sandbox {
        self.environment.push(("TILEBASE_SIMD", "off"));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Sandbox {
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn stored(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(&self.tables)
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.folder)
            .env("TILEBASE_TABLES", &self.tables)
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE");
        command
            .envs(self.environment.iter().copied())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn start(&self, arguments: &str) -> Child {
        self.program(BINARY).args(words(arguments)).spawn().unwrap()
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(self.start(arguments), input.as_ref())
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    /// Runs a bash script in which `tilebase` is the binary.
    pub fn shell(&self, script: &str) -> Run {
        let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
        Run::of(self.program("bash").args(["-c", script]).env("PATH", path).spawn().unwrap(), b"")
    }
}

/// Says where two long outputs first differ.
#[track_caller]
pub fn assert_same_lines(found: &str, expected: &str) {
    for (number, (found, expected)) in (1..).zip(found.lines().zip(expected.lines())) {
        assert_eq!(found, expected, "line {number}");
    }
    assert_eq!(found.lines().count(), expected.lines().count());
}

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }

    pub fn board(&mut self, cells: usize) -> Vec<u8> {
        self.shuffled((0..cells).map(|tile| tile as u8).collect())
    }
}
