//! One game, and how it ends.

use super::outcome::{Outcome, push_number};
use super::play::play;
use crate::problem::Direction;

/// The moves of one game.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default)]
pub struct Game {
    pub(crate) moves: Vec<Direction>,
}

impl Game {
    /// A game of these moves, legal or not.
    pub fn new(moves: impl IntoIterator<Item = Direction>) -> Self {
        Self { moves: moves.into_iter().collect() }
    }

    /// The game that `letters` spell, if all are from `NESW`.
    pub fn from_letters(letters: &str) -> Option<Self> {
        Some(Self { moves: letters.chars().map(Direction::from_letter).collect::<Option<_>>()? })
    }

    /// The moves in order, those after the end of the game included.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// Whether the statement allows it: 1 to 99 moves, none of which turns the head straight back.
    pub fn is_legal(&self) -> bool {
        (1..=MAX_MOVES).contains(&self.moves.len()) && first_reversal(Direction::East, &self.moves).is_none()
    }

    /// Plays the game.
    pub fn solve(&self) -> Outcome {
        play(&self.moves)
    }

    /// Appends its two lines of input.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        push_number(out, self.moves.len());
        out.push(b'\n');
        out.extend(self.moves.iter().map(|direction| direction.letter() as u8));
        out.push(b'\n');
    }
}

/// The index of the first of `moves` that turns straight back a worm that is `facing` that way.
pub(super) fn first_reversal(facing: Direction, moves: &[Direction]) -> Option<usize> {
    let before = std::iter::once(&facing).chain(moves);
    before.zip(moves).position(|(before, after)| before.opposite() == *after)
}

/// The most moves that the statement allows in a game.
pub(crate) const MAX_MOVES: usize = 99;
