//! Learns a spec from tests.
//!
//! `layout` finds the layouts that fit every sample. Rules are then proposed in the spec's own words, and those that
//! hold in all samples are kept, so whatever is learnt can be printed and edited. Where several layouts fit, a smaller
//! test must keep them all.

mod evidence;
mod indices;
mod layout;
mod ranges;
mod relate;
mod rows;
mod runs;
mod statistics;
mod study;

use std::sync::Arc;

use super::model::{Kind, Spec};
use super::oracle::Oracle;
use super::reduce::{self, Guard, Reading};
pub use evidence::Evidence;
use layout::Fit;
use study::Study;

/// Fewer tests than this say nothing about what varies.
const MIN_SAMPLES: usize = 3;
/// Learning reads the smallest samples, up to about this many bytes.
const SAMPLE_BYTES: usize = 400_000;
/// It reads this many samples even if they are larger, up to `MAX_SAMPLE_BYTES`.
const WANTED_SAMPLES: usize = 8;
const MAX_SAMPLE_BYTES: usize = 8 << 20;
/// A layout that is dearer than the likeliest by more than this must explain more than it.
const CLOSE_PRICE: u32 = 4;
/// The bits that a layout must save in each sample to be worth one unit of its price.
const BITS_PER_PRICE: f64 = 0.3;
/// With fewer samples than this, no rival is dropped for its price.
const DECISIVE_SAMPLES: usize = 30;
/// A rival is refuted if it takes this many more bits for each sample, and this many more in all.
const FAR_BITS: f64 = 8.0;
const DECISIVE_BITS: f64 = 1_000.0;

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
    pub(super) readings: Vec<Reading>,
    /// The likeliest, as its user would edit it.
    lines: Vec<String>,
    samples: Vec<Vec<u8>>,
    evidence: Evidence,
}

/// One way to read the samples.
struct Candidate {
    spec: Spec,
    lines: Vec<String>,
    price: u32,
    outline: usize,
    /// Roughly what it takes to write down a sample, given the spec.
    bits: f64,
}

impl Shape {
    pub fn learn(samples: &[&[u8]], evidence: Evidence) -> Result<Self, NotUnderstood> {
        Self::from_samples(affordable(samples)?, evidence)
    }

    fn from_samples(samples: Vec<Vec<u8>>, evidence: Evidence) -> Result<Self, NotUnderstood> {
        let lines: Option<Vec<_>> = samples.iter().map(|sample| layout::split(sample)).collect();
        let fits = layout::fits(&lines.ok_or(NotUnderstood::Spacing)?);
        let mut candidates =
            Vec::from_iter(fits.into_iter().filter_map(|fit| Candidate::learn(fit, &samples, evidence)));
        keep_likely(&mut candidates, samples.len());
        let lines = candidates.first().ok_or(NotUnderstood::NoLayout(samples.len()))?.lines.clone();
        let readings = candidates.into_iter().map(|candidate| Reading::new(candidate.spec.into())).collect();
        Ok(Self { readings, lines, samples, evidence })
    }

    pub fn spec(&self) -> &Arc<Spec> {
        &self.readings[0].spec
    }

    /// The likeliest first.
    pub fn specs(&self) -> Vec<Arc<Spec>> {
        self.readings.iter().map(|reading| reading.spec.clone()).collect()
    }

    /// The likeliest spec, a line each.
    pub fn describe(&self) -> Vec<String> {
        let ways = self.readings.len();
        let rivals =
            (ways > 1).then(|| format!("# the tests can be read in {ways} ways, and this is the likeliest"));
        self.lines.iter().cloned().chain(rivals).collect()
    }

    /// `input` is legal and fails. Returns it, or a smaller test that the oracle confirmed.
    pub fn reduce(&self, input: &[u8], guard: Guard, oracle: &mut dyn Oracle) -> Vec<u8> {
        let start = trimmed(input);
        // A test that was too large to learn from, or came later, may refute what was learnt.
        let relearnt = (!self.readings.iter().all(|reading| reading.admits(&start))).then(|| {
            Self::from_samples([&self.samples[..], std::slice::from_ref(&start)].concat(), self.evidence)
        });
        let readings = match &relearnt {
            None => &self.readings[..],
            Some(shape) => shape.as_ref().map_or(&[][..], |shape| &shape.readings),
        };
        let reduced = reduce::reduce(readings, &start, guard, oracle);
        if reduced == start { input.to_vec() } else { reduced }
    }
}

impl Candidate {
    fn learn(Fit { grammar, price, outline }: Fit, samples: &[Vec<u8>], evidence: Evidence) -> Option<Self> {
        let (layout, mut rules) = grammar.spec()?;
        let text = |layout: &[String], rules: &[String]| [layout, &[String::new()], rules].concat();
        let bare = Spec::parse(text(&layout, &rules).join("\n").as_bytes()).ok()?;
        let mut table = bare.empty_table();
        samples.iter().try_for_each(|sample| bare.read_into(&mut table, sample)).ok()?;
        let mut study = Study::new(&bare, &table, evidence);
        (0..bare.vars.len()).for_each(|var| study.about_runs_of(var));
        study.about_relations();
        rules.extend(study.ranges());
        let ranged = rules.len();
        rules.append(&mut study.rules);
        // Lines that are grouped wrongly widen the ranges of their names and hide the promises about them. A value
        // costs the logarithm of its range, less half a bit for each firm rule on it.
        let bits_of = |(var, seen): (usize, &ranges::Seen)| {
            let range =
                seen.values.last().zip(seen.values.first()).map_or(1, |(most, least)| most - least + 1);
            let choices = if bare.vars[var].kind == Kind::Letter {
                seen.values.len().max(1) as f64
            } else {
                range as f64
            };
            let is_given = matches!(bare.vars[var].kind, Kind::Text { .. }) && !bare.is_count(var);
            if is_given {
                0.0
            } else {
                table.values(var).count() as f64 * (choices.log2() - study.firm[var].min(8) as f64 / 2.0)
            }
        };
        let bits = study.seen.iter().enumerate().map(bits_of).sum::<f64>() / samples.len() as f64;
        let spec = Spec::parse(text(&layout, &rules).join("\n").as_bytes()).ok()?;
        // What the ranges say already is kept for edits that leave them, but is not worth reading.
        let ranges = Spec::parse(text(&layout, &rules[..ranged]).join("\n").as_bytes()).ok()?;
        let later = rules.split_off(ranged);
        rules.extend(
            later
                .into_iter()
                .filter(|rule| ranges.expression(rule).is_none_or(|rule| ranges.range(&rule).0 < 1)),
        );
        let lines = text(&without_unused_names(&layout, &rules), &rules);
        // A rule is learnt from the bare layout, and may change how a sample is read.
        let printed = Spec::parse(lines.join("\n").as_bytes()).ok()?;
        let fits = |sample: &Vec<u8>| spec.validate(sample).is_ok() && printed.validate(sample).is_ok();
        samples.iter().all(fits).then_some(Self { spec, lines, price, outline, bits })
    }
}

/// The layout without each `as i` that nothing needs.
fn without_unused_names(layout: &[String], rules: &[String]) -> Vec<String> {
    let words = |line: &'_ String| {
        Vec::from_iter(line.split(|letter: char| !letter.is_alphanumeric()).map(str::to_owned))
    };
    let all = Vec::from_iter(layout.iter().chain(rules).flat_map(words));
    let unused = all
        .windows(2)
        .filter(|two| two[0] == "as" && all.iter().filter(|word| **word == two[1]).count() == 1);
    let unused = Vec::from_iter(unused.map(|two| format!(" as {}", two[1])));
    let strip = |line: &String| {
        unused.iter().fold(line.clone(), |line, alias| {
            let is_whole =
                |&(at, _): &(usize, &str)| !line[at + alias.len()..].starts_with(char::is_alphanumeric);
            line.match_indices(alias)
                .find(is_whole)
                .map_or(line.clone(), |(at, _)| format!("{}{}", &line[..at], &line[at + alias.len()..]))
        })
    };
    layout.iter().map(strip).collect()
}

/// Sorts the candidates, the likeliest first, and drops those that cannot be the one meant.
fn keep_likely(candidates: &mut Vec<Candidate>, samples: usize) {
    let length = |candidate: &Candidate| candidate.bits + f64::from(candidate.price) * BITS_PER_PRICE;
    candidates.sort_by(|a, b| length(a).total_cmp(&length(b)));
    let Some(&Candidate { price, bits, outline, .. }) = candidates.first() else { return };
    // A few small tests can make a wrong reading look good, and so can more names to fit. So a simpler rival always stays.
    let is_refuted = |rival: &Candidate| {
        rival.price >= price
            && (rival.bits - bits) * samples as f64 > DECISIVE_BITS
            && rival.bits > bits + FAR_BITS
    };
    let is_needless = |rival: &Candidate| {
        samples >= DECISIVE_SAMPLES
            && rival.price > price + CLOSE_PRICE
            && rival.bits + BITS_PER_PRICE >= bits
    };
    candidates.retain(|rival| rival.outline == outline || !is_refuted(rival) && !is_needless(rival));
}

/// With no blanks at the ends of its lines, which no statement asks for.
pub(super) fn trimmed(test: &[u8]) -> Vec<u8> {
    let lines = test.split_inclusive(|&byte| byte == b'\n');
    lines.flat_map(|line| line.trim_ascii_end().iter().chain(b"\n")).copied().collect()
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
        kept.push(trimmed(sample));
    }
    if kept.len() < MIN_SAMPLES { Err(NotUnderstood::TooLarge) } else { Ok(kept) }
}
