//! What the benchmarks share: a folder to work in, and ways to time and watch a command.
#![allow(dead_code, reason = "each benchmark uses a part of this")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// A file of this repository.
pub fn repo(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// The words after `--` on cargo's command line.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect()
}

/// A temporary folder with a build cache of its own.
pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Every tool gets the system's compilers and Python, and not a version manager's wrappers.
    pub fn command(&self, program: impl AsRef<Path>, args: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(args).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("PATH", format!("/usr/bin:{}", std::env::var("PATH").unwrap()));
        command.env("XDG_CACHE_HOME", self.path("cache")).env("XDG_CONFIG_HOME", self.path("config"));
        // Cargo sets this, and it slows the start of every dynamic executable.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }

    pub fn countercase(&self, args: &[&str]) -> Command {
        self.command(env!("CARGO_BIN_EXE_countercase"), args)
    }

    /// Builds a C or C++ source as a contestant would, and returns the executable's path.
    pub fn compile(&self, source: &str) -> String {
        // The suffix keeps it from being found by name as a helper.
        let executable = self.path(&format!("{}-built", Path::new(source).file_stem().unwrap().display()));
        let compiler = if source.ends_with(".c") { "gcc" } else { "g++" };
        seconds(&mut self.command(compiler, &["-O2", "-w", source, "-o", executable.to_str().unwrap()]), 0);
        executable.to_str().unwrap().to_owned()
    }

    /// Runs `countercase` with `--json`, and looks at its process every 20 ms.
    pub fn watch(&self, args: &[&str]) -> Watched {
        let file = |name| fs::File::create(self.path(name)).unwrap();
        let started = Instant::now();
        let mut child = self
            .countercase(args)
            .arg("--json")
            .stdout(file("stdout"))
            .stderr(file("stderr"))
            .spawn()
            .unwrap();
        let mut samples = Vec::new();
        while child.try_wait().unwrap().is_none() {
            samples.extend(Sample::of(child.id()));
            std::thread::sleep(Duration::from_millis(20));
        }
        let seconds = started.elapsed().as_secs_f64();
        let stderr = fs::read_to_string(self.path("stderr")).unwrap();
        let report = serde_json::from_slice(&fs::read(self.path("stdout")).unwrap()).expect(&stderr);
        Watched { seconds, samples, report, stderr }
    }
}

pub struct Watched {
    pub seconds: f64,
    pub samples: Vec<Sample>,
    pub report: Value,
    pub stderr: String,
}

impl Watched {
    pub fn peak_mib(&self) -> f64 {
        self.samples.iter().map(|sample| sample.peak_mib).fold(0.0, f64::max)
    }
}

/// The judge's own process at one moment.
#[derive(Clone, Copy)]
pub struct Sample {
    pub resident_mib: f64,
    pub peak_mib: f64,
    pub descriptors: usize,
    pub descendants: usize,
}

impl Sample {
    fn of(pid: u32) -> Option<Self> {
        let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
        let mib =
            |key| Some(status.split(key).nth(1)?.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0);
        let descriptors = fs::read_dir(format!("/proc/{pid}/fd")).ok()?.count();
        Some(Self {
            resident_mib: mib("VmRSS:")?,
            peak_mib: mib("VmHWM:")?,
            descriptors,
            descendants: descendants(&pid.to_string()),
        })
    }
}

fn descendants(pid: &str) -> usize {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let children: String =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    children.split_whitespace().map(|child| 1 + descendants(child)).sum()
}

/// The wall time of a command, which must exit with `status`.
pub fn seconds(command: &mut Command, status: i32) -> f64 {
    let started = Instant::now();
    let output = command.stdout(Stdio::null()).stderr(Stdio::piped()).output().unwrap();
    assert_eq!(
        output.status.code(),
        Some(status),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    started.elapsed().as_secs_f64()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The files in a folder of the repository, in order, whose first line names one of `verdicts`.
pub fn submissions(problem: &str, verdicts: &[&str]) -> Vec<String> {
    let folders = fs::read_dir(repo(&format!("reference/{problem}/submissions"))).unwrap();
    let files = folders.flat_map(|folder| fs::read_dir(folder.unwrap().path()).unwrap());
    let mut paths: Vec<String> =
        files.map(|file| file.unwrap().path().to_str().unwrap().to_owned()).collect();
    paths.retain(|path| {
        let source = fs::read_to_string(path).unwrap();
        verdicts.iter().any(|verdict| source.lines().next().unwrap().contains(&format!(" {verdict}:")))
    });
    paths.sort();
    paths
}

pub const ROUNDS: usize = 5;

/// The medians of two measurements that take turns, after a round that warms the caches.
pub fn side_by_side(mut ours: impl FnMut() -> f64, mut theirs: impl FnMut() -> f64) -> (f64, f64) {
    let (ours, theirs) = (0..=ROUNDS).map(|_| (ours(), theirs())).skip(1).unzip();
    (median(ours), median(theirs))
}
