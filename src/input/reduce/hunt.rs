//! The smallest failing test so far, and the one order in which every step makes progress.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};

use crate::input::oracle::Oracle;

/// Enough candidates to keep several cores busy, and few enough that little is made in vain.
const BATCH: usize = 8;
const BATCH_BYTES: usize = 200_000;
/// The oracle bounds the candidates that are run. This bounds those that are made, in bytes, because
/// rules may refuse nearly all of them. A small one counts as `LEAST_WORK`.
const MAX_WORK: usize = 150_000_000;
const LEAST_WORK: usize = 1_000;

pub struct Hunt<'a> {
    best: Vec<u8>,
    oracle: &'a mut dyn Oracle,
    /// Fingerprints of the candidates that did not fail.
    passed: HashSet<u64>,
    work: usize,
}

impl<'a> Hunt<'a> {
    pub fn new(input: &[u8], oracle: &'a mut dyn Oracle) -> Self {
        Self { best: input.to_vec(), oracle, passed: HashSet::new(), work: 0 }
    }

    pub fn best(&self) -> &[u8] {
        &self.best
    }

    pub fn into_best(self) -> Vec<u8> {
        self.best
    }

    pub fn is_over(&self) -> bool {
        self.work > MAX_WORK || self.oracle.exhausted()
    }

    /// How many candidates were run in vain.
    pub fn misses(&self) -> usize {
        self.passed.len()
    }

    /// Takes the first candidate that is smaller, admitted and failing, and returns its label.
    pub fn offer<T>(
        &mut self,
        mut candidates: impl Iterator<Item = (T, Option<Vec<u8>>)>,
        admits: impl Fn(&[u8]) -> bool,
    ) -> Option<T> {
        let to_beat = size(&self.best);
        loop {
            let (mut labels, mut batch) = (Vec::new(), Vec::new());
            while batch.len() < (BATCH_BYTES / self.best.len().max(1)).clamp(2, BATCH) && !self.is_over() {
                let Some((label, test)) = candidates.next() else { break };
                self.work += self.best.len().max(LEAST_WORK);
                let Some(test) = test.filter(|test| !test.is_empty() && size(test) < to_beat) else {
                    continue;
                };
                if !self.passed.contains(&fingerprint(&test)) && !batch.contains(&test) && admits(&test) {
                    labels.push(label);
                    batch.push(test);
                }
            }
            if batch.is_empty() {
                return None;
            }
            let hit = self.oracle.first_failing(&batch).map(|hit| hit.candidate);
            self.passed.extend(batch[..hit.unwrap_or(batch.len())].iter().map(|test| fingerprint(test)));
            if let Some(hit) = hit {
                self.best = batch.swap_remove(hit);
                return Some(labels.swap_remove(hit));
            }
        }
    }
}

/// Fewer tokens, then fewer bytes, then simpler bytes.
fn size(test: &[u8]) -> (usize, usize, Vec<u8>) {
    let tokens = test.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).count();
    (tokens, test.len(), test.iter().map(|&byte| plainness(byte)).collect())
}

/// Bytes are simpler the lower they are, but a dot, which is open ground on most maps, is the simplest.
pub fn plainness(byte: u8) -> u8 {
    if byte == b'.' { 0 } else { byte }
}

fn fingerprint(test: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(test);
    hasher.finish()
}
