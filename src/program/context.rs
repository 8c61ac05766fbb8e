//! Where compilers run: confined, limited, and only for what the cache lacks.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use memchr::memmem;
use serde::{Deserialize, Serialize};

use super::BuildSettings;
use super::cache::{self, Cache};
use super::gather::{self, SourceFiles};
use super::purpose::Variant;
use super::purpose::{Purpose, Reach};
use super::tools::{Tools, stamp};
use crate::error::{CompileError, Error, Result, bail, ensure};
use crate::exec::{Exceeded, Executor, Exit, Launch, Limits, Run, RunRequest};
use crate::files::{self, file_name};
use crate::text;

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    memory_bytes: 2048 * Limits::MIB,
    output_bytes: 256 * Limits::MIB,
};
const PROCESSES: u32 = 32;
const MAX_PROGRAM_MIB: u64 = 512;
const MAX_LOG_BYTES: usize = 64 << 10;

/// What a compiler says when the machine or the settings are at fault, and not the source.
const OUR_FAULTS: [&str; 12] = [
    "No space left on device",
    "Disk quota exceeded",
    "Read-only file system",
    "Too many open files",
    "Resource temporarily unavailable",
    "cannot execute",
    "error while loading shared libraries",
    "Killed signal terminated program",
    "internal compiler error",
    "Error occurred during initialization of VM",
    "unrecognized command-line option",
    "error: unknown argument",
];

/// What a recipe learnt while building, and needs again when the build comes from the cache.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct BuildInfo {
    /// The compiler and its main flags.
    pub command: String,
    /// What was done to cope, and what the user should know whatever the verdict.
    pub notes: Vec<String>,
    /// What may explain a failure.
    pub suspicions: Vec<String>,
    pub has_server: bool,
    pub is_cpp: bool,
}

/// Sums up a compiler's messages by the first error among them.
pub fn first_error(log: &str) -> CompileError {
    let is_error = |line: &&str| {
        !line.starts_with(' ')
            && ["error:", "error[", ": error CS", "SyntaxError:", ".go:"]
                .iter()
                .any(|sign| line.contains(sign))
            || line.contains("undefined reference to")
            || line.contains("multiple definition of")
    };
    let line = log.lines().find(is_error).or_else(|| log.lines().find(|line| !line.trim().is_empty()));
    let line = line.unwrap_or("the compiler failed without a message");
    let message = match ["undefined reference to", "multiple definition of"].iter().find_map(|s| line.find(s))
    {
        Some(_) if line.contains("to `main'") => "there is no main function".to_owned(),
        Some(start) => line[start..].split(';').next().unwrap_or_default().to_owned(),
        None => in_own_code(line, log).replacen(" fatal error:", "", 1).replacen(" error:", "", 1),
    };
    CompileError::new(&message, log)
}

/// Moves an error within a library's template to the line of the source that brought it about.
fn in_own_code(error: &str, log: &str) -> String {
    let before = log.lines().take_while(|line| *line != error);
    let place = before.filter_map(|line| line.strip_suffix("   required from here")).last();
    match (place, error.split_once(" error:")) {
        (Some(place), Some((_, complaint))) if error.starts_with('/') => format!("{place}{complaint}"),
        _ => error.to_owned(),
    }
}

/// A build that succeeded.
pub struct Build {
    pub folder: PathBuf,
    pub made: BuildInfo,
    pub was_cached: bool,
    /// Of all that it was built from.
    pub key: blake3::Hash,
}

/// What one run of a compiler said.
pub struct CompilerRun {
    pub exit: Exit,
    pub log: String,
}

impl CompilerRun {
    pub fn succeeded(&self) -> bool {
        self.exit == Exit::Code(0)
    }
}

/// Everything that a recipe works with.
pub struct BuildContext<'a> {
    pub settings: &'a BuildSettings,
    pub tools: Tools<'a>,
    pub cache: &'a Arc<Cache>,
    pub executor: &'a mut Executor,
    pub purpose: Purpose,
    pub variant: Variant,
    pub confined: bool,
}

impl BuildContext<'_> {
    pub fn is_sanitized(&self) -> bool {
        self.variant == Variant::Sanitized
    }

    pub fn is_traced(&self) -> bool {
        self.variant == Variant::Traced
    }

    /// The build of `bundle` by `recipe`, which must cover all else that bears on the outcome.
    /// A source that does not compile is an error that holds a [`CompileError`].
    pub fn obtain(
        &mut self,
        bundle: &SourceFiles,
        recipe: impl Debug,
        make: impl FnOnce(&mut Self, &Path) -> Result<BuildInfo>,
    ) -> Result<Build> {
        let readable = self.settings.of(&bundle.language).readable;
        let libraries: Vec<_> = readable.iter().flat_map(|path| stamps_within(path)).collect();
        let key =
            format!("{} {} {:?} {libraries:?} {recipe:?}", bundle.digest(), self.confined, self.variant);
        let cache = self.cache;
        let outcome =
            |folder: &Path| match make(self, folder).and_then(|made| check_size(folder).map(|()| made)) {
                Ok(made) => Ok(Ok(made)),
                Err(error) => rejection_to_keep(error, folder).map(Err),
            };
        let entry = cache.find(&key).map_or_else(|| cache.store(&key, outcome), Ok)?;
        let key = blake3::hash(key.as_bytes());
        Ok(Build { key, folder: entry.folder, made: entry.outcome?, was_cached: entry.was_cached })
    }

    /// Runs a compiler among copies of `files`. It can write to `out`, and keep nothing elsewhere.
    pub fn compile(
        &mut self,
        mut launch: Launch,
        files: &BTreeMap<String, Vec<u8>>,
        out: &Path,
    ) -> Result<CompilerRun> {
        launch.writable.push(out.to_owned());
        launch.readable.push(out.to_owned());
        launch.processes = PROCESSES;
        launch.untrusted = self.purpose == Purpose::Submission;
        let copies: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect();
        let run = self
            .executor
            .run(&launch, &RunRequest { files: &copies, limits: LIMITS, ..RunRequest::default() })?;
        let log = log_of(&run, out);
        let compiler = file_name(&launch.executable);
        let ending = format!("the compiler {}", run.ending(&LIMITS));
        // A source can make a compiler say anything, as with `#error`.
        let is_quoted = |sign: &str| files.values().any(|code| memmem::find(code, sign.as_bytes()).is_some());
        let sign = OUR_FAULTS.iter().find(|sign| log.contains(**sign) && !is_quoted(sign));
        match (run.exceeded, run.exit, sign) {
            (None, Exit::Code(0), _) => Ok(CompilerRun { exit: run.exit, log }),
            (Some(Exceeded::Cpu), ..) => {
                bail!(CompileError { timed_out: true, ..CompileError::new(&ending, &log) })
            }
            (Some(Exceeded::Memory | Exceeded::Output), ..) => bail!(CompileError::new(&ending, &log)),
            _ if log.contains("File size limit exceeded") || log.contains("File too large") => {
                bail!(too_large(&log))
            }
            (Some(Exceeded::Wall), ..) | (_, Exit::Signal(_), _) => {
                bail!("{compiler} {}", run.ending(&LIMITS))
            }
            // What a shell says of a program that it cannot start.
            (_, Exit::Code(126 | 127), _) => {
                bail!("{compiler} could not do its work: {}", text::escape_line(log.trim()))
            }
            (_, _, Some(sign)) => {
                let line = log.lines().find(|line| line.contains(sign)).unwrap_or(sign);
                let message = format!("{compiler} could not do its work: {}", text::escape_line(line));
                Err(if line.contains("-std=") { Error::UnknownOption(message) } else { message.into() })
            }
            _ => Ok(CompilerRun { exit: run.exit, log }),
        }
    }
}

fn check_size(folder: &Path) -> Result<()> {
    let contents = cache::contents(folder).map_err(|error| files::explain("read", folder, &error))?;
    let bytes: u64 = contents.iter().map(|(_, file)| file.len()).sum();
    ensure!(bytes <= MAX_PROGRAM_MIB * Limits::MIB, too_large(""));
    Ok(())
}

fn too_large(log: &str) -> CompileError {
    CompileError::new(&format!("the compiled program is larger than {MAX_PROGRAM_MIB} MiB"), log)
}

/// The rejection within `error`, if it would be the same at every attempt. Its build's folder is emptied.
fn rejection_to_keep(error: Error, folder: &Path) -> Result<CompileError> {
    let Error::Compile(rejection @ CompileError { timed_out: false, .. }) = error else { return Err(error) };
    let emptied = fs::remove_dir_all(folder).and_then(|()| fs::create_dir(folder));
    emptied.map_err(|error| files::explain("write in", folder, &error))?;
    Ok(rejection)
}

/// Of a file or folder and, unless they are too many, of the files in it.
fn stamps_within(path: &Path) -> Vec<String> {
    let files = gather::walk(path, Reach::OwnCode).unwrap_or_default();
    files.iter().map(|file| stamp(file)).chain([stamp(path)]).collect()
}

fn log_of(run: &Run, out: &Path) -> String {
    let both = run.stdout.iter().take(MAX_LOG_BYTES).chain(run.stderr.iter().take(MAX_LOG_BYTES));
    String::from_utf8_lossy(&both.copied().collect::<Vec<_>>()).replace(&format!("{}/", out.display()), "")
}

/// Writes the files of a program into the folder of its build.
pub fn stage(files: &BTreeMap<String, Vec<u8>>, out: &Path) -> Result<()> {
    files.iter().try_for_each(|(name, bytes)| cache::write(&out.join(name), bytes))
}

/// A file's name as an argument that no compiler takes for a flag or a file of flags.
pub fn operand(name: &str) -> String {
    if name.starts_with(['-', '@']) { format!("./{name}") } else { name.to_owned() }
}
