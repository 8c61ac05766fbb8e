//! Shrinks faults in small problems of many shapes, under the eye of validators that it is not shown.

mod arrays;
mod bench;
mod graphs;
mod texts;

use bench::{Referee, Trial};

use super::{Evidence, Guard, Shape};

fn trials() -> impl Iterator<Item = &'static Trial> {
    [arrays::TRIALS, graphs::TRIALS, texts::TRIALS].into_iter().flatten()
}

#[test]
fn every_candidate_is_legal_and_the_result_is_within_twice_the_smallest() {
    for trial in trials() {
        let samples = trial.samples(0, 150);
        let samples: Vec<&[u8]> = samples.iter().map(Vec::as_slice).collect();
        let start = samples.iter().find(|sample| trial.fails(sample) == Some(true)).unwrap();
        let mut referee = Referee::new(trial);
        let result =
            Shape::learn(&samples, Evidence::Generated).unwrap().reduce(start, Guard::None, &mut referee);
        assert_eq!(referee.illegal.first(), None, "{}", trial.name);
        assert!(result.len() <= 2 * trial.smallest.len(), "{}", trial.name);
    }
}
