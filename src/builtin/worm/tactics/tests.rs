//! The suite catches every fault in the catalogue, and each is shrunk to about the smallest test.

use super::faults::{CATALOGUE, Fault};
use crate::builtin::common::trial::{self, KnownFault};
use crate::builtin::worm::Worm;
use crate::builtin::worm::game::Game;
use crate::problem::{Direction, InputFormat};

fn games(all: &[&str]) -> Vec<Game> {
    all.iter().map(|letters| Game::from_letters(letters).unwrap()).collect()
}

#[test]
fn the_suite_catches_every_fault_under_any_seed() {
    for seed in [2, 1 << 40] {
        let suite = trial::suite(&Worm, seed);
        for &(fault, _) in CATALOGUE {
            assert!(suite.iter().any(|test| fault.run(test).is_some()), "{fault:?} survives seed {seed}");
        }
    }
}

#[test]
fn every_kind_of_fault_shrinks_to_within_15_percent_of_the_fewest_moves_known() {
    let suite = trial::suite(&Worm, 1);
    for &(fault, fewest) in trial::one_of_each_kind(CATALOGUE) {
        let shrunk = trial::judge(&Worm, &|games| fault.run(games), &suite).unwrap();
        assert!((fewest..=fewest * 115 / 100).contains(&shrunk.units), "{fault:?}: {shrunk:?}");
        assert!(shrunk.runs <= 300, "{fault:?}: {shrunk:?}");
    }
}

#[test]
fn a_tail_that_leaves_late_gives_the_same_11_moves_from_any_test() {
    let solver = |games: &[Game]| Fault::TailLeavesLate.run(games);
    let suite = trial::suite(&Worm, 7);
    let failing: Vec<_> = suite.iter().filter(|test| solver(test).is_some()).take(3).collect();
    assert_eq!(failing.len(), 3);
    for test in failing {
        assert_eq!(trial::shrink(&Worm, &solver, test, 5000).text, "11\nNWWWWWWWWWS\n0\n");
    }
}

#[test]
fn a_fault_is_shrunk_though_packs_hide_it() {
    let fault = Fault::Wall(Direction::South, -1);
    let first = |games: &[Game]| fault.run(&games[..1]);
    let last =
        |games: &[Game]| fault.run(&games[games.len() - 1..]).map(|_| KnownFault::Wrong(games.len() - 1));
    let alone = |games: &[Game]| fault.run(games).filter(|_| games.len() == 1);
    // A crash on another game of the test is no failure of the same kind.
    let masked = |games: &[Game]| {
        if games.iter().any(|game| game.moves.len() == 3) {
            Some(KnownFault::Crash)
        } else {
            fault.run(games)
        }
    };
    let start = games(&[&format!("NEEESES{}WSSSSEEN", "S".repeat(20))]);
    for solver in [&first as trial::Solver<Game>, &last, &alone, &masked] {
        assert_eq!(trial::shrink(&Worm, solver, &start, 5000).instances, games(&[&"S".repeat(25)]));
    }
}

#[test]
fn a_leak_between_games_far_apart_keeps_just_those_two() {
    let solver = |games: &[Game]| {
        let cause = games.iter().position(|game| game.moves.starts_with(&[Direction::South; 7]))?;
        let after = games[cause + 1..].iter().position(|game| game.moves.contains(&Direction::West))?;
        Some(KnownFault::Wrong(cause + 1 + after))
    };
    let mut test = games(&["NEEN"; 500]);
    test.splice(90..90, games(&["SSSSSSSSSEE"]));
    test.splice(400..400, games(&["NNNWWNN"]));
    assert_eq!(trial::shrink(&Worm, &solver, &test, 5000).instances, games(&["SSSSSSS", "NW"]));
}

#[test]
fn any_budget_gives_a_failing_test_and_a_larger_one_no_worse() {
    let solver = |games: &[Game]| Fault::HoleAfterChase.run(games);
    let test = trial::suite(&Worm, 1).into_iter().rfind(|test| solver(test).is_some()).unwrap();
    let sizes: Vec<u64> = (0..12).map(|budget| trial::shrink(&Worm, &solver, &test, budget).units).collect();
    assert!(sizes.is_sorted_by(|less, more| less >= more) && sizes[11] < sizes[0] / 100, "{sizes:?}");
}

#[test]
fn a_test_outside_the_statement_is_made_legal_if_it_then_still_fails() {
    let test = games(&["NS", &"S".repeat(120)]);
    let solver = |games: &[Game]| Fault::Wall(Direction::South, -1).run(&games[games.len() - 1..]);
    assert_eq!(trial::shrink(&Worm, &solver, &test, 5000).instances, games(&[&"S".repeat(25)]));
    assert_eq!(trial::shrink(&Worm, &|games| Fault::Moves(99).run(games), &test, 5000).instances, test);
}

#[test]
fn sizes_are_given_in_moves_and_games() {
    assert_eq!(Worm.measure(b"1\nE\n0\n").words, "1 move");
    let size = Worm.measure(b"2\nEE\n3\nNWS\n0\n");
    assert_eq!((size.instances, size.units, size.words.as_str()), (2, 5, "2 games, 5 moves"));
}
