//! From a confirmed failure to the smallest one that can be confirmed.

use std::time::{Duration, Instant};

use super::oracle::ShrinkOracle;
use super::plan::ShrinkPlan;
use super::shrunk::Shrunk;
use crate::error::{Error, Result, unless_helper_broke};
use crate::exec::Limits;
use crate::judge::{self, FailingTest, Judge};
use crate::pool::WorkerPool;
use crate::problem::{Test, Validity};
use crate::record::{ShrinkEnd, Verdict};
use crate::text::escape_line;

const BACKSTOP: Duration = Duration::from_secs(60);

/// What shrinking needs besides the failure.
pub struct Shrinker<'a> {
    pub judge: &'a Judge<'a>,
    pub pool: &'a WorkerPool,
    pub seed: u64,
    pub deadline: Option<Instant>,
    /// The most CPU time that the submission took on a test that it passed.
    pub usual_cpu: Duration,
    /// Told of each failing test that is the shortest so far.
    pub on_smaller: &'a (dyn Fn(&Test) + Sync),
}

impl Shrinker<'_> {
    /// Whatever stops it, the best so far is returned.
    pub fn shrink(&self, found: FailingTest) -> Shrunk {
        let mut shrunk = Shrunk::unchanged(found);
        if let Err(error) = self.improve(&mut shrunk) {
            shrunk.end = ShrinkEnd::Interrupted;
            if !error.is_stopped() {
                shrunk.hints.push(escape_line(format!("shrinking stopped early: {error}")));
            }
        }
        shrunk
    }

    fn improve(&self, shrunk: &mut Shrunk) -> Result<()> {
        let backstop = self.deadline.into_iter().fold(Instant::now() + BACKSTOP, Instant::min);
        if !self.drop_raw_bytes(shrunk)? {
            return Ok(());
        }
        let original = shrunk.best.clone();
        let plan = ShrinkPlan::new(self.judge, self.pool, self.seed, backstop, shrunk)?;
        let rounds = self.rounds(&original.outcome);
        for (round, &limits) in rounds.iter().enumerate() {
            // A round that may come to nothing leaves most of the time to the next.
            let is_hasty = limits.cpu < self.judge.problem.limits.cpu;
            let end = if is_hasty { backstop.min(Instant::now() + BACKSTOP / 3) } else { backstop };
            let mut oracle =
                ShrinkOracle::new(self.judge, self.pool, self.on_smaller, &original, limits, end);
            oracle.doubts_reference = round > 0;

            let settled = self.round(&plan, &mut oracle, shrunk);
            shrunk.candidates += oracle.tried;
            shrunk.end = if plan.cut_short { ShrinkEnd::Backstop } else { oracle.end };
            if settled.as_ref().is_err_and(Error::is_stopped) {
                // Under a lowered limit, a time-out proves nothing until it is confirmed.
                let proven = oracle.shortest.filter(|_| !is_hasty);
                self.adopt(&plan, proven, shrunk);
            }
            if settled? {
                break;
            }
        }
        Ok(())
    }

    /// Reduces once under the trials' limits. Returns whether the result stood up to a fresh run.
    fn round(&self, plan: &ShrinkPlan, oracle: &mut ShrinkOracle, shrunk: &mut Shrunk) -> Result<bool> {
        if let Some(smaller) = plan.smallest_failure(&shrunk.best.test, oracle) {
            match self.confirm(&smaller.input, oracle, shrunk)? {
                Some(failing) => shrunk.best = plan.labelled(failing),
                None => return Ok(false),
            }
        }
        let start = &shrunk.best;
        let reduced = plan.reduce(self.judge.problem, start, oracle)?;
        if let Some(error) = oracle.error.take() {
            return Err(error);
        }
        if *reduced == *start.test.input {
            crate::exec::interrupt::check()?;
            return Ok(true);
        }
        let confirmed = self.confirm(&reduced, oracle, shrunk)?;
        let stood = confirmed.is_some();
        self.adopt(plan, confirmed, shrunk);
        Ok(stood)
    }

    /// Judges `input` afresh under the problem's own limits.
    fn confirm(&self, input: &[u8], oracle: &ShrinkOracle, shrunk: &Shrunk) -> Result<Option<FailingTest>> {
        let known = &shrunk.best.outcome;
        // A program that fails only sometimes gets more than one chance to show it.
        let chances = if known.verdict == Verdict::Tle { 1 } else { 10 };
        self.pool.with_executor(|executor| {
            let Some(test) = oracle.admit(input, executor)? else { return Ok(None) };
            if !oracle.has_sound_answer(&test, executor)? {
                return Ok(None);
            }
            for run in 1..=chances {
                let outcome = unless_helper_broke(self.judge.rerun(&test, known.verdict, executor))?;
                if let Some(mut outcome) = outcome.filter(|outcome| outcome.symptom() == known.symptom()) {
                    outcome.repeats = (run > 1).then_some(judge::Repeats { failed: 1, runs: run });
                    return Ok(Some(FailingTest { test, outcome }));
                }
            }
            Ok(None)
        })
    }

    fn adopt(&self, plan: &ShrinkPlan, smaller: Option<FailingTest>, shrunk: &mut Shrunk) {
        let Some(smaller) = smaller.filter(|smaller| smaller.test.input != shrunk.best.test.input) else {
            return;
        };
        let larger = std::mem::replace(&mut shrunk.best, plan.labelled(smaller));
        if shrunk.best.test.validity == Validity::Inferred && larger.test.validity != Validity::Inferred {
            shrunk.legal.get_or_insert(larger);
        }
    }

    /// Candidates are clean text, so shrinking makes sense only if the clean test fails too.
    fn drop_raw_bytes(&self, shrunk: &mut Shrunk) -> Result<bool> {
        let found = &shrunk.best;
        if *found.test.stdin() == *found.test.input {
            return Ok(true);
        }
        let test = Test { raw: None, ..found.test.clone() };
        let outcome = self.pool.with_executor(|executor| self.judge.confirmed_verdict(&test, executor))?;
        if outcome.symptom() == found.outcome.symptom() {
            shrunk.best = FailingTest { test, outcome };
            return Ok(true);
        }
        let hint = "it fails this way only on the bytes as they were saved, not on the cleaned test; \
                    leave out --raw to judge it on clean text";
        shrunk.hints.push(hint.into());
        Ok(false)
    }

    /// The limits to shrink under, tried in turn until a result is confirmed.
    ///
    /// Most time-outs are endless loops, which a far lower limit shows as well and far sooner. A
    /// program that is merely slow is held to a higher limit, or the result would sit on the edge.
    /// A wrong answer gets a second round in case the first led to a test on which the reference is unsound.
    fn rounds(&self, failure: &judge::Evaluation) -> Vec<Limits> {
        let limits = self.judge.problem.limits;
        if failure.verdict != Verdict::Tle {
            return vec![limits; 1 + usize::from(failure.rests_on_answer())];
        }
        let hasty = (limits.cpu / 15).max(self.usual_cpu * 3).max(Duration::from_millis(50));
        let mut rounds = Vec::from_iter((hasty < limits.cpu / 2).then_some(Limits { cpu: hasty, ..limits }));
        rounds.push(Limits { cpu: limits.cpu * 3 / 2, ..limits });
        rounds
    }
}
