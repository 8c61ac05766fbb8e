//! How a game ends.

use std::fmt;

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

/// Appends `n` in decimal. Going through `fmt` would cost more than playing the game does.
#[inline]
pub fn push_number(out: &mut Vec<u8>, n: usize) {
    let digit = |n: usize| b'0' + n as u8;
    match n {
        0..10 => out.push(digit(n)),
        10..100 => out.extend_from_slice(&[digit(n / 10), digit(n % 10)]),
        _ => out.extend_from_slice(n.to_string().as_bytes()),
    }
}
