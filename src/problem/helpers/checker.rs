//! A program as the checker, and the cross-checks that keep its faults from becoming verdicts.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::helper::{AllOf, Helper, NONSENSE, on, timed_out};
use super::protocol::{PACKAGE_ACCEPTS, PACKAGE_REJECTS, printed_score, testlib_points};
use crate::error::{Error, HelperError, Result, Role};
use crate::exec::{Executor, Exit, Run};
use crate::pool::lock;
use crate::problem::roles::{CheckRequest, Checker, Protocol, Reference};
use crate::problem::test::{AnswerKind, Arguments};
use crate::text::{self, Judgement};

/// On so many tests, a checker that has only ever accepted is given spoilt outputs. On a single test, any
/// output may be right.
const TRIES_TO_REJECT: u32 = 20;

/// How many runs on right answers are kept, and the most bytes that one may have written.
const KEPT_RUNS: usize = 2048;
const KEPT_BYTES: usize = 1024;

/// What a checker can expect of the answers that it is given.
#[derive(Debug, Clone, Copy)]
pub struct AnswerFacts {
    /// Without one, a test that brings no answer is checked against an empty file.
    pub has_reference: bool,
    /// They hold only what the checker needs, and are not right outputs themselves.
    pub are_partial: bool,
    /// A package's interactor has judged already, so nothing may be left to reject.
    pub follows_interactor: bool,
}

pub struct ProgramChecker {
    helper: Helper,
    protocol: OnceLock<Protocol>,
    /// For a package's checker: the arguments of tests that bring none.
    packaged: Option<Arc<Arguments>>,
    answers: AnswerFacts,
    has_rejected: AtomicBool,
    /// The tests on which it accepted every spoilt output.
    vain_tries: AtomicU32,
    /// What it said of each test's own answer, which is the same for every submission.
    on_answers: Mutex<HashMap<blake3::Hash, (Judgement, Run)>>,
}

impl ProgramChecker {
    /// With no `protocol`, it is found out on the first test.
    pub fn new(
        helper: Helper,
        protocol: Option<Protocol>,
        packaged: Option<Arc<Arguments>>,
        answers: AnswerFacts,
    ) -> Self {
        let protocol = protocol.map_or_else(OnceLock::new, OnceLock::from);
        Self {
            helper,
            protocol,
            packaged,
            answers,
            has_rejected: answers.follows_interactor.into(),
            vain_tries: 0.into(),
            on_answers: Mutex::default(),
        }
    }

    fn has_answer(&self, case: CheckRequest) -> bool {
        self.answers.has_reference || case.test.answer.is_some()
    }

    /// The case with its answer as the output, if that has to be accepted.
    fn own_answer<'a>(&self, case: CheckRequest<'a>) -> Option<CheckRequest<'a>> {
        let is_partial = self.answers.are_partial || case.test.answer_kind == AnswerKind::Partial;
        (self.has_answer(case) && !is_partial).then_some(CheckRequest { output: case.answer, ..case })
    }

    fn arguments(&self, case: CheckRequest) -> Vec<OsString> {
        let arguments = self.packaged.as_ref().map(|usual| case.test.checker_args.as_ref().unwrap_or(usual));
        arguments.map(|arguments| arguments.of(self.helper.file_name())).unwrap_or_default()
    }

    /// The checker's verdict with the run that gave it, or its fault.
    fn ask(
        &self,
        protocol: Protocol,
        case: CheckRequest,
        worth: Option<f64>,
        executor: &mut Executor,
    ) -> Result<(Judgement, Run)> {
        let run = protocol.call(case, &self.arguments(case), self.helper.request(), |request| {
            self.helper
                .run(&[], request, executor, |run| protocol.judgement(run, case.output, worth).is_some())
        })?;
        if let Some(judgement) = protocol.judgement(&run, case.output, worth) {
            return Ok((judgement, run));
        }
        let lack = if self.has_answer(case) { "" } else { " (with an empty answer, as there is no --ref)" };
        let occasion = format!("{}{lack}", on(case.test));
        Err(match protocol.complaint(&run, case.output, &occasion) {
            Some(what) => self.helper.fault(&what, case.test.seed, run.stderr),
            None => self.helper.broke(run, &occasion, case.test.seed),
        })
    }

    /// Like `ask`, for a case whose output is its answer.
    fn ask_once(
        &self,
        protocol: Protocol,
        own: CheckRequest,
        executor: &mut Executor,
    ) -> Result<(Judgement, Run)> {
        let (input, answer) = (blake3::hash(&own.test.input), blake3::hash(own.answer));
        let key = format!("{:?}", (protocol, self.arguments(own), own.test.worth, input, answer));
        let key = blake3::hash(key.as_bytes());
        if let Some(known) = lock(&self.on_answers).get(&key) {
            return Ok(known.clone());
        }
        let (judgement, run) = self.ask(protocol, own, own.test.worth, executor)?;
        let written = [&run.stdout, &run.stderr].into_iter().chain(run.collected.iter().flatten());
        let (bytes, mut kept) = (written.map(Vec::len).sum::<usize>(), lock(&self.on_answers));
        if kept.len() < KEPT_RUNS && bytes <= KEPT_BYTES && run.created.is_empty() {
            kept.insert(key, (judgement.clone(), run.clone()));
        }
        Ok((judgement, run))
    }

    fn probe(&self, protocol: Protocol, case: CheckRequest, executor: &mut Executor) -> Result<Run> {
        protocol.call(case, &self.arguments(case), self.helper.request(), |request| {
            self.helper.probe(request, executor)
        })
    }

    /// The protocols share no status, so a call in each shows which one is spoken. What is not
    /// settled beyond doubt is not remembered.
    fn protocol(&self, case: CheckRequest, executor: &mut Executor) -> Result<Protocol> {
        if let Some(&protocol) = self.protocol.get() {
            return Ok(protocol);
        }
        let trial = self.own_answer(case).unwrap_or(case);
        let mut call = |protocol: Protocol| {
            protocol.call(trial, &[], self.helper.request(), |request| {
                self.helper.run(&[], request, executor, |run| !timed_out(run))
            })
        };
        let speaks_package = |run: &Run| matches!(run.exit, Exit::Code(PACKAGE_ACCEPTS | PACKAGE_REJECTS));
        let as_testlib = call(Protocol::Testlib)?;
        if as_testlib.succeeded() || testlib_points(&as_testlib).is_some() {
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
            Err(self.helper.broke(as_testlib, &on(case.test), case.test.seed))
        } else {
            Ok(Protocol::Testlib)
        }
    }

    /// A checker that speaks neither protocol also ends with status 0, and would pass every wrong program. So
    /// an acceptance counts only once it has rejected something.
    fn probe_with_bad_data(
        &self,
        protocol: Protocol,
        case: CheckRequest,
        accepted: &Run,
        executor: &mut Executor,
    ) -> Result<()> {
        let fault = |what: &str| self.helper.fault(what, case.test.seed, accepted.stderr.clone());
        let printed = accepted.stdout.trim_ascii();
        let is_own_word =
            || [case.answer, case.output].iter().all(|text| memchr::memmem::find(text, printed).is_none());
        if protocol == Protocol::Testlib
            && printed_score(accepted) == Some(1.0)
            && printed.contains(&b'.')
            && is_own_word()
        {
            return Err(fault(PRINTS_A_SCORE));
        }
        if self.has_rejected.load(Ordering::Relaxed) {
            return Ok(());
        }
        let (mut changes_its_words, mut accepts_any) = (false, false);
        for output in &spoilt(case.output) {
            let run = self.probe(protocol, CheckRequest { output, ..case }, executor)?;
            if protocol.judgement(&run, output, case.test.worth).is_some_and(|it| it.mismatch().is_some()) {
                self.has_rejected.store(true, Ordering::Relaxed);
                return Ok(());
            }
            accepts_any |= run.exit == accepted.exit;
            changes_its_words |= run.exit == accepted.exit && run.stdout != accepted.stdout;
        }
        // One that breaks on every wrong output passes none, and each such output gets JE.
        if !accepts_any {
            self.has_rejected.store(true, Ordering::Relaxed);
            return Ok(());
        }
        if changes_its_words {
            return Err(fault(
                "accepts nonsense: it seems to print its verdict, but must give it as its exit status",
            ));
        }
        if protocol == Protocol::Testlib {
            let swapped =
                self.probe(protocol, CheckRequest { answer: NONSENSE, output: NONSENSE, ..case }, executor)?;
            let reads_the_output =
                !self.probe(protocol, CheckRequest { output: NONSENSE, ..case }, executor)?.succeeded();
            if !reads_the_output && (!swapped.succeeded() || swapped.stdout != accepted.stdout) {
                return Err(fault(
                    "accepts nonsense: it seems to take its files in another order than `input output answer`",
                ));
            }
        }
        if self.vain_tries.fetch_add(1, Ordering::Relaxed) < TRIES_TO_REJECT {
            Ok(())
        } else {
            self.ensure_it_rejects()
        }
    }
}

const PRINTS_A_SCORE: &str =
    "prints a score, as those of CMS do, and takes its files in another order; give --checker-protocol cms";

/// Outputs that are most likely wrong, from the least like `output` to the most, since a checker may crash on
/// what it cannot read.
fn spoilt(output: &[u8]) -> Vec<Vec<u8>> {
    let next = |byte: u8| match byte {
        b'0'..=b'8' | b'a'..=b'y' | b'A'..=b'Y' => byte + 1,
        b'9' | b'z' | b'Z' => byte - 8,
        _ => byte,
    };
    let digits = |change: &dyn Fn(u8) -> u8| {
        output.iter().map(|&byte| if byte.is_ascii_digit() { change(byte) } else { byte }).collect()
    };
    let mut last_changed = output.to_vec();
    last_changed
        .iter_mut()
        .rfind(|byte| byte.is_ascii_alphanumeric())
        .into_iter()
        .for_each(|byte| *byte = next(*byte));
    let all_changed = output.iter().copied().map(next).collect();
    let mut all =
        vec![NONSENSE.to_vec(), Vec::new(), all_changed, digits(&next), digits(&|_| b'1'), last_changed];
    all.retain(|spoilt| spoilt != output);
    all
}

impl Checker for ProgramChecker {
    fn check(&self, case: CheckRequest, executor: &mut Executor) -> Result<Judgement> {
        let protocol = self.protocol(case, executor)?;
        let fault = |what: String| self.helper.fault(&what, case.test.seed, Vec::new());
        let (mut full_score, mut worth) = (None, case.test.worth);
        if let Some(own) = self.own_answer(case) {
            let (judgement, run) = self.ask_once(protocol, own, executor)?;
            // Where nothing says what the test is worth, the right answer does.
            let own_points = testlib_points(&run).filter(|&points| worth.is_none() && points > 0.0);
            worth = worth.or(own_points);
            if let Some(mismatch) = judgement.mismatch().filter(|_| own_points.is_none()) {
                return Err(fault(format!(
                    "rejects the right answer itself{}: {} (if answers are not meant to be whole outputs, \
                     set partial_answers = true in countercase.toml)",
                    on(case.test),
                    mismatch.message
                )));
            }
            self.probe_with_bad_data(protocol, own, &run, executor)?;
            if case.output == case.answer {
                return Ok(if own_points.is_some() { Judgement::Right } else { judgement });
            }
            full_score = printed_score(&run)
                .filter(|&score| protocol == Protocol::Testlib && [1.0, 100.0].contains(&score));
        }
        let (judgement, run) = self.ask(protocol, case, worth, executor)?;
        if judgement.mismatch().is_some() {
            self.has_rejected.store(true, Ordering::Relaxed);
        } else if full_score.zip(printed_score(&run)).is_some_and(|(full, score)| score < full) {
            return Err(fault(PRINTS_A_SCORE.into()));
        } else {
            self.probe_with_bad_data(protocol, case, &run, executor)?;
        }
        if judgement.mismatch().is_some() && !self.has_answer(case) {
            let against_itself =
                self.probe(protocol, CheckRequest { answer: case.output, ..case }, executor)?;
            if protocol.judgement(&against_itself, case.output, worth) == Some(Judgement::Right) {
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

    fn ensure_it_rejects(&self) -> Result<()> {
        if self.has_rejected.load(Ordering::Relaxed) || self.vain_tries.load(Ordering::Relaxed) == 0 {
            return Ok(());
        }
        let what = "was never seen to reject an output, not even nonsense or an empty one";
        Err(self.helper.fault(what, None, Vec::new()))
    }
}

impl Checker for AllOf<ProgramChecker> {
    fn check(&self, case: CheckRequest, executor: &mut Executor) -> Result<Judgement> {
        let mut verdict = Judgement::Right;
        for checker in &self.0 {
            match checker.check(case, executor)? {
                rejection if rejection.mismatch().is_some() => return Ok(rejection),
                scored @ Judgement::Scored(_) => verdict = scored,
                _ => {}
            }
        }
        Ok(verdict)
    }

    fn needs_answer(&self) -> bool {
        self.0.iter().any(Checker::needs_answer)
    }

    fn known_protocol(&self) -> Option<Protocol> {
        self.0.iter().find_map(Checker::known_protocol)
    }

    fn ensure_it_rejects(&self) -> Result<()> {
        self.0.iter().try_for_each(Checker::ensure_it_rejects)
    }
}

/// A `1.out` in a contestant's folder may be the old output of a wrong program. Before such a
/// file fails a submission, the reference is asked whether it sides with the submission.
pub struct CrossCheck {
    pub checker: Arc<dyn Checker>,
    pub reference: Arc<dyn Reference>,
}

impl Checker for CrossCheck {
    fn check(&self, case: CheckRequest, executor: &mut Executor) -> Result<Judgement> {
        let CheckRequest { test, .. } = case;
        let judgement = self.checker.check(case, executor)?;
        if judgement.mismatch().is_none() || test.answer_kind != AnswerKind::Supplied {
            return Ok(judgement);
        }
        let answer = match self.reference.answer(test, executor) {
            Ok(answer) => answer,
            // Supplied tests are often too large for a brute force, and need none.
            Err(Error::Helper(_)) => return Ok(judgement),
            Err(error) => return Err(error),
        };
        if answer == case.answer
            || self.checker.check(CheckRequest { answer: &answer, ..case }, executor)?.mismatch().is_some()
        {
            return Ok(judgement);
        }
        let name = text::escape_line(&test.name);
        let what = format!(
            "agrees with the submission, and not with the answer file of {name}; mend one of the two"
        );
        Err(HelperError { role: Role::Reference, what, seed: None, stderr: Vec::new() }.into())
    }

    fn needs_answer(&self) -> bool {
        self.checker.needs_answer()
    }

    fn known_protocol(&self) -> Option<Protocol> {
        self.checker.known_protocol()
    }

    fn ensure_it_rejects(&self) -> Result<()> {
        self.checker.ensure_it_rejects()
    }
}
