//! The suite reaches every situation that it aims at. These tests play its games and ignore its labels.

use std::sync::LazyLock;

use crate::builtin::common::trial::{self, pairs};
use crate::builtin::worm::Worm;
use crate::builtin::worm::body::{START, Square};
use crate::builtin::worm::game::Game;
use crate::builtin::worm::outcome::Outcome;
use crate::problem::Direction;

/// A game as it was played.
struct Played {
    game: Game,
    outcome: Outcome,
    /// The 20 starting squares from the tail on, and then the square of each move up to the end.
    trail: Vec<Square>,
}

impl Played {
    fn new(game: Game) -> Self {
        let outcome = game.solve();
        let (Outcome::RanIntoItself(end) | Outcome::RanOffBoard(end) | Outcome::Survived(end)) = outcome;
        let mut trail: Vec<Square> = (11..=30).map(|column| Square { column, ..START }).collect();
        game.moves[..end].iter().for_each(|&direction| trail.push(trail[trail.len() - 1].step(direction)));
        Self { game, outcome, trail }
    }

    fn end(&self) -> usize {
        self.trail.len() - 20
    }

    fn kind(&self) -> u8 {
        match self.outcome {
            Outcome::Survived(_) => b's',
            Outcome::RanIntoItself(_) => b'b',
            Outcome::RanOffBoard(_) => b'w',
        }
    }

    fn square(&self, number: usize) -> Square {
        self.trail[19 + number]
    }

    /// The length of the loop that move `number` closes, if its square was covered before.
    fn loop_at(&self, number: usize) -> Option<usize> {
        self.trail[..19 + number]
            .iter()
            .rev()
            .position(|&square| square == self.square(number))
            .map(|back| back + 1)
    }
}

/// The tests of the suite, under each of two seeds.
static SUITES: LazyLock<[Vec<Vec<Played>>; 2]> = LazyLock::new(|| {
    [1, u64::MAX].map(|seed| {
        trial::suite(&Worm, seed)
            .into_iter()
            .map(|test| test.into_iter().map(Played::new).collect())
            .collect()
    })
});

/// Asserts that under each seed the tests show all of `wanted`.
#[track_caller]
fn assert_tests_show<T: Ord + std::fmt::Debug>(
    wanted: impl IntoIterator<Item = T>,
    shown: impl Fn(&[Played]) -> Vec<T>,
) {
    trial::assert_suites_show(&*SUITES, wanted, shown);
}

#[track_caller]
fn assert_games_show<T: Ord + std::fmt::Debug, S: IntoIterator<Item = T>>(
    wanted: impl IntoIterator<Item = T>,
    shown: impl Fn(&Played) -> S,
) {
    assert_tests_show(wanted, |test| test.iter().flat_map(&shown).collect());
}

fn squares(lines: std::ops::RangeInclusive<i32>) -> impl Iterator<Item = Square> {
    pairs(lines.clone(), lines).into_iter().map(|(row, column)| Square { row, column })
}

#[test]
fn every_square_is_visited_by_a_worm_that_survives() {
    assert_games_show(squares(1..=50), |played| {
        played.trail[20..].iter().copied().filter(|_| played.kind() == b's').collect::<Vec<_>>()
    });
}

#[test]
fn every_square_of_every_wall_is_crossed_and_stopped_at() {
    let inside = |square: &Square| Direction::ALL.iter().any(|&way| square.step(way).is_on_board());
    let walls = squares(0..=51).filter(|square| !square.is_on_board()).filter(inside);
    assert_games_show(walls, |played| Some(played.square(played.end())));
    let outside = |square: &Square| Direction::ALL.iter().any(|&way| !square.step(way).is_on_board());
    assert_games_show(squares(1..=50).filter(outside), |played| {
        (played.kind() == b's').then(|| played.square(played.end()))
    });
}

#[test]
fn every_corner_is_turned_both_ways() {
    let corners = pairs([1, 50], [1, 50]).into_iter().map(|(row, column)| Square { row, column });
    let ways_in =
        pairs(corners, Direction::ALL).into_iter().filter(|&(corner, way)| !corner.step(way).is_on_board());
    assert_games_show(ways_in, |played| {
        (1..played.end() - 1)
            .map(|number| (played.square(number), played.game.moves[number - 1]))
            .collect::<Vec<_>>()
    });
}

#[test]
fn every_loop_up_to_22_is_closed_on_every_move_that_it_can_be() {
    let possible =
        pairs((4..=22).step_by(2), 1..=99).into_iter().filter(|&(length, number)| number > length / 2);
    assert_games_show(possible, |played| {
        (1..=played.end()).filter_map(|number| Some((played.loop_at(number)?, number))).collect::<Vec<_>>()
    });
}

#[test]
fn the_square_taken_from_the_tail_is_bitten_by_every_loop_and_circled_to_the_end() {
    assert_games_show((4..=18).step_by(2), |played| {
        let length = played.loop_at(played.end()).filter(|&length| length < played.end())?;
        (played.loop_at(played.end() - length) == Some(20)).then_some(length)
    });
    assert_games_show([true], |played| {
        Some(played.end() == 99 && (11..=99).all(|number| played.loop_at(number) == Some(20)))
    });
}

#[test]
fn every_starting_square_and_squares_left_long_ago_are_come_back_to() {
    let revisits = |played: &Played| -> Vec<_> {
        (1..=played.end())
            .filter_map(|number| Some((played.square(number), played.loop_at(number)?)))
            .collect()
    };
    let vacated = |played: &Played| -> Vec<_> {
        revisits(played).into_iter().filter(|&(_, away)| away >= 20).map(|(square, _)| square).collect()
    };
    assert_games_show((11..=30).map(|column| Square { column, ..START }), vacated);
    assert_games_show((22..=96).step_by(2), |played| revisits(played).into_iter().map(|(_, away)| away));
}

#[test]
fn each_ending_comes_on_the_last_move_of_every_length_that_allows_it() {
    let wanted =
        [(b's', 1), (b'b', 3), (b'w', 21)].into_iter().flat_map(|(kind, first)| pairs([kind], first..=99));
    assert_games_show(wanted, |played| {
        (played.end() == played.game.moves.len()).then_some((played.kind(), played.end()))
    });
}

#[test]
fn each_wall_is_hit_on_the_first_possible_move_and_run_far_beyond() {
    let quickest =
        [(Direction::North, 25), (Direction::East, 21), (Direction::South, 26), (Direction::West, 31)];
    assert_games_show(quickest, |played| {
        (played.kind() == b'w').then(|| (played.game.moves[played.end() - 1], played.end()))
    });
    assert_games_show(Direction::ALL, |played| {
        let (fatal, after) = played.game.moves[played.end() - 1..].split_first()?;
        (played.kind() == b'w' && after.len() >= 55 && after.iter().all(|way| way == fatal)).then_some(*fatal)
    });
}

#[test]
fn moves_after_a_bite_leave_the_board_and_moves_after_a_wall_come_back() {
    assert_games_show([(b'b', false), (b'w', true)], |played| {
        let last = played.game.moves.iter().fold(START, |square, &way| square.step(way));
        Some((played.kind(), last.is_on_board()))
    });
}

#[test]
fn each_ending_follows_each_two_others_and_each_has_a_file_to_itself() {
    let kinds = |games: &[Played]| games.iter().map(Played::kind).collect::<Vec<_>>();
    let triples = pairs(pairs(*b"sbw", *b"sbw"), *b"sbw").into_iter().map(|((a, b), c)| vec![a, b, c]);
    assert_tests_show(triples, |test| test.windows(3).map(kinds).collect());
    assert_tests_show([(b's', 1), (b's', 99), (b'b', 99), (b'w', 99)], |test| match test {
        [only] => vec![(only.kind(), only.game.moves.len())],
        _ => vec![],
    });
}

#[test]
fn the_largest_fair_file_is_among_them() {
    assert_tests_show([99_000], |test| vec![test.iter().map(Played::end).sum::<usize>()]);
}
