//! Programs that read and write files of fixed names, as `freopen("sum.in", "r", stdin)` does.
//!
//! The names come from watching the program, since a source may put them together as it runs.

use std::collections::BTreeSet;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::Result;

use super::Program;
use crate::exec::{Exceeded, Executor, Limits, Run, RunMode, RunRequest, Stopped};
use crate::pool::lock;
use crate::text::escape_line;

/// A program that has missed its input may loop for ever, but it looks for the file early.
const TIME_TO_OPEN: Duration = Duration::from_millis(500);

/// The files that one program uses in place of its standard streams.
#[derive(Debug, Default)]
pub struct FixedFiles {
    /// From `--input-file` and `--output-file`.
    pub stated_input: Option<String>,
    pub stated_output: Option<String>,
    /// A submission must use the names that are stated. The problem's own programs may use any.
    pub is_bound: bool,
    found_inputs: OnceLock<Vec<String>>,
    /// Those that it was judged on without their being stated.
    used: Mutex<BTreeSet<String>>,
}

impl FixedFiles {
    pub fn new(stated_input: Option<String>, stated_output: Option<String>, is_bound: bool) -> Self {
        Self { stated_input, stated_output, is_bound, ..Self::default() }
    }

    pub fn has(&self, name: &str) -> bool {
        [&self.stated_input, &self.stated_output].iter().any(|stated| stated.as_deref() == Some(name))
            || lock(&self.used).contains(name)
    }

    /// Which files a submission was judged on, if it chose any by itself.
    pub fn note(&self) -> Option<String> {
        let names: Vec<String> = lock(&self.used).iter().map(escape_line).collect();
        (!names.is_empty()).then(|| {
            format!(
                "it was judged on the files that it opens ({}); a judge that uses standard input and output \
                 would fail it",
                names.join(", ")
            )
        })
    }
}

impl Program {
    /// Runs it as a solution: on the test in `request.stdin`, with its output in `Run::stdout`.
    pub fn solve(&self, executor: &mut Executor, request: RunRequest) -> Result<Run> {
        let files = &self.fixed_files;
        let known = files.found_inputs.get();
        let run = self.solve_on(known.map_or(&[], Vec::as_slice), executor, request)?;
        if run.read_stdin || known.is_some() || files.is_bound && files.stated_input.is_some() {
            return Ok(run);
        }
        let timed_out = matches!(run.exceeded, Some(Exceeded::Cpu | Exceeded::Wall));
        let cpu = if timed_out { request.limits.cpu.min(TIME_TO_OPEN) } else { request.limits.cpu };
        let traced =
            RunRequest { mode: RunMode::Traced, limits: Limits { cpu, ..request.limits }, ..request };
        let missing = match self.solve_on(&[], executor, traced) {
            Ok(traced) => traced.missing_files,
            Err(error) if error.is::<Stopped>() || self.source_hints.unreached_input(files).is_some() => {
                return Err(error.context("cannot find out which file it reads; name it with --input-file"));
            }
            // Some containers allow no tracing, and this program shows no need of it.
            Err(_) => Vec::new(),
        };
        match files.found_inputs.get_or_init(|| missing).as_slice() {
            [] => Ok(run),
            names => {
                lock(&files.used).extend(names.iter().cloned());
                self.solve_on(names, executor, request)
            }
        }
    }

    fn solve_on(&self, inputs: &[String], executor: &mut Executor, request: RunRequest) -> Result<Run> {
        let FixedFiles { stated_input, stated_output, is_bound, used, .. } = &*self.fixed_files;
        let copies = stated_input.iter().chain(inputs).map(|name| (name.as_str(), request.stdin));
        let files: Vec<_> = request.files.iter().copied().chain(copies).collect();
        let collect = Vec::from_iter(stated_output.as_deref());
        let collect_created = !(*is_bound && stated_output.is_some());
        let mut run =
            self.run(executor, RunRequest { files: &files, collect: &collect, collect_created, ..request })?;
        if let Some(Some(output)) = run.collected.pop() {
            run.stdout = output;
        } else {
            let reads_a_file = files.len() > request.files.len() && !run.read_stdin;
            lock(used).extend(take_output_file(&mut run, reads_a_file, &request.limits));
        }
        Ok(run)
    }
}

/// Moves the file that holds a run's output, if one does, into `Run::stdout`. Returns its name.
///
/// Beside a file, what a program prints is debugging only if its input came from a file too.
pub fn take_output_file(run: &mut Run, reads_a_file: bool, limits: &Limits) -> Option<String> {
    let has = |name: &str, words: &[&str]| words.iter().any(|word| name.to_lowercase().contains(word));
    let mut files = std::mem::take(&mut run.created);
    files.retain(|(name, _)| has(name, &[".out"]) || !has(name, &["err", "log", "debug", "dbg"]));
    let is_silent = run.stdout.trim_ascii().is_empty();
    let named = files.iter().position(|(name, _)| has(name, &["out", "ans", "res"]));
    let chosen =
        named.filter(|_| is_silent || reads_a_file).or((is_silent && files.len() == 1).then_some(0))?;
    let (name, bytes) = files.swap_remove(chosen);
    if bytes.len() as u64 > limits.output_bytes {
        run.exceeded.get_or_insert(Exceeded::Output);
    }
    run.stdout = bytes;
    Some(name)
}
