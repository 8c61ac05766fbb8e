//! A program as the checker, and the cross-checks that keep its faults from becoming verdicts.

use std::ffi::OsString;
use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::part::{NONSENSE, on, timed_out};
use super::protocol::{PACKAGE_ACCEPTS, PACKAGE_REJECTS};
use super::{AllOf, Part, Protocol};
use crate::exec::{Executor, Exit, Run};
use crate::problem::{AnswerKind, Arguments, Case, Checker, Fault, Reference, Role};
use crate::text::{self, Judgement};

/// What a checker can expect of the answers that it is given.
#[derive(Debug, Clone, Copy)]
pub struct Answers {
    /// Without one, a test that brings no answer is checked against an empty file.
    pub has_reference: bool,
    /// They hold only what the checker needs, and are not right outputs themselves.
    pub are_partial: bool,
}

pub struct ProgramChecker {
    part: Part,
    protocol: OnceLock<Protocol>,
    /// For a package's checker: the arguments of tests that bring none.
    packaged: Option<Arc<Arguments>>,
    answers: Answers,
    warning: OnceLock<String>,
}

impl ProgramChecker {
    /// With no `protocol`, it is found out on the first test.
    pub fn new(
        part: Part,
        protocol: Option<Protocol>,
        packaged: Option<Arc<Arguments>>,
        answers: Answers,
    ) -> Self {
        let protocol = protocol.map_or_else(OnceLock::new, OnceLock::from);
        Self { part, protocol, packaged, answers, warning: OnceLock::new() }
    }

    fn has_answer(&self, case: Case) -> bool {
        self.answers.has_reference || case.test.answer.is_some()
    }

    /// The case with its answer as the output, if that has to be accepted.
    fn own_answer<'a>(&self, case: Case<'a>) -> Option<Case<'a>> {
        let is_partial = self.answers.are_partial || case.test.answer_kind == AnswerKind::Partial;
        (self.has_answer(case) && !is_partial).then_some(Case { output: case.answer, ..case })
    }

    fn arguments(&self, case: Case) -> Vec<OsString> {
        let arguments = self.packaged.as_ref().map(|usual| case.test.checker_args.as_ref().unwrap_or(usual));
        arguments.map(|arguments| arguments.of(self.part.file_name())).unwrap_or_default()
    }

    /// The checker's verdict, or its fault.
    fn ask(&self, protocol: Protocol, case: Case, executor: &mut Executor) -> Result<Judgement> {
        let run = protocol.call(case, &self.arguments(case), self.part.request(), |request| {
            self.part.run(&[], request, executor, |run| protocol.judgement(run).is_some())
        })?;
        protocol.judgement(&run).ok_or_else(|| {
            let lack =
                if self.has_answer(case) { "" } else { " (with an empty answer, as there is no --ref)" };
            let occasion = format!("{}{lack}", on(case.test));
            match protocol.complaint(&run, &occasion) {
                Some(what) => self.part.fault(&what, case.test.seed, run.stderr),
                None => self.part.broke(run, &occasion, case.test.seed),
            }
        })
    }

    fn probe(&self, protocol: Protocol, case: Case, executor: &mut Executor) -> Result<Run> {
        protocol.call(case, &self.arguments(case), self.part.request(), |request| {
            self.part.probe(request, executor)
        })
    }

    /// The protocols share no status, so a call in each shows which one is spoken. What is not
    /// settled beyond doubt is not remembered.
    fn protocol(&self, case: Case, executor: &mut Executor) -> Result<Protocol> {
        if let Some(&protocol) = self.protocol.get() {
            return Ok(protocol);
        }
        let trial = self.own_answer(case).unwrap_or(case);
        let mut call = |protocol: Protocol| {
            protocol.call(trial, &[], self.part.request(), |request| {
                self.part.run(&[], request, executor, |run| !timed_out(run))
            })
        };
        let speaks_package = |run: &Run| matches!(run.exit, Exit::Code(PACKAGE_ACCEPTS | PACKAGE_REJECTS));
        let as_testlib = call(Protocol::Testlib)?;
        if as_testlib.succeeded() {
            self.doubt_acceptance(trial, &as_testlib, executor)?;
            return Ok(*self.protocol.get_or_init(|| Protocol::Testlib));
        }
        if speaks_package(&as_testlib) {
            return Ok(*self.protocol.get_or_init(|| Protocol::Package));
        }
        // Called as testlib's, a package's checker finds no output on its standard input, and may
        // wait for one without end.
        let as_package = if timed_out(&as_testlib) {
            self.probe(Protocol::Package, trial, executor)?
        } else {
            call(Protocol::Package)?
        };
        if speaks_package(&as_package) {
            Ok(*self.protocol.get_or_init(|| Protocol::Package))
        } else if timed_out(&as_testlib) {
            Err(self.part.broke(as_testlib, &on(case.test), case.test.seed))
        } else {
            Ok(Protocol::Testlib)
        }
    }

    /// Status 0 is also how a checker ends that speaks neither protocol, and that one would pass
    /// every wrong program.
    fn doubt_acceptance(&self, case: Case, accepted: &Run, executor: &mut Executor) -> Result<()> {
        let on_nonsense = self.probe(Protocol::Testlib, Case { output: NONSENSE, ..case }, executor)?;
        if !on_nonsense.succeeded()
            || !self.probe(Protocol::Testlib, Case { output: b"", ..case }, executor)?.succeeded()
        {
            return Ok(());
        }
        let cause = if (&on_nonsense.stdout, &on_nonsense.stderr) != (&accepted.stdout, &accepted.stderr) {
            "it seems to print its verdict, but must give it as its exit status"
        } else if !self.probe(Protocol::Testlib, Case { answer: NONSENSE, ..case }, executor)?.succeeded() {
            "it seems to take its files in another order than `input output answer`"
        } else {
            let warning =
                format!("the checker {} accepts even nonsense and an empty output", self.part.name());
            self.warning.get_or_init(|| warning);
            return Ok(());
        };
        let what = format!("accepts nonsense: {cause} (if all is well, pass --checker-protocol testlib)");
        Err(self.part.fault(&what, case.test.seed, on_nonsense.stderr))
    }
}

impl Checker for ProgramChecker {
    fn check(&self, case: Case, executor: &mut Executor) -> Result<Judgement> {
        let protocol = self.protocol(case, executor)?;
        let fault = |what: String| self.part.fault(&what, case.test.seed, Vec::new());
        if let Some(own) = self.own_answer(case) {
            if let Some(mismatch) = self.ask(protocol, own, executor)?.mismatch() {
                return Err(fault(format!(
                    "rejects the right answer itself{}: {} (if answers are not meant to be whole outputs, \
                     set partial_answers = true in countercase.toml)",
                    on(case.test),
                    mismatch.message
                )));
            }
            if case.output == case.answer {
                return Ok(Judgement::Right);
            }
        }
        let judgement = self.ask(protocol, case, executor)?;
        if judgement.mismatch().is_some() && !self.has_answer(case) {
            let against_itself = self.probe(protocol, Case { answer: case.output, ..case }, executor)?;
            if protocol.judgement(&against_itself) == Some(Judgement::Right) {
                return Err(fault(
                    "compares with an answer, and there is none; give a reference with --ref".into(),
                ));
            }
        }
        Ok(judgement)
    }

    fn needs_answer(&self) -> bool {
        false
    }

    fn known_protocol(&self) -> Option<Protocol> {
        self.protocol.get().copied()
    }

    fn warnings(&self) -> Vec<String> {
        self.warning.get().cloned().into_iter().collect()
    }
}

impl Checker for AllOf<ProgramChecker> {
    fn check(&self, case: Case, executor: &mut Executor) -> Result<Judgement> {
        for checker in &self.0 {
            let judgement = checker.check(case, executor)?;
            if judgement.mismatch().is_some() {
                return Ok(judgement);
            }
        }
        Ok(Judgement::Right)
    }

    fn needs_answer(&self) -> bool {
        self.0.iter().any(Checker::needs_answer)
    }

    fn known_protocol(&self) -> Option<Protocol> {
        self.0.iter().find_map(Checker::known_protocol)
    }

    fn warnings(&self) -> Vec<String> {
        self.0.iter().flat_map(Checker::warnings).collect()
    }
}

/// A `1.out` in a contestant's folder may be the old output of a wrong program. Before such a
/// file fails a submission, the reference is asked whether it sides with the submission.
pub struct SecondOpinion {
    pub checker: Arc<dyn Checker>,
    pub reference: Arc<dyn Reference>,
}

impl Checker for SecondOpinion {
    fn check(&self, case: Case, executor: &mut Executor) -> Result<Judgement> {
        let Case { test, .. } = case;
        let judgement = self.checker.check(case, executor)?;
        if judgement.mismatch().is_none() || test.answer_kind != AnswerKind::Supplied {
            return Ok(judgement);
        }
        let answer = match self.reference.answer(test, executor) {
            Ok(answer) => answer,
            // Supplied tests are often too large for a brute force, and need none.
            Err(error) if error.is::<Fault>() => return Ok(judgement),
            Err(error) => return Err(error),
        };
        if answer == case.answer
            || self.checker.check(Case { answer: &answer, ..case }, executor)?.mismatch().is_some()
        {
            return Ok(judgement);
        }
        let name = text::escape_line(&test.name);
        let what = format!(
            "agrees with the submission, and not with the answer file of {name}; mend one of the two"
        );
        Err(Fault { role: Role::Reference, what, seed: None, stderr: Vec::new() }.into())
    }

    fn needs_answer(&self) -> bool {
        self.checker.needs_answer()
    }

    fn known_protocol(&self) -> Option<Protocol> {
        self.checker.known_protocol()
    }

    fn warnings(&self) -> Vec<String> {
        self.checker.warnings()
    }
}
