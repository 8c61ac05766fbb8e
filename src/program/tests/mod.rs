//! Real programs, built and run.

mod commands;
mod confinement;
mod native;
mod runtimes;
mod settings;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::purpose::Purpose;
use super::{BuildSettings, Builder, Built, Program, Source};
use crate::error::{CompileError, Result};
use crate::exec::{Executor, Run, RunRequest, Sandbox, SandboxMode};

/// Prints 42, with no header to read.
const ANSWER_IN_C: &str = "int puts(const char *); int main() { puts(\"42\"); }";

/// A folder of sources, with a cache of its own.
struct BuildFixture {
    folder: TempDir,
    builder: Builder,
    executor: Executor,
}

impl BuildFixture {
    fn new() -> Self {
        Self::with("")
    }

    fn with(settings: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let mut settings: BuildSettings = toml::from_str(settings).unwrap();
        settings.anchor(folder.path());
        let builder = Builder::at(settings, None, None).unwrap();
        Self { folder, builder, executor: executor(SandboxMode::Auto) }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        crate::files::write_atomically(self.path(name), bytes).unwrap();
        self
    }

    fn source(&self, text: &str) -> Source {
        Source::parse(text, self.folder.path()).unwrap()
    }

    fn build(&mut self, text: &str, purpose: Purpose) -> Result<Built> {
        self.builder.build(&Source::parse(text, self.folder.path())?, purpose, &mut self.executor)
    }

    #[track_caller]
    fn ready(&mut self, text: &str, purpose: Purpose) -> Program {
        match self.build(text, purpose).unwrap() {
            Built::Ready(program) => program,
            Built::Rejected(error) => panic!("{text}: {error}\n{}", String::from_utf8_lossy(&error.log)),
        }
    }

    #[track_caller]
    fn submit(&mut self, name: &str, code: impl AsRef<[u8]>) -> Program {
        self.write(name, code);
        self.ready(name, Purpose::Submission)
    }

    #[track_caller]
    fn reject(&mut self, name: &str, code: impl AsRef<[u8]>) -> CompileError {
        self.write(name, code);
        match self.build(name, Purpose::Submission).unwrap() {
            Built::Ready(_) => panic!("{name} compiled"),
            Built::Rejected(error) => error,
        }
    }

    #[track_caller]
    fn error(&mut self, text: &str) -> String {
        format!("{}", self.build(text, Purpose::Submission).unwrap_err())
    }

    fn run(&mut self, program: &Program, stdin: &str) -> Run {
        program
            .solve(&mut self.executor, RunRequest { stdin: stdin.as_bytes(), ..RunRequest::default() })
            .unwrap()
    }

    /// What a program prints, which must succeed, when its input is `42`.
    #[track_caller]
    fn output(&mut self, program: &Program) -> String {
        let run = self.run(program, "42\n");
        assert!(
            run.succeeded(),
            "{:?} {:?}: {}",
            run.exit,
            run.exceeded,
            String::from_utf8_lossy(&run.stderr)
        );
        String::from_utf8(run.stdout).unwrap().trim_end().to_owned()
    }

    /// Asserts that a submission prints 42, and returns its notes.
    #[track_caller]
    fn answers(&mut self, name: &str, code: impl AsRef<[u8]>) -> String {
        let program = self.submit(name, code);
        assert_eq!(self.output(&program), "42", "{name}");
        program.notes().join("; ")
    }

    /// Runs the system's C compiler in the folder, as a user would.
    fn cc(&self, args: &str) {
        let status =
            std::process::Command::new("cc").args(args.split(' ')).current_dir(&self.folder).status();
        assert!(status.unwrap().success());
    }

    fn builds(&self) -> usize {
        fs::read_dir(self.builder.cache_folder().join("builds")).unwrap().count()
    }
}

fn executor(mode: SandboxMode) -> Executor {
    Executor::new(&Sandbox::new(mode).unwrap()).unwrap()
}

#[track_caller]
fn assert_says(text: impl AsRef<str>, part: &str) {
    assert!(text.as_ref().contains(part), "no {part:?} in {:?}", text.as_ref());
}
