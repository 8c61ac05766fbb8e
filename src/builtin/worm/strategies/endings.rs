//! The ways in which a game can end, and the moves that may follow the end.

use super::walk::{Walk, distance};
use crate::builtin::common::Rng;
use crate::builtin::worm::body::{LENGTH, SIDE, START, Square};
use crate::builtin::worm::game::{Game, MAX_MOVES};
use crate::problem::Direction;

/// A loop has an even number of squares, and one as long as the worm is harmless.
pub const FATAL_LOOPS: [usize; 8] = [4, 6, 8, 10, 12, 14, 16, 18];

/// The first move that can close a loop of `length` squares: one aside, some back, one in.
pub const fn earliest_closing(length: usize) -> usize {
    length / 2 + 1
}

/// The square beside `wall` that is in row or column `along`.
pub fn beside_wall(wall: Direction, along: i32) -> Square {
    match wall {
        Direction::North => Square { row: 1, column: along },
        Direction::East => Square { row: along, column: SIDE },
        Direction::South => Square { row: SIDE, column: along },
        Direction::West => Square { row: along, column: 1 },
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Survival,
    Bite,
    Wall,
}

impl Ending {
    pub const ALL: [Self; 3] = [Self::Survival, Self::Bite, Self::Wall];

    /// The first move on which a game can end so.
    pub fn earliest(self) -> usize {
        match self {
            Self::Survival => 1,
            Self::Bite => earliest_closing(FATAL_LOOPS[0]),
            Self::Wall => (SIDE - START.column) as usize + 1,
        }
    }

    /// A game of `moves` moves, or as few as can be, that ends so on the last of them.
    pub fn on_move(self, moves: usize, rng: &mut Rng) -> Game {
        let moves = moves.max(self.earliest());
        Walk::build(rng, |walk| match self {
            Self::Survival => walk.wander(moves).map(|()| walk.stop()),
            Self::Bite => {
                let possible = FATAL_LOOPS.partition_point(|&length| earliest_closing(length) <= moves);
                let length = walk.rng.pick(&FATAL_LOOPS[..possible]);
                let last = walk.aim_loop(length, moves)?;
                walk.end_with(last)
            }
            Self::Wall => {
                let (wall, edge) = walk.rng.until(|rng| {
                    let wall = rng.pick(&Direction::ALL);
                    let edge = beside_wall(wall, rng.within(1..=SIDE as usize) as i32);
                    let spare = (moves - 1).checked_sub(distance(START, edge))?;
                    spare.is_multiple_of(2).then_some((wall, edge))
                });
                walk.reach(edge, moves - 1)?;
                walk.end_with(wall)
            }
        })
    }

    /// A game that ends so on any move.
    pub fn any(self, rng: &mut Rng) -> Game {
        self.on_move(rng.within(self.earliest()..=MAX_MOVES), rng)
    }
}

impl Walk<'_> {
    /// Comes round to the head's square by a loop of `length`, too soon for it to be free. A corner
    /// has no third side to come in by, so there the bite is on the square before.
    pub fn bite_here(&mut self, length: usize) -> Option<Game> {
        let head = self.head();
        let last = if [head.row, head.column].iter().all(|&line| line == 1 || line == SIDE) {
            self.aim_at(head.step(self.facing().opposite()), length - 1)?
        } else {
            self.aim_at(head, length)?
        };
        self.end_with(last)
    }

    /// Wanders on for a while, and survives.
    pub fn wander_off(&mut self) -> Option<Game> {
        let most = self.rng.pick(&[3, LENGTH + 5, MAX_MOVES]);
        let count = self.rng.within(1..=most).min(self.room());
        self.wander(count).map(|()| self.stop())
    }
}

/// Moves after the end of a game, which a program must read and ignore.
#[derive(Debug, Clone, Copy)]
pub enum Aftermath {
    /// Straight on to the last move: into a wall, or far outside any array.
    Straight,
    /// Round in a square, which would be a bite.
    Circle,
    /// A U-turn, which would lead back onto the board.
    Return,
    OneMove,
    Random,
}

impl Aftermath {
    pub const ALL: [Self; 5] = [Self::Straight, Self::Circle, Self::Return, Self::OneMove, Self::Random];

    pub fn follow(self, mut game: Game, rng: &mut Rng) -> Game {
        let (hand, end) = (rng.pick(&[Direction::left, Direction::right]), game.moves.len());
        let count = match self {
            Self::Straight => MAX_MOVES,
            Self::Circle => rng.within(4..=8),
            Self::Return => rng.within(2..=LENGTH),
            Self::OneMove => 1,
            Self::Random => rng.within(1..=MAX_MOVES),
        };
        let mut facing = game.moves.last().copied().unwrap_or(Direction::East);
        game.moves.extend((0..count.min(MAX_MOVES - end)).map(|made| {
            facing = match self {
                Self::Circle => hand(facing),
                Self::Return if made < 2 => hand(facing),
                Self::Straight | Self::Return => facing,
                Self::OneMove | Self::Random => any_turn(facing, rng),
            };
            facing
        }));
        game
    }
}

/// `game`, whose last move is fatal, and half of the time some moves more.
pub fn maybe_go_on(game: Game, rng: &mut Rng) -> Game {
    if rng.one_in(2) { game } else { rng.pick(&Aftermath::ALL).follow(game, rng) }
}

/// Any legal move after one towards `facing`.
pub fn any_turn(facing: Direction, rng: &mut Rng) -> Direction {
    Direction::ALL[(facing as usize + 3 + rng.below(3)) % 4]
}
