//! The fields of an entrance line and of a line of signs, in any spacing and either case.

use super::maze::Maze;
use super::signs::{Intersection, Sign, Signpost, Turn};
use crate::builtin::common::{LEADING_ZERO, LOWER_CASE};
use crate::problem::Direction;
use crate::text::Severity::{Layout, Mended, Outside};
use crate::text::{Deviation, Line, ParseError, is_space, run_of};

const A_DIRECTION: &str = "a direction (`N`, `E`, `S` or `W`)";
const A_TURN: &str = "a turn (`L`, `F` or `R`)";

static WIDE_GAP: Deviation =
    Deviation::new(Layout, "a tab or several blanks between fields", "read as one space", "one space");
static STUCK_STAR: Deviation =
    Deviation::new(Layout, "`*` stuck to a sign", "read apart", "a space before it");
static TURN_TWICE: Deviation = Deviation::new(Mended, "a turn given twice", "read once", "different turns");
static SIGN_TWICE: Deviation =
    Deviation::new(Mended, "a second sign for one direction", "the turns are merged", "one sign for each");
static STEP_OFF_GRID: Deviation = Deviation::new(
    Outside,
    "a first step that leaves the grid",
    "it leads nowhere",
    "one that stays within 9 by 9",
);
static ARROW_OFF_GRID: Deviation = Deviation::new(
    Outside,
    "an arrow that leaves the grid",
    "it leads nowhere",
    "one that stays within 9 by 9",
);

pub fn read_entrance(line: &mut Line, maze: &mut Maze) -> Result<(), ParseError> {
    let mut fields = Fields { line, at: 0 };
    maze.entrance = fields.intersection()?;
    fields.gap();
    let word = fields.line.word_at(fields.at);
    let heading = fields.letter(Direction::from_letter).filter(|_| word.len() == 1);
    maze.heading = heading.ok_or_else(|| fields.line.expected(A_DIRECTION, word.clone()))?;
    if maze.entrance.step(maze.heading).is_none() {
        fields.line.deviation(&STEP_OFF_GRID, 0..word.end);
    }
    fields.gap();
    maze.goal = fields.intersection()?;
    fields.end()
}

pub fn read_signpost(line: &mut Line) -> Result<Signpost, ParseError> {
    let mut fields = Fields { line, at: 0 };
    let mut post = Signpost::new(fields.intersection()?, []);
    loop {
        let spaced = fields.gap();
        let start = fields.at;
        if fields.peek() == Some(b'*') {
            if !spaced {
                fields.line.deviation(&STUCK_STAR, start..start);
            }
            fields.at += 1;
            return fields.end().map(|()| post);
        }
        if !post.add(fields.sign(post.at())?) {
            fields.line.deviation(&SIGN_TWICE, start..fields.at);
        }
    }
}

/// A position within a line of fields.
struct Fields<'a, 'b> {
    line: &'a mut Line<'b>,
    at: usize,
}

impl Fields<'_, '_> {
    fn peek(&self) -> Option<u8> {
        self.line.text.get(self.at).copied()
    }

    /// Passes the blanks before the next field, and says whether there were any.
    fn gap(&mut self) -> bool {
        let start = self.at;
        if let [b' ', b'!'..=0xff, ..] = self.line.text[start..] {
            self.at += 1;
            return true;
        }
        self.at += run_of(&self.line.text[start..], is_space);
        if !matches!(self.line.text[start..self.at], [] | [b' ']) {
            self.line.deviation(&WIDE_GAP, start..self.at);
        }
        self.at > start
    }

    fn end(&mut self) -> Result<(), ParseError> {
        if self.peek().is_none() {
            return Ok(());
        }
        self.gap();
        Err(self.line.expected("the end of the line", self.at..self.line.text.len()))
    }

    fn intersection(&mut self) -> Result<Intersection, ParseError> {
        let row = self.coordinate("a row from 1 to 9")?;
        self.gap();
        let column = self.coordinate("a column from 1 to 9")?;
        Ok(Intersection::from_index(row * 9 + column))
    }

    /// A row or a column, counted from 0.
    fn coordinate(&mut self, what: &str) -> Result<usize, ParseError> {
        let word = self.line.word_at(self.at);
        match &self.line.text[word.clone()] {
            [zeros @ .., digit @ b'1'..=b'9'] if zeros.iter().all(|&zero| zero == b'0') => {
                if !zeros.is_empty() {
                    self.line.deviation(&LEADING_ZERO, word.clone());
                }
                self.at = word.end;
                Ok(usize::from(digit - b'1'))
            }
            _ => Err(self.line.expected(what, word)),
        }
    }

    /// Takes the next letter, if it has a `meaning` in either case.
    fn letter<T>(&mut self, meaning: impl Fn(char) -> Option<T>) -> Option<T> {
        let letter = self.peek()?;
        let value = meaning(letter.to_ascii_uppercase().into())?;
        if letter.is_ascii_lowercase() {
            self.line.deviation(&LOWER_CASE, self.at..self.at + 1);
        }
        self.at += 1;
        Some(value)
    }

    /// A sign that stands `at` an intersection.
    fn sign(&mut self, at: Intersection) -> Result<Sign, ParseError> {
        let start = self.at;
        let Some(heading) = self.letter(Direction::from_letter) else {
            return Err(self
                .line
                .expected(&format!("{A_DIRECTION} or the closing `*`"), self.line.char_at(start)));
        };
        let mut sign = Sign::new(heading, []);
        while let Some(turn) = self.letter(Turn::from_letter) {
            if !sign.add(turn) {
                self.line.deviation(&TURN_TWICE, start..self.at);
            } else if at.step(turn.apply(heading)).is_none() {
                self.line.deviation(&ARROW_OFF_GRID, start..self.at);
            }
        }
        if sign.turns().is_empty() || self.peek().is_some_and(|next| !is_space(next) && next != b'*') {
            return Err(self.line.expected(A_TURN, self.line.char_at(self.at)));
        }
        Ok(sign)
    }
}
