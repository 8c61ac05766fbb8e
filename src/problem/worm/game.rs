//! One game, and how it ends.

use std::fmt;

use super::play::play;
use super::{Direction, MAX_MOVES};

/// The moves of one game.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default)]
pub struct Game {
    pub(crate) moves: Vec<Direction>,
}

/// How a game ends. Moves count from 1. It displays as the line of output, without a line feed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This move put the head on the body.
    RanIntoItself(usize),
    /// This move put the head off the board.
    RanOffBoard(usize),
    /// The worm made all of this many moves.
    Survived(usize),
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

impl Outcome {
    /// The sentence: what comes before the number, the number, and what comes after.
    fn sentence(self) -> (&'static str, usize, &'static str) {
        match self {
            Self::RanIntoItself(n) => ("The worm ran into itself on move ", n, "."),
            Self::RanOffBoard(n) => ("The worm ran off the board on move ", n, "."),
            Self::Survived(n) => ("The worm successfully made all ", n, " moves."),
        }
    }

    /// Appends its line of output.
    pub(crate) fn write(self, out: &mut Vec<u8>) {
        let (before, number, after) = self.sentence();
        out.extend_from_slice(before.as_bytes());
        push_number(out, number);
        out.extend_from_slice(after.as_bytes());
        out.push(b'\n');
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, number, after) = self.sentence();
        write!(f, "{before}{number}{after}")
    }
}

/// The index of the first of `moves` that turns straight back a worm that is `facing` that way.
pub(super) fn first_reversal(facing: Direction, moves: &[Direction]) -> Option<usize> {
    let before = std::iter::once(&facing).chain(moves);
    before.zip(moves).position(|(before, after)| before.opposite() == *after)
}

/// Appends `n` in decimal. Going through `fmt` would cost more than playing the game does.
#[inline]
fn push_number(out: &mut Vec<u8>, n: usize) {
    let digit = |n: usize| b'0' + n as u8;
    match n {
        0..10 => out.push(digit(n)),
        10..100 => out.extend_from_slice(&[digit(n / 10), digit(n % 10)]),
        _ => out.extend_from_slice(n.to_string().as_bytes()),
    }
}
