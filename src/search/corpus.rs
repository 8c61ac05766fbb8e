//! What the programs have been seen to do, with a small test for each thing, and which of it deserves more tries.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::program::{Compared, Trace};
use crate::rng::Rng;

const MOST_FEATURES: usize = 1 << 15;
/// A longer test is kept only for a new branch, and not for a new count.
const SHORT_BYTES: usize = 8 << 10;
/// A loop that turns more often than the test has values is told apart by its exact count, up to this.
const EXACT_COUNTS: u64 = 64;
/// What one try for a feature weighs, in tests that have it.
const HITS_PER_TRY: u64 = 16;

/// Something that a run did.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Feature {
    /// An edge, or an outcome of a comparison.
    Branch(u64),
    /// How often one of those came about, or a kind of output.
    Count(u64),
}

/// A comparison: 0 for the submission or 1 for the reference, and its place there.
pub type Site = (usize, u64);

/// What one test made the programs do.
pub struct Observed {
    pub features: Vec<Feature>,
    traces: [Option<Trace>; 2],
}

/// A feature, with the shortest test that has it.
struct Entry {
    input: Arc<[u8]>,
    size: usize,
    hits: u64,
}

/// A comparison, with the test that has come nearest to making it a tie once more.
struct Goal {
    input: Arc<[u8]>,
    compared: Compared,
    has_tied: bool,
    /// Whether tests have left it at different distances. A loop's own condition is always at the same.
    varies: bool,
    hits: u64,
    /// Since it last came nearer.
    tries: u64,
}

/// Where a short search begins.
pub enum Start {
    Generator,
    Feature(Arc<[u8]>, Feature),
    Goal(Arc<[u8]>, Site, Compared),
}

#[derive(Default)]
pub struct Corpus {
    entries: FxHashMap<Feature, Entry>,
    goals: FxHashMap<Site, Goal>,
    /// The submission's blocks that were entered.
    pub blocks: BTreeSet<u32>,
}

/// Counts up to 8 are told apart, and larger ones in half octaves.
fn bucket(count: u64) -> u64 {
    if count <= 8 { count } else { 3 + u64::from(count.saturating_mul(count).ilog2()) }
}

/// Lengths and magnitudes of the first tokens, so that there are few kinds, and every branch of a program has its own.
fn kinds_of(output: &[u8], first: u64) -> Vec<u64> {
    let kind = |token: &[u8]| match str::from_utf8(token).ok().and_then(|text| text.parse::<i64>().ok()) {
        Some(number) => bucket(number.unsigned_abs()) << 1 | u64::from(number < 0),
        None => {
            1_000
                + token.iter().take(2).map(|&byte| u64::from(byte)).sum::<u64>() * 64
                + bucket(token.len() as u64)
        }
    };
    let tokens = Vec::from_iter(crate::text::words(output));
    tokens
        .iter()
        .zip(1..=first)
        .map(|(token, place)| place << 32 | kind(token))
        .chain([bucket(tokens.len() as u64)])
        .collect()
}

impl Observed {
    /// `traces` has the submission's first. Its `output` leads to large answers, and is all there is without a trace.
    pub fn new(input: &[u8], traces: [Option<Trace>; 2], output: &[u8]) -> Self {
        let mut features = Vec::from_iter(
            kinds_of(output, if traces[0].is_some() { 1 } else { 8 }).into_iter().map(Feature::Count),
        );
        let unexplained = input.len() as u64..=EXACT_COUNTS;
        for (program, trace) in
            traces.iter().enumerate().filter_map(|(at, trace)| Some((at, trace.as_ref()?)))
        {
            let key = |place: u64, detail: u64| FxBuildHasher.hash_one((program, place, detail));
            for &(edge, count) in &trace.edges {
                let kind = if unexplained.contains(&count) { count << 8 } else { bucket(count) };
                features.extend([Feature::Branch(key(edge, 0)), Feature::Count(key(edge, kind))]);
            }
            for Compared { site, outcomes, ties, .. } in &trace.comparisons {
                let each = [1, 2, 4].into_iter().filter(|outcome| outcomes & outcome != 0);
                features.extend(each.map(|outcome| Feature::Branch(key(!site, outcome.into()))));
                features.push(Feature::Count(key(!site, bucket(*ties) << 3 | u64::from(*outcomes))));
            }
        }
        Self { features, traces }
    }

    pub fn comparisons(&self) -> impl Iterator<Item = (Site, &Compared)> {
        self.traces.iter().enumerate().flat_map(|(program, trace)| {
            trace.iter().flat_map(|trace| &trace.comparisons).map(move |it| ((program, it.site), it))
        })
    }

    pub fn steps(&self) -> u64 {
        self.traces.iter().flatten().map(Trace::steps).fold(0, u64::saturating_add)
    }
}

fn distance(compared: &Compared) -> u64 {
    compared.closest.0.abs_diff(compared.closest.1)
}

/// A long test is slow to run, and an edit of it seldom meets the value that matters.
fn weight(input: &[u8]) -> u64 {
    4 + input.len() as u64 / 100
}

/// A number counts as one letter. Otherwise the shortest tests would all be full of ones, and tie everywhere.
fn size(input: &[u8]) -> usize {
    crate::text::words(input)
        .map(|word| if word.len() < 21 && word[word.len() - 1].is_ascii_digit() { 1 } else { word.len() })
        .sum()
}

impl Goal {
    fn cost(&self) -> u64 {
        self.hits.isqrt() * if self.has_tied { 3 } else { 1 } * if self.varies { 1 } else { 16 }
    }
}

impl Corpus {
    /// Each once, the shortest first.
    pub fn inputs(&self) -> Vec<&Arc<[u8]>> {
        let all = BTreeSet::from_iter(self.entries.values().map(|entry| (entry.input.len(), &entry.input)));
        all.into_iter().map(|(_, input)| input).collect()
    }

    /// How many branches it took that no earlier test has.
    pub fn new_branches(&self, observed: &Observed) -> usize {
        observed
            .features
            .iter()
            .filter(|it| matches!(it, Feature::Branch(_)) && !self.entries.contains_key(it))
            .count()
    }

    /// Returns whether the test did something new.
    pub fn add(&mut self, input: &Arc<[u8]>, observed: &Observed) -> bool {
        let (known, size) = (self.entries.len(), size(input));
        for feature in &observed.features {
            match self.entries.get_mut(feature) {
                Some(entry) => {
                    entry.hits += 1;
                    if size <= entry.size {
                        (entry.input, entry.size) = (input.clone(), size);
                    }
                }
                None if known < MOST_FEATURES
                    && (input.len() <= SHORT_BYTES || matches!(feature, Feature::Branch(_))) =>
                {
                    self.entries.insert(*feature, Entry { input: input.clone(), size, hits: 1 });
                }
                None => {}
            }
        }
        observed.comparisons().for_each(|(site, compared)| self.approach(site, compared, input));
        let is_new = self.entries.len() > known;
        self.blocks.extend(
            observed.traces[0].iter().filter(|_| is_new).flat_map(Trace::blocks).map(|block| block.0),
        );
        is_new
    }

    fn approach(&mut self, site: Site, &compared: &Compared, input: &Arc<[u8]>) {
        if self.goals.len() == MOST_FEATURES {
            return;
        }
        let fresh =
            || Goal { input: input.clone(), compared, has_tied: false, varies: false, hits: 0, tries: 0 };
        let goal = self.goals.entry(site).or_insert_with(fresh);
        let [old, new] = [&goal.compared, &compared].map(distance);
        goal.has_tied |= compared.ties > 0;
        goal.varies |= old != new && old.min(new) > 0;
        goal.hits += 1;
        let is_nearer = new > 0 && (new < old || old == 0);
        // At the same distance the test changes too, unless it gets much longer, so that the search can cross a plateau.
        let is_as_near = new == old && input.len() <= goal.input.len() + goal.tries as usize;
        if is_nearer && input.len() <= SHORT_BYTES.max(goal.input.len()) || is_as_near {
            (goal.compared, goal.input) = (compared, input.clone());
            goal.tries /= if is_nearer { 2 } else { 1 };
        }
    }

    /// One of a run's comparisons, most likely one that few tests reach and none has tied.
    pub fn promising<'a>(&self, observed: &'a Observed, rng: &mut Rng) -> Option<(Site, &'a Compared)> {
        let cost = |site: &Site| self.goals.get(site).map_or(0.01, |goal| goal.cost() as f64);
        // Each wins a race of exponential times as often as its cost is small.
        let times = observed
            .comparisons()
            .map(|it| (-((rng.bits() | 1) as f64 / u64::MAX as f64).ln() * cost(&it.0), it));
        times.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it)
    }

    /// The rarest features and the comparisons that have had the fewest tries, and fresh tests for the rest.
    pub fn starts(&mut self, count: usize) -> Vec<Start> {
        let mut starts = Vec::new();
        for _ in 0..count / 4 {
            let open = self.goals.iter_mut().filter(|(_, goal)| distance(&goal.compared) > 0);
            starts.extend(
                open.min_by_key(|(_, goal)| (goal.tries + 1) * goal.cost() * weight(&goal.input)).map(
                    |(site, goal)| {
                        goal.tries += 1;
                        Start::Goal(goal.input.clone(), *site, goal.compared)
                    },
                ),
            );
        }
        for turn in 0..count / 2 {
            // There are many more counts than branches, so each sort has its own turns.
            let wanted = self
                .entries
                .iter_mut()
                .filter(|(feature, _)| matches!(feature, Feature::Branch(_)) == (turn % 2 == 0));
            let Some((&feature, input)) = wanted
                .min_by_key(|(_, entry)| entry.hits * weight(&entry.input))
                .map(|(feature, entry)| (feature, entry.input.clone()))
            else {
                continue;
            };
            self.entries
                .values_mut()
                .filter(|entry| Arc::ptr_eq(&entry.input, &input))
                .for_each(|entry| entry.hits += HITS_PER_TRY);
            starts.push(Start::Feature(input, feature));
        }
        starts.resize_with(count, || Start::Generator);
        starts
    }
}
