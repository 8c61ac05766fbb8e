//! Running a program as a solution, on standard streams or on the files that it opens.

use std::time::Duration;

use super::fixed_files::{FixedFiles, take_output_file};
use super::runnable::Program;
use crate::error::Result;
use crate::exec::{Exceeded, Executor, Limits, Run, RunMode, RunRequest};
use crate::pool::lock;

/// A program that has missed its input may loop for ever, but it looks for the file early.
const TIME_TO_OPEN: Duration = Duration::from_millis(500);

impl Program {
    /// Runs it as a solution: on the test in `request.stdin`, with its output in `Run::stdout`. A traced build
    /// leaves its trace in `Run::collected`.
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
            Err(error) if error.is_stopped() || self.source_hints.unreached_input(files).is_some() => {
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
        let trace = self.is_traced.then_some(super::trace::FILE);
        let collect = Vec::from_iter(trace.into_iter().chain(stated_output.as_deref()));
        let collect_created = !(*is_bound && stated_output.is_some());
        let mut run =
            self.run(executor, RunRequest { files: &files, collect: &collect, collect_created, ..request })?;
        run.created.retain(|(name, _)| Some(name.as_str()) != trace);
        if let Some(Some(output)) = stated_output.as_ref().and_then(|_| run.collected.pop()) {
            run.stdout = output;
        } else {
            let reads_a_file = files.len() > request.files.len() && !run.read_stdin;
            lock(used).extend(take_output_file(&mut run, reads_a_file, &request.limits));
        }
        Ok(run)
    }
}
