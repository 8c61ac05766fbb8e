//! A program as the reference: the user's own, or an accepted submission of a package.

use crate::error::Error;
use crate::exec::Exit;
use std::sync::{Arc, Mutex};

use super::interactor::Interactor;
use std::time::Duration;

use super::helper::{Helper, on};
use crate::error::{Result, Role};
use crate::exec::{Executor, Limits, Run, RunMode, RunRequest};
use crate::pool::lock;
use crate::problem::cleaning::clean_printed;
use crate::problem::extra_files::ExtraFiles;
use crate::problem::roles::Reference;
use crate::problem::test::Test;
use crate::program::{Builder, Source};
use crate::text::escape_line;

const OUTSIDE_STATEMENT: Exit = Exit::Code(43);

#[derive(Clone)]
pub struct ProgramReference {
    pub helper: Helper,
    pub extra_files: ExtraFiles,
    /// With one, its answer is what that leaves for the checker.
    pub interactor: Option<Arc<Interactor>>,
    /// Outputs are held to its very bytes, so those are not cleaned.
    pub is_exact: bool,
}

impl ProgramReference {
    fn solve<T>(&self, test: &Test, mode: RunMode, run: impl FnOnce(RunRequest) -> T) -> T {
        let request = RunRequest { stdin: &test.input, mode, ..self.helper.request() };
        self.extra_files.add_to(request, test, Some(self.helper.language()), run)
    }

    fn answer_at(&self, mode: RunMode, test: &Test, executor: &mut Executor) -> Result<Vec<u8>> {
        let helper = &self.helper;
        if let Some(interactor) = &self.interactor {
            let played =
                self.solve(test, mode, |request| interactor.play(helper.program(), request, test, executor))?;
            if let Some(mismatch) = played.judgement.as_ref().and_then(|judgement| judgement.mismatch()) {
                return Err(helper.fault(
                    &format!("is rejected{}: {}", on(test), mismatch.message),
                    test.seed,
                    played.run.stderr,
                ));
            }
            return self.answer_of(played.run, test);
        }
        let is_sound = |run: &Run| run.succeeded() || run.exit == OUTSIDE_STATEMENT;
        let run = self.solve(test, mode, |request| helper.run(&[], request, executor, is_sound))?;
        self.answer_of(run, test)
    }

    fn answer_of(&self, run: Run, test: &Test) -> Result<Vec<u8>> {
        let helper = &self.helper;
        if run.exit == OUTSIDE_STATEMENT {
            return Err(Error::OutsideStatement);
        }
        if !run.succeeded() {
            return Err(helper.broke(run, &on(test), test.seed));
        }
        if let Some(file) = helper.program().unreached_input().filter(|_| !run.read_stdin) {
            let what = format!("reads {} and not the test; make it read standard input", escape_line(file));
            return Err(helper.fault(&what, test.seed, run.stderr));
        }
        Ok(self.cleaned(run.stdout))
    }

    fn cleaned(&self, printed: Vec<u8>) -> Vec<u8> {
        if self.is_exact { printed } else { clean_printed(printed) }
    }
}

impl Reference for ProgramReference {
    fn source(&self) -> Option<&Source> {
        Some(&self.helper.source)
    }

    fn answer(&self, test: &Test, executor: &mut Executor) -> Result<Vec<u8>> {
        self.answer_at(RunMode::Fast, test, executor)
    }

    fn answer_within(
        &self,
        patience: Duration,
        test: &Test,
        executor: &mut Executor,
    ) -> Result<Option<Vec<u8>>> {
        if self.interactor.is_some() {
            return self.answer(test, executor).map(Some);
        }
        let run = self.solve(test, RunMode::Fast, |mut request| {
            request.limits.cpu = request.limits.cpu.min(patience);
            self.helper.run(&[], request, executor, |run| {
                run.succeeded() || run.exit == OUTSIDE_STATEMENT || run.exceeded.is_some()
            })
        })?;
        run.exceeded.is_none().then(|| self.answer_of(run, test)).transpose()
    }

    fn careful_answer(&self, test: &Test, executor: &mut Executor) -> Result<Option<Vec<u8>>> {
        if self.interactor.is_some() {
            return Ok(None);
        }
        if let Some(sanitized) = self.helper.sanitized(executor)? {
            match self.solve(test, RunMode::Cold, |request| sanitized.solve(executor, request)) {
                Ok(run) if run.succeeded() => return Ok(Some(self.cleaned(run.stdout))),
                // The sanitizers' own frames are larger, so a deep recursion may overflow only under them.
                Ok(run) => {
                    if let Some(found) =
                        sanitized.sanitizer_finding(&run).filter(|it| !it.contains("(stack-overflow)"))
                    {
                        let what = format!("has undefined behaviour{}, at {found}", on(test));
                        return Err(self.helper.fault(&what, test.seed, Vec::new()));
                    }
                }
                Err(error) if error.is_stopped() => return Err(error),
                // Some machines cannot run them, as under `ulimit -v`.
                Err(_) => {}
            }
        }
        self.answer_at(RunMode::Cold, test, executor).map(Some)
    }
}

/// A package's tests bring their answers, so this is built only when a new test needs one.
pub struct AcceptedReference {
    /// The quickest languages first.
    candidates: Vec<Source>,
    builder: Builder,
    extra_files: ExtraFiles,
    limits: Limits,
    is_exact: bool,
    interactor: Option<Arc<Interactor>>,
    chosen: Mutex<Option<ProgramReference>>,
}

impl AcceptedReference {
    /// `None` if no accepted submission is in a language that can be built here.
    pub fn of(
        mut candidates: Vec<Source>,
        extra_files: ExtraFiles,
        builder: &Builder,
        limits: Limits,
        is_exact: bool,
        interactor: Option<Arc<Interactor>>,
    ) -> Option<Self> {
        candidates.retain(|source| builder.language(source).is_ok());
        let is_slow = |language: String| !["C", "C++", "Rust"].contains(&language.as_str());
        candidates.sort_by_cached_key(|source| builder.language(source).is_ok_and(is_slow));
        let builder = builder.clone();
        (!candidates.is_empty()).then(|| Self {
            candidates,
            builder,
            extra_files,
            limits,
            is_exact,
            interactor,
            chosen: Mutex::default(),
        })
    }

    /// The first candidate that compiles; failing that, the first one's fault.
    fn choose(&self, executor: &mut Executor) -> Result<ProgramReference> {
        let mut chosen = lock(&self.chosen);
        if let Some(reference) = &*chosen {
            return Ok(reference.clone());
        }
        let mut build = |source| {
            let source = self.extra_files.complete(source, &self.builder)?;
            Helper::build(Role::Reference, &source, self.limits, &self.builder, executor)
        };
        let mut built = build(&self.candidates[0]);
        for source in &self.candidates[1..] {
            built = match built {
                Err(first) if !first.is_stopped() => {
                    build(source).map_err(|error| if error.is_stopped() { error } else { first })
                }
                settled => settled,
            };
        }
        let reference = ProgramReference {
            helper: built?,
            extra_files: self.extra_files.clone(),
            is_exact: self.is_exact,
            interactor: self.interactor.clone(),
        };
        Ok(chosen.insert(reference).clone())
    }
}

impl Reference for AcceptedReference {
    fn source(&self) -> Option<&Source> {
        self.candidates.first()
    }

    fn answer(&self, test: &Test, executor: &mut Executor) -> Result<Vec<u8>> {
        self.choose(executor)?.answer(test, executor)
    }

    fn answer_within(
        &self,
        patience: Duration,
        test: &Test,
        executor: &mut Executor,
    ) -> Result<Option<Vec<u8>>> {
        self.choose(executor)?.answer_within(patience, test, executor)
    }

    fn careful_answer(&self, test: &Test, executor: &mut Executor) -> Result<Option<Vec<u8>>> {
        self.choose(executor)?.careful_answer(test, executor)
    }
}
