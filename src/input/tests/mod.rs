//! Shrinks faults in small problems of many shapes, under the eye of validators that it is not shown.

mod arrays;
mod bench;
mod contest;
mod generating;
mod graphs;
mod language;
mod learning;
mod promises;
mod texts;

use super::{Evidence, Guard, Shape, invariants, reduce_blindly};
use bench::{Referee, Rng, Trial, line};

const SAMPLES: usize = 200;
const ALL: [&[Trial]; 5] = [arrays::TRIALS, contest::TRIALS, graphs::TRIALS, promises::TRIALS, texts::TRIALS];

fn trial(name: &str) -> &'static Trial {
    ALL.into_iter().flatten().find(|trial| trial.name.contains(name)).unwrap()
}

fn learn(samples: &[Vec<u8>], evidence: Evidence) -> Shape {
    Shape::learn(&samples.iter().map(Vec::as_slice).collect::<Vec<_>>(), evidence).unwrap()
}

/// The hardest start that the samples offer.
fn largest_failure<'a>(trial: &Trial, samples: &'a [Vec<u8>]) -> Option<&'a [u8]> {
    let failing = samples.iter().filter(|sample| trial.fails(sample).expect("the generator is legal"));
    failing.map(Vec::as_slice).max_by_key(|sample| sample.len())
}

#[track_caller]
fn assert_near_smallest(trial: &Trial, result: &[u8]) {
    assert_eq!(trial.fails(trial.smallest.as_bytes()), Some(true), "{}", trial.name);
    assert_eq!(trial.fails(result), Some(true), "{}", trial.name);
    assert!(result.len() <= 2 * trial.smallest.len(), "{}: {}", trial.name, result.escape_ascii());
}

/// `SHAPE_SEEDS` asks for more seeds than an ordinary run has time for.
fn assert_legal_and_small(oracle: &[Trial], seeds: u64) {
    let seeds = std::env::var("SHAPE_SEEDS").map_or(seeds, |seeds| seeds.parse().unwrap());
    for (trial, seed) in oracle.iter().flat_map(|trial| (0..seeds).map(move |seed| (trial, seed))) {
        let samples = trial.samples(seed, SAMPLES);
        let mut referee = Referee::new(trial);
        let start = largest_failure(trial, &samples).expect(trial.name);
        let result = learn(&samples, Evidence::Generated).reduce(start, Guard::None, &mut referee);
        assert_eq!(referee.illegal.first(), None, "{}, seed {seed}", trial.name);
        assert_near_smallest(trial, &result);
    }
}

#[test]
fn arrays_and_queries_stay_legal_and_come_within_twice_the_smallest() {
    assert_legal_and_small(arrays::TRIALS, 2);
}

#[test]
fn trees_and_graphs_stay_legal_and_come_within_twice_the_smallest() {
    assert_legal_and_small(graphs::TRIALS, 2);
}

#[test]
fn strings_and_grids_stay_legal_and_come_within_twice_the_smallest() {
    assert_legal_and_small(texts::TRIALS, 2);
}

#[test]
fn contest_problems_stay_legal_and_come_within_twice_the_smallest() {
    assert_legal_and_small(contest::TRIALS, 1);
}

#[test]
fn promises_that_are_easy_to_overlook_are_kept() {
    assert_legal_and_small(promises::TRIALS, 1);
}

#[test]
fn a_few_supplied_tests_lead_to_nothing_illegal() {
    for trial in ["k-th", "lucky", "queries on a tree", "worm", "permutation with", "walled maze"].map(trial)
    {
        for count in [5, 20] {
            let samples = trial.samples(count as u64, count);
            let Some(start) = largest_failure(trial, &samples) else { continue };
            let mut referee = Referee::new(trial);
            let result = learn(&samples, Evidence::Supplied).reduce(start, Guard::None, &mut referee);
            assert_eq!(referee.illegal.first(), None, "{}", trial.name);
            assert!(count == 5 || result.len() < start.len(), "{}", trial.name);
        }
    }
}

#[test]
fn a_validator_takes_counts_below_any_that_the_generator_makes() {
    let large_tree: fn(&mut Rng) -> String = |rng| format!("12\n{}", bench::table(&rng.tree(12, 1)));
    let large_array: fn(&mut Rng) -> String = |rng| format!("60\n{}", line(&rng.ints(60, 500, 900)));
    for (name, generate) in [("diameter", large_tree), ("inversions", large_array)] {
        let trial = &Trial { generate, ..*trial(name) };
        let samples = trial.samples(0, 50);
        let (shape, start) =
            (learn(&samples, Evidence::Generated), largest_failure(trial, &samples).unwrap());
        assert_eq!(shape.reduce(start, Guard::None, &mut Referee::new(trial))[..3], start[..3]);
        assert_near_smallest(trial, &shape.reduce(start, Guard::Validator, &mut Referee::new(trial)));
    }
}

#[test]
fn with_a_validator_counts_are_repaired_though_no_shape_is_known() {
    for trial in ["inversions", "worm", "several cases", "stack", "two sorted", "way through"].map(trial) {
        let samples = trial.samples(0, 50);
        let start = largest_failure(trial, &samples).unwrap();
        assert_near_smallest(trial, &reduce_blindly(start, &mut Referee::new(trial)));
    }
}

#[test]
fn the_result_does_not_depend_on_the_order_of_the_samples() {
    let trial = trial("knapsack");
    let mut samples = trial.samples(0, SAMPLES);
    let start = largest_failure(trial, &samples).unwrap().to_vec();
    let first = learn(&samples, Evidence::Generated).reduce(&start, Guard::None, &mut Referee::new(trial));
    samples.reverse();
    assert_eq!(
        learn(&samples, Evidence::Generated).reduce(&start, Guard::None, &mut Referee::new(trial)),
        first
    );
}

#[test]
fn a_failing_test_unlike_the_samples_is_learnt_from_too() {
    let trial = trial("inversions");
    let mut rng = Rng::new(0);
    let rising = |n| {
        let mut values = rng.ints(n, 1, 99);
        values.sort_unstable();
        format!("{n}\n{}", line(&values)).into_bytes()
    };
    let sorted: Vec<_> = (1..40).map(rising).collect();
    let shape = learn(&sorted, Evidence::Generated);
    assert_near_smallest(
        trial,
        &shape.reduce(b"9\n10 70 60 50 20 30 80 90 40\n", Guard::None, &mut Referee::new(trial)),
    );
    assert_eq!(shape.reduce(b"no\tarray\n", Guard::None, &mut Referee::new(trial)), b"no\tarray\n");
}

#[test]
fn damaged_samples_break_no_invariant() {
    let mut rng = Rng::new(0);
    let rounds = std::env::var("SHAPE_SEEDS").map_or(1, |seeds| 20 * seeds.parse::<u64>().unwrap());
    for (trial, seed) in
        ALL.into_iter().flatten().flat_map(|trial| (0..rounds).map(move |seed| (trial, seed)))
    {
        let mut data = trial.samples(seed, rng.int(3, 6) as usize).join(&b'~');
        for _ in 0..rng.int(0, 2) {
            let at = rng.int(0, data.len() as i64 - 1) as usize;
            let damage =
                rng.pick(&["", "0", "1", "9", "-", ".", "x", "\n", " ", "é", "\r\n", "9999999999999999999"]);
            data.splice(at..=at, damage.bytes());
        }
        invariants::check_shape(&data);
    }
}
