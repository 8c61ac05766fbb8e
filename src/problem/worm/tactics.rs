//! How the worm problem's tests are aimed and simplified.

use super::{Direction, Game, MAX_MOVES, Worm, simplify, strategies};
use crate::problem::builtin::{Cost, Pass, Strategy, Tactics};
use crate::text;

impl Tactics for Worm {
    const STRATEGIES: &[Strategy<Game>] = strategies::ALL;
    const SUITE: &[(&str, usize)] = strategies::SUITE;
    const PACK: usize = 1000;
    const LONGEST_INSTANCE: usize = "99\n\n".len() + MAX_MOVES;

    const PASSES: &[Pass<Game>] = simplify::PASSES;
    const SEARCHES: &[Pass<Game>] = simplify::SEARCHES;

    const COMPANY: &str = "1\nE\n1\nN\n1\nS\n2\nEE\n3\nNWS\n21\nEEEEEEEEEEEEEEEEEEEEE\n0\n";

    fn echoes(game: &Game) -> Vec<[Game; 2]> {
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
