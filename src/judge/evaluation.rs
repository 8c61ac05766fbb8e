//! A verdict, with the run that earned it.

use crate::exec::{Exceeded, Exit, Limits, Run};
use crate::problem::Test;
use crate::record::Verdict;
use crate::text::{Judgement, Mismatch};

/// The result of one submission on one test.
#[derive(Debug, Clone)]
pub struct Evaluation {
    pub verdict: Verdict,
    /// Why it was rejected; an empty message for `AC`.
    pub reason: Mismatch,
    /// Accepted, though a plain diff against the reference would reject it.
    pub differs_from_reference: bool,
    pub score: Option<crate::text::Score>,
    /// One for each pass, if the run was recorded.
    pub transcripts: Vec<crate::exec::Transcript>,
    pub is_deadlock: bool,
    pub run: Run,
    /// Present if runs on this very test disagreed.
    pub repeats: Option<Repeats>,
}

/// How often a program that fails only sometimes was seen to fail.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Repeats {
    pub failed: u32,
    pub runs: u32,
}

/// What two failures share if they are failures "in the same way".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symptom {
    verdict: Verdict,
    crash: Option<Exit>,
}

/// A test, and how the submission failed it.
#[derive(Debug, Clone)]
pub struct FailingTest {
    pub test: Test,
    pub outcome: Evaluation,
}

impl Evaluation {
    /// For a run that broke a limit or did not exit cleanly.
    pub fn unfinished(run: Run, limits: &Limits) -> Self {
        let verdict = match run.exceeded {
            Some(Exceeded::Cpu | Exceeded::Wall) => Verdict::Tle,
            Some(Exceeded::Memory) => Verdict::Mle,
            Some(Exceeded::Output) => Verdict::Ole,
            None => Verdict::Re,
        };
        let reason = Mismatch::new(run.ending(limits));
        Self { verdict, reason, ..Self::checked(run, &Judgement::Right) }
    }

    pub(super) fn checked(run: Run, judgement: &Judgement) -> Self {
        let differs_from_reference = *judgement == Judgement::RightOtherwise;
        let verdict = Verdict::of(judgement);
        let reason = judgement.mismatch().cloned().unwrap_or_else(|| Mismatch::new(""));
        Self {
            verdict,
            reason,
            differs_from_reference,
            score: judgement.score(),
            transcripts: Vec::new(),
            is_deadlock: false,
            run,
            repeats: None,
        }
    }

    /// What a traced build recorded.
    pub fn trace(&self) -> Option<crate::program::Trace> {
        crate::program::Trace::parse(self.run.collected.first()?.as_ref()?)
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Ac
    }

    /// Whether it is a failure that another answer could turn into a pass.
    pub fn rests_on_answer(&self) -> bool {
        matches!(self.verdict, Verdict::Wa | Verdict::Pe)
    }

    pub fn symptom(&self) -> Symptom {
        Symptom { verdict: self.verdict, crash: (self.verdict == Verdict::Re).then_some(self.run.exit) }
    }
}
