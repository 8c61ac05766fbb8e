//! Shrinks a test of any problem and keeps it legal, by learning what the problem's tests look like.
//!
//! `syntax` finds the grammars that give back every sample byte for byte, and `rules` finds what
//! else holds in all of them. A grammar with its rules is a reading. `reduce` edits the failing test
//! and offers only what every reading admits, so where two readings fit, neither is guessed.
//! Nothing here does I/O or depends on chance.

mod evidence;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod oracle;
mod reading;
mod reduce;
mod rules;
mod statistics;
mod syntax;
mod table;
#[cfg(test)]
mod tests;

use reading::Reading;

pub use evidence::{Evidence, Guard};
pub use oracle::{Hit, Oracle};
pub use reduce::reduce_blindly;

/// Fewer tests than this say nothing about what varies.
const MIN_SAMPLES: usize = 3;
/// Learning reads the smallest samples, up to about this many bytes.
const SAMPLE_BYTES: usize = 400_000;
/// It reads this many samples even if they are larger, up to `MAX_SAMPLE_BYTES`.
const WANTED_SAMPLES: usize = 8;
const MAX_SAMPLE_BYTES: usize = 8 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum NotUnderstood {
    #[error("it takes {MIN_SAMPLES} different tests to learn their shape, and there are only {0}")]
    TooFew(usize),
    #[error("the tests are too large to learn their shape from")]
    TooLarge,
    #[error("the tests hold tabs, indentation or runs of spaces, which may be part of the data")]
    Spacing,
    #[error("no layout of counts, lists and lines fits all {0} tests")]
    NoLayout(usize),
}

/// What the tests of one problem have in common.
#[derive(Debug)]
pub struct Shape {
    /// The likeliest first; never empty.
    readings: Vec<Reading>,
    samples: Vec<Vec<u8>>,
    evidence: Evidence,
}

impl Shape {
    pub fn learn(samples: &[&[u8]], evidence: Evidence) -> Result<Self, NotUnderstood> {
        Self::from_samples(affordable(samples)?, evidence)
    }

    fn from_samples(samples: Vec<Vec<u8>>, evidence: Evidence) -> Result<Self, NotUnderstood> {
        let lines: Option<Vec<_>> = samples.iter().map(|sample| syntax::split(sample)).collect();
        let readings = Reading::all(&lines.ok_or(NotUnderstood::Spacing)?, evidence);
        if readings.is_empty() {
            return Err(NotUnderstood::NoLayout(samples.len()));
        }
        Ok(Self { readings, samples, evidence })
    }

    /// The layout and then the rules, in words, a line each.
    pub fn describe(&self) -> Vec<String> {
        let mut lines = rules::describe(&self.readings[0].grammar, &self.readings[0].rules);
        if self.readings.len() > 1 {
            lines.push(format!(
                "the tests can be read in {} ways, and a smaller test must fit them all",
                self.readings.len()
            ));
        }
        lines
    }

    /// `input` is legal and fails. Returns it, or a smaller test that the oracle confirmed.
    pub fn reduce(&self, input: &[u8], guard: Guard, oracle: &mut dyn Oracle) -> Vec<u8> {
        // A test that was too large to learn from, or came later, may refute what was learnt.
        let relearnt = (!self.readings.iter().all(|reading| reading.admits(input)))
            .then(|| Self::from_samples([&self.samples[..], &[input.to_vec()]].concat(), self.evidence));
        let readings = match &relearnt {
            None => &self.readings[..],
            Some(shape) => shape.as_ref().map_or(&[][..], |shape| &shape.readings),
        };
        reduce::reduce(readings, input, guard, oracle)
    }
}

/// The samples to learn from, the smallest first.
fn affordable(samples: &[&[u8]]) -> Result<Vec<Vec<u8>>, NotUnderstood> {
    let mut sorted = samples.to_vec();
    sorted.sort_by_key(|sample| (sample.len(), *sample));
    let different = sorted.chunk_by(|a, b| a == b).count();
    if different < MIN_SAMPLES {
        return Err(NotUnderstood::TooFew(different));
    }
    let (mut kept, mut bytes) = (Vec::new(), 0);
    for sample in sorted {
        bytes += sample.len();
        if bytes > if kept.len() < WANTED_SAMPLES { MAX_SAMPLE_BYTES } else { SAMPLE_BYTES } {
            break;
        }
        kept.push(sample.to_vec());
    }
    if kept.len() < MIN_SAMPLES { Err(NotUnderstood::TooLarge) } else { Ok(kept) }
}
