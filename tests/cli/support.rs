//! A folder to work in, and the binary to run there.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

#[path = "../../src/testing.rs"]
mod testing;
pub use testing::has;

/// A path that is fixed at build time, unless `.ci/unprivileged` has moved it where its user can reach.
fn relocated(variable: &str, built_in: &str) -> String {
    std::env::var(variable).unwrap_or_else(|_| built_in.to_owned())
}

/// A file of this repository.
pub fn repo(path: &str) -> String {
    format!("{}/{path}", relocated("TEST_REPO", env!("CARGO_MANIFEST_DIR")))
}

/// An empty working folder, removed at the end of the test.
pub struct TestDir(TempDir);

impl TestDir {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The binary, with a build cache that all tests share and none of the user's settings.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(relocated("TEST_BINARY", env!("CARGO_BIN_EXE_countercase")));
        command
            .args(args)
            .current_dir(self.0.path())
            .env(
                "XDG_CACHE_HOME",
                Path::new(&relocated("TEST_TMPDIR", env!("CARGO_TARGET_TMPDIR"))).join("cache"),
            )
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::null());
        command
    }

    pub fn run(&self, args: &[&str]) -> CommandOutput {
        self.command(args).output().unwrap().into()
    }

    /// Runs the binary under a shell's `ulimit` with these options. Root could lift a limit again, and gives
    /// up that right.
    pub fn run_limited(&self, ulimit: &str, args: &[&str]) -> CommandOutput {
        let script = format!(
            r#"ulimit {ulimit}; [ "$(id -u)" = 0 ] && set -- setpriv --bounding-set=-sys_resource "$@"; exec "$@""#
        );
        self.run_under(&["bash", "-c", &script, "-"], args)
    }

    /// Has the command `wrapper` start the binary.
    pub fn run_under(&self, wrapper: &[&str], args: &[&str]) -> CommandOutput {
        let (inner, mut outer) = (self.command(args), Command::new(wrapper[0]));
        outer.args(&wrapper[1..]).arg(inner.get_program()).args(args).current_dir(self.0.path());
        outer.envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?))));
        outer.output().unwrap().into()
    }

    pub fn feed(&self, args: &[&str], stdin: impl AsRef<[u8]>) -> CommandOutput {
        let mut command = self.command(args);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut pipe, bytes) = (child.stdin.take().unwrap(), stdin.as_ref());
        std::thread::scope(|scope| {
            // The command may refuse its input without reading all of it.
            scope.spawn(move || pipe.write_all(bytes).ok());
            child.wait_with_output().unwrap().into()
        })
    }
}

/// What one run of the binary did.
#[derive(Debug)]
pub struct CommandOutput {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for CommandOutput {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the command prints only UTF-8");
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl CommandOutput {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn warns(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    /// The first submission of the JSON report.
    #[track_caller]
    pub fn entry(&self) -> Value {
        self.json()["submissions"][0].take()
    }
}
