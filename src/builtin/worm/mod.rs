//! The Worm Turns (ICPC East Central North America 2001; ZOJ 1056).
//!
//! A worm of 20 squares lies on a 50 by 50 board, from (25,11) to its head at (25,30). In each move
//! its tail leaves a square and its head takes one. A [`Game`] is a list of moves, and its
//! [`Outcome`] says which of them, if any, puts the head on the body or off the board.
//!
//! ```
//! use countercase::worm::{self, Game, Outcome};
//!
//! let games = worm::parse("3\nNWS\n2\nEE\n0\n")?;
//! assert_eq!(games[0].solve(), Outcome::RanIntoItself(3));
//! assert_eq!(games[1].solve().to_string(), "The worm successfully made all 2 moves.");
//!
//! // The head may take the square that the tail leaves in the same move.
//! let chase = Game::from_letters("NWWWWWWWWWS").unwrap();
//! assert_eq!(chase.solve(), Outcome::Survived(11));
//! assert_eq!(worm::write_test(&[chase]), b"11\nNWWWWWWWWWS\n0\n");
//! # Ok::<(), countercase::ParseError>(())
//! ```
//!
//! Reading forgives the way in which a file was saved, and says what it forgave. [`validate`] does not.
//!
//! ```
//! use countercase::worm;
//!
//! let saved = "Sample Input\n3\nnws\n";
//! let mut games = worm::read(saved.as_bytes());
//! for game in &mut games {
//!     assert_eq!(game?.moves().len(), 3);
//! }
//! assert_eq!(games.remarks().warnings, ["line 4: no closing `0`; the input ends here"]);
//! assert_eq!(worm::validate(saved).len(), 3);
//! # Ok::<(), countercase::ReadError>(())
//! ```

mod body;
mod game;
mod outcome;
mod play;
mod read;
mod simplify;
mod sketch;
mod strategies;
mod tactics;

use std::io::Read;

use super::common::{Builtin, Engine, Found, ReadTest, Reader};
use crate::error::Result;
use crate::text::{self, Comparison, Deviation, Judgement, Mismatch, Mode, ParseError, Scanner};

pub use crate::problem::Direction;
pub use game::Game;
pub use outcome::Outcome;

/// Reads a test leniently, as `countercase solve` does. [`read`] also tells what was assumed.
///
/// # Errors
/// The first place that has no plain meaning.
pub fn parse(input: impl AsRef<[u8]>) -> Result<Vec<Game>, ParseError> {
    Worm::read_test(input.as_ref())
}

/// Reads a test leniently from a stream, a game at a time.
pub fn read<R: Read>(input: R) -> Reader<Game, R> {
    Reader::new::<Worm>(input)
}

/// Holds a test to the statement, byte for byte. It is legal if the list is empty.
pub fn validate(input: impl AsRef<[u8]>) -> Vec<ParseError> {
    Worm.validate(input.as_ref())
}

/// The input file that holds `games`.
pub fn write_test(games: &[Game]) -> Vec<u8> {
    Worm::write_test(games)
}

/// The output for `games`.
pub fn write_answers(games: &[Game]) -> Vec<u8> {
    Worm::write_answers(games)
}

/// The problem, as the registry holds it.
pub struct Worm;

impl Engine for Worm {
    type Instance = Game;

    const NAME: &str = "worm";
    const TITLE: &str = "The Worm Turns";
    const NOUN: &str = "game";
    const TERMINATOR: &str = "0";
    const UNCLOSED: &Deviation = &read::UNCLOSED;

    fn is_legal(game: &Game) -> bool {
        game.is_legal()
    }

    fn write_instance(game: &Game, out: &mut Vec<u8>) {
        game.write(out);
    }

    fn write_answer(game: &Game, out: &mut Vec<u8>) {
        game.solve().write(out);
    }

    fn blank() -> Game {
        Game::default()
    }

    fn read_instance(scanner: &mut Scanner<impl Read>, into: &mut Game) -> Result<Found, ParseError> {
        read::read_game(scanner, into)
    }

    fn resume(scanner: &mut Scanner<impl Read>) -> Result<bool, ParseError> {
        read::resume(scanner)
    }

    fn is_data(line: &[u8]) -> bool {
        read::is_data(line)
    }

    fn is_output(line: &[u8]) -> bool {
        read::is_output(line)
    }

    fn judge(games: &[Game], answer: &[u8], output: &[u8], how: &Comparison) -> Result<Judgement> {
        Ok(text::compare_by_instance(answer, output, how, |line| (line <= games.len()).then(|| line - 1)))
    }

    fn reprint(games: &[Game], output: &[u8]) -> Result<Vec<u8>, Mismatch> {
        let answer = Self::write_answers(games);
        match text::compare(&answer, output, &Mode::Tokens.into()).mismatch() {
            None => Ok(answer),
            Some(mismatch) => Err(mismatch.clone()),
        }
    }
}
