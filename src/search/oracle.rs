//! The predicate that every reducer works against, and the budget that it spends.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::error::{Error, Result, unless_helper_broke};
use crate::exec::{Executor, Limits, RunMode};
use crate::input::{Demand, Hit, Oracle};
use crate::judge::{self, FailingTest, Judge, Readiness, Symptom};
use crate::pool::WorkerPool;
use crate::problem::{Test, Validity};
use crate::record::{ShrinkEnd, Verdict};

/// The budget counts candidates and not seconds, so that the result is the same on any machine.
const BUDGET: u64 = 6_000;

const LEAST_PATIENCE: Duration = Duration::from_millis(200);

/// Tries candidates on the submission.
pub struct ShrinkOracle<'a> {
    judge: &'a Judge<'a>,
    pool: &'a WorkerPool,
    /// The failure that candidates are held to. They take its arguments for the problem's roles.
    original: &'a FailingTest,
    symptom: Symptom,
    /// What it asked of the reference, if it rests on the answer.
    demand: Option<Demand>,
    limits: Limits,
    backstop: Instant,
    /// For each candidate tried: `None` if it passed, or else the instance at fault, if known.
    known: HashMap<blake3::Hash, Option<Option<usize>>>,
    on_smaller: &'a (dyn Fn(&Test) + Sync),
    /// The shortest candidate that failed, to fall back on when no run is possible any more.
    pub shortest: Option<FailingTest>,
    /// Each failure is checked against a careful run of the reference, which is slow.
    pub doubts_reference: bool,
    pub tried: u64,
    pub end: ShrinkEnd,
    /// A fault of the judge's own, which ended the trials.
    pub error: Option<Error>,
}

impl<'a> ShrinkOracle<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        pool: &'a WorkerPool,
        on_smaller: &'a (dyn Fn(&Test) + Sync),
        original: &'a FailingTest,
        limits: Limits,
        backstop: Instant,
    ) -> Self {
        // A candidate that takes far longer than the failure did is most likely in an endless loop, and of no use.
        let patience = LEAST_PATIENCE.max(10 * original.outcome.run.cpu);
        let cpu =
            if original.outcome.verdict == Verdict::Tle { limits.cpu } else { limits.cpu.min(patience) };
        let spec = judge.problem.spec.as_ref().filter(|_| original.outcome.rests_on_answer());
        Self {
            judge,
            pool,
            original,
            symptom: original.outcome.symptom(),
            demand: spec.and_then(|spec| spec.demand(&original.test.input)),
            limits: Limits { cpu, ..limits },
            backstop,
            known: HashMap::new(),
            on_smaller,
            shortest: None,
            doubts_reference: false,
            tried: 0,
            end: ShrinkEnd::Finished,
            error: None,
        }
    }

    /// `input` as a test with its answer; `None` if the validator or the reference will not have it.
    pub fn admit(&self, input: &[u8], executor: &mut Executor) -> Result<Option<Test>> {
        let mut test = self.original.test.with_input(input, Validity::Inferred);
        // Smaller tests of a spec's are as far beyond the reference as its own.
        test.is_from_spec |= self.judge.problem.spec.is_some() && !self.original.outcome.rests_on_answer();
        // A short test can still ask more of a brute force than the failing one did, as `n = 10^9` does.
        if let Some(demand) = self.greater_demand(input) {
            if !self.judge.problem.learnt.reach.is_quick(&demand) {
                return Ok(None);
            }
            test.is_from_spec = true;
        }
        test.instances = self.judge.problem.format.measure(input).instances;
        Ok(match unless_helper_broke(judge::prepare(self.judge.problem, test, executor))? {
            // A reference that rejects some tests must have seen this one.
            Some(Readiness::Ready(test))
                if test.answer.is_some()
                    || self.judge.problem.learnt.dropped_by_reference.load(Relaxed) == 0 =>
            {
                Some(test)
            }
            _ => None,
        })
    }

    /// That of `input`, if it is larger in some name than the failure whose answer was needed.
    fn greater_demand(&self, input: &[u8]) -> Option<Demand> {
        let (spec, known) = (self.judge.problem.spec.as_ref()?, self.demand.as_ref()?);
        let is_greater = |(own, known): (&u32, &u32)| own > known.max(&Demand::SMALL);
        spec.demand(input).filter(|demand| demand.extents.iter().zip(&known.extents).any(is_greater))
    }

    /// Whether the answer can be trusted, where the failure rests on it.
    pub fn has_sound_answer(&self, test: &Test, executor: &mut Executor) -> Result<bool> {
        if !self.original.outcome.rests_on_answer() {
            return Ok(true);
        }
        Ok(unless_helper_broke(judge::ensure_sound_answer(self.judge.problem, test, executor))?.is_some())
    }

    fn try_one(&self, input: &[u8], executor: &mut Executor) -> Result<Option<FailingTest>> {
        let Some(test) = self.admit(input, executor)? else { return Ok(None) };
        let outcome =
            unless_helper_broke(self.judge.evaluate(&test, self.limits, RunMode::Shrinking, executor))?;
        let alike = outcome.filter(|outcome| {
            outcome.symptom() == self.symptom && self.judge.leave_to_differ(&test, outcome).is_none()
        });
        if alike.is_some() && self.doubts_reference && !self.has_sound_answer(&test, executor)? {
            return Ok(None);
        }
        Ok(alike.map(|outcome| FailingTest { test, outcome }))
    }

    /// The candidates that need a run: those before the first that is known to fail, each once.
    fn sift(&self, candidates: &[Vec<u8>]) -> (Vec<(usize, blake3::Hash)>, Option<Hit>) {
        let mut fresh = Vec::new();
        let mut seen = std::collections::HashSet::new();
        for (candidate, input) in candidates.iter().enumerate() {
            let hash = blake3::hash(input);
            match self.known.get(&hash) {
                Some(&Some(instance)) => return (fresh, Some(Hit { candidate, instance })),
                None if seen.insert(hash) => fresh.push((candidate, hash)),
                _ => {}
            }
        }
        (fresh, None)
    }

    fn remember(&mut self, hash: blake3::Hash, failing: FailingTest) {
        self.tried += 1;
        self.known.insert(hash, Some(failing.outcome.reason.instance));
        let to_beat = self.shortest.as_ref().unwrap_or(self.original).test.input.len();
        if failing.test.input.len() <= to_beat {
            (self.on_smaller)(&failing.test);
            self.shortest = Some(failing);
        }
    }
}

impl Oracle for ShrinkOracle<'_> {
    fn first_failing(&mut self, candidates: &[Vec<u8>]) -> Option<Hit> {
        if self.exhausted() {
            return None;
        }
        let (fresh, known_hit) = self.sift(candidates);
        let allowed = usize::try_from(BUDGET.saturating_sub(self.tried)).unwrap_or(usize::MAX);
        let mut passed = Vec::new();
        let found: Result<_> = self.pool.first(
            fresh.iter().take(allowed).take_while(|_| Instant::now() < self.backstop),
            |&(candidate, hash), executor| {
                Ok(match self.try_one(&candidates[candidate], executor)? {
                    Some(failing) => ControlFlow::Break((candidate, hash, failing)),
                    None => ControlFlow::Continue(hash),
                })
            },
            |hash| passed.push(hash),
        );
        self.tried += passed.len() as u64;
        self.known.extend(passed.iter().map(|&hash| (hash, None)));
        match found {
            Ok(Some((candidate, hash, failing))) => {
                let hit = Hit { candidate, instance: failing.outcome.reason.instance };
                self.remember(hash, failing);
                return Some(hit);
            }
            Ok(None) if passed.len() == fresh.len() => return known_hit,
            Ok(None) if passed.len() == allowed => self.end = ShrinkEnd::Budget,
            Ok(None) => self.end = ShrinkEnd::Backstop,
            Err(error) if error.is_stopped() => self.end = ShrinkEnd::Interrupted,
            Err(error) => self.error = Some(error),
        }
        None
    }

    fn exhausted(&self) -> bool {
        self.end != ShrinkEnd::Finished || self.error.is_some()
    }
}
