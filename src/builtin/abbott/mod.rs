//! Abbott's Revenge (ICPC World Finals 2000, problem A; UVa 816).
//!
//! A [`Maze`] is a 9 by 9 grid of intersections. A walker steps out of the entrance in a given
//! direction, and at each intersection may take only the turns on the [`Sign`] for its direction of
//! travel. The answer is a shortest [`Route`] to the goal, of at least one step.
//!
//! ```
//! use countercase::abbott::{self, Intersection};
//!
//! let mazes = abbott::parse("Corner\n1 1 E 2 2\n1 2 ER *\n0\nEND\n")?;
//! let route = mazes[0].solve().unwrap();
//! assert_eq!(route.intersections().len(), 3);
//! assert_eq!(abbott::write_answers(&mazes), b"Corner\n  (1,1) (1,2) (2,2)\n");
//!
//! let straight = [1, 2, 3].map(|column| Intersection::new(1, column).unwrap());
//! assert_eq!(
//!     mazes[0].walk(&straight).unwrap_err().to_string(),
//!     "step 2 leaves (1,2) straight on, but its sign for E allows only R",
//! );
//! # Ok::<(), countercase::ParseError>(())
//! ```
//!
//! Mazes can be built as well as read.
//!
//! ```
//! use countercase::abbott::{self, Direction, Intersection, Maze, Sign, Signpost, Turn};
//!
//! let at = |row, column| Intersection::new(row, column).unwrap();
//! let post = Signpost::new(at(1, 2), [Sign::new(Direction::East, [Turn::Right, Turn::Forward])]);
//! let maze = Maze::new("Fork", at(1, 1), Direction::East, at(9, 9), [post]);
//! assert!(maze.is_legal() && maze.solve().is_none());
//! assert_eq!(abbott::write_test(&[maze]), b"Fork\n1 1 E 9 9\n1 2 ERF *\n0\nEND\n");
//! ```

mod check;
mod claim;
mod fields;
mod maze;
mod read;
mod route;
mod search;
mod sign_table;
mod signs;
mod simplify;
mod sketch;
mod strategies;
mod tactics;

use std::io::Read;

use super::common::{Builtin, Engine, Found, ReadTest, Reader};
use crate::error::Result;
use crate::text::{Comparison, Deviation, Judgement, Mismatch, ParseError, Scanner};

pub use crate::problem::Direction;
pub use maze::Maze;
pub use route::{BadStep, Route};
pub use signs::{Intersection, Sign, Signpost, Turn};

/// Reads a test leniently, as `countercase solve` does. [`read`] also tells what was assumed.
///
/// # Errors
/// The first place that has no plain meaning.
pub fn parse(input: impl AsRef<[u8]>) -> Result<Vec<Maze>, ParseError> {
    Abbott::read_test(input.as_ref())
}

/// Reads a test leniently from a stream, a maze at a time.
pub fn read<R: Read>(input: R) -> Reader<Maze, R> {
    Reader::new::<Abbott>(input)
}

/// Holds a test to the statement, byte for byte. It is legal if the list is empty.
pub fn validate(input: impl AsRef<[u8]>) -> Vec<ParseError> {
    Abbott.validate(input.as_ref())
}

/// The input file that holds `mazes`.
pub fn write_test(mazes: &[Maze]) -> Vec<u8> {
    Abbott::write_test(mazes)
}

/// The output for `mazes`.
pub fn write_answers(mazes: &[Maze]) -> Vec<u8> {
    Abbott::write_answers(mazes)
}

/// The problem, as the registry holds it.
pub struct Abbott;

impl Engine for Abbott {
    type Instance = Maze;

    const NAME: &str = "abbott";
    const TITLE: &str = "Abbott's Revenge";
    const NOUN: &str = "maze";
    const TERMINATOR: &str = "END";
    const UNCLOSED: &Deviation = &read::UNCLOSED;

    fn is_legal(maze: &Maze) -> bool {
        maze.is_legal()
    }

    fn write_instance(maze: &Maze, out: &mut Vec<u8>) {
        maze.write(out);
    }

    fn write_answer(maze: &Maze, out: &mut Vec<u8>) {
        maze.write_answer(out);
    }

    fn blank() -> Maze {
        let corner = Intersection::from_index(0);
        Maze::new("", corner, Direction::East, corner, [])
    }

    fn read_instance(scanner: &mut Scanner<impl Read>, into: &mut Maze) -> Result<Found, ParseError> {
        read::read_maze(scanner, into)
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

    fn judge(mazes: &[Maze], answer: &[u8], output: &[u8], how: &Comparison) -> Result<Judgement> {
        check::judge(mazes, answer, output, how)
    }

    fn reprint(mazes: &[Maze], output: &[u8]) -> Result<Vec<u8>, Mismatch> {
        check::reprint(mazes, output).map(|reprinted| reprinted.bytes)
    }
}
