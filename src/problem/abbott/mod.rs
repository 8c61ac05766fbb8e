//! Abbott's Revenge.

mod maze;
mod route;
mod search;
mod signs;

pub use super::builtin::Direction;
pub(crate) use maze::Arrow;
pub use maze::Maze;
pub use route::{BadStep, Route};
pub(crate) use route::{NO_SOLUTION, PER_LINE};
pub(crate) use search::Signage;
pub(crate) use signs::SIDE;
pub use signs::{Intersection, Sign, Signpost, Turn};

use super::builtin::Engine;
use crate::text::ParseError;

/// The longest name that the statement allows.
pub(crate) const MAX_NAME: usize = 20;

/// The problem, as the registry holds it.
pub(crate) struct Abbott;

impl Engine for Abbott {
    type Instance = Maze;

    const NAME: &str = "abbott";
    const TITLE: &str = "Abbott's Revenge";
    const NOUN: &str = "maze";
    const TERMINATOR: &str = "END";

    fn is_legal(maze: &Maze) -> bool {
        maze.is_legal()
    }

    fn write_instance(maze: &Maze, out: &mut Vec<u8>) {
        maze.write(out);
    }

    fn write_answer(maze: &Maze, out: &mut Vec<u8>) {
        maze.write_answer(out);
    }

    fn read_test(input: &[u8]) -> Result<Vec<Maze>, ParseError> {
        let bad = || ParseError::new("not a maze in clean form", 1, b"", 0..0);
        let at = |line: &[u8], i: usize| Intersection::new(line.get(i)? & 15, line.get(i + 2)? & 15);
        let sign = |word: &[u8]| {
            let turns = word.iter().filter_map(|&letter| Turn::from_letter(letter.into()));
            Some(Sign::new(Direction::from_letter((*word.first()?).into())?, turns))
        };
        let mut lines = input.split(|&byte| byte == b'\n');
        let mut mazes = Vec::new();
        while let Some(name) = lines.next().filter(|&name| name != b"END") {
            let line = lines.next().ok_or_else(bad)?;
            let (entrance, goal) = at(line, 0).zip(at(line, 6)).ok_or_else(bad)?;
            let heading = Direction::from_letter(line[4].into()).ok_or_else(bad)?;
            let signposts = lines.by_ref().map_while(|line| {
                Some(Signpost::new(at(line, 0)?, line.split(|&byte| byte == b' ').filter_map(sign)))
            });
            mazes.push(Maze { name: name.into(), entrance, heading, goal, signposts: signposts.collect() });
        }
        Ok(mazes)
    }
}
