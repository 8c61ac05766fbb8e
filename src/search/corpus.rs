//! The tests that have made a program do something new, and the comparisons that have yet to go another way.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::program::{Compared, Trace};
use crate::rng::Rng;

const MOST_TESTS: usize = 1_000;
const MOST_BYTES: usize = 4 << 20;
const MOST_FEATURES: usize = 1 << 18;
/// How many of a test's comparisons are kept with it.
const MOST_PAIRS: usize = 24;
/// Less, equal and greater.
const ALL_OUTCOMES: u8 = 7;

/// What one test made the programs do.
#[derive(Default)]
pub struct Observed {
    /// The submission's first, then the reference's.
    pub traces: [Option<Trace>; 2],
    /// For a program that cannot be traced: the kinds of thing that it printed.
    pub outputs: Vec<u64>,
}

struct Entry {
    input: Arc<[u8]>,
    pairs: Vec<(i64, i64)>,
}

/// A comparison, with the test that has come nearest to making its two sides equal.
struct Goal {
    outcomes: u8,
    pair: (i64, i64),
    input: Arc<[u8]>,
    /// Since it last came nearer.
    tries: u32,
}

/// A test to mutate, and the two values to bring together in it.
pub type Parent = (Arc<[u8]>, Option<(i64, i64)>);

#[derive(Default)]
pub struct Corpus {
    entries: Vec<Entry>,
    features: FxHashSet<u64>,
    goals: BTreeMap<(usize, u64), Goal>,
    /// The submission's blocks that were entered.
    pub blocks: BTreeSet<u32>,
}

/// Counts up to 8 are told apart, and larger ones in half octaves.
fn bucket(count: u64) -> u64 {
    if count <= 8 { count } else { 3 + u64::from(count.saturating_mul(count).ilog2()) }
}

/// Lengths and magnitudes of the first tokens, so that there are few kinds, and every branch of a program has its own.
pub fn kinds_of(output: &[u8]) -> Vec<u64> {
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
        .zip(1..=8)
        .map(|(token, place)| place << 32 | kind(token))
        .chain([bucket(tokens.len() as u64)])
        .collect()
}

impl Corpus {
    pub fn inputs(&self) -> impl Iterator<Item = &Arc<[u8]>> {
        self.entries.iter().map(|entry| &entry.input)
    }

    /// Returns whether the test reached something new.
    pub fn add(&mut self, input: &Arc<[u8]>, observed: &Observed) -> bool {
        let (mut features, mut pairs) =
            (Vec::from_iter(observed.outputs.iter().map(|kind| !kind)), Vec::new());
        for (program, trace) in
            observed.traces.iter().enumerate().filter_map(|(at, trace)| Some((at, trace.as_ref()?)))
        {
            let mixed = |key: u64, detail: u64| {
                key.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (detail << 1 | program as u64)
            };
            features.extend(trace.edges.iter().map(|&(key, count)| mixed(key, bucket(count))));
            features.extend(trace.comparisons.iter().map(|it| mixed(!it.site, it.outcomes.into())));
            pairs.extend(
                trace.comparisons.iter().flat_map(|it| [it.closest, it.last]).filter(|pair| pair.0 != pair.1),
            );
            trace.comparisons.iter().for_each(|compared| self.approach(program, compared, input));
            self.blocks.extend(trace.blocks().map(|block| block.0).filter(|_| program == 0));
        }
        let known = self.features.len();
        self.features.extend(features.into_iter().filter(|_| known < MOST_FEATURES));
        if self.features.len() == known {
            return false;
        }
        Rng::new(0, known as u64).shuffle(&mut pairs);
        pairs.truncate(MOST_PAIRS);
        self.entries.push(Entry { input: input.clone(), pairs });
        while self.entries.len() > MOST_TESTS
            || self.inputs().map(|input| input.len()).sum::<usize>() > MOST_BYTES
        {
            let longest = (0..self.entries.len()).max_by_key(|&at| self.entries[at].input.len());
            self.entries.remove(longest.unwrap_or(0));
        }
        true
    }

    fn approach(
        &mut self,
        program: usize,
        &Compared { site, outcomes, closest, .. }: &Compared,
        input: &Arc<[u8]>,
    ) {
        let fresh = || Goal { outcomes, pair: closest, input: input.clone(), tries: 0 };
        if self.goals.len() == MOST_FEATURES {
            return;
        }
        let goal = self.goals.entry((program, site)).or_insert_with(fresh);
        let [old, new] = [goal.pair, closest].map(|(a, b)| a.abs_diff(b));
        goal.tries = if new < old || outcomes & !goal.outcomes != 0 { 0 } else { goal.tries };
        goal.outcomes |= outcomes;
        // On a tie the test changes too, unless that makes it much longer, so that the search can cross a plateau.
        if new < old || new == old && input.len() <= goal.input.len() + goal.tries as usize / 16 {
            (goal.pair, goal.input) = (closest, input.clone());
        }
    }

    /// `count` tests to mutate next: most for the comparisons that have had the fewest tries.
    pub fn parents(&mut self, count: usize, rng: &mut Rng) -> Vec<Parent> {
        let Self { entries, goals, .. } = self;
        let mut open = Vec::from_iter(goals.values_mut().filter(|goal| goal.outcomes != ALL_OUTCOMES));
        // A loop's own condition is never passed, so a comparison that has been equal is the less promising.
        let cost = |goal: &Goal| {
            (goal.tries as usize + 1)
                * if goal.outcomes & 2 == 0 { 1 } else { 8 }
                * (8 + goal.input.len() / 100)
        };
        let mut parent = |_| {
            if let Some(at) = (0..4)
                .filter_map(|_| rng.pick_from(0..open.len()))
                .min_by_key(|&at| cost(open[at]))
                .filter(|_| !rng.one_in(3))
            {
                open[at].tries += 1;
                return Some((open[at].input.clone(), Some(open[at].pair)));
            }
            let among = if rng.one_in(2) { entries.len().saturating_sub(16) } else { 0 }..entries.len();
            let entry = (0..2)
                .filter_map(|_| rng.pick_from(among.clone()))
                .map(|at| &entries[at])
                .min_by_key(|entry| entry.input.len())?;
            Some((entry.input.clone(), rng.pick_from(entry.pairs.iter().copied()).filter(|_| rng.one_in(3))))
        };
        (0..count).filter_map(&mut parent).collect()
    }
}
