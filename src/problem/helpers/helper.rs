//! An outside program that fills a role: building it, running it, and saying how it broke.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::crash;
use crate::error::{Context, Error, HelperError, Result, Role};
use crate::exec::{Exceeded, Executor, Limits, Run, RunMode, RunRequest};
use crate::pool::lock;
use crate::problem::test::Test;
use crate::program::{Builder, Built, Program, Purpose, Source, dead_thread, take_output_file};
use crate::text;

/// No problem's input or output, to see whether a helper can say no at all.
pub const NONSENSE: &[u8] = b"countercase?probe\n";

/// A generator, reference, validator or checker that is ready to run.
#[derive(Clone)]
pub struct Helper {
    role: Role,
    /// Safe to print.
    name: String,
    program: Program,
    limits: Limits,
    pub source: Source,
    builder: Builder,
    /// Built when it is first needed. The inner `None` is for a language that has no sanitizers.
    sanitized: Arc<Mutex<Option<Option<Program>>>>,
}

/// Several validators or checkers, all of which must agree.
pub struct AllOf<T>(pub Vec<T>);

impl Helper {
    pub fn build(
        role: Role,
        source: &Source,
        limits: Limits,
        builder: &Builder,
        executor: &mut Executor,
    ) -> Result<Self> {
        let name = text::escape_line(source.to_string());
        let purpose = if role == Role::Generator { Purpose::Generator } else { Purpose::Helper };
        match builder.build(source, purpose, executor).with_context(|| format!("the {role}"))? {
            Built::Ready(program) => {
                let (source, builder) = (source.clone(), builder.clone());
                Ok(Self { role, name, program, limits, source, builder, sanitized: Arc::default() })
            }
            Built::Rejected(error) => {
                let what = format!("{name} does not compile: {}", text::escape_line(&error.message));
                Err(HelperError { role, what, seed: None, stderr: error.log }.into())
            }
        }
    }

    pub fn role(&self) -> Role {
        self.role
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn file_name(&self) -> &str {
        self.name.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
    }

    pub fn language(&self) -> &str {
        self.program.language()
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The same program under the sanitizers, if it is C or C++.
    pub fn sanitized(&self, executor: &mut Executor) -> Result<Option<Program>> {
        let mut built = lock(&self.sanitized);
        if built.is_none() {
            *built = Some(self.builder.sanitized(&self.source, Purpose::Helper, executor)?);
        }
        Ok(built.clone().flatten())
    }

    pub fn takes(&self, placeholder: &str) -> bool {
        self.program.takes(placeholder)
    }

    /// What was done to make it build.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.program.notes().iter().map(|note| format!("the {} {}: {note}", self.role, self.name))
    }

    /// A request under this helper's limits.
    pub fn request<'a>(&self) -> RunRequest<'a> {
        RunRequest { limits: self.limits, ..RunRequest::default() }
    }

    /// Runs it. A run that is not `sound` is repeated from a cold start, and alone if it timed
    /// out, so that neither the fork server nor a busy machine is taken for a broken helper.
    pub fn run(
        &self,
        placeholders: &[(&str, &str)],
        request: RunRequest,
        executor: &mut Executor,
        sound: impl Fn(&Run) -> bool,
    ) -> Result<Run> {
        let mut once = |request: RunRequest| match self.role {
            Role::Reference => self.program.solve(executor, request),
            Role::Validator | Role::Checker | Role::Interactor | Role::Grader => {
                self.program.run(executor, request)
            }
            Role::Generator => {
                let mut run = self.program.run_with(placeholders, executor, request)?;
                take_output_file(&mut run, false, &request.limits);
                Ok(run)
            }
        };
        let run = once(request)?;
        if sound(&run) && dead_thread(&run).is_none() {
            return Ok(run);
        }
        let mode = if timed_out(&run) { RunMode::Alone } else { RunMode::Cold };
        let run = once(RunRequest { mode, ..request })?;
        match dead_thread(&run) {
            Some(death) => Err(self.fault(&format!("lost a thread to {death}"), request.seed, run.stderr)),
            None => Ok(run),
        }
    }

    /// One run that may well go wrong, and so is brief and is not repeated.
    pub fn probe(&self, mut request: RunRequest, executor: &mut Executor) -> Result<Run> {
        request.limits.cpu = request.limits.cpu.min(Duration::from_secs(2));
        self.program.run(executor, request)
    }

    /// The fault of a run that ended badly. `occasion` says on what: " on sample/1".
    pub fn broke(&self, run: Run, occasion: &str, seed: Option<u64>) -> Error {
        let mut what = format!("{}{occasion}", run.ending(&self.limits));
        if timed_out(&run) {
            what += "; if it is merely slow, raise --part-time-limit";
            if self.role == Role::Reference && seed.is_some() {
                what += " or make the tests smaller (--max-size)";
            }
        } else if let Some(crash) = crash::find(&run.stderr, b"") {
            what += &format!(": {}", crash.line);
        }
        for hint in self.program.hints(&run) {
            what += &format!("; {}", text::escape_line(hint));
        }
        self.fault(&what, seed, run.stderr)
    }

    /// `what` completes "the checker check.cpp ...".
    pub fn fault(&self, what: &str, seed: Option<u64>, stderr: Vec<u8>) -> Error {
        HelperError { role: self.role, what: format!("{} {what}", self.name), seed, stderr }.into()
    }
}

pub fn timed_out(run: &Run) -> bool {
    matches!(run.exceeded, Some(Exceeded::Cpu | Exceeded::Wall))
}

/// Such as " on sample/1".
pub fn on(test: &Test) -> String {
    format!(" on {}", text::escape_line(&test.name))
}

#[cfg(test)]
mod tests {

    use crate::problem::helpers::crash::remark;

    #[test]
    fn a_remark_is_one_bounded_line_without_terminal_codes() {
        assert_eq!(remark([&b" \n"[..], b"one\r\n\ntwo\n", b"three"]).unwrap(), "one | two");
        assert!(!remark([&b"\x1b[2J"[..]]).unwrap().contains('\x1b'));
        assert_eq!(remark(["€".repeat(1000).as_bytes()]).unwrap(), "€".repeat(133) + "...");
        assert_eq!(remark([&b""[..]]), None);
    }
}
