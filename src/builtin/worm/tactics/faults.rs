//! A solver with a catalogue of faults to choose from, and the fewest moves known to expose each.

use std::collections::VecDeque;

use crate::builtin::common::trial::KnownFault;
use crate::builtin::worm::body::{START, Square};
use crate::builtin::worm::game::Game;
use crate::builtin::worm::outcome::Outcome;
use crate::problem::Direction;
use Direction::{East, North, South, West};
use Fault::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// This wall stands so many squares further out.
    Wall(Direction, i32),
    /// This square is taken for a wall.
    Blocked(i32, i32),
    /// The walls are not looked at before this move.
    WallsFrom(usize),
    /// Only the flat index of a square is checked, so a row runs on into the next.
    FlatIndex,
    Length(i32),
    Start(i32, i32),
    /// The starting square in this column is never marked, or never cleared.
    Unmarked(i32),
    Stuck(i32),
    TailLeavesLate,
    /// The head is marked, and then the tail cleared, though both are on one square.
    HoleAfterChase,
    /// The next tail square is the first marked neighbour, clockwise from this one.
    TailGuessed(Direction),
    /// A square is marked only on the first visit.
    FirstVisitOnly,
    /// A square's key is its row times this, plus its column.
    Key(i32),
    /// No bite is seen by a move this way, on this move, or in this row.
    BlindTowards(Direction),
    BlindOnMove(usize),
    BlindInRow(i32),
    /// The game goes on after a bite, or after a wall, and the last crash is reported.
    OnAfterBite,
    OnAfterWall,
    /// All moves are made first, on an array with this margin round the board.
    Margin(i32),
    /// There is room for so many moves, or so many games.
    Moves(usize),
    Games(usize),
    /// Marks stay for the next game: all, after a bite, after a wall, or in this row.
    Stale,
    StaleAfterBite,
    StaleAfterWall,
    StaleInRow(i32),
    /// The flag for a bite is never lowered.
    FlagKept,
    /// A shorter line leaves the end of a longer one in the buffer, and all of it is played.
    BufferKept,
}

pub const CATALOGUE: &[(Fault, u64)] = &[
    (Wall(North, -1), 24),
    (Wall(North, 1), 25),
    (Wall(East, -1), 20),
    (Wall(East, 1), 21),
    (Wall(South, -1), 25),
    (Wall(South, 1), 26),
    (Wall(West, -1), 30),
    (Wall(West, 1), 31),
    (Blocked(1, 1), 53),
    (Blocked(50, 50), 45),
    (Blocked(37, 4), 38),
    (WallsFrom(22), 21),
    (FlatIndex, 21),
    (Length(18), 10),
    (Length(16), 9),
    (Length(23), 11),
    (Start(1, 0), 25),
    (Start(0, -1), 21),
    (Unmarked(30), 4),
    (Unmarked(22), 10),
    (Stuck(11), 21),
    (Stuck(30), 20),
    (Stuck(17), 15),
    (TailLeavesLate, 11),
    (HoleAfterChase, 15),
    (TailGuessed(North), 12),
    (TailGuessed(East), 21),
    (TailGuessed(South), 12),
    (TailGuessed(West), 12),
    (FirstVisitOnly, 15),
    (Key(10), 1),
    (BlindTowards(East), 5),
    (BlindTowards(West), 4),
    (BlindOnMove(20), 20),
    (BlindOnMove(64), 64),
    (BlindOnMove(99), 99),
    (BlindInRow(1), 29),
    (BlindInRow(50), 30),
    (OnAfterBite, 4),
    (OnAfterWall, 22),
    (Margin(5), 26),
    (Margin(50), 71),
    (Moves(80), 81),
    (Moves(98), 99),
    (Games(100), 101),
    (Games(999), 1000),
    (Stale, 2),
    (StaleAfterBite, 4),
    (StaleAfterWall, 23),
    (StaleInRow(50), 50),
    (StaleInRow(1), 48),
    (FlagKept, 4),
    (BufferKept, 3),
];

/// The marks on a board with a margin that no game can cross.
struct Board {
    fault: Fault,
    marked: Vec<bool>,
    /// Every square that has been marked, so that clearing costs little.
    touched: Vec<Square>,
}

impl Board {
    fn at(&mut self, square: Square) -> &mut bool {
        let width = if let Key(width) = self.fault { width } else { 256 };
        &mut self.marked[((square.row + 100) * width + square.column + 100) as usize]
    }

    fn mark(&mut self, square: Square) {
        *self.at(square) = true;
        self.touched.push(square);
    }

    fn clear_after(&mut self, outcome: Outcome) {
        for square in std::mem::take(&mut self.touched) {
            *self.at(square) &= match (self.fault, outcome) {
                (Stale, _)
                | (StaleAfterBite, Outcome::RanIntoItself(_))
                | (StaleAfterWall, Outcome::RanOffBoard(_)) => true,
                (fault, _) => fault == StaleInRow(square.row),
            };
        }
    }

    fn is_wall(&self, Square { row, column }: Square, number: usize) -> bool {
        let shift = |wall| {
            if let Wall(moved, by) = self.fault
                && moved == wall
            {
                by
            } else {
                0
            }
        };
        let within = (1 - shift(North)..=50 + shift(South)).contains(&row)
            && (1 - shift(West)..=50 + shift(East)).contains(&column);
        match self.fault {
            FlatIndex => !(0..2500).contains(&((row - 1) * 50 + column - 1)),
            WallsFrom(first) if number < first => false,
            fault => !within || fault == Blocked(row, column),
        }
    }

    /// The worm at the start, its tail first.
    fn lay_worm(&mut self) -> VecDeque<Square> {
        let length = if let Length(length) = self.fault { length } else { 20 };
        let (down, across) = if let Start(down, across) = self.fault { (down, across) } else { (0, 0) };
        let square = |behind| Square { row: START.row + down, column: START.column + across - behind };
        let body: VecDeque<Square> = (0..length).rev().map(square).collect();
        let fault = self.fault;
        body.iter().filter(|square| fault != Unmarked(square.column)).for_each(|&square| self.mark(square));
        body
    }

    fn play(&mut self, moves: &[Direction]) -> Outcome {
        let (fault, mut body) = (self.fault, self.lay_worm());
        let mut outcome = Outcome::Survived(moves.len());
        for (number, &direction) in (1..).zip(moves) {
            let (head, tail) = (body[body.len() - 1].step(direction), body.pop_front().unwrap());
            let bites_tail = fault == TailLeavesLate && head == tail;
            *self.at(tail) = tail.row == START.row && fault == Stuck(tail.column);
            if let TailGuessed(first) = fault {
                let ways = [first, first.right(), first.opposite(), first.left()];
                body[0] =
                    ways.map(|way| tail.step(way)).into_iter().find(|&next| *self.at(next)).unwrap_or(tail);
            }
            let blind = [BlindTowards(direction), BlindOnMove(number), BlindInRow(head.row)].contains(&fault);
            if self.is_wall(head, number) {
                outcome = Outcome::RanOffBoard(number);
                if fault != OnAfterWall {
                    break;
                }
            } else if (*self.at(head) || bites_tail) && !blind {
                outcome = Outcome::RanIntoItself(number);
                if fault != OnAfterBite {
                    break;
                }
            }
            if !(fault == HoleAfterChase && head == tail
                || fault == FirstVisitOnly && self.touched.contains(&head))
            {
                self.mark(head);
            }
            body.push_back(head);
        }
        self.clear_after(outcome);
        outcome
    }
}

impl Fault {
    pub fn run(self, games: &[Game]) -> Option<KnownFault> {
        if self.crashes(games) {
            return Some(KnownFault::Crash);
        }
        let mut board = Board { fault: self, marked: vec![false; 1 << 16], touched: Vec::new() };
        let (mut buffer, mut bitten) = (Vec::new(), false);
        let is_wrong = |game: &Game| {
            let kept =
                if self == BufferKept { buffer.get(game.moves.len()..).unwrap_or_default() } else { &[] };
            buffer = [&game.moves, kept].concat();
            let outcome = board.play(&buffer);
            bitten |= matches!(outcome, Outcome::RanIntoItself(_));
            outcome != game.solve() || self == FlagKept && bitten && matches!(outcome, Outcome::Survived(_))
        };
        games.iter().position(is_wrong).map(KnownFault::Wrong)
    }

    fn crashes(self, games: &[Game]) -> bool {
        let strays = |game: &Game, margin: i32| {
            let mut head = START;
            game.moves.iter().any(|&direction| {
                head = head.step(direction);
                [head.row, head.column].iter().any(|line| !(1 - margin..=50 + margin).contains(line))
            })
        };
        match self {
            Games(most) => games.len() > most,
            Moves(most) => games.iter().any(|game| game.moves.len() > most),
            Margin(margin) => games.iter().any(|game| strays(game, margin)),
            _ => false,
        }
    }
}
