//! Builds a game by steering the worm: at random, to a square, or round a loop.

use std::hint::select_unpredictable;

use crate::builtin::common::{DirectionSet, Rng};
use crate::builtin::worm::body::{LENGTH, SIDE, START, Square};
use crate::builtin::worm::game::{Game, MAX_MOVES};
use crate::problem::Direction;

/// The board and a rim of walls, a row after another. A power of two keeps the arithmetic cheap.
const ROW: usize = 64;
const CELLS: usize = ROW * (SIDE as usize + 2);
const NEVER: u8 = u8::MAX;

/// For each square at the start, the first move that may enter it.
static FREE_AT_START: [u8; CELLS] = {
    let mut free_from = [NEVER; CELLS];
    let mut i = 0;
    while i < SIDE * SIDE {
        free_from[cell(Square { row: i / SIDE + 1, column: i % SIDE + 1 })] = 0;
        i += 1;
    }
    let mut behind = 0;
    while behind < LENGTH {
        free_from[cell(START) - behind] = (LENGTH - behind) as u8;
        behind += 1;
    }
    free_from
};

const fn cell(square: Square) -> usize {
    square.row as usize * ROW + square.column as usize
}

fn beside(cell: usize, direction: Direction) -> usize {
    cell.wrapping_add_signed([-(ROW as isize), 1, ROW as isize, -1][direction as usize])
}

/// The fewest moves between two squares of an empty board.
pub fn distance(from: Square, to: Square) -> usize {
    (from.row.abs_diff(to.row) + from.column.abs_diff(to.column)) as usize
}

/// A game in the making, whose worm is alive. A method that returns `None` could not do as it was
/// asked, and the game has to be started again.
pub struct Walk<'a> {
    pub rng: &'a mut Rng,
    /// For each square, the first move that may enter it.
    free_from: [u8; CELLS],
    /// For each move: its direction, and what `free_from` held for the square that it took.
    steps: [(Direction, u8); MAX_MOVES],
    len: usize,
    head: usize,
    /// Out of 256, how often a free choice is to go straight on.
    straightness: u8,
}

impl Walk<'_> {
    /// The game that `plan` makes, on the first attempt that works out.
    pub fn build(rng: &mut Rng, plan: impl Fn(&mut Walk) -> Option<Game>) -> Game {
        rng.until(|rng| {
            let straightness = rng.pick(&[40, 120, 170, 200, 230]);
            let steps = [(Direction::East, 0); MAX_MOVES];
            plan(&mut Walk { rng, free_from: FREE_AT_START, steps, len: 0, head: cell(START), straightness })
        })
    }

    /// How many more moves the statement allows.
    pub fn room(&self) -> usize {
        MAX_MOVES - self.len
    }

    pub fn head(&self) -> Square {
        Square { row: (self.head / ROW) as i32, column: (self.head % ROW) as i32 }
    }

    pub fn facing(&self) -> Direction {
        self.len.checked_sub(1).map_or(Direction::East, |last| self.steps[last].0)
    }

    /// The game so far, which the worm survives.
    pub fn stop(&self) -> Game {
        let mut moves = Vec::with_capacity(MAX_MOVES);
        moves.extend(self.steps[..self.len].iter().map(|&(direction, _)| direction));
        Game { moves }
    }

    /// The game so far and one last move, whatever comes of it.
    pub fn end_with(&self, direction: Direction) -> Option<Game> {
        (self.room() > 0 && direction != self.facing().opposite()).then(|| {
            let mut game = self.stop();
            game.moves.push(direction);
            game
        })
    }

    /// Makes `count` moves in one direction.
    pub fn go(&mut self, direction: Direction, count: usize) -> Option<()> {
        (0..count)
            .try_for_each(|_| (self.room() > 0 && self.open().has(direction)).then(|| self.step(direction)))
    }

    /// Makes `count` moves at random.
    pub fn wander(&mut self, count: usize) -> Option<()> {
        self.travel(count, |_, _| DirectionSet::ALL)
    }

    /// Makes `count` moves that keep close to the worm's own body.
    pub fn coil(&mut self, count: usize) -> Option<()> {
        let restlessness = self.rng.pick(&[2, 4, 12]);
        let mut hand: fn(Direction) -> Direction = Direction::left;
        self.travel(count, |walk, _| {
            if walk.rng.one_in(restlessness) {
                hand = walk.rng.pick(&[Direction::left, Direction::right, |ahead| ahead]);
            }
            let wanted = walk.open() & DirectionSet::only(hand(walk.facing()));
            if wanted.is_empty() { DirectionSet::ALL } else { wanted }
        })
    }

    /// Arrives at `target` after exactly `count` moves.
    pub fn reach(&mut self, target: Square, count: usize) -> Option<()> {
        self.approach(target, count, 0).filter(|()| self.head() == target)
    }

    /// Arrives at `target` after at most `most` moves, and often by a shortest way.
    pub fn reach_within(&mut self, target: Square, most: usize) -> Option<()> {
        let direct = distance(self.head(), target);
        let detours = most.min(self.room()).checked_sub(direct)? / 2;
        let limit = self.rng.pick(&[detours.min(1), detours.min(4), detours]);
        let count = direct + 2 * self.rng.within(0..=limit);
        self.reach(target, count)
    }

    /// Makes all but the last of `count` moves to `target`, and returns the last, which may be fatal.
    pub fn aim_at(&mut self, target: Square, count: usize) -> Option<Direction> {
        self.approach(target, count - 1, 1)?;
        Direction::ALL.into_iter().find(|&direction| self.head().step(direction) == target)
    }

    /// Makes all but the last move of a loop of `length` squares that closes on move `closing`, and
    /// returns the last. An early loop is closed by the body as it lay at the start.
    pub fn aim_loop(&mut self, length: usize, closing: usize) -> Option<Direction> {
        if let Some(opening) = closing.checked_sub(length) {
            self.wander(opening.checked_sub(self.len)?)?;
            return self.aim_at(self.head(), length);
        }
        self.aim_at(Square { column: START.column - (length - closing) as i32, ..START }, closing - self.len)
    }

    /// Takes the tail's square `count` times over. The head must be next to it.
    pub fn chase_tail(&mut self, count: usize) -> Option<()> {
        self.travel(count, |walk, _| {
            DirectionSet::such_that(|way| usize::from(walk.free_from[beside(walk.head, way)]) == walk.len + 1)
        })
    }

    /// Makes `count` moves that end within `gap` squares of `target`.
    fn approach(&mut self, target: Square, count: usize, gap: usize) -> Option<()> {
        self.travel(count, |walk, left| {
            let head = walk.head();
            let nearer = [
                target.row < head.row,
                target.column > head.column,
                target.row > head.row,
                target.column < head.column,
            ];
            let nearer = DirectionSet::such_that(|way| nearer[way as usize]);
            select_unpredictable(distance(head, target) < left + gap, DirectionSet::ALL, nearer)
        })
    }

    /// Makes `count` safe moves, each among those that `wanted` gives for the number left. It backs
    /// out of a dead end a few times before it gives up.
    fn travel(
        &mut self,
        count: usize,
        mut wanted: impl FnMut(&mut Self, usize) -> DirectionSet,
    ) -> Option<()> {
        let (start, end) = (self.len, self.len + count);
        for _ in 0..if end <= MAX_MOVES { 8 } else { 0 } {
            while self.len < end {
                let ways = wanted(self, end - self.len) & self.open();
                let (roll, ahead) = (self.rng.bits(), self.facing());
                let Some(any) = ways.pick(roll as u32) else { break };
                let straight = ways.has(ahead) & (((roll >> 56) as u8) < self.straightness);
                self.step(select_unpredictable(straight, ahead, any));
            }
            if self.len == end {
                return Some(());
            }
            let back = self.rng.within(2..=12).min(self.len - start);
            (0..back).for_each(|_| self.step_back());
        }
        None
    }

    /// The moves that the worm would survive.
    fn open(&self) -> DirectionSet {
        DirectionSet::such_that(|way| usize::from(self.free_from[beside(self.head, way)]) <= self.len + 1)
    }

    fn step(&mut self, direction: Direction) {
        self.head = beside(self.head, direction);
        self.steps[self.len] = (direction, self.free_from[self.head]);
        self.len += 1;
        self.free_from[self.head] = (self.len + LENGTH) as u8;
    }

    fn step_back(&mut self) {
        self.len -= 1;
        let (direction, free_from) = self.steps[self.len];
        self.free_from[self.head] = free_from;
        self.head = beside(self.head, direction.opposite());
    }
}
