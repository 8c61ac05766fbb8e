//! Submissions that fail alike.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::failure::Failure;
use super::submission::SubmissionResult;
use super::verdict::Verdict;

/// Two or more submissions that fail alike on one test.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub verdict: Verdict,
    pub input: Arc<str>,
    /// The test's size in words, such as "11 moves".
    pub size: String,
    /// Each is a `SubmissionResult::path`.
    pub submissions: Vec<String>,
}

impl Group {
    /// Each failing submission joins the commonest counterexample on which it fails alike. The largest group is first.
    pub fn of(entries: &[SubmissionResult]) -> Vec<Self> {
        let failing = Vec::from_iter(
            entries.iter().filter_map(|entry| Counterexample::of(entry).map(|own| (entry, own.key(), own))),
        );
        let mut counted = HashMap::<&str, (usize, usize)>::new();
        failing
            .iter()
            .enumerate()
            .for_each(|(place, (_, key, _))| counted.entry(key).or_insert((0, place)).0 += 1);
        let mut members = BTreeMap::<_, Vec<String>>::new();
        for (entry, key, _) in &failing {
            let ranks = entry.fails_alike.iter().chain([key]).filter_map(|key| counted.get(key.as_str()));
            let best = ranks
                .map(|&(count, place)| (Reverse(count), failing[place].2.failure.input.len(), place))
                .min();
            members.entry(best).or_default().push(entry.path.clone());
        }
        let group = |(rank, submissions): (Option<(_, _, usize)>, Vec<String>)| {
            let Counterexample { verdict, failure } = failing[rank?.2].2;
            (submissions.len() > 1).then(|| Self {
                verdict,
                input: failure.input.clone(),
                size: failure.size.clone(),
                submissions,
            })
        };
        let mut groups = Vec::from_iter(members.into_iter().filter_map(group));
        groups.sort_by_key(|group| Reverse(group.submissions.len()));
        groups
    }
}

/// A test and a way of failing it.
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

    /// What must be the same besides the verdict: the wrong output, or the kind of crash.
    pub fn sign(&self) -> Option<&'a str> {
        match self.verdict {
            Verdict::Wa | Verdict::Pe if self.failure.transcript.is_empty() => Some(&self.failure.actual),
            Verdict::Wa | Verdict::Re => Some(&self.failure.message),
            _ => None,
        }
    }

    /// The same for two that agree in the test and in the way.
    pub fn key(&self) -> String {
        let hashes = [&self.failure.input, self.sign().unwrap_or_default()]
            .map(|text| blake3::hash(text.as_bytes()).to_hex());
        format!("{}-{}-{}", self.verdict, &hashes[0][..16], &hashes[1][..16])
    }
}
