//! The turns that a maze's signs allow, for each intersection and heading.

use super::maze::Maze;
use super::signs::{Intersection, Turn};
use crate::problem::Direction;

/// The turns that a maze's signs allow, for quick look-up.
#[derive(Debug, Clone)]
pub struct SignTable {
    /// For each state, a bit a turn.
    pub allowed: [u8; STATES],
}

impl SignTable {
    pub fn of(maze: &Maze) -> Self {
        let mut allowed = [0; STATES];
        for post in &maze.signposts {
            let sets = &mut allowed[state(post.at(), Direction::North)..][..4];
            sets.iter_mut().zip(post.turn_sets()).for_each(|(set, more)| *set |= more);
        }
        Self { allowed }
    }

    pub fn allows(&self, at: Intersection, heading: Direction, turn: Turn) -> bool {
        self.allowed[state(at, heading)] >> turn as u8 & 1 == 1
    }

    /// The turns that are open on arriving `at` in the direction `heading`, in the order F, L, R.
    pub fn turns(&self, at: Intersection, heading: Direction) -> impl Iterator<Item = Turn> {
        Turn::ALL.into_iter().filter(move |&turn| self.allows(at, heading, turn))
    }
}

/// A state is an intersection's index times four, plus the direction of arrival.
pub const STATES: usize = 81 * 4;

pub const fn state(at: Intersection, heading: Direction) -> usize {
    at.index() * 4 + heading as usize
}
