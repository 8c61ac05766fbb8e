//! The search for legal tests that kill the survivors, reach the bounds and have the absent shapes.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use super::subject::Subject;
use crate::campaign::{Campaign, Event};
use crate::error::{Result, unless_helper_broke};
use crate::exec::{Executor, RunMode};
use crate::input::{Feature, Hints};
use crate::judge::{self, FailingTest, Judge};
use crate::pool::lock;
use crate::problem::{Problem, Test, TestRequest, Validity};
use crate::record::Verdict;
use crate::rng::Rng;
use crate::search::Model;
use crate::text::count;

/// Without a new finding in so many tests, the search ends before its time. A tenth is enough once no mutant is left.
const PATIENCE: u64 = 4_000;
/// A test that was made before counts as so many, since there may be no others left.
const WEIGHT_OF_REPEAT: u64 = 20;
/// The sizes that a spec's tests take in turn. `None` is its own choice, which includes the largest.
const SIZES: [Option<usize>; 4] = [Some(8), None, Some(40), None];
/// Only a test up to this size is mutated.
const MOST_PARENT_BYTES: usize = 16 << 10;

/// A mutant that passes every test, or else a right program itself.
pub struct Survivor<'a> {
    pub subject: usize,
    pub number: Option<usize>,
    pub judge: Judge<'a>,
    pub killer: OnceLock<FailingTest>,
    /// It has had its one run under the full time limit in vain.
    is_merely_slow: AtomicBool,
}

impl<'a> Survivor<'a> {
    pub fn new(subject: usize, number: Option<usize>, judge: Judge<'a>) -> Self {
        Self { subject, number, judge, killer: OnceLock::new(), is_merely_slow: false.into() }
    }
}

pub struct Search<'a> {
    pub campaign: &'a Campaign<'a>,
    pub subjects: &'a [Subject<'a>],
    pub survivors: &'a [Survivor<'a>],
    pub tests: &'a [Test],
    pub deadline: Instant,
    /// What the problem's tests have.
    pub known: BTreeSet<Feature>,
    /// What they lack, with a test that has it.
    pub found: Mutex<BTreeMap<Feature, Test>>,
}

/// The bounds and shapes that a test has, and the bounds that a validator declares and it does not reach.
pub fn features(
    problem: &Problem,
    test: &Test,
    executor: &mut Executor,
) -> Result<(BTreeSet<Feature>, Vec<Feature>)> {
    let mut own = problem.spec.as_ref().map(|spec| spec.features(&test.input)).unwrap_or_default();
    let validator = problem.validator.as_ref().filter(|_| problem.spec.is_none() || problem.is_drafted());
    let declared =
        validator.map(|validator| validator.bounds(test, executor)).transpose()?.unwrap_or_default();
    own.retain(|feature| declared.is_empty() || matches!(feature, Feature::Shape(_)));
    let (reached, missed): (Vec<_>, Vec<_>) = declared.into_iter().partition(|bound| bound.1);
    own.extend(reached.into_iter().map(|bound| Feature::Bound(bound.0)));
    Ok((own, missed.into_iter().map(|bound| Feature::Bound(bound.0)).collect()))
}

impl Search<'_> {
    /// Returns how many tests it tried.
    pub fn run(&self) -> Result<usize> {
        let (Campaign { problem, pool, seed, .. }, in_vain, mut tried) =
            (self.campaign, AtomicU64::new(0), 0);
        let (repeats, seen) = (AtomicU64::new(0), Mutex::new(HashSet::new()));
        let parents = Vec::from_iter(self.tests.iter().filter(|test| test.input.len() <= MOST_PARENT_BYTES));
        // With no spec, a changed test is known to be legal only by a validator.
        let edits = problem.validator.is_some()
            && !parents.is_empty()
            && (problem.spec.is_none() || problem.is_drafted());
        let supplied = problem.with_suite(problem.tests.clone());
        let judge = Judge::new(&supplied, self.subjects[0].judge.program.clone());
        let model = edits.then(|| Model::of(&judge, pool, *seed)).transpose()?.flatten();
        if problem.generator.is_none() && model.is_none() {
            return Ok(0);
        }
        let literals = judge.program.main_source.literals();
        let make = |index: u64, executor: &mut Executor| match model
            .as_ref()
            .filter(|_| problem.generator.is_none() || index % 3 == 2)
        {
            Some(model) => {
                let (mut rng, hints) = (
                    Rng::new(*seed, index),
                    Hints { numbers: &literals.numbers, words: &literals.words, compared: None },
                );
                let parent = parents[rng.bits() as usize % parents.len()];
                let input = (0..=index % 4)
                    .try_fold(parent.input.to_vec(), |input, _| model.mutate(&input, &hints, &mut rng));
                let test = input.map(|input| Test {
                    name: format!("edit-{index}"),
                    ..parent.with_input(input, Validity::Inferred)
                });
                test.map(|test| Ok(judge::prepare(problem, test, executor)?.legal()))
                    .transpose()
                    .map(Option::flatten)
            }
            None => {
                let size = SIZES[index as usize % SIZES.len()].filter(|_| problem.spec.is_some());
                // A spec's own first tests are the tiny ones, which are taken in turn with later ones.
                let index = if problem.spec.is_none() {
                    index
                } else if size.is_some() {
                    1_000 + index
                } else {
                    index / 2
                };
                judge::prepare_generated(
                    problem,
                    TestRequest { seed: *seed, index, size, strategy: None },
                    executor,
                )
                .map(Some)
            }
        };
        let indices = (0..).take_while(|_| {
            Instant::now() < self.deadline
                && in_vain.load(Relaxed) + repeats.load(Relaxed) * WEIGHT_OF_REPEAT < PATIENCE
        });
        let try_one = |index: u64, executor: &mut Executor| {
            let test = unless_helper_broke(make(index, executor))?.flatten();
            let test = test.filter(|test| {
                test.validity != Validity::Inferred && (test.answer.is_some() || !problem.compares_outputs())
            });
            if test.as_ref().is_some_and(|test| !lock(&seen).insert(blake3::hash(&test.input))) {
                repeats.fetch_add(1, Relaxed);
                return Ok(ControlFlow::Continue(false));
            }
            repeats.store(0, Relaxed);
            let is_finding = test
                .as_ref()
                .map(|test| unless_helper_broke(self.try_test(test, executor)))
                .transpose()?
                .flatten();
            if is_finding == Some(true) {
                in_vain.store(0, Relaxed);
            }
            in_vain.fetch_add(if self.mutants_left() == 0 { 10 } else { 1 }, Relaxed);
            Result::<_>::Ok(ControlFlow::<(), _>::Continue(is_finding.is_some()))
        };
        let ended = pool.first(indices, try_one, |counts| {
            tried += usize::from(counts);

            self.campaign.emit(Event::Stage(&format!(
                "{} tried, {} left",
                count(tried as u64, "new test"),
                count(self.mutants_left() as u64, "mutant")
            )));
        });
        ended.map(|_| tried).or_else(|error| if error.is_stopped() { Ok(tried) } else { Err(error) })
    }

    fn mutants_left(&self) -> usize {
        self.survivors.iter().filter(|it| it.number.is_some() && it.killer.get().is_none()).count()
    }

    /// Returns whether it showed anything new.
    fn try_test(&self, test: &Test, executor: &mut Executor) -> Result<bool> {
        let (problem, mut kills) = (self.campaign.problem, Vec::new());
        let baselines = self
            .subjects
            .iter()
            .map(|subject| subject.baseline(test, executor))
            .collect::<Result<Vec<_>>>()?;
        for survivor in self
            .survivors
            .iter()
            .filter(|survivor| survivor.killer.get().is_none())
            .take_while(|_| Instant::now() < self.deadline)
        {
            let baseline = &baselines[survivor.subject];
            let suspect = match survivor.number {
                Some(number) => self.subjects[survivor.subject]
                    .try_mutant((number, &survivor.judge), test, baseline, executor)?
                    .map(|outcome| outcome.verdict),
                None => (!baseline.passed).then_some(Verdict::Wa),
            };
            // A mutant's build is slower than a plain one, so its time-out proves something only where the original is quick.
            let is_worth_the_limit = || {
                baseline.cpu < problem.limits.cpu / 20
                    && Instant::now() + problem.limits.cpu < self.deadline
                    && !survivor.is_merely_slow.swap(true, Relaxed)
            };
            if suspect.is_some_and(|verdict| verdict != Verdict::Tle || is_worth_the_limit()) {
                let outcome = survivor.judge.evaluate(test, problem.limits, RunMode::Cold, executor)?;
                let outcome = if survivor.number.is_none() {
                    survivor.judge.confirm(test, outcome, executor)?
                } else {
                    outcome
                };
                kills.extend(
                    (!outcome.passed() && survivor.judge.leave_to_differ(test, &outcome).is_none())
                        .then_some((survivor, outcome)),
                );
            }
        }
        let mut new = &features(problem, test, executor)?.0 - &self.known;
        new.retain(|feature| !lock(&self.found).contains_key(feature));
        if kills.is_empty() && new.is_empty() {
            return Ok(false);
        }
        judge::ensure_sound_answer(problem, test, executor)?;
        kills.into_iter().for_each(|(survivor, outcome)| {
            _ = survivor.killer.set(FailingTest { test: test.clone(), outcome })
        });
        lock(&self.found).extend(new.into_iter().map(|feature| (feature, test.clone())));
        Ok(true)
    }
}
