//! How the maze problem's tests are aimed and simplified.

use super::maze::{MAX_NAME, Maze};
use super::{Abbott, simplify, strategies};
use crate::builtin::common::{Cost, Simplification, Strategy, TestDesign};
use crate::text;

impl TestDesign for Abbott {
    const STRATEGIES: &[Strategy<Maze>] = strategies::ALL;
    const SUITE: &[(&str, usize)] = strategies::SUITE;
    const PACK: usize = 200;
    const LONGEST_INSTANCE: usize =
        MAX_NAME + "\n1 1 E 1 2\n0\n".len() + 81 * "5 5 NFLR EFLR SFLR WFLR *\n".len();

    const PASSES: &[Simplification<Maze>] = simplify::PASSES;
    const SEARCHES: &[Simplification<Maze>] = simplify::SEARCHES;

    const TINY_INSTANCES: &str = "\
        A\n1 1 E 1 1\n0\nA\n1 1 E 1 2\n0\nA\n1 1 E 1 3\n0\nA\n1 1 E 2 2\n0\n\
        A\n1 1 E 1 3\n1 2 EF *\n0\nA\n1 1 E 1 3\n1 2 EFR *\n0\nA\n1 1 E 2 2\n1 2 EFR *\n0\nEND\n";

    fn related_pairs(maze: &Maze) -> Vec<[Maze; 2]> {
        simplify::related_pairs(maze)
    }

    fn simplest() -> Vec<Maze> {
        simplify::simplest()
    }

    fn make_legal(maze: &Maze) -> Maze {
        simplify::make_legal(maze)
    }

    /// Turns, then lines, and then the name, in which a digit could pass for the cause of a fault.
    fn cost(maze: &Maze) -> Cost {
        let turns = maze.signposts.iter().flat_map(|post| post.signs()).map(|sign| sign.turns().len()).sum();
        let oddness = |letter: &u8| match letter {
            b'A' => 1,
            b'1'..=b'9' => 3,
            b'0' => 4,
            _ => 2,
        };
        [turns, maze.signposts.len(), maze.name.iter().map(oddness).sum()]
    }

    fn size_in_words(mazes: &[Maze]) -> String {
        let signs = mazes.iter().flat_map(|maze| &maze.signposts).flat_map(|post| post.signs());
        let turns = signs.clone().map(|sign| sign.turns().len() as u64).sum();
        match signs.count() as u64 {
            0 => "no signs".into(),
            signs => format!("{} on {}", text::count(turns, "turn"), text::count(signs, "sign")),
        }
    }
}

#[cfg(test)]
mod faults;
#[cfg(test)]
mod tests;
