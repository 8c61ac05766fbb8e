//! The suite catches every fault in the catalogue, and each is shrunk to about the smallest test.

use std::collections::BTreeSet;

use super::faults::{CATALOGUE, Fault};
use crate::builtin::abbott::Abbott;
use crate::builtin::abbott::maze::Maze;
use crate::builtin::common::trial::{self, KnownFault};
use crate::builtin::common::{ReadTest, Rng, TestDesign};
use crate::problem::{Direction, InputFormat};

#[test]
fn the_suite_catches_every_fault_under_any_seed() {
    for seed in [2, 1 << 40] {
        let suite = trial::suite(&Abbott, seed);
        for &(fault, _) in CATALOGUE {
            assert!(suite.iter().any(|test| fault.run(test).is_some()), "{fault:?} survives seed {seed}");
        }
    }
}

#[test]
fn every_kind_of_fault_shrinks_to_within_15_percent_of_the_fewest_turns_known() {
    let suite = trial::suite(&Abbott, 1);
    for &(fault, fewest) in trial::one_of_each_kind(CATALOGUE) {
        let shrunk = trial::judge(&Abbott, &|mazes| fault.run(mazes), &suite).unwrap();
        assert!((fewest..=fewest * 115 / 100).contains(&shrunk.units), "{fault:?}: {}", shrunk.text);
    }
}

#[test]
fn one_fault_gives_one_counterexample_whatever_test_it_was_found_on() {
    let suite = trial::suite(&Abbott, 5);
    for fault in [Fault::DepthFirst, Fault::TraceStopsEarly, Fault::StaleSigns, Fault::DigitsSwallowed] {
        let solver = |mazes: &[Maze]| fault.run(mazes);
        let failing = suite.iter().filter(|test| solver(test).is_some()).take(4);
        let results: Vec<_> = failing.map(|test| trial::shrink(&Abbott, &solver, test, 5000).text).collect();
        assert!(results.len() > 1 && results.iter().collect::<BTreeSet<_>>().len() == 1, "{results:?}");
    }
}

#[test]
fn a_time_out_in_a_packed_test_is_shrunk_in_15_slow_runs() {
    let solver = |mazes: &[Maze]| Fault::FirstUnmarked.run(mazes).filter(|&flaw| flaw == KnownFault::Crash);
    let test = trial::suite(&Abbott, 1).into_iter().rfind(|test| solver(test).is_some()).unwrap();
    let shrunk = trial::shrink(&Abbott, &solver, &test, 5000);
    assert_eq!((test.len(), shrunk.units), (200, 5));
    assert!(shrunk.failed_runs <= 15, "{} slow runs", shrunk.failed_runs);
}

#[test]
fn only_what_the_fault_needs_is_left_of_a_name_or_an_order() {
    let suite = trial::suite(&Abbott, 1);
    let shrunk = |fault: Fault| trial::judge(&Abbott, &|mazes| fault.run(mazes), &suite).unwrap().text;
    assert_eq!(shrunk(Fault::Name(19)), format!("{}\n1 1 E 1 1\n0\nEND\n", "A".repeat(20)));
    assert_eq!(shrunk(Fault::EndsAt("END")), "ENDA\n1 1 E 1 1\n0\nEND\n");
    assert_eq!(shrunk(Fault::TurnsInOrder), "A\n1 1 S 2 2\n2 1 SFL *\n0\nEND\n");
}

#[test]
fn a_test_outside_the_statement_is_made_legal_if_it_then_still_fails() {
    let test = Abbott::read_test(b"two words\n1 1 N 2 2\n0\nB\n1 3 W 2 2\n1 2 WLR *\n0\nEND\n").unwrap();
    let westward =
        |mazes: &[Maze]| mazes.iter().position(|maze| maze.heading == Direction::West).map(KnownFault::Wrong);
    assert_eq!(trial::shrink(&Abbott, &westward, &test, 5000).text, "A\n1 2 W 1 1\n0\nEND\n");
    let spaced =
        |mazes: &[Maze]| mazes.iter().position(|maze| maze.name.contains(&b' ')).map(KnownFault::Wrong);
    assert_eq!(trial::shrink(&Abbott, &spaced, &test, 5000).instances, test);
}

#[test]
fn every_pass_copes_with_mazes_of_any_size() {
    let mut rng = Rng::new(0, 0);
    for test in trial::suite(&Abbott, 9).iter().step_by(6) {
        let maze = &test[test.len() / 2];
        let proposals = Abbott::PASSES.iter().chain(Abbott::SEARCHES).flat_map(|pass| pass(maze, &mut rng));
        assert!(proposals.filter(Maze::is_legal).count() > 0);
        assert!(Abbott::related_pairs(maze).as_flattened().iter().all(Maze::is_legal));
    }
}

#[test]
fn sizes_are_given_in_turns_signs_and_mazes() {
    assert_eq!(Abbott.measure(b"A\n1 1 E 1 2\n0\nEND\n").words, "no signs");
    let size = Abbott.measure(b"A\n1 1 E 1 2\n0\nB\n1 1 E 1 3\n1 2 EFR NL *\n0\nEND\n");
    assert_eq!((size.instances, size.units, size.words.as_str()), (2, 3, "2 mazes, 3 turns on 2 signs"));
}
