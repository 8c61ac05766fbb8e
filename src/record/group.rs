//! Submissions that fail alike.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::submission::SubmissionResult;
use super::{Failure, Verdict};

/// Two or more submissions that fail alike on one test.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub verdict: Verdict,
    pub input: String,
    /// The test's size in words, such as "11 moves".
    pub size: String,
    /// Each is an `SubmissionResult::path`.
    pub submissions: Vec<String>,
}

impl Group {
    /// The groups of submissions whose own counterexamples are identical.
    pub fn of_identical(entries: &[SubmissionResult]) -> Vec<Self> {
        let members = entries.iter().filter_map(|entry| Some((Counterexample::of(entry)?, entry)));
        Self::gather(&Counterexample::by_frequency(entries.iter()), members)
    }

    /// Largest first, given the counterexample of `known` that each submission fails on.
    pub fn gather<'a>(
        known: &[Counterexample<'a>],
        members: impl Iterator<Item = (Counterexample<'a>, &'a SubmissionResult)>,
    ) -> Vec<Self> {
        let members: Vec<_> = members.collect();
        let group = |shared: &Counterexample| {
            let alike = members.iter().filter(|(own, _)| own == shared);
            let submissions: Vec<String> = alike.map(|(_, entry)| entry.path.clone()).collect();
            let Failure { input, size, .. } = shared.failure;
            (submissions.len() > 1).then(|| Self {
                verdict: shared.verdict,
                input: input.clone(),
                size: size.clone(),
                submissions,
            })
        };
        let mut groups: Vec<Self> = known.iter().filter_map(group).collect();
        groups.sort_by_key(|group| Reverse(group.submissions.len()));
        groups
    }
}

/// A test and a way of failing it. Two are equal if both agree.
#[derive(Debug, Clone, Copy)]
pub struct Counterexample<'a> {
    pub verdict: Verdict,
    pub failure: &'a Failure,
}

impl<'a> Counterexample<'a> {
    /// `None` unless the submission failed a test that the entry holds whole.
    pub fn of(entry: &'a SubmissionResult) -> Option<Self> {
        let verdict =
            entry.verdict.filter(|verdict| !matches!(verdict, Verdict::Ac | Verdict::Ce | Verdict::Je))?;
        let failure = entry
            .failure
            .as_ref()
            .filter(|failure| failure.input.len() < Failure::TEXT_BYTES && failure.diff.is_none())?;
        Some(Self { verdict, failure })
    }

    /// Each once: the commonest first, and the shortest among equals.
    pub fn by_frequency(entries: impl Iterator<Item = &'a SubmissionResult>) -> Vec<Self> {
        let mut counted: Vec<(Self, usize)> = Vec::new();
        for own in entries.filter_map(Self::of) {
            match counted.iter_mut().find(|(other, _)| *other == own) {
                Some((_, count)) => *count += 1,
                None => counted.push((own, 1)),
            }
        }
        counted.sort_by_key(|(own, count)| (Reverse(*count), own.failure.input.len()));
        counted.into_iter().map(|(own, _)| own).collect()
    }

    /// What must be the same besides the verdict: the wrong output, or the kind of crash.
    pub fn sign(&self) -> Option<&'a str> {
        match self.verdict {
            Verdict::Wa | Verdict::Pe => Some(&self.failure.actual),
            Verdict::Re => Some(&self.failure.message),
            _ => None,
        }
    }
}

impl PartialEq for Counterexample<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.verdict == other.verdict
            && self.failure.input == other.failure.input
            && self.sign() == other.sign()
    }
}
