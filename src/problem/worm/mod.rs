//! The Worm Turns.

mod body;
mod game;

pub use super::builtin::Direction;
pub(crate) use body::{Body, Crash, LENGTH, SIDE, START, Square};
pub use game::{Game, Outcome};

use super::builtin::Engine;
use crate::text::ParseError;

/// The most moves that the statement allows in a game.
pub(crate) const MAX_MOVES: usize = 99;

/// The problem, as the registry holds it.
pub(crate) struct Worm;

impl Engine for Worm {
    type Instance = Game;

    const NAME: &str = "worm";
    const TITLE: &str = "The Worm Turns";
    const NOUN: &str = "game";
    const TERMINATOR: &str = "0";

    fn is_legal(game: &Game) -> bool {
        game.is_legal()
    }

    fn write_instance(game: &Game, out: &mut Vec<u8>) {
        game.write(out);
    }

    fn write_answer(game: &Game, out: &mut Vec<u8>) {
        game.solve().write(out);
    }

    fn read_test(input: &[u8]) -> Result<Vec<Game>, ParseError> {
        Ok(String::from_utf8_lossy(input).split_whitespace().filter_map(Game::from_letters).collect())
    }
}
