//! How the worm problem's tests are aimed and simplified.

use super::game::{Game, MAX_MOVES};
use super::{Worm, simplify, strategies};
use crate::builtin::common::{Cost, Simplification, Strategy, TestDesign};
use crate::problem::Direction;
use crate::text;

impl TestDesign for Worm {
    const STRATEGIES: &[Strategy<Game>] = strategies::ALL;
    const SUITE: &[(&str, usize)] = strategies::SUITE;
    const PACK: usize = 1000;
    const LONGEST_INSTANCE: usize = "99\n\n".len() + MAX_MOVES;

    const PASSES: &[Simplification<Game>] = simplify::PASSES;
    const SEARCHES: &[Simplification<Game>] = simplify::SEARCHES;

    const TINY_INSTANCES: &str = "1\nE\n1\nN\n1\nS\n2\nEE\n3\nNWS\n21\nEEEEEEEEEEEEEEEEEEEEE\n0\n";

    fn related_pairs(game: &Game) -> Vec<[Game; 2]> {
        simplify::beginnings(game).map(|beginning| [beginning.clone(), beginning]).collect()
    }

    fn simplest() -> Vec<Game> {
        simplify::simplest()
    }

    fn make_legal(game: &Game) -> Game {
        simplify::beginnings(game)
            .take_while(Game::is_legal)
            .last()
            .unwrap_or_else(|| Game::new([Direction::East]))
    }

    /// Moves, and then bends.
    fn cost(game: &Game) -> Cost {
        [game.moves.len(), game.moves.windows(2).filter(|pair| pair[0] != pair[1]).count(), 0]
    }

    fn size_in_words(games: &[Game]) -> String {
        text::count(games.iter().map(|game| game.moves.len() as u64).sum(), "move")
    }
}

#[cfg(test)]
mod faults;
#[cfg(test)]
mod tests;
