//! The command that opens a debugger on a program and a test.

use std::ffi::OsString;
use std::path::Path;

use super::builder::Builder;
use super::purpose::{DEBUG_FOLDER, Purpose, Variant};
use super::source::Source;
use crate::error::{Context, Result, bail};
use crate::exec::Executor;

/// pdb keeps the terminal, and the program reads the test. It starts at the crash, or else at the first line.
const PDB: &str = "import os, pdb, sys
_, script, test, start = sys.argv
keys = os.fdopen(os.dup(0))
os.dup2(os.open(test, os.O_RDONLY), 0)
sys.argv, sys.path[0] = [script], os.path.dirname(script)
debugger = pdb.Pdb(stdin=keys, stdout=sys.stdout)
code = compile(open(script, 'rb').read(), script, 'exec')
try:
    (exec if start == 'crash' else debugger.run)(code, {'__name__': '__main__', '__file__': script})
except Exception as error:
    sys.excepthook(type(error), error, error.__traceback__)
    debugger.reset()
    debugger.interaction(None, error.__traceback__)
";

impl Builder {
    /// It runs the program up to its crash, or else stops at its start. It lasts as long as this builder.
    pub fn debugger(
        &self,
        source: &Source,
        test: &Path,
        crashes: bool,
        executor: &mut Executor,
    ) -> Result<Vec<OsString>> {
        let program = self.variant(source, Purpose::Submission, Variant::Debug, executor)?;
        let program = program.context("only C, C++, Rust and Python sources can be debugged")?;
        let path = std::path::absolute(source.path().context("it has no source")?)?;
        if let Some(copy) = program.script() {
            let script = if path.is_file() { &path } else { copy };
            let start = if crashes { "crash" } else { "first" };
            return Ok(vec![
                program.executable().into(),
                "-c".into(),
                PDB.into(),
                script.into(),
                test.into(),
                start.into(),
            ]);
        }
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        let (test, main) = (
            test.to_str().context("the test's path is not UTF-8; rename it")?,
            if program.language() == "Rust" { "main::main" } else { "main" },
        );
        let (debugger, flag, stop, run) = match which::which("gdb").or_else(|_| which::which("lldb")) {
            Ok(gdb) if gdb.ends_with("gdb") => (
                vec![gdb.into(), "-q".into(), "-d".into(), folder.into()],
                "-ex",
                format!("break {main}"),
                format!("run < {}", shlex::try_quote(test)?),
            ),
            Ok(lldb) => (
                vec![
                    lldb.into(),
                    "-o".into(),
                    format!(
                        "settings set target.source-map {DEBUG_FOLDER} {}",
                        shlex::try_quote(&folder.to_string_lossy())?
                    )
                    .into(),
                ],
                "-o",
                format!("breakpoint set -n {main}"),
                format!("process launch -i {}", shlex::try_quote(test)?),
            ),
            Err(_) => bail!("neither gdb nor lldb was found; install one"),
        };
        let steps =
            (!crashes).then_some(stop).into_iter().chain([run]).flat_map(|step| [flag.into(), step.into()]);
        Ok(Vec::into_iter(debugger).chain(steps).chain([program.executable().into()]).collect())
    }
}
