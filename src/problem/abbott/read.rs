//! The parser of a maze: a name, an entrance line, lines of signs and a `0`.

use std::io::Read;
use std::ops::Range;

use super::maze::is_legal_name;
use super::{Direction, Intersection, Maze, NO_SOLUTION, Sign, Signpost, Turn};
use crate::problem::builtin::{Found, LEADING_ZERO, LOWER_CASE, output_for_input};
use crate::text::Weight::{Layout, Mended, Outside};
use crate::text::{self, Lapse, Line, ParseError, Scanner, is_space, quote, run_of, words};

/// The longest name that is read at all.
const MAX_NAME_BYTES: usize = 64 << 10;
const A_DIRECTION: &str = "a direction (`N`, `E`, `S` or `W`)";
const A_TURN: &str = "a turn (`L`, `F` or `R`)";

pub static UNCLOSED: Lapse = Lapse::new(Mended, "no closing `END`", "the input ends here", "a line `END`");
static WIDE_GAP: Lapse =
    Lapse::new(Layout, "a tab or several blanks between fields", "read as one space", "one space");
static STUCK_STAR: Lapse = Lapse::new(Layout, "`*` stuck to a sign", "read apart", "a space before it");
static TURN_TWICE: Lapse = Lapse::new(Mended, "a turn given twice", "read once", "different turns");
static SIGN_TWICE: Lapse =
    Lapse::new(Mended, "a second sign for one direction", "the turns are merged", "one sign for each");
static POST_TWICE: Lapse =
    Lapse::new(Mended, "an intersection given twice", "the turns are merged", "one line for each");
static NO_SIGN: Lapse = Lapse::new(Mended, "an intersection without a sign", "left out", "one to four signs");
static ODD_NAME: Lapse =
    Lapse::new(Outside, "an unusual name", "the whole line is the name", "1 to 20 letters and digits");
static STEP_OFF_GRID: Lapse = Lapse::new(
    Outside,
    "a first step that leaves the grid",
    "it leads nowhere",
    "one that stays within 9 by 9",
);
static ARROW_OFF_GRID: Lapse =
    Lapse::new(Outside, "an arrow that leaves the grid", "it leads nowhere", "one that stays within 9 by 9");

pub fn read_maze(scanner: &mut Scanner<impl Read>, maze: &mut Maze) -> Result<Found, ParseError> {
    let Some(line) = scanner.next_line()? else { return Ok(Found::EndOfFile) };
    let number = line.number;
    if line.text == b"END" {
        return Ok(Found::Terminator(number));
    }
    if line.text.len() > MAX_NAME_BYTES {
        let message = format!("this name is longer than the limit of {} KiB", MAX_NAME_BYTES >> 10);
        return Err(line.error(line.all(), message));
    }
    maze.name.clear();
    maze.name.extend_from_slice(line.text);

    // Only the line after it shows whether this one is a name.
    let entrance = match scanner.next_line()? {
        Some(mut line) if is_data(line.text) => read_entrance(&mut line, maze),
        _ => return not_a_maze(scanner, number, &maze.name),
    };
    if !is_legal_name(&maze.name) {
        check_odd_name(&mut scanner.earlier(number, &maze.name), entrance.is_ok())?;
    }
    entrance.or_else(|error| scanner.log.survive(error))?;
    read_signposts(scanner, maze)?;
    Ok(Found::Instance)
}

/// Skips past the next `0`, or to the terminator.
pub fn resume(scanner: &mut Scanner<impl Read>) -> Result<bool, ParseError> {
    while let Some(line) = scanner.next_line()? {
        match line.text {
            b"0" => return Ok(true),
            b"END" => {
                scanner.unread(0);
                return Ok(true);
            }
            _ => {}
        }
    }
    Ok(false)
}

/// Whether a line is much like an entrance line or a line of signs, even with a mistake in it.
pub fn is_data(line: &[u8]) -> bool {
    if let [b'0'..=b'9', b' ', b'0'..=b'9', b' ', ..] = line {
        return true;
    }
    let mut numbers = words(line).map(is_number);
    let leading = numbers.by_ref().take(2).filter(|&is| is).count();
    leading == 2 || leading + numbers.filter(|&is| is).count() >= 3 || leading == 1 && line.ends_with(b"*")
}

pub fn is_output(line: &[u8]) -> bool {
    matches!(line, [b'(', b'0'..=b'9', b',', ..]) || line == NO_SOLUTION.as_bytes()
}

fn is_number(word: &[u8]) -> bool {
    word.iter().all(u8::is_ascii_digit)
}

/// Explains line `number`, whose text is `name`, when no entrance line follows it. The scanner has
/// just handed out the line that does, if there is one.
#[cold]
fn not_a_maze(scanner: &mut Scanner<impl Read>, number: u64, name: &[u8]) -> Result<Found, ParseError> {
    scanner.unread(0);
    if name.eq_ignore_ascii_case(b"END") {
        scanner.earlier(number, name).lapse(&LOWER_CASE, 0..name.len());
        return Ok(Found::Terminator(number));
    }
    let what = format!("the entrance line of maze {}, such as `3 1 N 3 3`", quote(name));
    let error = match scanner.next_line()? {
        Some(line) if is_output(line.text) => return Err(output_for_input(&line)),
        Some(line) => line.expected(&what, line.all()),
        None => scanner.end().expected(&what, 0..0),
    };
    scanner.unread(0);
    let line = scanner.earlier(number, name);
    if is_data(name) {
        Err(nameless(&line))
    } else if is_number(name) {
        Err(error)
    } else {
        Ok(Found::prose(&line, error))
    }
}

fn nameless(line: &Line) -> ParseError {
    line.expected("a maze's name or the closing `END`", line.all())
        .with_help("a name is missing above this line, or a `0` there ends the maze too soon")
}

/// Accepts a name that the statement does not, unless it is no name at all.
#[cold]
fn check_odd_name(line: &mut Line, entrance_follows: bool) -> Result<(), ParseError> {
    if !entrance_follows && is_data(line.text) {
        return Err(nameless(line));
    }
    // A name is printed as it stands, and may come to start a file.
    let commands = |c: char| c.is_control() && c != '\t';
    if line.text.utf8_chunks().any(|chunk| chunk.valid().contains(commands))
        || !text::starts_plainly(line.text)
    {
        return Err(line.expected("a name in plain text", line.all()));
    }
    line.lapse(&ODD_NAME, line.all());
    Ok(())
}

fn read_entrance(line: &mut Line, maze: &mut Maze) -> Result<(), ParseError> {
    let mut fields = Fields { line, at: 0 };
    maze.entrance = fields.intersection()?;
    fields.gap();
    let word = fields.line.word_at(fields.at);
    let heading = fields.letter(Direction::from_letter).filter(|_| word.len() == 1);
    maze.heading = heading.ok_or_else(|| fields.line.expected(A_DIRECTION, word.clone()))?;
    if maze.entrance.step(maze.heading).is_none() {
        fields.line.lapse(&STEP_OFF_GRID, 0..word.end);
    }
    fields.gap();
    maze.goal = fields.intersection()?;
    fields.end()
}

fn read_signposts(scanner: &mut Scanner<impl Read>, maze: &mut Maze) -> Result<(), ParseError> {
    maze.signposts.clear();
    // A bit for each intersection that has a line.
    let mut listed = 0_u128;
    loop {
        let Some(mut line) = scanner.next_line()? else {
            return Err(unfinished(&scanner.end(), maze).with_help("the file may have been cut short"));
        };
        if line.text == b"0" {
            return Ok(());
        }
        match read_signpost(&mut line) {
            Ok((post, _)) if post.signs().is_empty() => line.lapse(&NO_SIGN, line.all()),
            Ok((post, _)) if listed >> post.at().index() & 1 == 0 => {
                listed |= 1 << post.at().index();
                maze.signposts.push(post);
            }
            Ok((post, place)) => {
                line.lapse(&POST_TWICE, place);
                for known in maze.signposts.iter_mut().filter(|known| known.at() == post.at()) {
                    post.signs().iter().for_each(|&sign| _ = known.add(sign));
                }
            }
            Err(error) if is_data(line.text) => scanner.log.survive(error)?,
            Err(_) => {
                let error = unfinished(&line, maze);
                scanner.unread(0);
                return Err(error);
            }
        }
    }
}

fn unfinished(line: &Line, maze: &Maze) -> ParseError {
    line.expected(&format!("a line of signs or the `0` that ends maze {}", quote(&maze.name)), line.all())
}

/// A line of signs, and the span of its row and column.
fn read_signpost(line: &mut Line) -> Result<(Signpost, Range<usize>), ParseError> {
    let mut fields = Fields { line, at: 0 };
    let mut post = Signpost::new(fields.intersection()?, []);
    let place = 0..fields.at;
    loop {
        let spaced = fields.gap();
        let start = fields.at;
        if fields.peek() == Some(b'*') {
            if !spaced {
                fields.line.lapse(&STUCK_STAR, start..start);
            }
            fields.at += 1;
            return fields.end().map(|()| (post, place));
        }
        if !post.add(fields.sign(post.at())?) {
            fields.line.lapse(&SIGN_TWICE, start..fields.at);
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
    #[inline]
    fn gap(&mut self) -> bool {
        let start = self.at;
        if let [b' ', b'!'..=0xff, ..] = self.line.text[start..] {
            self.at += 1;
            return true;
        }
        self.at += run_of(&self.line.text[start..], is_space);
        if !matches!(self.line.text[start..self.at], [] | [b' ']) {
            self.line.lapse(&WIDE_GAP, start..self.at);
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

    #[inline]
    fn intersection(&mut self) -> Result<Intersection, ParseError> {
        let row = self.coordinate("a row from 1 to 9")?;
        self.gap();
        let column = self.coordinate("a column from 1 to 9")?;
        Ok(Intersection::from_index(row * 9 + column))
    }

    /// A row or a column, counted from 0.
    #[inline]
    fn coordinate(&mut self, what: &str) -> Result<usize, ParseError> {
        let word = self.line.word_at(self.at);
        match &self.line.text[word.clone()] {
            [zeros @ .., digit @ b'1'..=b'9'] if zeros.iter().all(|&zero| zero == b'0') => {
                if !zeros.is_empty() {
                    self.line.lapse(&LEADING_ZERO, word.clone());
                }
                self.at = word.end;
                Ok(usize::from(digit - b'1'))
            }
            _ => Err(self.line.expected(what, word)),
        }
    }

    /// Takes the next letter, if it has a `meaning` in either case.
    #[inline]
    fn letter<T>(&mut self, meaning: impl Fn(char) -> Option<T>) -> Option<T> {
        let letter = self.peek()?;
        let value = meaning(letter.to_ascii_uppercase().into())?;
        if letter.is_ascii_lowercase() {
            self.line.lapse(&LOWER_CASE, self.at..self.at + 1);
        }
        self.at += 1;
        Some(value)
    }

    /// A sign that stands `at` an intersection.
    #[inline]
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
                self.line.lapse(&TURN_TWICE, start..self.at);
            } else if at.step(turn.apply(heading)).is_none() {
                self.line.lapse(&ARROW_OFF_GRID, start..self.at);
            }
        }
        if sign.turns().is_empty() || self.peek().is_some_and(|next| !is_space(next) && next != b'*') {
            return Err(self.line.expected(A_TURN, self.line.char_at(self.at)));
        }
        Ok(sign)
    }
}

#[cfg(test)]
mod tests;
