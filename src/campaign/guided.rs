//! The part of a stress run that goes on where plain tests have found nothing.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::Campaign;
use super::first_failure::TestRange;
use super::submission::{JudgingState, Submission};
use super::totals::{TestSummary, Totals};
use crate::error::{Result, unless_helper_broke};
use crate::exec::{Executor, RunMode};

use crate::judge::{self, FailingTest, Judge, JudgeResult};
use crate::problem::{Test, TestRequest};
use crate::program::{BlockMap, Purpose};
use crate::record::{Coverage, UndefinedBehaviour};
use crate::rng::Rng;
use crate::search::{Climb, Corpus, Guide, Model, Start, Trial};
use crate::text::escape_line;

/// A round has this many searches. All see the corpus as it was before, so that their order of finishing changes nothing.
const SEARCHES: usize = 12;
/// The most tests of one search. A long or slow one counts for several.
const TESTS: u64 = 96;
const BYTES_PER_TEST: u64 = 1 << 10;
const STEPS_PER_TEST: u64 = 30_000;
/// After each round, this many of the generator's own tests get an ordinary run.
const PLAIN: u64 = 16;
/// Of each round, this many at most are run under the sanitizers.
const SANITIZED: usize = 2;
/// That build takes longer than many a fault does to find, so it waits for this many tests.
const UNSANITIZED_TESTS: u64 = 1_000;
const MOST_FINDINGS: usize = 5;
/// A longer test is not traced.
const MOST_BYTES: usize = 1 << 20;
const PURPOSE: &str = "code and comparisons that other tests had not reached";

/// Where some tests of a round come from.
enum Origin {
    /// The corpus of an earlier run.
    Kept(Vec<u8>),
    Search(Start),
}

struct Hunt<'a> {
    campaign: &'a Campaign<'a>,
    judge: &'a Judge<'a>,
    model: Model<'a>,
    guide: Guide<'a>,
    corpus: Corpus,
    /// By their lines: what the sanitizers found, and the smallest test on which they did.
    findings: BTreeMap<String, (String, Test)>,
}

impl Campaign<'_> {
    /// Goes through the rest of `state.range`. Leaves it as it is if the problem gives nothing to go by.
    pub(super) fn guided(
        &self,
        submission: &Submission,
        state: &mut JudgingState,
        uses_kept: bool,
    ) -> JudgeResult<Option<FailingTest>> {
        let (problem, judge) = (self.problem, state.judge);
        // Nothing else would notice that a mutant breaks a promise, and then a crash would prove nothing.
        if problem.reference.is_none() && problem.validator.is_none() {
            return Ok(None);
        }
        let Some(model) = Model::of(judge, self.pool, self.seed)? else { return Ok(None) };
        let source = problem.extra_files.complete(&submission.member.source, self.builder)?;
        let reference = problem.reference.as_ref().and_then(|reference| reference.source());
        let guide = Guide::new(judge, &source, reference, self.builder, self.pool)?;
        let mut hunt = Hunt {
            campaign: self,
            judge,
            model,
            guide,
            corpus: Corpus::default(),
            findings: BTreeMap::new(),
        };
        let kept = if uses_kept { self.saved_failures.corpus() } else { Vec::new() };
        let (mut origins, first) = (Vec::from_iter(kept.into_iter().map(Origin::Kept)), state.range.next);
        let (mut sanitized, mut unsanitized) = (None, Vec::new());
        let found = loop {
            let mut round = || {
                origins.extend(hunt.corpus.starts(SEARCHES).into_iter().map(Origin::Search));
                let found = hunt.round(std::mem::take(&mut origins), state, &mut unsanitized)?;
                if found.is_none() && !state.range.is_over() && state.range.next - first > UNSANITIZED_TESTS {
                    if sanitized.is_none() {
                        let built = self.pool.with_executor(|executor| {
                            self.builder.sanitized(&source, Purpose::Submission, executor)
                        })?;
                        sanitized = Some(built.map(|program| Judge::new(problem, program)));
                    }
                    sanitized
                        .iter()
                        .flatten()
                        .try_for_each(|sanitized| hunt.sanitize(sanitized, &mut unsanitized))?;
                }
                found.map_or_else(|| self.plain_tests(state, PLAIN, &|_| None), |found| Ok(Some(found)))
            };
            match round() {
                Ok(None) if !state.range.is_over() => {}
                ending => break ending,
            }
        };
        self.note_write_error(self.saved_failures.keep_corpus(&hunt.corpus.inputs()));
        if !matches!(found, Ok(Some(_))) {
            hunt.report(state, state.range.next - first);
        }
        found
    }
}

impl Hunt<'_> {
    /// `unsanitized` gets the tests that are worth a run under the sanitizers.
    fn round(
        &mut self,
        origins: Vec<Origin>,
        state: &mut JudgingState,
        unsanitized: &mut Vec<Test>,
    ) -> JudgeResult<Option<FailingTest>> {
        let (campaign, mut trials, whole) = (self.campaign, Vec::new(), state.range);
        let shares = origins.into_iter().scan(whole.next, |next, origin| {
            let length = if matches!(origin, Origin::Kept(_)) { 1 } else { TESTS };
            let range = TestRange { next: *next, end: whole.end.min(next.saturating_add(length)), ..whole };
            *next = range.end;
            (!range.is_over()).then_some((origin, range))
        });
        let failed = campaign.pool.first(
            shares,
            |(origin, range), executor| {
                let trials = self.search(origin, whole.next, range, executor)?;
                Result::<_>::Ok(if trials.iter().all(|it| it.outcome.passed()) {
                    Continue(trials)
                } else {
                    Break(trials)
                })
            },
            |some| trials.extend(some),
        )?;
        trials.extend(failed.into_iter().flatten());
        let last = trials.len().saturating_sub(1);
        for (place, Trial { mut test, outcome, observed }) in trials.into_iter().enumerate() {
            test.name = format!("guided-{}", state.range.next + 1);
            if outcome.passed() {
                campaign.count(&mut state.totals, TestSummary::of(&test, &outcome).without_usage());
                let is_new = self.corpus.add(&test.input, &observed);
                unsanitized.extend(((is_new || place == last) && unsanitized.len() < 500).then_some(test));
            } else if let Some(failing) = campaign.prove(self.judge, &test, &mut state.totals)? {
                return Ok(Some(failing));
            }
            state.range.advance();
        }
        Ok(None)
    }

    /// Runs at most a test for each index of the range, and stops at one that fails. The ranges of two rounds may overlap.
    fn search(
        &self,
        origin: Origin,
        round: u64,
        mut range: TestRange,
        executor: &mut Executor,
    ) -> Result<Vec<Trial>> {
        let (problem, seed, index) = (self.campaign.problem, self.campaign.seed, range.next);
        let try_input = |input: &[u8], executor: &mut Executor| {
            let test =
                (input.len() <= MOST_BYTES).then(|| self.model.test(String::new(), input, PURPOSE, executor));
            test.transpose()?.flatten().map_or(Ok(None), |test| self.guide.try_test(test, executor))
        };
        let start = match origin {
            Origin::Kept(input) if self.model.admits(&input) => {
                return Ok(Vec::from_iter(try_input(&input, executor)?));
            }
            Origin::Kept(_) => return Ok(Vec::new()),
            Origin::Search(start) => start,
        };
        let (mut trials, mut error) = (Vec::new(), None);
        let mut keep = |trial: Result<Option<Trial>>| {
            let Ok(trial) = trial.map_err(|cause| error = Some(cause)) else { return Break(()) };
            let work = |it: &Trial| {
                it.test.input.len() as u64 / BYTES_PER_TEST + it.observed.steps() / STEPS_PER_TEST
            };
            range.next += 1 + trial.as_ref().map_or(0, work).min(TESTS / 3);
            let goes_on = !range.is_over() && trial.as_ref().is_none_or(|it| it.outcome.passed());
            let seen = trial.as_ref().map(|it| (it.test.input.clone(), it.observed.clone()));
            trials.extend(trial);
            if goes_on { Continue(seen) } else { Break(()) }
        };
        let fresh = match (&start, &problem.generator) {
            (Start::Generator, Some(generator)) => {
                let size =
                    if problem.format.is_known() { Some(1) } else { problem.spec.as_ref().map(|_| 300) };
                let made = unless_helper_broke(
                    generator.generate(TestRequest { seed, index, size, strategy: None }, executor),
                )?;
                let legal = made
                    .map(|test| unless_helper_broke(judge::validate(problem, test, executor)))
                    .transpose()?;
                let test = legal
                    .flatten()
                    .and_then(judge::Readiness::legal)
                    .filter(|test| test.input.len() <= MOST_BYTES);
                keep(test.map_or(Ok(None), |test| self.guide.try_test(test, executor)))
            }
            _ => Continue(None),
        };
        if let Continue(fresh) = fresh {
            let mut run =
                |input: &[u8]| keep(try_input(input, executor)).map_continue(|seen| seen.map(|it| it.1));
            _ = Climb::new(
                &self.model,
                &self.corpus,
                &self.guide.literals,
                Rng::new(!seed ^ round << 32, index),
                &mut run,
            )
            .from(start, fresh);
        }
        error.map_or(Ok(trials), Err)
    }

    fn sanitize(&mut self, sanitized: &Judge, waiting: &mut Vec<Test>) -> Result<()> {
        let (pool, tests) = (self.campaign.pool, waiting.split_off(waiting.len().saturating_sub(SANITIZED)));
        let look = |test: &Test| {
            let unanswered = Test { answer: None, ..test.clone() };
            // Some machines cannot run the sanitizers.
            let outcome = pool
                .with_executor(|executor| {
                    sanitized.evaluate(&unanswered, sanitized.problem.limits, RunMode::Cold, executor)
                })
                .ok()?;
            sanitized
                .program
                .sanitizer_finding(&outcome.run)
                .filter(|finding| !finding.contains("(stack-overflow)"))
        };
        for (finding, test) in pool.map(&tests, look).into_iter().zip(tests) {
            let Some(finding) = finding else { continue };
            let place = finding.split(": ").next().unwrap_or_default().to_owned();
            let is_better = self
                .findings
                .get(&place)
                .map_or(self.findings.len() < MOST_FINDINGS, |known| test.input.len() < known.1.input.len());
            self.findings.extend(is_better.then_some((place, (finding, test))));
        }
        crate::exec::interrupt::check().map_err(Into::into)
    }

    fn report(&self, state: &mut JudgingState, tests: u64) {
        let campaign = self.campaign;
        for (finding, test) in self.findings.values() {
            let saved = campaign.saved_failures.apart("undefined").save(&state.entry.name, test, None);
            let saved =
                campaign.note_write_error(saved).map(|saved| saved.paths[0].clone()).unwrap_or_default();
            state.entry.undefined_behaviour.push(UndefinedBehaviour { finding: finding.clone(), saved });
        }
        let source = Arc::clone(&self.judge.program.main_source);
        let map = self.guide.submission.as_ref().filter(|_| !self.corpus.blocks.is_empty());
        let map = map.and_then(|traced| {
            campaign
                .pool
                .with_executor(|executor| BlockMap::of(&traced.program, campaign.builder, executor))
                .ok()
        });
        let (all, reached) = map
            .map(|map| (map.all_lines(&source.code), map.lines(self.corpus.blocks.iter().copied())))
            .unwrap_or_default();
        let unreached = all.difference(&reached).copied().collect();
        state.entry.coverage = Some(Coverage {
            tests,
            corpus: self.corpus.inputs().len() as u64,
            file: escape_line(&source.name),
            lines: all.union(&reached).count() as u64,
            unreached,
        });
    }
}

impl Campaign<'_> {
    /// Gives a test that a search made an ordinary answer and an ordinary run. A helper that breaks on it only speaks
    /// against the test.
    pub(super) fn prove(
        &self,
        judge: &Judge,
        test: &Test,
        totals: &mut Totals,
    ) -> JudgeResult<Option<FailingTest>> {
        let unanswered = Test { answer: None, ..test.clone() };
        let ready = self.pool.with_executor(|executor| {
            unless_helper_broke(judge::prepare(self.problem, unanswered, executor))
        })?;
        let is_vouched_for = |test: &Test| {
            test.answer.is_some()
                || self.problem.learnt.dropped_by_reference.load(std::sync::atomic::Ordering::Relaxed) == 0
        };
        let Some(test) = ready.and_then(judge::Readiness::legal).filter(is_vouched_for) else {
            return Ok(None);
        };
        match self.search(judge, &mut TestRange::up_to(1), &|_, _| Ok(test.clone()), totals) {
            Err(error) if !error.cause.is_stopped() && error.test.is_some() => Ok(None),
            found => found,
        }
    }
}
