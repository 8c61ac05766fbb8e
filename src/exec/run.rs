//! What an executor is asked to run, and the facts that it brings back.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// What one run may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// CPU time over all threads and processes.
    pub cpu: Duration,
    /// Peak resident memory.
    pub memory_bytes: u64,
    /// Standard output.
    pub output_bytes: u64,
}

impl Limits {
    pub const MIB: u64 = 1 << 20;

    /// The backstop for programs that sleep or are stopped.
    pub fn wall(&self) -> Duration {
        self.cpu * 2 + Duration::from_secs(1)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { cpu: Duration::from_secs(3), memory_bytes: 256 * Self::MIB, output_bytes: 8 * Self::MIB }
    }
}

/// How to start one program, and what it may reach beyond the system's own files.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Launch {
    /// An absolute path.
    pub executable: PathBuf,
    /// Arguments that every run gets, before its own.
    pub args: Vec<OsString>,
    /// Added to a small fixed environment.
    pub env: Vec<(OsString, OsString)>,
    /// Files and folders that it may read and execute.
    pub readable: Vec<PathBuf>,
    /// Folders that it may write in, besides its scratch folder.
    pub writable: Vec<PathBuf>,
    /// How many processes it may have at once. Threads do not count.
    pub processes: u32,
    pub start: Start,
    /// It is a submission or its compiler, to which the answer files appear empty.
    pub untrusted: bool,
    /// It is the user's own generator, reference, validator or checker, and may serve many runs in one process.
    pub is_helper: bool,
    /// Its results may depend on addresses or hash seeds, which the runs of one fork server share.
    pub varies_layout: bool,
    /// It is dynamic, and takes the date, its id and random bytes from `RunRequest::seed`.
    pub seeded: bool,
    /// Whether it may make and change files in its scratch folder.
    pub may_write: bool,
}

impl Launch {
    /// One process, with no arguments, that reads only the system's files.
    pub fn new(executable: impl Into<PathBuf>, start: Start) -> Self {
        Self {
            executable: executable.into(),
            args: Vec::new(),
            env: Vec::new(),
            readable: Vec::new(),
            writable: Vec::new(),
            processes: 1,
            start,
            untrusted: false,
            is_helper: false,
            varies_layout: false,
            seeded: false,
            may_write: true,
        }
    }
}

/// The quickest way that a program could be started. Where that fails, it is started by exec.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Start {
    Exec,
    /// The fork server is linked into the executable.
    Linked,
    /// The fork server can be preloaded into the dynamic executable.
    Preloaded,
    /// The executable is CPython, and the last of `Launch::args` is the script.
    Python {
        /// Standard modules to import once, before the fork.
        preload: Vec<String>,
    },
    /// The executable is a JVM, and the last of `Launch::args` are `-cp`, a folder and the main class.
    Java {
        /// The folder of the class that keeps the machine running between tests.
        resident: PathBuf,
    },
}

/// How much speed a run gives up to be beyond doubt.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum RunMode {
    /// Forked from a server where there is one.
    #[default]
    Fast,
    /// Like `Fast`, but servers last longer, since the fault is found and new addresses gain little.
    Shrinking,
    /// Forked from a server that is started for this run.
    NewServer,
    /// Started by exec.
    Cold,
    /// Started by exec, while nothing else runs.
    Alone,
    /// Started by exec, with `Run::missing_files` filled in.
    Traced,
    /// Started by exec, with a pipe for standard input if the input fits in one.
    Piped,
    /// Started by exec, with all that a pair says passing through the judge.
    Recorded,
}

/// One run of a program.
#[derive(Debug, Clone, Copy, Default)]
pub struct RunRequest<'a> {
    pub args: &'a [OsString],
    pub stdin: &'a [u8],
    /// Files to put in the scratch folder, by relative path. A path that ends in `/` makes a folder.
    pub files: &'a [(&'a str, &'a [u8])],
    /// Files to bring back from the scratch folder, by relative path.
    pub collect: &'a [&'a str],
    /// Whether to fill in `Run::created`.
    pub collect_created: bool,
    /// A folder of `files` whose files are to fill `Run::created` instead, by their paths.
    pub collect_folder: Option<&'a str>,
    /// For `Launch::seeded`. Standard input is then empty.
    pub seed: Option<u64>,
    pub limits: Limits,
    pub mode: RunMode,
}

/// How a process ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

/// The limit that a run broke.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exceeded {
    Cpu,
    Wall,
    Memory,
    Output,
}

/// The facts of one finished run.
#[derive(Debug, Clone)]
pub struct Run {
    /// `SIGKILL` whenever the executor found a limit broken.
    pub exit: Exit,
    pub exceeded: Option<Exceeded>,
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_kib: u64,
    /// At most the output limit.
    pub stdout: Vec<u8>,
    /// Capped; `stderr_dropped` counts the bytes that were left out.
    pub stderr: Vec<u8>,
    pub stderr_dropped: u64,
    /// One entry for each of `RunRequest::collect`; `None` where the program left no such file.
    pub collected: Vec<Option<Vec<u8>>>,
    /// The first few plain files that it made in its folder, by name. Each is cut one byte past the output limit.
    pub created: Vec<(String, Vec<u8>)>,
    /// Relative paths that it tried to read, and that were not there.
    pub missing_files: Vec<String>,
    /// Whether it read anything through descriptor 0.
    pub read_stdin: bool,
    /// Whether it came from a fork server.
    pub forked: bool,
}

impl Run {
    /// It exited with status 0 within every limit.
    pub fn succeeded(&self) -> bool {
        self.exit == Exit::Code(0) && self.exceeded.is_none()
    }
}
