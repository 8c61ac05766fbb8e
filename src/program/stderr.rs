//! What a loader or a runtime says on standard error, where that changes the verdict.

use super::language::Runtime;
use super::runnable::Program;
use super::{lexer, sanitizer};
use crate::error::{Result, bail};
use crate::exec::{Exceeded, Exit, Run, Start};
use crate::text;

impl Program {
    /// An error if the program never started. Marks a run that died for lack of memory.
    pub(super) fn read_stderr(&self, run: &mut Run) -> Result<()> {
        if let Some(folder) = &self.build_folder {
            run.stderr = lexer::replaced(&run.stderr, folder.as_bytes(), b"");
        }
        let stderr = String::from_utf8_lossy(&run.stderr);
        if run.exceeded.is_none() && self.never_started(run, &stderr) {
            let cause = stderr.lines().take(2).collect::<Vec<_>>().join(": ");
            bail!("the program cannot start on this machine: {}", text::escape_line(cause));
        }
        if run.exceeded.is_none() && self.ran_out_of_memory(run.exit, &stderr) {
            run.exceeded = Some(Exceeded::Memory);
        }
        Ok(())
    }

    /// Whether the loader or the virtual machine gave up before any of the program's code ran.
    fn never_started(&self, run: &Run, stderr: &str) -> bool {
        let first = stderr.lines().next().unwrap_or_default();
        let from_loader =
            first.strip_prefix(&*self.launch.executable.to_string_lossy()).is_some_and(|rest| {
                rest.starts_with(": error while loading shared libraries")
                    || rest.contains("' not found (required by")
            });
        let from_java =
            self.runtime == Runtime::Java && first == "Error occurred during initialization of VM";
        matches!(run.exit, Exit::Code(1 | 127))
            && run.stdout.is_empty()
            && (from_loader && self.launch.start != Start::Linked || from_java)
    }

    /// A runtime that is refused memory dies of that before it has touched enough to break the limit.
    fn ran_out_of_memory(&self, exit: Exit, stderr: &str) -> bool {
        let failed = exit != Exit::Code(0);
        let last = stderr.lines().next_back().unwrap_or_default();
        // Java exits with 0 when the thread that died was not the main one.
        let in_java = (failed || self.runtime == Runtime::Java)
            && stderr.lines().any(|line| {
                line.contains("Exception")
                    && line.contains("java.lang.OutOfMemoryError")
                    && !line.contains("native thread")
            });
        let in_python = failed && last.split(':').next().is_some_and(|name| name.ends_with("MemoryError"));
        let aborted = matches!(exit, Exit::Signal(_))
            && (stderr.contains("instance of 'std::bad_alloc'")
                || stderr
                    .lines()
                    .any(|line| line.starts_with("memory allocation of ") && line.ends_with(" failed")));
        let in_others = failed
            && [
                "JavaScript heap out of memory",
                "System.OutOfMemoryException",
                "fatal error: runtime: out of memory",
            ]
            .iter()
            .any(|sign| stderr.contains(sign));
        in_java
            || in_python
            || in_others
            || aborted
            || failed && self.runtime == Runtime::Sanitized && sanitizer::lacked_memory(stderr)
    }
}
