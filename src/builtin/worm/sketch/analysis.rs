//! A game as the rules play it, and where an output parts from that.

use std::ops::RangeInclusive;

use crate::builtin::worm::body::{Body, Crash, LENGTH, SIDE, Square};
use crate::builtin::worm::game::Game;
use crate::builtin::worm::outcome::Outcome;
use crate::problem::{Caption, Direction, Floor, Ground, Meaning, Position};
use crate::text::count;

/// A game, played out and set against what the output says of it.
pub struct GameAnalysis<'a> {
    game: &'a Game,
    outcome: Outcome,
    /// What the output says, if that is something else.
    false_claim: Option<Outcome>,
    /// The first move on which the two part, or else the last one made. From 1.
    pub deciding: usize,
    /// The squares of the worm at the start, then that of the head after each move, a fatal one included.
    pub path: Vec<Square>,
}

impl<'a> GameAnalysis<'a> {
    pub fn new(game: &'a Game, claim: Option<&Option<Outcome>>) -> Self {
        let outcome = game.solve();
        let false_claim = claim.copied().flatten().filter(|&claim| claim != outcome);
        let (Outcome::RanIntoItself(last) | Outcome::RanOffBoard(last) | Outcome::Survived(last)) = outcome;
        let deciding = match false_claim {
            Some(Outcome::RanIntoItself(claimed) | Outcome::RanOffBoard(claimed)) if claimed > 0 => {
                claimed.min(last)
            }
            _ => last,
        };
        let mut path: Vec<_> = Body::new().squares().collect();
        for &direction in &game.moves()[..last] {
            path.push(path[path.len() - 1].step(direction));
        }
        Self { game, outcome, false_claim, deciding, path }
    }

    pub fn last(&self) -> usize {
        self.path.len() - LENGTH
    }

    /// The worm just before the deciding move, from its tail to its head.
    pub fn body(&self) -> &[Square] {
        &self.path[self.vacated().len()..][..LENGTH]
    }

    /// The squares that the tail has left before the deciding move, one a move.
    pub fn vacated(&self) -> &[Square] {
        &self.path[..self.deciding.saturating_sub(1)]
    }

    fn head_after(&self, moves: usize) -> Square {
        self.path[moves + LENGTH - 1]
    }

    /// The square that the deciding move takes the head to.
    pub fn target(&self) -> Square {
        self.head_after(self.deciding)
    }

    /// What the deciding move runs into.
    pub fn crash(&self) -> Option<Crash> {
        match self.outcome {
            Outcome::RanIntoItself(last) if last == self.deciding => Some(Crash::Itself),
            Outcome::RanOffBoard(last) if last == self.deciding => Some(Crash::Wall),
            _ => None,
        }
    }

    pub fn caption(&self) -> Vec<String> {
        let claim = self.false_claim.map(|claim| format!("The output says that it {}.", ending(claim)));
        let outcome = format!("The worm {}.", ending(self.outcome));
        self.deciding_move().into_iter().chain([outcome]).chain(claim).collect()
    }

    fn deciding_move(&self) -> Option<String> {
        let letter = self.game.moves().get(self.deciding.checked_sub(1)?)?.letter();
        let (body, target) = (self.body(), self.target());
        let what = match (self.crash(), self.vacated().iter().rposition(|&square| square == target)) {
            (Some(Crash::Wall), _) => "which is off the board".to_owned(),
            (Some(Crash::Itself), _) if target == body[LENGTH - 2] => {
                "straight back onto its neck".to_owned()
            }
            (Some(Crash::Itself), _) if target == body[1] => "where the tail is after that move".to_owned(),
            (Some(Crash::Itself), _) => "which the body covers".to_owned(),
            (None, _) if target == body[0] => {
                "which is free, since the tail leaves it in the same move".to_owned()
            }
            (None, Some(index)) => format!("which is free, since the tail left it on move {}", index + 1),
            (None, None) if is_beside_wall(target) => "which is free, and still on the board".to_owned(),
            (None, None) => "which is free".to_owned(),
        };
        let [from, to] =
            [body[LENGTH - 1], target].map(|square| format!("({},{})", square.row, square.column));
        Some(format!("Move {} ({letter}) takes the head from {from} to {to}, {what}.", self.deciding))
    }

    pub fn remarks(&self) -> Vec<Caption> {
        let at_move = |number, meaning, text| Caption {
            at: cell(self.head_after(number)),
            steps: number..=number,
            meaning,
            text,
        };
        let crash = match self.outcome {
            Outcome::RanIntoItself(number) => {
                Some(at_move(number, Meaning::Wrong, "It has run into itself."))
            }
            Outcome::RanOffBoard(number) => {
                Some(at_move(number, Meaning::Wrong, "It has run off the board."))
            }
            Outcome::Survived(_) => None,
        };
        let claim =
            self.false_claim.map(|_| at_move(self.deciding, Meaning::Claimed, "Here the output goes wrong."));
        crash.into_iter().chain(claim).collect()
    }
}

/// The part of the board around `squares`, with any wall that is near as its outermost row or column.
pub fn ground(squares: &[Square]) -> Ground {
    let rows = extent(squares.iter().map(|square| square.row));
    let columns = extent(squares.iter().map(|square| square.column));
    let walled = [*rows.start() == 0, *columns.end() > SIDE, *rows.end() > SIDE, *columns.start() == 0];
    let walls = Direction::ALL.into_iter().zip(walled).filter_map(|(side, walled)| walled.then_some(side));
    Ground {
        floor: Floor::Squares,
        rows,
        columns,
        walls: walls.collect(),
        forks: Vec::new(),
        open_ways: Vec::new(),
    }
}

pub fn cell(square: Square) -> Position {
    (square.row, square.column)
}

/// Completes "the worm ...".
fn ending(outcome: Outcome) -> String {
    match outcome {
        Outcome::RanIntoItself(number) => format!("runs into itself on move {number}"),
        Outcome::RanOffBoard(number) => format!("runs off the board on move {number}"),
        Outcome::Survived(moves) => format!("survives {}", count(moves as u64, "move")),
    }
}

fn extent(places: impl Iterator<Item = i32>) -> RangeInclusive<i32> {
    let (least, most) = places.fold((SIDE, 1), |(least, most), place| (least.min(place), most.max(place)));
    let first = if least <= 1 + NEAR { 0 } else { least - 1 };
    let last = if most >= SIDE - NEAR { SIDE + 1 } else { most + 1 };
    first..=last
}

fn is_beside_wall(square: Square) -> bool {
    Direction::ALL.into_iter().any(|direction| !square.step(direction).is_on_board())
}

/// A wall is drawn if at most this many free squares lie between it and the worm.
const NEAR: i32 = 2;
