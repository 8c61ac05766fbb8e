//! What is kept of the tests that a submission has been through. It does not grow with their number.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::judge::Evaluation;
use crate::problem::{AnswerKind, Test};
use crate::record::SubmissionResult;

/// The little that is needed of one judged test.
#[derive(Debug, Clone, Copy)]
pub struct TestSummary {
    passed: bool,
    instances: u64,
    cpu: Duration,
    peak_kib: u64,
    forked: bool,
    has_answer: bool,
    /// Where its answer is from, if that is blank.
    blank_answer: Option<AnswerKind>,
    differs_from_reference: bool,
    /// Of the input, if an outside generator made it.
    hash: Option<u64>,
}

impl TestSummary {
    pub fn of(test: &Test, outcome: &Evaluation) -> Self {
        let hash = |_| {
            u64::from_le_bytes(std::array::from_fn({
                let hash = blake3::hash(&test.input);
                move |byte| hash.as_bytes()[byte]
            }))
        };
        Self {
            passed: outcome.passed(),
            instances: test.instances,
            cpu: outcome.run.cpu,
            peak_kib: outcome.run.peak_kib,
            forked: outcome.run.forked,
            has_answer: test.answer.is_some(),
            blank_answer: test.has_blank_answer().then_some(test.answer_kind),
            differs_from_reference: outcome.differs_from_reference,
            hash: test.seed.map(hash),
        }
    }

    /// For a run of a traced build, whose time and memory are not the program's.
    pub fn without_usage(self) -> Self {
        Self { cpu: Duration::ZERO, peak_kib: 0, ..self }
    }

    /// The same test, with its answer set aside.
    pub fn only_run(self) -> Self {
        Self { passed: true, has_answer: false, blank_answer: None, ..self }
    }
}

/// Running totals.
#[derive(Debug, Default)]
pub struct Totals {
    pub tests: u64,
    pub passed: u64,
    pub planned: Option<u64>,
    /// With no reference, a stress run is one for crashes.
    pub is_stress: bool,
    pub forked: u64,
    pub passed_without_answer: u64,
    pub blank_answer_files: u64,
    pub blank_reference_answers: u64,
    /// Tests from an outside generator.
    pub generated: u64,
    pub differs_from_reference: bool,
    pub max_passing_cpu: Duration,
    instances: u64,
    max_cpu: Duration,
    max_peak_kib: u64,
    distinct: Distinct,
}

impl Totals {
    pub fn planning(planned: Option<u64>) -> Self {
        Self { planned, ..Self::default() }
    }

    pub fn add(&mut self, mark: TestSummary) {
        self.tests += 1;
        self.instances += mark.instances;
        self.forked += u64::from(mark.forked);
        self.differs_from_reference |= mark.differs_from_reference;
        self.max_cpu = self.max_cpu.max(mark.cpu);
        self.max_peak_kib = self.max_peak_kib.max(mark.peak_kib);
        if mark.passed {
            self.passed += 1;
            self.passed_without_answer += u64::from(!mark.has_answer);
            self.blank_answer_files +=
                u64::from(mark.blank_answer.is_some_and(|kind| kind != AnswerKind::Made));
            self.blank_reference_answers += u64::from(mark.blank_answer == Some(AnswerKind::Made));
            self.max_passing_cpu = self.max_passing_cpu.max(mark.cpu);
        }
        if let Some(hash) = mark.hash {
            self.generated += 1;
            self.distinct.insert(hash);
        }
    }

    /// A test that was not run, since it is the same as one that was.
    pub fn add_repeat(&mut self, passed: bool) {
        self.tests += 1;
        self.passed += u64::from(passed);
    }

    pub fn distinct(&self) -> u64 {
        self.distinct.count().min(self.generated)
    }

    pub fn write_to(&self, entry: &mut SubmissionResult) {
        entry.tests = self.tests;
        entry.passed = self.passed;
        entry.planned = self.planned;
        entry.only_run = self.passed_without_answer;
        entry.distinct = (self.generated > 0).then(|| self.distinct());
        entry.instances = self.instances;
        entry.max_cpu_ms = u64::try_from(self.max_cpu.as_micros().div_ceil(1000)).unwrap_or(u64::MAX);
        entry.max_memory_kib = self.max_peak_kib;
    }
}

/// Counts distinct hashes: exactly up to `KEPT`, and beyond that to about 0.4%, from how densely
/// the smallest ones lie.
#[derive(Debug, Default)]
struct Distinct {
    smallest: BTreeSet<u64>,
    overflowed: bool,
}

impl Distinct {
    const KEPT: usize = 1 << 16;

    fn insert(&mut self, hash: u64) {
        if self.smallest.insert(hash) && self.smallest.len() > Self::KEPT {
            self.smallest.pop_last();
            self.overflowed = true;
        }
    }

    fn count(&self) -> u64 {
        match self.smallest.last() {
            Some(&largest) if self.overflowed => {
                u64::try_from(((Self::KEPT as u128 - 1) << 64) / u128::from(largest)).unwrap_or(u64::MAX)
            }
            _ => self.smallest.len() as u64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(values: impl Iterator<Item = u64>) -> (u64, usize) {
        let mut distinct = Distinct::default();
        for value in values {
            let hash = blake3::hash(&value.to_le_bytes());
            distinct.insert(u64::from_le_bytes(*hash.as_bytes().first_chunk().unwrap()));
        }
        (distinct.count(), distinct.smallest.len())
    }

    #[test]
    fn a_few_distinct_tests_are_counted_exactly() {
        assert_eq!(count((0..5000).map(|n| n % 777)).0, 777);
    }

    #[test]
    fn very_many_are_estimated_in_bounded_memory() {
        let (estimate, kept) = count(0..200_000);
        assert!(estimate.abs_diff(200_000) < 3000, "{estimate}");
        assert_eq!(kept, Distinct::KEPT);
    }
}
