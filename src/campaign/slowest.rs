//! `stress --slow`: the legal test that takes longest.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::Duration;

use super::Campaign;
use super::submission::{JudgingState, Submission};
use super::totals::TestSummary;
use crate::error::{Result, unless_helper_broke};
use crate::exec::{Executor, RunMode};
use crate::input::Design;
use crate::judge::{self, Evaluation, FailingTest, Judge, JudgeResult};
use crate::problem::{Test, TestRequest};
use crate::program::BlockMap;
use crate::record::Slowest;
use crate::search::{Candidate, DESIGN_SIZE, Guide, Model, SlowSearch};
use crate::text::escape_line;

/// How many tests are run at the bounds between two generations.
const BATCH: usize = 12;
/// A shorter time says more about starting a process than about the algorithm.
const MEASURABLE: Duration = Duration::from_millis(15);

/// A test at the bounds, with its ordinary run.
struct Timed {
    test: Test,
    outcome: Evaluation,
    design: Option<Design>,
}

impl Campaign<'_> {
    pub(super) fn slowest(
        &self,
        submission: &Submission,
        state: &mut JudgingState,
    ) -> JudgeResult<Option<FailingTest>> {
        let (problem, judge) = (self.problem, state.judge);
        let source = problem.extra_files.complete(&submission.member.source, self.builder)?;
        let (model, guide) = self.pool.join(
            || Model::of(judge, self.pool, self.seed),
            || Guide::new(judge, &source, None, self.builder, self.pool),
        );
        let (model, guide) = (model?, guide?);
        let mut search =
            model.as_ref().map(|model| SlowSearch::new(judge, &guide, model, self.pool, self.seed));
        let mut waiting =
            VecDeque::from(search.as_mut().map(SlowSearch::start).transpose()?.unwrap_or_default());
        let mut slowest: Option<Timed> = None;
        let mut batch = |state: &mut JudgingState| {
            // The last places of a batch are the generator's, which alone may know how large a test can be.
            let generated = if problem.spec.is_some() && !waiting.is_empty() {
                0
            } else if problem.spec.is_some() {
                1
            } else {
                BATCH / 2
            };
            let candidates = Vec::from_iter(
                waiting
                    .drain(..waiting.len().min(BATCH - generated))
                    .map(Some)
                    .chain((0..generated).map(|_| None)),
            );
            let mut timed = Vec::new();
            let stop = self.pool.first(
                state.range.indices().zip(candidates),
                |(index, candidate), executor| {
                    let timed = self.time(judge, model.as_ref(), index, candidate, executor)?;
                    Result::<_>::Ok(if timed.as_ref().is_some_and(|it| !it.outcome.passed()) {
                        ControlFlow::Break(timed)
                    } else {
                        ControlFlow::Continue(timed)
                    })
                },
                |one| timed.push(one),
            )?;
            for one in timed.into_iter().chain(stop) {
                state.range.advance();
                let Some(mut one) = one else { continue };
                if !one.outcome.passed() {
                    let Some(failing) = self.prove(judge, &one.test, &mut state.totals)? else { continue };
                    one.outcome = failing.outcome.clone();
                    slowest = Some(one);
                    return Ok(Some(failing));
                }
                self.count(&mut state.totals, TestSummary::of(&one.test, &one.outcome));
                if slowest.as_ref().is_none_or(|known| one.outcome.run.cpu > known.outcome.run.cpu) {
                    search
                        .iter_mut()
                        .filter(|search| search.maker().is_none())
                        .try_for_each(|search| search.offer(&one.test.input))?;
                    slowest = Some(one);
                }
            }
            for candidate in search
                .as_mut()
                .filter(|_| !state.range.is_over())
                .map(SlowSearch::round)
                .transpose()?
                .into_iter()
                .flatten()
                .rev()
            {
                waiting.push_front(candidate);
            }
            JudgeResult::Ok(None)
        };
        let found = loop {
            match batch(state) {
                Ok(None) if !state.range.is_over() => {}
                ending => break ending,
            }
        };
        state.entry.slowest = slowest.map(|slowest| {
            self.describe_slowest(&slowest, judge, search.as_ref(), &guide, &state.entry.name)
        });
        found
    }

    /// `None` stands for a test of the generator's.
    fn time(
        &self,
        judge: &Judge,
        model: Option<&Model>,
        index: u64,
        candidate: Option<Candidate>,
        executor: &mut Executor,
    ) -> Result<Option<Timed>> {
        let name = format!("slow-{}", index + 1);
        let (test, design) = match (candidate, model, &self.problem.generator) {
            (Some(Candidate::Test(input)), Some(model), _) => {
                (model.test(name, &input, "evolved to take many steps", executor)?, None)
            }
            (Some(Candidate::Design(design)), Some(model), _) => {
                let made = model
                    .mutator
                    .as_ref()
                    .and_then(|mutator| mutator.maker.as_ref()?.build(&design, None))
                    .filter(|made| model.admits(&made.input));
                (
                    made.map(|made| model.test(name, &made.input, &made.purpose, executor))
                        .transpose()?
                        .flatten(),
                    Some(design),
                )
            }
            (_, _, Some(generator)) => {
                let made = generator.generate(
                    TestRequest { seed: self.seed, index, size: generator.max_size(), strategy: None },
                    executor,
                )?;
                (
                    unless_helper_broke(judge::validate(self.problem, made, executor))?
                        .and_then(judge::Readiness::legal),
                    None,
                )
            }
            _ => (None, None),
        };
        let Some(test) = test.map(|test| Test { answer: None, ..test }) else { return Ok(None) };
        Ok(Some(Timed { outcome: judge.quick_verdict(&test, executor)?, test, design }))
    }

    fn describe_slowest(
        &self,
        Timed { test, outcome, design }: &Timed,
        judge: &Judge,
        search: Option<&SlowSearch>,
        guide: &Guide,
        name: &str,
    ) -> Slowest {
        let saved = self.note_write_error(self.saved_failures.apart("slowest").save(name, test, None));
        let maker = search.and_then(|search| search.maker());
        let smaller = |size: usize| Some(maker?.build(design.as_ref()?, Some(size))?.input);
        let (growth, hottest_line) = self.pool.with_executor(|executor| {
            let steps = |size: usize, executor: &mut Executor| {
                smaller(size).and_then(|input| Some((input.len(), search?.cost(&input, executor).ok()?)))
            };
            let full = search.and_then(|search| search.count_of(&test.input)).unwrap_or(0);
            let size = full.min(DESIGN_SIZE * 2);
            let [small, large] = [size / 2, size]
                .map(|size| steps(size, executor).filter(|weighed| weighed.1.steps < u64::MAX));
            let by_steps = small
                .as_ref()
                .zip(large.as_ref())
                .filter(|_| size >= 8 && guide.submission.is_some())
                .map(|(small, large)| large.1.steps as f64 / small.1.steps.max(1) as f64);
            // Steps miss what a library does, such as moving memory.
            let mut cpu = |size: usize| {
                let outcome = judge
                    .evaluate(
                        &test.with_input(smaller(size)?, test.validity),
                        self.problem.limits,
                        RunMode::Fast,
                        executor,
                    )
                    .ok()?;
                Some(outcome.run.cpu).filter(|cpu| outcome.passed() && *cpu > MEASURABLE)
            };
            let by_time = by_steps.is_none_or(|ratio| ratio < 3.0).then(|| {
                cpu(full / 8).and_then(|small| cpu(full / 4).map(|large| large.div_duration_f64(small)))
            });
            let ratio = by_steps.into_iter().chain(by_time.flatten()).reduce(f64::max);
            let cost =
                large.or(small).map(|weighed| weighed.1).or_else(|| search?.cost(&test.input, executor).ok());
            let map = guide
                .submission
                .as_ref()
                .and_then(|traced| BlockMap::of(&traced.program, self.builder, executor).ok());
            (
                ratio.map(growth),
                cost.zip(map)
                    .and_then(|(cost, map)| cost.hottest.iter().find_map(|block| map.line_of(block.0))),
            )
        });
        Slowest {
            cpu_ms: outcome.run.cpu.as_millis() as u64,
            saved: saved.map(|saved| saved.paths[0].clone()).unwrap_or_default(),
            size: self.problem.format.measure(&test.input).words,
            purpose: test.purpose.as_deref().map(str::to_owned),
            growth,
            hottest_line: hottest_line
                .map(|line| format!("{}:{line}", escape_line(&judge.program.main_source.name))),
        }
    }
}

/// From the factor by which the cost rises when every count is doubled.
fn growth(factor: f64) -> String {
    match (factor.log2() * 2.0).round() / 2.0 {
        ..0.5 => "little".into(),
        1.0 => "about n".into(),
        5.0.. => "faster than n^4".into(),
        power => format!("about n^{power}"),
    }
}
