//! Real programs through a real executor, on each path by which they can be started.

mod limits;
mod paths;
mod python;
mod rewinding;

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use super::*;

const HEADERS: &str = "#define _GNU_SOURCE 1\n#include <errno.h>\n#include <fcntl.h>\n#include <pthread.h>\n\
    #include <sched.h>\n#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
    #include <sys/mman.h>\n#include <sys/stat.h>\n#include <sys/syscall.h>\n#include <sys/wait.h>\n\
    #include <time.h>\n#include <unistd.h>\n";

/// An executor, and a folder to build programs in.
struct Fixture {
    sandbox: Sandbox,
    executor: Executor,
    folder: TempDir,
}

impl Fixture {
    fn new() -> Self {
        Self::in_mode(SandboxMode::Auto)
    }

    fn in_mode(mode: SandboxMode) -> Self {
        let sandbox = Sandbox::new(mode).unwrap();
        Self { executor: Executor::new(&sandbox).unwrap(), sandbox, folder: TempDir::new().unwrap() }
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        path
    }

    /// Builds C with the usual headers, in the way that `start` needs.
    fn c(&self, start: Start, code: &str) -> Launch {
        self.compile("cc", "c", start, &format!("{HEADERS}{code}"))
    }

    fn compile(&self, compiler: &str, extension: &str, start: Start, code: &str) -> Launch {
        let name = blake3::hash(format!("{start:?}{code}").as_bytes()).to_hex();
        let executable = self.folder.path().join(name.as_str());
        let mut command = Command::new(compiler);
        command
            .arg(self.write(&format!("{name}.{extension}"), code))
            .args(["-w", "-pthread", "-o"])
            .arg(&executable);
        if start == Start::Linked {
            command.args(["-static", SERVER_LINK_FLAG]).arg(self.write("server.o", server_object()));
        }
        assert!(command.status().unwrap().success());
        launch(executable, start)
    }

    fn run(&mut self, launch: &Launch, request: RunRequest) -> Run {
        self.executor.run(launch, &request).unwrap()
    }

    /// Runs by exec and twice from a server, and returns the last run once all three have agreed.
    #[track_caller]
    fn agreed(&mut self, launch: &Launch, request: RunRequest) -> Run {
        let told =
            |run: &Run| (run.exit, run.exceeded, text(&run.stdout), text(&run.stderr), run.collected.clone());
        let cold = self.run(launch, RunRequest { mode: RunMode::Cold, ..request });
        let [first, second] = [(); 2].map(|()| self.run(launch, request));
        assert!(!cold.forked);
        assert_eq!(told(&first), told(&cold));
        assert_eq!(told(&second), told(&cold));
        second
    }
}

fn launch(executable: impl Into<PathBuf>, start: Start) -> Launch {
    Launch::new(executable, start)
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn limited(cpu_ms: u64, memory_mib: u64) -> RunRequest<'static> {
    let (cpu, memory_bytes) = (Duration::from_millis(cpu_ms), memory_mib * Limits::MIB);
    RunRequest { limits: Limits { cpu, memory_bytes, output_bytes: Limits::MIB }, ..RunRequest::default() }
}
