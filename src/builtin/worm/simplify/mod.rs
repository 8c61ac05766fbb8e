//! Simpler games that may fail as a given one does.

mod search;

use std::iter;

use super::game::Game;
use crate::builtin::common::{Rng, Simplification, Symmetry};
use crate::problem::Direction;

pub use search::{SEARCHES, simplest};

pub const PASSES: &[Simplification<Game>] =
    &[cut_end, replay_end, straighten, cut_stretch, shorten_runs, rearrange];

/// A direction, and how many moves in a row take it.
type Run = (Direction, usize);

fn runs(game: &Game) -> Vec<Run> {
    game.moves.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}

fn from_runs(runs: impl IntoIterator<Item = Run>) -> Game {
    Game::new(runs.into_iter().flat_map(|(direction, count)| iter::repeat_n(direction, count)))
}

/// `game` with `middle` in place of the moves from `start` up to `end`.
fn splice(game: &Game, start: usize, end: usize, middle: &[Direction]) -> Game {
    Game { moves: [&game.moves[..start], middle, &game.moves[end..]].concat() }
}

/// Every pair of places with moves between them.
fn stretches(game: &Game) -> impl Iterator<Item = (usize, usize)> {
    (1..=game.moves.len()).flat_map(|end| (0..end).map(move |start| (start, end)))
}

/// Its first move, its first two, and so on to all of them.
pub fn beginnings(game: &Game) -> impl Iterator<Item = Game> {
    (1..=game.moves.len()).map(|end| Game { moves: game.moves[..end].to_vec() })
}

fn cut_end(game: &Game, _: &mut Rng) -> Vec<Game> {
    beginnings(game).collect()
}

/// The last moves by themselves, turned and mirrored: a figure rarely needs the way that led to it.
fn replay_end(game: &Game, _: &mut Rng) -> Vec<Game> {
    let replay = |start: usize| {
        Symmetry::ALL
            .map(|symmetry| Game::new(game.moves[start..].iter().map(|&way| symmetry.direction(way))))
    };
    (0..game.moves.len()).flat_map(replay).collect()
}

/// A stretch replaced by a shortest way between its ends, so that all else happens where it did.
fn straighten(game: &Game, _: &mut Rng) -> Vec<Game> {
    let all = game.moves.len();
    // A long game would have thousands of stretches, and the long ones are enough to begin with.
    let worthwhile = |&(start, end): &(usize, usize)| all <= 40 || start % 6 == 0 || end - start <= 4;
    let mut games = Vec::new();
    for (start, end) in stretches(game).filter(worthwhile) {
        let mut counts = [0_usize; 4];
        game.moves[start..end].iter().for_each(|&way| counts[way as usize] += 1);
        let net = Direction::ALL
            .map(|way| (way, counts[way as usize].saturating_sub(counts[way.opposite() as usize])));
        for order in [[0, 2, 1, 3], [1, 3, 0, 2]] {
            games.push(splice(game, start, end, &from_runs(order.map(|way| net[way])).moves));
        }
    }
    games
}

fn cut_stretch(game: &Game, _: &mut Rng) -> Vec<Game> {
    stretches(game).map(|(start, end)| splice(game, start, end, &[])).collect()
}

/// Two runs shortened alike, which draws a loop tighter and keeps it closed.
fn shorten_runs(game: &Game, _: &mut Rng) -> Vec<Game> {
    let runs = runs(game);
    let mut games = Vec::new();
    for (first, second) in (0..runs.len()).flat_map(|second| (0..second).map(move |first| (first, second))) {
        for by in 1..=runs[first].1.min(runs[second].1) {
            let mut shorter = runs.clone();
            shorter[first].1 -= by;
            shorter[second].1 -= by;
            games.push(from_runs(shorter));
        }
    }
    games
}

/// Runs in another order, another direction or a fold, which may leave fewer bends.
fn rearrange(game: &Game, _: &mut Rng) -> Vec<Game> {
    let runs = runs(game);
    let mut games = Vec::new();
    for at in 0..runs.len() {
        for symmetry in Symmetry::ALL {
            let turned = |&(way, count): &Run| (symmetry.direction(way), count);
            let (before, after) = (runs[..at].iter().copied(), runs[at + 1..].iter().copied());
            games.push(from_runs(before.clone().chain([turned(&runs[at])]).chain(after)));
            games.push(from_runs(before.chain(runs[at..].iter().map(turned))));
        }
        for to in at.saturating_sub(3)..runs.len().min(at + 4) {
            let mut moved = runs.clone();
            let run = moved.remove(at);
            moved.insert(to, run);
            games.push(from_runs(moved));
        }
    }
    games
}
